"""Rule 7: the seven scenarios, their objectives, and who has won."""

from dataclasses import dataclass

from engine.foxtrot.board import SIDES, Side, Terrain, board_of, enemy_of
from engine.foxtrot.events import Feat
from engine.foxtrot.hexes import Hex, distance, label
from engine.foxtrot.state import Company, Position, Tank, Target
from engine.protocol import Outcome
from engine.text import counted

HILL_POINTS = 10
MIN_EXIT = 4  # for case files, and for games whose stored settings name none
FAIR_EXIT = 9  # for new games: see docs/balance.md


@dataclass(frozen=True)
class Scenario:
    title: str
    goal: str
    command_posts: tuple[Side, ...] = ()
    turn_limit: int | None = None


SCENARIOS = {
    "slugfest": Scenario("Slugfest", "Destroy every enemy tank."),
    "regular-battle": Scenario("Regular Battle", "Move a tank onto the enemy's command post.", SIDES),
    "assault": Scenario("Assault", "Blue must move a tank onto Red's command post in time.", ("red",), 20),
    "breakthrough": Scenario("Breakthrough", "Blue must get its tanks off the east edge in time.", (), 12),
    "king-of-the-hill": Scenario(
        "King of the Hill",
        f"A point for each turn that ends with your tank on the Hill. First to {HILL_POINTS}.",
    ),
    "capture-the-flag": Scenario(
        "Capture the Flag", "Take a platoon to the enemy's command post, then back to your own.", SIDES
    ),
    "one-flag": Scenario("One Flag", "Bring the flag from the centre to your command post.", SIDES),
}


def opening(
    scenario: str, terrain: Terrain, turn_limit: int | None = None, min_exit: int = MIN_EXIT
) -> Position:
    """The empty board, before set-up."""
    return Position(
        scenario,
        terrain,
        turn_limit or SCENARIOS[scenario].turn_limit,
        min_exit,
        {side: Company() for side in SIDES},
        flag=board_of(terrain).centre if scenario == "one-flag" else None,
    )


def objectives(position: Position, side: Side) -> dict[str, Target]:
    """Rule 3.5: the places that a side can name as targets."""
    named: dict[str, Target] = {}
    if position.scenario == "king-of-the-hill":
        named["hill"] = position.board.centre
    if position.scenario == "one-flag":
        named["flag"] = "flag"
    if position.scenario == "breakthrough" and side == "blue":
        named["exit"] = "exit"
    for name, owner in (("enemy cp", enemy_of(side)), ("own cp", side)):
        if owner in SCENARIOS[position.scenario].command_posts:
            named[name] = position.board.command_post(owner)
    return named


def _tank_on(position: Position, side: Side, spot: Hex) -> Tank | None:
    return next((tank for tank, at in position.tanks(side) if at == spot), None)


def claim_ground(position: Position) -> list[Feat]:
    """Entering a hex counts at once: pick up or carry the flag, and mark who reached a command post."""
    feats = []
    if position.carrier:
        position.flag = position.hex_of(position.carrier)
    for side in SIDES:
        if position.flag and not position.carrier and (tank := _tank_on(position, side, position.flag)):
            position.carrier = tank
            feats.append(Feat("took_flag", tank, position.flag))
        if position.scenario == "capture-the-flag":
            post = position.board.command_post(enemy_of(side))
            if (tank := _tank_on(position, side, post)) and not position.platoon(tank).has_flag:
                position.platoon(tank).has_flag = True
                feats.append(Feat("reached_post", tank, post))
    return feats


def score_hill(position: Position) -> list[Feat]:
    for side in SIDES if position.scenario == "king-of-the-hill" else ():
        if tank := _tank_on(position, side, position.board.centre):
            position.companies[side].score += 1
            return [Feat("scored", tank, position.board.centre)]
    return []


def decide(position: Position) -> Outcome | None:
    """The result, if the game is over as the board stands."""
    wins = {side: reason for side in SIDES if (reason := _objective_met(position, side))}
    if not wins:
        wins = {enemy_of(s): _why_beaten(position, s) for s in SIDES if not position.companies[s].platoons}
    if len(wins) == 2:
        return Outcome(None, " ".join(wins.values()) + " Both happened at the same moment.")
    return next((Outcome(side, reason) for side, reason in wins.items()), None)


def _objective_met(position: Position, side: Side) -> str | None:
    company, board, name = position.companies[side], position.board, side.title()
    match position.scenario:
        case "regular-battle" | "assault" if enemy_of(side) in SCENARIOS[position.scenario].command_posts:
            if tank := _tank_on(position, side, board.command_post(enemy_of(side))):
                return f"{name} {tank.name} took the command post at {label(position.hex_of(tank))}."
        case "breakthrough" if not company.platoons and company.exited >= position.min_exit:
            return f"{name} broke through with {counted(company.exited, 'tank')}."
        case "king-of-the-hill" if company.score >= HILL_POINTS:
            return f"{name} held the Hill for {HILL_POINTS} turns."
        case "capture-the-flag" | "one-flag":
            tank = _tank_on(position, side, board.command_post(side))
            if tank and (tank == position.carrier or position.platoon(tank).has_flag):
                return f"{name} {tank.name} brought the flag home."
    return None


def _why_beaten(position: Position, side: Side) -> str:
    if exited := position.companies[side].exited:
        return f"{side.title()} got only {counted(exited, 'tank')} through, and needed {position.min_exit}."
    return f"{side.title()} has no tanks left."


def decide_at_limit(position: Position) -> Outcome:
    limit = f"The limit of {counted(position.turn, 'turn')} was reached"
    if position.scenario == "assault":
        return Outcome("red", f"{limit}, and Red still holds its command post.")
    if position.scenario == "breakthrough":
        return Outcome("red", f"{limit} with Blue tanks still on the map.")
    centre = position.board.centre
    measures: dict[str, dict[Side, int]] = {
        "the higher score": {side: position.companies[side].score for side in SIDES},
        "more tanks": {side: position.companies[side].strength for side in SIDES},
        "the tank nearest the centre": {
            side: -min(distance(spot, centre) for _, spot in position.tanks(side)) for side in SIDES
        },
    }
    for what, values in measures.items():
        if values["blue"] != values["red"]:
            winner = max(SIDES, key=values.__getitem__)
            return Outcome(winner, f"{limit}, and {winner.title()} has {what}.")
    return Outcome(None, f"{limit} with nothing between the sides.")
