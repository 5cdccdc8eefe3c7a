"""Sending stored posts to Discord, each exactly once and in order."""

from datetime import UTC, datetime

import discord

from bot.chat.crew import AT_ONCE, Crew
from bot.chat.crew import side_by_side as side_by_side
from bot.chat.dress import Page, clipped, pages_of
from bot.chat.illustrator import Illustrator, set_aside
from bot.chat.permissions import missing_in
from bot.chat.traffic import InHand
from bot.chat.transport import TRANSPORT_ERRORS as TRANSPORT_ERRORS
from bot.chat.transport import dm_channel
from bot.host import computer, mail, outbox, reach, turns
from bot.host.host import POSTS, Host, Locks, StorageFault, giving_way, log, log_failure
from bot.host.notices import Refused
from bot.host.outbox import Post
from bot.host.table import Table
from bot.host.timing import absences, downtime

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
        self.in_hand, self.illustrator = InHand(), Illustrator(host)
        self.crew, self._locks = Crew(self.attend, AT_ONCE), Locks()

    async def sweep(self) -> None:
        """Pick up whatever a restart or a failure left undone."""
        await side_by_side(await self._undone(), self.attend)

    async def start_sweep(self) -> None:
        """The same, without waiting for it."""
        self.crew.add(await self._undone())

    async def _undone(self) -> list[int]:
        return [*await turns.games_locked(self.host), *await outbox.games_waiting(self.host)]

    async def sweep_server(self, guild_id: int | None) -> None:
        """After something that may have started games there."""
        if guild_id:
            await side_by_side(await outbox.games_waiting(self.host, guild_id), self.attend)

    async def attend(self, game_id: int) -> None:
        """Resolve a game's turn if it is due, send what is waiting, and let the computer move."""
        try:
            with self.in_hand.job(), giving_way(POSTS):
                await self._advance_and_send(game_id)
                if game_id != outbox.NO_GAME:
                    async with self._locks["computer", game_id]:
                        while not self.in_hand.stopping and await computer.play(self.host, game_id):
                            await self._advance_and_send(game_id)
        except Refused:  # an old button can name a game that has been deleted
            pass
        except Exception as error:
            log_failure(f"attending to game #{game_id}", error)

    async def _advance_and_send(self, game_id: int) -> None:
        if game_id != outbox.NO_GAME:
            await turns.advance(self.host, game_id)
        async with self._locks[game_id]:
            while not self.in_hand.stopping and (post := await outbox.next_post(self.host, game_id)):
                await self._try(post)

    async def _try(self, post: Post) -> None:
        try:
            await self._send(post)
        except StorageFault:
            raise  # the post is as it was, and is no nearer to being given up
        except TRANSPORT_ERRORS as error:
            if not await self._worked_round(post, error):
                cause = f"{type(error).__name__}, code {getattr(error, 'code', None)}"
                log.warning("Game #%s: a post failed (%s) and will be tried again", post.game_id, cause)
                await outbox.try_later(self.host, post, getattr(error, "retry_after", 0))
        except Exception as error:
            log_failure(f"sending a post of game #{post.game_id}", error)
            await outbox.try_later(self.host, post)

    async def _worked_round(self, post: Post, error: Exception) -> bool:
        """Deal with a reader who is out of reach. False if the post must wait."""
        code, forbidden = getattr(error, "code", None), isinstance(error, discord.Forbidden)
        if post.audience in ("seat", "user"):
            if not (forbidden or code in _DMS_CLOSED) or (
                code == _OPENING_TOO_FAST and post.failures < _TRIES_TO_OPEN
            ):
                return False
            await self._check_membership(post)
            await outbox.dms_closed(self.host, post)
            return True
        if post.audience == "channel":
            if code in _THREAD_GONE:
                await outbox.drop(self.host, post)
            return code in _THREAD_GONE
        game = (await self.host.look_at(post.game_id)).game
        if post.audience == "thread" and game.thread_id and code in _THREAD_GONE:
            await reach.thread_lost(self.host, game.id)
            return True
        if forbidden or code == _UNKNOWN_CHANNEL:
            await reach.channel_lost(self.host, game.id, missing_in(self.client, game.channel_id) or ())
        return False

    async def _check_membership(self, post: Post) -> None:
        """Discord says who has left only to bots with a privileged intent, so ask when a player goes quiet."""
        table = await self.host.look_at(post.game_id)
        seat, guild = table.seat(post.seat_id), self.client.get_guild(table.game.guild_id)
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

    async def _send(self, post: Post) -> None:
        if self.host.illustrators.behind and outbox.notice_of(post).only_a_film:
            await outbox.put_off(self.host, post, 30)  # a whole game's film would keep other games waiting
            return
        if post.audience == "channel":
            await self._send_pages(post, self.client.get_partial_messageable(post.address or 0))
            return
        table = await self.host.look_at(post.game_id)
        if post.audience in ("seat", "user"):
            await self._send_dm(post, table)
            return
        if post.audience == "card":
            await self._put_up_card(post, table)
        else:
            thread_id = table.game.thread_id or await self._open_thread(table, table.game.card_id)
            await self._send_pages(post, self.client.get_partial_messageable(thread_id))
        if table.clock.cut_off and (post.audience == "thread" or not table.open_step):
            await reach.channel_regained(self.host, table.game.id)

    async def _send_dm(self, post: Post, table: Table) -> None:
        seat, guild = table.seat(post.seat_id), self.client.get_guild(table.game.guild_id)
        user_id = seat.user_id if seat else post.address or (guild and guild.owner_id)
        if not user_id:
            await outbox.drop(self.host, post)
            return
        if not await self._sent_to_known_channel(post, user_id):
            channel = await self.client.create_dm(discord.Object(user_id))
            if seat:
                await outbox.dm_opened(self.host, user_id, channel.id, _snowflake_before(self.host.now()))
            await self._send_pages(post, channel)
        if seat and post.failures:
            await downtime.delivered_late(self.host, post)
        if outbox.notice_of(post).urgent:
            await self._check_membership(post)

    async def _sent_to_known_channel(self, post: Post, user_id: int) -> bool:
        """Asking Discord for the channel each time would double the requests that a DM takes."""
        if not (known := await mail.bookmark(self.host, user_id)):
            return False
        try:
            await self._send_pages(post, dm_channel(self.client, known.channel_id))
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_CHANNEL, _NO_ACCESS):  # as when the token is another application's
                raise
            return False
        return True

    async def _send_pages(self, post: Post, channel: Channel) -> None:
        notice = outbox.notice_of(post)
        pages = await pages_of(self.host, set_aside(notice)[0])
        while not post.done:
            message = await self._send_once(post, pages[min(post.pages_sent, len(pages) - 1)], channel)
            post.message_id = message.id
            await outbox.page_sent(self.host, post, last=post.pages_sent + 1 >= len(pages))
        self.illustrator.add_to(message, notice)

    async def _send_once(self, post: Post, page: Page, channel: Channel) -> discord.Message:
        if post.tried_at is not None:
            # Discord forgets a nonce within minutes, so look for the earlier try.
            # The post before may have had the same words, so look only after that.
            since = max(_snowflake_before(post.tried_at), await outbox.last_message(self.host, post))
            async for message in channel.history(after=discord.Object(since), limit=200):
                titles = [embed.title for embed in message.embeds]
                same = message.content == page.content and (not page.embed or titles == [page.embed.title])
                if message.author == self.client.user and same:
                    return message
        await outbox.about_to_send(self.host, post)
        return await channel.send(nonce=f"post-{post.id}-{post.pages_sent}", **page.arguments())

    async def _put_up_card(self, post: Post, table: Table) -> None:
        (page,) = await pages_of(self.host, outbox.notice_of(post))
        channel = self.client.get_partial_messageable(table.game.channel_id)
        if table.game.card_id is None:
            await outbox.card_posted(
                self.host, table.game.id, (await self._send_once(post, page, channel)).id
            )
        else:
            try:
                await channel.get_partial_message(table.game.card_id).edit(**page.arguments())
            except discord.NotFound:
                log.info("Game #%s: its card was deleted, so it is not updated", table.game.id)
        await outbox.page_sent(self.host, post, last=True)

    async def _open_thread(self, table: Table, card_id: int | None) -> int:
        game = table.game
        players = " v ".join(seat.name or "?" for seat in table.captains)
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
