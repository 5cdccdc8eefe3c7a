"""Remembering which message is a player's card for each game, so that a newer one can replace it."""

import msgspec

from bot.host.core.blocks import Note
from bot.host.core.host import Host
from bot.host.core.notices import CardTag, Notice
from bot.host.core.table import to_json
from db import dm_cards
from db.dm_cards import DmCard

Shown = DmCard  # for the fronts, which import nothing from the database


async def of(host: Host, user_id: int, game_id: int) -> list[DmCard]:
    """The newest is last, and the others are still to be shrunk."""
    async with host.db.snapshot() as tx:
        return await dm_cards.of(tx, user_id, game_id)


async def left_to_shrink(host: Host) -> list[tuple[int, int]]:
    async with host.db.snapshot() as tx:
        return await dm_cards.left_to_shrink(tx)


async def shown(
    host: Host, user_id: int, tag: CardTag, channel_id: int, message_id: int, marker: int
) -> None:
    async with host.db.transaction(brief=True) as tx:
        await dm_cards.save(
            tx, DmCard(user_id, tag.game, message_id, channel_id, marker, to_json(tag.remains))
        )


def unknown(game_id: int) -> CardTag:
    """For a card that was sent just before a crash."""
    return CardTag(game_id, 0, Notice.of(Note(f"Game #{game_id} · an earlier card")))


def remains_of(card: DmCard) -> Notice:
    return msgspec.json.decode(card.remains, type=Notice)


async def shrunk(host: Host, card: DmCard) -> None:
    async with host.db.transaction(brief=True) as tx:
        await dm_cards.remove(tx, card)
