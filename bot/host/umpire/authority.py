"""Who may umpire, and the record that each act leaves."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.host.core import rights
from bot.host.core.admission import is_umpire
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, mark
from bot.host.core.people import Person, Place
from bot.host.core.rights import no_such_game
from bot.host.core.seated import SeatedGame
from bot.host.core.table import Table
from bot.host.messages import outbox
from db import acts, leagues, people, servers
from db.acts import Act
from db.database import Transaction
from db.games import Seat
from db.servers import Server
from engine.settings import one_of

LONGEST_REASON = 300


@dataclass(frozen=True)
class Umpire:
    """Someone who asks for an umpire's power. Whether they have it is checked each time."""

    person: Person
    place: Place
    reason: str = ""


async def server_of(host: Host, umpire: Umpire) -> Server:
    if umpire.place.guild_id is None:
        raise Refused("Umpires act in the game's own server, where I can see their roles.")
    async with host.db.transaction() as tx:
        server = await servers.get(tx, umpire.place.guild_id)
    if not is_umpire(server, umpire.person):
        role = f"{mark('role', server.umpire_role)} or " if server.umpire_role else ""
        raise Refused(f"Only umpires can do that: members with {role}the Manage Server permission.")
    return server


async def plays_in(host: Host, table: SeatedGame, user_id: int) -> bool:
    async with host.db.transaction() as tx:
        insiders = await people.insiders(tx, table.game.id)
    sides = {seat.side for seat in table.seats}
    return bool(table.seat_of(user_id)) or any(i.user_id == user_id and i.role in sides for i in insiders)


@asynccontextmanager
async def lock_as_umpire(
    host: Host, umpire: Umpire, game_id: int, step_id: int = 0, running: bool = True
) -> AsyncIterator[Table]:
    """A game, for an umpire to change. A button gives the step that it was made for."""
    server = await server_of(host, umpire)
    async with host.lock_table(game_id) as table:
        await _check_powers(host, umpire, server, table, step_id, running)
        yield table


async def read_as_umpire(
    host: Host, umpire: Umpire, game_id: int, step_id: int = 0, running: bool = True
) -> Table:
    """Like `lock_as_umpire`, for what changes nothing and so need not wait for the game."""
    server = await server_of(host, umpire)
    table = await host.read_table(game_id)
    await _check_powers(host, umpire, server, table, step_id, running)
    return table


async def _check_powers(
    host: Host, umpire: Umpire, server: Server, table: Table, step_id: int, running: bool
) -> None:
    game_id = table.game.id
    if table.game.guild_id != server.guild_id:
        raise no_such_game(game_id)
    if await plays_in(host, table, umpire.person.id):
        raise Refused(
            f"You have played in game #{game_id}, so you have no umpire's powers in it. Ask another umpire."
        )
    async with host.db.transaction() as tx:
        if await leagues.plays_in_league_of(tx, game_id, umpire.person.id):
            raise Refused(f"You play in the league of game #{game_id}, so you have no umpire's powers in it.")
        if any(insider.role == people.ERASED for insider in await people.insiders(tx, game_id)):
            raise Refused(  # for all that is known, it was this umpire
                f"A player of game #{game_id} has deleted their data, so no umpire can change it now."
            )
    if running and table.over and table.open_step:
        raise Refused(
            f"Game #{game_id} is over. `/umpire rollback` reopens it, and `/umpire end` changes its result."
        )
    if running:
        rights.must_be_playing(table)
    if step_id and step_id != table.game.step_id:
        raise Refused("That button is from an earlier turn, so I have changed nothing.")


async def note_secrets_seen(tx: Transaction, umpire: Umpire, table: Table) -> None:
    """After which they can never take a seat in the game."""
    await people.add_insider(
        tx, table.game.id, people.Insider(umpire.person.id, people.LOOKED, umpire.person.name)
    )


