"""Where a game is posted, and what to do when its thread or channel is lost."""

from collections.abc import Sequence

from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines, mark
from bot.host.core.pace import DAY
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import outbox
from db import games, posts, servers
from db.database import Transaction
from db.games import Game
from engine.text import listed

_ARCHIVED_AT_ONCE = 10


async def move_game(host: Host, tx: Transaction, table: Table, channel_id: int, news: str = "") -> None:
    """Give a game a new card and thread, where its waiting posts then go."""
    await games.rehouse(tx, table.game.id, channel_id)
    await posts.hurry(tx, table.game.id, host.now())
    await outbox.update_card(host, tx, table)
    if table.open_step:
        earlier = "`/game report` shows earlier turns, and `/game export` their seals."
        await outbox.to_thread(host, tx, table, Notice(lines(news, f"🧵 The game goes on here. {earlier}")))
        await outbox.update_card(host, tx, table)  # again, now that it can link to the thread


async def thread_lost(host: Host, game_id: int) -> None:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        await move_game(host, tx, table, table.game.channel_id, "This game's thread was deleted or locked.")


async def channel_lost(host: Host, game_id: int, missing: Sequence[str]) -> None:
    """Tell the players and the umpire, once. `missing` names the permissions, if they are known."""
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        if table.clock.cut_off or (await servers.get(tx, table.game.guild_id)).removed_at:
            return
        table.clock.cut_off = True
        await save_table(tx, table)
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
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        table.clock.cut_off = False
        await save_table(tx, table)


async def retry_posts(host: Host, guild_id: int) -> None:
    """A moderator may just have mended something, so a server's waiting posts need wait no longer."""
    async with host.db.transaction() as tx:
        for game_id in (outbox.NO_GAME, *(game.id for game in await games.in_guild(tx, guild_id, -1))):
            await posts.hurry(tx, game_id, host.now())


async def card_posted(host: Host, game_id: int, message_id: int) -> None:
    async with host.db.transaction(brief=True) as tx:
        await games.set_card(tx, game_id, message_id)


async def thread_opened(host: Host, game_id: int, thread_id: int) -> None:
    async with host.db.transaction() as tx:
        await games.set_thread(tx, game_id, thread_id)


async def threads_to_archive(host: Host, crowded_guild_id: int | None = None) -> list[Game]:
    """Players have a day to talk a game over, unless their server has no room for another thread."""
    ended_before = host.now() if crowded_guild_id else host.now() - DAY
    async with host.db.transaction() as tx:
        return await games.threads_to_archive(tx, ended_before, crowded_guild_id, _ARCHIVED_AT_ONCE)


async def thread_archived(host: Host, game_id: int) -> None:
    async with host.db.transaction() as tx:
        await games.set_archived(tx, game_id)
