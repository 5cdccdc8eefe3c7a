"""Rules 5.4 to 5.8: drawing, losing and reshuffling cards."""

from dataclasses import dataclass

from msgspec import structs

from engine.dice import Dice
from engine.fortress.components import CARDS
from engine.fortress.state import Side, State


@dataclass
class Dealer:
    """Changes a state's deck and hands. Its chance comes from the shuffle key, which stays secret all game."""

    state: State
    shuffles: Dice

    def _stream(self) -> str:
        self.state.shuffles += 1
        return f"cards-{self.state.shuffles}"

    def reshuffle(self) -> None:
        cards, stream = sorted(self.state.discards), self._stream()
        self.state.deck = [cards.pop(self.shuffles.roll(len(cards), stream) - 1) for _ in range(len(cards))]
        self.state.discards = []

    def _top_card(self) -> int | None:
        if not self.state.deck:
            self.reshuffle()
        return self.state.deck.pop(0) if self.state.deck else None

    def draw(self, side: Side) -> bool:
        """False if there was nothing to draw."""
        card, set_aside = self._top_card(), []
        while card and side == "rebel" and CARDS[card].airlift:
            set_aside.append(card)
            card = self._top_card()
        self.state.discards += set_aside
        if card:
            self._set_hand(side, (*self.state.secrets[side].hand, card))
        return card is not None

    def discard(self, side: Side, card: int) -> None:
        self._set_hand(side, tuple(held for held in self.state.secrets[side].hand if held != card))
        self.state.discards.append(card)

    def lose_one(self, side: Side) -> bool:
        hand = self.state.secrets[side].hand
        if hand:
            self.discard(side, sorted(hand)[self.shuffles.roll(len(hand), self._stream()) - 1])
        return bool(hand)

    def _set_hand(self, side: Side, hand: tuple[int, ...]) -> None:
        self.state.secrets[side] = structs.replace(self.state.secrets[side], hand=hand)
        self.state.position.hand_sizes[side] = len(hand)
