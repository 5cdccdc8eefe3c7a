"""Moves, attacks, advances and staying put: where to, and with which units."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from engine.fortress.components import SPACES, Code
from engine.fortress.orders import Attack, Cancel, Force, Free, Keep, Mode, Move, Pass, Request, Stay, Trimmed
from engine.fortress.parser.forces import forces_in, settled, singly
from engine.fortress.parser.phrase import Meaning, Phrase, offered, sure
from engine.fortress.plan.plan import Duty, Illegal, Plan, matches
from engine.fortress.plan.reach import way_to_attack
from engine.fortress.wording import forces_of
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

_ATTACKS = ("attack", "bomb", "hunt")
_NAMING = ("unit", "troops", "number", "place", "all", "both", "half", "rest")


def meanings(phrase: Phrase) -> list[Meaning]:
    words, plan = _without_denied(phrase.words), phrase.plan
    words, left_out = _exceptions_apart(words)
    via = _take_after(words, "via")
    goal = _take_goal(words, phrase)
    forces = settled(forces_in(words), plan)
    if phrase.has("each"):
        forces = tuple(replace(force, count=force.count or forces[0].count) for force in forces)
    named = bool(of_kind(words, *_NAMING))
    battle = _battle_meant(phrase, goal, forces)
    if battle:
        return sure(*_advance(phrase, battle, forces, left_out, named))
    if not named and (phrase.follows or phrase.has("them")) and _carries_over(phrase, goal):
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
    if goal is None and _joins_in(phrase) and isinstance(phrase.last, Attack | Move):
        goal = phrase.last.target if isinstance(phrase.last, Attack) else phrase.last.to
    if goal is None:
        return _without_goal(phrase, forces)
    return _to(phrase, goal, via, forces, left_out, firepower=bool(of_kind(words, "firepower")))


def _joins_in(phrase: Phrase) -> bool:
    """As in `and the Los Angeles units too`."""
    return phrase.last is not None and any(
        word.text in ("too", "also", "as well", "add") for word in phrase.words
    )


def _carries_over(phrase: Phrase, goal: Code | None) -> bool:
    """Whether a clause that names no units is about those of the last order."""
    last = phrase.last
    if isinstance(last, Attack):
        return phrase.verb not in (*_ATTACKS, "take")
    if isinstance(last, Move) and phrase.verb in (*_ATTACKS, "take"):
        return phrase.has("them") or (
            goal is not None and (goal in SPACES[last.to].borders or goal == last.to)
        )
    return last is not None and (isinstance(last, Move | Mode) or phrase.has("them"))


def among(force: Force, earlier: Sequence[Force]) -> Force:
    return replace(force, at=next((each.at for each in earlier if force.kind in (None, each.kind)), None))


def _without_denied(words: Sequence[Word]) -> list[Word]:
    """`no maximum firepower` is left out, and `not the infantry` is an exception."""
    kept: list[Word] = []
    for word in words:
        denial = [index for index in range(len(kept)) if kept[index].kind in ("not", "never", "except")]
        if word.kind == "firepower" and denial and not of_kind(kept[denial[-1] :], *_NAMING):
            del kept[denial[-1] :]
        else:
            kept.append(word)
    return kept


def _exceptions_apart(words: list[Word]) -> tuple[list[Word], tuple[Force, ...]]:
    for index, word in enumerate(words):
        if word.kind in ("except", "not") or (
            word.kind == "but" and of_kind(words[index - 1 : index], "all")
        ):
            named = list(
                takewhile(
                    lambda each: each.kind not in ("to", "verb", "comma", "firepower", "via"),
                    words[index + 1 :],
                )
            )
            if of_kind(named[:1], "number") and of_kind(
                words[index - 1 : index], "all"
            ):  # "all but one from Fresno"
                named = list(takewhile(lambda each: each.kind in ("number", "unit", "troops"), named))
            if (
                word.kind == "not"
                and [each.kind for each in named] == ["number"]
                and of_kind(words[:index], "number")
            ):
                return words[:index] + words[index + 2 :], ()  # "1, not 2"
            if not of_kind(named, *_NAMING):
                raise Illegal(f"I can't tell what `{word.text}` leaves out. Say only what should be done")
            return words[:index] + words[index + 1 + len(named) :], forces_in(named)
    return words, ()


def _take_after(words: list[Word], *kinds: str) -> Code | None:
    """Remove a word of one of these kinds and the place that it leads to, and give that place."""
    for index, word in enumerate(words):
        gap = len(
            list(takewhile(lambda each: each.kind in ("filler", "verb", "foes", "back"), words[index + 1 :]))
        )
        if word.kind in kinds and of_kind(words[index + 1 + gap : index + 2 + gap], "place"):
            place: Code = words[index + 1 + gap].value
            del words[index : index + 2 + gap]
            return place
    return None


def _take_goal(words: list[Word], phrase: Phrase) -> Code | None:
    """Remove the destination or target from the words, and give it."""
    plan = phrase.plan
    places = [index for index, word in enumerate(words) if word.kind == "place"]
    foreign = [i for i in places if not phrase.is_manned(words[i].value) or plan.defended(words[i].value)]
    hostile = [i for i in foreign if not plan.friendly(words[i].value) or phrase.verb == "hunt"]
    hostile = [i for i in hostile if not of_kind(words[i - 1 : i], "from")]
    if phrase.verb == "hunt" and (hideouts := [i for i in places if of_kind(words[i - 1 : i], "in", "verb")]):
        hostile = hideouts
    if phrase.verb in _ATTACKS and hostile:
        return _take_target(words, hostile[0], plan)
    if (
        phrase.verbs == ["place"]
        and not phrase.has("unit", "number")
        and (landing := _take_after(words, "in"))
    ):
        return landing
    if _lists_destinations(words):
        raise Illegal("It has two destinations. Say which units go to each")
    if goal := _take_after(words, "to", "toward"):
        if (other := _take_after(words, "to")) and other != goal:
            raise Illegal("It has two destinations. Give one, with `via` for a stop on the way")
        return goal
    bare = [
        i
        for i in places
        if not of_kind(words[i - 1 : i], "from", "in", "of", "with")
        and not of_kind(words[i + 1 : i + 2], "unit", "troops")
    ]
    verb_at = next((index for index, word in enumerate(words) if word.kind == "verb"), -1)
    taken = [i for i in bare if i > verb_at] if phrase.verb in (*_ATTACKS, "take") else []
    lone_origin = (
        len(places) == 1
        and phrase.is_manned(words[places[0]].value)
        and (places[0] < verb_at or phrase.has("direction", "back", "sector") or _joins_in(phrase))
    )
    # With no word for it, the destination comes last, as in `2 infantry DAL HOU`.
    choice = (
        hostile[:1]
        or taken[:1]
        or ([] if lone_origin else [i for i in bare if i in foreign][-1:] or bare[-1:])
    )
    if (
        not choice
        and len(places) > 1
        and not of_kind(words[places[-1] - 1 : places[-1]], "from", "in", "and")
    ):
        choice = places[-1:]
    return words.pop(choice[0]).value if choice else None


def _lists_destinations(words: Sequence[Word]) -> bool:
    kinds = [word.kind for word in words if word.kind != "filler"]
    return kinds[-4:] == ["to", "place", "and", "place"]


def _take_target(words: list[Word], index: int, plan: Plan) -> Code:
    """The target, with any of the enemy's units that describe it, as in `attack the tanks in Dallas`."""
    target: Code = words[index].value
    start, end = index, index + 1
    while start and words[start - 1].kind not in ("verb", "with", "from", "place", "to", "using"):
        start -= 1
    if not start or words[start - 1].kind != "verb" or words[start - 1].text.startswith("throw"):
        start = index
    theirs = {unit.kind for unit in plan.position.units_of(plan.enemy, target)}
    if (
        of_kind(words[end : end + 1], "unit", "troops")
        and words[end].value in {None, *theirs}
        and of_kind(words[end + 1 : end + 2], "from", "with")
    ):
        end += 1
    if start and words[start - 1].kind in ("to", "in", "toward"):
        start -= 1
    del words[start:end]
    return target


