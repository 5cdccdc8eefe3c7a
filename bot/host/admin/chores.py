"""Small jobs that keep a serving bot lean. A front calls `tidy` every few seconds."""

from bot.host.core.host import Host
from bot.host.core.priority import in_background
from db import facts, games, posts, steps

_UNPRUNED = "unpruned_up_to"
_GAMES_AT_ONCE = 10


async def tidy(host: Host) -> None:
    host.retire_idle_workers()
    with in_background():
        if host.db.needs_scrub:
            await host.db.scrub()
        await _prune_old_games(host)


async def _prune_old_games(host: Host) -> None:
    """Games from before format 7 still hold their sent posts and undo history."""
    async with host.db.transaction() as tx:
        if (noted := await facts.get(tx, _UNPRUNED)) is None:
            await facts.put(tx, _UNPRUNED, noted := str(await games.last_id(tx)))
    last = int(noted)
    for game_id in range(last, max(0, last - _GAMES_AT_ONCE), -1):
        async with host.db.transaction() as tx:
            await posts.prune(tx, game_id)
            for step_id in await steps.closed_in(tx, game_id):
                await steps.forget_undos(tx, step_id)
            await facts.put(tx, _UNPRUNED, str(game_id - 1))
