"""Scripts that wear the enemy down before they go for the objective."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance, label
from tools.scripts.common import (
    FIGHT,
    abreast,
    deployed,
    enemies,
    nearest_enemy,
    ordered,
    own,
    script,
    steps_to,
)


def _lead(view):
    """How many more tanks it has than the enemy."""
    companies = view.position.companies
    return companies[view.own].strength - companies[enemy_of(view.own)].strength


@script("regular-battle")
def bully(view):
    """Each platoon counts heads, attacks only where the odds are good, and otherwise closes ranks."""
    turn = view.position.turn
    if turn == 0:
        return deployed(
            view, (6, 604, "line"), (6, 618, "line"), (6, 611, "line"), (5, 511, "line"), (1, 311, "line")
        )
    roads, ranks = {"A": 1404, "B": 1418, "C": 1411, "D": 1311}, {"A": 1409, "B": 1513, "C": 1511, "D": 1411}
    guarded = int(own(view, 2911)) in enemies(view)
    orders = {"E": f"own cp {FIGHT}"}
    for letter in sorted(set(view.free) - {"E"}):
        away, victim = nearest_enemy(view, letter)
        friends = sum(distance(spot, victim) <= 6 for spot in view.position.spots(view.own))
        foes = sum(distance(spot, victim) <= 2 for spot in enemies(view))
        if turn == 1:
            orders[letter] = f"{own(view, roads[letter])} {abreast(view)} strategic engage at will"
        elif away > 4 and not guarded and steps_to(view, letter, 2911) <= 8:
            orders[letter] = "enemy cp strategic evade"
        elif turn > 2 and (friends > foes or _lead(view) >= 5):
            orders[letter] = f"{label(victim)} {abreast(view)} {FIGHT}"
        else:
            orders[letter] = f"{own(view, ranks[letter])} {abreast(view)} {FIGHT}"
    return ordered(view, **orders)


@script("capture-the-flag")
def fight_first(view):
    """It leaves one sentry, wears the enemy down with all the rest, and only then goes for the flag."""
    turn = view.position.turn
    if turn == 0:
        return deployed(
            view, (6, 604, "line"), (6, 618, "line"), (6, 611, "line"), (5, 511, "line"), (1, 311, "line")
        )
    roads, places = {"A": 1404, "B": 1418, "C": 1411, "D": 1311}, {"A": 1508, "B": 1514, "C": 1511, "D": 1411}
    orders = {"E": f"own cp {FIGHT}"}
    for letter in sorted(set(view.free) - {"E"}):
        away, nearest = nearest_enemy(view, letter)
        if turn == 1:
            orders[letter] = f"{own(view, roads[letter])} {abreast(view)} strategic engage at will"
        elif view.platoons[letter].has_flag:
            blocked = int(own(view, 311)) in enemies(view) and steps_to(view, letter, 311) <= 8
            orders[letter] = f"own cp {FIGHT if blocked else 'strategic evade'}"
        elif away > 4 and int(own(view, 2911)) not in enemies(view) and steps_to(view, letter, 2911) <= 8:
            orders[letter] = "enemy cp strategic evade"
        elif turn > 2 and (away <= 5 or _lead(view) >= 6):
            orders[letter] = f"{label(nearest)} {abreast(view)} {FIGHT}"
        else:
            orders[letter] = f"{own(view, places[letter])} {abreast(view)} {FIGHT}"
    return ordered(view, **orders)
