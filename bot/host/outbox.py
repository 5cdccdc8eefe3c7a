"""Stored posts: queued inside the transaction that they announce, and handed to a front to send."""

import msgspec

from bot.host import announcements, pictures
from bot.host.host import Host
from bot.host.marks import Style as Style
from bot.host.marks import filled_in as filled_in
from bot.host.notices import BoardRef, Notice, ping
from bot.host.table import Table, to_json
from db import community, games, inbox, people, posts, servers
from db.database import Transaction
from db.games import Game as Game
from db.games import Seat as Seat
from db.posts import Post as Post
from render.protocol import Picture as Picture

NO_GAME = 0  # stands for the game of a post that has none
_LONGEST_WAIT = 3600
_GIVE_UP_AFTER = 180  # failures: about a week of hourly tries


async def to_thread(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    if not table.private:
        await posts.add(tx, table.game.id, "thread", None, to_json(notice), host.now())
    if notice.board or (table.over and not notice.extras):
        text, stop = (
            f"**Game #{table.game.id}**, which you follow\n{notice.text}",
            table.button("Unfollow", "follow"),
        )
        for user_id in await community.followers(tx, table.game.id):
            await to_user(host, tx, table, user_id, Notice(text, (stop,), notice.board))


async def to_seat(host: Host, tx: Transaction, seat: Seat, notice: Notice) -> None:
    if seat.user_id and not seat.computer:
        await posts.add(tx, seat.game_id, "seat", seat.id, to_json(notice), host.now())


async def to_user(host: Host, tx: Transaction, table: Table, user_id: int | None, notice: Notice) -> None:
    """A DM to someone who holds no seat. With no user, it goes to the server's owner."""
    if (user_id or 0) >= 0:
        await posts.add(tx, table.game.id, "user", None, to_json(notice), host.now(), user_id)


async def to_umpire(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    """To the game's umpire, or else whoever set the server up. They may be playing, so it holds no secret."""
    umpire = await people.umpire_of(tx, table.game.id)
    user_id = umpire.user_id if umpire else (await servers.get(tx, table.game.guild_id)).contact_id
    await to_user(host, tx, table, user_id, notice)


async def to_channel(host: Host, tx: Transaction, channel_id: int, notice: Notice) -> None:
    await posts.add(tx, NO_GAME, "channel", None, to_json(notice), host.now(), channel_id)


async def update_card(host: Host, tx: Transaction, table: Table) -> None:
    if not table.private:
        await posts.add(tx, table.game.id, "card", None, to_json(announcements.card(table)), host.now())


async def look_back(host: Host, tx: Transaction, table: Table) -> None:
    if notice := announcements.retrospect(table):
        await to_thread(host, tx, table, notice)


def notice_of(post: Post) -> Notice:
    return msgspec.json.decode(post.body, type=Notice)


async def games_waiting(host: Host, guild_id: int | None = None) -> list[int]:
    async with host.db.transaction() as tx:
        return await posts.games_waiting(tx, host.now(), guild_id)


async def next_post(host: Host, game_id: int) -> Post | None:
    """The next post to send. Each reader gets theirs in order, and one who cannot be reached holds up nobody else."""
    async with host.db.transaction() as tx:
        waiting = await posts.waiting(tx, game_id)
        game = await games.get(tx, game_id) if waiting else None
    held_up: set[tuple[str, int | None]] = set()
    if game and not (game.card_id or game.thread_id) and any(post.audience == "card" for post in waiting):
        held_up.add(("thread", None))  # it will hang from the card
    for post in waiting:
        reader = (post.audience, post.seat_id or post.address)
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


async def last_message(host: Host, post: Post) -> int:
    async with host.db.transaction() as tx:
        return await posts.last_message(tx, post)


async def page_sent(host: Host, post: Post, last: bool) -> None:
    post.pages_sent, post.tried_at, post.done = post.pages_sent + 1, None, last
    await _save(host, post)


async def try_later(host: Host, post: Post, at_least: float = 0) -> None:
    post.failures += 1
    post.due_at = host.now() + max(at_least, min(_LONGEST_WAIT, 2 ** min(post.failures, 12)))
    post.done = post.failures >= _GIVE_UP_AFTER
    await _save(host, post)


async def put_off(host: Host, post: Post, seconds: float) -> None:
    """Like `try_later`, when nothing has failed."""
    post.due_at = host.now() + seconds
    await _save(host, post)


async def drop(host: Host, post: Post) -> None:
    post.done = True
    await _save(host, post)


async def dms_closed(host: Host, post: Post) -> None:
    """Drop a DM that cannot be sent. If it was a call to act, call the player in the thread instead."""
    async with host.db.transaction() as tx:
        table = await Table.load(tx, host.catalog, post.game_id)
        notice, awaited = notice_of(post), table.awaited if table.game.status == "playing" else []
        for seat in (
            seat for seat in awaited if seat.id == post.seat_id and seat.id not in table.clock.vacant
        ):
            if notice.urgent:
                await to_thread(host, tx, table, Notice(f"{ping(seat.id)} {notice.text}", notice.buttons))
            elif notice.board and notice.board.step == table.step.id:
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


async def draw(host: Host, board: BoardRef) -> Picture:
    picture = await pictures.make(host, board)
    assert picture
    return picture
