"""What a hero's file records of play: marks that are already ticked."""

from dataclasses import replace

from sheetgen.names import fold, match, suggest
from sheetgen.problems import Report
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import field_value


def spendable(hero: Creature) -> dict[str, int]:
    """How many marks each thing has: entries with uses, panels' trackers, and values."""
    own = hero.definition
    marks = {one.name: one.uses for held in hero.lists.values() for one in held if one.uses}
    marks |= {name: most for one in hero.panels for name, (most, _) in one.trackers.items()}
    fields = (field_value(own, rule, hero) for rule in hero.game.fields[own.LIST].values())
    for value in (*fields, *hero.values.values()):
        if value.has_marks:
            marks[value.name] = value.most_to_spend
    return marks


def with_play(hero: Creature, report: Report) -> Creature:
    own = hero.definition
    if not (own.spent or own.adventures):
        return hero
    marks, spent = spendable(hero), dict[str, int]()
    spellings = hero.game.spellings
    for typed, (number, where) in own.spent.items():
        name = match(typed, marks) or spellings.get(match(typed, spellings) or "", "")
        if name not in marks:
            fix = suggest(typed, [one for one, most in marks.items() if most])
            message = f"{hero.name} has nothing called {typed} with marks to tick"
            report.error(where.key, "unknown-value", message, fix)
        elif fold(name) in spent:
            report.error(where.key, "duplicate-key", f"{name} is given twice", "Keep one.")
        elif number > marks[name]:
            message = f"{number} of {name} are spent, and there are only {marks[name]}"
            report.error(where, "overspent", message, f"Write {marks[name]} at most.")
        else:
            spent[fold(name)] = number
    values = {
        name: one._replace(spent=spent.get(fold(name), 0)) for name, one in hero.values.items()
    }
    in_fives = -(-own.adventures // 5) * 5
    return replace(hero, values=values, spent=spent, adventures=max(hero.adventures, in_fives))
