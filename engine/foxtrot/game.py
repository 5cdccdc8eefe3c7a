"""Exercise Foxtrot as the host sees it."""

from collections.abc import Mapping
from typing import Any

from engine.dice import Dice
from engine.foxtrot import briefing, case, map_files, wording
from engine.foxtrot.board import SIDES, Terrain
from engine.foxtrot.deployment import deploy
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Events
from engine.foxtrot.maps import DEFAULT_MAP, MAX_SEED, STOCK_MAPS, terrain_named
from engine.foxtrot.parser.orders import read_orders
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.recruit import recruit
from engine.foxtrot.report import report
from engine.foxtrot.scenarios import FAIR_EXIT, MIN_EXIT, SCENARIOS, opening
from engine.foxtrot.state import COMPANY_SIZE, Position, View
from engine.foxtrot.topics import TOPICS
from engine.foxtrot.turn import play_turn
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
    SettingError,
    Settings,
    Side,
)
from engine.rulebook import chapters_in
from engine.settings import check_keys, one_of, whole_number
from engine.text import slug

# It always ends, and it gives newcomers somewhere to go.
DEFAULT_SCENARIO = "king-of-the-hill"
_MAPS = {**STOCK_MAPS, "random": "Random: a newly generated map"}


def _terrain(settings: Settings) -> Terrain | None:
    """A game on a server's own map keeps a copy of it, as `ground`, so that it can always be replayed."""
    if "ground" in settings:
        return map_files.read(
            settings.get("map", "own").replace("-", " ").title(), settings["ground"].replace(" ", "\n")
        )
    return terrain_named(settings["map"])


def _ground(asked: Settings, dice: Dice) -> dict[str, str]:
    name = slug(asked.get("map", DEFAULT_MAP))
    if "ground" in asked and _terrain(asked):
        return {"map": name, "ground": asked["ground"]}
    if name in ("random", "generated"):
        name = f"generated-{dice.roll(MAX_SEED, 'map')}"
    terrain = terrain_named(name) or terrain_named(one_of("map", asked["map"], _MAPS))
    assert terrain
    return {"map": slug(terrain.name)}


class Foxtrot:
    about = About(
        key="foxtrot",
        title="Exercise Foxtrot",
        credit="Exercise Foxtrot is by David Masad.",
        rules_version=1,
        sides=tuple(Side(side, side.title(), wording.BADGES[side]) for side in SIDES),
        options=(
            Option(
                "scenario",
                "how to win",
                tuple(Choice(f"{s.title}: {s.goal}", k) for k, s in SCENARIOS.items()),
            ),
            Option("map", "the ground", tuple(Choice(about, key) for key, about in _MAPS.items())),
            Option(
                "turn_limit", "turns before time is called", tuple(Choice(n, n) for n in ("10", "20", "30"))
            ),
            Option(
                "min_exit",
                "tanks Blue needs in Breakthrough",
                tuple(Choice(n, n) for n in ("6", "9", "12", "24")),
            ),
        ),
        topics=TOPICS,
        rulebook=chapters_in("foxtrot-rules.md"),
    )
    state_type = Position
    events_type = Events

    def settle(self, asked: Settings, dice: Dice) -> dict[str, str]:
        check_keys(self.about, {key: value for key, value in asked.items() if key != "ground"})
        settings = {"scenario": one_of("scenario", asked.get("scenario", DEFAULT_SCENARIO), SCENARIOS)}
        settings |= _ground(asked, dice)
        scenario = settings["scenario"]
        if "turn_limit" in asked:
            settings["turn_limit"] = str(whole_number("turn_limit", asked["turn_limit"], 1, 200, 15))
        if scenario == "breakthrough":
            settings["min_exit"] = str(FAIR_EXIT)
        if "min_exit" in asked:
            if scenario != "breakthrough":
                raise SettingError(
                    "`min_exit` is only for the Breakthrough scenario. Choose that, or leave it out."
                )
            settings["min_exit"] = str(whole_number("min_exit", asked["min_exit"], 1, COMPANY_SIZE, 6))
        return settings

    def describe(self, settings: Settings) -> Description:
        scenario = SCENARIOS[settings["scenario"]]
        limit = settings.get("turn_limit") or scenario.turn_limit
        details = [f"Map: {settings['map'].replace('-', ' ').title()}", f"Turn limit: {limit or 'none'}"]
        if settings["scenario"] == "breakthrough":
            details.append(f"Blue needs at least {settings.get('min_exit', MIN_EXIT)} through")
        return Description(
            scenario.title,
            scenario.goal,
            tuple(details),
            settings["scenario"] not in ("assault", "breakthrough") and "ground" not in settings,
            bool(limit),
        )

    def start(self, settings: Settings, shuffles: Dice) -> Position:
        terrain = _terrain(settings)
        assert terrain
        limit, min_exit = int(settings.get("turn_limit", 0)), int(settings.get("min_exit", MIN_EXIT))
        return opening(settings["scenario"], terrain, limit, min_exit)

    def view(self, state: Position, side: str | None) -> View:
        return View(state, next((own for own in SIDES if own == side), None))

    def view_events(self, state: Position, events: Events, side: str | None) -> Events:
        return events  # a turn is played in the open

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
        return report(view.position, events)

    def recruit(self, view: View) -> str:
        return recruit(view)

    def adjudicate(self, data: Mapping[str, Any]) -> Ruling:
        return case.adjudicate(data)
