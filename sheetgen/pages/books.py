"""Pages that are read rather than played from: a pack's booklet, and the rules reference."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from sheetgen.dice import Die
from sheetgen.games.bundled import calculator_for
from sheetgen.names import fold
from sheetgen.pages import gm
from sheetgen.pages.context import PageContext, class_look, in_rows
from sheetgen.pages.pieces import PAGE_OF, Band, Block, Flow, Piece
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import values_named
from sheetgen.rules.values import Value, size
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.files import Content, Pack
from sheetgen.schema.quantities import Quantity

_INDEX_RUN = 6  # lines of an index that stay together


def _index(context: PageContext, title: str, listed: Sequence[tuple[int, Creature]]) -> Block:
    lines = [(creature, Markup(PAGE_OF.format(key))) for key, creature in listed]
    runs = [lines[start : start + _INDEX_RUN] for start in range(0, len(lines), _INDEX_RUN)]
    bodies = [context.html("pages/index", lines=run, first=run is runs[0]) for run in runs]
    return context.block(title, bodies, "run-on")


def _might(creature: Creature) -> float:
    """Its rank, or the game's own measure of a monster."""
    if tag := creature.game.rules.stat_block.tag:
        return max((size(one.amount) for one in values_named(creature, tag.value)), default=-1)
    return creature.rank if creature.has_rank else -1


def _classes(context: PageContext, pack: Pack, catalog: Catalog) -> Iterator[Block]:
    by_class: dict[str, list[e.Ability]] = {fold(one.label): [] for one in pack.classes}
    for ability in catalog.defined_in(pack, "abilities"):
        assert isinstance(ability, e.Ability)
        by_class.setdefault(fold(ability.class_name), []).append(ability)
    for name, abilities in by_class.items():
        owner = catalog.find(HeroClass, name)
        abilities.sort(key=lambda one: one.rank or 0)
        bodies = [context.ability(one) for one in abilities] or [Piece("")]
        if owner is None:
            other = abilities[0].class_name if abilities else ""
            yield context.block(other or context.labels["gm"]["other_abilities"], bodies)
            continue
        look = class_look(owner, context.game)
        opening = str(context.of(None, look).html("pages/class", entry=owner))
        bodies[0] = bodies[0]._replace(html=opening + bodies[0].html)
        yield [piece._replace(look=look) for piece in context.block(owner.name, bodies)]


def _lists(context: PageContext, pack: Pack, catalog: Catalog) -> Iterator[Block]:
    for section in (*context.game.own_lists, *context.labels["lists"]):
        entries, heading = catalog.defined_in(pack, section), context.say.heading_of(section)
        if section == "magic_items":
            yield context.block(heading, map(context.ability, entries))
        else:
            runs = in_rows(entries, _INDEX_RUN)
            bodies = [context.html("pages/entries", entries=run) for run in runs]
            yield context.block(heading, bodies, "close")
    yield _house_rules(context, pack)


def _house_rules(context: PageContext, pack: Pack) -> list[Piece]:
    given = pack.house_rules.typed()
    rules = {name: given[name] for name in pack.house_rules.KEYS if name in given}
    html = context.html("pages/house-rules", rules=rules)
    return context.block(context.labels["gm"]["house_rules"], [html])


def booklet(context: PageContext, document: Document, monsters: Sequence[Creature]) -> Flow:
    pack, words = document.file, context.labels["gm"]
    assert isinstance(pack, Pack)
    creatures = sorted(monsters, key=lambda one: fold(one.name))
    by_name = list(enumerate(creatures))
    by_rank = sorted(by_name, key=lambda pair: _might(pair[1]))
    kind = (
        context.labels["page"]["unofficial"].plain(name=words["pack"])
        if pack.unofficial
        else words["pack"]
    )

    classes = list(filter(None, _classes(context, pack, document.catalog)))
    lists = list(filter(None, _lists(context, pack, document.catalog)))
    indexes = [_index(context, words["by_name"], by_name)]
    if len(set(map(_might, creatures))) > 1 and len(creatures) > _INDEX_RUN:
        indexes.append(_index(context, words["by_rank"], by_rank))
    bands = [
        gm.title(context, pack.name, [kind]),
        context.across("pages/read-aloud", text=pack.description),
        context.across("pages/chapter", leads=True, title=creatures and words["bestiary"]),
        gm.stat_blocks(context, creatures),
        Band(2, indexes),
        context.across("pages/chapter", leads=True, title=classes and words["classes"]),
        Band(2, [*classes, *lists]),
    ]
    return context.flow(pack.name, bands, context.small_print(creatures))


def reference(context: PageContext, catalog: Catalog, packs: Sequence[Pack]) -> Flow:
    game, words = catalog.game, context.labels["reference"]
    rules, basis = game.rules, calculator_for(catalog).basis
    dice = [Value("", Die(faces, game.dice), Quantity()) for faces in game.rules.dice if faces]
    formulas = {
        rule: Value(name, None, rule, basis(name))
        for name, (rule, _) in reversed(game.values.items())
        if rule.formula and rule.explain and rule.print != "never"
    }
    books: list[tuple[str, Content]] = [(words["rules"], game.content)]
    for pack in packs:
        name = (
            context.labels["page"]["unofficial"].plain(name=pack.name)
            if pack.unofficial
            else pack.name
        )
        books.append((words["from_pack"].plain(name=name), pack))
    blocks = [
        context.block(title, [context.html("pages/rule", entry=one) for one in content.rules])
        for title, content in books
    ]
    worked = context.html("pages/formulas", values=reversed(formulas.values()))
    blocks.append(context.block(words["formulas"], [worked]))
    blocks += [_house_rules(context, pack) for pack in packs]
    odd_dice = context.html("pages/odd-dice", ways=context.say.odd_dice(dice), is_small=False)
    blocks.append(context.block(words["odd_dice"], [odd_dice]))
    for table in (one for one in rules.tables if one.label):
        heading = context.term(table.label)
        blocks.append(context.block(heading, [context.html("pages/table", table=table)]))
    bands = [
        gm.title(context, words["title"], [context.term(rules.name)]),
        context.across("pages/dice-scale", dice=dice),
        Band(2, blocks),
    ]
    note = context.packs_note((pack.name, pack.unofficial) for pack in packs)
    return context.flow(str(words["title"]), bands, [context.term(rules.name), note], aim=1)
