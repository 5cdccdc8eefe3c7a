"""What the bot needs in a channel, in the words of Discord's own settings."""

from typing import Any

import discord
from discord import Interaction

from bot.host.core.notices import Refused, mark
from engine.text import listed

INVITE_PERMISSIONS = discord.Permissions(309237763072)


def missing_from(granted: discord.Permissions) -> list[str]:
    lacking = [name for name, wanted in INVITE_PERMISSIONS if wanted and not getattr(granted, name)]
    return [
        f"**{name.replace('read_messages', 'view_channel').replace('_', ' ').title()}**" for name in lacking
    ]


def missing_in(client: discord.Client, channel_id: int) -> list[str] | None:
    """None if there is no such text channel."""
    channel = client.get_channel(channel_id)
    return (
        missing_from(channel.permissions_for(channel.guild.me))
        if isinstance(channel, discord.TextChannel)
        else None
    )


def missing_for(interaction: Interaction, channel_id: int) -> list[str]:
    channel: Any = interaction.channel
    if channel_id == interaction.channel_id:
        if not isinstance(channel, discord.TextChannel):
            raise Refused("Start a game in an ordinary text channel, so that it can have its own thread.")
        return missing_from(interaction.app_permissions)
    missing = missing_in(interaction.client, channel_id)
    if missing is None:
        raise Refused(
            "This server's channel for games is gone. An umpire can pick another with `/umpire setup`."
        )
    return missing


def check_home(interaction: Interaction, channel_id: int) -> None:
    """Refuse a channel in which the bot could not run a game."""
    if missing := missing_for(interaction, channel_id):
        here = channel_id == interaction.channel_id
        where = "this channel" if here else mark("channel", channel_id)
        advice = "Ask a moderator, or try another channel." if here else "Ask a moderator."
        raise Refused(f"I can't run a game in {where} without {listed(missing)}. {advice}")
