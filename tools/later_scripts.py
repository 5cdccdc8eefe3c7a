"""More tricks with no memory, written without sight of the computer player. See `tools.scripts`."""

from engine.foxtrot.hexes import distance
from tools.scripts import deployed, enemies, ordered, own, script


def _away(view, letter, spot):
    """How far a platoon is from a hex as Blue sees it."""
    there = int(own(view, spot))
    return min(distance(here, there) for here in view.platoons[letter].tanks.values())


def _raid(view, letter, corner):
    """Evade toward a far corner, turn in on the post, and fire only to clear its guard."""
    away = _away(view, letter, 2911)
    if away > 11:
        return f"{own(view, corner)} strategic box evade"
    if away <= 7 and int(own(view, 2911)) in enemies(view):
        return "enemy cp tactical box engage at will"
    return "enemy cp strategic box evade"


@script("regular-battle")
def left_hook(view):
    """One big platoon evades along the north edge and storms the post, while evaders sit on its own."""
    if view.position.turn == 0:
        return deployed(view, (21, 503, "box"), (3, 311, "box"))
    orders = {"A": _raid(view, "A", 2803)} if "A" in view.free else {}
    return ordered(view, **orders, B="own cp tactical evade")


@script("regular-battle")
def both_edges(view):
    """Two halves evade along opposite edges, and close on the post from north and south at once."""
    if view.position.turn == 0:
        return deployed(view, (11, 602, "box"), (11, 620, "box"), (2, 311, "box"))
    corners = {"A": 2603, "B": 2619}
    orders = {letter: _raid(view, letter, corners[letter]) for letter in view.free if letter in corners}
    return ordered(view, **orders, C="own cp tactical evade")


@script("one-flag")
def flag_as_bait(view):
    """It shoots whoever comes for the flag, while four tanks slip round to stand on the enemy's post."""
    if view.position.turn == 0:
        return deployed(view, (8, 611, "box"), (6, 608, "box"), (6, 614, "box"), (4, 620, "box"))
    orders = {}
    for letter in view.free:
        if view.position.bears_flag(view.own, letter):
            orders[letter] = "own cp strategic evade"
        elif letter != "D":
            first = view.position.turn == 1
            orders[letter] = "flag strategic box evade" if first else "flag tactical line engage at will"
        elif view.position.turn < 3:
            orders[letter] = f"{own(view, 2519)} strategic box evade"
        else:
            there = _away(view, letter, 2911) == 0
            orders[letter] = "enemy cp tactical halt and engage" if there else "enemy cp strategic evade"
    return ordered(view, **orders)


@script("capture-the-flag")
def smash_and_grab(view):
    """One big platoon takes the post from the flank, and has tanks enough to evade straight home."""
    if view.position.turn == 0:
        return deployed(view, (21, 503, "box"), (3, 311, "box"))
    orders = {"B": "own cp tactical halt and engage"}
    if "A" in view.free:
        if not view.platoons["A"].has_flag:
            orders["A"] = _raid(view, "A", 2803)
        elif _away(view, "A", 311) <= 7 and int(own(view, 311)) in enemies(view):
            orders["A"] = "own cp tactical engage at will"
        else:
            orders["A"] = "own cp strategic box evade"
    return ordered(view, **orders)
