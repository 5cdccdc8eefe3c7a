"""A simple player that heads for the objective, in ordinary orders."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.state import Platoon, View


def recruit(view: View) -> str:
    if view.position.turn == 0:
        return "balanced" if view.own == "blue" else "spearhead"
    return "\n".join(f"{letter}: {_order(view, letter, view.platoons[letter])}" for letter in view.free)


def _order(view: View, letter: str, platoon: Platoon) -> str:
    position, side = view.position, view.own
    enemies = [spot for _, spot in position.tanks(enemy_of(side))]
    gap, nearest = min((distance(own, spot), spot) for own in platoon.tanks.values() for spot in enemies)
    pace = "strategic" if gap > 16 else "tactical"
    on_post = position.board.command_post(side) in platoon.tanks.values()
    guarding = on_post and len(view.platoons) > 1 and len(enemies) > len(platoon.tanks)
    if position.bears_flag(side, letter):
        return "own cp strategic column evade"
    match position.scenario, side:
        case "breakthrough", "blue":
            return "exit strategic evade"
        case "king-of-the-hill", _:
            return f"hill {pace} line engage"
        case "one-flag", _ if not (position.carrier and position.carrier.side == side):
            return f"flag {pace} engage"
        case ("assault", "red") | ("regular-battle" | "capture-the-flag", _) if guarding:
            return "hold, halt and engage"
        case ("assault", "blue") | ("regular-battle" | "capture-the-flag", _) if gap > 4:
            return f"enemy cp {pace} line engage"
    return f"{label(nearest)} {pace} line engage"
