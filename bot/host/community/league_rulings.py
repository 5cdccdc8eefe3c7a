"""What an umpire who does not play in a league can do to it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.host.community import leagues, season
from bot.host.community.season import LoadedLeague, entrant_name
from bot.host.core import admission, visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, mark, when
from bot.host.core.pace import DAY
from bot.host.core.people import Person
from bot.host.core.storage import load_table
from bot.host.core.table import Table, to_json
from bot.host.core.time_words import read_span
from bot.host.messages import clock_wording, outbox
from bot.host.seating import umpired
from bot.host.seating.umpired import Oversight
from bot.host.timing import pauses
from bot.host.umpire import authority, rulings, seats
from bot.host.umpire.authority import SUBJECT, Umpire
from bot.host.umpire.timekeeping import LONGEST_PAUSE
from db import leagues as stored
from db import people, servers
from db.database import Transaction
from db.leagues import Entrant
from engine.text import counted, quoted

_MOST_POINTS = 99


@asynccontextmanager
async def ruling_on(
    host: Host, umpire: Umpire, league_id: int
) -> AsyncIterator[tuple[Transaction, LoadedLeague]]:
    await authority.server_of(host, umpire)
    async with leagues.here(host, umpire.place, league_id) as (tx, loaded):
        leagues.check_impartial(loaded, umpire)
        yield tx, loaded


async def _record(
    host: Host,
    tx: Transaction,
    umpire: Umpire,
    loaded: LoadedLeague,
    told: str,
    subject: Person | None = None,
) -> None:
    """Log an act, and post it in the league's channel."""
    loaded.league.stale = True
    await stored.save(tx, loaded.league)
    server = replace(await servers.get(tx, loaded.league.guild_id), channel_id=loaded.league.channel_id)
    await authority.record_on_server(host, tx, umpire, server, "league", told, subject)


async def _in_running_games(
    host: Host, loaded: LoadedLeague, act: Callable[[Transaction, Table], Awaitable[None]]
) -> None:
    for fixture in loaded.fixtures:
        async with host.lock_table(fixture.game_id) as table, host.db.transaction() as tx:
            if not table.over:
                await act(tx, table)


def _must_be_open(loaded: LoadedLeague) -> None:
    if loaded.league.status == "finished":
        raise Refused(f"League #{loaded.league.id} is over.")


def entrant_of(loaded: LoadedLeague, user_id: int) -> Entrant:
    if entrant := next((each for each in loaded.entrants if each.user_id == user_id), None):
        return entrant
    raise Refused(f"That member is not in league #{loaded.league.id}. `/league standings` shows who is.")


async def replace_entrant(
    host: Host, umpire: Umpire, league_id: int, leaving_id: int, member: Person
) -> Notice:
    """The newcomer takes over the entry: its points, its running games and those to come."""
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        _must_be_open(loaded)
        entrant, league = entrant_of(loaded, leaving_id), loaded.league
        if member.id in (umpire.person.id, league.umpire_id, *(each.user_id for each in loaded.entrants)):
            raise Refused("Name someone who neither plays in that league nor umpires it.")
        if entrant.withdrawn and league.format == "knockout":
            raise Refused("They have withdrawn, and the knockout has gone on without them.")
        if await people.barred(tx, league.guild_id, member.id):
            raise Refused("That member is barred from new games on this server. `/umpire unbar` lifts that.")
        for fixture in loaded.fixtures:
            table = await load_table(tx, host.catalog, fixture.game_id)
            if not table.over and (seat := table.seat_of(leaving_id)):
                await admission.to_seat(tx, table, member, None, seat, asking=False)
        await people.note_if_stranger(tx, member.id)
        left = Person(leaving_id, entrant.name or "")
        await stored.save_entrant(
            tx,
            Entrant(
                entrant.id, league_id, member.id, member.name, entrant.seed, adjustment=entrant.adjustment
            ),
        )
        told = (
            f"gave {SUBJECT}'s place in league #{league_id}, with its points, to {entrant_name(entrant.id)}."
        )
        await _record(host, tx, umpire, loaded, told, left)

    async def hand_over(tx: Transaction, table: Table) -> None:
        if seat := table.seat_of(leaving_id):
            await rulings.give_seat(host, tx, umpire, table, seat, member)

    await _in_running_games(host, loaded, hand_over)
    await season.advance(host, league_id)
    newcomer = f"{quoted(member.name, 70)} has their place, points and games."
    return Notice(f"{quoted(left.name, 70)} has left league #{league_id}, and {newcomer}")


async def substitute(
    host: Host, umpire: Umpire, game_id: int, seat: str, member: Person | None, caretaker: bool
) -> Notice:
    """In a league's game, a substitute replaces the entrant, or their wins would go to the one who left."""
    table = await authority.read_as_umpire(host, umpire, game_id)
    async with host.db.snapshot() as tx:
        league_id = await stored.league_of(tx, game_id)
    if league_id and member and not caretaker:
        leaving = seats.named(table, seat)
        if leaving.user_id and not leaving.computer:
            return await replace_entrant(host, umpire, league_id, leaving.user_id, member)
    return await rulings.substitute(host, umpire, game_id, seat, member, caretaker)