def _battle_meant(phrase: Phrase, goal: Code | None, forces: Sequence[Force]) -> Code | None:
    """The battle after which this clause says who advances, if it does."""
    plan, last = phrase.plan, phrase.last
    if phrase.verb in _ATTACKS or plan.second_only:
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
            force.kind in (None, unit.kind) and force.at in (None, unit.at, plan.after_first(unit))
            for unit in attackers
        )
        for force in forces
    )
    said_so = phrase.has("then", "nobody", "only") or phrase.verb in ("advance", "take")
    return goal if goal in battles and are_attacking and said_so else None


def _advance(
    phrase: Phrase, battle: Code, forces: Sequence[Force], left_out: tuple[Force, ...], named: bool
) -> list[Request]:
    plan = phrase.plan
    attackers = _attackers(plan, battle)
    if phrase.has("nobody"):
        return [Keep(attackers)]
    if not named or all(force == Force() for force in forces):
        return [Trimmed(Move(attackers, battle, later=True), left_out)]
    placed = []
    for force in forces:
        origins = {each.at for each in attackers if force.kind in (None, each.kind)}
        moved_on = {plan.after_first(unit) for unit in plan.battles()[battle, False] if unit.at == force.at}
        origins = {*moved_on} if force.at else origins
        if len(origins) > 1 and force.count:  # the largest stack can best spare them
            sizes = Counter(at for kind, at, _ in singly(attackers) if force.kind in (None, kind))
            (largest, size), *others = sizes.most_common()
            if others and size > others[0][1] and size >= force.count:
                origins = {largest}
        placed.append(replace(force, at=origins.pop()) if len(origins) == 1 else force)
    return [Move(tuple(placed), battle, later=True)]


