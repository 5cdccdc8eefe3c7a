"""Keeping one full card for each game in a player's DMs. An older one shrinks to a line or two."""

from functools import partial

import discord

from bot.chat.layout import buttons_of, marker_of
from bot.chat.pages import pages_of
from bot.chat.transport import (
    TRANSPORT_ERRORS,
    dm_channel,
    tried_again,
    unless_refused,
    with_files_if_allowed,
)
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import CardTag, Notice
from bot.host.core.priority import in_background
from bot.host.core.tasks import Locks, TaskPool
from bot.host.messages import dm_cards


def _games_of_card(message: discord.Message) -> set[int]:
    """Empty unless it is a full card."""
    if not message.flags.components_v2:
        return set()
    return {button.game for button in buttons_of(message) if button.action in ("more", "menu")}


class CardKeeper:
    """Hold `locks[user id, game id]` from before a card is shown until it has been noted here."""

    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host, self.locks = client, host, Locks()
        self.pool: TaskPool[tuple[int, int]] = TaskPool(self._shrink_older)
        # Who may have an older card. The pool drops a reader who is added while their last check is ending.
        self._unchecked: set[tuple[int, int]] = set()
        self._newest_step: dict[tuple[int, int], int] = {}

    def has_moved_on(self, user_id: int, tag: CardTag) -> bool:
        """Whether a later step's card got there first, while this one was being drawn."""
        return self._newest_step.get((user_id, tag.game), 0) > tag.step

    async def is_outdated(self, user_id: int, game_id: int, message_id: int) -> bool:
        return any(card.message_id > message_id for card in await dm_cards.of(self.host, user_id, game_id))

    async def shown(self, user_id: int, tag: CardTag, message: discord.Message) -> None:
        self._newest_step[user_id, tag.game] = max(tag.step, self._newest_step.get((user_id, tag.game), 0))
        await dm_cards.shown(self.host, user_id, tag, message.channel.id, message.id, marker_of(message))
        self._check((user_id, tag.game))

    def _check(self, *readers: tuple[int, int]) -> None:
        self._unchecked.update(readers)
        with in_background():  # no answer should wait for it
            self.pool.add(readers)

    async def catch_up(self) -> None:
        """A crash may have cut some shrinking short, even in a game that is now over."""
        self._check(*await dm_cards.left_to_shrink(self.host))

    def retry(self) -> None:
        self._check(*self._unchecked)

    async def _shrink_older(self, reader: tuple[int, int]) -> None:
        self._unchecked.discard(reader)
        try:
            while older := (await dm_cards.of(self.host, *reader))[:-1]:
                with unless_refused():
                    await tried_again(partial(self._edit, older[0], dm_cards.remains_of(older[0])), pause=1)
                await dm_cards.shrunk(self.host, older[0])
        except TRANSPORT_ERRORS as error:
            log.info("An old card will be shrunk later (%s)", type(error).__name__)
            self._unchecked.add(reader)
        except Exception as error:
            log_failure("shrinking a card", error)

    async def update(self, user_id: int, notice: Notice) -> None:
        """Change the player's card where it stands, if they have one."""
        assert notice.card
        for card in (await dm_cards.of(self.host, user_id, notice.card.game))[-1:]:
            with unless_refused():
                await self._edit(card, notice)
                await dm_cards.shown(
                    self.host, user_id, notice.card, card.channel_id, card.message_id, card.marker
                )

    async def found(self, user_id: int, message: discord.Message) -> None:
        """One of our messages, read from a player's history. It may be a card that a crash kept from being noted."""
        for game_id in _games_of_card(message):
            async with self.locks[user_id, game_id]:
                if await self._was_missed(user_id, game_id, message):
                    await self.shown(user_id, dm_cards.unknown(game_id), message)
            self._check((user_id, game_id))  # a crash may also have kept an older one from being shrunk

    async def _was_missed(self, user_id: int, game_id: int, message: discord.Message) -> bool:
        known = [card.message_id for card in await dm_cards.of(self.host, user_id, game_id)]
        if message.id in known:
            return False
        if message.id > max(known, default=0):
            return True
        with unless_refused():  # it is older than a known card, so it may have been shrunk since it was read
            afresh = await tried_again(partial(message.channel.fetch_message, message.id), pause=1)
            return game_id in _games_of_card(afresh)
        return False

    async def _edit(self, card: dm_cards.Shown, notice: Notice) -> None:
        page = (await pages_of(self.host, notice))[-1]
        page.marker = card.marker
        message = dm_channel(self.client, card.channel_id).get_partial_message(card.message_id)
        await with_files_if_allowed(page, lambda page: message.edit(**page.edit_arguments()))
