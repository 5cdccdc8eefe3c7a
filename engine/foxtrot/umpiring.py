"""Foxtrot for umpires: missed orders, edits to a position, and the dice that a turn shows."""

from engine.dice import Dice
from engine.foxtrot.board import SIDES
from engine.foxtrot.combat import DIE
from engine.foxtrot.edits import Editor
from engine.foxtrot.events import Events
from engine.foxtrot.fog.account import known
from engine.foxtrot.fog.lookout import look_afresh
from engine.foxtrot.links import groups
from engine.foxtrot.state import Position, View
from engine.protocol import Draft
from engine.umpiring import Edited, EditError, Rolled, Umpiring, each_change


class FoxtrotUmpiring(Umpiring[Position, View, Events]):
    open_book = True
    edit_examples = (
        "move blue A3 to 0905",
        "move red B to 2210",
        "add blue C at 0804",
        "remove red A2",
        "score blue 4",
        "flag 1611",
        "add crater at 1409",
        "move hill to 1508",
        "turn limit 15",
    )

    def missed_orders(self, view: View, draft: Draft) -> Draft:
        unfinished = self.rules.review(view, draft).blocker
        return self.rules.read(view, (), "balanced").draft if unfinished else draft

    def edit(self, state: Position, text: str, shuffles: Dice) -> Edited[Position]:
        if state.turn == 0:
            raise EditError("There are no tanks on the board until the set-up is unveiled.")
        position = state.copy()
        changes = each_change(text, Editor(position).change)
        for side in SIDES:
            if not (position.companies[side].platoons or position.to_come(side)):
                raise EditError(
                    f"That would leave {side.title()} no tanks. End the game with a result instead."
                )
            for letter, platoon in position.companies[side].platoons.items():
                was = state.companies[side].platoons.get(letter)
                if not was or was.tanks != platoon.tanks:
                    platoon.consolidating = len(groups(platoon.tanks)) > 1
        if position.carrier:
            position.flag = position.hex_of(position.carrier)
        look_afresh(position)
        return Edited(position, changes)

    def secrets(self, view: View) -> str:
        return known(view.position, view.own) if view.position.fogged else ""

    def rolls(self, events: Events) -> list[Rolled] | None:
        if events.tallies:  # the fog hides them
            return None
        rolls = sorted((f.impulse, roll.tank, roll.die) for f in events.fights for roll in f.rolls)
        return [Rolled(tank.side, DIE, die) for _, tank, die in rolls]
