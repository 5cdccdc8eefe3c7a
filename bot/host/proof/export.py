"""Building a game's record. Each secret is added only once it is public."""

import asyncio
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import cast

import msgspec

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines
from bot.host.core.storage import load_table
from bot.host.core.table import Table, to_json
from bot.host.messages.files import json_file
from bot.host.messages.marks import PLAIN, filled_in
from bot.host.play import credit
from bot.host.play.receipts import orders_in
from bot.host.proof.record import (
    FORMAT,
    ActEntry,
    Record,
    SeatEntry,
    Status,
    StepEntry,
)
from bot.host.proof.verify import verify
from bot.host.umpire.authority import about_subject
from bot.host.umpire.log import revealed, told_in_full
from db import acts, order_log, people, receipts, steps
from db.receipts import Receipt
from db.steps import Step
from engine.dice import commitment


@dataclass
class _History:
    table: Table
    steps: list[Step]
    receipts: list[Receipt]
    carried_out: set[int]
    log: list[order_log.Entry]  # empty for a game in which each side was only ever one person

    def __post_init__(self) -> None:
        self.names: dict[int | None, str] = {step.id: step.name for step in self.steps}
        self.rolled = {step.dice_from for step in self.steps}
        self.receipts_of = defaultdict(list)
        for receipt in self.receipts:
            self.receipts_of[receipt.step_id].append(receipt)

    def entries(self) -> list[StepEntry]:
        return [self._entry(step) for step in self.steps]

    def _entry(self, step: Step) -> StepEntry:
        table, shuffles = self.table, self.table.rules.about.shuffles
        open_book = table.over or table.open_book
        orders_public = revealed(table, step.id, self.carried_out)
        if open_book:
            state, view, events = step.state, "null", step.events or "null"
        else:
            seen = visible.step(table.hosted, step)
            state, view, events = "null", to_json(seen.position), to_json(seen.events)
        entry = {
            "name": step.name,
            "cause": step.cause,
            "previous": self.names.get(step.previous_id),
            "rules_version": step.rules_version,
            "orders": json.loads(step.orders) if step.orders and open_book else None,
            "dice_from": self.names.get(step.dice_from),
            "events": json.loads(events),
            "edit": json.loads(step.edit) if step.edit and open_book else None,
            "repeats": self.names.get(step.repeats),
            "state": json.loads(state),
            "view": json.loads(view),
            "seal": commitment(step.dice_key),
            "key": step.dice_key.hex() if table.over or step.id in self.rolled else None,
            "shuffle_seal": commitment(step.shuffle_key) if shuffles else None,
            "shuffle_key": step.shuffle_key.hex() if shuffles and table.over else None,
            "receipts": [
                {
                    "seat": each.seat_id,
                    "kind": each.kind,
                    "hash": each.hash,
                    "salt": each.salt if orders_public else None,
                    "orders": orders_in(each) if orders_public else None,
                }
                for each in self.receipts_of[step.id]
            ],
        }
        return msgspec.convert(entry, StepEntry)

    def credits(self, entries: list[StepEntry]) -> list[ActEntry]:
        """Who gave each order that ran and is public."""
        found = []
        for step, entry in zip(self.steps, entries, strict=True):
            log = [change for change in self.log if change.step_id <= (step.previous_id or 0)]
            for side, orders in (entry.orders or {}).items():
                for order, change in credit.givers(self.table, side, orders, log):
                    if change:
                        told = (
                            f"{change.name or '(erased)'} {change.how} this order, for seat {change.seat_id}."
                        )
                        found.append(
                            ActEntry(_iso(change.at), entry.previous, "order", None, told, None, order)
                        )
        return found


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


async def record_of(host: Host, game_id: int) -> Record:
    async with host.db.transaction() as tx:  # one transaction, so that all of it is of one moment
        table = await load_table(tx, host.catalog, game_id)
        replaced = any(each.role == people.REPLACED for each in await people.insiders(tx, game_id))
        shared = replaced or len(table.seats) > len(table.captains)
        history = _History(
            table,
            await steps.of_game(tx, table.step.game_id),
            await receipts.locked_in_game(tx, game_id),
            await steps.carried_out(tx, game_id),
            await order_log.of_game(tx, game_id) if shared else [],
        )
        done = await acts.latest(tx, table.game.guild_id, game_id)
    log = [
        ActEntry(
            at=_iso(act.at),
            step=history.names.get(act.step_id),
            kind=act.kind,
            umpire=act.name,
            told=(await filled_in(host, about_subject(act.id, act.told), PLAIN))[0],
            reason=act.reason,
            secret=act.secret if told_in_full(table, act, history.carried_out) else None,
        )
        for act in reversed(done)
    ]
    game = table.game
    record = Record(
        format=FORMAT,
        game=game.id,
        kind=game.kind,
        settings=table.public_settings,
        status=cast(Status, game.status),
        winner=game.winner,
        ending=game.ending,
        seats=[SeatEntry(seat.id, seat.side, seat.name) for seat in table.seats],
        steps=await asyncio.to_thread(history.entries),
        log=log,
    )
    record.log += await asyncio.to_thread(history.credits, record.steps)
    record.fingerprint = await asyncio.to_thread(record.own_fingerprint)
    return record


async def export(host: Host, game_id: int) -> Notice:
    record = await record_of(host, game_id)
    what = "all that is public so far" if record.status == "playing" else "every order, key and position"
    text = lines(
        f"**The record of game #{game_id}:** {what}.",
        "`/game verify` checks it here. To check it without trusting this bot, run `./run verify FILE` "
        "from your own copy of Sealed Orders.",
        f"-# Fingerprint: {record.fingerprint}",
    )
    return Notice(text, files=(await json_file(f"game-{game_id}", f"The record of game {game_id}", record),))


async def check(host: Host, game_id: int, receipt: str | None = None) -> Notice:
    record = await record_of(host, game_id)
    return Notice(str(await host.slow_workers.run(verify, record, host.catalog, receipt)))
