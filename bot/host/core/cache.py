"""The last few results of some costly work."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.host.core.tasks import Locks

T = TypeVar("T")


class LruCache(Generic[T]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, T] = {}
        self._making = Locks()

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        """Whoever asks for something that is being made waits for it."""
        async with self._making[key]:
            value = self._kept.pop(key) if key in self._kept else await make()
            self._kept[key] = value  # last, as the most recently used
        if len(self._kept) > self._most:
            del self._kept[next(iter(self._kept))]
        return value

    def clear(self) -> None:
        self._kept.clear()
