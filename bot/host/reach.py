"""When a game's thread or channel can no longer be posted in."""

from collections.abc import Sequence

from bot.host import outbox
from bot.host.host import Host
from bot.host.notices import Notice, lines, mark
from bot.host.table import Table
from db import games, posts, servers
from db.database import Transaction
from engine.text import listed


async def rehouse(host: Host, tx: Transaction, table: Table, channel_id: int, news: str = "") -> None:
    """Give a game a new card and thread, where its waiting posts then go."""
    await games.rehouse(tx, table.game.id, channel_id)
    await posts.hurry(tx, table.game.id, host.now())
    await outbox.update_card(host, tx, table)
    if table.open_step:
        earlier = "`/game report` shows earlier turns, and `/game export` their seals."
        await outbox.to_thread(host, tx, table, Notice(lines(news, f"🧵 The game goes on here. {earlier}")))
        await outbox.update_card(host, tx, table)  # again, now that it can link to the thread


async def thread_lost(host: Host, game_id: int) -> None:
    async with host.table(game_id) as table, host.db.transaction() as tx:
        await rehouse(host, tx, table, table.game.channel_id, "This game's thread was deleted or locked.")


async def channel_lost(host: Host, game_id: int, missing: Sequence[str]) -> None:
    """Tell the players and the umpire, once. `missing` names the permissions, if they are known."""
    async with host.table(game_id) as table, host.db.transaction() as tx:
        if table.clock.cut_off or (await servers.get(tx, table.game.guild_id)).removed_at:
            return
        table.clock.cut_off = True
        await table.save(tx)
        cause = (
            f"I lack {listed(missing)} there" if missing else "it is gone, or I have lost a permission there"
        )
        text = lines(
            f"⚠️ I can't post game #{game_id} in {mark('channel', table.game.channel_id)}: {cause}.",
            "Play goes on by DM, and `/game report` shows each result. The posts wait, and I try hourly for a week.",
            "A moderator can mend it (`/umpire setup` names what is missing) or use `/umpire move`.",
        )
        await outbox.to_umpire(host, tx, table, Notice(text))
        for seat in (seat for seat in table.seats if seat.joined):
            await outbox.to_seat(host, tx, seat, Notice(text))


async def channel_regained(host: Host, game_id: int) -> None:
    async with host.table(game_id) as table, host.db.transaction() as tx:
        table.clock.cut_off = False
        await table.save(tx)


async def try_again(host: Host, guild_id: int) -> None:
    """A moderator may just have mended something, so a server's waiting posts need wait no longer."""
    async with host.db.transaction() as tx:
        for game_id in (outbox.NO_GAME, *(game.id for game in await games.in_guild(tx, guild_id, -1))):
            await posts.hurry(tx, game_id, host.now())
