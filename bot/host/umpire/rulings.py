"""An umpire's say over who plays a game, where, and how it ends."""

from bot.host.admin import channels
from bot.host.core import admission, rights, visible
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Notice, Refused, lines, link_to, mark
from bot.host.core.people import Person
from bot.host.messages import clock_wording, outbox
from bot.host.play import endings
from bot.host.timing import absences
from bot.host.umpire.authority import SUBJECT, Umpire, announce, lock_as_umpire, record, seat_named
from db import people
from engine.settings import one_of

DRAW, NO_RESULT = "draw", "cancel"


async def substitute(
    host: Host, umpire: Umpire, game_id: int, side: str, member: Person | None, caretaker: bool = False
) -> Notice:
    """With neither a member nor a caretaker, the seat is opened to anyone."""
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        seat = seat_named(table, side)
        title = side_title(table, seat)
        if caretaker:
            if member or seat.computer:
                raise Refused(
                    "Name a member or the computer, for a seat that the computer does not play already."
                )
            news = await record(
                host, tx, umpire, table, "substitute", f"gave {title}'s seat to the computer."
            )
            await absences.caretake(host, tx, table, seat, news)
            return Notice(f"The computer is playing {title} in game #{game_id}.")
        if member:
            if member.id == seat.user_id and seat.id not in table.clock.vacant:
                raise Refused(f"That member already plays {title}.")
            await admission.to_seat(tx, table, member, None, seat, asking=False)
            news = await record(
                host, tx, umpire, table, "substitute", f"gave {title}'s seat to {SUBJECT}.", subject=member
            )
            await people.note_if_stranger(tx, member.id)
            await absences.hand_over(host, tx, table, seat, member)
            await announce(host, tx, table, news, clock_wording.waiting(visible.game(table)))
            return Notice(f"{title} has a new player in game #{game_id}. I am calling them to it.")
        if not seat.user_id:
            raise Refused(f"{title}'s seat is open already. Name a member to give it to them.")
        news = await record(host, tx, umpire, table, "substitute", f"opened {title}'s seat to a substitute.")
        farewell = (
            f"An umpire has opened your seat in game #{game_id} to a substitute. {link_to(game_id)} says why."
        )
        await outbox.to_user(host, tx, table, seat.user_id, Notice(farewell))
        await absences.unseat(tx, table, seat)
        await absences.open_seat(host, tx, table, seat_named(table, side), news)
    return Notice(f"{title}'s seat in game #{game_id} is open to anyone.")


async def end(host: Host, umpire: Umpire, game_id: int, result: str) -> Notice:
    """End a game, or change the result of one that is over."""
    async with lock_as_umpire(host, umpire, game_id, running=False) as table, host.db.transaction() as tx:
        about, game = table.rules.about, table.game
        verdict = one_of("result", result, [*(side.key for side in about.sides), DRAW, NO_RESULT])
        status, winner = (
            "cancelled" if verdict == NO_RESULT else "finished",
            None if verdict in (DRAW, NO_RESULT) else verdict,
        )
        if (game.status, game.winner) == (status, winner):
            raise Refused(f"Game #{game_id} has that result already.")
        if not table.open_step and verdict != NO_RESULT:
            raise Refused(f"Game #{game_id} never started, so the only result it can have is `{NO_RESULT}`.")
        words = (
            f"a win for {about.side(winner).name}" if winner else "a draw" if verdict == DRAW else "no result"
        )
        told = (
            f"changed game #{game_id} to {words}." if table.over else f"ended game #{game_id} with {words}."
        )
        await announce(host, tx, table, await record(host, tx, umpire, table, "end", told))
        await endings.end(host, tx, table, status, winner, "An umpire ruled so: `/game log` says why.")
    undo = "`/umpire rollback` can reopen it." if table.open_step else ""
    return Notice(lines(f"Game #{game_id} has ended with {words}.", undo))


async def move(host: Host, umpire: Umpire, game_id: int, channel_id: int) -> Notice:
    async with lock_as_umpire(host, umpire, game_id, running=False) as table, host.db.transaction() as tx:
        if table.over:
            rights.must_be_playing(table)
        channel = mark("channel", channel_id)
        if channel_id == table.game.channel_id:
            raise Refused(f"Game #{game_id} is in {channel} already.")
        news = await record(host, tx, umpire, table, "move", f"moved game #{game_id} to {channel}.")
        old = table.game.thread_id or table.game.channel_id
        if not table.clock.cut_off:
            await outbox.to_channel(host, tx, old, Notice(news))
        await channels.move_game(host, tx, table, channel_id, news)
        for seat in (seat for seat in table.seats if seat.joined):
            await outbox.to_seat(host, tx, seat, Notice(f"An umpire has moved game #{game_id} to {channel}."))
    return Notice(f"Game #{game_id} is moving to {channel}.")
