"""Scripts that use evading tanks to soak up the enemy's one shot a turn."""

from engine.foxtrot.hexes import distance, label
from tools.scripts.common import (
    FIGHT,
    abreast,
    dash_then_fight,
    deployed,
    enemies,
    nearest_enemy,
    ordered,
    own,
    script,
    steps_to,
)


def _in_range(guns, targets):
    """The guns that are near enough to fire on any of the targets."""
    return [gun for gun in guns if any(distance(gun, target) <= 4 for target in targets)]


@script("king-of-the-hill")
def conveyor(view):
    """An evading column feeds the Hill one tank at a time, while the enemy halts at long range to shoot it."""
    if view.position.turn == 0:
        return deployed(view, (8, 611, "line"), (6, 505, "line"), (6, 517, "line"), (4, 411, "line"))
    places = {"B": 1407, "C": 1415, "D": 1311}
    orders = {
        letter: f"{own(view, spot)} {abreast(view)} {dash_then_fight(view)}"
        for letter, spot in places.items()
    }
    feeder = "A" if "A" in view.platoons else min(view.platoons, key=lambda each: steps_to(view, each, 1611))
    speed = "strategic" if steps_to(view, feeder, 1611) > 4 else "tactical"
    orders[feeder] = f"hill column facing {'east' if view.own == 'blue' else 'west'} {speed} evade"
    return ordered(view, **orders)


@script("one-flag")
def human_shield(view):
    """Two platoons evade past the flag to draw the fire, and stay as a rearguard while a third runs it home."""
    position = view.position
    if position.turn == 0:
        return deployed(
            view, (6, 611, "line"), (6, 606, "line"), (6, 616, "line"), (3, 511, "line"), (3, 311, "line")
        )
    roads, shields = {"A": 1411, "B": 1410, "C": 1412, "D": 1311}, {"B": 1710, "C": 1712}
    flag = position.board.facing_east(view.own, position.flag)
    runner = min(view.free, key=lambda letter: steps_to(view, letter, flag), default=None)
    orders = {}
    for letter in view.free:
        if position.bears_flag(view.own, letter):
            orders[letter] = "own cp strategic evade"
        elif letter == "E":
            orders[letter] = f"own cp {FIGHT}"
        elif position.turn == 1:
            orders[letter] = f"{own(view, roads[letter])} strategic evade"
        elif position.turn == 2:
            orders[letter] = f"{own(view, shields[letter]) if letter in shields else 'flag'} strategic evade"
        elif position.carrier:
            ours = position.carrier.side == view.own
            orders[letter] = f"hold {FIGHT}" if ours else "flag tactical engage at will"
        else:
            orders[letter] = "flag strategic evade" if letter == runner else f"flag {FIGHT}"
    return ordered(view, **orders)


@script("regular-battle", "slugfest")
def duck_and_pile_on(view):
    """It waits by the centre, and at first contact an outgunned platoon ducks away while the rest pile on."""
    position = view.position
    guarding = position.scenario == "regular-battle"
    if position.turn == 0:
        last = (2, 311 if guarding else 411, "line")
        return deployed(view, (6, 604, "line"), (6, 618, "line"), (6, 611, "line"), (4, 511, "line"), last)
    places = {"A": 1407, "B": 1415, "C": 1311, "D": 1211, "E": 1311}
    friends = position.spots(view.own)
    orders = {}
    for letter in view.free:
        away, victim = nearest_enemy(view, letter)
        foes = _in_range(enemies(view), view.platoons[letter].tanks.values())
        if guarding and letter == "E":
            orders[letter] = f"own cp {FIGHT}"
        elif len(foes) > len(_in_range(friends, foes)):
            orders[letter] = f"{own(view, places[letter] - 300)} tactical evade"
        elif away <= 8 and _in_range(friends, enemies(view)):
            orders[letter] = f"{label(victim)} {abreast(view)} {FIGHT}"
        else:
            orders[letter] = f"{own(view, places[letter])} {abreast(view)} {dash_then_fight(view)}"
    return ordered(view, **orders)
