"""Carrying dispatches between players and umpires. They are never read as orders."""

from dataclasses import replace

from bot.host.core.blocks import Block, Gap, Heading, Note, Text
from bot.host.core.host import Host
from bot.host.core.names import side_name
from bot.host.core.notices import Button, Notice, Refused, mark, name_of, when
from bot.host.core.people import Person
from bot.host.core.seated import SeatedGame
from bot.host.core.table import Table
from bot.host.messages import outbox
from db import dispatches, people
from db.database import Transaction
from db.dispatches import Dispatch
from db.games import Seat
from engine.text import counted

ALL, UMPIRE, SELF = "all", "umpire", "self"
LONGEST, LONGEST_DELAY, MOST_IN_A_TURN = 1000, 20, 20
_MOST_LINES, _MOST_SHOWN = 20, 25


def to_side(side: str) -> str:
    return f"side:{side}"


def to_seat(seat: Seat) -> str:
    return f"seat:{seat.id}"


def is_for(dispatch: Dispatch, seat: Seat) -> bool:
    return dispatch.audience in (ALL, to_side(seat.side), to_seat(seat))


def addressed(game: SeatedGame, audience: str) -> str:
    names = {ALL: "everyone", UMPIRE: "the umpire", "former": "a player who has left"}
    for seat in game.seats:
        names |= {to_side(seat.side): side_name(game, seat), to_seat(seat): name_of(seat.id)}
    return names[audience]


def heading(game: SeatedGame, dispatch: Dispatch) -> str:
    role = game.rules.about.side(dispatch.from_side).name if dispatch.from_side else "umpire"
    return f"From {mark('author', dispatch.id)} ({role}) to {addressed(game, dispatch.audience)}"


async def send(
    host: Host,
    tx: Transaction,
    table: Table,
    author: Person,
    side: str | None,
    audience: str,
    text: str,
    delay: int,
) -> Dispatch:
    """`side` is the author's, or None for an umpire. Whether they may write to this audience is checked already."""
    if not text.strip() or len(text) > LONGEST or text.count("\n") >= _MOST_LINES:
        raise Refused(
            f"Write up to {LONGEST:,} characters on up to {_MOST_LINES} lines. I have sent nothing."
        )
    if not 0 <= delay <= LONGEST_DELAY:
        raise Refused(f"A dispatch can be delayed by up to {LONGEST_DELAY} turns, like `delay: 2`.")
    turn, earlier = table.phase.turn, await dispatches.of_game(tx, table.game.id)
    if sum((each.author_id, each.sent_turn) == (author.id, turn) for each in earlier) >= MOST_IN_A_TURN:
        raise Refused(f"One person can write {MOST_IN_A_TURN} dispatches and notes in a turn, and you have.")
    dispatch = Dispatch(
        0, table.game.id, author.id, author.name, side, audience, text.strip(), host.now(), turn, turn + delay
    )
    dispatch = replace(dispatch, id=await dispatches.add(tx, dispatch))
    await deliver_due(host, tx, table)
    return dispatch


def sent(table: Table, dispatch: Dispatch) -> Notice:
    delay = dispatch.due_turn - dispatch.sent_turn
    arrival = f" It arrives in {counted(delay, 'turn')}, on turn {dispatch.due_turn}." if delay else ""
    return Notice.of(
        Text(f"✉️ Sent to {addressed(table, dispatch.audience)} in game #{table.game.id}.{arrival}"),
        Text(mark("dispatch", dispatch.id)),
        Note("A dispatch is not an order, and changes none."),
    )


async def deliver_due(host: Host, tx: Transaction, table: Table) -> None:
    for dispatch in await dispatches.due(tx, table.game.id, table.phase.turn):
        await dispatches.set_delivered(tx, dispatch.id)
        if dispatch.audience == UMPIRE:
            await _to_the_umpire(host, tx, table, dispatch)
        for seat in table.seats:
            if is_for(dispatch, seat) and seat.user_id != dispatch.author_id:
                await outbox.to_seat(host, tx, seat, _notice(table, dispatch, can_reply=True))


async def _to_the_umpire(host: Host, tx: Transaction, table: Table, dispatch: Dispatch) -> None:
    if not (umpire := await people.umpire_of(tx, table.game.id)):
        return
    if await people.is_stranger(tx, umpire.user_id):  # this goes to the thread, so it says no more
        await outbox.to_umpire(host, tx, table, Notice("✉️ A dispatch waits for you: see `/game dispatches`."))
    else:
        await outbox.to_user(host, tx, table, umpire.user_id, _notice(table, dispatch, can_reply=False))


def _notice(table: Table, dispatch: Dispatch, can_reply: bool) -> Notice:
    """An umpire answers in the server, where their role can be checked."""
    game_id = table.game.id
    written = (
        f"It was written on turn {dispatch.sent_turn}. " if dispatch.due_turn > dispatch.sent_turn else ""
    )
    how = "" if can_reply else " Answer with `/dispatch` in the server."
    reply = [Button("Reply", "reply", game_id, value=dispatch.id)] if can_reply else []
    return Notice.of(
        Heading(f"✉️ Dispatch · Game #{game_id}"),
        Text(heading(table, dispatch)),
        Text(mark("dispatch", dispatch.id)),
        Note(f"{written}This is a message, and not an order.{how}"),
        buttons=(*reply, Button("All Dispatches", "dispatches", game_id)),
    )


def listing(table: Table, shown: list[Dispatch]) -> list[Block]:
    blocks: list[Block] = [Note(f"These are the last {_MOST_SHOWN}." if len(shown) > _MOST_SHOWN else "")]
    for dispatch in shown[-_MOST_SHOWN:]:
        waiting = "" if dispatch.delivered else f" · arrives on turn {dispatch.due_turn}"
        blocks += [
            Note(f"{heading(table, dispatch)} · {when(dispatch.at)}{waiting}"),
            Text(mark("dispatch", dispatch.id)),
            Gap(),
        ]
    return blocks
