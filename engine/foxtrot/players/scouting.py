"""Under fog, the veteran sends a very small platoon ahead to look."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance
from engine.foxtrot.players.aims import middle, steps_between, whereabouts
from engine.foxtrot.players.doctrine import Doctrine, Orders
from engine.foxtrot.state import Order, Position, View

_MOST_TANKS = 2


def scouts(view: View, guessed: Position) -> Orders:
    """It drives toward where the enemy is thought to be, watches from beyond range, and falls back if pressed."""
    position, rules = view.position, view.position.rules
    small = [
        letter
        for letter in view.free
        if len(view.platoons[letter].tanks) <= _MOST_TANKS
        if letter != Doctrine(guessed, view.own).guard and not position.bears_flag(view.own, letter)
    ]
    if not (position.fogged and small and len(view.platoons) > 2):
        return {}
    letter, contacts = small[-1], position.spots(enemy_of(view.own))
    scout = list(view.platoons[letter].tanks.values())
    if any(hold.at in scout for hold in position.definition.holds):
        return {}
    if not contacts:
        target = middle(whereabouts(guessed, enemy_of(view.own)))
        near = distance(scout[0], target) <= rules.sight + rules.tactical
        return {letter: Order(target, "tactical" if near else "strategic", "column", "evade")}
    if min(steps_between(scout, spot) for spot in contacts) > rules.range + 1:
        return {letter: Order(None, "tactical", "column", "evade")}
    main_body = middle([spot for spot in position.spots(view.own) if spot not in scout])
    return {letter: Order(main_body, "tactical", "column", "evade")}
