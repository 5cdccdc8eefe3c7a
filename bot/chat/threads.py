"""Opening a game's thread, and archiving it when the game is over, since a server can have only so many."""

import discord

from bot.chat.layout import clipped
from bot.chat.transport import unless_refused
from bot.host.admin import channels
from bot.host.core.host import Host
from bot.host.core.seated import SeatedGame
from engine.text import unescaped

_HAS_THREAD = 160004


async def open_for(client: discord.Client, host: Host, table: SeatedGame, card_id: int | None) -> int:
    game = table.game
    players = " v ".join(seat.name or "?" for seat in table.captains)
    name = clipped(f"#{game.id} {unescaped(table.description.name)}: {players}", 100)
    channel = client.get_channel(game.channel_id) or await client.fetch_channel(game.channel_id)
    assert isinstance(channel, discord.TextChannel)
    try:
        thread = await channel.create_thread(
            name=name,
            message=discord.Object(card_id) if card_id else None,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,
        )
        thread_id = thread.id
    except discord.HTTPException as error:
        if card_id and isinstance(error, discord.NotFound):
            return await open_for(client, host, table, None)
        if not card_id or error.code != _HAS_THREAD:
            raise
        thread_id = card_id  # a thread shares the id of the message it hangs from
    await channels.thread_opened(host, game.id, thread_id)
    return thread_id


async def archive_finished(client: discord.Client, host: Host, crowded_guild_id: int | None = None) -> bool:
    """Whether there were any. A bot needs no permission to archive its own threads."""
    finished = await channels.threads_to_archive(host, crowded_guild_id)
    for game in finished:
        with unless_refused():
            await client.http.edit_channel(game.thread_id or 0, archived=True)
        await channels.thread_archived(host, game.id)
    return bool(finished)
