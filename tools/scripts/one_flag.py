"""Scripts for One Flag."""

from engine.foxtrot.hexes import distance
from tools.scripts.common import FIGHT, abreast, deployed, enemies, ordered, own, pace, script, steps_to


@script("one-flag")
def block_and_grab(view):
    """One platoon blocks the enemy's post, and the rest go for the flag."""
    if view.position.turn == 0:
        return deployed(view, (3, 602, "box"), (7, 611, "box"), (7, 606, "line"), (7, 616, "line"))
    orders = {"A": "enemy cp strategic box evade"}
    for letter in set(view.free) - {"A"}:
        carrying = view.position.bears_flag(view.own, letter)
        orders[letter] = (
            "own cp strategic column evade" if carrying else f"flag {pace(view, letter)} line engage"
        )
    return ordered(view, **dict(sorted(orders.items())))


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
            there = steps_to(view, letter, 2911) == 0
            orders[letter] = "enemy cp tactical halt and engage" if there else "enemy cp strategic evade"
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


@script("one-flag")
def toll_gate(view):
    """Its guns cover the flag and leave it lying until the way is clear, while two tanks bar the enemy's post."""
    position = view.position
    if position.turn == 0:
        return deployed(
            view, (6, 611, "line"), (5, 605, "line"), (5, 617, "line"), (6, 511, "line"), (2, 621, "line")
        )
    places = {"A": 1411, "B": 1405, "C": 1417, "D": 1311}
    flag = position.board.facing_east(view.own, position.flag)
    runner = min(view.free, key=lambda letter: steps_to(view, letter, flag), default=None)
    watchers = sum(distance(spot, position.flag) <= 4 for spot in enemies(view))
    orders = {}
    for letter in view.free:
        if position.bears_flag(view.own, letter):
            blocked = int(own(view, 311)) in enemies(view) and steps_to(view, letter, 311) <= 8
            orders[letter] = f"own cp {FIGHT if blocked else 'strategic evade'}"
        elif letter == "E" and len(view.platoons) > 1:
            road = own(view, 2921) if position.turn <= 3 else "enemy cp"
            orders[letter] = f"{road} {FIGHT if steps_to(view, letter, 2911) == 0 else 'strategic evade'}"
        elif position.turn == 1:
            orders[letter] = f"{own(view, places[letter])} {abreast(view)} strategic engage at will"
        elif letter == runner and position.turn > 2 and not position.carrier and watchers <= 1:
            orders[letter] = "flag strategic evade"
        elif position.carrier and position.carrier.side != view.own:
            orders[letter] = "flag tactical engage at will"
        else:
            orders[letter] = f"flag {abreast(view)} {FIGHT}"
    return ordered(view, **orders)
