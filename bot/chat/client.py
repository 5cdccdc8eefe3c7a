"""The Discord client: it connects, and passes events to the parts that handle them."""

import hashlib
import json
import sys
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat.commands import INVITE_PERMISSIONS, add_commands
from bot.chat.courier import Courier
from bot.chat.dms import Letterbox
from bot.chat.interactions import Desk
from bot.host.host import Host, log, log_failure

SWEEP_SECONDS = 5


class SealedOrders(discord.AutoShardedClient):
    def __init__(self, host: Host, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.host = host
        self.courier = Courier(self, host)
        self.letterbox = Letterbox(self, host, self.courier)
        self.desk = Desk(host, self.courier)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        add_commands(self.tree, self.desk)

    async def setup_hook(self) -> None:
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("To add the bot to a server, open %s", invite)
        await self._sync_commands()
        self.sweep.start()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await self.host.recall("commands") != digest:
            await self.tree.sync()
            await self.host.remember("commands", digest)

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        try:
            await self.courier.sweep()
        except Exception as error:
            log_failure("looking for waiting posts", error)

    @sweep.before_loop
    async def _when_connected(self) -> None:
        await self.wait_until_ready()

    async def close(self) -> None:
        self.sweep.cancel()
        await super().close()

    async def on_shard_ready(self, shard_id: int) -> None:
        if shard_id == 0:  # the shard that carries DMs
            log.info("Connected as %s", self.user)
            await self.letterbox.catch_up()

    async def on_message(self, message: discord.Message) -> None:
        await self.letterbox.take(message)

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        if payload.message.edited_at:
            await self.letterbox.take(payload.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.desk.take(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_failure(f"handling {event_method}", error)
