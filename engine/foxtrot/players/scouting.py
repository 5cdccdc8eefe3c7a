"""Under fog, the computer sends a very small platoon ahead to look."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.players.aims import middle, steps_between, whereabouts
from engine.foxtrot.state import Order, Position, View

_MOST_TANKS = 2


def scouts(view: View, guessed: Position) -> dict[str, Order]:
    """It drives toward where the enemy is thought to be, until there is a contact."""
    position, rules = view.position, view.position.rules
    sites = [each.at for each in position.definition.sites]
    small = [
        letter
        for letter in view.free
        if len(view.platoons[letter].tanks) <= _MOST_TANKS
        if not position.bears_flag(view.own, letter)
        if not any(spot in sites for spot in view.platoons[letter].tanks.values())
    ]
    if not (position.fogged and small and len(view.platoons) > 2) or position.spots(enemy_of(view.own)):
        return {}
    letter = small[0]
    target = middle(whereabouts(guessed, enemy_of(view.own)))
    near = steps_between(view.platoons[letter].tanks.values(), target) <= rules.sight + rules.tactical
    return {letter: Order(target, "tactical" if near else "strategic", "column", "evade")}
