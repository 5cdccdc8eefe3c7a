"""The path of a turn: from locked orders, through one transaction, to the next step."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

import msgspec

from bot.host.core import visible
from bot.host.core.alarms import restart_clock
from bot.host.core.host import Host
from bot.host.core.notices import Notice
from bot.host.core.storage import save_table
from bot.host.core.table import Table, to_json
from bot.host.core.workers import on_behalf_of
from bot.host.messages import announcements, briefings, outbox
from bot.host.messages.turn_card import Parts
from bot.host.play import cards, carry_over, dispatches, endings, faults, locking, proofs
from bot.host.play.carry_over import Opening
from db import games, receipts, steps
from db.database import Transaction
from db.games import Seat
from db.steps import Step
from engine.dice import KeyedDice
from engine.protocol import Draft

# What the rules say for each seat's card, worked out with the result and so in a worker.
Prepared = Mapping[int, Parts]


async def begin(host: Host, tx: Transaction, table: Table) -> None:
    """Open a full table's first step."""
    rules = table.rules
    state = await asyncio.to_thread(rules.start, table.settings, KeyedDice(table.game.shuffle_key))
    step = Step(
        id=0,
        game_id=table.game.id,
        revision=0,
        number=0,
        previous_id=None,
        rules_version=rules.about.rules_version,
        turn=0,
        orders=None,
        events=None,
        state=to_json(state),
        dice_key=host.new_key(),
        opened_at=host.now(),
        cause="start",
        shuffle_key=table.game.shuffle_key,
    )
    table = await open_step(host, tx, table, step)
    proof = await proofs.of_step(tx, table, table.step)
    await outbox.to_thread(host, tx, table, announcements.opening(visible.turn(table), proof.hash))
    await outbox.update_card(host, tx, table)
    if not table.private:
        for seat in table.seats:
            await outbox.to_seat(host, tx, seat, briefings.welcome(visible.to_seat(table, seat)))
    await call_players(host, tx, table)


