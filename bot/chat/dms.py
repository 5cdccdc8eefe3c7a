"""Direct messages: new, edited, and those sent while the bot was away."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

import discord

from bot.chat.backlog import Backlog
from bot.chat.bursts import Bursts
from bot.chat.courier import Courier
from bot.chat.layout import buttons_of
from bot.chat.pages import pages_of
from bot.chat.traffic import MOST_A_MINUTE, Throttle
from bot.chat.transport import TRANSPORT_ERRORS, unless_refused, with_files_if_allowed
from bot.host.admin import privacy
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.keywords import UNREAD_FILE
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Button, Notice
from bot.host.core.priority import in_background
from bot.host.core.tasks import Locks, run_all
from bot.host.core.workers import on_behalf_of
from bot.host.inbound import bookmarks, mail
from bot.host.play import replies
from engine.text import MAX_ORDERS, decoded

_MOST_BYTES = 4 * MAX_ORDERS + 4
_NOT_TEXT = "I can read only typed text or a `.txt` file. Send your orders as a message, or `help`."
_FAILED = "Something went wrong on my side. Send `show` to see what is saved, and send the rest again."
_CANNOT_SAVE = (
    "I can't save anything just now. You need not send that again: I will read it as soon as I can, "
    "and no deadline falls before then."
)
_FLOODING = (
    f"I read up to {MOST_A_MINUTE} messages a minute from one person. I will read the rest in a minute."
)
_MOST_TOGETHER = 12  # people whose missed DMs are read as one sequence


class _Flooding(Exception):
    pass


def _will_pass(error: Exception) -> bool:
    """Whether the same message is worth reading again later."""
    return isinstance(error, (_Flooding, *TRANSPORT_ERRORS)) or could_not_save(error)


class DmReader:
    def __init__(
        self, client: discord.Client, host: Host, courier: Courier, throttle: Throttle | None = None
    ) -> None:
        self.client, self.host, self.courier = client, host, courier
        self.throttle = throttle or Throttle(host.now)
        self._locks = Locks()
        self._bursts = Bursts()
        self._caught_up: set[int] = set()
        self._last_heard: dict[int, int] = {}  # for each user, their last message or tap in a DM
        self._put_off: set[int] = set()  # users with a message that is still to be read or answered

    def forget(self) -> None:
        """Discord does not replay DMs after a new connection, so any history may hold some."""
        self._caught_up = set()  # a new one, so that a reading which is under way does not count

    async def catch_up(self) -> None:
        self.forget()
        with in_background():
            await run_all(await bookmarks.players_to_catch_up(self.host), self._read_if_behind, at_once=8)

    async def _read_if_behind(self, user_id: int) -> None:
        if user_id not in self._caught_up:
            await self._read(user_id, None)

    async def retry(self) -> None:
        for user_id in [user_id for user_id in self._put_off if self.throttle.allows(user_id)]:
            await self._read(user_id, None)

    async def read_missed(self, user_id: int, afresh: bool = False) -> bool:
        """Whether a deadline may now fall on this user. Flooding the bot does not put one off."""
        if afresh:
            self._caught_up.discard(user_id)
        await self._read_if_behind(user_id)
        return user_id in self._caught_up or not self.throttle.allows(user_id)

    def heard(self, user_id: int, event_id: int) -> None:
        """A user's DMs arrive in order, so all before this one have arrived too."""
        if user_id in self._caught_up:
            self._last_heard[user_id] = max(event_id, self._last_heard.get(user_id, 0))

    async def move_bookmark(self, user_id: int) -> None:
        """When a new step opens. Orders for the open step stay after the bookmark, since they may be edited."""
        if (event_id := self._last_heard.pop(user_id, None)) and user_id in self._caught_up:
            heard_at = discord.utils.snowflake_time(event_id).timestamp()
            if heard_at <= await bookmarks.last_step_opened(self.host, user_id):
                await bookmarks.mark_read(self.host, user_id, event_id)

    async def take(self, message: discord.Message) -> None:
        typed = message.type in (discord.MessageType.default, discord.MessageType.reply)
        if message.guild is None and not message.author.bot and typed:
            await self._read(message.author.id, message)

    async def _read(self, user_id: int, message: discord.Message | None) -> None:
        games: set[int | None] = set()
        if self.courier.active_jobs.stopping:
            return  # the next start finds it in the history
        with self.courier.active_jobs.job(), on_behalf_of(user_id):
            try:
                notice = None
                async with self._locks["in turn", user_id]:
                    # Older messages go first, so that they never overwrite a newer one.
                    if user_id not in self._caught_up:
                        await self._read_histories(user_id, message, games)
                    if message:
                        async with self._locks[user_id]:
                            notice = await self._receive(message, games)
                        self.heard(user_id, message.id)
                if message and notice:  # the next message is saved while this answer is drawn and sent
                    await self._say_in_turn(message, notice)
            except Exception as error:
                if not _will_pass(error):
                    raise
                await self._put_off_reading(user_id, message, error)
        for game_id in filter(None, games):
            await self.courier.play_on(game_id)

    async def _put_off_reading(self, user_id: int, message: discord.Message | None, error: Exception) -> None:
        self._caught_up.discard(user_id)
        self._put_off.add(user_id)
        if isinstance(error, _Flooding):
            excuse = _FLOODING if message and self.throttle.warn(user_id) else ""
        else:
            log.warning("A player's DMs will be read again (%s)", type(error).__name__)
            excuse = _CANNOT_SAVE if could_not_save(error) else ""
        if message and excuse:
            with suppress(*TRANSPORT_ERRORS):
                await message.channel.send(excuse)

    async def _read_histories(
        self, user_id: int, live: discord.Message | None, games: set[int | None]
    ) -> None:
        """A user's and their rivals' together, oldest first, or a later Ready would lock out an earlier change."""
        group, caught_up = [user_id], self._caught_up
        for member in group:
            others = await bookmarks.playing_with(self.host, member)
            group += [other for other in others if other not in self._caught_up and other not in group]
            del group[_MOST_TOGETHER:]
        failed: dict[int, Exception] = {}

        async def attempt(reader: int, work: Callable[[], Awaitable[None]]) -> None:
            try:
                if reader not in failed:
                    await work()
            except Exception as error:
                if not _will_pass(error):
                    raise
                failed[reader] = error

        async with AsyncExitStack() as held:
            for member in sorted(group):
                await held.enter_async_context(self._locks[member])
                await held.enter_async_context(self._locks["answering", member])
            answer, excuses = partial(self._answer, games=games), (_FLOODING, _CANNOT_SAVE)
            behind = [member for member in group if member not in self._caught_up]
            backlogs = [
                Backlog(self.host, member, answer, self._say, excuses, self.courier.card_keeper.found)
                for member in behind
            ]
            for backlog in backlogs:
                await attempt(backlog.user_id, partial(backlog.fetch, self.client, live))
            merged = [(message, backlog) for backlog in backlogs for message in backlog.messages]
            for message, backlog in sorted(merged, key=lambda pair: pair[0].id):
                await attempt(backlog.user_id, partial(backlog.go_over, message))
            for backlog in backlogs:
                await attempt(backlog.user_id, backlog.close)
            caught_up |= {*behind} - failed.keys()
            self._put_off -= {*behind} - failed.keys()
        for member in failed.keys() - {user_id}:
            await self._put_off_reading(member, None, failed[member])
        if user_id in failed:
            raise failed[user_id]

    async def _answer(self, message: discord.Message, games: set[int | None]) -> bool:
        """False if it was dealt with before."""
        notice = await self._receive(message, games)
        await self._say(message, notice)
        return notice is not None

    async def _receive(self, message: discord.Message, games: set[int | None]) -> Notice | None:
        if not self.throttle.allows(message.author.id):
            raise _Flooding
        text, problem = await _text_of(message)
        if any(button.action == "reply" for button in _buttons_replied_to(message)):
            problem = mail.REPLY_TO_A_DISPATCH
        await privacy.heard_from(self.host, message.author.id)
        sent_at = message.created_at.timestamp()
        try:
            typed = mail.TypedMessage(message.author.id, message.id, text, sent_at, _game_replied_to(message))
            notice, game_id = await mail.receive(self.host, typed, problem)
            games.add(game_id)
        except Exception as error:
            if could_not_save(error):
                raise
            log_failure("reading a DM", error)
            notice = Notice(_FAILED)
        if notice:
            self.throttle.count(message.author.id)
        return notice

    async def _say_in_turn(self, message: discord.Message, notice: Notice) -> None:
        """A card is not sent if a newer one is waiting, unless it has a refusal or a question."""
        tag = notice.card
        reader = message.author.id, tag.game if tag else 0
        self._bursts.typed(reader, message.id)
        waited = bool(tag and tag.interim) and await self._bursts.wait_if_busy()
        async with self._locks["answering", message.author.id]:
            overtaken = self._bursts.is_overtaken(reader, message.id)
            if overtaken and tag and tag.changed and not tag.remains.blocks[1:]:
                return
            answer = await replies.after_a_wait(self.host, message.author.id, notice) if waited else notice
            await self._say(message, answer)

    async def _say(self, message: discord.Message, notice: Notice | None) -> None:
        if not notice or await replies.overtaken(self.host, notice):
            return
        keeper, user_id = self.courier.card_keeper, message.author.id
        pages = await pages_of(self.host, notice)
        async with keeper.locks[user_id, notice.card.game if notice.card else 0]:
            if notice.card and keeper.has_moved_on(user_id, notice.card):
                notice = notice.card.remains
                pages = await pages_of(self.host, notice)
            with unless_refused():
                for page in pages:
                    sent = await with_files_if_allowed(
                        page, lambda page: message.channel.send(silent=True, **page.arguments())
                    )
                if notice.card:
                    await keeper.shown(user_id, notice.card, sent)


