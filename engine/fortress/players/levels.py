"""The four levels, as the host sees them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from engine.dice import Dice, pick
from engine.fortress.components import CITIES, SPACES, ZONES
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import add, plan_for
from engine.fortress.events import Events, Fought
from engine.fortress.orders import Force, Mode, Move, Order, Place, Play, Strike
from engine.fortress.plan.placing import REINFORCEMENTS
from engine.fortress.plan.plan import Illegal
from engine.fortress.players import placing, search, value
from engine.fortress.players.lessons import GOVERNMENT_TUTORIAL, TUTORIAL
from engine.fortress.players.styles import USUAL
from engine.fortress.state import Side, State, View
from engine.players import Players, how_lucky
from engine.protocol import Draft
from engine.text import counted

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

    def log_odds(self, view: View, side: str) -> float | None:
        position = view.position
        between_turns = position.stage == "orders" and not position.struck
        return value.log_odds(position, cast(Side, side)) if between_turns else None

    def luck(self, events: Sequence[Events], side: str) -> str:
        shots = [
            shot for step in events for item in step.items if isinstance(item, Fought) for shot in item.shots
        ]
        surplus, variance, told = 0.0, 0.0, []
        for own in (True, False):
            fired = [shot for shot in shots if (shot.side == side) == own and shot.result != "spare"]
            odds = [(shot.sides - shot.needs + shot.modifier + 1) / shot.sides for shot in fired]
            kills = sum(shot.result == "kill" for shot in fired)
            surplus += kills - sum(odds) if own else sum(odds) - kills
            variance += sum(chance * (1 - chance) for chance in odds)
            whose = f"{'Your' if own else 'Their'} {counted(len(fired), 'shot')}"
            told.append(f"{whose} killed {kills}, and would average {sum(odds):.1f}.")
        return f"{' '.join(told)} So the dice were {how_lucky(surplus, variance)}." if shots else ""


def _thought_out(view: View, dice: Dice, budget: search.Budget) -> str:
    if view.position.stage == "set-up":
        return placing.deployment(view, dice, USUAL[view.own])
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
