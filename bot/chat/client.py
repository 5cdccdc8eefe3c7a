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

from bot.chat import threads
from bot.chat.courier import Courier
from bot.chat.dms import DmReader
from bot.chat.interactions import Responder
from bot.chat.pacer import LONGEST_WAIT, Pacer, forget_spent_limits
from bot.chat.permissions import INVITE_PERMISSIONS
from bot.chat.slash.community import add_community_commands
from bot.chat.slash.dispatches import add_dispatch_commands
from bot.chat.slash.game import add_commands
from bot.chat.slash.umpire import add_umpire_commands
from bot.chat.status import add_status_command
from bot.chat.timekeeper import DeadlineWatcher
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.admin import chores, removal
from bot.host.community import deletions, ratings, season
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.priority import in_background

SWEEP_SECONDS = 5
_SECONDS_TO_FINISH = 5
_SECONDS_BETWEEN_SYNCS = 900  # after one fails


class SealedOrders(discord.AutoShardedClient):
    def __init__(self, host: Host, pacer: Pacer | None = None, **options: Any) -> None:
        self.pacer = pacer or Pacer()
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **{"http_trace": self.pacer.trace, "max_ratelimit_timeout": LONGEST_WAIT, **options},
        )
        self._next_sync: float | None = 0
        self.host = host
        self.courier = Courier(self, host)
        self.responder = Responder(host, self.courier)
        self.dm_reader = DmReader(self, host, self.courier, self.responder.throttle)
        self.responder.read_missed = self.dm_reader.read_missed
        self.courier.card_sent = self.dm_reader.move_bookmark
        self.deadline_watcher = DeadlineWatcher(host, self.courier, self.dm_reader, self.pacer)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self.responder.command_failed)
        add_commands(self.tree, self.responder)
        add_umpire_commands(self.tree, self.responder)
        add_community_commands(self.tree, self.responder)
        add_dispatch_commands(self.tree, self.responder)
        add_status_command(self.tree, self.responder, self.deadline_watcher)
        self.sweep = self._every_few_seconds("looking for waiting posts", self.courier.start_sweep)
        self._loops = (
            self._every_few_seconds("noting the time", self.deadline_watcher.beat),
            self._every_few_seconds("reading DMs again", self.dm_reader.retry),
            self._every_few_seconds("keeping time", self.deadline_watcher.keep_time),
            self._every_few_seconds("making up lost time", self.deadline_watcher.make_up_time),
            self._every_few_seconds("running leagues", partial(season.advance_all, host)),
            self._every_few_seconds("working out ratings", partial(ratings.refresh, host)),
            self._every_few_seconds("forgetting rate limits", partial(forget_spent_limits, self)),
            self._every_few_seconds("archiving threads", self._archive_threads),
            self._every_few_seconds("tidying up", partial(chores.tidy, host)),
            self._every_few_seconds("registering commands", self._sync_commands),
            self.sweep,
        )

    async def setup_hook(self) -> None:
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("To add the bot to a server, open %s", invite)
        await self._sync_commands()
        for loop in self._loops:
            loop.start()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it. Games go on with the old ones if it fails."""
        if self._next_sync is None or self.host.now() < self._next_sync:
            return
        self._next_sync = self.host.now() + _SECONDS_BETWEEN_SYNCS
        payload = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        try:
            if await self.host.recall("commands") != digest:
                await self.tree.sync()
                await self.host.remember("commands", digest)
            self._next_sync = None
        except TRANSPORT_ERRORS as error:
            log.warning("Could not sync the slash commands with Discord, and will try again: %s", error)
        except Exception as error:
            log_failure("registering commands", error)

    async def _archive_threads(self) -> None:
        with in_background(), suppress(*TRANSPORT_ERRORS):
            await threads.archive_finished(self, self.host)

    def _every_few_seconds(self, doing: str, work: Callable[[], Awaitable[None]]) -> tasks.Loop[Any]:
        failing_with = None

        @tasks.loop(seconds=SWEEP_SECONDS)
        async def loop() -> None:
            nonlocal failing_with
            await self.wait_until_ready()
            try:
                await work()
                failing_with = None
            except Exception as error:
                if repr(error) != failing_with:  # a full disk is logged once, and not every round
                    log_failure(doing, error)
                failing_with = repr(error)
            if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
                loop.restart()  # or it would make up every round that it has missed

        return loop

    async def close(self) -> None:
        """Let answers that are under way finish. Whatever is cut short is picked up at the next start."""
        jobs = self.courier.active_jobs
        if not jobs.stopping:
            with suppress(TimeoutError):
                await asyncio.wait_for(jobs.finish(), _SECONDS_TO_FINISH)
        jobs.cancel()
        for loop in self._loops:
            loop.cancel()
        for pool in (self.courier.card_keeper.pool, self.courier.pool, self.deadline_watcher.pool):
            pool.stop()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self.pacer.shards = self.shard_count or 1
        await super().before_identify_hook(shard_id, initial=initial)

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
                # First, so that answers give deadlines with the lost time added.
                await self.deadline_watcher.beat()
            except Exception as error:
                if not could_not_save(error):
                    raise
            await self.dm_reader.catch_up()
            await self.courier.card_keeper.catch_up()

    async def on_ready(self) -> None:
        if not self.deadline_watcher.shards_away:
            await removal.reconcile(self.host, {guild.id for guild in self.guilds})
        for guild in self.guilds:
            await self._notice_deletions(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            await self._notice_deletions(guild)

    async def _notice_deletions(self, guild: discord.Guild) -> None:
        channels, roles = ({each.id for each in part} for part in (guild.channels, guild.roles))
        if guild.unavailable or guild.id not in roles:  # without @everyone, it has not all arrived
            return
        with in_background():
            await deletions.reconcile(self.host, guild.id, channels, roles)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._notice_deletions(channel.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._notice_deletions(role.guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await removal.set_present(self.host, guild.id, present=True)
        await self._notice_deletions(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removal.set_present(self.host, guild.id, present=False)

    async def on_message(self, message: discord.Message) -> None:
        await self.dm_reader.take(message)

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        if payload.message.edited_at:
            await self.dm_reader.take(payload.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            if interaction.guild_id is None:
                self.dm_reader.heard(interaction.user.id, interaction.id)
            await self.responder.take(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_failure(f"handling {event_method}", error)