async def games_locked(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await games.locked(tx)


async def advance(host: Host, game_id: int) -> None:
    """Resolve the game's step if it is locked, and any that then lock by themselves. Safe to call at any time."""
    while await _resolve_if_locked(host, game_id):
        pass


async def _resolve_if_locked(host: Host, game_id: int) -> bool:
    """Whether the step that then opens is locked too."""
    async with host.db.snapshot() as tx:
        game = await games.get(tx, game_id)
    if game and not game.locked:  # as it nearly always is, so that is found out cheaply
        return False
    async with host.lock_table(game_id) as table:
        if not table.game.locked or table.game.halted or table.game.held:
            return False
        keyed = await _step_whose_dice_roll(host, table)
        async with faults.halting(host, table, "resolving", keyed.dice_key):
            with on_behalf_of(table.people):
                opening, prepared = await host.workers.run(_resolve, table, keyed, host.new_key())
            async with host.db.transaction(brief=True) as tx:
                await _record(host, tx, table, opening, keyed, prepared)
            return bool(table.game.locked)
    return False


async def _step_whose_dice_roll(host: Host, table: Table) -> Step:
    """The open step, unless a rollback's position and orders are unchanged: then the dice are as before."""
    if not table.step.repeats:
        return table.step
    async with host.db.transaction() as tx:
        earlier = await steps.get(tx, table.step.repeats)
        assert earlier and earlier.orders and earlier.dice_from
        same = msgspec.json.decode(earlier.orders, type=dict[str, Draft]) == table.orders
        return (await steps.get(tx, earlier.dice_from) if same else None) or table.step


def successor(table: Table, next_key: bytes) -> Step:
    """The step after the open one, with nothing yet changed."""
    before = table.step
    return Step(
        id=0,
        game_id=before.game_id,
        revision=before.revision,
        number=before.number + 1,
        previous_id=before.id,
        rules_version=table.rules.about.rules_version,
        turn=before.turn,
        orders=None,
        events=None,
        state=before.state,
        dice_key=next_key,
        opened_at=before.opened_at,
        shuffle_key=table.game.shuffle_key,
    )


def _resolve(table: Table, keyed: Step, next_key: bytes) -> tuple[Opening, Prepared]:
    orders = table.orders
    result = table.rules.resolve(
        table.state, orders, KeyedDice(keyed.dice_key), KeyedDice(table.game.shuffle_key)
    )
    step = replace(
        successor(table, next_key),
        turn=table.phase.turn,
        orders=to_json(orders),
        events=to_json(result.events),
        state=to_json(result.state),
        dice_from=keyed.id,
    )
    opening = carry_over.opened(table, step)
    after = opening.table
    people = (
        [] if after.phase.outcome else [seat for seat in after.seats if seat.user_id and not seat.computer]
    )
    views = [replace(visible.to_seat(after, seat), before=table.view(seat.side)) for seat in people]
    return opening, {view.reader.id: cards.parts_of(view) for view in views}


async def _record(
    host: Host, tx: Transaction, before: Table, opening: Opening, keyed: Step, prepared: Prepared
) -> None:
    acted, waited = before.phase.acting, before.needs_review
    table = await open_step(host, tx, before, opening.table.step, opening)
    if outcome := table.phase.outcome:
        await endings.close(tx, table, "finished", outcome.winner, outcome.reason, host.now())
    await _post_result(host, tx, table, before.step, keyed)
    if outcome:
        for seat in (seat for seat in table.seats if not seat.computer):
            await outbox.to_seat(
                host, tx, seat, briefings.game_over(visible.to_seat(table, seat), played_out=True)
            )
        await outbox.update_card(host, tx, table)
        await outbox.post_whole_game_film(host, tx, table)
        return
    await dispatches.deliver_due(host, tx, table)
    await locking.lock_if_ready(host, tx, table)
    for seat in table.seats:
        needed = table.to_move(seat) and not table.draft(seat).ready
        # Someone who has just moved alone is still looking, unless the orders ran without them.
        looking = acted == (seat.side,) and not waited and not await _missed(tx, before.step, seat)
        note = opening.notes.get(seat.id, "")
        idle = not (needed or note) and (seat.side not in acted or table.to_move(seat))
        await cards.post(
            host, tx, table, seat, note, prepared.get(seat.id), looking or not needed, in_place=idle
        )
    await outbox.update_card(host, tx, table)


async def _missed(tx: Transaction, step: Step, seat: Seat) -> bool:
    return any(
        each.seat_id == seat.id and each.kind == "missed" for each in await receipts.of_step(tx, step.id)
    )


async def _post_result(host: Host, tx: Transaction, table: Table, before: Step, keyed: Step) -> None:
    seen = visible.step(table.hosted, table.step, visible.through_fog(table, 0, table.step.turn))
    played, late = table.phase_at(before), await visible.late_step(tx, table)
    notes = [announcements.rerolled(same_dice=keyed.id != before.id)] if before.repeats else []
    if any(each.kind == "umpire" for each in await receipts.of_step(tx, before.id)):
        notes.append(announcements.REWRITTEN)
    if late:
        notes.append(announcements.shown_late(late.turn))
    told, proof = table.rules.report(seen.position, seen.events), await proofs.of_step(tx, table, table.step)
    result = announcements.results(
        visible.turn(table), played.label, told, proof.hash, notes, bool(played.turn), late.id if late else 0
    )
    await outbox.to_thread(host, tx, table, result)
    for seat in (seat for seat in table.seats if seat.full_text):
        views = (visible.step(table.hosted, step, seat.side) for step in (before, table.step))
        await outbox.to_seat(host, tx, seat, Notice(announcements.report(table.rules, *views), silent=True))


async def open_step(
    host: Host, tx: Transaction, table: Table, step: Step, opening: Opening | None = None
) -> Table:
    """Store a step as the open one, with a full clock, and give the table as it then is."""
    game, clock = table.game, table.clock
    step = replace(step, opened_at=host.now())
    step = replace(step, id=await steps.add(tx, step))
    await steps.forget_undos(tx, game.step_id or 0)
    game.step_id, game.shuffle_key = step.id, step.shuffle_key
    game.status, game.winner, game.ending = "playing", None, ""
    game.locked, game.halted = False, 0
    if clock.draw_passed or step.cause != "play":
        game.draw_offer = None
    clock.draw_passed = clock.flagged = False
    game.ended_at = None
    clock.review_until = clock.halted_at = clock.faults = 0
    await restart_clock(tx, table, host.now())
    game.clock = to_json(clock)
    drafts = (opening or carry_over.opened(table, step)).table.drafts
    table = Table(table.hosted, game, table.seats, step, drafts)
    for draft in table.drafts.values():
        await steps.save_draft(tx, step.id, draft)
    await save_table(tx, table)
    return table


async def call_players(host: Host, tx: Transaction, table: Table, note: str = "") -> None:
    """Send a card to each player who is to move."""
    for seat in table.seats:
        if table.to_move(seat):
            await cards.post(host, tx, table, seat, note)
