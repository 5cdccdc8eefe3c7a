"""The first turn of a race for a flag, which is played by rote.

A search rushes the flag in boxes, and they are shot to pieces by any enemy that comes up in line and waits.
"""

from msgspec import structs

from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.players.aims import facing_toward, middle, steps_between, whereabouts
from engine.foxtrot.players.outline import Stage
from engine.foxtrot.players.repertoire import Repertoire
from engine.foxtrot.state import Order, Position


def opens_a_race(position: Position) -> bool:
    """Whether both sides are after a flag that neither can reach yet."""
    if position.turn != 1 or not position.flag:
        return False
    return all(
        position.definition.carry_of(side)
        and steps_between(whereabouts(position, side), position.flag) > position.rules.strategic
        for side in SIDES
    )


def advance_in_line(position: Position, side: Side) -> dict[str, Order]:
    """The main body halts at its first shot, with the flag under its guns. The others see to their duties."""
    assert position.flag
    repertoire = Repertoire(Stage(position, side), side)
    facing = facing_toward(side, middle(whereabouts(position, side)), position.flag)
    orders = {}
    for letter in repertoire.free:
        order = repertoire.planned[letter]
        assert order
        if letter not in repertoire.strategies.duties:
            order = structs.replace(order, formation="line", combat="engage_at_will", facing=facing)
        orders[letter] = order
    return orders
