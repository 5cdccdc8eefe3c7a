"""Saving orders as it was done before `submit`: with the table already locked, and the answer made afterwards."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Notice
from bot.host.core.table import Table
from bot.host.core.workers import Workers
from bot.host.play import orders, replies, submit
from db.games import Seat
from db.inbox import Letter


async def save(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None, note: str = ""
) -> Callable[[], Awaitable[Notice]]:
    return partial(replies.to_submission, host, await submit.store(host, table, seat, request, letter), note)


async def apply(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None, note: str = ""
) -> Notice:
    answer = await save(host, table, seat, request, letter, note)
    return await answer()


async def forecast(table: Table, seat: Seat, workers: Workers | None = None) -> str:
    view = visible.to_seat(table, seat)
    if not (view.orders and view.to_move):
        return ""
    return await (workers or Workers()).run(view.hosted.aids.forecast, view.position, view.orders)


def edited(table: Table, seat: Seat, request: Request) -> orders.Edit:
    return orders.edited(visible.to_seat(table, seat), table.draft(seat), request)
