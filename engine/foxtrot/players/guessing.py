"""Under fog, the computer plays on a whole position that it makes up to fit its side's view."""

from string import ascii_lowercase

from msgspec import UNSET, structs

from engine.dice import Dice, pick
from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.fog.lookout import ground_seen
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.links import groups
from engine.foxtrot.masks import Mask, mask_of, members, union, within
from engine.foxtrot.players.aims import middle
from engine.foxtrot.state import Company, Knowledge, Platoon, Position, View

_FRESH = 2  # turns for which an old sighting is believed


def in_the_open(position: Position) -> Position:
    """A copy in which there is no fog, for trying things out."""
    position = position.copy()
    if position.custom:
        position.custom = structs.replace(position.custom, rules=structs.replace(position.rules, fog=False))
    for company in position.companies.values():
        company.knows = company.hidden = UNSET
    return position


def imagined(view: View, dice: Dice) -> Position:
    """The contacts are where they are seen, and the other enemy tanks where they are likeliest to be."""
    if not view.position.fogged:
        return view.position
    position, enemy = in_the_open(view.position), enemy_of(view.own)
    seen = view.position.companies[enemy]
    assert seen.hidden
    carried = [position.flag] if position.flag and position.carrier and position.carrier.side == enemy else []
    spots = list(dict.fromkeys([*position.spots(enemy), *seen.hidden.flags, *carried]))
    spots += _guesses(view, seen.strength - len(spots), spots, dice)
    platoons = {
        letter: Platoon(tanks, has_flag=any(spot in seen.hidden.flags for spot in tanks.values()))
        for letter, tanks in zip(ascii_lowercase, groups(dict(enumerate(spots, 1))), strict=False)
    }
    position.companies[enemy] = Company(platoons, seen.score, seen.exited)
    if carried:
        position.carrier = next((tank for tank, spot in position.tanks(enemy) if spot in carried), None)
    return position


def _guesses(view: View, count: int, known: list[Hex], dice: Dice) -> list[Hex]:
    position, own = view.position, view.position.spots(view.own)
    close = union(within(position.rules.range, spot) for spot in own)
    free = position.board.open & ~mask_of([*own, *known])
    unseen = free & ~ground_seen(position, view.own) & ~close or free
    anchor = _likeliest(view, unseen, known, dice)
    anchor = position.board.nearest(anchor, unseen)
    by_distance = sorted(
        members(unseen), key=lambda at: (distance(anchor, at), position.board.facing_east(view.own, at))
    )
    return by_distance[: max(count, 0)]


def _likeliest(view: View, unseen: Mask, known: list[Hex], dice: Dice) -> Hex:
    """Near what has been seen, or else on the way to what the enemy is after, or else where a patrol looks next."""
    position, scenario, enemy = view.position, view.position.definition, enemy_of(view.own)
    sightings = (position.companies[view.own].knows or Knowledge()).sightings
    if clues := known or [spot for spot, turn in sightings if turn >= position.turn - _FRESH]:
        return middle(clues)
    board, force = position.board, scenario.force(enemy)
    start = middle(list(members(force.area(board)))[::5] or [board.centre])
    goals = [
        *scenario.prizes_of(enemy),
        *(hold.at for hold in scenario.holds),
        *filter(None, [position.flag]),
    ]
    if way_out := scenario.exit_of(enemy):
        goals.append(way_out.level_with(board, start, 0))
    if scenario.defends(enemy):
        goals = scenario.prizes_of(view.own) or [start]
    goal = pick(goals, dice, "guess") if goals else board.centre
    marched = (position.turn - 1) * (position.rules.tactical + position.rules.strategic) // 2
    if marched <= 2 * distance(start, goal):
        return min(
            members(unseen),
            key=lambda at: (distance(at, goal) + max(distance(start, at) - marched, 0) * 2, at),
        )
    return _patrolled(position, view.own)


def _patrolled(position: Position, side: Side) -> Hex:
    """The far corners, the near ones and the centre, each for long enough to get there."""
    board, rules = position.board, position.rules
    far, south = 100 * board.width, board.height
    stops = [board.facing_east(side, spot) for spot in (far + 1, far + south, 100 + south, 101, board.centre)]
    turns_a_leg = (board.width + board.height) // (rules.tactical + rules.strategic) + 3
    return stops[(position.turn // turns_a_leg - 1) % len(stops)]
