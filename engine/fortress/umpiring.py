"""Fortress for umpires: missed turns, edits, and what can be checked while hands are secret."""

from collections import Counter
from typing import Any

import msgspec
from msgspec import structs

from engine.dice import Dice
from engine.fortress import edits
from engine.fortress.components import CARDS, TERRITORIES, Code, Kind
from engine.fortress.deck import Dealer
from engine.fortress.drafts import plan_for
from engine.fortress.events import Captured, CardPlayed, Events, Fought, Lost, Moved, Placed, Struck
from engine.fortress.follow_up import follow_up
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING
from engine.fortress.state import Position, Side, State, View, enemy_of
from engine.fortress.wording import standing_text
from engine.protocol import Draft
from engine.text import listed
from engine.umpiring import Edited, Rolled, Umpiring


class FortressUmpiring(Umpiring[State, View, Events]):
    edit_examples = (
        "add rebel 2 partisans in Boise",
        "remove government 1 infantry from Denver",
        "move government 1 bomber from Dallas to Houston",
        "control Seattle rebel",
        "deal rebel 1",
        "discard government 1",
        "give rebel card 7",
        "take card 7",
    )

    def missed_orders(self, view: View, draft: Draft) -> Draft:
        if view.position.stage == "set-up":
            unfinished = self.rules.review(view, draft).blocker
            return self.rules.read(view, draft, self.rules.recruit(view)).draft if unfinished else draft
        if view.position.stage == "second":
            standing = (line for line in draft if isinstance(order_in(line), STANDING))
            draft = (*standing, *follow_up(view, plan_for(view, draft), enter_all=True))
        while draft and self.rules.review(view, draft).blocker:
            draft = draft[:-1]
        return draft

    def edit(self, state: State, text: str, shuffles: Dice) -> Edited[State]:
        return edits.edit(state, text, shuffles)

    def secrets(self, view: View) -> str:
        cards = [f"{card} {CARDS[card].title}" for card in view.secrets.hand]
        standing = standing_text(view.secrets.standing, view.own)
        return f"Hand: {listed(cards) or 'no cards'}.\nStanding orders: {standing}."

    def reshuffled(self, state: State, shuffles: Dice) -> State:
        after = structs.replace(state, discards=list(state.deck))
        Dealer(after, shuffles).reshuffle()
        after.discards = list(state.discards)
        return after

    def without_advice(self, state: State) -> State:
        secrets = {side: structs.replace(each, carried=()) for side, each in state.secrets.items()}
        return structs.replace(state, secrets=secrets)

    def rolls(self, events: Events) -> list[Rolled]:
        rolls = []
        for event in events.items:
            if isinstance(event, Struck):
                rolls.append(Rolled(event.side, 6, event.die))
            elif isinstance(event, Fought):
                rolls += [Rolled(shot.side, shot.sides, shot.die) for shot in event.shots]
        return rolls

    def follows(self, before: Any, events: Events, after: Any) -> bool:
        start, end = (msgspec.convert(view, View).position for view in (before, after))
        pieces, fallen = _account(start, events)
        pieces.subtract(_pieces(end))
        missing = Counter((side, kind) for side, kind, _ in pieces.elements())
        holders: dict[Code, Side] = {}
        for event in events.items:
            if isinstance(event, Captured):
                holders[event.at] = event.side
            elif isinstance(event, Placed) and event.side == "rebel":
                holders |= {piece.at: event.side for piece in event.pieces}
        held = all(end.holder(code) == holders.get(code, start.holder(code)) for code in TERRITORIES)
        return held and min(pieces.values(), default=0) >= 0 and missing == fallen


def _pieces(position: Position) -> Counter[tuple[Side, Kind, Code]]:
    return Counter((unit.side, unit.kind, unit.at) for unit in position.units)


def _account(
    start: Position, events: Events
) -> tuple[Counter[tuple[Side, Kind, Code]], Counter[tuple[Side, Kind]]]:
    """Where the events leave each piece, and the attackers who fell, whose places the events do not give."""
    pieces, fallen = _pieces(start), Counter[tuple[Side, Kind]]()
    for event in events.items:
        side, enemy = event.side, enemy_of(event.side)
        match event:
            case Placed():
                pieces.update((side, piece.kind, piece.at) for piece in event.pieces)
            case CardPlayed():
                pieces.update((side, piece.kind, piece.at) for piece in event.placed)
                pieces.subtract((enemy, piece.kind, piece.at) for piece in event.destroyed)
            case Moved():
                pieces[side, event.kind, event.start] -= 1
                pieces[side, event.kind, event.end] += 1
            case Lost():
                pieces[side, event.piece.kind, event.piece.at] -= 1
            case Fought():
                for shot in event.shots:
                    if shot.victim and shot.side == side:
                        pieces[enemy, shot.victim, event.at] -= 1
                        pieces.update([(enemy, shot.victim, shot.fled_to)] if shot.fled_to else [])
                    elif shot.victim and shot.result == "kill":
                        fallen[side, shot.victim] += 1
    return pieces, fallen
