"""One user's DMs since their bookmark: which need an answer, and where to start next time."""

from collections.abc import Awaitable, Callable, Container

import discord

from bot.chat.layout import buttons_of
from bot.chat.transport import dm_channel, unless_refused
from bot.host.admin.upkeep import RESTORED_AT
from bot.host.core import finding
from bot.host.core.host import Host
from bot.host.core.notices import Notice
from bot.host.inbound import bookmarks, mail

_ROUNDING = 0.001  # Discord's times are in whole milliseconds


class Backlog:
    """`answer` deals with a message, and gives False if that was done before. `excuses` are no answers.

    `found` is told of each of our own messages.
    """

    def __init__(
        self,
        host: Host,
        user_id: int,
        answer: Callable[[discord.Message], Awaitable[bool]],
        say: Callable[[discord.Message, Notice | None], Awaitable[None]],
        excuses: Container[str],
        found: Callable[[int, discord.Message], Awaitable[None]] | None = None,
    ) -> None:
        self.host, self.user_id = host, user_id
        self._answer, self._say, self._excuses, self._found = answer, say, excuses, found
        self.messages: list[discord.Message] = []
        self._restored_at, self._step_opened, self._read_to = 0.0, 0.0, 0
        self._unanswered: discord.Message | None = None
        self._answer_begun, self._stored_at = False, 0.0

    async def fetch(self, client: discord.Client, live: discord.Message | None) -> None:
        if bookmark := await bookmarks.bookmark(self.host, self.user_id):
            self._restored_at = float(await self.host.recall(RESTORED_AT) or 0)
            self._step_opened = await bookmarks.last_step_opened(self.host, self.user_id)
            channel, after = dm_channel(client, bookmark.channel_id), discord.Object(bookmark.read_to)
            with unless_refused():
                self.messages = [message async for message in channel.history(after=after, limit=None)]
        elif live and live.author.id == self.user_id and await finding.running_for(self.host, self.user_id):
            await bookmarks.dm_opened(
                self.host, self.user_id, live.channel.id, live.id - 1
            )  # no DM of ours got through

    async def go_over(self, message: discord.Message) -> None:
        if message.created_at.timestamp() < self._restored_at:
            self._read_to = message.id  # it belongs to play that the restore undid
        elif message.author.id == self.user_id and not message.is_system():
            self._unanswered, self._answer_begun = None if await self._answer(message) else message, False
            self._stored_at = await bookmarks.stored_at(self.host, message.id)
        elif message.content not in self._excuses:
            # What we sent before the orders were saved cannot be their answer.
            if message.created_at.timestamp() >= self._stored_at - _ROUNDING:
                # An answer to orders ends with its buttons, so without them it may have been cut short.
                self._unanswered, self._answer_begun = None if buttons_of(message) else self._unanswered, True
            if self._found:
                await self._found(self.user_id, message)
            # Reading starts again from before this step, in case orders sent since were edited.
            if message.created_at.timestamp() < self._step_opened:
                self._read_to = message.id

    async def close(self) -> None:
        if message := self._unanswered:
            await self._say(message, await mail.recap(self.host, message.id, self._answer_begun))
        if self._read_to:
            await bookmarks.mark_read(self.host, self.user_id, self._read_to)
