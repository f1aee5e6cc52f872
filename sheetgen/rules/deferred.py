"""Values and skills that are worked out only if something asks for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from sheetgen.rules.values import Value


class DeferredValues(Mapping[str, Value]):
    """`rest` gives them all, and is called only for one that is not `known`."""

    def __init__(
        self,
        names: Sequence[str],
        known: Mapping[str, Value],
        rest: Callable[[], Mapping[str, Value]],
    ) -> None:
        self._names, self._known, self._rest = names, known, rest

    def __getitem__(self, name: str) -> Value:
        return self._known.get(name) or self._rest()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class DeferredList[T](Sequence[T]):
    def __init__(self, items: Callable[[], Sequence[T]]) -> None:
        self._items = items

    def __getitem__(self, index: Any) -> Any:
        return self._items()[index]

    def __len__(self) -> int:
        return len(self._items())
