"""Counts, units and places as forces: `2 tanks from Pueblo`, `the Philly chopper`, `Dallas: 2 infantry`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from engine.fortress.components import KINDS, UNITS, Code, Kind
from engine.fortress.orders import Force
from engine.fortress.parser.vocabulary import LEXICON
from engine.fortress.plan.plan import Illegal, Plan, matches
from engine.fortress.state import Unit
from engine.fortress.wording import forces_of, name
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

HALF = -1  # as a count, until the position says how many that is
_ALSO_PLURAL = ("inf", "blue", "mob")
_A_PERSON = ("guy", "dude", "man", "bloke", "chap", "person")
_PREPOSITIONS = ("from", "in", "to", "near", "of")
_JOINTS = ("comma", "and")


def forces_in(all_words: Sequence[Word]) -> tuple[Force, ...]:
    words = [word for word in all_words if word.kind != "filler" or word.text in ("the", "my", "that", "our")]
    done: list[Force] = []
    unplaced: list[Force] = []  # since the last place
    current: Force | None = None  # a count that has no unit yet
    heading: Force | None = None  # a place that came before its units
    headed = False  # whether any unit has taken that place
    for index, word in enumerate(words):
        before = words[index - 1] if index else word
        if word.kind == "number" and not (
            current and current.count and not of_kind(words[max(0, index - 2) : index], "of")
        ):
            current = replace(
                current or Force(), count=current.count if current and current.count else word.value
            )
            if not word.value:
                raise Illegal("It asks for no units")
        elif word.kind == "number":  # "2 and 1 tank"
            unplaced.append(current or Force())
            current = Force(word.value)
        elif word.kind in ("all", "both", "half", "rest"):
            current = replace(current or Force(), count=HALF if word.kind == "half" else None)
        elif word.kind in (*_JOINTS, "with") and heading and unplaced:
            done += [replace(force, at=heading.at) for force in unplaced]
            unplaced = []
        elif word.kind in _JOINTS and current and current.count and before.kind == "number":
            if heading and not headed:  # "Phoenix x2 and Bakersfield"
                done.append(replace(current, at=heading.at))
            else:
                unplaced.append(current)
            current, headed = None, bool(heading)
        elif word.kind in _JOINTS and heading and not (headed or current) and (done or word.kind == "and"):
            done.append(heading)  # one of a list of places
            heading = None
        elif word.kind == "mode":
            current = replace(current or Force(), covert=word.value == "covert")
        elif word.kind in ("unit", "troops"):
            force = current or Force()
            if not force.count and not (current and force.covert is None) and _is_one(words, index):
                force = replace(force, count=1)
            if word.kind == "troops" and unplaced and (before.kind == "unit" or _is_a_class(before)):
                continue
            if word.kind == "unit":
                unplaced.append(replace(force, kind=word.value))
            else:
                unplaced.append(replace(force, among="foot" if word.text in _A_PERSON else word.value))
            current, headed = None, bool(heading)
        elif word.kind == "place":
            governed = before.kind in _PREPOSITIONS or (
                before.kind == "filler" and words[index - 2].kind in _PREPOSITIONS
            )
            leads = _leads_to_units(words[index + 1 :], current is not None or before.kind == "of")
            if heading and unplaced and not (governed and before.kind != "of"):
                done, unplaced = done + [replace(force, at=heading.at) for force in unplaced], []
            elif heading and not headed and not current:
                done.append(heading)
            trailing = unplaced and (governed or before.kind in ("unit", "troops", "colon") or not leads)
            if trailing or (current and not leads):
                waiting = unplaced + ([current] if current else [])
                done += [replace(force, at=word.value) for force in waiting]
                unplaced, current, heading = [], None, None
            else:
                done, unplaced = done + unplaced, []
                # A place with no units of its own takes the same kind as the last, as in `in Boise and Reno`.
                heading, headed = (
                    Force(kind=done[-1].kind if done and not governed else None, at=word.value),
                    False,
                )
    tail = unplaced + ([current] if current else [])
    if heading:
        tail = [replace(force, at=heading.at) for force in tail] or ([] if headed else [heading])
    forces = _narrowed(_without_the_whole([*done, *tail], words))
    for word in of_kind(words, "place"):
        if all(force.at != word.value for force in forces):
            raise Illegal(
                f"I can't tell what {name(word.value)} has to do with it. Give each place its own units"
            )
    return forces or (Force(),)


def _is_a_class(word: Word) -> bool:
    return word.kind == "troops" and word.value is not None


def _without_the_whole(forces: list[Force], words: Sequence[Word]) -> list[Force]:
    """`The Dallas garrison, infantry and tank` names its units twice, and `Dallas and a bomber` does not."""
    if len(forces) < 2 or of_kind(list(takewhile(lambda word: word.kind != "unit", words)), "and"):
        return forces
    whole, *details = forces
    if whole.at and whole == Force(at=whole.at) and all(each.at in (None, whole.at) for each in details):
        return [replace(each, at=whole.at) for each in details]
    return forces


def _narrowed(forces: list[Force]) -> tuple[Force, ...]:
    """In `the Chicago cops, just one of them`, the count is of the units before it."""
    total, parts = forces[:1], forces[1:]
    if (
        parts
        and (not total[0].at or (parts[1:] and not any(part.kind for part in parts)))
        and all(part.at for part in parts)
        and total[0].count == sum(part.count or 0 for part in parts)
    ):
        forces = [
            replace(part, kind=part.kind or total[0].kind) for part in parts
        ]  # "3: 2 from Fresno, 1 from Reno"
    found: list[Force] = []
    for force in forces:
        says_again = force in (Force(), Force(at=found[-1].at)) if found else False
        is_total = (
            len(found) > 1
            and force.count
            and force == Force(force.count)
            and not any(each.count for each in found)
        )
        if says_again or is_total:  # "from Phoenix, both units", or "from LA and Phoenix with all four"
            continue
        if (
            found
            and force.count
            and not (force.kind or force.among)
            and not found[-1].count
            and force.at in (None, found[-1].at)
        ):
            found[-1] = replace(found[-1], count=force.count)
        else:
            found.append(force)
    return tuple(found)


def _is_one(words: Sequence[Word], index: int) -> bool:
    """A full name in the singular is one unit. So is a short one, after "the"."""
    word, earlier = words[index], words[:index]
    heads_a_list = not index and [each.kind for each in words[1:3]] in (
        ["colon", "number"],
        ["comma", "number"],
    )
    if heads_a_list or any(each.text == "neither" for each in earlier[-1:]):
        return False
    if word.text in _A_PERSON:
        return True
    if word.text == word.value and word.kind == "unit":
        return word.value not in ("infantry", "blue infantry", "special operations")
    has_a_plural = (f"{word.text}s",) in LEXICON.phrases and word.text not in _ALSO_PLURAL
    is_singular = has_a_plural if word.kind == "unit" else word.text == "unit"
    return is_singular and any(each.kind == "filler" for each in earlier[-2:])


def _leads_to_units(later: Sequence[Word], counted: bool) -> bool:
    following = [word for word in later if word.kind not in ("colon", "with", "mode")]
    return bool(following) and following[0].kind in (
        ("unit", "troops") if counted else ("unit", "troops", "number")
    )


def settled(forces: Iterable[Force], plan: Plan) -> tuple[Force, ...]:
    """With the gaps that the position fills: half of a stack, and "infantry" where there are only blue ones."""
    found, forces = list[Force](), list(forces)
    for force in forces:
        if not force.at:
            force = _beside_the_others(force, forces, plan)
        elif not plan.friendly(force.at):
            force = _where_they_fire_from(force, plan)
        elif force.count and not (force.kind or force.among) and found:
            force = _like_the_last(force, found[-1], plan)
        if force.among == "foot" and not any(_stands_there(force, unit, plan) for unit in plan.units):
            force = replace(force, among=None)  # `the Dallas guy` may be a lone tank
        if force.kind != "infantry" and force.count != HALF:
            found.append(force)
            continue
        present = [unit for unit in plan.units if force.at in (None, plan.after_first(unit))]
        if force.kind == "infantry" and present and not any(unit.kind == "infantry" for unit in present):
            force = replace(force, kind="partisan" if plan.side == "rebel" else "blue infantry")
            force = (
                force if any(matches(force, unit) for unit in present) else replace(force, kind="infantry")
            )
        if force.count == HALF:
            force = replace(force, count=max(1, sum(matches(force, unit) for unit in present) // 2))
        found.append(force)
    return tuple(found)


def _stands_there(force: Force, unit: Unit, plan: Plan) -> bool:
    return matches(force, unit) and force.at in (None, plan.after_first(unit))


def _like_the_last(force: Force, last: Force, plan: Plan) -> Force:
    """In `2 partisans from Fresno and 1 from Reno`, that one is a partisan."""
    alike = replace(force, kind=last.kind)
    there = sum(_stands_there(alike, unit, plan) for unit in plan.units)
    return alike if there >= (force.count or 1) else force


def _beside_the_others(force: Force, others: Sequence[Force], plan: Plan) -> Force:
    """In `the St. Louis helicopter and the armour`, the armour is in St. Louis."""
    named = {other.at for other in others if other.kind not in (None, force.kind)}
    places = named & {plan.after_first(unit) for unit in plan.units if unit.kind == force.kind}
    return replace(force, at=places.pop()) if len(places) == 1 else force


def _where_they_fire_from(force: Force, plan: Plan) -> Force:
    """Attackers fire from beside a battle, but are spoken of as being in it."""
    attackers = plan.battles().get((force.at or "", False), ())
    posts = {plan.after_first(unit) for unit in attackers if matches(force, unit)}
    return replace(force, at=posts.pop()) if len(posts) == 1 else force


def singly(forces: Iterable[Force]) -> list[tuple[Kind, Code, bool]]:
    """Complete forces as single units."""
    return [(f.kind, f.at, bool(f.covert)) for f in forces if f.kind and f.at for _ in range(f.count or 1)]


def without(forces: Iterable[Force], left_out: Iterable[Force]) -> tuple[Force, ...]:
    """Complete forces, less some units. Where a count leaves a choice, the weakest are left out."""
    units = singly(forces)
    for force in left_out:
        fitting = [unit for unit in units if force.allows(unit[0]) and force.at in (None, unit[1])]
        for unit in sorted(fitting, key=lambda unit: (UNITS[unit[0]].worth, KINDS.index(unit[0])))[
            : force.count
        ]:
            units.remove(unit)
    return forces_of(units)


def size_of(forces: Iterable[Force]) -> int:
    return Counter(singly(forces)).total()
