"""`doctor --online`: trying, with the real token, each thing that a game needs from Discord."""

import asyncio
from collections.abc import AsyncIterator

import discord

from bot.chat.layout import Page
from bot.chat.permissions import INVITE_PERMISSIONS, missing_from
from bot.chat.serve import BAD_TOKEN
from bot.chat.transport import DMS_CLOSED, TRANSPORT_ERRORS
from bot.host.admin.upkeep import Finding
from bot.host.core.notices import Attachment
from engine.text import listed

_SECONDS = 60
_TEXT = "This is a test by `doctor --online`."


async def examine(
    token: str, picture: Attachment, channel_id: int | None, user_id: int | None
) -> list[Finding]:
    """It opens no gateway connection, so it is safe while the bot is serving."""
    found: list[Finding] = []
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30)
    try:
        async with client, asyncio.timeout(_SECONDS):
            await client.login(token)
            assert client.application
            found += [("ok", f"Logged in as {client.user}."), *_settings_of(client.application)]
            if channel_id is None:
                return [
                    *found,
                    ("note", "Add --channel and a channel's id to try a picture, a thread and a DM."),
                ]
            page = Page(_TEXT, picture=picture, heading="**Sealed Orders**", box="plain")
            async for finding in _try_channel(client, channel_id, page):
                found.append(finding)
            team = client.application.team
            owner_id = (team and team.owner_id) or client.application.owner.id
            found.append(await _try_dm(client, user_id or owner_id, page))
    except discord.LoginFailure:
        found.append(("fault", BAD_TOKEN))
    except TRANSPORT_ERRORS as error:
        found.append(("fault", f"Could not finish talking to Discord: {_why(error)}. Check the network."))
    return found


def _why(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"{error.text[:100]} (status {error.status}, code {error.code})"
    return type(error).__name__


def _settings_of(application: discord.AppInfo) -> list[Finding]:
    found = []
    if application.bot_require_code_grant:
        found.append(
            ("fault", "Turn off Requires OAuth2 Code Grant on the Bot page, or the invite link fails.")
        )
    if application.interactions_endpoint_url:
        found.append(
            (
                "fault",
                "Clear the Interactions Endpoint URL under General Information, or no command reaches the bot.",
            )
        )
    if application.bot_public:
        found.append(("note", "Public Bot is on, so anyone can add this bot to their server."))
    if application.user_integration_config:
        found.append(
            ("note", "User Install is on, but the bot works only in servers. Turn it off under Installation.")
        )
    install = (
        application.guild_integration_config and application.guild_integration_config.oauth2_install_params
    )
    if install and ("bot" not in install.scopes or missing_from(install.permissions)):
        found.append(
            (
                "note",
                "The Add App button does not ask for all that games need. Under Installation, give Guild Install the "
                f"scopes bot and applications.commands, and {listed(missing_from(discord.Permissions.none()))}.",
            )
        )
    if all(verdict != "fault" for verdict, _ in found):
        found.insert(0, ("ok", "The application's settings let the bot work."))
    return found


async def _try_channel(client: discord.Client, channel_id: int, page: Page) -> AsyncIterator[Finding]:
    try:
        channel = await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)
        yield (
            "fault",
            f"The bot cannot see channel {channel_id}. Check the id, and that the bot was added: {invite}",
        )
        return
    if not isinstance(channel, discord.TextChannel):
        yield (
            "fault",
            f"Channel {channel_id} is not an ordinary text channel, so games could have no threads there.",
        )
        return
    guild = await client.fetch_guild(channel.guild.id, with_counts=False)
    channel.guild = guild  # which has the roles that its permissions depend on
    if missing := missing_from(
        channel.permissions_for(await guild.fetch_member(client.user.id if client.user else 0))
    ):
        yield "fault", f"In #{channel.name} the bot lacks {listed(missing)}."
    else:
        yield "ok", f"The bot has every permission that it needs in #{channel.name}."
    step = "post a picture"
    try:
        message = await channel.send(silent=True, **page.arguments())
        yield "ok", "It posted a picture."
        step = "read the channel's history"
        if message not in [
            each async for each in channel.history(after=discord.Object(message.id - 1), limit=5)
        ]:
            yield "fault", "It cannot read its own post back. Give it Read Message History."
        step = "open a thread and post in it"
        thread = await channel.create_thread(
            name="Sealed Orders test", message=message, auto_archive_duration=60
        )
        await thread.send(f"{_TEXT} You can delete this thread.", silent=True)
        step = "archive its thread"
        await client.http.edit_channel(thread.id, archived=True)
        yield "ok", "It opened a thread, posted in it and archived it."
    except discord.HTTPException as error:
        yield "fault", f"It could not {step}: {_why(error)}."


async def _try_dm(client: discord.Client, user_id: int, page: Page) -> Finding:
    try:
        await (await client.create_dm(discord.Object(user_id))).send(**page.arguments())
    except discord.HTTPException as error:
        advice = (
            " They must share a server with the bot, and allow DMs from it."
            if error.code in DMS_CLOSED
            else ""
        )
        return "fault", f"It could not DM user {user_id}: {_why(error)}.{advice}"
    return "ok", f"It sent a DM to user {user_id}."
