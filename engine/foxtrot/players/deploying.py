"""How the computer sets up: it plays the first turns of some layouts against each other, and mixes the best."""

from engine.dice import Dice, KeyedDice
from engine.equilibrium import drawn, solve
from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.deployment import Placement, deploy
from engine.foxtrot.hexes import label
from engine.foxtrot.players.chances import log_odds
from engine.foxtrot.players.guessing import in_the_open
from engine.foxtrot.players.outline import Stage
from engine.foxtrot.players.repertoire import Repertoire
from engine.foxtrot.ready_made import Layout, fitted
from engine.foxtrot.state import Position, View
from engine.foxtrot.turn import play_turn
from engine.players import chance

# The last platoon is small, to scout, to draw fire or to dash for an objective.
_MASSED: tuple[Layout, ...] = (
    ((6, 6, -4, "line"), (6, 6, 4, "line"), (6, 4, -4, "line"), (5, 4, 4, "line"), (1, 6, 0, "line")),
    ((5, 6, -3, "line"), (5, 6, 3, "line"), (6, 5, -8, "line"), (6, 4, 2, "line"), (2, 6, 0, "box")),
)
# The wings have roads of their own, so that nobody queues at a pass on the way to a hill.
_THREE_ROADS: tuple[Layout, ...] = (
    ((5, 6, 0, "line"), (5, 6, -7, "line"), (5, 6, 7, "line"), (5, 5, 0, "line"), (4, 4, 0, "line")),
)
# The last platoon stands on what must be guarded.
_GUARDED: tuple[Layout, ...] = (
    ((6, 6, -3, "line"), (6, 6, 3, "line"), (4, 4, -4, "line"), (4, 4, 4, "line"), (4, 3, 0, "box")),
    ((7, 6, -4, "line"), (7, 6, 4, "line"), (6, 4, 0, "line"), (1, 6, 0, "line"), (3, 3, 0, "box")),
)
# Lines come up by three roads to cover the flag, and two tanks go round to stand on the enemy's post.
# One would be shot on the way, and three are too slow.
_RACERS: tuple[Layout, ...] = (
    ((6, 6, 0, "line"), (5, 6, -6, "line"), (5, 6, 6, "line"), (6, 5, 0, "line"), (2, 6, 10, "line")),
    ((6, 6, 0, "line"), (5, 6, -6, "line"), (5, 6, 5, "line"), (6, 5, 0, "line"), (2, 6, 10, "box")),
)
_RUNNERS: tuple[Layout, ...] = (
    ((5, 6, -8, "line"), (5, 6, -3, "line"), (5, 4, -8, "line"), (5, 4, -3, "line"), (4, 6, 2, "line")),
    *_MASSED[:1],
)
# The whole edge is manned, so nobody gets out without shooting.
_WALLS: tuple[Layout, ...] = (
    ((3, 3, 0, "line"), (6, 1, 8, "line"), (5, 1, 2, "line"), (5, 1, -3, "line"), (5, 1, -8, "line")),
)
_TURNS = 2
_WHIM = 0.2  # chance added to each layout's worth, so that close choices cannot be read

Placements = dict[str, Placement]


def deployment(view: View, dice: Dice, layouts: int) -> str:
    """It tries so many layouts for each side."""
    position, side = in_the_open(view.position), view.own
    own, enemy = (_layouts(position, each, dice)[:layouts] for each in (side, enemy_of(side)))
    whims, seed = [_WHIM * chance(dice) for _ in own], dice.roll(2**30, "trials")
    table = [
        [whim + _opened(position, side, ours, theirs, seed) for theirs in enemy]
        for ours, whim in zip(own, whims, strict=True)
    ]
    chosen = own[drawn(solve(table)[0], chance(dice))]
    return "\n".join(
        f"{letter}: {' '.join(map(label, each.spots))} in {each.formation}" for letter, each in chosen.items()
    )


def _layouts(position: Position, side: Side, dice: Dice) -> list[Placements]:
    """Each as it stands and upside down, in a random order."""
    scenario, enemy = position.definition, enemy_of(side)
    if scenario.exit_of(side):
        layouts = _RUNNERS
    elif scenario.exit_of(enemy):
        layouts = _WALLS
    elif scenario.flag:
        layouts = _RACERS
    elif scenario.prizes_of(enemy):
        layouts = _GUARDED
    else:
        layouts = _THREE_ROADS if len(scenario.holds) == 1 else _MASSED
    flipped = [[(size, column, -south, shape) for size, column, south, shape in layout] for layout in layouts]
    shuffled = sorted([*layouts, *flipped], key=lambda _: chance(dice))
    return [fitted(position.board, side, layout, scenario) for layout in shuffled]


def _opened(empty: Position, side: Side, ours: Placements, theirs: Placements, seed: int) -> float:
    """The side's worth once both have marched on their objectives for a while."""
    position, _ = deploy(empty, {side: ours, enemy_of(side): theirs})
    for turn in range(_TURNS):
        if not position.outcome:
            stage = Stage(position, side)
            plans = {each: Repertoire(stage, each).openings()[0] for each in stage.sides}
            orders = {
                each: {letter: order for letter, order in plan.items() if order}
                for each, plan in plans.items()
            }
            position, _ = play_turn(position, orders, KeyedDice.seeded(seed + turn))
    return log_odds(position, side)
