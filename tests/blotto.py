"""Blotto: each side splits ten troops among three fields in secret. The first to win two rounds takes the game."""

import re

from msgspec import Struct
from PIL import Image

from bot.host.core.catalog import Hosted
from engine.protocol import (
    About,
    Answer,
    Briefing,
    CaseError,
    Choice,
    Description,
    Outcome,
    Phase,
    Reading,
    Report,
    Resolution,
    Review,
    SettingError,
    Side,
)
from engine.settings import check_keys
from render.canvas import FRAME, PAPER, finish, write

SIDES, TROOPS, ROUNDS_TO_WIN = ("north", "south"), 10, 2
GOAL = f"Split {TROOPS} troops among three fields. Take two fields to win a round, and {ROUNDS_TO_WIN} rounds to win."


class Score(Struct, frozen=True):
    """The state. None of it is secret, so it is every view too."""

    turn: int
    rounds: dict[str, int]

    def __str__(self):
        return ", ".join(f"{side.title()} {won}" for side, won in self.rounds.items())


class Round(Struct, frozen=True):
    """The events."""

    troops: dict[str, list[int]]
    fields: list[str]  # who took each


class Blotto:
    about = About(
        key="blotto",
        title="Blotto",
        credit="Blotto is after Émile Borel.",
        rules_version=1,
        sides=(Side("north", "North", "🔼"), Side("south", "South", "⏬")),
        options=(),
        topics={"overview": f"{GOAL} A die settles a tie."},
    )
    state_type, events_type = Score, Round

    def settle(self, asked, dice):
        check_keys(self.about, asked)
        return {}

    def describe(self, settings):
        return Description("Three Fields", GOAL, (), even=True)

    def start(self, settings, shuffles):
        return Score(1, dict.fromkeys(SIDES, 0))

    def view(self, state, side):
        return state

    def view_events(self, state, events, side):
        return events

    def phase(self, view):
        winner = next((side for side in SIDES if view.rounds[side] == ROUNDS_TO_WIN), None)
        outcome = winner and Outcome(winner, f"{winner.title()} won {ROUNDS_TO_WIN} rounds.")
        return Phase(view.turn, f"Round {view.turn}", () if outcome else SIDES, str(view), outcome)

    def briefing(self, view):
        return Briefing(GOAL, "4 3 3", (Choice("Even", "4 3 3"), Choice("Two fields", "5 5 0")))

    def opening_draft(self, view):
        return ()

    def read(self, view, draft, text):
        troops = [int(number) for number in re.findall(r"\d{1,3}", text)]
        if len(troops) != 3 or sum(troops) != TROOPS:
            refusal = Answer(text, refused=f"Give three numbers that add up to {TROOPS}.", example="4 3 3")
            return Reading(draft, (refusal,))
        line = " ".join(map(str, troops))
        return Reading((line,), (Answer(text, f"Troops: {line}"),))

    def review(self, view, draft):
        return Review(draft, blocker="" if draft else "You have not split your troops.")

    def resolve(self, state, drafts, dice, shuffles):
        troops = {side: [int(number) for number in drafts[side][0].split()] for side in SIDES}
        fields = [
            SIDES[dice.roll(2, "ties") - 1 if north == south else south > north]
            for north, south in zip(*troops.values(), strict=True)
        ]
        rounds = {side: won + (fields.count(side) >= 2) for side, won in state.rounds.items()}
        return Resolution(Score(state.turn + 1, rounds), Round(troops, fields))

    def report(self, view, events):
        told = [
            f"{north} against {south}: {taker.title()} takes it."
            for north, south, taker in zip(*events.troops.values(), events.fields, strict=True)
        ]
        return Report(" ".join(told), "\n".join(told))

    def recruit(self, view):
        return "4 3 3"

    def adjudicate(self, data):
        raise CaseError("game", "Blotto has no case files")


class BlottoPainter:
    def board(self, view, events, names, place=""):
        if place:
            raise SettingError("Blotto has no close-ups.")
        image = Image.new("RGB", (600, 160), FRAME)
        write(image, (300, 80), str(view), 60, PAPER)
        return finish(image, f"Rounds won: {view}.")

    def places(self, view):
        return []


BLOTTO = Hosted(Blotto(), BlottoPainter())
