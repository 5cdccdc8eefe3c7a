"""Moves, attacks, advances and staying put: where to, and with which units."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from engine.fortress.components import SPACES, Code
from engine.fortress.orders import (
    Attack,
    Cancel,
    Declare,
    Firepower,
    Force,
    Free,
    Keep,
    Mode,
    Move,
    Pass,
    Place,
    Request,
    Stay,
    Trimmed,
)
from engine.fortress.parser.advances import advancing, attackers_of, battle_meant, going_in
from engine.fortress.parser.forces import forces_in, settled, size_of
from engine.fortress.parser.goals import (
    ATTACKS,
    NAMING,
    exceptions_apart,
    joins_in,
    take_after,
    take_goal,
    without_denied,
)
from engine.fortress.parser.phrase import Meaning, Phrase, offered, sure
from engine.fortress.plan.plan import Duty, Illegal, Plan, matches
from engine.fortress.plan.reach import way_to_attack
from engine.fortress.wording import forces_of
from engine.parsing.sentences import EMPTY, of_kind


def meanings(phrase: Phrase) -> list[Meaning]:
    words, plan = without_denied(phrase.words), phrase.plan
    words, left_out = exceptions_apart(words)
    via = take_after(words, "via")
    goal = take_goal(words, phrase)
    forces = settled(forces_in(words), plan)
    if phrase.has("each"):
        forces = tuple(replace(force, count=force.count or forces[0].count) for force in forces)
    forces = _of_the_same_kind(phrase, forces)
    if plan.second_only and any(
        first.kind == "rest" and second.kind == "and" for first, second in pairwise(words)
    ):
        raise Illegal("I can't tell which the other one is. Name each unit")
    if phrase.has("rest") and not plan.second_only:
        forces = tuple(_idle_only(force, plan) for force in forces)
    named = bool(of_kind(words, *NAMING))
    battle = battle_meant(phrase, goal, forces)
    if battle and phrase.has("nobody") and not (goal or named) and phrase.after_several:
        everywhere = [Keep(attackers_of(plan, code)) for code, hunt in plan.battles() if not hunt]
        return [*sure(*everywhere), *sure(Keep(attackers_of(plan, battle)))]
    if battle:
        firing = [Firepower(battle)] if of_kind(words, "firepower") else []
        going = sure(*advancing(phrase, battle, forces, left_out, named), *firing)
        return [*sure(Attack(forces, battle)), *going] if _may_be_joining(phrase, battle, forces) else going
    if _are_all_the_last(phrase, forces):
        forces = phrase.last_forces
    elif whole_stack := _all_where_the_last_are(phrase, forces):
        forces = whole_stack
    elif _adds_to_the_last(phrase, forces):
        forces = (*phrase.last_forces, *forces)
    elif not named and (phrase.follows or phrase.has("them")) and _carries_over(phrase, goal):
        forces = phrase.last_forces or forces
    elif (
        isinstance(phrase.last, Move | Attack)
        and phrase.follows
        and named
        and (phrase.has("rest") or not phrase.verbs)
        and not any(f.at for f in forces)
    ):
        origins = {
            force.at for force in phrase.last.forces
        }  # "1 from Fresno to Sierra, and 1 to Bakersfield"
        forces = (
            tuple(replace(force, at=origins.copy().pop()) for force in forces)
            if len(origins) == 1
            and all(
                any(unit.at in origins and matches(force, unit) for unit in plan.units) for force in forces
            )
            else forces
        )
    elif (
        isinstance(phrase.last, Attack)
        and phrase.has("then", "back")
        and not any(force.at for force in forces)
    ):
        forces = tuple(among(force, phrase.last_forces) for force in forces)
    if goal is None and phrase.has("back") and isinstance(phrase.last, Attack | Move):
        goal = next(
            (each.at for each in phrase.last.forces if each.kind == forces[0].kind), phrase.last.forces[0].at
        )
    if goal is None and joins_in(phrase) and isinstance(phrase.last, Attack | Move):
        goal = phrase.last.target if isinstance(phrase.last, Attack) else phrase.last.to
    if goal is None and isinstance(phrase.last, Declare) and phrase.has("in", "them"):
        goal = phrase.last.target
    if goal is None and plan.second_only and not phrase.has("direction", "back", "nobody"):
        goal = _drafted_goal(plan, forces)
    if goal is None:
        return _without_goal(phrase, forces)
    if phrase.has("nobody") and not plan.second_only:
        raise Illegal("I can't tell who stays. Give the attack, and then `nobody advances`")
    firepower = bool(of_kind(words, "firepower"))
    found = _to(phrase, goal, via, forces, left_out, firepower)
    if (
        isinstance(phrase.last, Place)
        and phrase.words[0].kind == "and"
        and forces == (Force(),)
        and not named
    ):
        # "Land 2 tanks in Y6 and attack San Diego" may or may not bring in those that were beside it already.
        found = [*_to(phrase, goal, via, phrase.last.forces, left_out, firepower)[:1], *found]
    return (
        [replace(meaning, sure=False) for meaning in found] if _points_at_nothing(phrase, forces) else found
    )


def into_empty_cities(phrase: Phrase) -> list[Meaning]:
    """`grab the empty cities` does not say with which units, so it is only offered."""
    plan, moves = phrase.plan, dict[Code, Move]()
    for unit in plan.units:
        free = plan.duty(unit) == Duty() and not unit.covert
        cities = [code for code in SPACES[unit.at].borders if SPACES[code].city and code not in moves]
        empty = [code for code in cities if not (plan.friendly(code) or plan.defended(code))]
        if free and empty:
            moves[empty[0]] = Move((Force(1, unit.kind, unit.at, False),), empty[0])
    if not moves:
        raise Illegal("No idle unit of yours is beside an empty enemy city")
    return [offered(*moves.values())]


def _idle_only(force: Force, plan: Plan) -> Force:
    """`The other Phoenix infantry` is not the one that is attacking."""
    there = [unit for unit in plan.units if unit.at == force.at and matches(force, unit)]
    idle = sum(plan.duty(unit) == Duty() for unit in there)
    return replace(force, count=idle) if not force.count and 0 < idle < len(there) else force


def _drafted_goal(plan: Plan, forces: Sequence[Force]) -> Code | None:
    """`Just one from Phoenix` changes how many make a drafted move."""
    if not all(force.count and force.at for force in forces):
        return None
    goals = {plan.duty(unit).second for unit in plan.units if any(unit.at == force.at for force in forces)}
    return goals.pop() if len(goals) == 1 else None


def _of_the_same_kind(phrase: Phrase, forces: tuple[Force, ...]) -> tuple[Force, ...]:
    """In `1 infantry from Phoenix to Tucson, and 1 from Denver to Aspen`, both are infantry."""
    last, (force, *others) = phrase.last, forces
    if (
        others
        or force.kind
        or not (force.count and phrase.follows and isinstance(last, Move) and len(last.forces) == 1)
    ):
        return forces
    alike = replace(force, kind=last.forces[0].kind)
    return (
        (alike,)
        if any(unit.at == force.at and matches(alike, unit) for unit in phrase.plan.units)
        else forces
    )


def _has_a_stray(phrase: Phrase, forces: Sequence[Force]) -> bool:
    """Whether a bare number, or a unit that is named after a whole order, may belong to some other thought."""
    if forces[1:] and any(force == Force(force.count) for force in forces):
        return True
    kinds = [word.kind for word in phrase.words if word.kind in ("unit", "to", "comma", "with", "and")]
    return kinds == ["unit", "to", "comma", "unit"] and not joins_in(phrase) and not phrase.has("chat")


def _points_at_nothing(phrase: Phrase, forces: Sequence[Force]) -> bool:
    """As `move it to Omaha` does, if no units have been named, or `the same on Boston`."""
    pronouns = [
        second
        for first, second in pairwise(phrase.words)
        if second.text in ("it", "them", "him", "em") and (first.kind == "with" or first.value == "move")
    ]
    opening = [word.kind for word in phrase.words if word.kind not in (*EMPTY, "instead", "to")][:2]
    if opening == ["them", "verb"] and not phrase.last_forces:
        return True
    if phrase.has("rest") and isinstance(phrase.last, Mode):
        return True
    copies = any(word.text in ("same", "the same") for word in phrase.words) and any(
        force.at for force in forces
    )
    return (
        _has_a_stray(phrase, forces)
        or (bool(pronouns) and all(force == Force() for force in forces))
        or (copies and isinstance(phrase.last, Attack))
    )


def _may_be_joining(phrase: Phrase, battle: Code, forces: Sequence[Force]) -> bool:
    """Units that `go in` to a battle that they are not yet a part of may be attacking, or following it."""
    places = {unit.at for unit in phrase.plan.battles()[battle, False]}
    return not phrase.has("then", "nobody") and all(force.at not in (None, *places) for force in forces)


def _are_all_the_last(phrase: Phrase, forces: Sequence[Force]) -> bool:
    """As in `land 3 tanks in R4, and attack Tampa with all three`."""
    return bool(phrase.has("all") and phrase.last_forces) and [*forces] == [
        Force(size_of(phrase.last_forces))
    ]


def _all_where_the_last_are(phrase: Phrase, forces: Sequence[Force]) -> tuple[Force, ...]:
    """As in `2 blue in LA, then all 4 attack`."""
    places = {force.at for force in phrase.last_forces}
    there = sum(phrase.plan.after_first(unit) in places for unit in phrase.plan.units)
    is_meant = phrase.has("all") and len(places) == 1 and [*forces] == [Force(there)]
    return (Force(at=places.pop()),) if is_meant else ()


def _adds_to_the_last(phrase: Phrase, forces: Sequence[Force]) -> bool:
    """As in `attack with them and the Detroit bomber`, or `attack from there, with the Detroit bomber`."""
    if not isinstance(phrase.last, Move | Place) or phrase.verb not in ATTACKS:
        return False
    words = [word for word in phrase.words if word.kind != "filler"]
    points_back = any(
        (first.kind in ("with", "from") and second.kind == "them")
        or (first.kind, second.kind) == ("them", "verb")
        or second.text == "from there"
        or (first is words[0] and (first.kind, second.kind) == ("them", "and"))
        or (
            phrase.follows
            and first.kind == "place"
            and second.text in ("along with", "together with")
            and not phrase.has("with", "from")
        )
        for first, second in pairwise(words)
    )
    joins = any(first.kind == "them" and second.text == "join" for first, second in pairwise(phrase.words))
    joins = joins or (phrase.follows and [word.text for word in phrase.words[:2]] == ["and", "join"])
    places, kinds = {each.at for each in phrase.last_forces}, {each.kind for each in phrase.last_forces}
    are_others = all(force.at not in (None, *places) or force.kind not in (None, *kinds) for force in forces)
    return (points_back or joins) and are_others


def _carries_over(phrase: Phrase, goal: Code | None) -> bool:
    """Whether a clause that names no units is about those of the last order."""
    last = phrase.last
    if isinstance(last, Attack):
        return phrase.verb not in (*ATTACKS, "take")
    if isinstance(last, Move) and phrase.verb in (*ATTACKS, "take"):
        return phrase.has("them") or (
            goal is not None and (goal in SPACES[last.to].borders or goal == last.to)
        )
    return last is not None and (isinstance(last, Move | Mode) or phrase.has("them"))


def among(force: Force, earlier: Sequence[Force]) -> Force:
    return replace(force, at=next((each.at for each in earlier if force.kind in (None, each.kind)), None))


def _without_goal(phrase: Phrase, forces: tuple[Force, ...]) -> list[Meaning]:
    """Offer each place beside the units."""
    plan = phrase.plan
    if plan.second_only and phrase.has("nobody"):
        return sure(Stay(forces) if forces[0].at else Pass())
    if plan.second_only and phrase.verb == "advance" and (phrase.has("rest") or phrase.names_units):
        return going_in(phrase, forces)
    starts = {plan.after_first(unit) for unit in plan.units if forces[0].kind in (None, unit.kind)}
    origin = forces[0].at or (starts.pop() if len(starts) == 1 else None)
    if origin is None:
        raise Illegal("It does not say where to. Which units, and where?")
    attacking = phrase.verb in ATTACKS
    beside = [
        code for code in SPACES[origin].borders if plan.defended(code) == attacking and not SPACES[code].zone
    ]
    return [
        replace(meaning, sure=False) for code in beside for meaning in _to(phrase, code, None, forces, ())[:1]
    ]


def _to(
    phrase: Phrase,
    goal: Code,
    via: Code | None,
    forces: tuple[Force, ...],
    left_out: tuple[Force, ...],
    firepower: bool = False,
) -> list[Meaning]:
    plan, verb = phrase.plan, phrase.verb
    order: Move | Attack
    if verb == "bomb":
        forces = tuple(replace(force, kind=force.kind or "bomber") for force in forces)
    if phrase.has("reach") and forces == (Force(),):
        forces = _in_reach(plan, goal) or forces
    if verb in ATTACKS or (firepower and plan.defended(goal)):
        order = Attack(forces, goal, via, firepower, verb == "hunt")
    else:
        if verb == "take":
            forces = tuple(replace(force, covert=bool(force.covert)) for force in forces)
        # "Then" between two orders for different units only says which was thought of first.
        new_battle = plan.defended(goal) and (goal, False) not in plan.battles()
        later = (
            phrase.has("then") and not (new_battle and phrase.last) and not _joins_the_attack(phrase, goal)
        )
        if isinstance(phrase.last, Attack) and all(force.at == goal for force in forces):
            # "And fly back to Detroit", which it fires from. That may be said of the aircraft alone.
            aircraft = tuple(force for force in forces if force.kind in ("helicopter", "bomber"))
            return [Meaning((Stay(each),)) for each in dict.fromkeys([forces, aircraft]) if each]
        order = Move(forces, goal, via, later or (isinstance(phrase.last, Attack) and phrase.has("back")))
    clearing: list[Request] = []
    if plan.second_only and phrase.has("nobody"):
        if phrase.has("number"):
            raise Illegal("I can't tell who goes and who stays. Give each its own line")
        return sure(Cancel(None, goal))
    if plan.second_only or phrase.has("instead"):
        # "Just 1 from Phoenix" limits that stack, and "just the Phoenix units" keeps the others out.
        counts = any(
            (first.kind, second.kind) == ("only", "number")
            for first, second in pairwise(
                word for word in phrase.words if word.kind not in ("verb", "filler")
            )
        )
        only = phrase.has("only") and not (counts and all(force.at for force in forces))
        clearing = [Free(forces, goal, only=only or bool(left_out), replacing=phrase.has("instead"))]
    found = sure(*clearing, Trimmed(order, left_out) if left_out else order)
    sneaking = any(word.text.startswith(("sneak", "slip", "infiltrat")) for word in phrase.words)
    if isinstance(order, Move) and (sneaking or any(force.covert for force in forces)):
        hide = Mode(tuple(replace(force, covert=None) for force in forces), covert=True)
        hidden = replace(order, forces=tuple(replace(force, covert=True) for force in forces))
        start = next((force.at for force in forces if force.covert), forces[0].at)
        unhidden = not any(unit.covert and unit.at == start for unit in plan.units)
        found = (
            [Meaning((hide, hidden), sure=not sneaking), *([offered(order)] if sneaking else [])]
            if unhidden and forces[0].at
            else found
        )
    if len(forces) == 1 and forces[0].count and not forces[0].at:
        starts = dict.fromkeys(plan.after_first(unit) for unit in plan.units if matches(forces[0], unit))
        found += [offered(replace(order, forces=(replace(forces[0], at=at),))) for at in starts]
    # Where the count or the kind is wrong, whatever is there may be what was meant.
    if all(force.at for force in forces):
        found.append(
            offered(
                *clearing, replace(order, forces=tuple(dict.fromkeys(Force(at=force.at) for force in forces)))
            )
        )
    return found


def _joins_the_attack(phrase: Phrase, goal: Code) -> bool:
    """As in `add the tank from there too`."""
    says_add = any(word.text == "add" for word in phrase.words)
    return says_add and isinstance(phrase.last, Attack) and phrase.last.target == goal


def _in_reach(plan: Plan, target: Code) -> tuple[Force, ...]:
    able = []
    for unit in plan.units:
        with suppress(Illegal):
            if plan.duty(unit) == Duty() and way_to_attack(plan, unit, target, None, False):
                able.append((unit.kind, unit.at, False))
    return forces_of(able)
