"""`rank-up`: takes a hero to the next rank, if the result keeps to the rules."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sheetgen.authoring.editing import Editor
from sheetgen.games.choosing import Choice, Chooser
from sheetgen.games.declared.scope import base_stat
from sheetgen.games.ladder.budget import raised
from sheetgen.games.ladder.career import Career
from sheetgen.games.ladder.choices import elective_limit
from sheetgen.games.ladder.values import base_die
from sheetgen.names import fold, match, suggest
from sheetgen.output.writing import write
from sheetgen.pipeline.reading import read
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.read.loader import Loader
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.files import Hero


class Step(NamedTuple):
    """What the command line has already settled."""

    gain: str | None
    raises: Sequence[str]
    elective: str | None
    learn: str | None


def _stats(typed: Sequence[str], document: Document) -> list[str]:
    known = document.catalog.game.stat_names
    for name in typed:
        if not match(name, known):
            fail(Spot(), "unknown-stat", f"{name} is not a stat here", suggest(name, known))
    return [match(name, known) or name for name in typed]


def _refuse_known(hero: Creature, step: Step) -> set[str]:
    """Gives the folded names of all that the hero has already."""
    own = hero.definition
    assert isinstance(own, Hero)
    had = (*hero.abilities, *hero.traits, *own.skills, *own.trained, *own.flaws, *own.hooks)
    known = {fold(one.name) for one in had}
    for name in (step.elective, step.learn):
        if name and fold(name) in known:
            fail(Spot(), "already-known", f"{hero.name} already has {name}", "Choose another.")
    return known


def _ladder(editor: Editor, document: Document, step: Step, chooser: Chooser) -> None:
    hero, catalog = document.creatures[0], document.catalog
    assert hero.hero_class
    career, rank = Career(catalog, hero.hero_class, chooser), hero.rank + 1
    dice = {name: base_die(hero.definition, name) for name in catalog.game.stat_names}
    career.dice = dict(dice)
    career.known |= _refuse_known(hero, step)
    career.known |= {fold(f"{one.name} ({one.class_name})") for one in hero.electives}
    gain, raises = step.gain or career.gain(), _stats(step.raises, document) or career.raises(rank)
    waived = [code.value for code in hero.definition.gm_allows]
    if len(set(raises)) < len(raises) and not match("stat-raise", waived):
        fail(Spot(), "stat-raise", "a stat is raised twice, and a rank allows each one step")
    editor.append("rank_ups", {"gain": gain, "raised": raises} if raises else gain, "gain")
    for name in raises:
        dice[name] = raised(dice[name])
        editor.set_stat(name, f"d{dice[name].faces}")
    if elective := step.elective or career.elective(rank):
        found = career.ability_called(elective)
        editor.append("electives", career.as_typed(elective) or elective)
        if (
            found
            and (found.rank or 1) > elective_limit(rank)
            and not match("elective-rank", waived)
        ):
            message = f"{found.name} is rank {found.rank}, too high for the slot of rank {rank}"
            fail(Spot(), "elective-rank", message, "See `sheetgen list abilities --rank 1`.")
    if learned := career.place_for(step.learn) if step.learn else career.skill(or_combat=True):
        editor.append(*learned)


def _declared(editor: Editor, document: Document, step: Step, chooser: Chooser) -> None:
    """Such a game says only what is legal, so what a level brings is the player's to say."""
    hero, game = document.creatures[0], document.catalog.game
    if step.gain:
        fail(Spot(), "no-ranks", f"--gain is for ladder, and this hero plays {game.id}")
    _refuse_known(hero, step)
    raises = _stats(step.raises, document)
    options = [Choice(name, weight=0) for name in game.stat_names]
    while not step.raises and (name := chooser.offer("Raise a stat by 1", options)):
        raises.append(name)
    for name in dict.fromkeys(raises):
        base = base_stat(hero.definition, game, name)
        assert isinstance(base, int)
        editor.set_stat(name, base + raises.count(name))
    for key, name in (("electives", step.elective), ("skills", step.learn)):
        if name:
            editor.append(key, name)


def rank_up(path: Path, step: Step, chooser: Chooser) -> tuple[Document, Document]:
    """Gives the hero before and after."""
    before = read(path, Loader())
    if before.kind != "hero":
        fail(
            Spot(str(path)),
            "wrong-kind",
            f"only a hero gains ranks, and this is of kind {before.kind}",
        )
    editor, game, hero = Editor(path), before.catalog.game, before.creatures[0]
    if not game.rules.rank_label:
        fix = "Change the stats in the file."
        fail(Spot(), "no-ranks", f"{game.id} has no ranks or levels", fix)
    untouched = path.read_bytes()
    chooser.tell(
        f"{hero.name} goes from {game.rules.rank_label.lower()} {hero.rank} to {hero.rank + 1}."
    )
    spellings = ("level", "rank") if game.rules.rank_label.lower() == "level" else ("rank", "level")
    editor.set(hero.rank + 1, *spellings)
    (_ladder if game.is_ladder else _declared)(editor, before, step, chooser)
    try:
        after = read(path, Loader(), editor.text)
    except ProblemError as error:
        # Their lines are those of a text that was never written.
        errors = [replace(p, line=0, source_line="") for p in error.problems if p.level == "error"]
        errors[-1] = replace(errors[-1], fix=f"{errors[-1].fix}\nThe file is unchanged.".strip())
        raise ProblemError(errors) from None
    if path.read_bytes() != untouched:
        fail(
            Spot(str(path)),
            "changed",
            "this file was changed meanwhile, so it is kept",
            "Run this again.",
        )
    write(path, editor.data, follows_link=True)
    return before, after
