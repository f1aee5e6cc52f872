"""Pages that are read rather than played from: a pack's booklet, and the rules reference."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from sheetgen.dice import Die
from sheetgen.layout.pages import gm
from sheetgen.layout.pages.scribe import Scribe, class_look, in_rows
from sheetgen.layout.pieces import PAGE_OF, Band, Block, Flow, Piece
from sheetgen.names import fold
from sheetgen.read import entries as e
from sheetgen.read.catalog import Catalog
from sheetgen.read.classes import HeroClass
from sheetgen.read.files import Content, Pack
from sheetgen.rules.derive import system_of
from sheetgen.rules.model import Creature, Document, Value

_INDEX_RUN = 6  # lines of an index that stay together


def _index(scribe: Scribe, title: str, listed: Sequence[tuple[int, Creature]]) -> Block:
    lines = [(creature, Markup(PAGE_OF.format(key))) for key, creature in listed]
    runs = [lines[start : start + _INDEX_RUN] for start in range(0, len(lines), _INDEX_RUN)]
    bodies = [scribe.html("pages/index", lines=run, first=run is runs[0]) for run in runs]
    return scribe.block(title, bodies, "run-on")


def _classes(scribe: Scribe, pack: Pack, catalog: Catalog) -> Iterator[Block]:
    by_class: dict[str, list[e.Entry]] = {fold(one.label): [] for one in pack.classes}
    for ability in catalog.defined_in(pack, "abilities"):
        by_class.setdefault(fold(getattr(ability, "class_name", "")), []).append(ability)
    for name, abilities in by_class.items():
        owner = catalog.find(HeroClass, name)
        abilities.sort(key=lambda one: getattr(one, "rank", 0) or 0)
        bodies = [scribe.ability(one) for one in abilities] or [Piece("")]
        if owner is None:
            other = getattr(abilities[0], "class_name", "") if abilities else ""
            yield scribe.block(other or scribe.labels["gm"]["other_abilities"], bodies)
            continue
        look = class_look(owner, scribe.game)
        opening = str(scribe.of(None, look).html("pages/class", entry=owner))
        bodies[0] = bodies[0]._replace(html=opening + bodies[0].html)
        yield [piece._replace(look=look) for piece in scribe.block(owner.name, bodies)]


def _lists(scribe: Scribe, pack: Pack, catalog: Catalog) -> Iterator[Block]:
    for section, heading in scribe.labels["lists"].items():
        entries = catalog.defined_in(pack, section)
        if section == "magic_items":
            yield scribe.block(heading, map(scribe.ability, entries))
        else:
            runs = in_rows(entries, _INDEX_RUN)
            bodies = [scribe.html("pages/entries", entries=run) for run in runs]
            yield scribe.block(heading, bodies, "close")
    yield _house_rules(scribe, pack)


def _house_rules(scribe: Scribe, pack: Pack) -> list[Piece]:
    house = pack.house_rules
    rules = {name: getattr(house, name) for name in house.KEYS if house.given(name)}
    html = scribe.html("pages/house-rules", rules=rules)
    return scribe.block(scribe.labels["gm"]["house_rules"], [html])


def booklet(scribe: Scribe, document: Document, monsters: Sequence[Creature]) -> Flow:
    pack, words = document.file, scribe.labels["gm"]
    assert isinstance(pack, Pack)
    creatures = sorted(monsters, key=lambda one: fold(one.name))
    by_name = list(enumerate(creatures))
    by_rank = sorted(by_name, key=lambda pair: pair[1].rank if pair[1].kind == "monster" else -1)
    kind = (
        scribe.labels["page"]["unofficial"].plain(name=words["pack"])
        if pack.unofficial
        else words["pack"]
    )

    classes = list(filter(None, _classes(scribe, pack, document.catalog)))
    lists = list(filter(None, _lists(scribe, pack, document.catalog)))
    indexes = [_index(scribe, words["by_name"], by_name)]
    if scribe.game.rules.rank_label and len(creatures) > _INDEX_RUN:
        indexes.append(_index(scribe, words["by_rank"], by_rank))
    bands = [
        gm.title(scribe, pack.name, [kind]),
        scribe.across("pages/read-aloud", text=pack.description),
        scribe.across("pages/chapter", leads=True, title=creatures and words["bestiary"]),
        gm.stat_blocks(scribe, creatures),
        Band(2, indexes),
        scribe.across("pages/chapter", leads=True, title=classes and words["classes"]),
        Band(2, [*classes, *lists]),
    ]
    return scribe.flow(pack.name, bands, scribe.small_print(creatures))


def reference(scribe: Scribe, catalog: Catalog, packs: Sequence[Pack]) -> Flow:
    game, words = catalog.game, scribe.labels["reference"]
    rules, basis = game.rules, system_of(catalog).basis
    dice = [Value("", Die(faces), rules.stats[0]) for faces in game.rungs]
    formulas = {
        rule: Value(name, None, rule, basis(name))
        for name, (rule, _) in reversed(game.values.items())
        if rule.formula and rule.print != "never"
    }
    books: list[tuple[str, Content]] = [(words["rules"], game.content)]
    for pack in packs:
        name = (
            scribe.labels["page"]["unofficial"].plain(name=pack.name)
            if pack.unofficial
            else pack.name
        )
        books.append((words["from_pack"].plain(name=name), pack))
    blocks = [
        scribe.block(title, [scribe.html("pages/rule", entry=one) for one in content.rules])
        for title, content in books
    ]
    worked = scribe.html("pages/formulas", values=reversed(formulas.values()))
    blocks.append(scribe.block(words["formulas"], [worked]))
    blocks += [_house_rules(scribe, pack) for pack in packs]
    odd_dice = scribe.html("pages/odd-dice", ways=scribe.say.odd_dice(dice), is_small=False)
    blocks.append(scribe.block(words["odd_dice"], [odd_dice]))
    for table in rules.tables:
        heading = scribe.term(table.label or table.name.replace("_", " "))
        blocks.append(scribe.block(heading, [scribe.html("pages/table", table=table)]))
    bands = [
        gm.title(scribe, words["title"], [scribe.term(rules.name)]),
        scribe.across("pages/ladder", dice=dice),
        Band(2, blocks),
    ]
    note = scribe.packs_note((pack.name, pack.unofficial) for pack in packs)
    return scribe.flow(str(words["title"]), bands, [scribe.term(rules.name), note], aim=1)
