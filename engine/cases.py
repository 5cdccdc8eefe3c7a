"""What every game's case files have in common."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from engine.dice import Dice, KeyedDice, ListedDice
from engine.protocol import CaseError, Outcome, Reading
from engine.text import quoted

T = TypeVar("T")

# Keys that any case file may have, which no game reads.
_COMMON = ("game", "title", "rule", "expect")


def convert(data: Mapping[str, Any], form: type[T]) -> T:
    """A case file's tables as `form`, or a CaseError that names the key at fault."""
    try:
        return msgspec.convert({k: v for k, v in data.items() if k not in _COMMON}, form, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        path = re.sub(r"\[(\d+)\]", lambda found: f"[{int(found[1]) + 1}]", path.rstrip("`")).replace(
            "[...]", ""
        )
        if named := re.fullmatch(
            r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL
        ):
            path = f"{path}.{named[2][:40]}".lstrip(".")
            cause = "is not a key of this kind of case file" if "unknown" in named[1] else "is missing"
        for term, word in (
            ("`array`", "a list"),
            ("`object`", "a table"),
            ("`str`", "text"),
            ("`int`", "a whole number"),
        ):
            cause = cause.replace(term, word)
        raise CaseError(path or "file", cause[0].lower() + cause[1:]) from None


def dice_for(lists: Mapping[str, Sequence[int]], seed: int | str, step: int) -> Dice:
    return ListedDice(lists, otherwise=KeyedDice.seeded(f"{seed}:{step}"))


def refusals(side: str, reading: Reading) -> list[dict[str, str]]:
    return [{"side": side, "line": a.typed, "reason": a.refused} for a in reading.answers if a.refused]


def refusals_told(refused: Sequence[Mapping[str, str]]) -> list[str]:
    return [f"Refused for {r['side'].title()}: {quoted(r['line'])}. {r['reason']}" for r in refused]


def verdict(outcome: Outcome | None) -> str:
    if outcome is None:
        return "The game goes on."
    return f"**{'Victory for ' + outcome.winner.title() if outcome.winner else 'A draw'}.** {outcome.reason}"


def differences(expected: Any, actual: Any, path: str = "") -> list[str]:
    """Where a result departs from a case's `expect` table.

    A table checks just the keys it has; a list checks its length and each item. TOML has no null,
    so "none" stands for it, and for a key that must be absent. Text that starts with ~ need only be contained.
    """
    if isinstance(expected, dict) and isinstance(actual, Mapping):
        found = (differences(value, actual.get(key), f"{path}.{key}") for key, value in expected.items())
        return [difference for each in found for difference in each]
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        found = (
            differences(e, a, f"{path}[{i}]")
            for i, (e, a) in enumerate(zip(expected, actual, strict=True), 1)
        )
        return [difference for each in found for difference in each]
    if expected == actual or (expected == "none" and actual is None):
        return []
    if (
        isinstance(expected, str)
        and isinstance(actual, str)
        and expected.startswith("~")
        and expected[1:] in actual
    ):
        return []
    return [f"{path.lstrip('.')}: expected {expected!r}, got {actual!r}"]
