"""How far each player's DMs have been read, so that those sent during an outage are found."""

from bot.host.core.host import Host
from db import inbox, order_log
from db.inbox import Correspondent


async def dm_opened(host: Host, user_id: int, channel_id: int, from_message_id: int) -> None:
    async with host.db.transaction() as tx:
        await inbox.meet(tx, Correspondent(user_id, channel_id, from_message_id))


async def players_to_catch_up(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await inbox.players(tx)


async def playing_with(host: Host, user_id: int) -> list[int]:
    async with host.db.snapshot() as tx:
        return await inbox.playing_with(tx, user_id)


async def bookmark(host: Host, user_id: int) -> Correspondent | None:
    async with host.db.snapshot() as tx:
        return await inbox.correspondent(tx, user_id)


async def last_step_opened(host: Host, user_id: int) -> float:
    async with host.db.snapshot() as tx:
        return await inbox.last_step_opened(tx, user_id)


async def mark_read(host: Host, user_id: int, message_id: int) -> None:
    async with host.db.transaction(brief=True) as tx:
        await inbox.mark_read(tx, user_id, message_id)


async def stored_at(host: Host, message_id: int) -> float:
    async with host.db.snapshot() as tx:
        return await order_log.stored_at(tx, message_id)
