"""Players who have gone: open seats, substitutes and forfeits."""

from collections.abc import Sequence
from dataclasses import replace

from bot.host.core import admission, rights, visible
from bot.host.core.alarms import restart_clock
from bot.host.core.clock import MOST_MISSES, vacancy
from bot.host.core.host import Host
from bot.host.core.names import side_and_player, side_name, side_title
from bot.host.core.notices import Notice, Refused, game_button, lines, link_to, when
from bot.host.core.people import Person, Place, computer_player
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import announcements, briefings, clock_wording, outbox
from bot.host.play import cards, endings, locking
from bot.host.timing import allowances
from db import dispatches, games, leagues, people, steps
from db.database import Transaction
from db.games import Seat
from engine.text import listed


async def missed_too_often(host: Host, tx: Transaction, table: Table, gone: Sequence[Seat]) -> None:
    why = f"{MOST_MISSES} turns in a row were missed"
    for seat in (seat for seat in gone if seat not in table.captains):
        await drop_teammate(
            host,
            tx,
            table,
            seat,
            f"One of {side_title(table, seat)}'s team has missed {MOST_MISSES} turns in a row.",
        )
    if not (gone := [seat for seat in gone if seat in table.captains]):
        return
    if table.terms.missed == "forfeit" or all(seat in gone or seat.computer for seat in table.captains):
        await forfeit(host, tx, table, gone, why)
        return
    for seat in gone:
        news = f"{side_title(table, seat)} has missed {MOST_MISSES} turns in a row."
        if not allowances.may_return(table, seat):
            farewell = f"🪑 You have lost your seat in game #{table.game.id}, and can't take it back again."
            await outbox.to_user(host, tx, table, seat.user_id, Notice(farewell))
            await unseat(tx, table, seat)
        emptied = table.seat(seat.id) or seat
        await (caretake if table.terms.missed == "caretaker" else open_seat)(host, tx, table, emptied, news)


async def forfeit(host: Host, tx: Transaction, table: Table, gone: Sequence[Seat], why: str) -> None:
    sides = {seat.side for seat in gone}
    if staying := [seat for seat in table.seats if seat.side not in sides]:
        names = listed(list(dict.fromkeys(side_title(table, seat) for seat in gone)))
        await endings.end(host, tx, table, "finished", staying[0].side, f"{names} forfeited: {why}.")
    else:
        await endings.end(host, tx, table, "cancelled", None, f"Both sides abandoned it: {why}.")


async def open_seat(host: Host, tx: Transaction, table: Table, seat: Seat, why: str = "") -> None:
    """Whoever still holds the seat can keep it by giving orders."""
    pause = table.clock.pause
    ends = table.terms.pace.after(host.now(), vacancy(table.terms.pace))
    table.clock.vacant[seat.id] = ends - (host.now() - pause.since if pause else 0)
    await save_table(tx, table)
    until = when(ends)
    offer = (
        f"🪑 **{side_name(table, seat)} needs a player.** Anyone here may take the seat by {until}, "
        "or it is forfeited."
    )
    await outbox.to_thread(
        host,
        tx,
        table,
        Notice(
            lines(why, offer),
            (
                announcements.seat_button(visible.game(table), seat),
                game_button(table.game, "Let the Computer Play", "caretaker", seat.id),
            ),
        ),
    )
    await outbox.update_card(host, tx, table)
    if seat.user_id:
        text = (
            f"🪑 Your seat in game #{table.game.id} ({link_to(table.game.id)}) is open to a substitute until {until}. "
            "To keep it, send any order before someone takes it."
        )
        await outbox.to_seat(host, tx, seat, Notice(text, (game_button(table.game, "My Turn", "status"),)))


async def left_server(host: Host, game_id: int, seat_id: int) -> None:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        if table.game.status == "playing" and seat_id not in table.clock.vacant:
            seat = next(seat for seat in table.seats if seat.id == seat_id)
            if seat not in table.captains:
                await drop_teammate(
                    host, tx, table, seat, f"One of {side_title(table, seat)}'s team has left the server."
                )
            elif await leagues.is_fixture(tx, game_id):  # a substitute's result would count for the entrant
                await forfeit(host, tx, table, [seat], "they left the server")
            else:
                await open_seat(host, tx, table, seat, f"{side_and_player(table, seat)} has left the server.")


async def drop_teammate(host: Host, tx: Transaction, table: Table, seat: Seat, why: str) -> None:
    """The game goes on without them, and their command goes to the captain."""
    if not table.open_step:
        await games.empty_seat(tx, seat.id)
        table.seats = await games.seats(tx, table.game.id)
    else:
        waiting = table.awaited
        await unseat(tx, table, seat)
        if any(other not in waiting for other in table.awaited):
            await restart_clock(tx, table, host.now())
        await outbox.to_thread(host, tx, table, Notice(f"🪑 {why} The captain takes over their command."))
        await save_table(tx, table)
        await locking.lock_if_ready(host, tx, table)
    await outbox.update_card(host, tx, table)


