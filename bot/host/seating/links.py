"""Private links to the board in the browser."""

import hashlib
import secrets

from bot.host.core import rights
from bot.host.core.blocks import Note, Text
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice, Refused
from bot.host.core.pace import span
from bot.host.core.table import Table
from db import links
from db.links import Link

LASTS = 7 * 24 * 3600
_MOST_EACH = 5  # for one user and one game


class DeadLink(Exception):
    """It was never given, or has expired, or its seat has changed hands. Whoever holds it is not told which."""


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def issue(host: Host, user_id: int, game_id: int) -> str:
    """The secret of a new link: to the user's seat if they have one, and otherwise a spectator's."""
    secret = secrets.token_urlsafe(24)
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        if not table.open_step:
            raise rights.not_playing(table.game)
        seat = table.seat_of(user_id)
        link = Link(_hashed(secret), game_id, user_id, seat.id if seat else None, host.now() + LASTS)
        await links.forget_expired(tx, host.now())
        await links.add(tx, link, _MOST_EACH)
    return secret


async def found(host: Host, secret: str) -> Link:
    """It may still be dead, if its seat has changed hands."""
    async with host.db.snapshot() as tx:
        link = await links.get(tx, _hashed(secret), host.now())
    if link is None:
        raise DeadLink
    return link


async def opened(host: Host, secret: str) -> tuple[Link, Table]:
    link = await found(host, secret)
    table = await host.read_table(link.game_id)
    seat = table.seat(link.seat_id)
    if link.seat_id and not (seat and seat.user_id == link.user_id):
        raise DeadLink
    return link, table


async def offer(host: Host, user_id: int, game_id: int) -> Notice:
    """Only the presser may be shown this, and it is never stored."""
    if not host.public_url:
        raise Refused("This bot no longer serves the map in a browser. `/game board` draws it here.")
    secret = await issue(host, user_id, game_id)
    playing = (await host.read_table(game_id)).seat_of(user_id)
    # A browser sends nothing after the # to any server, so the secret reaches no log and no referrer.
    button = Button("Open in Browser", "open-map", game_id, url=f"{host.public_url}#{secret}")
    return Notice.of(
        Text(
            f"🔒 Keep this link to yourself. Whoever has it can read and give your orders in game #{game_id}."
            if playing
            else f"This link shows game #{game_id} as its thread sees it."
        ),
        Note(f"It works for {span(LASTS)}. **Open Map** makes a new one."),
        buttons=(button,),
    )
