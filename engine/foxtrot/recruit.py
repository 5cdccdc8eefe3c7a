"""A simple player that heads for the objective, in ordinary orders."""

from engine.dice import KeyedDice
from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.players.aims import holds_shared_out, nearest_prize, whereabouts
from engine.foxtrot.players.guessing import imagined
from engine.foxtrot.state import Position, View


def recruit(view: View) -> str:
    if view.position.turn == 0:
        return "" if not view.force.tanks else "balanced" if view.own == "blue" else "spearhead"
    position = imagined(view, KeyedDice.seeded(view.position.turn))
    return "\n".join(f"{letter}: {_order(position, view.own, letter)}" for letter in view.free)


def _order(position: Position, side: Side, letter: str) -> str:
    scenario, rules, platoons = position.definition, position.rules, position.companies[side].platoons
    own, enemies = platoons[letter].tanks.values(), whereabouts(position, enemy_of(side))
    gap, nearest = min((distance(here, spot), spot) for here in own for spot in enemies)
    pace = "strategic" if gap > rules.strategic + rules.tactical + rules.range else "tactical"
    on_guard = any(spot in own for spot in scenario.prizes_of(enemy_of(side)))
    if position.bears_flag(side, letter):
        return f"{label(scenario.home_of(side))} strategic column evade"
    if scenario.exit_of(side):
        return "exit strategic evade"
    if scenario.flag and not (position.carrier and position.carrier.side == side):
        return f"{scenario.flag.name} {pace} engage"
    if on_guard and len(platoons) > 1 and len(enemies) > len(own):
        return "hold, halt and engage"
    if scenario.holds:
        return f"{label(holds_shared_out(position, side)[letter])} {pace} line engage"
    if (prize := nearest_prize(position, side)) and gap > rules.range:
        return f"{label(prize)} {pace} line engage"
    return f"{label(nearest)} {pace} line engage"
