"""Sets standees, tokens and tents on pages, with lines to cut and to fold along."""

from collections.abc import Iterator, Sequence

from sheetgen.drawing.shapes import BLACK, Drawing, Figure, Rect, Shape, circle, line, polygon
from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import NOTHING, Cutout, Page, Placed
from sheetgen.pages.pieces import PAGE, PAGES, PRINTABLE, WIDTH, Prop, Props

_GAP, _FOOTER, _HAIR = 2.0, 7.0, 0.12
_AREA = Rect(0, 0, WIDTH + 4, PRINTABLE[1] - _FOOTER - 0.5)


def _free_place(prop: Prop, taken: Sequence[Rect]) -> Rect | None:
    """The highest, and then the leftmost, that is beside or below another."""
    corners = {(0.0, 0.0)}
    for one in taken:
        corners |= {(one.y, one.right + _GAP), (one.bottom + _GAP, one.x), (one.bottom + _GAP, 0)}
    for y, x in sorted(corners):
        place = Rect(x, y, prop.width, prop.height)
        is_inside = place.right <= _AREA.right and place.bottom <= _AREA.bottom
        if is_inside and not any(_are_too_close(place, other) for other in reversed(taken)):
            return place
    return None


def _are_too_close(one: Rect, other: Rect) -> bool:
    near = one.inset(-_GAP + 0.01)
    return (
        near.x < other.right
        and other.x < near.right
        and near.y < other.bottom
        and other.y < near.bottom
    )


def _packed(props: Sequence[Prop]) -> list[list[tuple[Prop, Rect]]]:
    """The largest first. Smaller ones then fill the gaps on any page."""
    pages: list[list[tuple[Prop, Rect]]] = []
    first_with_room, size = 0, (0.0, 0.0)
    for prop in sorted(props, key=lambda one: (-one.width, -one.height)):
        if size != (prop.width, prop.height):
            first_with_room, size = 0, (prop.width, prop.height)
        while True:
            if first_with_room == len(pages):
                pages.append([])
            page = pages[first_with_room]
            if place := _free_place(prop, [rect for _, rect in page]):
                page.append((prop, place))
                break
            first_with_room += 1
    return pages


def _lines(prop: Prop) -> Drawing:
    """Solid to cut, and dashed to fold."""
    radius = prop.width / 2
    outline = polygon(Rect(0, 0, prop.width, prop.height).corners)
    shapes = [Shape(circle(radius, radius, radius) if prop.is_round else outline, "", BLACK, _HAIR)]
    y = 0.0
    for face in prop.faces[:-1]:
        y += face.height
        dashes = (line((x, y), (x + 1, y)) for x in range(1, int(prop.width) - 1, 2))
        shapes.append(Shape("".join(dashes), "", BLACK, _HAIR))
    return Drawing([Figure(tuple(shapes))])


def _requests(prop: Prop) -> list[Request]:
    return [
        Request(face.html, prop.width, prop.look, "prop", f"height:{face.height}mm")
        for face in prop.faces
    ]


def _layers(prop: Prop, measurer: Measurer) -> Iterator[Placed]:
    y = 0.0
    for face, box in zip(prop.faces, measurer.measure(_requests(prop)), strict=True):
        if face.is_upside_down:
            yield box.at(prop.width, y + face.height)._replace(turns=2)
        else:
            yield box.at(0, y)
        y += face.height
    yield Placed(_lines(prop))


def paginate(props: Props, measurer: Measurer) -> list[Page]:
    measurer.measure([request for prop in props.props for request in _requests(prop)])
    width, height = measurer.setting.paper
    left, top = (width - _AREA.width) / 2, (height - PRINTABLE[1]) / 2
    packed, pages = _packed(props.props), []
    for number, placed in enumerate(packed, 1):
        page = measurer.new_page()
        for prop, rect in placed:
            layers = list(_layers(prop, measurer))
            corner = Placed(NOTHING, None, left + rect.x, top + 0.3 + rect.y)
            page.items += [layer.within(corner) for layer in layers]
            alone = Page((prop.width, prop.height), items=layers)
            page.cutouts.append(Cutout(props.kind, prop.title, alone))
        html = props.footer.replace(PAGE, str(number)).replace(PAGES, str(len(packed)))
        [footer] = measurer.measure([Request(html, WIDTH, placed[0][0].look, "prop")])
        page.items.append(footer.at((width - WIDTH) / 2, top + PRINTABLE[1] - footer.height))
        pages.append(page)
    pages[0].bookmarks.append((1, props.title, 0))
    return pages
