"""Keeping players' names up to date. A front learns them only when someone uses the bot, or is named to it."""

import unicodedata
from collections.abc import Iterable

from bot.host.core.host import Host
from bot.host.core.people import Person
from db import members


def _folded(name: str) -> str:
    """Without what a reader would not notice, or a picture would leave out."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, plain)) or plain


async def seen(host: Host, guild_id: int, people: Iterable[Person]) -> None:
    for person in people:
        async with host.db.snapshot() as tx:
            outdated = await members.is_outdated(tx, guild_id, person.id, person.name, person.handle)
        if outdated:
            async with host.db.transaction(brief=True) as tx:
                await members.rename(
                    tx, guild_id, person.id, person.name, _folded(person.name), person.handle
                )
