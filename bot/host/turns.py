"""The path of a turn: from everyone ready, through one transaction, to the next step."""

import asyncio
from dataclasses import replace

from bot.host import announcements, briefings, outbox
from bot.host.host import Host, log_failure
from bot.host.table import Table, to_json
from db import games, steps
from db.database import StorageFault, Transaction
from db.steps import Step
from engine.dice import KeyedDice
from engine.protocol import Draft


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
    )
    table.game.status = "playing"
    table = await _open(host, tx, table, step)
    await outbox.to_thread(host, tx, table, announcements.opening(table))
    await outbox.update_card(host, tx, table)
    await _call_players(host, tx, table)


async def games_locked(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await games.locked(tx)


async def advance(host: Host, game_id: int) -> None:
    """Resolve the game's step if it is locked. Safe to call at any time, and more than once."""
    async with host.table(game_id) as table:
        if not table.game.locked or table.game.halted:
            return
        orders: dict[str, Draft] = {side.key: () for side in table.rules.about.sides}
        for seat in table.seats:
            orders[seat.side] += table.lines(seat)
        try:
            step = await asyncio.to_thread(_resolve, table, orders, host.new_key())
            async with host.db.transaction() as tx:
                await _record(host, tx, table, step)
        except StorageFault:
            raise
        except Exception as error:
            # The rules, or their telling of the result, would only fail the same way again.
            log_failure(f"resolving game #{game_id}", error)
            await _halt(host, await host.look_at(game_id))


def _resolve(table: Table, orders: dict[str, Draft], next_key: bytes) -> Step:
    before, rules = table.step, table.rules
    result = rules.resolve(table.state, orders, KeyedDice(before.dice_key), KeyedDice(table.game.shuffle_key))
    return replace(
        before,
        number=before.number + 1,
        previous_id=before.id,
        rules_version=rules.about.rules_version,
        turn=table.phase.turn,
        orders=to_json(orders),
        events=to_json(result.events),
        state=to_json(result.state),
        dice_key=next_key,
    )


async def _record(host: Host, tx: Transaction, table: Table, step: Step) -> None:
    before = table.step
    table = await _open(host, tx, table, replace(step, opened_at=host.now()))
    if outcome := table.phase.outcome:
        table.game.status, table.game.winner, table.game.ending = "finished", outcome.winner, outcome.reason
        await games.save_progress(tx, table.game)
    await outbox.to_thread(host, tx, table, announcements.results(table, before))
    if outcome:
        await outbox.update_card(host, tx, table)
        for seat in table.seats:
            await outbox.to_seat(host, tx, seat, briefings.game_over(table, seat, played_out=True))
    else:
        await _call_players(host, tx, table)


async def _open(host: Host, tx: Transaction, table: Table, step: Step) -> Table:
    game = table.game
    game.step_id, game.locked, game.draw_offer = await steps.add(tx, step), False, None
    await games.save_progress(tx, game)
    state = table.state_at(step)
    # One seat of each side gets that side's opening draft. Its prompt shows the warnings.
    for seat in {seat.side: seat for seat in table.seats}.values():
        if lines := table.rules.opening_draft(table.rules.view(state, seat.side)):
            await steps.save_draft(tx, game.step_id, steps.Draft(seat.id, to_json(lines), warned=True))
    return await Table.load(tx, host.catalog, game.id)


async def _call_players(host: Host, tx: Transaction, table: Table) -> None:
    for seat in table.awaited:
        running = await games.running_for(tx, seat.user_id or 0)
        await outbox.to_seat(host, tx, seat, briefings.prompt(table, seat, several=len(running) > 1))


async def _halt(host: Host, table: Table) -> None:
    table.game.halted = True
    async with host.db.transaction() as tx:
        await games.save_progress(tx, table.game)
        await outbox.to_thread(host, tx, table, announcements.halted(table))
