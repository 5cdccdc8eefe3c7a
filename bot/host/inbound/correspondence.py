"""Writing and reading dispatches and notes: who may write to whom, and who may read what."""

import re

from bot.host.core import admission, rights
from bot.host.core.blocks import Block, Heading, Note, Text
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Notice, Refused, game_button, mark
from bot.host.core.people import Person, Place
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.play import dispatches
from bot.host.play.dispatches import ALL, SELF, UMPIRE, to_seat, to_side
from bot.host.umpire import authority, seats
from bot.host.umpire.authority import Umpire
from db import dispatches as stored
from db import people, servers
from db.database import Transaction
from db.dispatches import Dispatch
from db.games import Seat
from engine.protocol import Choice
from engine.text import listed, quoted, slug

_MOST_SHOWN = 25
_TYPED = re.compile(
    r"(?im)^(?:#\d+\W+|[^\w\n]*)(?P<to>(?:to |tell )?(?:the )?umpire|(?:to|tell) (?:my |the )?(?:team|enemy|opponent)"
    r"|notes?(?: to self)?) ?: ?(?P<text>.*)"
)
_MIXED = (
    "That has a note or a dispatch and other lines too, and I can't tell which are orders. "
    "So I have saved and sent none of it. "
    "Send the orders by themselves, and the rest on one line, like `note: watch the north`."
)
_ALSO_CALLED = {
    "team": ("teammates", "my-team", "my-side", "us"),
    "enemy": ("opponent", "opponents", "other-side", "the-enemy"),
    UMPIRE: ("the-umpire", "referee", "ref", "gm", "moderator"),
    ALL: ("everyone", "everybody", "both", "both-sides"),
}


def recipients(table: Table, writer: Seat | None) -> dict[str, tuple[str, str]]:
    """Whom someone might write to: what they would type, a label, and the audience. An umpire has no seat."""
    if writer is None:
        found = {ALL: ("Everyone", ALL)}
        found |= {
            seat.side: (f"{side_title(table, seat)}'s side", to_side(seat.side)) for seat in table.captains
        }
        named = table.seats
    else:
        found = {UMPIRE: ("The umpire", UMPIRE)} if table.terms.umpired else {}
        if len(table.team(writer)) > 1:
            found["team"] = "My team", to_side(writer.side)
        if table.terms.talk_to_enemy:
            found["enemy"] = "The enemy", to_side(table.others(writer)[0].side)
        named = table.seats if table.terms.talk_to_enemy else table.team(writer)
    for seat in named:
        if seat != writer and seat.user_id and not seat.computer and len(table.team(seat)) > 1:
            found[seats.key_of(table, seat)] = seats.label_of(table, seat), to_seat(seat)
    return found


async def choices(host: Host, user_id: int, game_id: int) -> list[Choice]:
    table = await host.read_table(game_id)
    return [Choice(label, key) for key, (label, _) in recipients(table, table.seat_of(user_id)).items()]


def _audience(table: Table, writer: Seat | None, typed: str) -> str:
    word = next((key for key, others in _ALSO_CALLED.items() if slug(typed) in others), slug(typed))
    offered = recipients(table, writer)
    if word in offered:
        return offered[word][1]
    if word in (ALL, UMPIRE, "team", "enemy"):
        audience = word
    elif named := seats.matching(table, typed):
        if len(named) > 1 and not any(slug(typed) == seat.side for seat in named):
            seats.named(table, typed)  # which refuses a name that several players have
        audience = (
            to_seat(named[0]) if len(named) == 1 and len(table.team(named[0])) > 1 else to_side(named[0].side)
        )
        if any(audience == allowed for _, allowed in offered.values()):
            return audience
    else:
        audience = ""
    whom = listed([f"`{key}`" for key in offered], "or")
    advice = (
        f"You can write to {whom}." if offered else "There is nobody to write to, but you can keep `/notes`."
    )
    if writer and audience == UMPIRE:
        raise Refused(
            f"Game #{table.game.id} has no umpire. A moderator can become one with `/umpire attach`. {advice}"
        )
    raise Refused(
        f"In game #{table.game.id} you can't write to {quoted(typed, 40)}, so I have sent nothing. {advice}"
    )


async def write(
    host: Host, person: Person, place: Place, game_id: int, to: str, text: str, delay: int = 0
) -> Notice:
    if (await host.read_table(game_id)).seat_of(person.id) or not await _is_umpire(host, person, place):
        return await _as_player(host, person.id, game_id, to, text, delay)
    umpire = Umpire(person, place)
    async with authority.lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        dispatch = await dispatches.send(
            host, tx, table, person, None, _audience(table, None, to), text, delay
        )
        await authority.record_without_reason(host, tx, umpire, table, "dispatch", "sent a dispatch.")
    return dispatches.sent(table, dispatch)


async def _is_umpire(host: Host, person: Person, place: Place) -> bool:
    async with host.db.snapshot() as tx:
        return bool(place.guild_id) and admission.is_umpire(
            await servers.get(tx, place.guild_id or 0), person
        )


async def _as_player(host: Host, user_id: int, game_id: int, to: str, text: str, delay: int = 0) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = rights.player(table, user_id)
        audience = _audience(table, seat, to)
        if audience != UMPIRE:
            delay = max(delay, table.terms.dispatch_delay)
            await _check_not_blocked(tx, table, seat, audience)
        dispatch = await dispatches.send(host, tx, table, _person(seat), seat.side, audience, text, delay)
    return dispatches.sent(table, dispatch)


