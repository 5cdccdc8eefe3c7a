"""The march to contact, which is played by rote.

A search has nothing to go on until shots can be traded. It breaks up its ranks for trifles, or rushes a flag in
boxes, and then meets an enemy that came up in line.
"""

from msgspec import structs

from engine.foxtrot.players.aims import facing_toward, middle, whereabouts
from engine.foxtrot.players.repertoire import Repertoire
from engine.foxtrot.state import Order, Position


def opens_evenly(position: Position) -> bool:
    """Neither side must attack, and nothing has happened yet that would call for an unusual strategy."""
    return position.turn == 1 and position.definition.at_limit == "score"


def is_a_march(own: Repertoire) -> bool:
    return own.position.turn == 1 and not any(map(own.may_fight, own.platoons))


def advance_in_line(own: Repertoire) -> dict[str, Order]:
    """The main body keeps abreast, and halts at its first shot. The others see to their duties."""
    facing = facing_toward(own.side, middle(whereabouts(own.position, own.side)), middle(own.enemies))
    planned, orders = own.orders_for(own.strategy, abreast=True), {}
    for (letter, order), task in zip(planned.items(), own.strategy, strict=True):
        assert order
        if order.target and task.combat == "halt_and_engage":
            order = structs.replace(order, formation="line", combat=task.combat, facing=facing)
        if letter in own.free:
            orders[letter] = order
    return orders
