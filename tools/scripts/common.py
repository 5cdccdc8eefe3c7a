"""What the scripts share. Hexes are as Blue sees them, and `own` turns them for Red."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance, label

FIGHT = "tactical halt and engage"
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


def steps_to(view, letter, spot):
    """How far a platoon is from a hex as Blue sees it."""
    there = int(own(view, spot))
    return min(distance(here, there) for here in view.platoons[letter].tanks.values())


def pace(view, letter):
    return "strategic" if nearest_enemy(view, letter)[0] > 16 else "tactical"


def dash_then_fight(view):
    """It dashes forward on the first turn, and fights at its best after that."""
    return "strategic evade" if view.position.turn == 1 else "tactical halt and engage"


def abreast(view):
    """A line that always faces the enemy's edge loses no time in wheeling."""
    return f"line facing {'east' if view.own == 'blue' else 'west'}"
