"""Runs a system over a document's creatures."""

from dataclasses import replace

from sheetgen.dice import Die
from sheetgen.names import match, suggest
from sheetgen.problems import Report
from sheetgen.read import documents
from sheetgen.read import entries as e
from sheetgen.read.catalog import Catalog
from sheetgen.read.classes import HeroClass
from sheetgen.read.files import Hero
from sheetgen.read.system import Game, RollRule
from sheetgen.rules.model import Creature, Document, Roll, SkillLine, Value
from sheetgen.rules.tally import System, Tally


def system_of(catalog: Catalog) -> System:
    if catalog.game.is_ladder:
        from sheetgen.rules.ladder import Ladder

        return Ladder(catalog.game)
    from sheetgen.rules.declared import Declared

    return Declared(catalog.game, catalog.all(e.Skill))


def _size(value: Value) -> float:
    amount = value.amount
    return amount.faces if isinstance(amount, Die) else amount if isinstance(amount, int) else 0


def _roll(rule: RollRule, tally: Tally) -> Roll:
    names = (match(name.value, tally.values) for name in rule.of)
    value = max((tally.values[name] for name in names if name), key=_size)
    return Roll(rule, value, tally.edges(rule.name))


def _creature(tally: Tally, catalog: Catalog) -> Creature:
    return Creature(
        tally.definition,
        tally.game,
        tally.values,
        attacks=tally.attacks,
        rolls=[_roll(rule, tally) for rule in tally.game.rules.rolls],
        skill_lines=tally.skill_lines,
        skill_edges=tally.edges("skills"),
        abilities=tally.abilities,
        electives=tally.electives,
        upcoming=tally.upcoming,
        traits=tally.traits,
        untrained=frozenset(tally.untrained),
        adventures=tally.adventures,
        waived=tally.waived,
        packs=[(pack.name, pack.unofficial) for pack in catalog.packs],
    )


def derive_creature(own: e.Creature, catalog: Catalog, system: System, report: Report) -> Creature:
    tally = Tally(own, catalog.game, report)
    system.derive(tally)
    system.check(tally)
    tally.check_overrides_were_used()
    for code, where in own.gm_allows:
        if not match(code, system.codes):
            message = f"{code} is not a check that the GM can waive"
            report.error(where, "unknown-check", message, suggest(code, system.codes))
    companions = own.companions if isinstance(own, Hero) else ()
    derived = [derive_creature(one, catalog, system, report) for one in companions]
    return replace(_creature(tally, catalog), companions=derived)


def derive(loaded: documents.Loaded, report: Report) -> Document:
    """Work out every creature in a document. Findings go to the report."""
    catalog = loaded.catalog
    system = system_of(catalog)
    if loaded.file.kind == "system":
        system.try_out(report)
    creatures = [derive_creature(one, catalog, system, report) for one in loaded.creatures]
    members = [one for member in loaded.members for one in derive(member, report).creatures]
    packs = [pack for one in (loaded, *loaded.members) for pack in one.catalog.packs]
    return Document(loaded.file, catalog, creatures, members, list(dict.fromkeys(packs)))


def _unfilled(game: Game, system: System, tally: Tally, catalog: Catalog) -> None:
    tally.adventures = system.most_adventures
    for stat in game.rules.stats:
        tally.values[stat.name] = Value(stat.name, None, stat)
    for name, (rule, _) in game.values.items():
        tally.values[name] = Value(name, None, rule, system.basis(name))
    if column := game.rules.skill_value:
        skills = [skill for skill in catalog.all(e.Skill) if game.has_value(skill)]
        tally.skill_lines = [SkillLine(s, Value(s.name, None, column), False) for s in skills]


def blank(catalog: Catalog, hero_class: HeroClass | None) -> Creature:
    """A hero of rank 1 whose every value is left for pencil."""
    game, where = catalog.game, catalog.game.source.top
    hero = catalog.complete(Hero(where=where, hero_class=hero_class))
    tally = Tally(hero, game, Report())
    _unfilled(game, system_of(catalog), tally, catalog)
    return _creature(tally, catalog)
