"""The three levels, as the host sees them."""

from typing import get_args

from engine.dice import Dice, pick
from engine.foxtrot.deployment import READY_MADE
from engine.foxtrot.drafts import canonical
from engine.foxtrot.events import Events
from engine.foxtrot.masks import members
from engine.foxtrot.players import muster, veteran
from engine.foxtrot.players.lessons import TUTORIAL
from engine.foxtrot.scenarios import objectives
from engine.foxtrot.state import Combat, Formation, Order, Position, Speed, Target, View
from engine.players import Players


class FoxtrotPlayers(Players[Position, View, Events]):
    tutorial = TUTORIAL

    def random(self, view: View, dice: Dice) -> str:
        if view.position.turn == 0:
            return pick(list(READY_MADE), dice, "whim")
        named, hexes = (
            [None, *objectives(view.position, view.own).values()],
            list(members(view.position.board.open)),
        )
        lines = []
        for letter in view.free:
            target: Target = (
                pick(hexes, dice, "whim") if dice.roll(4, "whim") > 1 else pick(named, dice, "whim")
            )
            manner = (pick(get_args(choices), dice, "whim") for choices in (Speed, Formation, Combat))
            lines.append(canonical(letter, Order(target, *manner)))
        return "\n".join(lines)

    def veteran(self, view: View, dice: Dice) -> str:
        if view.position.turn == 0:
            return muster.deployment(view, dice)
        orders = veteran.choose(view.position, view.own, dice)
        return "\n".join(canonical(letter, order) for letter, order in orders.items())
