"""A system file: a game's stats, lists, layout, formulas and checks, with its core content."""

from collections.abc import Mapping

from sheetgen.problems import Level
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entry import FLAG, LINE, NAME, SHORT_NAME, TEXT
from sheetgen.schema.files import Content, File
from sheetgen.schema.layout import LAYOUT, LayoutBand, Panel
from sheetgen.schema.lists import FIELDS, ListRule
from sheetgen.schema.look_ups import LookUp
from sheetgen.schema.odds import OddsRule
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import (
    FORMULA,
    SOME_KINDS,
    ColumnRule,
    FieldRule,
    StatRule,
    ValueRule,
)
from sheetgen.schema.tables import Context, Table, key
from sheetgen.schema.value_types import Colour, Name, Number, Typed, Word


class RollRule(Table):
    name: str = key(SHORT_NAME, "What the roll is for.", "", required=True)
    of: tuple[Typed[str], ...] = key(
        Many(Located(NAME)), "The value rolled; of several, the best.", (), required=True
    )
    skills: bool = key(FLAG, "It is a way to roll a skill.", False)
    overview: bool = key(FLAG, "It has a column on a party's overview.", False)


class CheckRule(Table):
    code: str = key(SHORT_NAME, "Its name in messages and in gm_allows.", "", required=True)
    require: Typed[str] = key(FORMULA, "What must be true.", required=True)
    message: Typed[str] = key(Located(NAME), "{formula} prints its result.", required=True)
    fix: str = key(LINE, "What to do about it.", "")
    level: Level = key(Word("error", "warning"), "How grave it is.", "error")
    kinds: tuple[str, ...] = key(SOME_KINDS, "The kinds of creature that it checks.", ("hero",))
    about: str = key(SHORT_NAME, "The key of the hero's file that its message points at.", "")


class StatBlockRule(Table):
    subtitle: Typed[str] | None = key(Located(NAME), "The value under a monster's name.")
    tag: Typed[str] | None = key(Located(NAME), "The value beside its name, in place of a level.")
    layout: tuple[LayoutBand, ...] = key(LAYOUT, "Its blocks, in order.", ())


class _ByList(Named):
    """A key of the file that has fallen under [fields] or [lists] holds no table."""

    def read(self, raw: object, where: Where, context: Context) -> dict[str, Typed[object]]:
        if isinstance(raw, dict):
            raw = {
                name: one
                for name, one in raw.items()
                if isinstance(one, dict) or not context.is_misplaced(name, where.inside(name))
            }
        return super().read(raw, where, context)


class RaiseRule(Table):
    levels: tuple[int, ...] = key(
        Many(Number(1)), "The levels of a class that bring raises.", (), required=True
    )
    by_class: Mapping[str, Typed[tuple[int, ...]]] = key(
        Named(Many(Number(1))), "Other levels, for these classes.", {}
    )
    points: int = key(Number(1, 100), "How many raises such a level brings.", 1)
    most: int | None = key(Number(), "No stat is raised above this.")


class Rules(File):
    """A system file without its content, which cannot be read until these keys have been."""

    name: str = key(NAME, "The game's name.", "", required=True)
    description: str = key(TEXT, "For the reference page, in Markdown.", "")
    accent: str = key(Colour(), "The colour of a hero whose class has none.", "#34495e")
    rank_label: str = key(LINE, 'What a rank is called; "" for a game with none.', "Level")
    defense: str = key(SHORT_NAME, "The value that stands beside armor, and resists attacks.", "")
    stats: tuple[StatRule, ...] = key(Many(Nested(StatRule, "name")), "Stats.", ())
    values: tuple[ValueRule, ...] = key(Many(Nested(ValueRule)), "Derived values.", ())
    rolls: tuple[RollRule, ...] = key(Many(Nested(RollRule)), "Rolls to list by name.", ())
    tables: tuple[LookUp, ...] = key(Many(Nested(LookUp)), "Look-up tables.", ())
    added: Mapping[str, Typed[Mapping[str, Typed[FieldRule]]]] = key(
        _ByList(FIELDS), "New keys, by list.", {}, name="fields"
    )
    list_rules: Mapping[str, Typed[ListRule]] = key(
        _ByList(Nested(ListRule)),
        "The game's own lists, and changes to the others.",
        {},
        name="lists",
    )
    dice: tuple[int, ...] = key(Many(Number(0, 1000)), "The sizes of die that a stat can be.", ())
    stat_array: tuple[int, ...] = key(Many(Number()), "What `sheetgen new` shares among stats.", ())
    raises: RaiseRule | None = key(
        Nested(RaiseRule), "When `rank-up` offers to raise stats.", is_reserved=False
    )
    emblem: str = key(Name("emblems"), "The drawing of a hero whose class has none.", "")
    silhouette: str = key(
        Name("silhouettes"), "The drawing that stats stand in, unless a class says.", ""
    )
    panels: tuple[Panel, ...] = key(Many(Nested(Panel)), "Blocks that any layout can name.", ())
    layout: tuple[LayoutBand, ...] = key(LAYOUT, "A sheet's blocks, unless its class says.", ())
    back_without: tuple[str, ...] = key(
        Many(Word("road", "pack", "reminders", "money", "promises", "places", "portrait")),
        "The blocks of a sheet's back that do not suit this game.",
        (),
    )
    stat_block: StatBlockRule = key(Nested(StatBlockRule), "A monster's blocks.", StatBlockRule())
    overview: tuple[Typed[str], ...] = key(Many(Located(NAME)), "A party's columns.", ())
    battle: tuple[Typed[str], ...] = key(Many(Located(NAME)), "The order of battle's columns.", ())
    attacks: tuple[ColumnRule, ...] = key(
        Many(Nested(ColumnRule)), "The columns of an attack line.", ()
    )
    skill_value: tuple[ColumnRule, ...] = key(
        Many(Nested(ColumnRule)), "The number beside each skill, or several.", ()
    )
    odds: OddsRule | None = key(Nested(OddsRule), "How an attack is rolled.", is_reserved=False)
    checks: tuple[CheckRule, ...] = key(Many(Nested(CheckRule)), "What a file must keep to.", ())
    free_text: tuple[str, ...] = key(
        Many(NAME), "The lists in which an unknown name prints as typed.", ()
    )


class SystemFile(Rules, Content):
    """Every key of a system file."""
