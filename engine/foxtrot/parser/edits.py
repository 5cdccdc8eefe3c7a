"""Carrying out the network's edits on a turn's draft.

A subject has a platoon's letter, or describes a leg, or both: by its target, or as `first`, `second` or `last`.
What is new is one or more legs, parted by `then`. Each has a target or a direction and a distance from the old one,
and any of a speed, a formation, a combat parameter and a facing.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec import structs

from engine.foxtrot.drafts import Drafted, Parts, applied, draft_of, drafted_in
from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.places import DIRECTIONS, Place, Surroundings, Unreachable, middle_of, target_of
from engine.foxtrot.state import COMBAT_NAMES, Facing, Formation, Order, Speed, Target, View
from engine.parsing.edits import (
    ADD,
    AFTER,
    CHANGE,
    COPY,
    DROP,
    END,
    EXCHANGE,
    KEEP,
    MOST_MEANINGS,
    ONLY,
    REVERSE,
    Edit,
    Words,
    parted,
)
from engine.protocol import Draft

Platoons = dict[str, Drafted]
Route = list[Parts]  # this turn's target and facing, and then each later leg
MANNER_WORDS: dict[str, tuple[str, str]] = {
    **{speed: ("speed", speed) for speed in get_args(Speed)},
    **{formation: ("formation", formation) for formation in get_args(Formation)},
    **{combat.replace("_", " "): ("combat", combat) for combat in COMBAT_NAMES},
}
_POSITIONS = {"first": 0, "second": 1, "third": 2, "last": -1}


def edited(view: View, saved: Draft, edits: Sequence[Edit]) -> list[Draft]:
    """Each draft that the edits could mean."""
    meanings = [drafted_in(saved)]
    try:
        for edit in edits:
            meanings = [after for each in meanings for after in _after(view, each, edit)][:MOST_MEANINGS]
    except Unreachable:
        return []
    return list(dict.fromkeys(map(draft_of, meanings)))


def route_of(view: View, platoons: Platoons, letter: str) -> Route:
    order = _order_of(view, platoons, letter)
    first = {"target": order.target} | ({"facing": order.facing} if order.facing else {})
    return [first, *platoons.get(letter, Drafted()).legs]


def _order_of(view: View, platoons: Platoons, letter: str) -> Order:
    return platoons.get(letter, Drafted()).order or view.platoons[letter].order


def _with_route(view: View, platoons: Platoons, letter: str, route: Route) -> Platoons:
    """With no leg left, the platoon's order is taken back."""
    if not route:
        return {each: drafted for each, drafted in platoons.items() if each != letter}
    return platoons | {letter: Drafted(applied(_order_of(view, platoons, letter), route[0]), route[1:])}


def _after(view: View, platoons: Platoons, edit: Edit) -> list[Platoons]:
    letters = [word for word in edit.subject if len(word) == 1 and word.isalpha()]
    described = [word for word in edit.subject if word not in (*letters, "all")]
    if not set(letters) <= set(view.platoons) or described[1:]:
        return []
    if edit.action == KEEP:
        return [{letter: platoons[letter] for letter in platoons if letter in letters}] if letters else []
    if edit.action == EXCHANGE:
        return [_exchanged(view, platoons, letters, "".join(described))] if len(letters) == 2 else []
    if edit.action == DROP and not described and (letters or "all" in edit.subject):
        return [{letter: platoons[letter] for letter in platoons if letters and letter not in letters}]
    if edit.action == COPY:
        return _copied(view, platoons, letters[0], edit.new) if len(letters) == 1 else []
    meanings = []
    for letter in letters or platoons:
        route, around = route_of(view, platoons, letter), _around(view, letter)
        if edit.action == REVERSE:
            routes = [route[::-1]]
        elif edit.action == DROP and not described:
            routes = [[]]
        elif edit.action == DROP and described == ["facing"]:
            routes = [[{part: value for part, value in leg.items() if part != "facing"} for leg in route]]
        else:
            routes = [_rerouted(route, leg, edit, around) for leg in _legs(route, described, around)]
        meanings += [_with_route(view, platoons, letter, each) for each in routes if each != route]
    return meanings