async def unseat(tx: Transaction, table: Table, seat: Seat) -> None:
    """They have seen a side's secrets, which is remembered."""
    if seat.user_id:
        await people.add_insider(tx, table.game.id, people.Insider(seat.user_id, seat.side, seat.name))
        await dispatches.close_seat(tx, table.game.id, seat.id)
        await games.empty_seat(tx, seat.id)
        table.seats = await games.seats(tx, table.game.id)


async def hand_over(host: Host, tx: Transaction, table: Table, seat: Seat, person: Person) -> None:
    """The substitute finds the seat's saved orders, and has a whole turn's time to change them."""
    if seat.user_id and seat.user_id != person.id:
        who = "The computer" if person.id < 0 else "A substitute"
        farewell = Notice(f"{who} has taken your seat in game #{table.game.id} ({link_to(table.game.id)}).")
        await outbox.to_user(host, tx, table, seat.user_id, farewell)
        await unseat(tx, table, seat)
    if seat.user_id != person.id:
        await people.add_insider(tx, table.game.id, people.Insider(0, people.REPLACED, ""))
    if person.id > 0 and person.id != seat.user_id and not await _has_played(tx, table, person):
        table.clock.lapses.pop(seat.id, None)  # a newcomer has their own allowances
        table.clock.paused.pop(seat.id, None)
    await games.hold_seat(tx, seat.id, person.id, person.name, joined=True)
    table.seats = await games.seats(tx, table.game.id)
    seat = rights.player(table, person.id)
    table.clock.vacant.pop(seat.id, None)
    table.clock.misses.pop(seat.id, None)
    table.clock.caretaken.pop(seat.id, None)
    if not table.game.locked:
        table.drafts[seat.id] = replace(table.draft(seat), ready=False)
        await steps.save_draft(tx, table.step.id, table.draft(seat))
        await restart_clock(tx, table, host.now())
    await save_table(tx, table)
    await outbox.update_card(host, tx, table)
    await outbox.to_seat(host, tx, seat, briefings.welcome(visible.to_seat(table, seat)))
    await cards.post(host, tx, table, seat, silent=not table.to_move(seat))


async def _has_played(tx: Transaction, table: Table, person: Person) -> bool:
    return any(insider.user_id == person.id for insider in await people.insiders(tx, table.game.id))


async def take_seat(host: Host, person: Person, place: Place, game_id: int, seat_id: int) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = table.seat(seat_id)
        if (
            table.game.status != "playing"
            or not seat
            or seat.id not in {**table.clock.vacant, **table.clock.caretaken}
        ):
            raise Refused(f"That seat in game #{game_id} is no longer open.")
        await admission.to_seat(tx, table, person, place, seat)
        await hand_over(host, tx, table, seat, person)
        news = lines(
            f"🪑 The seat is taken: {side_and_player(table, seat)}.",
            clock_wording.waiting(visible.game(table)),
        )
        await outbox.to_thread(host, tx, table, Notice(news))
    return Notice(
        f"You are **{side_name(table, seat)}** in game #{game_id}. I am sending your briefing by DM."
    )


async def caretake(host: Host, tx: Transaction, table: Table, seat: Seat, why: str = "") -> None:
    """The veteran plays the seat until a person takes it. A player who was only absent may come back."""
    if not any(other.user_id and not other.computer for other in table.others(seat)):
        raise Refused("The computer can't look after that seat, since no person would be left in the game.")
    await hand_over(host, tx, table, seat, computer_player("veteran"))
    table.clock.caretaken[seat.id] = bool(seat.user_id)
    await save_table(tx, table)
    await outbox.update_card(host, tx, table)
    news = (
        f"🤖 The computer is looking after {side_name(table, seat)}. A person can take the seat at any time."
    )
    await outbox.to_thread(
        host, tx, table, Notice(lines(why, news), (announcements.seat_button(visible.game(table), seat),))
    )


async def call_caretaker(host: Host, user_id: int, game_id: int, seat_id: int) -> Notice:
    """A player who would rather play on than wait for a substitute."""
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        rights.player(table, user_id)
        seat = next(
            (seat for seat in table.seats if seat.id == seat_id and seat_id in table.clock.vacant), None
        )
        if seat is None:
            raise Refused(f"That seat in game #{game_id} is no longer open.")
        await caretake(host, tx, table, seat)
    return Notice(f"The computer is playing {side_name(table, seat)} in game #{game_id}.")
