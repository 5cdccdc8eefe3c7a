"""More tricks with no memory, written without sight of the computer player. See `tools.scripts`."""

from engine.foxtrot.hexes import distance, label
from tools.scripts import deployed, enemies, nearest_enemy, ordered, own, script


def _manner(view):
    """It dashes forward on the first turn, and fights at its best after that."""
    return "strategic evade" if view.position.turn == 1 else "tactical halt and engage"


@script("king-of-the-hill")
def ranks_on_the_hill(view):
    """Two long ranks stand across the Hill itself, and a column comes up behind to keep it filled."""
    if view.position.turn == 0:
        return deployed(view, (10, 611, "line"), (10, 511, "line"), (4, 311, "box"))
    rank = f"line facing {'east' if view.own == 'blue' else 'west'} {_manner(view)}"
    front = own(view, 1411 if view.position.turn == 1 else 1611)
    return ordered(view, A=f"{front} {rank}", B=f"{own(view, 1511)} {rank}", C=f"hill column {_manner(view)}")


@script("slugfest")
def roll_up_the_flank(view):
    """Three lines dash along the north side, then each turns on the enemy nearest to it."""
    if view.position.turn == 0:
        return deployed(view, (8, 604, "line"), (8, 504, "line"), (8, 404, "line"))
    orders = {}
    for letter in view.free:
        target = own(view, 1404) if view.position.turn == 1 else label(nearest_enemy(view, letter)[1])
        orders[letter] = f"{target} line {_manner(view)}"
    return ordered(view, **orders)


@script("capture-the-flag", "regular-battle")
def gamekeeper(view):
    """It never goes for the post, but holds the centre and hunts whatever enters its own half."""
    if view.position.turn == 0:
        return deployed(view, (8, 611, "line"), (7, 511, "line"), (7, 411, "line"), (2, 211, "box"))
    beat = int(own(view, 1011))
    poacher = min(enemies(view), key=lambda spot: distance(spot, beat))
    if view.position.turn == 1:
        target = own(view, 1411)
    else:
        target = label(poacher) if distance(poacher, beat) <= 8 else own(view, 1511)
    hunt = f"{target} line {_manner(view)}"
    return ordered(view, A=hunt, B=hunt, C=hunt, D="own cp tactical halt and engage")


@script("regular-battle", "capture-the-flag")
def pin_and_raid(view):
    """Two ranks keep the enemy busy in the centre, while six tanks go round by the far corner to its post."""
    if view.position.turn == 0:
        return deployed(view, (8, 611, "line"), (8, 511, "line"), (2, 311, "box"), (6, 601, "box"))
    orders = {
        "A": f"{own(view, 1411)} {_manner(view)}",
        "B": f"{own(view, 1311)} {_manner(view)}",
        "C": "own cp tactical halt and engage",
    }
    if "D" in view.free:
        post = int(own(view, 2911))
        away = min(distance(here, post) for here in view.platoons["D"].tanks.values())
        if view.platoons["D"].has_flag:
            orders["D"] = "own cp strategic evade"
        elif away > 11:
            orders["D"] = f"{own(view, 3001)} strategic evade"
        elif away < 8 and post in enemies(view):
            orders["D"] = "enemy cp tactical engage at will"
        else:
            orders["D"] = "enemy cp strategic evade"
    return ordered(view, **orders)


@script("one-flag")
def scrum(view):
    """All five platoons dive on a loose flag, and once anyone has it the rest close on the carrier, firing."""
    if view.position.turn == 0:
        return deployed(
            view, (5, 611, "line"), (5, 606, "line"), (5, 616, "line"), (5, 511, "line"), (4, 411, "line")
        )
    chase = "flag box tactical engage at will" if view.position.carrier else "flag box strategic evade"
    orders = {
        letter: "own cp strategic evade" if view.position.bears_flag(view.own, letter) else chase
        for letter in view.free
    }
    return ordered(view, **orders)


@script("one-flag")
def covered_snatch(view):
    """Eight tanks evade to the flag under covering fire, and everyone dives for it if it is dropped."""
    position = view.position
    if position.turn == 0:
        return deployed(
            view, (8, 611, "box"), (4, 607, "box"), (4, 615, "box"), (4, 308, "box"), (4, 314, "box")
        )
    orders = {}
    for letter in view.free:
        if position.bears_flag(view.own, letter):
            orders[letter] = "own cp strategic box evade"
        elif position.carrier or (position.turn == 2 and letter != "A"):
            orders[letter] = "flag tactical box halt and engage"
        else:
            orders[letter] = "flag strategic box evade"
    return ordered(view, **orders)
