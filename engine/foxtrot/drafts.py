"""A draft's lines. Each platoon may have this turn's order, and the legs that follow it in a secret plan.

A: 1005 tactical column evade engagement
A: then 1408 line facing east
"""

import re
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec import UNSET, structs

from engine.foxtrot.hexes import label
from engine.foxtrot.state import COMBAT_NAMES, Facing, Formation, Order, Speed
from engine.protocol import Draft

Parts = dict[str, Any]  # some of an order's fields, by name

_COMBATS = {name.lower(): combat for combat, name in COMBAT_NAMES.items()}
_LINE = re.compile(
    r"[A-E]:(?P<later> then)? (?P<target>\d{4}|hold|flag|exit)"
    rf"(?: (?P<speed>{'|'.join(get_args(Speed))}))?(?: (?P<formation>{'|'.join(get_args(Formation))}))?"
    rf"(?: (?P<combat>{'|'.join(_COMBATS)}))?(?: facing (?P<facing>{'|'.join(get_args(Facing))}))?"
)


@dataclass
class Drafted:
    order: Order | None = None  # None carries on with the last
    legs: list[Parts] = field(default_factory=list)


def applied(order: Order, parts: Parts) -> Order:
    """Rule 3.2. A facing belongs to its target, so a new target without one has none."""
    return structs.replace(order, **({"facing": UNSET} | parts if "target" in parts else parts))


def written(parts: Parts) -> str:
    words = [
        parts.get("speed"),
        parts.get("formation"),
        COMBAT_NAMES.get(parts.get("combat", ""), "").lower(),
    ]
    if "target" in parts:
        target = parts["target"]
        words.insert(0, label(target) if isinstance(target, int) else target or "hold")
    if parts.get("facing"):
        words.append(f"facing {parts['facing']}")
    return " ".join(filter(None, words))


def canonical(letter: str, order: Order) -> str:
    return f"{letter}: {written(structs.asdict(order))}"


def draft_of(platoons: dict[str, Drafted]) -> Draft:
    lines = []
    for letter, drafted in platoons.items():
        if drafted.order:
            lines.append(canonical(letter, drafted.order))
        lines += [f"{letter}: then {written(leg)}" for leg in drafted.legs]
    return tuple(lines)


def drafted_in(draft: Draft) -> dict[str, Drafted]:
    platoons: dict[str, Drafted] = {}
    for line in draft:
        found = _LINE.fullmatch(line)
        assert found, "a draft holds only canonical lines"
        parts: Parts = {name: text for name, text in found.groupdict().items() if text and name != "later"}
        target = parts["target"]
        parts["target"] = int(target) if target.isdecimal() else None if target == "hold" else target
        if "combat" in parts:
            parts["combat"] = _COMBATS[parts["combat"]]
        drafted = platoons.setdefault(line[0], Drafted())
        if found["later"]:
            drafted.legs.append(parts)
        else:
            drafted.order = Order(**parts)
    return platoons


def orders_in(draft: Draft) -> dict[str, Order]:
    """This turn's orders."""
    return {letter: drafted.order for letter, drafted in drafted_in(draft).items() if drafted.order}


def is_plan(line: str) -> bool:
    return line[1:].startswith(": then ")
