"""Rules 3.4 and 3.5: a place as it was described, and the target that it means on this board."""

from dataclasses import dataclass

from engine.foxtrot.board import Board, enemy_of, turned_east
from engine.foxtrot.deployment import front
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, Vector, crow_flight, label, point, vector
from engine.foxtrot.links import groups
from engine.foxtrot.masks import Mask, has
from engine.foxtrot.state import CONTACT, FACINGS, Facing, Order, Target, View, nearest_facing
from engine.foxtrot.targets import name_of, objectives
from engine.parsing.lexicon import spelt
from engine.text import listed, literal

# One hex each way. East and west zigzag, so they keep to the row.
_STEPS: dict[str, Vector] = {
    **{str(name): way for name, way in FACINGS.items()},
    "east": (1, 0),
    "west": (-1, 0),
}
DIRECTIONS = (*_STEPS, "forward", "back")
_BESIDE = 2  # hexes from another platoon's middle


class Unreachable(Exception):
    def __init__(self, reason: str, instead: list[Target]) -> None:
        super().__init__(reason)
        self.reason, self.instead = reason, instead


@dataclass(frozen=True)
class Place:
    """Somewhere, perhaps with an offset from it."""

    kind: str  # hex, named, enemy, friend, friend's ground, or here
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
    if enemy and view.position.fogged:
        contacts = sorted(groups(platoons[CONTACT].tanks) if platoons else [], key=len, reverse=True)
        raise Unreachable(
            "The fog hides which platoon an enemy tank is in. Give a hex, or say `nearest enemy`.",
            [middles(bunch.values())[0] for bunch in contacts],
        )
    if letter not in platoons:
        whose = "The enemy has" if enemy else "You have"
        raise Unreachable(
            f"{whose} no {letter} Platoon on the board. {whose} {listed(sorted(platoons)) or 'none'}.", []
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
        "here": around.view.position.rules.hexes_a_turn(around.speed),
        "hex": 1,
        "named": 1,
    }
    x, y = point(spot)
    for direction, hexes in place.offsets:
        across, down = step_toward(direction, around.view)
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
    if place.kind == "friend's ground":
        return middle_of(view, str(place.value))
    if place.kind == "named":
        return view.position.aim_of(Order(_named(str(place.value), around))) or around.start
    return around.start


def step_toward(direction: str, view: View) -> Vector:
    return _STEPS[compass_point(direction, view)]


def reach_toward(direction: str, spot: Hex, view: View) -> float:
    """How far that way a hex lies, for comparing it with another."""
    (across, down), (x, y) = step_toward(direction, view), point(spot)
    return across * x + down * y / 4  # a row is 2 in each of the two


def compass_point(direction: str, view: View) -> str:
    """Forward is toward where the enemy set up."""
    if direction not in ("forward", "back"):
        return direction
    across, down = turned_east(view.own, front(view.position.definition, view.own))
    return nearest_facing((across, down) if direction == "forward" else (-across, -down))


def facing_toward(start: Hex, end: Hex) -> Facing:
    return nearest_facing(vector(start, end))


def _named(name: str, around: Surroundings) -> Target:
    view, board = around.view, around.board
    position, named = view.position, objectives(view.position, view.own)
    if name == "enemy":
        return _nearest_enemy(around)
    if name == "sighting":
        return _latest_sighting(view)
    if name == "centre" and not any({"centre", "center"} & set(spelt(each)) for each in named):
        return board.open_centre
    if name == "flag to stay by":  # where each side has one, it could be either
        name = "flag" if position.definition.flag or "own cp" not in named else "post"
    meant = _names_meant(name, view)
    if meant[1:]:
        question = "Which command post?" if name == "post" else f"Which {name}?"
        raise Unreachable(question, [named[each] for each in meant])
    if not meant:
        known = listed([f"`{each}`" for each in named], "or")
        reason = f"`{name}` is not a target for {view.own.title()} in {literal(position.definition.title)}."
        instead = f"You can name {known}." if named else "Give a hex number."
        in_other_scenarios = {"hill": board.open_centre, "own cp": board.command_post(view.own)}
        usual = in_other_scenarios.get(name)
        raise Unreachable(f"{reason} {instead}", [usual] if usual and board.is_open(usual) else [])
    name = meant[0]
    if aim := position.aim_of(Order(named[name])):
        _check(board, aim, board.open)  # a case file can put a crater there
    return named[name]


def _nearest_enemy(around: Surroundings) -> Hex:
    position, side = around.view.position, around.view.own
    platoons = position.named_platoons(enemy_of(side)).values()
    enemies = [middles(each.tanks.values())[0] for each in platoons] or position.enemies_known(side)
    if not enemies:
        raise Unreachable("No enemy is in sight. Give a hex number.", [])
    return min(enemies, key=lambda spot: crow_flight(around.start, spot))


def _latest_sighting(view: View) -> Hex:
    known = view.position.companies[view.own].knows
    if not (known and known.sightings):
        raise Unreachable("You have no marker of an old sighting. Give a hex number.", [])
    latest = max(turn for _, turn in known.sightings)
    return middles([spot for spot, turn in known.sightings if turn == latest])[0]


def _names_meant(name: str, view: View) -> list[str]:
    """Of the side's objectives, those that a word could stand for."""
    position, scenario, named = view.position, view.position.definition, objectives(view.position, view.own)
    carry = scenario.carry_of(view.own)
    if name in named:
        return [name]
    if name == "flag" and (scenario.flag or carry):  # a platoon fetches its flag from where that is kept
        return [name_of(position, view.own, carry.at if carry and not scenario.flag else "flag")]
    if name == "own cp" and scenario.home_of(view.own):
        return [name_of(position, view.own, scenario.home_of(view.own))]
    if name == "objective":
        sites = [each.name.lower() for each in scenario.sites if each.name]
        return list(dict.fromkeys(sites)) or list(named)[:1]
    if name == "post":
        return [each for each in named if each.endswith(" cp")]
    return [each for each in named if name in spelt(each.replace("center", "centre"))]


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
