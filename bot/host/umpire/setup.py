"""A server's settings, and its bars."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, mark, paragraphs
from bot.host.core.people import Person, Place
from bot.host.core.table import to_json
from bot.host.core.terms import Terms
from bot.host.messages import clock_wording
from bot.host.umpire import authority
from bot.host.umpire.authority import SUBJECT, Umpire
from db import people, servers
from db.servers import Server
from engine.settings import one_of
from engine.text import listed

CLEARABLE = ("role", "channel", "creators")


@dataclass(frozen=True)
class Wishes:
    """What to change. Whatever is None stays as it is."""

    role: int | None = None
    channel: int | None = None
    creators: int | None = None
    pace: str | None = None
    missed: str | None = None
    clear: str | None = None


async def home(host: Host, place: Place) -> int:
    """The channel where a game that is asked for here would be posted."""
    async with host.db.transaction() as tx:
        return (await servers.get(tx, place.guild_id or 0)).channel_id or place.channel_id


def _terms(server: Server) -> Terms:
    return msgspec.json.decode(server.terms, type=Terms)


def _described(server: Server) -> dict[str, str]:
    role, channel, creators, terms = (
        server.umpire_role,
        server.channel_id,
        server.creator_role,
        _terms(server),
    )
    managers = "anyone with Manage Server"
    return {
        "Umpires": f"{mark('role', role)}, and {managers}" if role else managers,
        "Channel for new games": mark("channel", channel) if channel else "wherever `/game new` is typed",
        "Who can start games": f"{mark('role', creators)} and umpires" if creators else "everyone",
        "Usual pace": str(terms.pace),
        "After repeated misses": clock_wording.FATES[terms.missed],
    }


async def change(host: Host, umpire: Umpire, wishes: Wishes) -> Server:
    before = await authority.server_of(host, umpire)
    cleared = one_of("setting to clear", wishes.clear, CLEARABLE) if wishes.clear else ""
    if (wishes.role or cleared == "role") and not umpire.person.manager:
        raise Refused("Choosing who umpires takes the Manage Server permission.")
    if wishes.role == before.guild_id:  # the id of @everyone
        raise Refused("Umpires can read secret orders, so not everyone can be one. Pick a smaller role.")
    if wishes.creators == before.guild_id:
        cleared, wishes = "creators", replace(wishes, creators=None)
    async with host.db.transaction() as tx:
        before = await servers.get(tx, before.guild_id)
        server = replace(
            before,
            umpire_role=wishes.role or (None if cleared == "role" else before.umpire_role),
            channel_id=wishes.channel or (None if cleared == "channel" else before.channel_id),
            creator_role=wishes.creators or (None if cleared == "creators" else before.creator_role),
            terms=to_json(_terms(before).changed(wishes.pace, wishes.missed)),
        )
        changes = [
            f"{name}: {now}." for name, now in _described(server).items() if now != _described(before)[name]
        ]
        if changes or not server.contact_id:
            server.contact_id = umpire.person.id
            await servers.save(tx, server)
        if changes:
            await authority.record_on_server(
                host, tx, umpire, server, "setup", lines("changed the set-up.", *changes)
            )
    return server


def summary(server: Server, channel_id: int, missing: Sequence[str] | None) -> Notice:
    """`missing` names the permissions that the bot lacks in the channel, or is None if it cannot hold games."""
    channel = mark("channel", channel_id)
    health = (
        f"⚠️ In {channel} I lack {listed(missing)}. Grant that under Edit Channel → Permissions, then run this again."
        if missing
        else f"✅ I have every permission that I need in {channel}."
    )
    if missing is None:
        health = f"⚠️ {channel} is gone, or is no ordinary text channel. Pick one with the `channel` option."
    settings = [f"**{name}:** {value}" for name, value in _described(server).items()]
    note = f"-# {clock_wording.policy(_terms(server))} Games already open keep their own pace."
    return Notice(paragraphs(lines("## This server's set-up", *settings, note), health))


async def bar(host: Host, umpire: Umpire, member: Person, on: bool) -> Notice:
    server = await authority.server_of(host, umpire)
    authority.needs_reason(umpire)
    if member.id == umpire.person.id:
        raise Refused("You can't bar or unbar yourself. Ask another umpire.")
    async with host.db.transaction() as tx:
        if await people.barred(tx, server.guild_id, member.id) == on:
            raise Refused("That member is barred already." if on else "That member is not barred.")
        await servers.save(tx, await servers.get(tx, server.guild_id))
        await people.set_barred(tx, server.guild_id, member.id, on)
        told = f"barred {SUBJECT} from new games." if on else f"lifted the bar on {SUBJECT}."
        await authority.record_on_server(host, tx, umpire, server, "bar" if on else "unbar", told, member)
    if on:
        return Notice(
            "Barred from new games. Their running games go on: `/umpire substitute` replaces them in one."
        )
    return Notice("The bar is lifted.")
