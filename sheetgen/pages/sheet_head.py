"""The head of a sheet: its name, its stats in a silhouette or a plain row, and its values."""

from collections.abc import Collection, Iterator

from markupsafe import Markup

from sheetgen import resources
from sheetgen.drawing.silhouettes import Silhouette, silhouette_for
from sheetgen.names import match
from sheetgen.pages.blocks import numbers
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.pieces import WIDTH, Band, Piece, Stack, room_beside

_BESIDE_A_PORTRAIT = 45.0
_MOST_BENEATH_A_STAT = 2
_LONGEST_IN_A_PLACE = 12  # characters
_LONGEST_NAME_IN_A_DRAWING = 44


def silhouette_of(maker: Maker) -> Silhouette | None:
    """None if the class names none, or if it cannot hold these stats, or in large print."""
    hero_class, stats = maker.own.hero_class, maker.creature.stats
    name = hero_class.silhouette if hero_class else None
    name = maker.game.rules.silhouette if name is None else name
    if not name or maker.context.options.large_print:
        return None
    for stat, values in stats:
        beneath = [one for one in values if one.name not in maker.placed]
        is_plain = not (stat.rule.is_track or stat.rule.write_in or stat.name in maker.placed)
        words = [maker.say.short(stat.rule), *map(maker.say.brief, (stat, *beneath))]
        if (
            not is_plain
            or len(beneath) > _MOST_BENEATH_A_STAT
            or max(map(len, words)) > _LONGEST_IN_A_PLACE
        ):
            return None
    files = resources.drawings(maker.context.templates.folders, "silhouettes")
    return silhouette_for(files[match(name, files) or name], len(stats))


class Head:
    """`named` are the blocks that the layout places itself."""

    def __init__(self, maker: Maker, named: Collection[str]) -> None:
        self.maker, self.named, self.say = maker, named, maker.say
        self.silhouette = silhouette_of(maker)

    def _boxes_to_write_in(self) -> list[str]:
        """The labels for a class, a race and a rank, in a game that has each."""
        game, context = self.maker.game, self.maker.context
        boxes = [
            context.term(game.list_rule(name).one) or context.labels["hero"][usual]
            for name, usual in (("classes", "class"), ("races", "race"))
            if game.content.lists()[name] or name in game.free_text
            if not (name == "classes" and self.maker.own.hero_class)
        ]
        return [*boxes, *filter(None, [context.term(game.rules.rank_label)])]

    def _html(self, template: str, **more: object) -> str:
        hero, own = self.maker.creature, self.maker.own
        rank = self.say.rank(hero.rank) if hero.has_rank and not self.maker.is_blank else ""
        line = list(filter(None, [rank, own.race.name if own.race else ""]))
        return self.maker.html(template, line=line, boxes=self._boxes_to_write_in(), **more)

    def _details(self, width: float) -> str:
        return "" if "details" in self.named else numbers.details(self.maker, width)

    def _values(self, width: float) -> str:
        html = "" if "values" in self.named else numbers.values(self.maker, width)
        if self.silhouette:
            html += self.maker.html("blocks/stat-notes")
        return html

    def _plain(self) -> Band:
        maker, own = self.maker, self.maker.own
        width = WIDTH - _BESIDE_A_PORTRAIT if own.portrait else WIDTH
        most = 6 if any(values for _, values in maker.creature.stats) else 8
        most -= bool(own.portrait) + maker.context.options.large_print
        stats = "" if "stats" in self.named else numbers.stats(maker, width, most)
        style = own.hero_class.masthead if own.hero_class else "left"
        masthead = self._html(
            "blocks/masthead", style=style, beneath=Markup(self._details(width) + stats)
        )
        return Band(1, [[Piece(masthead + self._values(WIDTH))]])

    def bands(self) -> Iterator[Band]:
        drawn, maker = self.silhouette, self.maker
        if drawn is None:
            yield self._plain()
            return
        stats = [
            (stat, [one for one in values if one.name not in maker.placed])
            for stat, values in maker.creature.stats
        ]
        is_short = (
            len(maker.creature.name + self.say.classes()) <= 2 * _LONGEST_NAME_IN_A_DRAWING
            and len(maker.creature.name) <= _LONGEST_NAME_IN_A_DRAWING
        )
        has_name = bool(drawn.title) and is_short
        letters = {
            "longest_label": max(len(self.say.label(stat.rule)) for stat, _ in stats),
            "longest_short": max(len(self.say.short(stat.rule)) for stat, _ in stats),
        }
        figure = self._html(
            "blocks/silhouette", drawn=drawn, stats=stats, has_name=has_name, **letters
        )
        width = WIDTH if drawn.side == "top" else room_beside(drawn.side, drawn.width)
        name = self._html(
            "blocks/heading-beside", has_name=not has_name, is_narrow=width < WIDTH / 2
        ) + self._details(width)
        values = self._values(width)
        if drawn.side == "top":
            yield Band(1, [[Piece(figure + name + values)]])
            return
        yield Band(1, [[Piece(figure)]], stacks=[Stack(drawn.width, 1)], side=drawn.side)
        if drawn.side == "middle" and values.strip():
            yield Band(
                2, [[Piece(name)], [Piece(values)]], stacks=[Stack(width, 1), Stack(width, 1)]
            )
        else:
            yield Band(1, [[Piece(name + values)]], is_beside=True)
