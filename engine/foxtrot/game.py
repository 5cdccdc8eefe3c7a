"""Exercise Foxtrot as the host sees it."""

from collections.abc import Mapping
from typing import Any

from engine.dice import Dice
from engine.foxtrot import board, briefing, case, options, wording
from engine.foxtrot.board import SIDES
from engine.foxtrot.deployment import deploy
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Events
from engine.foxtrot.fog import account
from engine.foxtrot.fog.views import events_seen, position_seen, without_orders
from engine.foxtrot.parser.orders import read_orders
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.recruit import recruit
from engine.foxtrot.report import report
from engine.foxtrot.state import Position, View
from engine.foxtrot.topics import TOPICS
from engine.foxtrot.turn import play_turn
from engine.protocol import (
    TRUTH,
    WHOLE_BOARD,
    About,
    Briefing,
    Description,
    Draft,
    Phase,
    Reading,
    Report,
    Resolution,
    Review,
    Ruling,
    Settings,
    Side,
)
from engine.rulebook import chapters_in


def _reader(side: str | None) -> board.Side | None:
    return next((own for own in SIDES if own == side), None)


class Foxtrot:
    about = About(
        key="foxtrot",
        title="Exercise Foxtrot",
        credit="Exercise Foxtrot is by David Masad.",
        rules_version=1,
        sides=tuple(Side(side, side.title(), wording.BADGES[side]) for side in SIDES),
        options=options.OPTIONS,
        topics=TOPICS,
        rulebook=chapters_in("foxtrot-rules.md"),
    )
    state_type = Position
    events_type = Events

    def settle(self, asked: Settings, dice: Dice) -> dict[str, str]:
        return options.settle(self.about, asked, dice)

    def describe(self, settings: Settings) -> Description:
        return options.describe(settings)

    def start(self, settings: Settings, shuffles: Dice) -> Position:
        return options.start(settings)

    def view(self, state: Position, side: str | None) -> View:
        if side in (TRUTH, WHOLE_BOARD):
            return View(state if side == TRUTH else without_orders(state), None)
        return View(position_seen(state, _reader(side)), _reader(side))

    def view_events(self, state: Position, events: Events, side: str | None) -> Events:
        return events if side == TRUTH else events_seen(state, events, _reader(side))

    def phase(self, view: View) -> Phase:
        position = view.position
        standing = wording.standing(position) if position.turn else "Both sides are deploying in secret."
        acting = () if position.outcome else SIDES
        score = wording.score(position) if position.turn else ""
        return Phase(position.turn, wording.turn_label(position), acting, standing, position.outcome, score)

    def briefing(self, view: View) -> Briefing:
        return briefing.briefing(view)

    def opening_draft(self, view: View) -> Draft:
        return ()

    def read(self, view: View, draft: Draft, text: str) -> Reading:
        return (read_orders if view.position.turn else read_setup)(view, draft, text)

    def review(self, view: View, draft: Draft) -> Review:
        return briefing.review(view, draft)

    def resolve(
        self, state: Position, drafts: Mapping[str, Draft], dice: Dice, shuffles: Dice
    ) -> Resolution[Position, Events]:
        if state.turn == 0:
            return Resolution(*deploy(state, {side: placements_in(drafts[side]) for side in SIDES}))
        return Resolution(*play_turn(state, {side: orders_in(drafts.get(side, ())) for side in SIDES}, dice))

    def report(self, view: View, events: Events) -> Report:
        return (account.report if events.tallies else report)(view.position, events)

    def recruit(self, view: View) -> str:
        return recruit(view)

    def adjudicate(self, data: Mapping[str, Any]) -> Ruling:
        return case.adjudicate(data)
