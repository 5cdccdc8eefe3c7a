"""The four levels, as the host sees them."""

from collections.abc import Sequence
from typing import cast, get_args

from msgspec import structs

from engine.dice import Dice, pick
from engine.foxtrot.board import Side
from engine.foxtrot.drafts import written
from engine.foxtrot.events import Events
from engine.foxtrot.masks import members
from engine.foxtrot.players import chances, search
from engine.foxtrot.players.deploying import deployment
from engine.foxtrot.players.guessing import imagined, in_the_open
from engine.foxtrot.players.lessons import TUTORIAL
from engine.foxtrot.players.scouting import scouts
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.state import Combat, Formation, Order, Position, Speed, Target, View
from engine.foxtrot.targets import name_of, objectives
from engine.players import Players


class FoxtrotPlayers(Players[Position, View, Events]):
    tutorial = TUTORIAL

    def random(self, view: View, dice: Dice) -> str:
        if view.position.turn == 0:
            return pick(list(READY_MADE), dice, "whim") if view.force.tanks else ""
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
            lines.append(_typed(view, letter, Order(target, *manner)))
        return "\n".join(lines)

    def veteran(self, view: View, dice: Dice) -> str:
        return _thought_out(view, dice, search.VETERAN)

    def ace(self, view: View, dice: Dice) -> str:
        return _thought_out(view, dice, search.ACE)

    def log_odds(self, view: View, side: str) -> float | None:
        return chances.log_odds(in_the_open(view.position), cast(Side, side)) if view.position.turn else None

    def luck(self, events: Sequence[Events], side: str) -> str:
        return chances.luck(events, cast(Side, side))


def _thought_out(view: View, dice: Dice, budget: search.Budget) -> str:
    if view.position.turn == 0:
        return deployment(view, dice, layouts=budget.rounds + 1)
    if not view.free:
        return ""
    position = imagined(view, dice)
    orders = search.choose(position, view.own, dice, budget, view.position.fogged) | scouts(view, position)
    return "\n".join(_typed(view, letter, order) for letter, order in orders.items())


def _typed(view: View, letter: str, order: Order) -> str:
    """What is carried goes by its own name, since a scenario may call something else the flag."""
    parts = structs.asdict(order)
    if order.target == "flag":
        parts["target"] = name_of(view.position, view.own, order.target)
    return f"{letter}: {written(parts)}"
