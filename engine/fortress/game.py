"""The Fortress America scenario as the host sees it."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from engine.dice import Dice
from engine.fortress import briefing, case, options, turn, wording
from engine.fortress.events import Events
from engine.fortress.parser.reading import read
from engine.fortress.recruit import recruit
from engine.fortress.report import report
from engine.fortress.review import review
from engine.fortress.state import SIDES, State, View
from engine.fortress.topics import RULEBOOK, TOPICS
from engine.protocol import (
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


class Fortress:
    about = About(
        key="fortress",
        title="Fortress America",
        credit="An unofficial version of Alex Rodriguez's scenario for Michael Gray's Fortress America.",
        rules_version=1,
        sides=tuple(Side(side, side.title(), wording.BADGES[side]) for side in SIDES),
        options=options.OPTIONS,
        topics=TOPICS,
        shuffles=True,
        rulebook=RULEBOOK,
    )
    state_type = State
    events_type = Events

    def settle(self, asked: Settings, dice: Dice) -> dict[str, str]:
        return options.settle(self.about, asked)

    def describe(self, settings: Settings) -> Description:
        return options.describe(settings)

    def start(self, settings: Settings, shuffles: Dice) -> State:
        return turn.new_game(options.options_of(settings), shuffles)

    def view(self, state: State, side: str | None) -> View:
        return turn.view_of(state, next((own for own in SIDES if own == side), None))

    def view_events(self, state: State, events: Events, side: str | None) -> Events:
        return events  # they name no card that is still in a hand

    def phase(self, view: View) -> Phase:
        position = view.position
        acting = () if position.outcome else (position.side,)
        return Phase(
            position.turn,
            wording.step_label(position),
            acting,
            wording.score(position),
            position.outcome,
            wording.short_score(position) if position.turn else "",
        )

    def briefing(self, view: View) -> Briefing:
        return briefing.briefing(view)

    def opening_draft(self, view: View) -> Draft:
        return view.secrets.carried

    def read(self, view: View, draft: Draft, text: str) -> Reading:
        return read(view.ahead, draft, text, cache(partial(briefing.example_of, view.ahead)))

    def review(self, view: View, draft: Draft) -> Review:
        return review(view, draft)

    def resolve(
        self, state: State, drafts: Mapping[str, Draft], dice: Dice, shuffles: Dice
    ) -> Resolution[State, Events]:
        return Resolution(*turn.resolve(state, drafts, dice, shuffles))

    def report(self, view: View, events: Events) -> Report:
        return report(view.position, events)

    def recruit(self, view: View) -> str:
        return recruit(view)

    def adjudicate(self, data: Mapping[str, Any]) -> Ruling:
        return case.adjudicate(data)
