"""Remembers a formula's results, since the rows of a bestiary ask it much the same each time."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

_MOST_RESULTS = 2_000

type Ask = Callable[[str], object]


class _Step(NamedTuple):
    """The name that is looked up next, and what follows from each value that it has had."""

    name: str
    after: dict[Hashable, object]


def _as_key(value: object) -> Hashable:
    """To Python, true and 1 are one key."""
    return tuple(map(_as_key, value)) if isinstance(value, list) else (type(value), value)


class Answers(dict[str, object]):
    """What one run of a formula looked up, in order."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask

    def __missing__(self, name: str) -> object:
        return self.setdefault(name, self.ask(name))


class Remembered:
    """A formula depends on nothing but what it looks up, so like answers give a like result."""

    def __init__(self) -> None:
        self._start: dict[Hashable, object] = {}
        self._count = 0

    def known(self, ask: Ask) -> object:
        """None, if these answers are new. It asks only what the formula would."""
        step = self._start.get(None)
        while isinstance(step, _Step):
            step = step.after.get(_as_key(ask(step.name)))
        return step

    def keep(self, answers: Answers, result: object) -> None:
        self._count += 1
        if self._count > _MOST_RESULTS:
            return
        after = self._start
        key: Hashable = None
        for name, answer in answers.items():
            step = after.setdefault(key, _Step(name, {}))
            assert isinstance(step, _Step)
            after, key = step.after, _as_key(answer)
        after[key] = result
