"""Every word that sheetgen itself prints, from labels.toml."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup, escape

from sheetgen.names import suggest
from sheetgen.problems import Report
from sheetgen.read.source import read_source
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import as_heading

FILE = "labels.toml"
TERMS = "terms"

_GAP = re.compile(r"\{(\w+)\}")
_PHRASE = re.compile(r"\{([^{}]+)\}|[^\W\d][\w -]*\w")


class Label(str):
    """Called with keywords, it fills its {gaps}: with plain text, or with markup kept as it is."""

    def __call__(self, **fillings: object) -> Markup:
        return Markup(_GAP.sub(lambda gap: escape(fillings.get(gap[1], gap[0])), escape(str(self))))

    def plain(self, **fillings: object) -> str:
        return _GAP.sub(lambda gap: str(fillings.get(gap[1], gap[0])), self)


class Labels:
    """`labels.page.notes` is a label. `term` translates a word that comes from a game's content."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.tables: dict[str, dict[str, Label]] = {}
        report = Report()
        for folder in reversed(folders):
            if (folder / FILE).exists():
                self._add(folder / FILE, report, is_complete=not self.tables)
        report.stop_if_failed()

    def _add(self, path: Path, report: Report, *, is_complete: bool) -> None:
        source = read_source(path)
        for name, table in source.data.items():
            where = source.top.inside(name)
            if not isinstance(table, dict) or not (is_complete or name in self.tables):
                fix = "Each label stands under the same [header] as in the original."
                report.error(where.key, "unknown-label", f"{name} is not a table of labels", fix)
                continue
            known = self.tables.setdefault(name, {})
            for key, text in table.items():
                gaps = set(_GAP.findall(known.get(key, "")))
                if not (is_complete or name == TERMS or key in known):
                    message, fix = f"there is no label {key}", suggest(key, list(known))
                    report.error(where.inside(key).key, "unknown-label", message, fix)
                elif not isinstance(text, str):
                    report.error(where.inside(key), "bad-value", "a label is text in quotes")
                elif key in known and set(_GAP.findall(text)) != gaps:
                    wanted = " and ".join(f"{{{gap}}}" for gap in sorted(gaps)) or "no {gaps}"
                    report.error(where.inside(key), "bad-label", f"this label must hold {wanted}")
                else:
                    known[key] = Label(text)

    def term(self, text: str) -> str:
        return str(self.tables[TERMS].get(text, text))

    def formula(self, basis: str) -> str:
        """A value's basis, with each name and phrase in it translated."""
        return _PHRASE.sub(lambda found: self.term(found[1] or found[0]), basis)


def terms_of(game: Game) -> Iterator[str]:
    """The headings and reminders that come from a game's own file, for a translator."""
    rules = game.rules
    for one in game.quantities():
        yield from (
            one.name,
            one.heading,
            one.short,
            one.hint,
            one.group,
            *one.labels,
            *one.write_in,
        )
    for name, rule in game.list_rules.items():
        yield from (rule.heading or as_heading(name), rule.one, *rule.labels)
    yield from (rules.name, rules.description)
    yield from (stat.lacking for stat in rules.stats)
    yield from (roll.name for roll in rules.rolls)
    yield from (rules.rank_label, *(table.label for table in rules.tables))
    yield from (term for trait in game.content.traits for term in trait.terms())
    yield from (word for rule in game.content.rules for word in (rule.name, rule.text))
    for panel in (*rules.panels, *(p for one in game.content.classes for p in one.panels)):
        yield from (panel.heading or panel.name, *panel.rolls, *panel.trackers, *panel.columns)
        yield from (*panel.labels, *panel.checklist)
