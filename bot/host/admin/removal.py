"""A server that removes the bot: its games wait for a while, and are then deleted."""

from collections.abc import Collection

from bot.host.core.host import Host
from bot.host.core.logs import log
from bot.host.core.notices import Notice, game_button, when
from bot.host.core.pace import DAY
from bot.host.messages import outbox
from bot.host.play import faults
from bot.host.timing import pauses
from db import games, posts, servers

KEPT_FOR = 30 * DAY


async def set_present(host: Host, guild_id: int, present: bool) -> None:
    async with host.db.transaction() as tx:
        server = await servers.get(tx, guild_id)
        if present == (server.removed_at is None):
            return
        running = [game.id for game in await games.in_guild(tx, guild_id, -1) if game.status == "playing"]
    for game_id in running:
        await (_resume if present else _pause)(host, game_id)
    # Last, so that the roll call finishes the work if a crash interrupts it.
    server.removed_at = None if present else host.now()
    async with host.db.transaction() as tx:
        await servers.save(tx, server)


async def _pause(host: Host, game_id: int) -> None:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        if table.over or (table.clock.pause and table.clock.pause.by == "removal"):
            return
        await pauses.pause(host, tx, table, "removal", KEPT_FOR)
        text = (
            f"⏸️ I was removed from the server of game #{game_id}, so it is paused. It goes on if I am added back. "
            f"Otherwise I delete it {when(host.now() + KEPT_FOR)}."
        )
        for seat in table.seats:
            await outbox.to_seat(host, tx, seat, Notice(text, (game_button(table.game, "Export", "export"),)))


async def _resume(host: Host, game_id: int) -> None:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        if table.clock.pause and table.clock.pause.by == "removal":
            await posts.hurry(tx, game_id, host.now())
            await pauses.resume(host, tx, table, "▶️ I am back in this server, so the game goes on.")


async def reconcile(host: Host, present: Collection[int]) -> None:
    """Catch up with removals and returns that happened while the bot was down."""
    async with host.db.transaction() as tx:
        known = await servers.every(tx)
    for server in known:
        if (server.guild_id in present) != (server.removed_at is None):
            await set_present(host, server.guild_id, server.guild_id in present)


async def purge(host: Host) -> None:
    async with host.db.transaction() as tx:
        due = await servers.removed_before(tx, host.now() - KEPT_FOR)
    for guild_id in due:
        async with host.db.transaction() as tx:
            deleted = await servers.purge(tx, guild_id)
        for game_id in deleted:
            faults.discard_cases(host, game_id)
        await host.db.scrub()
        log.info("Deleted %s games of a server that removed the bot", len(deleted))
