"""The path of a turn: from locked orders, through one transaction, to the next step."""

import asyncio
from dataclasses import replace

import msgspec

from bot.host import announcements, briefings, endings, faults, outbox, pictures
from bot.host.host import Host
from bot.host.notices import Notice
from bot.host.proof import receipts
from bot.host.table import Study, Table, to_json
from db import games, steps
from db.database import Transaction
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
        cause="start",
        shuffle_key=table.game.shuffle_key,
    )
    table = await open_step(host, tx, table, step)
    await outbox.to_thread(host, tx, table, announcements.opening(table))
    await outbox.update_card(host, tx, table)
    await call_players(host, tx, table)


async def games_locked(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await games.locked(tx)


async def advance(host: Host, game_id: int) -> None:
    """Resolve the game's step if it is locked. Safe to call at any time, and more than once."""
    async with host.db.transaction() as tx:
        game = await games.get(tx, game_id)
    if game and not game.locked:  # as it nearly always is, so that is found out cheaply
        return
    async with host.table(game_id) as table:
        if not table.game.locked or table.game.halted or table.game.held:
            return
        keyed = await _step_whose_dice_roll(host, table)
        async with faults.halting(host, table, "resolving", keyed.dice_key):
            step, study = await host.clerks.run(_resolve, table, keyed, host.new_key())
            async with host.db.transaction() as tx:
                await _record(host, tx, table, step, keyed, study)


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


def _resolve(table: Table, keyed: Step, next_key: bytes) -> tuple[Step, Study]:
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
    after = _opened(table, step)
    return step, after.studied(filter(after.to_move, after.captains), briefed=True)


def _opened(table: Table, step: Step) -> Table:
    """The table at a new step, with the orders that the game drafts."""
    table = Table(table.hosted, table.game, table.seats, step, {})
    for seat in table.captains:  # the prompt shows an opening draft's warnings
        if lines := table.rules.opening_draft(table.view(seat.side)):
            table.drafts[seat.id] = steps.Draft(seat.id, to_json(lines), warned=True)
    return table


async def _record(host: Host, tx: Transaction, table: Table, step: Step, keyed: Step, study: Study) -> None:
    before = table.step
    table = await open_step(host, tx, table, step)
    table.study = study
    if outcome := table.phase.outcome:
        await endings.close(tx, table, "finished", outcome.winner, outcome.reason, host.now())
    salts = await receipts.unveiled(tx, table, before.id)
    await outbox.to_thread(host, tx, table, announcements.results(table, before, keyed, salts))
    for seat in table.seats if table.private else []:
        await outbox.to_seat(
            host,
            tx,
            seat,
            Notice(
                announcements.told(table, before, table.step), extras=pictures.of_result(table, table.step.id)
            ),
        )
    if outcome:
        await outbox.update_card(host, tx, table)
        for seat in table.seats:
            await outbox.to_seat(host, tx, seat, briefings.game_over(table, seat, played_out=True))
        await outbox.look_back(host, tx, table)
    else:
        await call_players(host, tx, table)


async def open_step(host: Host, tx: Transaction, table: Table, step: Step) -> Table:
    """Store a step as the open one, with a full clock, and give the table as it then is."""
    game, clock = table.game, table.clock
    step = replace(step, opened_at=host.now())
    step = replace(step, id=await steps.add(tx, step))
    game.step_id, game.shuffle_key, game.status, game.winner, game.ending = (
        step.id,
        step.shuffle_key,
        "playing",
        None,
        "",
    )
    game.locked, game.halted, game.draw_offer = False, 0, None
    game.ended_at = None
    clock.review_until = clock.halted_at = clock.faults = 0
    await table.wind(tx, host.now())
    game.clock = to_json(clock)
    table = _opened(table, step)
    for draft in table.drafts.values():
        await steps.save_draft(tx, step.id, draft)
    await table.save(tx)
    return table


async def call_players(host: Host, tx: Transaction, table: Table, note: str = "") -> None:
    for seat in (seat for seat in table.seats if table.to_move(seat) and not seat.computer):
        running = await games.running_for(tx, seat.user_id or 0)
        await outbox.to_seat(
            host, tx, seat, briefings.prompt(table, seat, several=len(running) > 1, note=note)
        )
