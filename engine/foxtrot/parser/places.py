"""Rules 3.4 and 3.5: a place as it was described, and the target that it means on this board."""

from dataclasses import dataclass

from engine.foxtrot.board import Board, enemy_of
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, Vector, dot, label, point, vector
from engine.foxtrot.masks import Mask, has
from engine.foxtrot.scenarios import SCENARIOS, objectives
from engine.foxtrot.state import FACINGS, HEXES_A_TURN, Facing, Order, Target, View
from engine.text import listed

# One hex each way. East and west zigzag, so they keep to the row.
_STEPS: dict[str, Vector] = {
    **{str(name): way for name, way in FACINGS.items()},
    "east": (1, 0),
    "west": (-1, 0),
}
_BESIDE = 2  # hexes from another platoon's middle


class Unreachable(Exception):
    def __init__(self, reason: str, instead: list[Target]) -> None:
        super().__init__(reason)
        self.reason, self.instead = reason, instead


@dataclass(frozen=True)
class Place:
    """Somewhere, perhaps with an offset from it."""

    kind: str  # hex, named, enemy, friend, or here
    value: Hex | str = ""
    offsets: tuple[tuple[str, int], ...] = ()  # each a direction and a number of hexes; 0 is not given


@dataclass(frozen=True)
class Surroundings:
    """What a platoon's places are worked out from."""

    view: View
    orders: dict[str, Order]  # as they now stand, for each of the side's platoons
    start: Hex
    speed: str

    @property
    def board(self) -> Board:
        return self.view.position.board


def middle_of(view: View, letter: str, enemy: bool = False) -> Hex:
    platoons = view.position.companies[enemy_of(view.own) if enemy else view.own].platoons
    if letter not in platoons:
        whose = "The enemy has" if enemy else "You have"
        raise Unreachable(
            f"{whose} no {letter} Platoon on the board. {whose} {listed(sorted(platoons))}.", []
        )
    return middles(platoons[letter].tanks.values())[0]


def target_of(place: Place, around: Surroundings) -> Target:
    """Raises Unreachable."""
    board, reachable = around.board, around.board.reachable(around.start)
    if place.kind == "named" and not place.offsets:
        return _named(str(place.value), around)
    spot = anchor_of(place, around)
    if place.kind == "hex" and not place.offsets:
        _check(board, spot, reachable)
        return spot
    usual = {
        "here": HEXES_A_TURN["strategic" if around.speed == "strategic" else "tactical"],
        "hex": 1,
        "named": 1,
    }
    x, y = point(spot)
    for direction, hexes in place.offsets:
        across, down = _step(direction, around.view)
        hexes = hexes or usual.get(place.kind, _BESIDE)
        x, y = x + across * hexes, y + down * hexes
    spot = 100 * min(max(x, 1), board.width) + min(max(y // 2, 1), board.height)
    return spot if has(reachable, spot) else board.nearest(spot, reachable)


def anchor_of(place: Place, around: Surroundings) -> Hex:
    view = around.view
    if place.kind == "hex":
        return int(place.value)
    if place.kind == "enemy":
        return middle_of(view, str(place.value), enemy=True)
    if place.kind == "friend":  # where it is going, if it is on the move
        here = middle_of(view, str(place.value))
        return view.position.aim_of(around.orders[str(place.value)]) or here
    if place.kind == "named":
        return view.position.aim_of(Order(_named(str(place.value), around))) or around.start
    return around.start


def _step(direction: str, view: View) -> Vector:
    ahead, behind = ("east", "west") if view.own == "blue" else ("west", "east")
    return _STEPS[{"forward": ahead, "back": behind}.get(direction, direction)]


def facing_toward(start: Hex, end: Hex) -> Facing:
    way = vector(start, end)
    return max(FACINGS, key=lambda name: dot(way, FACINGS[name]) / dot(FACINGS[name], FACINGS[name]) ** 0.5)


def _named(name: str, around: Surroundings) -> Target:
    view, board = around.view, around.board
    position, named = view.position, objectives(view.position, view.own)
    if name == "enemy":
        enemies = [
            middle_of(view, letter, enemy=True) for letter in position.companies[enemy_of(view.own)].platoons
        ]
        return min(enemies, key=lambda spot: dot(*[vector(around.start, spot)] * 2))
    if name == "centre":
        return board.nearest(board.centre, board.open)
    posts = [each for each in named if each.endswith(" cp")]
    if name == "flag" and position.scenario == "capture-the-flag":
        name = "enemy cp"  # which is where that flag is kept
    elif name == "objective" and named:
        name = next(iter(named))
    elif name == "post" and len(posts) == 1:
        name = posts[0]
    elif name == "post" and posts:
        raise Unreachable("Which command post?", [named[each] for each in posts])
    if name not in named:
        instead = (
            f"You can name {listed([f'`{each}`' for each in named], 'or')}."
            if named
            else "Give a hex number."
        )
        reason = f"`{name}` is not a target for {view.own.title()} in {SCENARIOS[position.scenario].title}."
        raise Unreachable(f"{reason} {instead}", [board.centre] if name == "hill" else [])
    if aim := position.aim_of(Order(named[name])):
        _check(board, aim, board.open)  # a case file can put a crater there
    return named[name]


def _check(board: Board, spot: Hex, reachable: Mask) -> None:
    if has(reachable, spot):
        return
    nearest = board.nearest(spot, reachable)
    if board.is_open(spot):
        raise Unreachable(
            f"Craters cut off {label(spot)}. The nearest hex it can reach is {label(nearest)}.", [nearest]
        )
    raise Unreachable(f"{why_not_open(board, spot)} The nearest open hex is {label(nearest)}.", [nearest])


def why_not_open(board: Board, spot: Hex) -> str:
    if board.contains(spot):
        return f"{label(spot)} is a crater."
    return (
        f"{label(spot)} is off the board, which runs from 0101 to {label(100 * board.width + board.height)}."
    )
