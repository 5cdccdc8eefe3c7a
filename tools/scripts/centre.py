"""Scripts that fight for the Hill, or for the middle of the board."""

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
    pace,
    script,
    steps_to,
)


@script("king-of-the-hill")
def dig_in(view):
    """One platoon on the Hill and four lines beside it, waiting."""
    if view.position.turn == 0:
        return deployed(
            view, (4, 611, "box"), (5, 606, "line"), (5, 616, "line"), (5, 408, "line"), (5, 414, "line")
        )
    places = {"B": 1507, "C": 1515, "D": 1409, "E": 1413}
    manner = "strategic evade" if view.position.turn == 1 else "tactical halt and engage"
    orders = {
        letter: f"{own(view, spot)} {manner} line facing {'east' if view.own == 'blue' else 'west'}"
        for letter, spot in places.items()
    }
    on_it = view.position.board.centre in view.position.spots(view.own)
    return ordered(view, A="hill tactical halt and engage" if on_it else "hill strategic evade", **orders)


@script("king-of-the-hill")
def ranks_on_the_hill(view):
    """Two long ranks stand across the Hill itself, and a column comes up behind to keep it filled."""
    if view.position.turn == 0:
        return deployed(view, (10, 611, "line"), (10, 511, "line"), (4, 311, "box"))
    rank = f"line facing {'east' if view.own == 'blue' else 'west'} {dash_then_fight(view)}"
    front = own(view, 1411 if view.position.turn == 1 else 1611)
    return ordered(
        view, A=f"{front} {rank}", B=f"{own(view, 1511)} {rank}", C=f"hill column {dash_then_fight(view)}"
    )


@script("slugfest", "regular-battle")
def wait_in_the_middle(view):
    """Two ranks take the centre and let the enemy come."""
    if view.position.turn == 0:
        return deployed(view, (11, 611, "line"), (11, 511, "line"), (2, 311, "box"))
    manner = "strategic evade" if view.position.turn == 1 else "tactical halt and engage"
    return ordered(view, A=f"{own(view, 1411)} {manner}", B=f"{own(view, 1311)} {manner}")


@script("slugfest", "king-of-the-hill")
def decoy(view):
    """Two tanks run along the north edge, while the rest go for the centre."""
    if view.position.turn == 0:
        return deployed(view, (2, 601, "box"), (8, 611, "line"), (7, 511, "line"), (7, 411, "line"))
    orders = {letter: f"1611 {pace(view, letter)} line halt and engage" for letter in view.free}
    return ordered(
        view, **orders | {"A": f"{own(view, 3101 if view.position.turn % 8 < 5 else 3121)} strategic evade"}
    )


@script("slugfest")
def roll_up_the_flank(view):
    """Three lines dash along the north side, then each turns on the enemy nearest to it."""
    if view.position.turn == 0:
        return deployed(view, (8, 604, "line"), (8, 504, "line"), (8, 404, "line"))
    orders = {}
    for letter in view.free:
        target = own(view, 1404) if view.position.turn == 1 else label(nearest_enemy(view, letter)[1])
        orders[letter] = f"{target} line {dash_then_fight(view)}"
    return ordered(view, **orders)


@script("king-of-the-hill")
def buffalo_horns(view):
    """Three groups take separate roads, and close on the Hill from the west, north and south at once."""
    position = view.position
    if position.turn == 0:
        return deployed(
            view, (5, 611, "line"), (5, 604, "line"), (5, 618, "line"), (5, 511, "line"), (4, 411, "line")
        )
    roads = {"A": 1411, "B": 1404, "C": 1418, "D": 1311, "E": 1211}
    horns = {"A": 1511, "B": 1608, "C": 1614, "D": 1411, "E": 1311}
    king = min(view.free, key=lambda letter: steps_to(view, letter, 1611), default=None)
    rival = min(enemies(view), key=lambda spot: distance(spot, position.board.centre))
    orders = {}
    for letter in view.free:
        if position.turn == 1:
            orders[letter] = f"{own(view, roads[letter])} {abreast(view)} strategic engage at will"
        elif position.turn == 2:
            orders[letter] = f"{own(view, horns[letter])} {abreast(view)} {FIGHT}"
        elif letter == king:
            orders[letter] = f"hill {abreast(view)} {FIGHT}"
        else:
            near = distance(rival, position.board.centre) <= 5
            orders[letter] = (
                f"{label(rival) if near else own(view, horns[letter] + 100)} {abreast(view)} {FIGHT}"
            )
    return ordered(view, **orders)
