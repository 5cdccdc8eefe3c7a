"""Opening a step that no orders led to: after an edit, a rollback or a restore."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.table import Table, to_json
from bot.host.messages import announcements, outbox
from bot.host.play import cards, proofs, turns
from db import steps
from db.database import Transaction
from db.steps import Step
from engine.dice import KeyedDice
from engine.protocol import Draft


def copy_of(host: Host, table: Table, target: Step, cause: str, reshuffle: bool) -> Step:
    """An earlier step again, in a new revision and under a new key."""
    step = replace(
        turns.successor(table, host.new_key()),
        revision=table.step.revision + 1,
        number=target.number,
        previous_id=target.id,
        turn=target.turn,
        state=target.state,
        cause=cause,
        copy_of=target.id,
    )
    if not reshuffle:
        return step
    key = host.new_key()
    state = table.hosted.umpiring.reshuffled(table.state_at(target), KeyedDice(key))
    return replace(step, shuffle_key=key, state=to_json(state))


def drafted(drafts: Sequence[steps.DraftRow]) -> dict[int, Draft]:
    return {draft.seat_id: msgspec.json.decode(draft.lines, type=Draft) for draft in drafts}


async def reopen(host: Host, tx: Transaction, table: Table, step: Step, drafts: Mapping[int, Draft]) -> Table:
    """Open the step with these orders saved, and nobody ready."""
    table = await turns.open_step(host, tx, table, step)
    for seat_id, lines in drafts.items():
        table.drafts[seat_id] = steps.DraftRow(seat_id, to_json(lines))
        await steps.save_draft(tx, table.step.id, table.drafts[seat_id])
    return table


async def tell_all(host: Host, tx: Transaction, table: Table, news: str, reshuffled: bool = False) -> None:
    """The proof covers the seal on the shuffles, whether or not they were `reshuffled`."""
    proof = await proofs.of_step(tx, table, table.step)
    await outbox.to_thread(host, tx, table, announcements.reopened(visible.turn(table), news, proof.hash))
    await outbox.update_card(host, tx, table)
    await turns.call_players(host, tx, table, f"{news}\n**Check your saved orders, and press Ready again.**")
    for seat in table.seats:
        if not table.to_move(seat):
            note = f"{news}\n**It is not your move, but check your saved and standing orders.**"
            await cards.post(host, tx, table, seat, note)
