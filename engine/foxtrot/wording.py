"""Orders, placements and the score, in words."""

from collections.abc import Sequence

from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.deployment import Placement
from engine.foxtrot.drafts import Parts
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.scenario.summary import area_in_words, task
from engine.foxtrot.state import COMBAT_NAMES, CONTACT, Combat, Order, Position, Tank, Target, View
from engine.foxtrot.targets import name_of, place_name
from engine.foxtrot.victory import MIDFIELD, QUIET_TURNS
from engine.text import counted

BADGES: dict[Side, str] = {"blue": "🔵", "red": "🔻"}
_WARNED_TURNS = 3
SHORT_COMBAT: dict[Combat, str] = {
    "engage_at_will": "engage",
    "halt_and_engage": "halt & engage",
    "return_fire": "return fire",
    "halt_and_return_fire": "halt & return fire",
    "evade": "evade",
}


def tank_name(tank: Tank) -> str:
    return f"a {tank.side.title()} tank" if tank.letter == CONTACT else f"{tank.side.title()} {tank.name}"


def _target(position: Position, side: Side, target: Target) -> str:
    name = place_name(position, name_of(position, side, target))
    if isinstance(target, int):
        return f"{label(target)} ({name})" if name else label(target)
    if target == "exit" and (way_out := position.definition.exit_of(side)):
        return f"the {way_out.edge} edge"
    return name or "hold"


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
    name = place_name(position, name_of(position, side, target))
    return name.removeprefix("the ") or _target(position, side, target)


def objective(view: View) -> str:
    return task(view.position.definition, view.own, view.position.turn_limit)


def force_in_words(view: View) -> str:
    force = view.force
    most = (
        "one platoon, A",
        "up to two platoons",
        "up to three platoons",
        "up to four platoons",
        "up to five platoons",
    )
    letters = f", A to {force.letters[-1]}" if force.letters[1:] else ""
    area = area_in_words(force, view.position.board)
    return f"{counted(force.tanks, 'hovertank')} into {most[len(force.letters) - 1]}{letters}, in {area}"


def describe_placement(placement: Placement) -> str:
    return f"{counted(len(placement.spots), 'tank')} in {placement.formation}: {' '.join(map(label, placement.spots))}"


def flags_taken(position: Position, side: Side) -> list[tuple[str, Hex]]:
    """Each platoon that has the enemy's flag, and where it is. One that the fog hides has no letter."""
    company = position.companies[side]
    if company.hidden:
        return [("", spot) for spot in company.hidden.flags]
    return [(letter, middles(p.tanks.values())[0]) for letter, p in company.platoons.items() if p.has_flag]


def standing(position: Position) -> str:
    """The score in a line."""
    scenario, (blue, red) = position.definition, (position.companies[side] for side in SIDES)
    parts = [f"Tanks: Blue {blue.strength}, Red {red.strength}"]
    if holds := scenario.holds:
        what = "Points" if holds[1:] else f"{capitalised(holds[0].name)} points"
        goal = f" (first to {scenario.points_to_win})" if scenario.points_to_win else ""
        scores = [
            f"{side.title()} {position.companies[side].score}" for side in SIDES if scenario.holds_of(side)
        ]
        parts.insert(0, f"{what}: {', '.join(scores)}{goal}")
    for side in SIDES:
        if way_out := scenario.exit_of(side):
            needs = (
                f"every survivor, and at least {way_out.count}" if way_out.every_survivor else way_out.count
            )
            parts.append(f"{side.title()} has {position.companies[side].exited} through (needs {needs})")
    if position.flag and scenario.flag:
        holder = f"carried by {tank_name(position.carrier)}" if position.carrier else "on the ground"
        parts.append(f"{capitalised(scenario.flag.name)}: {holder} at {label(position.flag)}")
    for side in SIDES:
        for letter, spot in flags_taken(position, side):
            parts.append(
                f"{side.title()} {letter} has the flag"
                if letter
                else f"{side.title()} has the flag at {label(spot)}"
            )
        parts += [
            f"{side.title()} gets {wave.tanks} more on turn {wave.turn}" for wave in position.to_come(side)
        ]
    return " · ".join(parts + _stalemate_warning(position))


def _stalemate_warning(position: Position) -> list[str]:
    left = QUIET_TURNS - (position.quiet or 0)
    if left > _WARNED_TURNS or position.outcome:
        return []
    turns, centre = counted(left, "more quiet turn"), label(position.board.centre)
    return [f"⏳ {turns}, and most tanks within {MIDFIELD} of {centre} wins"]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def score(position: Position) -> str:
    scenario, sides = position.definition, []
    for side in SIDES:
        company = position.companies[side]
        to_come = sum(wave.tanks for wave in position.to_come(side))
        parts = [counted(company.strength, "tank") + (f" (+{to_come})" if to_come else "")]
        if scenario.holds_of(side):
            points = (
                f"/{scenario.points_to_win}"
                if scenario.points_to_win
                else " pt"
                if company.score == 1
                else " pts"
            )
            parts.insert(0, f"**{company.score}**{points}")
        if way_out := scenario.exit_of(side):
            parts.append(f"**{company.exited}**/{way_out.count} through")
        bearers = [letter for letter, _ in flags_taken(position, side)]
        if position.carrier and position.carrier.side == side:
            bearers.append(position.carrier.letter.strip(CONTACT))
        parts += [f"🚩 {letter}".strip() for letter in bearers]
        sides.append(f"{BADGES[side]} {', '.join(parts)}")
    return " · ".join(sides + _stalemate_warning(position))


def turn_label(position: Position) -> str:
    limit = f" of {position.turn_limit}" if position.turn_limit else ""
    return f"Turn {position.turn}{limit}" if position.turn else "Set-up"
