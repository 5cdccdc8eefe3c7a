"""A fault in a game's rules halts that game alone, and leaves the operator a case file that repeats it."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec

from bot.host.core import visible
from bot.host.core.blocks import Note
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Notice, lines, link_to
from bot.host.core.storage import save_table
from bot.host.core.table import Table, to_json
from bot.host.messages import announcements, outbox
from db import games, receipts
from db.database import StorageFault
from engine.cases import convert, verdict
from engine.dice import KeyedDice
from engine.protocol import CaseError, Draft, Ruling

MOST_TRIES = 3


class Snapshot(msgspec.Struct, forbid_unknown_fields=True):
    state: str  # JSON
    orders: dict[str, Draft]
    dice_key: str
    shuffle_key: str
    missed: list[str] = []  # sides whose orders are still to be filled in


class _Case(msgspec.Struct, forbid_unknown_fields=True):
    snapshot: Snapshot


@asynccontextmanager
async def halting(host: Host, table: Table, doing: str, dice_key: bytes = b"") -> AsyncIterator[None]:
    """Halt the game on any error but the disk's, since the rules would only fail the same way again."""
    try:
        yield
    except StorageFault:
        raise
    except Exception as error:
        await halt(host, table.game.id, doing, error, dice_key)


async def halt(host: Host, game_id: int, doing: str, error: Exception, dice_key: bytes = b"") -> None:
    """Call it with the table locked."""
    log_failure(f"{doing} game #{game_id}", error)
    table = await host.read_table(game_id)  # afresh, since the fault may have left it half changed
    game, clock = table.game, table.clock
    clock.faults += 1
    clock.halted_at = clock.halted_at or host.now()
    game.halted = games.RETRY_AT_START if clock.faults < MOST_TRIES else games.RETRY_BY_HAND
    if host.fault_folder and table.open_step:
        await asyncio.to_thread(_save_case, host.fault_folder, table, dice_key or table.step.dice_key)
    async with host.db.transaction() as tx:
        await save_table(tx, table)
        if clock.faults not in (1, MOST_TRIES):
            return
        last = clock.faults == MOST_TRIES
        halted = announcements.halted(visible.game(table), last)
        if hashes := [each.hash for each in await receipts.of_step(tx, game.step_id or 0) if each.locked]:
            # Time will now pass before a result vouches for the locked orders.
            halted = Notice.of(*halted.content, Note(f"Receipts: {' · '.join(hashes)}"), attested=True)
        await outbox.to_thread(host, tx, table, halted)
        text = lines(
            f"⚠️ A fault in the bot has halted game #{game.id} in {link_to(game.id)}. Nothing is lost. "
            "Please tell whoever runs the bot: a case file is saved for them.",
            "An umpire can retry it with `/umpire resume`, or use `/umpire rewrite`, `rollback` or `end`.",
        )
        await outbox.to_umpire(host, tx, table, Notice(text))


def _save_case(folder: Path, table: Table, dice_key: bytes) -> None:
    path = folder / f"game-{table.game.id}-step-{table.step.name}.toml"
    missed = [] if table.game.locked else sorted({s.side for s in table.seats if not table.draft(s).ready})
    values = {
        "dice_key": dice_key.hex(),
        "shuffle_key": table.game.shuffle_key.hex(),
        "missed": missed,
        **{f'orders."{side}"': draft for side, draft in table.orders.items()},
        "state": table.step.state,
    }
    text = lines(
        "# This holds secret orders and keys. Keep it from the players until the game is over.",
        f'game = "{table.game.kind}"',
        "[snapshot]",
        *(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()),
    )
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(f"{text}\n", encoding="utf-8")
        log.warning("Game #%s is halted. To repeat the fault: ./run adjudicate %s", table.game.id, path)
    except OSError as error:
        log.warning("Game #%s is halted, and %s could not be saved: %s", table.game.id, path, error.strerror)


def discard_cases(host: Host, game_id: int) -> None:
    for path in host.fault_folder.glob(f"game-{game_id}-step-*.toml") if host.fault_folder else ():
        path.unlink(missing_ok=True)


def rerun_case(hosted: Hosted, case: Mapping[str, Any]) -> Ruling:
    """Play a saved case. If the fault is still there, it is raised."""
    rules, saved = hosted.rules, convert(case, _Case).snapshot
    try:
        state = msgspec.json.decode(saved.state, type=rules.state_type)
        dice, shuffles = (KeyedDice(bytes.fromhex(key)) for key in (saved.dice_key, saved.shuffle_key))
    except (ValueError, msgspec.DecodeError) as error:
        raise CaseError("snapshot", f"is not as the bot saved it: {error}") from None
    orders = {side.key: saved.orders.get(side.key, ()) for side in rules.about.sides}
    for side in set(saved.missed) & set(rules.phase(rules.view(state, None)).acting):
        orders[side] = hosted.umpiring.missed_orders(rules.view(state, side), orders[side])
    result = rules.resolve(state, orders, dice, shuffles)
    view = rules.view(result.state, None)
    for side in rules.phase(view).acting:
        rules.briefing(rules.view(result.state, side))
    events = rules.view_events(result.state, result.events, None)
    text = f"{rules.report(view, events).text}\n\n{verdict(rules.phase(view).outcome)}"
    return Ruling(json.loads(to_json(result)), text, ((view, events),))
