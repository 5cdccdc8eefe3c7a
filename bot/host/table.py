"""One game, loaded: its row, seats, open step and drafts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from bot.host.catalog import Catalog, Hosted
from bot.host.community import teams
from bot.host.notices import Action, Button, Refused, Tone, name_of
from bot.host.timing.clock import Alarm, Clock
from bot.host.timing.pace import Terms
from db import games, steps
from db.database import Transaction
from db.games import Game, Seat
from db.steps import Step
from engine.protocol import AnyRules, Billing, Briefing, Draft, Phase, Review
from engine.text import listed


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def no_such_game(game_id: int) -> Refused:
    """Also the answer for a game on another server, so that the two cannot be told apart."""
    return Refused(f"There is no game #{game_id}. `/game list` shows the games you can see.")


@dataclass
class Study:
    """What the rules have said of a position. They can be slow to say it, so a worker may ask beforehand."""

    briefings: dict[str, Briefing] = field(default_factory=dict)
    reviews: dict[tuple[str, Draft], Review] = field(default_factory=dict)


@dataclass
class Table:
    hosted: Hosted
    game: Game
    seats: list[Seat]
    open_step: Step | None
    drafts: dict[int, steps.Draft]
    study: Study = field(default_factory=Study, compare=False)

    @classmethod
    async def load(cls, tx: Transaction, catalog: Catalog, game_id: int) -> "Table":
        game = await games.get(tx, game_id)
        if game is None:
            raise no_such_game(game_id)
        step = await steps.get(tx, game.step_id) if game.step_id else None
        drafts = await steps.drafts(tx, step.id) if step else []
        seats = await games.seats(tx, game_id)
        return cls(catalog[game.kind], game, seats, step, {draft.seat_id: draft for draft in drafts})

    async def save(self, tx: Transaction) -> None:
        """Store the game's progress and clock, and when it next needs attention."""
        game, alarm = self.game, self.alarm
        game.terms, game.clock, game.wake_at = to_json(self.terms), to_json(self.clock), alarm and alarm[0]
        if self.thinking:
            game.wake_at = 0  # so that a restart finds it
        game.held = bool(self.clock.pause or self.clock.review_until)
        await games.save_progress(tx, game)

    async def wind(self, tx: Transaction, now: float) -> None:
        """Give the open step its full time, which leaves no downtime to make up."""
        if self.game.owed:
            self.clock.shift(
                self.game.owed if not self.clock.pause else 0
            )  # for an open seat, which keeps its own time
            await games.repay(tx, self.game)
        self.clock.wind(self.terms.pace, now)

    @cached_property
    def terms(self) -> Terms:
        return msgspec.json.decode(self.game.terms, type=Terms)

    @cached_property
    def clock(self) -> Clock:
        return msgspec.json.decode(self.game.clock, type=Clock)

    @property
    def alarm(self) -> tuple[float, Alarm] | None:
        waiting = self.game.status == "playing" and not self.game.halted
        return self.clock.alarm(
            self.game,
            self.terms.pace,
            [seat.id for seat in self.awaited if not seat.computer] if waiting else [],
        )

    @property
    def thinking(self) -> list[Seat]:
        """The computer players that have orders to give."""
        game = self.game
        if (
            game.status != "playing"
            or game.locked
            or game.halted
            or not any(seat.computer for seat in self.seats)
        ):
            return []
        return [seat for seat in self.awaited if seat.computer]

    @property
    def private(self) -> bool:
        return self.game.guild_id == games.NO_SERVER

    @property
    def over(self) -> bool:
        return self.game.status in ("finished", "cancelled")

    @property
    def rules(self) -> AnyRules:
        return self.hosted.rules

    @property
    def step(self) -> Step:
        if self.open_step is None:
            raise Refused(self._why_not_playing())
        return self.open_step

    @property
    def settings(self) -> dict[str, str]:
        return msgspec.json.decode(self.game.settings, type=dict[str, str])

    @property
    def billing(self) -> Billing:
        return self.rules.billing(self.settings)

    @cached_property
    def state(self) -> Any:
        return self.state_at(self.step)

    @cached_property
    def phase(self) -> Phase:
        return self.rules.phase(self.view(None))

    def phase_at(self, step: Step) -> Phase:
        return self.rules.phase(self.rules.view(self.state_at(step), None))

    def state_at(self, step: Step) -> Any:
        return msgspec.json.decode(step.state, type=self.rules.state_type)

    def events_at(self, step: Step) -> Any:
        return msgspec.json.decode(step.events, type=self.rules.events_type) if step.events else None

    def view(self, side: str | None) -> Any:
        return self.rules.view(self.state, side)

    def seat(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def player(self, user_id: int) -> Seat:
        """The user's seat in a game that is being played, or a refusal that says why there is none."""
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refused(
                f"You are not playing in game #{self.game.id}. You can start your own with `/game new`."
            )
        self.must_be_playing()
        return seat

    def captaining(self, user_id: int) -> Seat:
        """The user's seat, for something that binds the whole side."""
        seat = self.player(user_id)
        if seat != self.captain(seat):
            raise Refused(f"That is for your captain, {name_of(self.captain(seat).id)}.")
        return seat

    def must_be_playing(self) -> None:
        if self.game.status != "playing":
            raise Refused(self._why_not_playing())

    def _why_not_playing(self) -> str:
        how = {"lobby": "has not started: it is waiting for a player", "cancelled": "was cancelled"}
        return f"Game #{self.game.id} {how.get(self.game.status, 'is over')}."

    def draft(self, seat: Seat) -> steps.Draft:
        return self.drafts.get(seat.id) or steps.Draft(seat.id)

    def team(self, seat: Seat) -> list[Seat]:
        """A side's seats. The first is its captain's, and holds the side's orders."""
        return [other for other in self.seats if other.side == seat.side]

    def captain(self, seat: Seat) -> Seat:
        return self.team(seat)[0]

    @property
    def captains(self) -> list[Seat]:
        return [seat for seat in self.seats if seat == self.captain(seat)]

    def lines(self, seat: Seat) -> Draft:
        """The orders of this seat's side."""
        return msgspec.json.decode(self.draft(self.captain(seat)).lines, type=Draft)

    def briefing(self, seat: Seat) -> Briefing:
        if seat.side not in self.study.briefings:
            self.study.briefings[seat.side] = self.rules.briefing(self.view(seat.side))
        return self.study.briefings[seat.side]

    def review(self, seat: Seat, lines: Draft | None = None) -> Review:
        """Of these orders, or else of the side's saved ones."""
        key = seat.side, self.lines(seat) if lines is None else lines
        if key not in self.study.reviews:
            self.study.reviews[key] = self.rules.review(self.view(seat.side), key[1])
        return self.study.reviews[key]

    def studied(self, seats: Iterable[Seat], briefed: bool = False) -> Study:
        for seat in seats:
            self.review(seat)
            if briefed:
                self.briefing(seat)
        return self.study

    def set_lines(self, seat: Seat, lines: Draft) -> None:
        captain = self.captain(seat)
        self.drafts[captain.id] = replace(self.draft(captain), lines=to_json(lines))

    @property
    def orders(self) -> dict[str, Draft]:
        return {seat.side: self.lines(seat) for seat in self.seats}

    def to_move(self, seat: Seat) -> bool:
        return seat.side in self.phase.acting

    def acts(self, seat: Seat) -> bool:
        """Whether the step waits for this seat."""
        return self.to_move(seat) and (
            len(self.seats) == len(self.rules.about.sides) or teams.is_needed(self, seat)
        )

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if self.acts(seat) and not self.draft(seat).ready]

    def readiness(self, seat: Seat) -> str:
        return "ready" if self.draft(seat).ready else "not ready" if self.acts(seat) else "waiting"

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other.side != seat.side]

    def side_name(self, seat: Seat) -> str:
        side = self.rules.about.side(seat.side)
        return f"{side.badge} {side.name}"

    def title_of(self, seat: Seat) -> str:
        return self.rules.about.side(seat.side).name

    def who(self, seat: Seat) -> str:
        return f"{self.side_name(seat)} ({name_of(seat.id) if seat.user_id else 'no player'})"

    @property
    def lineup(self) -> str:
        sides = (
            [name_of(each.id) if each.user_id else "*open seat*" for each in self.team(seat)]
            for seat in self.captains
        )
        return " v ".join(", ".join(team) for team in sides)

    @property
    def waited_for(self) -> str:
        """Those who are not ready, by side."""
        awaited = self.awaited
        late = {
            self.side_name(seat): [name_of(each.id) for each in awaited if each.side == seat.side]
            for seat in awaited
        }
        return listed([f"{side} ({', '.join(names)})" for side, names in late.items()])

    def whole_side(self, seat: Seat) -> str:
        names = [name_of(each.id) for each in self.team(seat) if each.user_id]
        return f"{self.side_name(seat)} ({listed(names) or 'no player'})"

    def button(self, label: str, action: Action, value: int = 0, tone: Tone = "plain") -> Button:
        return Button(label, action, self.game.id, self.game.step_id or 0, value, tone)

    def seat_button(self, seat: Seat) -> Button:
        return self.button(f"Take {self.title_of(seat)}'s Seat", "take-seat", seat.id, "go")
