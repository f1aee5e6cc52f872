"""How a game or a pack says that an attack is rolled, so that an encounter can show its odds."""

from sheetgen.dice import Amount
from sheetgen.schema.containers import Located, Many
from sheetgen.schema.entry import FLAG, LINE, NAME
from sheetgen.schema.tables import Table, key
from sheetgen.schema.value_types import AnyAmount, Number, Typed, Word

type Terms = tuple[Typed[Amount], ...]
"""They are added up. Each is a number, dice, a column of the attack, or a creature's value."""

_TERMS = Many(Located(AnyAmount()), whole=True)


class OddsRule(Table):
    roll: Terms = key(_TERMS, "What the attacker rolls. With none, every attack hits.", ())
    against: Terms = key(_TERMS, "The target's number or die, or a column of the attack.", ())
    hits: str = key(
        Word("at least", "above", "at most", "below"), "How the roll must compare.", "at least"
    )
    always_hits: int | None = key(Number(), "The roll's first die hits if it shows this.")
    always_misses: int | None = key(Number(), "The roll's first die misses if it shows this.")
    critical: int | None = key(Number(), "On this, the damage's dice are rolled twice.")
    advantage: bool = key(FLAG, "Advantage keeps the better of two rolls of a first die.", False)
    damage: Terms = key(_TERMS, "What a hit deals.", (), required=True)
    per_multiple: bool = key(
        FLAG, "It is dealt once for each time the roll holds the other.", False
    )
    less: Terms = key(_TERMS, "What the target takes off the damage.", ())
    health: Typed[str] = key(Located(NAME), "The value that damage comes off.", required=True)
    attacks: Terms = key(_TERMS, "How many attacks a creature makes in a round, if not 1.", ())
    in_text: str = key(LINE, 'The words after an attack\'s bonus in a text, as "to hit".', "")
    multiattack: str = key(LINE, "The name of an entry whose text says which attacks are made.", "")
    leaves_out: str = key(LINE, "What these odds do not count.", "")

    def names(self) -> list[Typed[str]]:
        terms = (*self.roll, *self.against, *self.damage, *self.less, *self.attacks)
        named = [Typed(term, where) for term, where in terms if isinstance(term, str)]
        return [*named, *filter(None, [self.health])]
