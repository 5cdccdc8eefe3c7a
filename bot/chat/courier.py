"""Sending stored posts to Discord, each exactly once and in order."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

import discord

from bot.chat import threads
from bot.chat.card_keeper import CardKeeper
from bot.chat.layout import Page, marker_for, marker_of
from bot.chat.pages import pages_of
from bot.chat.setbacks import Setbacks
from bot.chat.traffic import ActiveJobs
from bot.chat.transport import TRANSPORT_ERRORS, UNKNOWN_CHANNEL, dm_channel, with_files_if_allowed
from bot.host.admin import channels
from bot.host.core.blocks import Note
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Refused
from bot.host.core.priority import behind_answers
from bot.host.core.seated import Seat, SeatedGame
from bot.host.core.tasks import Locks, TaskPool, run_all
from bot.host.core.workers import on_behalf_of
from bot.host.inbound import bookmarks
from bot.host.messages import delivery, outbox
from bot.host.messages.delivery import Delivery
from bot.host.play import cards, downtime, driver

_NO_ACCESS = 50001
_CLOCK_SLACK = 2  # seconds by which our clock may be ahead of Discord's

Channel = discord.PartialMessageable | discord.DMChannel


class Courier:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self.active_jobs, self.card_keeper = ActiveJobs(), CardKeeper(client, host)
        self.pool, self._locks = TaskPool(self.play_on), Locks()
        self.setbacks = Setbacks(client, host)
        # Told of each user who has been sent a new card.
        self.card_sent: Callable[[int], Awaitable[None]] | None = None

    async def start_sweep(self) -> None:
        """Pick up whatever a restart or a failure left undone, without waiting for it."""
        self.pool.add(await driver.games_left_undone(self.host))
        self.card_keeper.retry()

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
            await self.setbacks.deal_with(outgoing, error)
        except Exception as error:
            if could_not_save(error):
                raise  # the post is as it was, and is no nearer to being given up
            log_failure(f"sending a post of game #{outgoing.post.game_id}", error)
            await outgoing.try_later()

    async def _send(self, outgoing: Delivery) -> None:
        post = outgoing.post
        if self.host.workers.behind and outgoing.notice.only_a_film:
            await outgoing.put_off(30)  # a whole game's film would keep other games waiting
        elif post.audience == "channel":
            await self._send_pages(outgoing, self.client.get_partial_messageable(post.address or 0))
        elif post.game_id == outbox.NO_GAME:
            await self._send_dm(outgoing, post.address, None)
        else:
            table = await self.host.read_table(post.game_id)
            with on_behalf_of(table.people):
                await self._send_for_game(outgoing, table)

    async def _send_for_game(self, outgoing: Delivery, table: SeatedGame) -> None:
        post, game, tag = outgoing.post, table.game, outgoing.notice.card
        reopened = outgoing.notice.only_a_film and not table.over
        outdated = post.set_aside and (table.over or (tag and tag.step != game.step_id))
        if reopened or outdated or (tag and tag.in_place and await outgoing.overtaken()):
            await outgoing.drop()
            return
        if post.audience in ("seat", "user"):
            seat = table.seat(post.seat_id)
            await self._send_dm(outgoing, seat.user_id if seat else post.address, seat)
            return
        if post.audience == "card":
            await self._put_up_card(outgoing, table)
        elif post.address:
            note = Note(f"Game #{game.id} is posted here because this server has no room for another thread.")
            outgoing.notice = outgoing.notice.followed_by(note)
            await self._send_pages(outgoing, self.client.get_partial_messageable(game.channel_id))
        else:
            thread_id = game.thread_id or await threads.open_for(self.client, self.host, table, game.card_id)
            await self._send_pages(outgoing, self.client.get_partial_messageable(thread_id))
        if table.clock.cut_off and (post.audience == "thread" or not game.step_id):
            await channels.channel_regained(self.host, game.id)

    async def _send_dm(self, outgoing: Delivery, user_id: int | None, seat: Seat | None) -> None:
        if not user_id:
            await outgoing.drop()
            return
        if await outgoing.for_a_stranger(user_id):
            await outgoing.dms_closed("I won't DM you before you have pressed one of my buttons")
            return
        tag = outgoing.notice.card
        async with self.card_keeper.locks[user_id, outgoing.post.game_id]:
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
        self.setbacks.dm_sent()
        if tag and self.card_sent:
            await self.card_sent(user_id)
        if seat and outgoing.post.failures and not outgoing.post.set_aside:
            await downtime.delivered_late(self.host, outgoing)
        if outgoing.notice.urgent:
            await self.setbacks.check_membership(outgoing)

    async def _sent_to_known_channel(self, outgoing: Delivery, user_id: int) -> bool:
        """Asking Discord for the channel each time would double the requests that a DM takes."""
        if not (known := await bookmarks.bookmark(self.host, user_id)):
            return False
        try:
            await self._send_pages(outgoing, dm_channel(self.client, known.channel_id), user_id)
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_CHANNEL, _NO_ACCESS):  # as when the token is another application's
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
        nonce = await outgoing.nonce()
        return await with_files_if_allowed(
            page, lambda page: channel.send(nonce=nonce, silent=silent, **page.arguments())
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


def _is_page(message: discord.Message, page: Page) -> bool:
    if message.flags.components_v2:
        return marker_of(message) == page.marker
    # An earlier release sent its posts as text, and a lobby's card as an embed.
    return message.content == page.content or any(
        f"**{embed.title}**" == page.heading for embed in message.embeds
    )


def _snowflake_before(moment: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment - _CLOCK_SLACK, UTC))
