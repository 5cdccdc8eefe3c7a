"""Sending stored posts to Discord, each exactly once and in order."""

import asyncio
from datetime import UTC, datetime

import aiohttp
import discord

from bot.chat.dress import Page, clipped, pages_of
from bot.host import outbox, turns
from bot.host.host import Host, Locks, log, log_failure
from bot.host.outbox import Post
from bot.host.table import Table

TRANSPORT_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_DMS_CLOSED = (50007, 50278, 40003)
_UNKNOWN_CHANNEL = 10003
_HAS_THREAD = 160004
_CLOCK_SLACK = 2  # seconds by which our clock may be ahead of Discord's
_AT_ONCE = 8

Channel = discord.PartialMessageable | discord.DMChannel


class Courier:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self._locks = Locks()

    async def sweep(self) -> None:
        """Pick up whatever a restart or a failure left undone."""
        waiting = iter(
            dict.fromkeys([*await turns.games_locked(self.host), *await outbox.games_waiting(self.host)])
        )

        async def work() -> None:
            for game_id in waiting:
                await self.attend(game_id)

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))

    async def attend(self, game_id: int) -> None:
        """Resolve a game's turn if it is due, and send what is waiting."""
        try:
            await turns.advance(self.host, game_id)
            async with self._locks[game_id]:
                while post := await outbox.next_post(self.host, game_id):
                    await self._try(post)
        except Exception as error:
            log_failure(f"attending to game #{game_id}", error)

    async def _try(self, post: Post) -> None:
        try:
            await self._send(post)
        except TRANSPORT_ERRORS as error:
            code = getattr(error, "code", None)
            if post.audience == "seat" and (code in _DMS_CLOSED or isinstance(error, discord.Forbidden)):
                await outbox.dms_closed(self.host, post)
                return
            log.warning(
                "Game #%s: a post failed (%s, code %s) and will be tried again",
                post.game_id,
                type(error).__name__,
                code,
            )
            await outbox.try_later(self.host, post)
        except Exception as error:
            log_failure(f"sending a post of game #{post.game_id}", error)
            await outbox.try_later(self.host, post)

    async def _send(self, post: Post) -> None:
        table = await self.host.look_at(post.game_id)
        if post.audience == "card":
            await self._put_up_card(post, table)
        elif post.audience == "seat":
            user_id = next(seat.user_id for seat in table.seats if seat.id == post.seat_id) or 0
            channel = await self.client.create_dm(discord.Object(user_id))
            await outbox.dm_opened(self.host, user_id, channel.id, _snowflake_before(self.host.now()))
            await self._send_pages(post, channel)
        else:
            thread_id = table.game.thread_id or await self._open_thread(table, table.game.card_id)
            try:
                await self._send_pages(post, self.client.get_partial_messageable(thread_id))
            except discord.NotFound as error:
                if error.code != _UNKNOWN_CHANNEL:
                    raise
                await self._send_pages(
                    post, self.client.get_partial_messageable(await self._open_thread(table, None))
                )

    async def _send_pages(self, post: Post, channel: Channel) -> None:
        pages = await pages_of(self.host, outbox.notice_of(post))
        while not post.done:
            await self._send_once(post, pages[min(post.pages_sent, len(pages) - 1)], channel)
            await outbox.page_sent(self.host, post, last=post.pages_sent + 1 >= len(pages))

    async def _send_once(self, post: Post, page: Page, channel: Channel) -> int:
        if post.tried_at is not None:
            # Discord forgets a nonce within minutes, so look for the earlier try.
            async for message in channel.history(
                after=discord.Object(_snowflake_before(post.tried_at)), limit=200
            ):
                titles = [embed.title for embed in message.embeds]
                same = message.content == page.content and (not page.embed or titles == [page.embed.title])
                if message.author == self.client.user and same:
                    return message.id
        await outbox.about_to_send(self.host, post)
        return (await channel.send(nonce=f"post-{post.id}-{post.pages_sent}", **page.arguments())).id

    async def _put_up_card(self, post: Post, table: Table) -> None:
        (page,) = await pages_of(self.host, outbox.notice_of(post))
        channel = self.client.get_partial_messageable(table.game.channel_id)
        if table.game.card_id is None:
            await outbox.card_posted(self.host, table.game.id, await self._send_once(post, page, channel))
        else:
            try:
                await channel.get_partial_message(table.game.card_id).edit(**page.arguments())
            except discord.NotFound:
                log.info("Game #%s: its card was deleted, so it is not updated", table.game.id)
        await outbox.page_sent(self.host, post, last=True)

    async def _open_thread(self, table: Table, card_id: int | None) -> int:
        game = table.game
        players = " v ".join(seat.name or "?" for seat in table.seats)
        name = clipped(f"#{game.id} {table.billing.name}: {players}", 100)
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
        await outbox.thread_opened(self.host, game.id, thread_id)
        return thread_id


def _snowflake_before(moment: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment - _CLOCK_SLACK, UTC))
