"""How good a position is for a side, on a scale where a victory is 30."""

from functools import cache
from math import prod, tanh

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.combat import DIE
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.players.aims import middle, nearest_prize, steps_between, whereabouts
from engine.foxtrot.scenario.values import Exit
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
    own, theirs = (max(_tanks_left(position, each) - lucky[each], 0.0) for each in (side, enemy))
    spots = {each: whereabouts(position, each) for each in SIDES}
    balance = 0.8 * VICTORY * tanh(2.2 * (own - theirs) / (own + theirs + 2))  # a lead in tanks snowballs
    aims = _prospects(position, side, spots) - _prospects(position, enemy, spots)
    if runners := [(each, way_out) for each in SIDES if (way_out := position.definition.exit_of(each))]:
        balance = 0
        for runner, way_out in runners:
            prospect = _breaking_through(position, runner, way_out, spots, lucky[runner])
            aims += prospect if runner == side else -prospect
    return max(-VICTORY, min(VICTORY, balance + aims)) + _bearing(position, side, spots)


def _tanks_left(position: Position, side: Side) -> int:
    return position.companies[side].strength + sum(wave.tanks for wave in position.to_come(side))


def _prospects(position: Position, side: Side, spots: dict[Side, list[Hex]]) -> float:
    """How near a side is to winning by the objective."""
    scenario, own, theirs = position.definition, spots[side], spots[enemy_of(side)]
    prospect = 0.0
    if holds := scenario.holds_of(side):
        a_turn = max(hold.points for hold in holds)
        needed = scenario.points_to_win or (position.turn_limit or 1) * sum(hold.points for hold in holds)
        lead = position.companies[side].score + sum(hold.points for hold in holds if hold.at in own)
        prospect += 0.5 * lead / a_turn + 14 * (lead / needed) ** 3
    if position.carrier and position.carrier.side == side:
        return prospect + _homeward(position, side, position.hex_of(position.carrier), theirs)
    if position.flag and not position.carrier and scenario.carry_of(side):
        return prospect + 3 / (1 + steps_between(own, position.flag))
    if bearers := [spot for tank, spot in position.tanks(side) if position.platoon(tank).has_flag]:
        foremost = min(bearers, key=lambda spot: distance(spot, scenario.home_of(side)))
        return prospect + 6 + 0.7 * _homeward(position, side, foremost, theirs)
    if prize := nearest_prize(position, side):
        away, guards = steps_between(own, prize), steps_between(theirs, prize)
        if guards and guards >= away - 4:
            prospect += (18 if away <= 8 else 7 if away <= 16 else 0) * (
                0.5 if scenario.carry_of(side) else 1
            )
    return prospect


def _homeward(position: Position, side: Side, bearer: Hex, enemies: list[Hex]) -> float:
    away = distance(bearer, position.definition.home_of(side))
    hunters = sum(distance(bearer, spot) <= 5 for spot in enemies)
    return (22 if away <= 8 else max(4, 18 - away / 2)) * pow(0.9, hunters)


def _breaking_through(
    position: Position, side: Side, way_out: Exit, spots: dict[Side, list[Hex]], lucky: float
) -> float:
    """The tanks likely to get off the map if the side ran now, against the number that it needs."""
    board, left = position.board, (position.turn_limit or 99) - position.turn + 1
    to_go = [way_out.away(board, spot) + 1 for spot in spots[side]]
    in_time = [hexes for hexes in to_go if hexes <= max(position.rules.strategic - 1, 1) * left]
    if not in_time or (way_out.every_survivor and in_time != to_go):
        return -VICTORY
    away = sum(in_time) / len(in_time)
    behind = [away - way_out.away(board, spot) - 1 for spot in spots[enemy_of(side)]]
    shots = 0.55 * sum(min(max((hexes + 9) / 18, 0.1), 1) for hexes in behind) * min(1, away / 8)
    through = position.companies[side].exited + max(len(in_time) - lucky - shots, 0)
    return max(-20.0, min(20.0, 1.5 * (through - way_out.count + 0.5)))


def _bearing(position: Position, side: Side, spots: dict[Side, list[Hex]]) -> float:
    """A nudge to keep together and to get on with it, which grows as the game drags."""
    scenario, board, enemy = position.definition, position.board, enemy_of(side)
    own, centre = spots[side], middle(spots[side])
    spread = sum(distance(spot, centre) for spot in own) / len(own)
    goals = [min(spots[enemy], key=lambda spot: distance(centre, spot))]
    urge = 0.1 if scenario.defends(side) else 0.15 + 0.05 * position.turn
    if way_out := scenario.exit_of(side):
        goals, urge = [way_out.level_with(board, centre, 0)], 0.2
    elif way_out := scenario.exit_of(enemy):
        goals = [way_out.level_with(board, middle(spots[enemy]), 4)]
    elif position.flag:
        goals = [position.flag]
    elif scenario.holds:
        goals = [hold.at for hold in scenario.holds]
    elif scenario.defends(side) or scenario.defends(enemy):
        goals = [*scenario.prizes_of(side), *scenario.prizes_of(enemy)] or goals
    return -0.15 * spread / len(goals) - min(urge, 2) * sum(steps_between(goals, spot) for spot in own) / len(
        own
    )
