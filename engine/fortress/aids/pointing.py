"""Fortress on a board that can be touched, as the host sees it."""

from engine.aids import Menu
from engine.dice import Dice
from engine.fortress.aids import board_menu
from engine.fortress.components import CARDS, SPACES
from engine.fortress.events import Events
from engine.fortress.state import SIDES, Secrets, State, View, enemy_of
from engine.fortress.supply import supplied_spaces
from engine.pointing import Overlay, Pointing
from engine.protocol import Draft


class FortressPointing(Pointing[State, View, Events]):
    def menu(self, view: View, draft: Draft) -> Menu:
        return board_menu.menu(view.ahead, draft, self.aids.menu(view, draft))

    def menu_toward(self, view: View, draft: Draft, token: str) -> Menu:
        if token in SPACES and view.acting and view.position.stage != "set-up":
            return board_menu.menu(view.ahead, draft, Menu("", {}))  # only the stacks
        return self.menu(view, draft)

    def overlays(self, view: View) -> list[Overlay]:
        position, found = view.position, []
        for side in SIDES:
            lines = supplied_spaces(position, side, "hovertank")
            held = tuple(code for code in SPACES if code in lines and position.holder(code) == side)
            found.append(Overlay(f"{side.title()} supply", held))
        return [each for each in found if each.places]

    def can_practise(self, view: View) -> bool:
        return view.position.stage != "set-up"

    def practice(self, view: View, dice: Dice) -> State:
        """The enemy has no cards and no standing orders, until the player guesses at the latter."""
        deck = [card for card in CARDS if card not in view.secrets.hand]
        deck.sort(key=lambda _: dice.roll(2**30, "deck"))
        return State(view.position, {view.own: view.secrets, enemy_of(view.own): Secrets()}, deck)