async def note_sight_of_the_board(host: Host, tx: Transaction, umpire: Umpire, table: Table) -> None:
    """In a double-blind game, an umpire's first look through the fog is announced. Later ones need not be."""
    earlier = await acts.latest(tx, table.game.guild_id, table.game.id)
    if table.description.blind and not any(
        (act.kind, act.user_id) == ("sight", umpire.person.id) for act in earlier
    ):
        await note_secrets_seen(tx, umpire, table)
        told = "now sees through the fog, and so can never take a seat in this game."
        await announce(host, tx, table, await _store(host, tx, umpire, table, "sight", told, "", None))


def seat_named(table: Table, typed: str) -> Seat:
    side = one_of("side", typed, [side.key for side in table.rules.about.sides])
    return next(seat for seat in table.seats if seat.side == side)


def needs_reason(umpire: Umpire) -> None:
    if not any(char.isalnum() for char in umpire.reason) or len(umpire.reason) > LONGEST_REASON:
        raise Refused(
            f"Give a reason of up to {LONGEST_REASON} characters, like `Bob is away until Monday`. It is posted."
        )


def wording(act_id: int, told: str, with_reason: bool = True) -> str:
    return lines(
        f"**Umpire {mark('actor', act_id)}** {told}",
        f"Reason: {mark('reason', act_id)}" if with_reason else "",
    )


async def _store(
    host: Host,
    tx: Transaction,
    umpire: Umpire,
    table: Table | None,
    kind: str,
    told: str,
    secret: str,
    subject: Person | None,
) -> str:
    act = Act(
        id=0,
        guild_id=umpire.place.guild_id or 0,
        game_id=table.game.id if table else None,
        step_id=table.game.step_id if table else None,
        at=host.now(),
        kind=kind,
        told=told,
        secret=secret,
        user_id=umpire.person.id,
        name=umpire.person.name,
        reason=umpire.reason.strip(),
        subject_id=subject.id if subject else None,
        subject_name=subject.name if subject else None,
    )
    act_id = await acts.add(tx, act)
    return f"⚖️ {wording(act_id, about_subject(act_id, told), bool(act.reason))}"


SUBJECT = "<subject>"  # stands in `told` for the member that an act is about, whose name can be erased


def about_subject(act_id: int, told: str) -> str:
    return told.replace(SUBJECT, mark("subject", act_id))


async def record(
    host: Host,
    tx: Transaction,
    umpire: Umpire,
    table: Table,
    kind: str,
    told: str,
    secret: str = "",
    subject: Person | None = None,
) -> str:
    """Log an act on a game, and give the words that announce it."""
    needs_reason(umpire)
    return await _store(host, tx, umpire, table, kind, told, secret, subject)


async def record_without_reason(
    host: Host, tx: Transaction, umpire: Umpire, table: Table, kind: str, told: str
) -> None:
    """For an act that takes nothing from anyone, and is only logged."""
    await _store(host, tx, umpire, table, kind, told, "", None)


async def announce(host: Host, tx: Transaction, table: Table, *news: str) -> None:
    if table.open_step:
        await outbox.to_thread(host, tx, table, Notice(lines(*news)))
    else:
        await outbox.to_channel(host, tx, table.game.channel_id, Notice(lines(*news)))


async def record_on_server(
    host: Host,
    tx: Transaction,
    umpire: Umpire,
    server: Server,
    kind: str,
    told: str,
    subject: Person | None = None,
) -> None:
    news = await _store(host, tx, umpire, None, kind, told, "", subject)
    await outbox.to_channel(host, tx, server.channel_id or umpire.place.channel_id, Notice(news))


async def just_done(host: Host, tx: Transaction, table: Table, kind: str, seconds: int) -> Act | None:
    """The game's last act, if it is of this kind and this recent. A repeat is then likely a slip."""
    last = await acts.latest(tx, table.game.guild_id, table.game.id, 1)
    return next((act for act in last if act.kind == kind and host.now() - act.at < seconds), None)
