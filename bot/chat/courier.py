"""Sending stored posts to Discord, each exactly once and in order."""

from datetime import UTC, datetime
from functools import partial

import discord

from bot.chat.card_keeper import CardKeeper
from bot.chat.layout import Page, clipped, marker_for, marker_of
from bot.chat.pages import pages_of
from bot.chat.permissions import missing_in
from bot.chat.traffic import ActiveJobs
from bot.chat.transport import TRANSPORT_ERRORS, dm_channel
from bot.host.admin import channels
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Refused
from bot.host.core.priority import behind_answers
from bot.host.core.seated import SeatedGame
from bot.host.core.tasks import Locks, TaskPool, run_all
from bot.host.inbound import bookmarks
from bot.host.messages import delivery
from bot.host.messages.delivery import Delivery
from bot.host.play import cards, downtime, driver
from bot.host.timing import absences

_DMS_CLOSED = (50007, 50278, 40003, 10013)
_OPENING_TOO_FAST, _TRIES_TO_OPEN = 40003, 5  # it usually passes within a minute
_UNKNOWN_CHANNEL, _UNKNOWN_MEMBER, _NO_ACCESS = 10003, 10007, 50001
_THREAD_GONE = (_UNKNOWN_CHANNEL, 50083, 160005)  # deleted, or archived and locked
_HAS_THREAD = 160004
_CLOCK_SLACK = 2  # seconds by which our clock may be ahead of Discord's

Channel = discord.PartialMessageable | discord.DMChannel


