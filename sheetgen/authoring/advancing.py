"""`rank-up`: takes a hero to the next rank, if the result keeps to the rules."""

from pathlib import Path

from sheetgen.authoring import unwritten
from sheetgen.authoring.editing import TomlEditor
from sheetgen.games.bundled import engine_of, new_loader
from sheetgen.games.choosing import Chooser
from sheetgen.games.engine import Advance
from sheetgen.output.writing import write
from sheetgen.pipeline.reading import read
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.value_types import as_number


def _checked(editor: TomlEditor, templates: Path | None) -> Document:
    try:
        return read(editor.source, new_loader(templates))
    except ProblemError as error:
        errors = unwritten.errors_in(error.problems, str(editor.source.path))
        raise unwritten.with_outcome(errors, "The file is unchanged.") from None


def _grow_typed_numbers(
    editor: TomlEditor, before: Creature, after: Creature, chooser: Chooser
) -> bool:
    """Such as hit points that were rolled, and so were typed. True if there are any."""
    own, has_grown = after.definition, False
    for name, rule in after.game.fields[own.LIST].items():
        typed = own.fields.get(name)
        old, new = (one.value(rule.grows_with) for one in (before, after))
        if not (rule.grows_with and isinstance(typed, int) and old and new):
            continue
        if isinstance(old.amount, int) and isinstance(new.amount, int):
            what = f"{rule.heading} is typed as {typed}. How much does it gain?"
            answer = chooser.words(what, str(new.amount - old.amount))
            gain = as_number(answer)
            if not isinstance(gain, int):
                fail(Spot(), "bad-value", f"{answer[:40]} is not a whole number")
            editor.set(own.at(name).steps, typed + gain)
            has_grown = True
    return has_grown


def advance(
    editor: TomlEditor,
    before: Document,
    given: Advance,
    chooser: Chooser,
    templates: Path | None = None,
) -> Document:
    """Changes the text in the editor, and gives the hero as it then is. Nothing is written."""
    if before.kind != "hero":
        message = f"only a hero gains ranks, and this is of kind {before.kind}"
        fail(Spot(str(editor.source.path)), "wrong-kind", message)
    game, hero = before.catalog.game, before.creatures[0]
    if not game.rules.rank_label:
        message = f"{game.id} has no ranks or levels"
        fail(Spot(), "no-ranks", message, "Change the stats in the file.")
    given.refuse_what_is_known(hero)
    word = game.rules.rank_label.lower()
    chooser.tell(f"{hero.name} goes from {word} {hero.rank} to {hero.rank + 1}.")
    own = hero.definition
    if "rank" in own.places:
        editor.set(own.at("rank").steps, hero.rank + 1)
    elif all(one.level is None for one in own.classes):
        editor.set((game.rank_key,), hero.rank + 1)
    if own.adventures:
        editor.set(own.at("adventures").steps, 0)
    engine_of(game).advance(editor, hero, before.catalog, given, chooser)
    after = _checked(editor, templates)
    has_grown = _grow_typed_numbers(editor, hero, after.creatures[0], chooser)
    return _checked(editor, templates) if has_grown else after


def rank_up(
    path: Path, given: Advance, chooser: Chooser, templates: Path | None = None
) -> tuple[Document, Document]:
    """Gives the hero before and after."""
    before = read(path, new_loader(templates))
    untouched, editor = path.read_bytes(), TomlEditor.open(path)
    after = advance(editor, before, given, chooser, templates)
    if path.read_bytes() != untouched:
        message = "this file was changed meanwhile, so it is kept"
        fail(Spot(str(path)), "changed", message, "Run this again.")
    write(path, editor.as_bytes(), follows_link=True)
    return before, after
