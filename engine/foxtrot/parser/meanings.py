"""What a wish could mean for one platoon, on this board."""

from dataclasses import replace
from itertools import islice, product
from typing import Any

from engine.foxtrot.drafts import Parts
from engine.foxtrot.hexes import distance
from engine.foxtrot.parser.legs import HOLD, Leg
from engine.foxtrot.parser.places import (
    Place,
    Surroundings,
    Unreachable,
    anchor_of,
    compass_point,
    facing_toward,
    target_of,
)
from engine.foxtrot.parser.runs import Run
from engine.foxtrot.parser.wishes import Wish
from engine.foxtrot.parser.words import Refusal
from engine.foxtrot.state import Order, Target
from engine.foxtrot.targets import objectives
from engine.parsing.sentences import of_kind

MOST_OPTIONS = 5
_PLURALS = {
    "target": "targets",
    "speed": "speeds",
    "formation": "formations",
    "combat": "combat parameters",
    "facing": "facings",
}
Plan = list[Parts]  # this turn's parts, which may be none, and then each later leg's


def plans_for(wish: Wish, around: Surroundings) -> tuple[list[Plan], list[str]]:
    """Each thing that it could mean, and why there is any doubt."""
    doubts, meanings, start = list(wish.doubts), [], around
    for leg in wish.legs:
        around = replace(around, speed=leg.manners.get("speed", [around.speed])[0])
        choices = _choices(leg, around, doubts)
        if choices is None:
            return [], doubts
        meanings.append(
            [
                {k: v for k, v in zip(choices, values, strict=True) if v or k == "target"}
                for values in islice(product(*choices.values()), MOST_OPTIONS)
            ]
        )
        end = around.view.position.aim_of(Order(next(iter(choices.get("target", [None])))))
        around = replace(around, start=end or around.start)
    if len(wish.legs) > 2 and [_is_where_it_stands(place, start) for place in wish.legs[0].targets] == [True]:
        meanings[:2] = [[meanings[0][0] | parts for parts in meanings[1]]]  # "A 2205 > 1704 > 1005"
    plans = [list(plan) for plan in islice(product(*meanings), MOST_OPTIONS)]
    targets = [parts.get("target") for parts in meanings[0]]
    if len(set(targets)) == len(targets) > 1 and all(targets) and not wish.doubts:  # or each in turn
        first, *later = plans[0]
        plans.insert(MOST_OPTIONS - 1, [first, *({"target": target} for target in targets[1:]), *later])
    return plans, doubts


def _choices(leg: Leg, around: Surroundings, doubts: list[str]) -> dict[str, list[Any]] | None:
    """The values that each part of a leg might have, or None if its target cannot be had."""
    targets: list[Target] = []
    for place in leg.targets:
        try:
            targets.append(
                None if place == HOLD or _stays_home(leg, place, around) else target_of(place, around)
            )
        except Unreachable as fault:
            doubts.append(fault.reason)
            targets += fault.instead
            if not fault.instead:
                return None
    if len(leg.targets) == 2 and _is_where_it_stands(leg.targets[0], around):  # "A 2205-1805"
        targets = targets[1:]
    choices: dict[str, list[Any]] = {"target": list(dict.fromkeys(targets))} if targets else {}
    choices |= {part: values for part, values in leg.manners.items() if values}
    if "facing" in choices:
        stand = around.view.position.aim_of(Order(targets[0] if targets else None)) or around.start
        choices["facing"] = [_facing(toward, replace(around, start=stand)) for toward in choices["facing"]]
    for part, values in choices.items():
        if len(values) > 1 and not doubts:
            doubts.append(
                "That could mean more than one combat parameter."
                if "unsure" in leg.manners
                else f"It has two {_PLURALS[part]}."
            )
    return choices


def _is_where_it_stands(place: Place, around: Surroundings) -> bool:
    return place.kind == "hex" and distance(int(place.value), around.start) < 2


def _stays_home(leg: Leg, place: Place, around: Surroundings) -> bool:
    """`stay home` only says to stay, if the platoon is there or there is no command post."""
    home = objectives(around.view.position, around.view.own).get("own cp", around.start)
    return leg.holds and place == Place("named", "own cp") and home == around.start


def _facing(toward: str | Place, around: Surroundings) -> str:
    if isinstance(toward, str):
        return compass_point(toward, around.view)
    try:
        spot = anchor_of(toward, around)
    except Unreachable as fault:
        raise Refusal(fault.reason) from None
    return (
        compass_point("forward", around.view) if spot == around.start else facing_toward(around.start, spot)
    )


def likely_plans(run: Run, around: Surroundings) -> list[Plan]:
    """For an order with no target, such as `B retreat` or `charge`."""
    view, around = around.view, replace(around, speed="tactical")
    named = list(objectives(view.position, view.own).values())
    if of_kind(run.words, "back") or any(word.text == "back" for word in run.words):
        home = objectives(view.position, view.own).get("own cp")
        targets = [target_of(Place("here", "", (("back", 0),)), around), *([home] if home else [])]
    elif of_kind(run.words, "defend"):
        targets = [None, *named]
    else:
        targets = [*named[:1], target_of(Place("here", "", (("forward", 0),)), around)]
        if view.position.enemies_known(view.own):
            targets.append(target_of(Place("named", "enemy"), around))
    return [[{"target": target}] for target in dict.fromkeys(targets)]
