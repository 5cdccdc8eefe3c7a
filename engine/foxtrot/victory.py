"""Rules 7 and 8: taking objectives, and who has won."""

from msgspec import UNSET

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events, Feat
from engine.foxtrot.hexes import Hex, distance, label
from engine.foxtrot.scenario.values import Capture, Carry, Exit, Objective, with_the
from engine.foxtrot.state import Position, Tank
from engine.protocol import Outcome
from engine.text import counted

QUIET_TURNS, MIDFIELD = 6, 4  # rule 7.9
_NO_TANK_NEAR = 999


def _tank_on(position: Position, side: Side, spot: Hex) -> Tank | None:
    return next((tank for tank, at in position.tanks(side) if at == spot), None)


def claim_ground(position: Position) -> list[Feat]:
    """Entering a hex counts at once: a tank picks up or carries the flag, or a platoon takes one."""
    feats, scenario = [], position.definition
    if position.carrier and position.carrier.letter in position.companies[position.carrier.side].platoons:
        position.flag = position.hex_of(position.carrier)
    for side in SIDES:
        carry = scenario.carry_of(side)
        if carry and carry.by == "platoon":
            if (tank := _tank_on(position, side, carry.at)) and not position.platoon(tank).has_flag:
                position.platoon(tank).has_flag = True
                feats.append(Feat("reached_post", tank, carry.at))
        elif carry and position.flag and not position.carrier:
            position.carrier = _tank_on(position, side, position.flag)
            if position.carrier:
                feats.append(Feat("took_flag", position.carrier, position.flag))
    return feats


def score_holds(position: Position) -> list[Feat]:
    feats = []
    for hold in position.definition.holds:
        for side in hold.sides:
            if tank := _tank_on(position, side, hold.at):
                position.companies[side].score += hold.points
                feats.append(Feat("scored", tank, hold.at))
    return feats


def decide(position: Position) -> Outcome | None:
    """The result, if the game is over as the board stands."""
    wins = {side: reason for side in SIDES if (reason := _why_it_has_won(position, side))}
    if not wins:
        wins = {enemy_of(side): _why_beaten(position, side) for side in SIDES if _is_gone(position, side)}
    if len(wins) == 2:
        return Outcome(None, " ".join(wins.values()) + " Both happened at the same moment.")
    return next((Outcome(side, reason) for side, reason in wins.items()), None)


def _is_gone(position: Position, side: Side) -> bool:
    return not (position.companies[side].platoons or position.to_come(side))


def _why_it_has_won(position: Position, side: Side) -> str:
    scenario, score = position.definition, position.companies[side].score
    for objective in scenario.aims_of(side):
        if deed := _deed(position, side, objective):
            return f"{side.title()} {deed}."
    if not scenario.points_to_win or score < max(
        scenario.points_to_win, position.companies[enemy_of(side)].score
    ):
        return ""
    first, *others = scenario.holds
    if others or first.points > 1:
        return f"{side.title()} reached {counted(score, 'point')}."
    return f"{side.title()} held {with_the(first.name)} for {counted(scenario.points_to_win, 'turn')}."


def _deed(position: Position, side: Side, objective: Objective) -> str:
    scenario, company = position.definition, position.companies[side]
    match objective:
        case Capture(at=spot):
            if tank := _tank_on(position, side, spot):
                return f"{_named(position, tank)}took {scenario.name_at(spot)} at {label(spot)}"
        case Exit(count=needed, every_survivor=every_survivor):
            if company.exited >= needed and (not every_survivor or _is_gone(position, side)):
                return f"broke through with {counted(company.exited, 'tank')}"
        case Carry():
            tank = _tank_on(position, side, scenario.home_of(side))
            if tank and (tank == position.carrier or position.platoon(tank).has_flag):
                return f"{_named(position, tank)}brought {with_the(objective.name or 'flag')} home"
    return ""


def _named(position: Position, tank: Tank) -> str:
    return "" if position.rules.fog else f"{tank.name} "


def _why_beaten(position: Position, side: Side) -> str:
    exited, way_out = position.companies[side].exited, position.definition.exit_of(side)
    if exited and way_out:
        return f"{side.title()} got only {counted(exited, 'tank')} through, and needed {way_out.count}."
    return f"{side.title()} has no tanks left."


def decide_at_limit(position: Position) -> Outcome:
    limit, winner = f"The limit of {counted(position.turn, 'turn')} was reached", position.definition.at_limit
    if winner != "score":
        return Outcome(winner, limit + _what_held(position, winner))
    measures = {
        "the higher score": {side: position.companies[side].score for side in SIDES},
        "more tanks": {side: position.companies[side].strength for side in SIDES},
    }
    return _ahead(position, limit, measures)


def note_quiet(position: Position, events: Events) -> None:
    """Rule 7.9: count the turns in which no tank is lost and nothing is done toward an objective."""
    if position.quiet is not UNSET:
        eventful = events.feats or any(map(events.losses, SIDES)) or any(map(position.to_come, SIDES))
        position.quiet = 0 if eventful else position.quiet + 1


def decide_stalemate(position: Position) -> Outcome:
    """Only ground counts, so a side that leads in tanks cannot win by hiding."""
    centre = position.board.centre
    near = {side: sum(distance(spot, centre) <= MIDFIELD for spot in position.spots(side)) for side in SIDES}
    why = f"Nothing happened for {QUIET_TURNS} turns, so time was called (rule 7.9)"
    return _ahead(position, why, {f"more tanks within {MIDFIELD} hexes of the centre": near})


def _ahead(position: Position, why: str, measures: dict[str, dict[Side, int]]) -> Outcome:
    """By the first of these on which the sides differ, or else by who is nearer the centre."""
    centre = position.board.centre
    nearness = {
        side: -min((distance(spot, centre) for spot in position.spots(side)), default=_NO_TANK_NEAR)
        for side in SIDES
    }
    for what, values in {**measures, "the tank nearest the centre": nearness}.items():
        if values["blue"] != values["red"]:
            ahead = max(SIDES, key=values.__getitem__)
            return Outcome(ahead, f"{why}, and {ahead.title()} has {what}.")
    return Outcome(None, f"{why} with nothing between the sides.")


def _what_held(position: Position, winner: Side) -> str:
    scenario, loser = position.definition, enemy_of(winner)
    match scenario.aims_of(loser):
        case [Capture(at=spot)]:
            prize = "its command post" if scenario.post_at(spot) == winner else scenario.name_at(spot)
            return f", and {winner.title()} still holds {prize}."
        case [Exit(every_survivor=True)]:
            return f" with {loser.title()} tanks still on the map."
        case [Exit(count=needed)]:
            return f" with {position.companies[loser].exited} of the {needed} {loser.title()} tanks through."
    return f", so {winner.title()} wins."
