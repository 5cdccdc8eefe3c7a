"""What to do about a post that Discord did not take."""

import discord

from bot.chat import threads
from bot.chat.pacer import QUARANTINE
from bot.chat.permissions import missing_in
from bot.chat.transport import (
    DMS_CLOSED,
    OPENING_DMS_TOO_FAST,
    THREAD_GONE,
    TOO_MANY_THREADS,
    TRANSPORT_ERRORS,
    UNKNOWN_CHANNEL,
    refuses_content,
)
from bot.host.admin import channels
from bot.host.core.host import Host
from bot.host.core.logs import log
from bot.host.messages.delivery import Delivery
from bot.host.timing import absences

_TRIES_TO_OPEN = 5  # the block on opening DMs usually passes within a minute
_UNKNOWN_MEMBER = 10007
_RUN_OF_REFUSALS = 5  # different people. One or two have only closed their DMs.


class Setbacks:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host
        self._refused_in_a_row: set[int | None] = set()

    def dm_sent(self) -> None:
        self._refused_in_a_row.clear()

    async def deal_with(self, outgoing: Delivery, error: Exception) -> None:
        post, code = outgoing.post, getattr(error, "code", 0)
        if refuses_content(error):
            log.warning("Game #%s: Discord refused a post for good (code %s)", post.game_id, code)
            await outgoing.refused(code)
        elif not await self._worked_round(outgoing, error, code):
            cause = f"{type(error).__name__}, code {code or None}"
            log.warning("Game #%s: a post failed (%s) and will be tried again", post.game_id, cause)
            await outgoing.try_later(getattr(error, "retry_after", 0))

    async def _worked_round(self, outgoing: Delivery, error: Exception, code: int) -> bool:
        """Deal with a reader who is out of reach. False if the post must wait."""
        post, forbidden = outgoing.post, isinstance(error, discord.Forbidden)
        if post.audience in ("seat", "user"):
            return (forbidden or code in DMS_CLOSED) and await self._dm_blocked(outgoing, code)
        if post.audience == "channel":
            if code in THREAD_GONE:
                await outgoing.drop()
            return code in THREAD_GONE
        game = (await self.host.read_table(post.game_id)).game
        guild = self.client.get_guild(game.guild_id)
        if guild and guild.unavailable:  # whatever Discord says of its channels, they may be back soon
            return False
        if post.audience == "thread" and not post.address:
            if code in TOO_MANY_THREADS:
                if not await threads.archive_finished(self.client, self.host, game.guild_id):
                    log.warning(
                        "Game #%s: its server has too many threads, so a post goes to the channel", game.id
                    )
                    await outgoing.redirect(game.channel_id)
                return True
            if game.thread_id and code in THREAD_GONE:
                await channels.thread_lost(self.host, game.id)
                return True
        if forbidden or code == UNKNOWN_CHANNEL:
            await channels.channel_lost(self.host, game.id, missing_in(self.client, game.channel_id) or ())
        return False

    async def _dm_blocked(self, outgoing: Delivery, code: int) -> bool:
        post = outgoing.post
        if code == OPENING_DMS_TOO_FAST:
            if post.set_aside or post.failures < _TRIES_TO_OPEN:
                return False
            await outgoing.set_aside()
            return True
        if (reader := post.seat_id or post.address) not in self._refused_in_a_row:
            self._refused_in_a_row.add(reader)
            if len(self._refused_in_a_row) == _RUN_OF_REFUSALS:
                log.warning(
                    "Discord has refused DMs (403) to %s people in a row. %s", _RUN_OF_REFUSALS, QUARANTINE
                )
        await self.check_membership(outgoing)
        await outgoing.dms_closed()
        return True

    async def check_membership(self, outgoing: Delivery) -> None:
        """Discord says who has left only to bots with a privileged intent, so ask when a player goes quiet."""
        if outgoing.post.audience != "seat":
            return
        table = await self.host.read_table(outgoing.post.game_id)
        seat, guild = table.seat(outgoing.post.seat_id), self.client.get_guild(table.game.guild_id)
        if not (seat and seat.user_id and guild) or guild.unavailable:
            return
        if table.game.status == "playing" and seat.id not in table.clock.vacant:
            try:
                await guild.fetch_member(seat.user_id)
            except TRANSPORT_ERRORS as error:
                if getattr(error, "code", None) == _UNKNOWN_MEMBER:
                    await absences.left_server(self.host, table.game.id, seat.id)
