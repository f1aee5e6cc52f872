"""Runs a game over a document's creatures."""

from collections.abc import Callable, Mapping, Sequence

from sheetgen.names import match, suggest
from sheetgen.problems import Report
from sheetgen.read import loader
from sheetgen.read.catalog import Catalog
from sheetgen.rules.builder import Calculator, CreatureBuilder
from sheetgen.rules.creature import Creature, Document, Roll, SkillLine
from sheetgen.rules.deferred import DeferredList, DeferredValues
from sheetgen.rules.play import with_play
from sheetgen.rules.values import Value, size
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Hero
from sheetgen.schema.game import Game
from sheetgen.schema.system import RollRule

type CalculatorFor = Callable[[Catalog], Calculator]


def _roll(rule: RollRule, builder: CreatureBuilder) -> Roll:
    names = (match(name.value, builder.values) for name in rule.of)
    value = max((builder.values[name] for name in names if name), key=lambda one: size(one.amount))
    return Roll(rule, value, builder.edges(rule.name))


def _numbers(builder: CreatureBuilder) -> tuple[Mapping[str, Value], Sequence[SkillLine]]:
    in_full = builder.in_full
    if in_full is None:
        return builder.values, builder.skill_lines
    values = DeferredValues(builder.game.value_names, builder.values, lambda: in_full().values)
    return values, DeferredList(lambda: in_full().skill_lines)


def _creature(
    builder: CreatureBuilder, catalog: Catalog, companions: Sequence[Creature] = ()
) -> Creature:
    values, skill_lines = _numbers(builder)
    return Creature(
        builder.definition,
        builder.game,
        values,
        attacks=builder.attacks,
        rolls=[_roll(rule, builder) for rule in builder.game.rules.rolls],
        skill_lines=skill_lines,
        skill_edges=builder.edges("skills"),
        lists=builder.lists,
        offers={
            name: catalog.offers(name, builder.definition)
            for name, rule in builder.game.list_rules.items()
            if rule.offered and builder.definition.kind == "hero"
        },
        worked_fields=builder.worked_fields,
        modifiers=builder.modifiers,
        abilities=builder.abilities,
        electives=builder.electives,
        upcoming=builder.upcoming,
        traits=builder.traits,
        untrained=frozenset(builder.untrained),
        companions=companions,
        adventures=builder.adventures,
        waived=builder.waived,
        budgets=builder.budgets,
        packs=[(pack.name, pack.unofficial) for pack in catalog.packs],
    )


def derive_creature(
    own: CreatureEntry, catalog: Catalog, calculator: Calculator, report: Report
) -> Creature:
    builder = CreatureBuilder(own, catalog.game, report)
    calculator.derive(builder)
    calculator.check(builder)
    builder.check_overrides_were_used()
    for code, where in own.gm_allows:
        if not match(code, calculator.codes):
            message = f"{code} is not a check that the GM can waive"
            report.error(where, "unknown-check", message, suggest(code, calculator.codes))
    derived = [derive_creature(one, catalog, calculator, report) for one in own.companions]
    return with_play(_creature(builder, catalog, derived), report)


def derive(loaded: loader.Loaded, calculator_for: CalculatorFor, report: Report) -> Document:
    """Work out every creature in a document. Findings go to the report."""
    catalog = loaded.catalog
    calculator = calculator_for(catalog)
    if loaded.file.kind == "system":
        calculator.try_out(report)
    creatures = [derive_creature(one, catalog, calculator, report) for one in loaded.creatures]
    documents = [derive(member, calculator_for, report) for member in loaded.members]
    members = [creature for document in documents for creature in document.creatures]
    packs = [pack for one in (loaded, *loaded.members) for pack in one.catalog.packs]
    return Document(
        loaded.file,
        catalog,
        creatures,
        members,
        list(dict.fromkeys(packs)),
        with_bands(loaded.things, catalog, calculator),
        loaded.cards,
    )


def _unfilled(game: Game, calculator: Calculator, builder: CreatureBuilder) -> None:
    builder.adventures = calculator.most_adventures
    for stat in game.rules.stats:
        builder.values[stat.name] = Value(stat.name, None, stat)
    for name, (rule, _) in game.values.items():
        builder.values[name] = Value(name, None, rule, calculator.basis(name))
    calculator.fill_blank(builder)


def blank(catalog: Catalog, calculator: Calculator, hero_class: HeroClass | None) -> Creature:
    """A hero of rank 1 whose every value is left for pencil."""
    game, where = catalog.game, catalog.game.source.top
    classes = (hero_class,) if hero_class else ()
    hero = catalog.complete(game.table_for(Hero)(where=where, classes=classes))
    builder = CreatureBuilder(hero, game, Report())
    _unfilled(game, calculator, builder)
    return _creature(builder, catalog)


def with_bands(entries: Sequence[Entry], catalog: Catalog, calculator: Calculator) -> list[Entry]:
    """Entries that no one holds, with the fields that stand under their titles worked out."""
    game = catalog.game
    banded = [one for one in entries if game.list_rule(one.LIST).band]
    if not banded:
        return list(entries)
    builder = CreatureBuilder(game.table_for(Hero)(where=game.source.top), game, Report())
    for name in {one.LIST for one in banded}:
        builder.lists[name] = [one for one in banded if name == one.LIST]
    _unfilled(game, calculator, builder)

    def worked_out(entry: Entry) -> Entry:
        rules = (game.field(entry.LIST, name) for name, _ in game.list_rule(entry.LIST).band)
        values = (builder.worked_fields.get((entry, rule.name)) for rule in rules if rule)
        fields = {one.name: one.amount for one in values if one and one.amount is not None}
        return entry.changed(fields={**fields, **entry.fields}) if fields else entry

    return list(map(worked_out, entries))
