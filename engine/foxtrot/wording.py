"""Orders, placements and the score, in words."""

from collections.abc import Sequence

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.deployment import Placement
from engine.foxtrot.drafts import Parts
from engine.foxtrot.hexes import label
from engine.foxtrot.scenarios import HILL_POINTS, objectives
from engine.foxtrot.state import COMBAT_NAMES, Combat, Order, Position, Tank, Target, View
from engine.text import counted

BADGES: dict[Side, str] = {"blue": "🔵", "red": "🔻"}
SHORT_COMBAT: dict[Combat, str] = {
    "engage_at_will": "engage",
    "halt_and_engage": "halt & engage",
    "return_fire": "return fire",
    "halt_and_return_fire": "halt & return fire",
    "evade": "evade",
}
_PLACES = {"hill": "the Hill", "enemy cp": "enemy CP", "own cp": "own CP"}


def tank_name(tank: Tank) -> str:
    return f"{tank.side.title()} {tank.name}"


def _target(position: Position, side: Side, target: Target) -> str:
    if not isinstance(target, int):
        return {None: "hold", "flag": "the flag", "exit": "the east edge"}[target]
    names = (_PLACES[name] for name, spot in objectives(position, side).items() if spot == target)
    return label(target) + next((f" ({name})" for name in names), "")


def describe_order(position: Position, side: Side, order: Order) -> str:
    formation = f"{order.formation} facing {order.facing}" if order.facing else order.formation
    manner = f"{formation} · {COMBAT_NAMES[order.combat]}"
    if order.target is None:
        return f"hold · {manner}" + (" · strategic when it next moves" if order.speed == "strategic" else "")
    return f"→ {_target(position, side, order.target)} · {order.speed} · {manner}"


def describe_plan(position: Position, side: Side, order: Order, legs: Sequence[Parts]) -> str:
    """An order, and what each later leg changes."""
    return describe_order(position, side, order) + _later_legs(position, side, legs)


def _later_legs(position: Position, side: Side, legs: Sequence[Parts]) -> str:
    told = ""
    for leg in legs:
        changes = [leg.get("speed"), leg.get("formation"), COMBAT_NAMES.get(leg.get("combat", ""))]
        if "facing" in leg:
            changes.append(f"facing {leg['facing']}")
        told += ", then " + " · ".join(filter(None, [_target(position, side, leg["target"]), *changes]))
    return told


def brief_order(position: Position, side: Side, order: Order, legs: Sequence[Parts] = ()) -> str:
    """In the fewest words that still read as the same order. Tactical speed goes unsaid."""
    formation = f"{order.formation} facing {order.facing}" if order.facing else order.formation
    goal = "hold" if order.target is None else f"→ {short_target(position, side, order.target)}"
    parts = [goal, "strategic" if order.speed == "strategic" else "", formation, SHORT_COMBAT[order.combat]]
    return " · ".join(filter(None, parts)) + _later_legs(position, side, legs)


def short_target(position: Position, side: Side, target: Target) -> str:
    names = (name for name, spot in objectives(position, side).items() if spot == target)
    name = next(names, "")
    return _PLACES.get(name, name).removeprefix("the ") or _target(position, side, target)


def objective(view: View) -> str:
    position, side = view.position, view.own
    own, enemy = (label(position.board.command_post(s)) for s in (side, enemy_of(side)))
    centre, limit = label(position.board.centre), counted(position.turn_limit or 0, "turn")
    match position.scenario, side:
        case "regular-battle", _:
            return f"Get a tank onto the enemy's command post at {enemy}, and guard your own at {own}."
        case "assault", "blue":
            return f"Get a tank onto Red's command post at {enemy} within {limit}."
        case "assault", _:
            return f"Keep Blue off your command post at {own} for {limit}."
        case "breakthrough", "blue":
            return f"Get every surviving tank, and at least {position.min_exit}, off the east edge within {limit}."
        case "breakthrough", _:
            return f"Stop Blue getting all its survivors (at least {position.min_exit}) off your edge in {limit}."
        case "king-of-the-hill", _:
            return f"End a turn with a tank on the Hill at {centre} to score a point. First to {HILL_POINTS} wins."
        case "capture-the-flag", _:
            return f"Take a platoon to the enemy's command post at {enemy}, then back to your own at {own}."
        case "one-flag", _:
            return f"Drive onto the flag, then bring the tank that carries it to your command post at {own}."
    return "Destroy every enemy tank."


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


def score(position: Position) -> str:
    sides = []
    for side in SIDES:
        company = position.companies[side]
        parts = [counted(company.strength, "tank")]
        if position.scenario == "king-of-the-hill":
            parts.insert(0, f"**{company.score}**/{HILL_POINTS}")
        if position.scenario == "breakthrough" and side == "blue":
            parts.append(f"**{company.exited}**/{position.min_exit} through")
        parts += [f"🚩 {letter}" for letter in company.platoons if position.bears_flag(side, letter)]
        sides.append(f"{BADGES[side]} {', '.join(parts)}")
    return " · ".join(sides)


def turn_label(position: Position) -> str:
    limit = f" of {position.turn_limit}" if position.turn_limit else ""
    return f"Turn {position.turn}{limit}" if position.turn else "Set-up"