def _copied(view: View, platoons: Platoons, source: str, new: Words) -> list[Platoons]:
    """The route, or the whole order with `all`, or only those that are named of its speed, formation and combat."""
    route, order = route_of(view, platoons, source), structs.asdict(_order_of(view, platoons, source))
    if "all" in new:
        route[0] = order
    manners = {part: order[part] for part in MANNERS if part in new}
    letters = [letter for letter in new if letter in view.platoons]
    for letter in letters:
        if manners:
            first, *later = route_of(view, platoons, letter)
            route = [first | manners, *later]
        platoons = _with_route(view, platoons, letter, route)
    return [platoons] if letters else []


def _around(view: View, letter: str) -> Surroundings:
    return Surroundings(view, {}, middle_of(view, letter), "tactical")


def _exchanged(view: View, platoons: Platoons, letters: Sequence[str], part: str) -> Platoons:
    """Two platoons' routes, or only their `last` targets, or one of their manners."""
    exchanged = platoons
    for letter, other in (letters, letters[::-1]):
        route, theirs = route_of(view, platoons, letter), route_of(view, platoons, other)
        if part in MANNERS:
            route[0] = route[0] | {part: getattr(_order_of(view, platoons, other), part)}
        elif part == "last":
            route[-1] = route[-1] | {"target": theirs[-1]["target"]}
        else:
            route = theirs
        exchanged = _with_route(view, exchanged, letter, route)
    return exchanged


def _legs(route: Route, described: Sequence[str], around: Surroundings) -> list[int]:
    """The index of each leg that could be meant."""
    legs = list(range(len(route)))
    if not described:
        return legs
    if described[0] == "waypoint":
        return legs[:-1]
    if described[0] in _POSITIONS:
        return legs[_POSITIONS[described[0]] :][:1]
    return [leg for leg in legs if route[leg]["target"] == _target(described[0], around)]


def _rerouted(route: Route, leg: int, edit: Edit, around: Surroundings) -> Route:
    before, this, later = route[:leg], route[leg], route[leg + 1 :]
    if edit.action in (CHANGE, ADD, AFTER) and edit.new:
        new = [_new_leg(words, this["target"], around) for words in parted(edit.new, "then")]
        legs = {CHANGE: [*new[:-1], this | new[-1]], ADD: [*new, this], AFTER: [this, *new]}[edit.action]
        return [*before, *legs, *later]
    return {DROP: [*before, *later], ONLY: [this], END: [*before, this]}.get(edit.action, route)


def _new_leg(words: Words, old: Target, around: Surroundings) -> Parts:
    parts: Parts = dict(MANNER_WORDS[word] for word in words if word in MANNER_WORDS)
    where, *facings = parted([word for word in words if word not in MANNER_WORDS], "facing")
    if facings and facings[0] and facings[0][0] in get_args(Facing):
        parts["facing"] = facings[0][0]
    return {"target": _new_target(where, old, around) if where else old} | parts


def _new_target(words: Words, old: Target, around: Surroundings) -> Target:
    if words[0] not in DIRECTIONS:
        return _target(words[0], around)
    start = around.view.position.aim_of(Order(old)) or around.start
    return target_of(Place("hex", start, (offset_in(words),)), around)


def is_a_hex(word: str) -> bool:
    return word.isdecimal() and len(word) == 4


def offset_in(words: Words) -> tuple[str, int]:
    return words[0], int(words[-1]) if words[-1].isdecimal() else 1


def _target(word: str, around: Surroundings) -> Target:
    """A hex is checked later, so that the player is told what is wrong with it."""
    if is_a_hex(word):
        return int(word)
    return target_of(Place("named", "own cp" if word == "home" else word), around)
