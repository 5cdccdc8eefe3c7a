"""How good a position is for a side, on a scale where a victory is 30."""

from functools import cache
from math import prod, tanh

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.combat import DIE
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.players.doctrine import middle
from engine.foxtrot.scenarios import HILL_POINTS, SCENARIOS
from engine.foxtrot.state import Position
from engine.players import payoff

VICTORY = 30


@cache
def loss_chance(own: tuple[int, ...], fire: tuple[int, ...]) -> float:
    """Rule 5.5: the chance that a lead is lost, given the modifiers on its side and of those firing at it."""

    def at_most(total: int, modifiers: tuple[int, ...]) -> float:
        return prod(min(max(total - modifier, 0), DIE) / DIE for modifier in modifiers)

    return sum((at_most(t, own) - at_most(t - 1, own)) * (1 - at_most(t, fire)) for t in range(-2, DIE + 4))


def luck(events: Events) -> dict[Side, float]:
    """The tanks that each side kept beyond what the odds gave it. Taking that out makes one trial tell far more."""
    evading = {(each.side, each.letter) for each in events.conduct if each.combat == "evade"}
    kept = dict.fromkeys(SIDES, 0.0)
    for fight in events.fights:
        for side in SIDES:
            own = tuple(roll.modifier for roll in fight.rolls_of(side))
            fire = tuple(
                roll.modifier for roll in fight.rolls_of(enemy_of(side)) if roll.tank[:2] not in evading
            )
            kept[side] += loss_chance(own, fire) - bool(fight.destroyed and fight.destroyed.side == side)
    return kept


def worth(position: Position, events: Events, side: Side) -> float:
    if position.outcome:
        return VICTORY * payoff(position.outcome, side)
    enemy, lucky = enemy_of(side), luck(events)
    own, theirs = (max(position.companies[each].strength - lucky[each], 0.0) for each in (side, enemy))
    spots = {each: [spot for _, spot in position.tanks(each)] for each in SIDES}
    balance = 0.8 * VICTORY * tanh(2.2 * (own - theirs) / (own + theirs + 2))  # a lead in tanks snowballs
    aims = _prospects(position, side, spots) - _prospects(position, enemy, spots)
    if position.scenario == "breakthrough":
        attacker = 1 if side == "blue" else -1
        aims = attacker * _breaking_through(position, spots, lucky["blue"])
        balance = 0
    return max(-VICTORY, min(VICTORY, balance + aims)) + _bearing(position, side, spots)


def _nearest(spots: list[Hex], goal: Hex) -> int:
    return min(distance(spot, goal) for spot in spots)


def _prospects(position: Position, side: Side, spots: dict[Side, list[Hex]]) -> float:
    """How near a side is to winning by the objective."""
    board, company, enemy = position.board, position.companies[side], enemy_of(side)
    own, theirs = spots[side], spots[enemy]
    if position.scenario == "king-of-the-hill":
        lead = company.score + (board.centre in own)
        return 0.5 * lead + 14 * (lead / HILL_POINTS) ** 3
    if position.scenario == "one-flag":
        if position.carrier and position.carrier.side == side:
            return _homeward(position, side, position.hex_of(position.carrier), theirs)
        return 0 if position.carrier or not position.flag else 3 / (1 + _nearest(own, position.flag))
    if enemy not in SCENARIOS[position.scenario].command_posts:
        return 0
    if bearers := [spot for tank, spot in position.tanks(side) if position.platoon(tank).has_flag]:
        return 6 + 0.7 * _homeward(
            position, side, min(bearers, key=lambda s: distance(s, board.command_post(side))), theirs
        )
    post = board.command_post(enemy)
    away, guards = _nearest(own, post), _nearest(theirs, post)
    if guards == 0 or guards < away - 4:
        return 0
    return (18 if away <= 8 else 7 if away <= 16 else 0) * (
        0.5 if position.scenario == "capture-the-flag" else 1
    )


def _homeward(position: Position, side: Side, bearer: Hex, enemies: list[Hex]) -> float:
    away = distance(bearer, position.board.command_post(side))
    hunters = sum(distance(bearer, spot) <= 5 for spot in enemies)
    return (22 if away <= 8 else max(4, 18 - away / 2)) * pow(0.9, hunters)


def _breaking_through(position: Position, spots: dict[Side, list[Hex]], lucky: float) -> float:
    """For Blue: the tanks likely to get off the map if it ran now, against the number that it needs."""
    width, left = position.board.width, (position.turn_limit or 99) - position.turn + 1
    if any(width + 1 - spot // 100 > 7 * left for spot in spots["blue"]):
        return -VICTORY
    column = sum(spot // 100 for spot in spots["blue"]) / len(spots["blue"])
    gauntlet = sum(min(max((red // 100 - column + 9) / 18, 0.1), 1) for red in spots["red"])
    shots = 0.55 * gauntlet * min(1, (width + 1 - column) / 8)
    through = position.companies["blue"].exited + max(len(spots["blue"]) - lucky - shots, 0)
    return max(-20.0, min(20.0, 1.5 * (through - position.min_exit + 0.5)))


def _bearing(position: Position, side: Side, spots: dict[Side, list[Hex]]) -> float:
    """A nudge to keep together and to get on with it, which grows as the game drags."""
    own, board, centre = spots[side], position.board, middle(spots[side])
    spread = sum(distance(spot, centre) for spot in own) / len(own)
    goal = min(spots[enemy_of(side)], key=lambda spot: distance(centre, spot))
    match position.scenario, side:
        case "king-of-the-hill", _:
            goal = board.centre
        case "one-flag", _:
            goal = position.flag or goal
        case "assault", _:
            goal = board.command_post("red")
        case "breakthrough", "blue":
            goal = 100 * board.width + centre % 100
        case "breakthrough", "red":
            goal = 100 * (board.width - 4) + middle(spots["blue"]) % 100
    urge = 0.15 + 0.05 * position.turn
    if position.scenario in ("assault", "breakthrough") and side == "red":
        urge = 0.1
    elif position.scenario == "breakthrough":
        urge = 0.2
    return -0.15 * spread - min(urge, 2) * sum(distance(spot, goal) for spot in own) / len(own)
