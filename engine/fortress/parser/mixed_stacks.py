"""`2 from Washington` does not say which two, if the units there are not all alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from engine.fortress.orders import Attack, Force, Free, Move, Request
from engine.fortress.parser.phrase import Meaning
from engine.fortress.plan.plan import Duty, Plan


def with_each_choice(meaning: Meaning, plan: Plan) -> list[Meaning]:
    """A meaning for each way to pick the units."""
    for order in meaning.requests:
        if not isinstance(order, Move | Attack):
            continue
        for force in order.forces:
            choices = _choices(force, order, plan)
            if len(choices) > 1:
                return [
                    replace(meaning, requests=tuple(_with(each, force, choice) for each in meaning.requests))
                    for choice in choices
                ]
    return [meaning]


def _choices(force: Force, order: Move | Attack, plan: Plan) -> list[list[Force]]:
    if force.kind or force.covert or not (force.count and force.at):
        return []
    idle = Counter(
        unit.kind
        for unit in plan.units
        if unit.at == force.at and force.allows(unit.kind) and not unit.covert and plan.duty(unit) == Duty()
    )
    for other in order.forces:
        if other.kind and other.at == force.at:
            idle[other.kind] -= other.count or idle[other.kind]
    return [
        [replace(force, count=count, kind=kind, among=None) for kind, count in Counter(kinds).items()]
        for kinds in dict.fromkeys(combinations(idle.elements(), force.count))
    ]


def _with(request: Request, vague: Force, choice: Sequence[Force]) -> Request:
    if not isinstance(request, Move | Attack | Free):
        return request
    forces = [each for force in request.forces for each in (choice if force == vague else [force])]
    return replace(request, forces=tuple(forces))
