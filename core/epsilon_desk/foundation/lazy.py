"""Work that is put off, since a moving slider asks for a verdict and never for its workings."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")
Subject = TypeVar("Subject")


class LazyTuple(Sequence[Item]):
    """Calls `items_of(subject)` when an item is first wanted."""

    def __init__(self, items_of: Callable[[Subject], Iterable[Item]], subject: Subject) -> None:
        self._source = partial(items_of, subject)

    @cached_property
    def _items(self) -> tuple[Item, ...]:
        return tuple(self._source())

    def __getitem__(self, index: Any) -> Any:  # noqa: ANN401 - an item or a slice
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return other == self._items

    def __hash__(self) -> int:
        return hash(self._items)


class LazyMapping(Mapping[Key, Item]):
    def __init__(self, keys: Sequence[Key], value_for: Callable[[Key], Item]) -> None:
        self._keys, self._value_for = keys, cache(value_for)

    def __getitem__(self, key: Key) -> Item:
        return self._value_for(key)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
