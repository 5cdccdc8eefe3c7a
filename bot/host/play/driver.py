"""Driving a game on as far as it can go without a person. Every front calls this after anything that it passes in."""

from collections.abc import Awaitable, Callable

from bot.host.core.host import Host
from bot.host.messages import delivery, outbox
from bot.host.play import computer, turns


async def play_on(
    host: Host,
    game_id: int,
    send_posts: Callable[[], Awaitable[None]],
    stopping: Callable[[], bool] = lambda: False,
) -> None:
    """Resolve whatever is locked and let the computer move, until a person is waited for.

    The front's `send_posts` is called after each move, so that no result waits while the computer thinks.
    """
    if game_id == outbox.NO_GAME:
        await send_posts()
        return
    await turns.advance(host, game_id)
    await send_posts()
    async with host.computer_locks[game_id]:
        while not stopping() and await computer.play(host, game_id):
            await turns.advance(host, game_id)
            await send_posts()


async def games_left_undone(host: Host) -> list[int]:
    """Those that a restart or a failure left with a step to resolve or a post to send."""
    return [*await turns.games_locked(host), *await delivery.games_waiting(host)]
