"""Direct messages: new, edited, and those sent while the bot was away."""

import discord

from bot.chat.courier import TRANSPORT_ERRORS, Courier
from bot.chat.dress import button_from, pages_of
from bot.host import mail
from bot.host.host import Host, Locks, log, log_failure
from bot.host.notices import Notice
from engine.text import MAX_ORDERS, decoded

_MOST_BYTES = 4 * MAX_ORDERS + 4
_NOT_TEXT = "I can read only typed text or a `.txt` file. Send your orders as a message, or `help`."
_FAILED = "Something went wrong on my side. Send `show` to see what is saved, and send the rest again."


class Letterbox:
    def __init__(self, client: discord.Client, host: Host, courier: Courier) -> None:
        self.client, self.host, self.courier = client, host, courier
        self._locks = Locks()
        self._caught_up: set[int] = set()

    async def catch_up(self) -> None:
        """Discord does not replay DMs after a new connection, so read each player's history."""
        self._caught_up.clear()
        for user_id in await mail.players_to_catch_up(self.host):
            await self._attend(user_id, None)

    async def take(self, message: discord.Message) -> None:
        typed = message.type in (discord.MessageType.default, discord.MessageType.reply)
        if message.guild is None and not message.author.bot and typed:
            await self._attend(message.author.id, message)

    async def _attend(self, user_id: int, message: discord.Message | None) -> None:
        games: set[int | None] = set()
        async with self._locks[user_id]:
            # Older messages go first, so that they never overwrite a newer one.
            if user_id not in self._caught_up:
                games |= await self._read_history(user_id)
            if message:
                games.add(await self._answer(message))
        for game_id in filter(None, games):
            await self.courier.attend(game_id)

    async def _read_history(self, user_id: int) -> set[int | None]:
        games: set[int | None] = set()
        if bookmark := await mail.bookmark(self.host, user_id):
            channel = self.client.get_partial_messageable(
                bookmark.channel_id, type=discord.ChannelType.private
            )
            read_to = bookmark.read_to
            try:
                async for message in channel.history(after=discord.Object(read_to), limit=None):
                    if message.author.id == user_id and not message.is_system():
                        games.add(await self._answer(message))
                    elif message.attachments:
                        # Reading starts again from our last board, in case orders sent since were edited.
                        read_to = message.id
            except TRANSPORT_ERRORS as error:
                log.warning("Could not read a player's DM history (%s)", type(error).__name__)
                return games
            await mail.mark_read(self.host, user_id, read_to)
        self._caught_up.add(user_id)
        return games

    async def _answer(self, message: discord.Message) -> int | None:
        try:
            text, problem = await _text_of(message)
            letter = mail.Letter(
                message.author.id, message.id, text, message.created_at.timestamp(), _game_replied_to(message)
            )
            notice, game_id = await mail.receive(self.host, letter, problem)
        except Exception as error:
            log_failure("reading a DM", error)
            notice, game_id = Notice(_FAILED), None
        try:
            for page in await pages_of(self.host, notice) if notice else ():
                await message.channel.send(**page.arguments())
        except TRANSPORT_ERRORS as error:
            log.warning("Could not answer a DM (%s)", type(error).__name__)
        return game_id


async def _text_of(message: discord.Message) -> tuple[str, str]:
    """A message's text with that of its files, since Discord turns a long paste into one. Or why not."""
    parts = [message.content]
    for attachment in message.attachments:
        if attachment.filename.lower().endswith(".txt"):
            if attachment.size > _MOST_BYTES:
                return message.content, mail.TOO_LONG
            parts.append(decoded(await attachment.read()))
    text = "\n".join(part for part in parts if part)
    return text, "" if text.strip() else _NOT_TEXT


def _game_replied_to(message: discord.Message) -> int | None:
    """Replying to one of our messages names its game, which its buttons carry."""
    original = message.reference and message.reference.resolved
    rows = original.components if isinstance(original, discord.Message) else []
    identifiers = [
        getattr(item, "custom_id", "") or "" for row in rows for item in getattr(row, "children", ())
    ]
    games = {button.game for identifier in identifiers if (button := button_from(identifier))}
    return games.pop() or None if len(games) == 1 else None
