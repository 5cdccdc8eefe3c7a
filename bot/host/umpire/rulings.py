"""An umpire's say over who plays a game, where, and how it ends."""

from bot.host.admin import channels
from bot.host.core import admission, rights
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Notice, Refused, lines, link_to, mark
from bot.host.core.people import Person
from bot.host.core.table import Table
from bot.host.messages import outbox
from bot.host.play import endings
from bot.host.timing import absences
from bot.host.umpire import seats
from bot.host.umpire.authority import SUBJECT, Umpire, announce, lock_as_umpire, record, seat_named
from db import leagues, people
from db.database import Transaction
from db.games import Seat
from engine.settings import one_of
from engine.text import quoted, slug

DRAW, NO_RESULT = "draw", "cancel"


async def substitute(
    host: Host, umpire: Umpire, game_id: int, side: str, member: Person | None, caretaker: bool = False
) -> Notice:
    """With neither a member nor a caretaker, the seat is opened to anyone."""
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        seat = seats.named(table, side, for_a_member=bool(member))
        title, is_captain = side_title(table, seat), seat == table.captain(seat)
        whose = f"{title}'s seat" if is_captain else f"a seat in {title}'s team"
        left = f"{quoted(seat.name or '', 70)} has left game #{game_id}." if seat.user_id else ""
        if await leagues.is_fixture(tx, game_id):
            raise Refused(
                "A league's game counts for its entrants. Name a member, who then replaces one in the league."
            )
        if caretaker:
            if member or seat.computer or not is_captain:
                raise Refused(
                    "Name a member or the computer. The computer takes only a captain's seat that it does not play."
                )
            news = await record(host, tx, umpire, table, "substitute", f"gave {whose} to the computer.")
            await absences.caretake(host, tx, table, seat, news)
            return Notice(lines(left, f"The computer is playing {title} in game #{game_id}."))
        if member:
            await give_seat(host, tx, umpire, table, seat, member)
            return Notice(
                lines(
                    left if member.id != seat.user_id else "", f"{quoted(member.name, 70)} now has {whose}."
                )
            )
        if not seat.user_id:
            raise Refused("That seat is empty already. Name a member to give it to them.")
        told = f"opened {whose} to a substitute." if is_captain else f"took {SUBJECT} out of {title}'s team."
        news = await record(
            host, tx, umpire, table, "substitute", told, subject=Person(seat.user_id, seat.name or "")
        )
        farewell = (
            f"An umpire has taken you out of your seat in game #{game_id}. {link_to(game_id)} says why."
        )
        await outbox.to_user(host, tx, table, seat.user_id, Notice(farewell))
        if not is_captain:
            await absences.drop_teammate(host, tx, table, seat, f"{news}\n")
            return Notice(
                lines(left, "Their captain has their command, until you name a member for the seat.")
            )
        await absences.unseat(tx, table, seat)
        await absences.open_seat(host, tx, table, seat_named(table, seat.side), news)
    return Notice(lines(left, f"{title}'s seat in game #{game_id} is open to anyone."))


async def give_seat(
    host: Host, tx: Transaction, umpire: Umpire, table: Table, seat: Seat, member: Person
) -> None:
    title = side_title(table, seat)
    if member.id == seat.user_id and seat.id not in table.clock.vacant:
        raise Refused(f"That member already plays {title}.")
    await admission.to_seat(tx, table, member, None, seat, asking=False)
    whose = f"{title}'s seat" if seat == table.captain(seat) else f"a seat in {title}'s team"
    news = await record(host, tx, umpire, table, "substitute", f"gave {whose} to {SUBJECT}.", subject=member)
    await people.note_if_stranger(tx, member.id)
    await announce(host, tx, table, news)
    await absences.hand_over(host, tx, table, seat, member)


def verdict_for(table: Table, typed: str) -> tuple[str, str | None, str]:
    """The status, the winner, and the words for them. Raises Refused if the game cannot have that result."""
    about, game = table.rules.about, table.game
    if len(sides := {seat.side for seat in seats.matching(table, typed)}) == 1 and slug(typed) not in (
        DRAW,
        NO_RESULT,
    ):
        typed = sides.pop()
    verdict = one_of("result", typed, [*(side.key for side in about.sides), DRAW, NO_RESULT])
    status = "cancelled" if verdict == NO_RESULT else "finished"
    winner = None if verdict in (DRAW, NO_RESULT) else verdict
    if (game.status, game.winner) == (status, winner):
        raise Refused(f"Game #{game.id} has that result already.")
    if not table.open_step and verdict != NO_RESULT:
        raise Refused(f"Game #{game.id} never started, so the only result it can have is `{NO_RESULT}`.")
    words = f"a win for {about.side(winner).name}" if winner else "a draw" if verdict == DRAW else "no result"
    return status, winner, words


async def end(host: Host, umpire: Umpire, game_id: int, result: str) -> Notice:
    """End a game, or change the result of one that is over."""
    async with lock_as_umpire(host, umpire, game_id, running=False) as table, host.db.transaction() as tx:
        status, winner, words = verdict_for(table, result)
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
        await rehouse(host, tx, umpire, table, channel_id)
    return Notice(f"Game #{game_id} is moving to {channel}.")


async def rehouse(host: Host, tx: Transaction, umpire: Umpire, table: Table, channel_id: int) -> None:
    game, channel = table.game, mark("channel", channel_id)
    news = await record(host, tx, umpire, table, "move", f"moved game #{game.id} to {channel}.")
    if not table.clock.cut_off:
        await outbox.to_channel(host, tx, game.thread_id or game.channel_id, Notice(news))
    await channels.move_game(host, tx, table, channel_id, news)
    for seat in table.seats:
        await outbox.to_seat(host, tx, seat, Notice(f"An umpire has moved game #{game.id} to {channel}."))
