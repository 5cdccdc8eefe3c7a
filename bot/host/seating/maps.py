"""Showing maps, and keeping a server's own."""

import asyncio
import re
from contextlib import suppress

import msgspec

from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, Notice, Refused
from bot.host.core.people import Place
from bot.host.core.table import to_json
from bot.host.umpire import authority
from bot.host.umpire.authority import Umpire
from db import maps, servers
from engine.dice import KeyedDice
from engine.protocol import Choice, SettingError, Settings
from engine.text import decoded, slug

MOST_BYTES = 64 * 1024
MOST_MAPS = 20
TOO_LARGE = (
    f"A map file can be up to {MOST_BYTES // 1024} KB. Send plain text, like the file that `/map` gives."
)


async def choices(host: Host, place: Place, hosted: Hosted) -> list[Choice]:
    async with host.db.transaction() as tx:
        names = await maps.names(tx, place.guild_id or 0, hosted.rules.about.key)
    return [Choice(f"{name}: this server's own", name) for name in names]


async def with_own_map(host: Host, place: Place, hosted: Hosted, asked: Settings) -> Settings:
    """The settings, with the server's map filled in if they name one."""
    async with host.db.transaction() as tx:
        own = await maps.get(tx, place.guild_id or 0, hosted.rules.about.key, slug(asked.get("map", "")))
    return {**asked, **msgspec.json.decode(own, type=dict[str, str])} if own else asked


async def show(host: Host, place: Place, hosted: Hosted, name: str | None) -> Notice:
    asked = await with_own_map(host, place, hosted, {"map": name} if name else {})
    return await host.workers.run(_drawn, hosted, asked, KeyedDice(host.new_salt()))


def sample(hosted: Hosted) -> Attachment:
    """A game's usual board, for trying whether pictures get through."""
    return _drawn(hosted, {}, KeyedDice(b"")).files[0]


def _drawn(hosted: Hosted, asked: Settings, dice: KeyedDice) -> Notice:
    rules = hosted.rules
    settings = rules.settle(asked, dice)
    view, called = rules.view(rules.start(settings, dice), None), settings.get("map", "map")
    picture, text = hosted.painter.board(view, None, {}), hosted.aids.write_map(view)
    files = [Attachment(picture.name, picture.alt, picture.png)]
    if not text:
        return Notice(f"**{rules.about.title}** has this one map.", files=tuple(files))
    how = "To make your own, edit this text file. An umpire can add it with `/map name: file:`."
    files.append(Attachment(f"{called}.txt", "The map as text", text.encode()))
    return Notice(f"Play on this map with `/game new map:{called}`.\n-# {how}", files=tuple(files))


async def add(host: Host, umpire: Umpire, hosted: Hosted, typed: str, data: bytes) -> Notice:
    server, name, kind = await authority.server_of(host, umpire), slug(typed), hosted.rules.about.key
    if not re.fullmatch(r"[a-z0-9-]{1,24}", name):
        raise Refused(
            "A map's name is up to 24 plain letters and digits, like `iron-valley`. Give it as `name`."
        )
    with suppress(SettingError):
        hosted.rules.settle({"map": name}, KeyedDice(b""))
        raise Refused(f"`{name}` already means one of the stock or generated maps. Choose another `name`.")
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    settings = await asyncio.to_thread(hosted.aids.read_map, name, decoded(data))
    async with host.db.transaction() as tx:
        known = await maps.names(tx, server.guild_id, kind)
        if name not in known and len(known) >= MOST_MAPS:
            raise Refused(f"A server can keep {MOST_MAPS} maps. Make room with `/map name: remove:True`.")
        await servers.save(tx, await servers.get(tx, server.guild_id))
        await maps.save(tx, server.guild_id, kind, name, to_json(settings))
        await authority.record_on_server(
            host, tx, umpire, server, "map", f"{'replaced' if name in known else 'added'} the map `{name}`."
        )
    return await show(host, umpire.place, hosted, name)


async def remove(host: Host, umpire: Umpire, hosted: Hosted, typed: str) -> Notice:
    server, name, kind = await authority.server_of(host, umpire), slug(typed), hosted.rules.about.key
    async with host.db.transaction() as tx:
        if not await maps.get(tx, server.guild_id, kind, name):
            raise Refused("This server has no map of its own by that name. Pick one from the list.")
        await maps.remove(tx, server.guild_id, kind, name)
        await authority.record_on_server(host, tx, umpire, server, "map", f"removed the map `{name}`.")
    return Notice(f"`{name}` is removed. Games already on it go on.")
