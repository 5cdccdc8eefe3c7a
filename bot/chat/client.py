"""The Discord client: it connects, and passes events to the parts that handle them."""

import asyncio
import hashlib
import json
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat.courier import Courier
from bot.chat.dms import DmReader
from bot.chat.interactions import Responder
from bot.chat.permissions import INVITE_PERMISSIONS
from bot.chat.slash.community import add_community_commands
from bot.chat.slash.game import add_commands
from bot.chat.slash.umpire import add_umpire_commands
from bot.chat.timekeeper import DeadlineWatcher
from bot.chat.transport import Pacer, forget_spent_limits
from bot.host.admin import removal
from bot.host.community import season
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure

SWEEP_SECONDS = 5
_SECONDS_TO_FINISH = 5
_LONGEST_RATE_LIMIT = 30.0  # after a longer one a post is tried again later, and its game's others go on


class SealedOrders(discord.AutoShardedClient):
    def __init__(self, host: Host, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **{"http_trace": Pacer().trace, "max_ratelimit_timeout": _LONGEST_RATE_LIMIT, **options},
        )
        self.host = host
        self.courier = Courier(self, host)
        self.responder = Responder(host, self.courier)
        self.dm_reader = DmReader(self, host, self.courier, self.responder.throttle)
        self.responder.read_missed = self.dm_reader.read_missed
        self.deadline_watcher = DeadlineWatcher(host, self.courier, self.dm_reader)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_command_error)
        add_commands(self.tree, self.responder)
        add_umpire_commands(self.tree, self.responder)
        add_community_commands(self.tree, self.responder)
        self.sweep = self._every_few_seconds("looking for waiting posts", self.courier.start_sweep)
        self._loops = (
            self._every_few_seconds("noting the time", self.deadline_watcher.beat),
            self._every_few_seconds("reading DMs again", self.dm_reader.retry),
            self._every_few_seconds("keeping time", self.deadline_watcher.keep_time),
            self._every_few_seconds("making up lost time", self.deadline_watcher.make_up_time),
            self._every_few_seconds("running leagues", partial(season.advance_all, host)),
            self._every_few_seconds("forgetting rate limits", partial(forget_spent_limits, self)),
            self.sweep,
        )

    async def setup_hook(self) -> None:
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("To add the bot to a server, open %s", invite)
        await self._sync_commands()
        for loop in self._loops:
            loop.start()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await self.host.recall("commands") != digest:
            await self.tree.sync()
            await self.host.remember("commands", digest)

    def _every_few_seconds(self, doing: str, work: Callable[[], Awaitable[None]]) -> tasks.Loop[Any]:
        @tasks.loop(seconds=SWEEP_SECONDS)
        async def loop() -> None:
            await self.wait_until_ready()
            try:
                await work()
            except Exception as error:
                log_failure(doing, error)
            if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
                loop.restart()  # or it would make up every round that it has missed

        return loop

    async def close(self) -> None:
        """Let answers that are under way finish. Whatever is cut short is picked up at the next start."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.courier.active_jobs.finish(), _SECONDS_TO_FINISH)
        for loop in self._loops:
            loop.cancel()
        for pool in (self.courier.card_keeper.pool, self.courier.pool, self.deadline_watcher.pool):
            pool.stop()
        await super().close()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.deadline_watcher.shards_away.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        if shard_id == 0:  # the shard that carries DMs
            self.dm_reader.forget()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.deadline_watcher.shards_away.discard(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.deadline_watcher.shards_away.discard(shard_id)
        if shard_id == 0:
            log.info("Connected as %s", self.user)
            try:
                await (
                    self.deadline_watcher.beat()
                )  # first, so that answers give deadlines with the lost time added
            except Exception as error:
                if not could_not_save(error):
                    raise
            await self.dm_reader.catch_up()

    async def on_ready(self) -> None:
        if not self.deadline_watcher.shards_away:
            await removal.reconcile(self.host, {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await removal.set_present(self.host, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removal.set_present(self.host, guild.id, present=False)

    async def on_message(self, message: discord.Message) -> None:
        await self.dm_reader.take(message)

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        if payload.message.edited_at:
            await self.dm_reader.take(payload.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.responder.take(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_failure(f"handling {event_method}", error)

    async def _on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        log_failure("running a command", error.__cause__ or error)
