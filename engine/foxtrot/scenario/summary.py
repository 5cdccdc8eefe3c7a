"""A scenario in words: what each side must do, with what, and under which rules."""

from msgspec import structs

from engine.foxtrot.board import SIDES, Board, Side, enemy_of
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import mask_of, members
from engine.foxtrot.scenario.values import (
    COMPANY_SIZE,
    Capture,
    Carry,
    Exit,
    Force,
    Hold,
    HouseRules,
    Scenario,
    with_the,
)
from engine.text import counted, listed

_WIPE_OUT = "Destroy every enemy tank."
_MIRRORED_EDGES = {"east": "west", "west": "east"}


def summary(scenario: Scenario) -> str:
    """For a file that does not say what it is about."""
    tasks = {side: task(scenario, side, scenario.turn_limit) for side in SIDES}
    if tasks["blue"] == tasks["red"]:
        return tasks["blue"]
    return " ".join(f"{side.title()}: {words}" for side, words in tasks.items())


def task(scenario: Scenario, side: Side, limit: int | None) -> str:
    """What one side must do, said to it."""
    enemy = enemy_of(side)
    turns = counted(limit or 0, "turn")
    within = f" within {turns}" if scenario.at_limit == enemy else ""
    sentences = [
        _own_aim(scenario, side, aim, within) for aim in scenario.aims_of(side) if not isinstance(aim, Hold)
    ]
    if len(sentences) == 1 and _is_duel_for_posts(scenario):
        sentences = [f"{sentences[0][:-1]}, and guard your own at {label(scenario.force(side).post)}."]
    sentences += [_scoring(scenario, side), _denying(scenario, side)]
    if not (_is_race(scenario) or _is_duel_for_posts(scenario)):
        lasting = turns if scenario.at_limit == side else ""
        sentences += [
            _enemys_aim(scenario, side, aim, lasting)
            for aim in scenario.aims_of(enemy)
            if side not in aim.sides and not isinstance(aim, Hold)
        ]
    if not any(sentences):
        sentences = [f"Survive for {turns}." if scenario.at_limit == side else f"{_WIPE_OUT[:-1]}{within}."]
    if limit and not any(turns in sentence for sentence in sentences):
        sentences.append(f"After {turns}, {at_the_limit(scenario)}.")
    return " ".join(filter(None, sentences))


def at_the_limit(scenario: Scenario) -> str:
    if scenario.at_limit != "score":
        return f"{scenario.at_limit.title()} wins"
    return "the higher score wins" if scenario.holds else "the side with more tanks wins"


def _is_duel_for_posts(scenario: Scenario) -> bool:
    kinds = {type(each) for each in scenario.objectives}
    return kinds == {Capture} and all(
        scenario.prizes_of(side) == [scenario.force(enemy_of(side)).post] for side in SIDES
    )


def _is_race(scenario: Scenario) -> bool:
    """Whether each side has a flag to fetch, so that the enemy's task goes without saying."""
    return all(isinstance(each, Carry) for each in scenario.objectives) and all(map(scenario.carry_of, SIDES))


def _place(scenario: Scenario, side: Side, spot: Hex) -> str:
    owner = scenario.post_at(spot)
    if owner and not any(each.name for each in scenario.sites if each.at == spot):
        theirs = "the enemy's" if len(scenario.command_posts) > 1 else f"{owner.title()}'s"
        return f"{'your' if owner == side else theirs} command post at {label(spot)}"
    if any(each.at == spot for each in scenario.sites):
        return f"{scenario.name_at(spot)} at {label(spot)}"
    return label(spot)


def _own_aim(scenario: Scenario, side: Side, aim: Capture | Carry | Exit, within: str) -> str:
    if isinstance(aim, Capture):
        return f"Get a tank onto {_place(scenario, side, aim.at)}{within}."
    if isinstance(aim, Exit):
        tanks = (
            f"every surviving tank, and at least {aim.count},"
            if aim.every_survivor
            else counted(aim.count, "tank")
        )
        return f"Get {tanks} off the {aim.edge} edge{within}."
    home = _place(scenario, side, scenario.home_of(side))
    if aim.by == "tank":
        return f"Drive onto {with_the(aim.name)}, then bring the tank that carries it to {home}{within}."
    if scenario.post_at(aim.at) and not aim.name:
        home = home.replace("your command post", "your own")
    return f"Take a platoon to {_place(scenario, side, aim.at)}, then back to {home}{within}."


