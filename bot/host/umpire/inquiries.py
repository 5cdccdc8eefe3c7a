"""An umpire's deeper looks: all of a game's secrets, and how a past turn's orders came to be."""

import re
from collections.abc import Sequence

import msgspec

from bot.host.core import visible
from bot.host.core.blocks import Block, Gap, Heading, Note, Text, blocks_in
from bot.host.core.host import Host
from bot.host.core.names import side_and_team, side_name
from bot.host.core.notices import BoardRef, Notice, Refused, when
from bot.host.core.table import Table
from bot.host.play import credit, dispatches
from bot.host.umpire.authority import Umpire, announce, lock_as_umpire, note_secrets_seen, record
from db import dispatches as stored_dispatches
from db import inbox, order_log, steps
from db.database import Transaction
from db.games import Seat
from db.inbox import Letter
from db.order_log import Entry
from db.steps import Step
from engine.protocol import TRUTH, Draft
from engine.text import quoted, slug

_MOST_CHANGES = 40  # shown for each side
_VERBS = {
    "suggested": "took the computer's suggestion",
    "computed": "ordered",
    "rewritten": "rewrote them as umpire",
}


async def _note_look(host: Host, tx: Transaction, umpire: Umpire, table: Table, told: str) -> None:
    await note_secrets_seen(tx, umpire, table)
    await announce(host, tx, table, await record(host, tx, umpire, table, "look", told))


async def whole_view(host: Host, umpire: Umpire, game_id: int) -> Notice:
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        await _note_look(
            host, tx, umpire, table, f"looked at both sides' secrets and dispatches at {table.phase.label}."
        )
        written = [
            each for each in await stored_dispatches.of_game(tx, game_id) if each.audience != dispatches.SELF
        ]
    blocks: list[Block] = []
    for seat in table.captains:
        view = visible.to_seat(table, seat)
        blocks += [
            Gap(),
            Text(f"**{side_and_team(table, seat)}**"),
            *blocks_in(table.hosted.umpiring.secrets(view.position)),
        ]
        if view.secret_briefing:
            blocks += [Note("Secret briefing"), *map(Text, view.secret_briefing.splitlines())]
        blocks += [Note("Orders now"), *map(Text, view.review.lines or ["None."])]
    if written:
        blocks += [Gap(), Text("**Dispatches**"), *dispatches.listing(table, written)]
    return Notice.of(
        Heading(f"Game #{game_id} · {table.phase.label}: all its secrets"),
        Text(table.phase.standing),
        *blocks,
        board=BoardRef(table.step.id, TRUTH) if table.description.blind else None,
    )


def _person(entry: Entry) -> str:
    return quoted(entry.name, 70) if entry.name else "(erased)"


def _typed(letter: Letter) -> list[Block]:
    return [Text(quoted(line, 300)) for line in letter.text.splitlines()[:60] if line.strip()]


def account(table: Table, side: Seat, log: Sequence[Entry], letters: Sequence[Letter]) -> list[Block]:
    """Who changed a side's orders, when, and how the bot read them."""
    team = table.team(side)
    own = [entry for entry in log if any(entry.seat_id == seat.id for seat in team)]
    by_id, blocks = {letter.id: letter for letter in letters}, list[Block]()
    if not log:  # played before the bot kept this log
        for letter in letters:
            for seat in (seat for seat in team if seat.user_id == letter.user_id and not letter.held):
                blocks += [
                    Note(f"{when(letter.sent_at)} · {quoted(seat.name or '', 70)} typed"),
                    *_typed(letter),
                ]
    if len(own) > _MOST_CHANGES:
        blocks.append(Note(f"These are the last {_MOST_CHANGES} of {len(own)} changes."))
    for entry in own[-_MOST_CHANGES:]:
        blocks.append(Note(f"{when(entry.at)} · {_person(entry)} {_VERBS.get(entry.how, entry.how)}"))
        blocks += _typed(by_id[entry.letter_id]) if entry.letter_id in by_id else []
        blocks += [Note(f"➖ {quoted(line, 200)}") for line in entry.removed.splitlines()]
        blocks += [Note(f"➕ {quoted(line, 200)}") for line in entry.added.splitlines()]
        blocks += [Note(f"❌ {line}") for line in (entry.refusals or "").splitlines()]
        if entry.ready is not None:
            blocks.append(Note("✅ Ready" if entry.ready else "⏳ No longer ready"))
    return blocks or [Text("Nothing typed or tapped.")]


def _turn_named(typed: str) -> int:
    if number := re.search(r"\d{1,4}", typed):
        return int(number[0])
    if "set-up" in slug(typed) or "setup" in slug(typed):
        return 0
    raise Refused(
        f"I can't read the turn {quoted(typed, 40)}. Give its number, like `3`, or `0` for the set-up."
    )


async def past_turn(host: Host, umpire: Umpire, game_id: int, typed: str) -> Notice:
    """Every step that was played in a turn, including any that were rolled back. It shows nothing of later turns."""
    turn, blocks = _turn_named(typed), list[Block]()
    async with lock_as_umpire(host, umpire, game_id, running=False) as table, host.db.transaction() as tx:
        history = {step.id: step for step in await steps.of_game(tx, table.step.game_id)}
        results = [step for step in history.values() if step.orders and step.turn == turn]
        if not results:
            last = max((step.turn for step in history.values() if step.orders), default=None)
            known = (
                "None has been played yet."
                if last is None
                else f"Give a turn from `0` (the set-up) to `{last}`."
            )
            raise Refused(
                f"Game #{game_id} has not played turn {turn}. {known} Leave it out to see the open turn."
            )
        await _note_look(host, tx, umpire, table, f"looked at how the orders for turn {turn} were given.")
        log, kept = (
            await order_log.of_game(tx, game_id),
            {step.id for step in await steps.line(tx, table.step.id)},
        )
        for result in results:
            played = history[result.previous_id or 0]
            label = table.phase_at(played).label + ("" if result.id in kept else " (rolled back)")
            own = [entry for entry in log if entry.step_id == played.id]
            letters = await inbox.for_step(tx, played.id)
            for seat in table.captains:
                changes = account(table, seat, own, letters)
                ran = _what_ran(table, seat, result, [entry for entry in log if entry.step_id <= played.id])
                blocks += [
                    Gap(),
                    Text(f"**{label} · {side_name(table, seat)}**"),
                    *changes,
                    Text("__What ran__"),
                    *ran,
                ]
    return Notice.of(Heading(f"Game #{game_id}: the orders for turn {turn}"), *blocks[1:])


def _what_ran(table: Table, seat: Seat, result: Step, log: Sequence[Entry]) -> list[Block]:
    ran = msgspec.json.decode(result.orders or "{}", type=dict[str, Draft]).get(seat.side, ())
    blocks: list[Block] = []
    for order, entry in credit.givers(table, seat.side, ran, log):
        earlier = " at an earlier step" if entry and entry.step_id != result.previous_id else ""
        source = (
            f"{entry.how} by {_person(entry)}{earlier}" if entry else "filled in by the bot" if log else ""
        )
        blocks.append(Text(" · ".join(filter(None, [quoted(order, 200), source]))))
    return blocks or [Text("No new orders, so any standing ones.")]
