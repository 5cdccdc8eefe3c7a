"""Dice that are handed to the engine, so that every result can be replayed."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, sides: int, stream: str) -> int:
        """The next die of the named stream, from 1 to `sides`."""


class KeyedDice:
    """Dice drawn from a secret key by HMAC-SHA256. Streams do not affect each other."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._drawn: Counter[str] = Counter()

    @classmethod
    def seeded(cls, seed: int | str) -> "KeyedDice":
        return cls(hashlib.sha256(str(seed).encode()).digest())

    def roll(self, sides: int, stream: str) -> int:
        fair_below = 2**32 - 2**32 % sides  # anything above would favour the low faces
        while True:
            digest = hmac.digest(self._key, f"{stream}:{self._drawn[stream]}".encode(), "sha256")
            self._drawn[stream] += 1
            value = int.from_bytes(digest[:4], "big")
            if value < fair_below:
                return value % sides + 1


class ListedDice:
    """The dice of a case file: each list is used in order and its last value repeats."""

    def __init__(self, lists: Mapping[str, Sequence[int]], otherwise: Dice) -> None:
        self._lists = lists
        self._otherwise = otherwise
        self._drawn: Counter[str] = Counter()

    def roll(self, sides: int, stream: str) -> int:
        listed = self._lists.get(stream)
        if not listed:
            return self._otherwise.roll(sides, stream)
        value = listed[min(self._drawn[stream], len(listed) - 1)]
        self._drawn[stream] += 1
        if not 1 <= value <= sides:
            raise ImpossibleRoll(stream, value, sides)
        return value


class ImpossibleRoll(ValueError):
    def __init__(self, stream: str, value: int, sides: int) -> None:
        super().__init__(f"a d{sides} cannot roll {value}")
        self.stream = stream


def commitment(key: bytes) -> str:
    """What is posted before a step, to pin its dice without showing them."""
    return hashlib.sha256(key).hexdigest()


def pick(items: Sequence[T], dice: Dice, stream: str) -> T:
    return items[dice.roll(len(items), stream) - 1]