def _attackers(plan: Plan, battle: Code) -> tuple[Force, ...]:
    units = [unit for unit in plan.battles().get((battle, False), []) if plan.after_first(unit) != battle]
    return forces_of(
        (unit.kind, plan.after_first(unit), False) for unit in units if not plan.duty(unit).second
    )


def nobody_advances(phrase: Phrase) -> list[Request]:
    battles = [code for code in phrase.places if not phrase.plan.friendly(code)]
    if not battles and isinstance(phrase.last, Attack):
        battles = [phrase.last.target]
    return [Keep(_attackers(phrase.plan, battle)) for battle in battles]


def _without_goal(phrase: Phrase, forces: tuple[Force, ...]) -> list[Meaning]:
    """Offer each place beside the units."""
    plan = phrase.plan
    if plan.second_only and phrase.has("nobody"):
        return sure(Stay(forces) if forces[0].at else Pass())
    starts = {plan.after_first(unit) for unit in plan.units if forces[0].kind in (None, unit.kind)}
    origin = forces[0].at or (starts.pop() if len(starts) == 1 else None)
    if origin is None:
        raise Illegal("It does not say where to. Which units, and where?")
    attacking = phrase.verb in _ATTACKS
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
    if verb in _ATTACKS or (firepower and plan.defended(goal)):
        order = Attack(forces, goal, via, firepower, verb == "hunt")
    else:
        if verb == "take":
            forces = tuple(replace(force, covert=bool(force.covert)) for force in forces)
        # "Then" between two orders for different units only says which was thought of first.
        new_battle = plan.defended(goal) and (goal, False) not in plan.battles()
        later = phrase.has("then") and not (new_battle and phrase.last)
        if isinstance(phrase.last, Attack) and all(force.at == goal for force in forces):
            return sure(Stay(forces))  # "and fly back to Detroit", which it fires from
        order = Move(forces, goal, via, later or (isinstance(phrase.last, Attack) and phrase.has("back")))
    clearing: list[Request] = []
    if plan.second_only and phrase.has("nobody"):
        return sure(Cancel(None, goal))
    if plan.second_only or phrase.has("instead"):
        # "Just 1 from Phoenix" limits that stack, and "just the Phoenix units" keeps the others out.
        counts = any(
            (first.kind, second.kind) == ("only", "number") for first, second in pairwise(phrase.words)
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


def _in_reach(plan: Plan, target: Code) -> tuple[Force, ...]:
    able = []
    for unit in plan.units:
        with suppress(Illegal):
            if plan.duty(unit) == Duty() and way_to_attack(plan, unit, target, None, False):
                able.append((unit.kind, unit.at, False))
    return forces_of(able)