def _enemys_aim(scenario: Scenario, side: Side, aim: Capture | Carry | Exit, lasting: str) -> str:
    enemy = enemy_of(side).title()
    if isinstance(aim, Exit):
        tanks = (
            f"all its survivors (at least {aim.count})" if aim.every_survivor else counted(aim.count, "tank")
        )
        edge = (
            "your edge" if (side, aim.edge) in (("red", "east"), ("blue", "west")) else f"the {aim.edge} edge"
        )
        return f"Stop {enemy} getting {tanks} off {edge}{f' in {lasting}' if lasting else ''}."
    how_long = f" for {lasting}" if lasting else ""
    if isinstance(aim, Carry):
        home = label(scenario.home_of(enemy_of(side)))
        return f"Stop {enemy} taking {with_the(aim.name or 'flag')} from {label(aim.at)} to {home}{how_long}."
    return f"Keep {enemy} off {_place(scenario, side, aim.at)}{how_long}."


def _scoring(scenario: Scenario, side: Side) -> str:
    holds = scenario.holds_of(side)
    if not holds:
        return ""
    alike = len({each.points for each in holds}) == 1
    places = [
        f"{with_the(each.name)} at {label(each.at)}"
        + ("" if alike else f" ({counted(each.points, 'point')})")
        for each in holds
    ]
    points = " a point" if holds[0].points == 1 else f" {holds[0].points} points"
    worth = (points + (" for each" if holds[1:] else "")) if alike else ""
    ending = f" First to {scenario.points_to_win} wins." if scenario.points_to_win else ""
    return f"End a turn with a tank on {listed(places, 'or')} to score{worth}.{ending}"


def _denying(scenario: Scenario, side: Side) -> str:
    enemy = enemy_of(side).title()
    places = [
        f"{with_the(each.name)} at {label(each.at)}" for each in scenario.holds if side not in each.sides
    ]
    wins = (
        f", and wins with {scenario.points_to_win}"
        if scenario.points_to_win and not scenario.holds_of(side)
        else ""
    )
    return f"Keep {enemy} off {listed(places)}. It scores for each turn there{wins}." if places else ""


def forces(scenario: Scenario) -> list[str]:
    """Nothing, if they are the usual ones."""
    if all(force.tanks == force.in_all == COMPANY_SIZE for force in (scenario.blue, scenario.red)):
        return []
    told = []
    for side in SIDES:
        force = scenario.force(side)
        waves = [f"{wave.tanks} more on turn {wave.turn}" for wave in force.reinforcements]
        told.append(f"{side.title()}: {listed([counted(force.tanks, 'tank'), *waves])}")
    return told


def changed_rules(rules: HouseRules) -> list[str]:
    usual, told = HouseRules(), []
    if rules.fog:
        told.append(f"Double-blind: tanks see {counted(rules.sight, 'hex', 'hexes')}")
    if rules.range != usual.range:
        told.append(f"Range: {rules.range}")
    if (rules.tactical, rules.strategic) != (usual.tactical, usual.strategic):
        told.append(f"Speeds: {rules.tactical} tactical, {rules.strategic} strategic")
    return told


def area_in_words(force: Force, board: Board) -> str:
    parts = []
    for first, last in force.deploy:
        if (first % 100, last % 100) == (1, board.height):
            parts.append(f"columns {first // 100:02d} to {last // 100:02d}")
        else:
            parts.append(
                f"hex {label(first)}" if first == last else f"the box from {label(first)} to {label(last)}"
            )
    return listed(parts, "or")


def is_even(scenario: Scenario, board: Board) -> bool:
    """Whether each side's force and task is the mirror image of the other's."""
    return scenario.at_limit == "score" and _lot(scenario, "blue", board) == _lot(scenario, "red", board)


def _lot(scenario: Scenario, side: Side, board: Board) -> object:
    def turned(spot: Hex) -> Hex:
        return spot and board.facing_east(side, spot)

    force, aims = scenario.force(side), set[object]()
    for aim in scenario.aims_of(side):
        if isinstance(aim, Exit):
            edge = _MIRRORED_EDGES.get(aim.edge, aim.edge) if side == "red" else aim.edge
            aims.add(structs.replace(aim, sides=(), edge=edge))
        else:
            home = {"to": turned(scenario.home_of(side))} if isinstance(aim, Carry) else {}
            aims.add(structs.replace(aim, sides=(), name="", at=turned(aim.at), **home))
    waves = sorted((wave.turn, wave.tanks, turned(wave.at)) for wave in force.reinforcements)
    return force.tanks, mask_of(map(turned, members(force.area(board)))), waves, aims