async def pause(host: Host, umpire: Umpire, league_id: int, length: str | None) -> Notice:
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        if loaded.league.status != "playing":
            raise Refused(f"League #{league_id} is not being played just now, so there is nothing to pause.")
        pace = loaded.terms.pace
        seconds = read_span(length, LONGEST_PAUSE, host.now(), pace.own_zone) if length else 7 * DAY
        loaded.league.paused_until = until = host.now() + seconds
        await _record(host, tx, umpire, loaded, f"paused league #{league_id} until {when(until)}.")

    async def pause_game(tx: Transaction, table: Table) -> None:
        if not (table.clock.pause and (table.clock.pause.by == "removal" or table.clock.pause.until > until)):
            await pauses.pause(host, tx, table, "umpire", until - host.now())
            news = await authority.record(host, tx, umpire, table, "pause", "paused the whole league.")
            await authority.announce(host, tx, table, news, clock_wording.waiting(visible.game(table)))

    await _in_running_games(host, loaded, pause_game)
    return Notice(f"League #{league_id} is paused until {when(until)}. `/league resume` ends that early.")


async def resume(host: Host, umpire: Umpire, league_id: int) -> Notice:
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        if loaded.league.paused_until <= host.now():
            raise Refused(f"League #{league_id} is not paused.")
        until, loaded.league.paused_until = loaded.league.paused_until, 0
        await _record(host, tx, umpire, loaded, f"ended the pause of league #{league_id}.")

    async def resume_game(tx: Transaction, table: Table) -> None:
        if table.clock.pause and abs(table.clock.pause.until - until) < 1:  # and so is not the game's own
            news = await authority.record(host, tx, umpire, table, "resume", "ended the league's pause.")
            await pauses.resume(host, tx, table, news)

    await _in_running_games(host, loaded, resume_game)
    await season.advance(host, league_id)
    return Notice(f"League #{league_id} is running again.")


async def adjust_points(host: Host, umpire: Umpire, league_id: int, member_id: int, points: int) -> Notice:
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        entrant = entrant_of(loaded, member_id)
        if loaded.league.format == "knockout":
            raise Refused("A knockout has no table of points. `/umpire end` changes a game's result.")
        if not 0 < abs(points) <= _MOST_POINTS:
            raise Refused(f"Give up to {_MOST_POINTS} points to add or take away, like `2` or `-1`.")
        entrant.adjustment += points
        await stored.save_entrant(tx, entrant)
        amount, name = counted(abs(points), "point"), SUBJECT
        change = f"gave {amount} to {name}" if points > 0 else f"took {amount} from {name}"
        await _record(
            host,
            tx,
            umpire,
            loaded,
            f"{change} in league #{league_id}.",
            Person(member_id, entrant.name or ""),
        )
    await season.advance(host, league_id)
    change = change.replace(SUBJECT, entrant_name(entrant.id))
    return Notice(f"You {change}. In all, umpires have changed their points by {entrant.adjustment:+}.")


async def move(host: Host, umpire: Umpire, league_id: int, channel_id: int) -> Notice:
    channel = mark("channel", channel_id)
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        if channel_id == loaded.league.channel_id:
            raise Refused(f"League #{league_id} is in {channel} already.")
        await outbox.to_channel(
            host, tx, loaded.league.channel_id, Notice(f"{loaded.title} has moved to {channel}.")
        )
        loaded.league.channel_id = channel_id
        await _record(host, tx, umpire, loaded, f"moved league #{league_id} to {channel}.")
        if loaded.league.status == "signing-up":
            await outbox.to_channel(host, tx, channel_id, leagues.sign_up_notice(loaded))

    async def move_game(tx: Transaction, table: Table) -> None:
        if table.game.channel_id != channel_id:
            await rulings.rehouse(host, tx, umpire, table, channel_id)

    await _in_running_games(host, loaded, move_game)
    await season.advance(host, league_id)
    return Notice(f"League #{league_id} and its running games are moving to {channel}.")


async def appoint(
    host: Host, umpire: Umpire, league_id: int, member: Person | None, oversight: Oversight
) -> Notice:
    """Give a league an umpire, who is the asker if no member is named. Its running games get them too."""
    server, member = await authority.server_of(host, umpire), member or umpire.person
    async with ruling_on(host, umpire, league_id) as (tx, loaded):
        _must_be_open(loaded)
        await leagues.appoint(tx, server, loaded.league, member)
        loaded.league.terms = to_json(oversight.applied_to(loaded.terms))
        await _record(host, tx, umpire, loaded, f"made {SUBJECT} the umpire of league #{league_id}.", member)
    for_games = replace(oversight, review=loaded.terms.review)
    for fixture in loaded.fixtures:
        with suppress(Refused):  # it is over, or they have played in it
            await umpired.attach(host, umpire, fixture.game_id, member, for_games)
    return Notice(f"{quoted(member.name, 70)} umpires league #{league_id} and its games.")
