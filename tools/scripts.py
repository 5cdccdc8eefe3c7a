"""Tricks with no memory, of the kind that a person finds in a few games of Foxtrot. The ace must beat them all.

Each takes a side's view and gives its orders as text. Hexes here are as Blue sees them, and `own` turns them for Red.
To add one, write a function and list it with `@script`.
"""

from engine.fortress.players import placing
from engine.fortress.state import View as FortressView
from engine.foxtrot.board import enemy_of
from engine.foxtrot.drafts import canonical
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.players.aims import middle
from sealed_orders_compat import fortress_veteran, foxtrot_muster, foxtrot_veteran

SCRIPTS = {}  # by name: the function, and the scenarios and sides that it plays


def script(*scenarios, side=None):
    def register(function):
        SCRIPTS[function.__name__] = function, scenarios, side
        return function

    return register


def own(view, spot):
    board = view.position.board
    return label(board.nearest(board.facing_east(view.own, spot), board.open))


def deployed(view, *platoons):
    """Each platoon is its size, its hex and its formation."""
    lines = (
        f"{letter}: {size} at {own(view, spot)} in {shape}"
        for letter, (size, spot, shape) in zip("ABCDE", platoons, strict=False)
    )
    return "\n".join(lines)


def ordered(view, **orders):
    return "\n".join(f"{letter}: {order}" for letter, order in orders.items() if letter in view.free)


def enemies(view):
    return view.position.spots(enemy_of(view.own))


def nearest_enemy(view, letter):
    """How far it is, and where."""
    return min(
        (distance(here, spot), spot)
        for here in view.platoons[letter].tanks.values()
        for spot in enemies(view)
    )


def pace(view, letter):
    return "strategic" if nearest_enemy(view, letter)[0] > 16 else "tactical"


def first_release(view, dice):
    """The veteran of release cce5d96. It is no trick, but the ace must beat it too."""
    if isinstance(view, FortressView):
        if view.position.stage == "set-up":
            return placing.deployment(view, dice)
        return "\n".join(fortress_veteran.choose(view, dice)) or "pass"
    if view.position.turn == 0:
        return foxtrot_muster.deployment(view, dice)
    orders = foxtrot_veteran.choose(view.position, view.own, dice)
    return "\n".join(canonical(letter, order) for letter, order in orders.items())


def _wall(view):
    rows = [range(1, 6), range(6, 12), range(12, 17), range(17, 22)]
    lines = [
        f"{letter}: {' '.join(own(view, 100 + row) for row in part)}"
        for letter, part in zip("ABCD", rows, strict=True)
    ]
    return "\n".join([*lines, f"E: 3 at {own(view, 211)} in line"])


@script("breakthrough", side="red")
def wall(view):
    return "" if view.position.turn else _wall(view)


@script("breakthrough", side="red")
def moving_wall(view):
    """It keeps to the edge, and gathers in front of the attack."""
    if view.position.turn == 0:
        return _wall(view)
    row = middle(enemies(view)) % 100
    near = max(enemies(view)) // 100 > 14
    spots = {"A": 100 + row - 5, "B": 100 + row, "C": 100 + row + 5, "D": 200 + row + 2, "E": 200 + row - 3}
    if row < 6 or row > 16:
        edge, inward = (3, 1) if row < 6 else (19, -1)
        order = "ABCD" if row < 6 else "DCBA"
        spots = {order[0]: 100 + edge, order[1]: 100 + edge + 5 * inward, order[2]: 200 + edge + 4 * inward}
        spots |= {order[3]: 100 + edge + 10 * inward, "E": 200 + edge}
    orders = {
        letter: f"{own(view, spot)} tactical line halt and engage facing west"
        for letter, spot in spots.items()
    }
    return ordered(view, **orders) if near else ""


@script("breakthrough", side="blue")
def run_for_it(view):
    return (
        "all exit strategic evade"
        if view.position.turn
        else deployed(view, (12, 604, "box"), (12, 304, "box"))
    )


@script("breakthrough", side="blue")
def shoot_a_hole(view):
    """It fights its way to one corner, and runs once the edge there is open or time is short."""
    position = view.position
    if position.turn == 0:
        return deployed(view, (8, 605, "line"), (8, 505, "line"), (8, 405, "line"))
    in_the_corner = sum(spot % 100 <= 7 and spot // 100 >= 24 for spot in enemies(view))
    if in_the_corner <= 2 or position.turn >= position.turn_limit - 2:
        return "all exit strategic evade" if view.free else ""
    return ordered(
        view, **{letter: f"3103 {pace(view, letter)} line halt and engage" for letter in view.free}
    )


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


@script("assault", side="red")
def turtle(view):
    """It packs round its post and never moves."""
    return "" if view.position.turn else deployed(view, (24, 311, "box"))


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
