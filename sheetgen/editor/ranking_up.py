"""A guided rank-up. It asks what the command does, one question for each request."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.authoring.advancing import advance
from sheetgen.authoring.editing import TomlEditor
from sheetgen.authoring.summaries import changes
from sheetgen.dice import Dice
from sheetgen.editor.offers import Offer, text_of, with_numbers
from sheetgen.editor.open_file import OpenFile
from sheetgen.games.choosing import Chance, Choice
from sheetgen.games.engine import Advance
from sheetgen.problems import ProblemError


class Question(Exception):
    """The next one that has no answer yet."""

    def __init__(
        self, what: str, options: Sequence[Choice], *, is_free: bool, may_wait: bool
    ) -> None:
        self.what, self.options, self.is_free, self.may_wait = what, options, is_free, may_wait
        self.told = ""


class RankedUp(NamedTuple):
    data: bytes
    changes: Sequence[str]


class _Replay:
    """Gives the answers so far, in order. None leaves a choice for later."""

    is_person = True

    def __init__(self, answers: Sequence[str | None]) -> None:
        self._answers, self._told = list(answers), ""

    def _answer(self, question: Question) -> str | None:
        question.told, self._told = self._told, ""
        if not self._answers:
            raise question
        answer = self._answers.pop(0)
        is_offered = answer in [one.name for one in question.options]
        is_own = answer and question.is_free
        if not (is_offered or is_own or (answer is None and question.may_wait)):
            raise question
        return answer

    def pick(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str:
        return self._answer(Question(what, options, is_free=free, may_wait=False)) or ""

    def offer(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str | None:
        return self._answer(Question(what, options, is_free=free, may_wait=True))

    def words(self, what: str, default: str | None = None) -> str:
        return self.pick(what, [Choice(default, "suggested")] if default else [], free=True)

    def roll(self, dice: Dice) -> int:
        return Chance(None).roll(dice)

    def tell(self, text: str) -> None:
        self._told = text


def answers_to(question: Question, file: OpenFile) -> list[Offer]:
    """Each with what it does, in the hero's own numbers."""
    sections = file.document.catalog.sections.values() if file.document else ()
    known = {one.name: one for held in sections for one in held.values()}
    offers = []
    for one in question.options:
        note, _, told = one.note.partition(": ")
        entry = known.get(one.name)
        text = with_numbers(told, file.creature) or (text_of(entry, file.creature) if entry else "")
        is_only_a_word_to_type = one.name.islower() and not entry  # as "hp" is
        if is_only_a_word_to_type and note:
            offers.append(Offer(note, one.name, text=text))
        else:
            note = with_numbers(note, file.creature)
            offers.append(Offer(one.name, one.name, "" if note == text else note, text))
    return offers


def rank_up(file: OpenFile, answers: Sequence[str | None]) -> RankedUp | Question:
    if file.errors or file.document is None:
        raise ProblemError(file.errors)
    editor = TomlEditor(file.path, file.data.decode())
    try:
        nothing_given = Advance(None, (), None, None)
        after = advance(
            editor, file.document, nothing_given, _Replay(answers), file.loader.templates
        )
    except Question as question:
        return question
    lines = changes(file.document.creatures[0], after.creatures[0])
    return RankedUp(editor.as_bytes(), [line.strip().replace("->", "\u2192") for line in lines])
