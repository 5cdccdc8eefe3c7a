"""What a player could say of each platoon in place of its letter: `the top one`, `the big one`, `the reserve`."""

from collections.abc import Callable, Collection, Iterable, Mapping

from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, distance, point
from engine.foxtrot.parser.places import reach_toward
from engine.foxtrot.state import Order, View
from engine.foxtrot.targets import objectives


def descriptions(view: View, platoons: Mapping[str, Collection[Hex]]) -> dict[str, list[str]]:
    """For each letter. `platoons` has the hexes that each stands on."""
    position, post = view.position, view.position.board.command_post(view.own)
    middle = {letter: middles(spots)[0] for letter, spots in platoons.items()}
    in_the_field = [letter for letter, spots in platoons.items() if post not in spots]
    depth = {letter: reach_toward("forward", spot, view) for letter, spot in middle.items()}

    def row(letter: str) -> int:
        return point(middle[letter])[1]

    def nearest(spots: Collection[Hex]) -> list[str]:
        if not spots:
            return []
        return _least(platoons, lambda letter: min(distance(middle[letter], spot) for spot in spots))

    aims = (position.aim_of(Order(target)) for target in objectives(position, view.own).values())
    fitting = {
        "northern": _least(platoons, row),
        "southern": _least(platoons, lambda letter: -row(letter)),
        "between the wings": sorted(in_the_field, key=row)[1:-1],
        "foremost": _least(platoons, lambda letter: -depth[letter]),
        "rearmost": _least(platoons, lambda letter: depth[letter]),
        "largest": _least(platoons, lambda letter: -len(platoons[letter])),
        "smallest": _least(platoons, lambda letter: len(platoons[letter])),
        "on own cp": [letter for letter in platoons if letter not in in_the_field],
        "nearest the objective": nearest(list(filter(None, aims))[:1]),
        "nearest the enemy": nearest(list(position.enemies_known(view.own))),
    }
    return {letter: [word for word, letters in fitting.items() if letter in letters] for letter in platoons}


def _least(letters: Iterable[str], measure: Callable[[str], float]) -> list[str]:
    """All that tie for it."""
    measures = {letter: measure(letter) for letter in letters}
    return [letter for letter in measures if measures[letter] == min(measures.values())]
