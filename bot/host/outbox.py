"""Stored posts: queued inside the transaction that they announce, and handed to a front to send."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from bot.host import announcements
from bot.host.host import Host
from bot.host.notices import MARK, BoardRef, Notice
from bot.host.table import Table, to_json
from db import games, inbox, posts, steps
from db.database import Transaction
from db.games import Game as Game
from db.games import Seat as Seat
from db.posts import Post as Post
from render.protocol import Picture as Picture

_LONGEST_WAIT = 3600
_GIVE_UP_AFTER = 180  # failures: about a week of hourly tries


async def to_thread(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    await posts.add(tx, table.game.id, "thread", None, to_json(notice), host.now())


async def to_seat(host: Host, tx: Transaction, seat: Seat, notice: Notice) -> None:
    await posts.add(tx, seat.game_id, "seat", seat.id, to_json(notice), host.now())


async def update_card(host: Host, tx: Transaction, table: Table) -> None:
    await posts.add(tx, table.game.id, "card", None, to_json(announcements.card(table)), host.now())


def notice_of(post: Post) -> Notice:
    return msgspec.json.decode(post.body, type=Notice)


async def games_waiting(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await posts.games_waiting(tx, host.now())


async def next_post(host: Host, game_id: int) -> Post | None:
    """The next post to send. Each reader gets theirs in order, and one who cannot be reached holds up nobody else."""
    async with host.db.transaction() as tx:
        waiting = await posts.waiting(tx, game_id)
    held_up = set()
    for post in waiting:
        reader = (post.audience, post.seat_id)
        if reader not in held_up and post.due_at <= host.now():
            return post
        held_up.add(reader)
    return None


async def _save(host: Host, post: Post) -> None:
    async with host.db.transaction() as tx:
        await posts.save(tx, post)


async def about_to_send(host: Host, post: Post) -> None:
    """Noted first, so that after a crash we know to look before sending again."""
    if post.tried_at is None:
        post.tried_at = host.now()
        await _save(host, post)


async def page_sent(host: Host, post: Post, last: bool) -> None:
    post.pages_sent, post.tried_at, post.done = post.pages_sent + 1, None, last
    await _save(host, post)


async def try_later(host: Host, post: Post) -> None:
    post.failures += 1
    post.due_at = host.now() + min(_LONGEST_WAIT, 2 ** min(post.failures, 12))
    post.done = post.failures >= _GIVE_UP_AFTER
    await _save(host, post)


async def dms_closed(host: Host, post: Post) -> None:
    """Drop a DM that cannot be sent. If it was a call to act, call the player in the thread instead."""
    async with host.db.transaction() as tx:
        table = await Table.load(tx, host.catalog, post.game_id)
        board = notice_of(post).board
        if table.game.status == "playing" and board and board.step == table.step.id:
            for seat in (seat for seat in table.awaited if seat.id == post.seat_id):
                await to_thread(host, tx, table, announcements.unreachable(table, seat))
        post.done = True
        await posts.save(tx, post)


async def card_posted(host: Host, game_id: int, message_id: int) -> None:
    async with host.db.transaction() as tx:
        await games.set_card(tx, game_id, message_id)


async def thread_opened(host: Host, game_id: int, thread_id: int) -> None:
    async with host.db.transaction() as tx:
        await games.set_thread(tx, game_id, thread_id)


async def dm_opened(host: Host, user_id: int, channel_id: int, from_message_id: int) -> None:
    async with host.db.transaction() as tx:
        await inbox.meet(tx, inbox.Correspondent(user_id, channel_id, from_message_id))


@dataclass(frozen=True)
class Style:
    """How a front writes a player's name, a call for their attention, and a link to a game."""

    name: Callable[[Seat], str]
    ping: Callable[[Seat], str]
    link: Callable[[Game], str]


async def filled_in(host: Host, text: str, style: Style) -> tuple[str, list[int]]:
    """The text with its marks filled in, and the users that it calls."""
    words, called = {}, []
    async with host.db.transaction() as tx:
        for kind, number in dict.fromkeys(MARK.findall(text)):
            if kind == "link" and (game := await games.get(tx, int(number))):
                words[kind, number] = style.link(game)
            elif kind != "link" and (seat := await games.seat(tx, int(number))) and seat.user_id:
                words[kind, number] = (style.name if kind == "name" else style.ping)(seat)
                called += [seat.user_id] * (kind == "ping")
    return MARK.sub(lambda mark: words.get((mark[1], mark[2]), "someone"), text), called


async def draw(host: Host, board: BoardRef) -> Picture:
    async with host.db.transaction() as tx:
        step = await steps.get(tx, board.step)
        assert step
        table = await Table.load(tx, host.catalog, step.game_id)
    view = table.rules.view(table.state_at(step), board.side)
    names = {seat.side: seat.name or "" for seat in table.seats}
    return await asyncio.to_thread(
        table.hosted.painter.board, view, table.events_at(step), names, board.place
    )
