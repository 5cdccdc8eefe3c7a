"""Queueing posts inside the transaction that they announce. `delivery` hands them to a front."""

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, game_button
from bot.host.core.table import Table, to_json
from bot.host.messages import announcements
from db import community, people, posts, servers
from db.database import Transaction
from db.games import Seat

NO_GAME = 0  # stands for the game of a post that has none


async def to_thread(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    if not table.private:
        await posts.add(tx, table.game.id, "thread", None, to_json(notice), host.now())
    if notice.board or (table.over and not notice.extras):
        text = f"**Game #{table.game.id}**, which you follow\n{notice.text}"
        stop = game_button(table.game, "Unfollow", "follow")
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
        await posts.add(
            tx, table.game.id, "card", None, to_json(announcements.card(visible.game(table))), host.now()
        )


async def post_whole_game_film(host: Host, tx: Transaction, table: Table) -> None:
    if table.game.status == "finished" and (notice := announcements.whole_game_film(visible.turn(table))):
        await to_thread(host, tx, table, notice)
