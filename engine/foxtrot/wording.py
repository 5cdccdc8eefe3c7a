"""Orders, placements and the score, in words."""

from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.deployment import Placement
from engine.foxtrot.hexes import label
from engine.foxtrot.scenarios import HILL_POINTS, objectives
from engine.foxtrot.state import COMBAT_NAMES, Order, Position, Tank
from engine.text import counted

BADGES: dict[Side, str] = {"blue": "🔵", "red": "🔻"}
_PLACES = {"hill": "the Hill", "enemy cp": "enemy CP", "own cp": "own CP"}


def tank_name(tank: Tank) -> str:
    return f"{tank.side.title()} {tank.name}"


def describe_order(position: Position, side: Side, order: Order) -> str:
    manner = f"{order.formation} · {COMBAT_NAMES[order.combat]}"
    if order.target is None:
        return f"hold · {manner}" + (" · strategic when it next moves" if order.speed == "strategic" else "")
    if isinstance(order.target, int):
        names = (_PLACES[name] for name, spot in objectives(position, side).items() if spot == order.target)
        target = label(order.target) + next((f" ({name})" for name in names), "")
    else:
        target = "the flag" if order.target == "flag" else "the east edge"
    return f"→ {target} · {order.speed} · {manner}"


def describe_placement(placement: Placement) -> str:
    return f"{counted(len(placement.spots), 'tank')} in {placement.formation}: {' '.join(map(label, placement.spots))}"


def standing(position: Position) -> str:
    """The score in a line."""
    blue, red = (position.companies[side] for side in SIDES)
    parts = [f"Tanks: Blue {blue.strength}, Red {red.strength}"]
    if position.scenario == "king-of-the-hill":
        parts.insert(0, f"Hill points: Blue {blue.score}, Red {red.score} (first to {HILL_POINTS})")
    if position.scenario == "breakthrough":
        parts.append(
            f"Blue has {blue.exited} through (needs every survivor, and at least {position.min_exit})"
        )
    if position.flag:
        holder = f"carried by {tank_name(position.carrier)}" if position.carrier else "on the ground"
        parts.append(f"Flag: {holder} at {label(position.flag)}")
    parts += [
        f"{side.title()} {letter} has the flag"
        for side in SIDES
        for letter, platoon in position.companies[side].platoons.items()
        if platoon.has_flag
    ]
    return " · ".join(parts)


def turn_label(position: Position) -> str:
    limit = f" of {position.turn_limit}" if position.turn_limit else ""
    return f"Turn {position.turn}{limit}" if position.turn else "Set-up"