class Courier:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self.active_jobs, self.card_keeper = ActiveJobs(), CardKeeper(client, host)
        self.pool, self._locks = TaskPool(self.play_on), Locks()

    async def start_sweep(self) -> None:
        """Pick up whatever a restart or a failure left undone, without waiting for it."""
        self.pool.add(await driver.games_left_undone(self.host))

    async def sweep_server(self, guild_id: int | None) -> None:
        """After something that may have started games there."""
        if guild_id:
            await run_all(await delivery.games_waiting(self.host, guild_id), self.play_on)

    async def play_on(self, game_id: int) -> None:
        """Have the host drive a game on, and send what it posts."""
        jobs = self.active_jobs
        try:
            with jobs.job(), behind_answers():
                await driver.play_on(
                    self.host, game_id, partial(self._send_waiting, game_id), lambda: jobs.stopping
                )
        except Refused:  # an old button can name a game that has been deleted
            pass
        except Exception as error:
            log_failure(f"attending to game #{game_id}", error)

    async def _send_waiting(self, game_id: int) -> None:
        async with self._locks[game_id]:
            while not self.active_jobs.stopping and (outgoing := await delivery.next_for(self.host, game_id)):
                await self._try(outgoing)

    async def _try(self, outgoing: Delivery) -> None:
        try:
            await self._send(outgoing)
        except TRANSPORT_ERRORS as error:
            if not await self._worked_round(outgoing, error):
                cause = f"{type(error).__name__}, code {getattr(error, 'code', None)}"
                log.warning(
                    "Game #%s: a post failed (%s) and will be tried again", outgoing.post.game_id, cause
                )
                await outgoing.try_later(getattr(error, "retry_after", 0))
        except Exception as error:
            if could_not_save(error):
                raise  # the post is as it was, and is no nearer to being given up
            log_failure(f"sending a post of game #{outgoing.post.game_id}", error)
            await outgoing.try_later()

    async def _worked_round(self, outgoing: Delivery, error: Exception) -> bool:
        """Deal with a reader who is out of reach. False if the post must wait."""
        code, forbidden = getattr(error, "code", None), isinstance(error, discord.Forbidden)
        if outgoing.post.audience in ("seat", "user"):
            if not (forbidden or code in _DMS_CLOSED) or (
                code == _OPENING_TOO_FAST and outgoing.post.failures < _TRIES_TO_OPEN
            ):
                return False
            await self._check_membership(outgoing)
            await outgoing.dms_closed()
            return True
        if outgoing.post.audience == "channel":
            if code in _THREAD_GONE:
                await outgoing.drop()
            return code in _THREAD_GONE
        game = (await self.host.read_table(outgoing.post.game_id)).game
        if outgoing.post.audience == "thread" and game.thread_id and code in _THREAD_GONE:
            await channels.thread_lost(self.host, game.id)
            return True
        if forbidden or code == _UNKNOWN_CHANNEL:
            await channels.channel_lost(self.host, game.id, missing_in(self.client, game.channel_id) or ())
        return False

    async def _check_membership(self, outgoing: Delivery) -> None:
        """Discord says who has left only to bots with a privileged intent, so ask when a player goes quiet."""
        table = await self.host.read_table(outgoing.post.game_id)
        seat, guild = table.seat(outgoing.post.seat_id), self.client.get_guild(table.game.guild_id)
        if (
            seat
            and seat.user_id
            and guild
            and table.game.status == "playing"
            and seat.id not in table.clock.vacant
        ):
            try:
                await guild.fetch_member(seat.user_id)
            except TRANSPORT_ERRORS as error:
                if getattr(error, "code", None) == _UNKNOWN_MEMBER:
                    await absences.left_server(self.host, table.game.id, seat.id)

    async def _send(self, outgoing: Delivery) -> None:
        if self.host.picture_workers.behind and outgoing.notice.only_a_film:
            await outgoing.put_off(30)  # a whole game's film would keep other games waiting
            return
        if outgoing.post.audience == "channel":
            await self._send_pages(outgoing, self.client.get_partial_messageable(outgoing.post.address or 0))
            return
        table = await self.host.read_table(outgoing.post.game_id)
        if outgoing.notice.only_a_film and not table.over:  # an umpire has reopened the game
            await outgoing.drop()
            return
        if outgoing.post.audience in ("seat", "user"):
            await self._send_dm(outgoing, table)
            return
        if outgoing.post.audience == "card":
            await self._put_up_card(outgoing, table)
        else:
            thread_id = table.game.thread_id or await self._open_thread(table, table.game.card_id)
            await self._send_pages(outgoing, self.client.get_partial_messageable(thread_id))
        if table.clock.cut_off and (outgoing.post.audience == "thread" or not table.open_step):
            await channels.channel_regained(self.host, table.game.id)

    async def _send_dm(self, outgoing: Delivery, table: SeatedGame) -> None:
        seat, guild = table.seat(outgoing.post.seat_id), self.client.get_guild(table.game.guild_id)
        user_id = seat.user_id if seat else outgoing.post.address or (guild and guild.owner_id)
        if not user_id:
            await outgoing.drop()
            return
        tag = outgoing.notice.card
        async with self.card_keeper.locks[user_id, table.game.id]:
            if tag and seat:
                outgoing.notice = await cards.up_to_date(self.host, seat, outgoing.notice)
            if tag and tag.in_place:
                if outgoing.notice.blocks:  # a request to redraw a step that has since been played has none
                    await self.card_keeper.update(user_id, outgoing.notice)
                await outgoing.drop()
                return
            if not await self._sent_to_known_channel(outgoing, user_id):
                channel = await self.client.create_dm(discord.Object(user_id))
                if seat:
                    await bookmarks.dm_opened(
                        self.host, user_id, channel.id, _snowflake_before(self.host.now())
                    )
                await self._send_pages(outgoing, channel, user_id)
        if seat and outgoing.post.failures:
            await downtime.delivered_late(self.host, outgoing)
        if outgoing.notice.urgent:
            await self._check_membership(outgoing)

    async def _sent_to_known_channel(self, outgoing: Delivery, user_id: int) -> bool:
        """Asking Discord for the channel each time would double the requests that a DM takes."""
        if not (known := await bookmarks.bookmark(self.host, user_id)):
            return False
        try:
            await self._send_pages(outgoing, dm_channel(self.client, known.channel_id), user_id)
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_CHANNEL, _NO_ACCESS):  # as when the token is another application's
                raise
            return False
        return True

    async def _send_pages(self, outgoing: Delivery, channel: Channel, user_id: int = 0) -> None:
        pages, tag = await pages_of(self.host, outgoing.notice), outgoing.notice.card
        while not outgoing.post.done:
            page = pages[min(outgoing.post.pages_sent, len(pages) - 1)]
            message = await self._send_once(outgoing, page, channel)
            if tag and page is pages[-1]:
                await self.card_keeper.shown(user_id, tag, message)
            outgoing.post.message_id = message.id
            await outgoing.page_sent(last=page is pages[-1])

    async def _send_once(self, outgoing: Delivery, page: Page, channel: Channel) -> discord.Message:
        post = outgoing.post
        page.marker = marker_for(post.id, post.pages_sent)
        if post.tried_at is not None:
            # Discord forgets a nonce within minutes, so look for the earlier try.
            since = max(_snowflake_before(post.tried_at), await outgoing.last_message())
            async for message in channel.history(after=discord.Object(since), limit=200):
                if message.author == self.client.user and _is_page(message, page):
                    return message
        await outgoing.about_to_send()
        # One notification a turn: a thread makes none unless it calls someone, and a long DM makes one.
        silent = (
            outgoing.notice.silent or post.pages_sent > 0 or (post.audience == "thread" and not page.called)
        )
        return await channel.send(
            nonce=f"post-{post.id}-{post.pages_sent}", silent=silent, **page.arguments()
        )

    async def _put_up_card(self, outgoing: Delivery, table: SeatedGame) -> None:
        (page,) = await pages_of(self.host, outgoing.notice)
        channel = self.client.get_partial_messageable(table.game.channel_id)
        if table.game.card_id is None:
            await channels.card_posted(
                self.host, table.game.id, (await self._send_once(outgoing, page, channel)).id
            )
        elif not await outgoing.overtaken():
            try:
                await channel.get_partial_message(table.game.card_id).edit(**page.edit_arguments())
            except discord.NotFound:
                log.info("Game #%s: its card was deleted, so it is not updated", table.game.id)
        await outgoing.page_sent(last=True)

    async def _open_thread(self, table: SeatedGame, card_id: int | None) -> int:
        game = table.game
        players = " v ".join(seat.name or "?" for seat in table.captains)
        name = clipped(f"#{game.id} {table.description.name}: {players}", 100)
        channel = self.client.get_channel(game.channel_id) or await self.client.fetch_channel(game.channel_id)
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
                return await self._open_thread(table, None)
            if not card_id or error.code != _HAS_THREAD:
                raise
            thread_id = card_id  # a thread shares the id of the message it hangs from
        await channels.thread_opened(self.host, game.id, thread_id)
        return thread_id


def _is_page(message: discord.Message, page: Page) -> bool:
    if message.flags.components_v2:
        return marker_of(message) == page.marker
    # An earlier release sent its posts as text, and a lobby's card as an embed.
    return message.content == page.content or any(
        f"**{embed.title}**" == page.heading for embed in message.embeds
    )


def _snowflake_before(moment: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment - _CLOCK_SLACK, UTC))
