"""Scripts for each side of Breakthrough."""

from engine.foxtrot.players.aims import middle
from tools.scripts.common import deployed, enemies, ordered, own, pace, script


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
