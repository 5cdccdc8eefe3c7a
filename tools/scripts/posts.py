"""Scripts that attack or defend a command post."""

from engine.foxtrot.hexes import distance, label
from tools.scripts.common import dash_then_fight, deployed, enemies, ordered, own, script, steps_to


@script("capture-the-flag", "regular-battle", "assault")
def steamroller(view):
    """One platoon of 24 drives at the post."""
    if view.position.turn == 0:
        return deployed(view, (24, 411, "box"))
    if not view.free or not view.position.definition.prizes_of(view.own):
        return ""
    return (
        "A: own cp strategic evade"
        if view.platoons["A"].has_flag
        else "A: enemy cp tactical line halt and engage"
    )


@script("assault", side="red")
def turtle(view):
    """It packs round its post and never moves."""
    return "" if view.position.turn else deployed(view, (24, 311, "box"))


@script("one-flag", "capture-the-flag", "regular-battle")
def rush(view):
    """Everything evades to the objective at full speed."""
    if view.position.turn == 0:
        return deployed(
            view, (5, 611, "box"), (5, 603, "box"), (5, 619, "box"), (5, 607, "box"), (4, 311, "box")
        )
    goal = "flag" if view.position.flag else "enemy cp"
    targets = {
        letter: "own cp" if view.position.bears_flag(view.own, letter) else goal
        for letter in view.free
        if letter != "E"
    }
    return ordered(view, **{letter: f"{target} strategic evade" for letter, target in targets.items()})


def _raid(view, letter, corner):
    """Evade toward a far corner, turn in on the post, and fire only to clear its guard."""
    away = steps_to(view, letter, 2911)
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


@script("capture-the-flag")
def smash_and_grab(view):
    """One big platoon takes the post from the flank, and has tanks enough to evade straight home."""
    if view.position.turn == 0:
        return deployed(view, (21, 503, "box"), (3, 311, "box"))
    orders = {"B": "own cp tactical halt and engage"}
    if "A" in view.free:
        if not view.platoons["A"].has_flag:
            orders["A"] = _raid(view, "A", 2803)
        elif steps_to(view, "A", 311) <= 7 and int(own(view, 311)) in enemies(view):
            orders["A"] = "own cp tactical engage at will"
        else:
            orders["A"] = "own cp strategic box evade"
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
    hunt = f"{target} line {dash_then_fight(view)}"
    return ordered(view, A=hunt, B=hunt, C=hunt, D="own cp tactical halt and engage")


@script("regular-battle", "capture-the-flag")
def pin_and_raid(view):
    """Two ranks keep the enemy busy in the centre, while six tanks go round by the far corner to its post."""
    if view.position.turn == 0:
        return deployed(view, (8, 611, "line"), (8, 511, "line"), (2, 311, "box"), (6, 601, "box"))
    orders = {
        "A": f"{own(view, 1411)} {dash_then_fight(view)}",
        "B": f"{own(view, 1311)} {dash_then_fight(view)}",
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
