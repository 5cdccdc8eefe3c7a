"""Whoever has opened a link, and how much of each step they may see."""

import hashlib
from dataclasses import dataclass

from bot.host.core import rights, visible
from bot.host.core.host import Host
from bot.host.core.notices import Refused
from bot.host.core.table import Table
from bot.host.core.views import SeatView, TurnView
from bot.host.seating import links
from db import steps
from db.games import Seat
from db.steps import Step


@dataclass(frozen=True)
class Reader:
    user_id: int
    seat: Seat | None  # None for a spectator
    table: Table

    @property
    def playing(self) -> bool:
        return self.seat is not None and self.table.game.status == "playing"

    def seat_view(self) -> SeatView:
        if self.seat is None:
            raise Refused("This link is a spectator's. A player's card has one for their seat.")
        rights.must_be_playing(self.table)
        return visible.to_seat(self.table, self.seat)

    def side_at(self, step: Step) -> str | None:
        if self.seat is None:
            return visible.through_fog(self.table, 0, step.turn)
        return visible.through_fog(self.table, self.user_id, step.turn) or self.seat.side

    @property
    def draft_stamp(self) -> str:
        return _digest(self.seat and (self.table.lines(self.seat), self.table.draft(self.seat)))

    @property
    def stamp(self) -> str:
        """It changes with what this reader sees, and so not when the other side drafts an order."""
        view = visible.to_anyone(self.table)
        ready = view.ready if isinstance(view, TurnView) else []
        game, clock = view.game, view.clock
        shown = game.step_id, game.status, game.locked, game.halted, clock.due, clock.pause, clock.vacant
        return _digest((shown, view.seats, ready, self.draft_stamp))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


async def with_link(host: Host, secret: str) -> Reader:
    """Raises DeadLink."""
    link, table = await links.opened(host, secret)
    return Reader(link.user_id, table.seat(link.seat_id), table)


async def after_change(host: Host, secret: str, stamp: str) -> None:
    """Returns once the reader's stamp is no longer this one."""
    game_id = (await links.found(host, secret)).game_id
    while True:
        changed = host.changes.next_in(game_id)
        if (await with_link(host, secret)).stamp != stamp:
            return
        await changed.wait()


async def step_of(host: Host, reader: Reader, step_id: int) -> Step:
    async with host.db.snapshot() as tx:
        step = await steps.get(tx, step_id)
    if step is None or step.game_id != reader.table.game.id:
        raise Refused("This game has no such turn.")
    return step
