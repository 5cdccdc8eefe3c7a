"""The Fortress America scenario as the host sees it."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from engine.dice import Dice
from engine.fortress import briefing, case, turn, wording
from engine.fortress.events import Events
from engine.fortress.parser.reading import read
from engine.fortress.recruit import recruit
from engine.fortress.report import report
from engine.fortress.review import review
from engine.fortress.state import CITIES_TO_WIN, FLOORS, SIDES, Options, State, View
from engine.fortress.topics import RULEBOOK, TOPICS
from engine.protocol import (
    About,
    Briefing,
    Choice,
    Description,
    Draft,
    Option,
    Phase,
    Reading,
    Report,
    Resolution,
    Review,
    Ruling,
    Settings,
    Side,
)
from engine.settings import check_keys, one_of, switch, whole_number

_ON_OFF = (Choice("on", "on"), Choice("off", "off"))
_SCENARIOS = {
    "standard": "Standard: the author's rules",
    "balanced": "Balanced: the rebel must keep one more city",
}


def _cities_to_lose(settings: Settings) -> int:
    return FLOORS[settings.get("scenario", "standard")]


_ALSO_CALLED = dict.fromkeys(("special_operations", "spec_ops", "specops", "special_forces"), "special_ops")


class Fortress:
    about = About(
        key="fortress",
        title="Fortress America",
        credit="An unofficial version of Alex Rodriguez's scenario for Michael Gray's Fortress America.",
        rules_version=1,
        sides=tuple(Side(side, side.title(), wording.BADGES[side]) for side in SIDES),
        options=(
            Option("scenario", "how to win", tuple(Choice(about, key) for key, about in _SCENARIOS.items())),
            Option("turn_limit", "turns before a draw", tuple(Choice(n, n) for n in ("10", "20"))),
            Option("special_ops", "two green units can make one", _ON_OFF),
            Option("top_face_only", "only a green die's best roll gives a card", _ON_OFF),
        ),
        topics=TOPICS,
        shuffles=True,
        rulebook=RULEBOOK,
    )
    state_type = State
    events_type = Events

    def settle(self, asked: Settings, dice: Dice) -> dict[str, str]:
        asked = {_ALSO_CALLED.get(key, key): value for key, value in asked.items()}
        check_keys(self.about, asked)
        settings = {
            "special_ops": switch("special_ops", asked.get("special_ops", "on")),
            "top_face_only": switch("top_face_only", asked.get("top_face_only", "off")),
        }
        if "scenario" in asked:
            settings["scenario"] = one_of("scenario", asked["scenario"], _SCENARIOS)
        if "turn_limit" in asked:
            settings["turn_limit"] = str(whole_number("turn_limit", asked["turn_limit"], 1, 200, 15))
        return settings

    def describe(self, settings: Settings) -> Description:
        goal = (
            f"The rebel wins by holding {CITIES_TO_WIN} cities, "
            f"and the government by cutting it to {_cities_to_lose(settings)}."
        )
        details = [
            f"Turn limit: {settings.get('turn_limit', 'none')}",
            f"Special operations: {settings['special_ops']}",
        ]
        if settings["top_face_only"] == "on":
            details.append("Cards for a die's top face only")
        if settings.get("scenario") == "balanced":
            details.append("Balanced preset")
        return Description(
            "Government against Rebels", goal, tuple(details), bounded="turn_limit" in settings
        )

    def start(self, settings: Settings, shuffles: Dice) -> State:
        limit = int(settings.get("turn_limit", 0)) or None
        return turn.new_game(
            Options(
                settings["special_ops"] == "on",
                settings["top_face_only"] == "on",
                limit,
                _cities_to_lose(settings),
            ),
            shuffles,
        )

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