async def _text_of(message: discord.Message) -> tuple[str, str]:
    """A message's text with that of what it forwards, and of files, since Discord turns a long paste into one.

    Or why that cannot be had.
    """
    parts, unread = [], False
    sources: list[discord.MessageSnapshot | discord.Message] = [*message.message_snapshots, message]
    for source in sources:
        parts.append(source.content)
        for attachment in source.attachments:
            if not attachment.filename.lower().endswith(".txt"):
                unread = True
                continue
            if attachment.size > _MOST_BYTES:
                return message.content, mail.TOO_LONG
            try:
                parts.append(decoded(await attachment.read()))
            except (discord.NotFound, discord.Forbidden):
                return message.content, "I could not fetch that file. Please send it again."
    text = "\n".join(part for part in parts if part)
    if not text.strip():
        return text, _NOT_TEXT
    return f"{text}\n{UNREAD_FILE}" if unread else text, ""


def _buttons_replied_to(message: discord.Message) -> list[Button]:
    original = message.reference and message.reference.resolved
    return buttons_of(original) if isinstance(original, discord.Message) else []


def _game_replied_to(message: discord.Message) -> int | None:
    """Replying to one of our messages names its game, which its buttons carry."""
    games = {button.game for button in _buttons_replied_to(message) if button.game}
    return games.pop() if len(games) == 1 else None
