"""The four levels, as the host sees them."""

from contextlib import suppress

from engine.dice import Dice, pick
from engine.fortress.components import CITIES, SPACES, ZONES
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import add, plan_for
from engine.fortress.events import Events
from engine.fortress.orders import Force, Mode, Move, Order, Place, Play, Strike
from engine.fortress.plan.placing import REINFORCEMENTS
from engine.fortress.plan.plan import Illegal
from engine.fortress.players import placing, search
from engine.fortress.players.lessons import GOVERNMENT_TUTORIAL, TUTORIAL
from engine.fortress.state import State, View
from engine.players import Players
from engine.protocol import Draft

_RANDOM_MOVES = 10


class FortressPlayers(Players[State, View, Events]):
    tutorial = TUTORIAL
    other_tutorials = (GOVERNMENT_TUTORIAL,)

    def random(self, view: View, dice: Dice) -> str:
        if view.position.stage == "set-up":
            return pick(list(READY_MADE[view.own]), dice, "whim")
        draft: Draft = view.secrets.carried
        for order in _whims(view, dice) if view.position.stage == "orders" else ():
            with suppress(Illegal):
                if not plan_for(view, longer := add(view, draft, order)).overstacked():
                    draft = longer
        return "\n".join(draft) or "pass"

    def recruit(self, view: View) -> str:
        return self.rules.recruit(view) if view.position.struck else super().recruit(view)

    def veteran(self, view: View, dice: Dice) -> str:
        return _thought_out(view, dice, search.VETERAN)

    def ace(self, view: View, dice: Dice) -> str:
        return _thought_out(view, dice, search.ACE)


def _thought_out(view: View, dice: Dice, budget: search.Budget) -> str:
    if view.position.stage == "set-up":
        return placing.deployment(view, dice)
    return "\n".join(search.choose(view, dice, budget)) or "pass"


def _whims(view: View, dice: Dice) -> list[Order]:
    """Orders picked at random. The illegal ones are dropped later."""
    orders: list[Order] = [Play(card) for card in view.secrets.hand if dice.roll(2, "whim") == 1]
    if dice.roll(4, "whim") == 1:
        orders.append(Strike())
    for _ in range(REINFORCEMENTS // 2 if view.side == "government" else 0):
        kind = pick(list(view.position.reserve), dice, "whim")
        orders.append(
            Place((Force(2, kind, pick(CITIES if kind == "blue infantry" else ZONES, dice, "whim")),))
        )
    units = view.position.units_of(view.own)
    for _ in range(min(_RANDOM_MOVES, len(units))):
        unit = pick(units, dice, "whim")
        force = (Force(1, unit.kind, unit.at),)
        step = Move(force, pick(SPACES[unit.at].borders, dice, "whim"))
        orders.append(Mode(force, not unit.covert) if dice.roll(10, "whim") == 1 else step)
    return orders
