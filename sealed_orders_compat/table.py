"""The jobs that `Table` did before they were shared out, and the host's members that went with them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from bot.host.core import alarms, names, rights, storage, table, visible
from bot.host.core.catalog import Catalog, Hosted
from bot.host.core.clock import Alarm
from bot.host.core.host import Host
from bot.host.core.notices import Action, Button, Tone, game_button
from bot.host.core.workers import Workers
from bot.host.messages import announcements
from db.database import Transaction
from db.games import Game, Seat
from db.steps import DraftRow, Step
from engine.dice import KeyedDice
from engine.players import AnyPlayers, Level
from engine.protocol import Briefing, Draft, Review
from sealed_orders_compat.standins import StandIn


@dataclass
class Study:
    briefings: dict[str, Briefing] = field(default_factory=dict)
    reviews: dict[tuple[str, Draft], Review] = field(default_factory=dict)


class Table(table.Table, metaclass=StandIn):
    def __init__(
        self,
        hosted: Hosted,
        game: Game,
        seats: list[Seat],
        open_step: Step | None,
        drafts: dict[int, DraftRow],
        study: Study | None = None,
    ) -> None:
        super().__init__(hosted, game, seats, open_step, drafts)
        self.study = study or Study()


class TableMembers(table.Table):
    @staticmethod
    async def load(tx: Transaction, catalog: Catalog, game_id: int) -> table.Table:
        return await storage.load_table(tx, catalog, game_id)

    async def save(self, tx: Transaction) -> None:
        await storage.save_table(tx, self)

    async def wind(self, tx: Transaction, now: float) -> None:
        await alarms.restart_clock(tx, self, now)

    @property
    def alarm(self) -> tuple[float, Alarm] | None:
        return alarms.next_alarm(self)

    def events_at(self, step: Step) -> Any:
        return msgspec.json.decode(step.events, type=self.rules.events_type) if step.events else None

    def player(self, user_id: int) -> Seat:
        return rights.player(self, user_id)

    def captaining(self, user_id: int) -> Seat:
        return rights.captain(self, user_id)

    def must_be_playing(self) -> None:
        rights.must_be_playing(self)

    @cached_property
    def study(self) -> Study:
        return Study()

    def briefing(self, seat: Seat) -> Briefing:
        if seat.side not in self.study.briefings:
            self.study.briefings[seat.side] = self.rules.briefing(self.view(seat.side))
        return self.study.briefings[seat.side]

    def review(self, seat: Seat, lines: Draft | None = None) -> Review:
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

    def readiness(self, seat: Seat) -> str:
        return names.readiness(visible.turn(self), seat)

    def side_name(self, seat: Seat) -> str:
        return names.side_name(self, seat)

    def title_of(self, seat: Seat) -> str:
        return names.side_title(self, seat)

    def who(self, seat: Seat) -> str:
        return names.side_and_player(self, seat)

    def whole_side(self, seat: Seat) -> str:
        return names.side_and_team(self, seat)

    @property
    def lineup(self) -> str:
        return names.lineup(self)

    @property
    def waited_for(self) -> str:
        return names.waited_for(visible.turn(self))

    def button(self, label: str, action: Action, value: int = 0, tone: Tone = "plain") -> Button:
        return game_button(self.game, label, action, value, tone)

    def seat_button(self, seat: Seat) -> Button:
        return announcements.seat_button(visible.game(self), seat)


class HostMembers(Host):
    async def study(self, table: TableMembers, seat: Seat, briefed: bool = False) -> None:
        table.study = await self.workers.run(table.studied, [seat], briefed)


class WorkersMembers(Workers):
    async def orders(self, players: AnyPlayers, level: Level, view: Any, seed: bytes) -> str:
        return await self.run(players.orders, level, view, KeyedDice(seed))
