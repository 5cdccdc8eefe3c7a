"""Who goes in after a battle, and who does not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.fortress.components import SPACES, Code
from engine.fortress.orders import (
    Attack,
    Cancel,
    Force,
    Keep,
    Move,
    Request,
    Stay,
    Trimmed,
)
from engine.fortress.parser.forces import singly
from engine.fortress.parser.goals import ATTACKS
from engine.fortress.parser.phrase import Meaning, Phrase, sure
from engine.fortress.plan.plan import Duty, Illegal, Plan, matches
from engine.fortress.state import Unit
from engine.fortress.wording import forces_of


def battle_meant(phrase: Phrase, goal: Code | None, forces: Sequence[Force]) -> Code | None:
    """The battle after which this clause says who advances, if it does."""
    plan, last = phrase.plan, phrase.last
    if phrase.verb in ATTACKS or plan.second_only or any(word.text == "add" for word in phrase.words):
        return None
    battles = [code for code, hunt in plan.battles() if not hunt]
    if goal is None:
        entering = phrase.verb in ("advance", "take") or (
            phrase.has("in", "them", "nobody") and not phrase.has("back")
        )
        only_one = battles[0] if len(battles) == 1 else None
        return (last.target if isinstance(last, Attack) else only_one) if entering else None
    attackers = plan.battles().get((goal, False), [])
    are_attacking = all(
        any(
            force.allows(unit.kind) and force.at in (None, unit.at, plan.after_first(unit))
            for unit in attackers
        )
        for force in forces
    )
    said_so = phrase.has("then", "nobody", "only") or phrase.verb in ("advance", "take")
    return goal if goal in battles and are_attacking and said_so else None


def advancing(
    phrase: Phrase, battle: Code, forces: Sequence[Force], left_out: tuple[Force, ...], named: bool
) -> list[Request]:
    plan = phrase.plan
    attackers = attackers_of(plan, battle)
    if phrase.has("nobody"):
        return _all_kept_back(plan, battle)
    if not named or all(force == Force() for force in forces):
        if not attackers:
            raise Illegal("Every attacker there has its second move already")
        return [Trimmed(Move(attackers, battle, later=True), left_out)]
    placed = []
    for force in forces:
        if force.at:
            origins = {
                plan.after_first(unit) for unit in plan.battles()[battle, False] if unit.at == force.at
            }
        else:
            origins = {each.at for each in attackers if each.at and force.kind in (None, each.kind)}
        if len(origins) > 1 and force.count:  # the largest stack can best spare them
            sizes = Counter(at for kind, at, _ in singly(attackers) if force.kind in (None, kind))
            (largest, size), *others = sizes.most_common()
            if others and size > others[0][1] and size >= force.count:
                origins = {largest}
        placed.append(replace(force, at=origins.pop()) if len(origins) == 1 else force)
    return [Move(tuple(placed), battle, later=True)]


def _beside(plan: Plan, battle: Code) -> list[Unit]:
    """Its attackers, but for those that have flown in."""
    return [unit for unit in plan.battles().get((battle, False), []) if plan.after_first(unit) != battle]


def attackers_of(plan: Plan, battle: Code) -> tuple[Force, ...]:
    units = _beside(plan, battle)
    return forces_of(
        (unit.kind, plan.after_first(unit), False) for unit in units if not plan.duty(unit).second
    )


def nobody_advances(phrase: Phrase) -> list[Request]:
    battles = [code for code in phrase.places if not phrase.plan.friendly(code)]
    if not battles and isinstance(phrase.last, Attack):
        battles = [phrase.last.target]
    return [request for battle in battles for request in _all_kept_back(phrase.plan, battle)]


def _all_kept_back(plan: Plan, battle: Code) -> list[Request]:
    """Even those that an earlier line sends in."""
    units = _beside(plan, battle)
    advancing = [unit for unit in units if plan.duty(unit).second == battle]
    staying = [unit for unit in units if unit in advancing or not plan.duty(unit).second]
    keep = Keep(forces_of((unit.kind, plan.after_first(unit), False) for unit in staying))
    if advancing:
        return [Cancel(Move, battle), keep]
    return [keep] if staying else []


def going_in(phrase: Phrase, forces: tuple[Force, ...]) -> list[Meaning]:
    """`the tank still goes in`, after the battles. Those that are going already need no new order."""
    plan, moves = phrase.plan, dict[Move, None]()
    for unit in plan.units if not phrase.has("rest") else ():
        for force in forces:
            if matches(force, unit) and force.at in (None, unit.at) and plan.duty(unit) == Duty():
                for goal in sorted(set(plan.position.declared) & set(SPACES[unit.at].borders)):
                    moves[Move((replace(force, at=unit.at),), goal)] = None
    return [Meaning((move,)) for move in moves] or sure(Stay(()))