def _person(seat: Seat) -> Person:
    return Person(seat.user_id or 0, seat.name or "")


async def _check_not_blocked(tx: Transaction, table: Table, writer: Seat, audience: str) -> None:
    for reader in table.seats:
        is_reader = audience in (to_side(reader.side), to_seat(reader))
        if is_reader and await people.blocks(tx, reader.user_id or 0, writer.user_id or 0):
            raise Refused("That dispatch can't be delivered, so I have sent nothing.")


async def reply(host: Host, user_id: int, game_id: int, dispatch_id: int, text: str) -> Notice:
    """To the umpire if they wrote, and otherwise to the writer's side."""
    table = await host.read_table(game_id)
    seat = rights.player(table, user_id)
    async with host.db.snapshot() as tx:
        dispatch = await stored.get(tx, dispatch_id)
    if not (dispatch and dispatch.game_id == game_id and dispatches.is_for(dispatch, seat)):
        raise Refused("I no longer have that dispatch. `/dispatch` sends a new one.")
    to = UMPIRE if dispatch.from_side is None else "team" if dispatch.from_side == seat.side else "enemy"
    writer = table.seat_of(dispatch.author_id)
    if writer and dispatch.audience == to_seat(seat):  # a private word gets a private answer
        to = seats.key_of(table, writer)
    return await _as_player(host, user_id, game_id, to, text)


def is_correspondence(text: str) -> bool:
    """Whether a DM has a line like `umpire: is the hill cover?`."""
    return bool(_TYPED.search(text))


async def write_from_a_dm(host: Host, user_id: int, game_id: int, text: str) -> Notice:
    if not (found := _TYPED.fullmatch(text.strip())):
        raise Refused(_MIXED)
    to = found["to"].lower()
    if to.startswith("note"):
        return await notes(host, user_id, game_id, found["text"])
    return await _as_player(host, user_id, game_id, to.split()[-1], found["text"])


async def notes(
    host: Host, user_id: int, game_id: int, text: str | None = None, clear: bool = False
) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = rights.player(table, user_id)
        if clear:
            await stored.clear_notes(tx, game_id, user_id)
        if text:
            await dispatches.send(host, tx, table, _person(seat), seat.side, SELF, text, 0)
        own = [
            each
            for each in await stored.of_game(tx, game_id)
            if (each.author_id, each.audience) == (user_id, SELF)
        ]
    blocks: list[Block] = []
    for note in own[-_MOST_SHOWN:]:
        blocks += [
            Note(f"Turn {note.sent_turn}" if note.sent_turn else "Set-up"),
            Text(mark("dispatch", note.id)),
        ]
    return Notice.of(
        Heading(f"📝 Your notes · Game #{game_id}"),
        *(
            blocks
            or [Text("You have none. Add one with `/notes`, or send me a line like `note: watch the north`.")]
        ),
        Note("Notes are not orders. No other player and no umpire can read them."),
    )


async def log(host: Host, user_id: int, game_id: int) -> Notice:
    """What someone has written, and what has reached them."""
    table = await host.read_table(game_id)
    async with host.db.transaction() as tx:
        every, umpire = await stored.of_game(tx, game_id), await people.umpire_of(tx, game_id)
    seat, umpiring = table.seat_of(user_id), bool(umpire and umpire.user_id == user_id)

    def has_reached(dispatch: Dispatch) -> bool:
        if not dispatch.delivered:
            return False
        return dispatches.is_for(dispatch, seat) if seat else umpiring and dispatch.audience == UMPIRE

    shown = [
        each for each in every if each.audience != SELF and (each.author_id == user_id or has_reached(each))
    ]
    if not (seat or umpiring or shown):
        raise Refused(f"The dispatches of game #{game_id} are for its players and its umpire.")
    whom = listed(
        [
            label.lower().replace("my ", "your ")
            for key, (label, _) in recipients(table, seat).items()
            if "-" not in key
        ],
        "or",
    )
    can_ask = (
        seat and table.game.status == "playing" and table.terms.umpired and table.terms.review == "flagged"
    )
    return Notice.of(
        Heading(f"✉️ Dispatches · Game #{game_id}"),
        *(dispatches.listing(table, shown) if shown else [Text("There are none yet.")]),
        Note(
            f"`/dispatch` writes to {whom}. An umpire can read them all, and that is announced."
            if whom
            else ""
        ),
        Note("`/notes` keeps private notes." if seat else ""),
        buttons=(game_button(table.game, "Ask for Review", "review"),) if can_ask else (),
    )


async def ask_for_review(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = rights.player(table, user_id)
        if not table.terms.umpired or table.terms.review == "never":
            raise Refused(
                f"No umpire reviews the orders of game #{game_id}. A moderator can use `/umpire attach`."
            )
        if table.game.locked and not table.clock.review_until:
            raise Refused("These orders are running already. Ask again on the next turn.")
        if not table.needs_review:
            table.clock.flagged = True
            await save_table(tx, table)
            request = "Please review this turn's orders."
            await dispatches.send(host, tx, table, _person(seat), seat.side, UMPIRE, request, 0)
    return Notice(
        f"The umpire will read the orders for {table.phase.label} before they run. `/dispatch` can say why."
    )
