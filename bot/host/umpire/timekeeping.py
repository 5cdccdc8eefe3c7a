"""An umpire's hand on a game's clock."""

from bot.host.core import visible
from bot.host.core.alarms import restart_clock
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Notice, Refused, game_button, lines
from bot.host.core.pace import DAY, span
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import clock_wording, outbox
from bot.host.play import downtime, locking
from bot.host.timing import pauses
from bot.host.umpire.authority import Umpire, announce, just_done, lock_as_umpire, record
from db.database import Transaction
from engine.text import listed

LONGEST_PAUSE = 30 * DAY
MOST_EXTENSION = 14 * DAY  # in all, for one step
_SLIP = 60  # seconds within which the same extension is taken for a double tap
_RESOLVE_SLIP = 30


async def pause(host: Host, umpire: Umpire, game_id: int, length: str | None = None) -> Notice:
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        if table.clock.pause and not length:
            raise Refused(f"Game #{game_id} is paused already. {clock_wording.waiting(visible.game(table))}")
        seconds = (
            pauses.length_of(host, table, length, LONGEST_PAUSE) if length else pauses.usual_length(table)
        )
        told = f"paused the game for {span(seconds)}."
        await _once(host, tx, table, "pause", told)
        await pauses.pause(host, tx, table, "umpire", seconds)
        await announce(
            host,
            tx,
            table,
            await record(host, tx, umpire, table, "pause", told),
            clock_wording.waiting(visible.game(table)),
        )
    return Notice(
        lines(
            f"Game #{game_id} is paused. `/umpire resume` ends that early.",
            clock_wording.waiting(visible.game(table)),
        )
    )


async def _once(host: Host, tx: Transaction, table: Table, kind: str, told: str) -> None:
    if (last := await just_done(host, tx, table, kind, _SLIP)) and last.told == told:
        raise Refused(
            lines(
                "That was done a moment ago, so I have not done it again.",
                clock_wording.waiting(visible.game(table)),
            )
        )


async def resume(host: Host, umpire: Umpire, game_id: int) -> Notice:
    """End a pause, or else retry a halted game."""
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        if table.clock.pause:
            await pauses.resume(
                host, tx, table, await record(host, tx, umpire, table, "resume", "ended the pause.")
            )
            return Notice(
                lines(f"Game #{game_id} is no longer paused.", clock_wording.waiting(visible.game(table)))
            )
        if not table.game.halted:
            raise Refused(f"Game #{game_id} is neither paused nor halted.")
        await _unhalt(host, tx, table)
        await announce(
            host,
            tx,
            table,
            await record(host, tx, umpire, table, "retry", "had the halted step tried again."),
        )
    return Notice(f"I am trying game #{game_id} again. Its thread will say how that went.")


async def _unhalt(host: Host, tx: Transaction, table: Table) -> None:
    table.game.halted = 0
    table.clock.faults = table.clock.halted_at = 0
    await restart_clock(tx, table, host.now())
    await save_table(tx, table)


async def extend(
    host: Host, umpire: Umpire, game_id: int, length: str, step_id: int = 0, extended: int | None = None
) -> Notice:
    """A button gives the total extension that it saw, so that it works only once."""
    async with lock_as_umpire(host, umpire, game_id, step_id) as table, host.db.transaction() as tx:
        clock = table.clock
        seconds = pauses.length_of(host, table, length, MOST_EXTENSION, max(clock.due, host.now()))
        if clock.pause or table.game.halted or (table.game.locked and not clock.review_until):
            raise Refused(
                lines(f"No clock is running in game #{game_id}.", clock_wording.waiting(visible.game(table)))
            )
        if extended not in (None, int(clock.extended)):
            raise Refused(
                lines(
                    "This turn has been extended since that button was made, so I have added nothing. "
                    "`/umpire extend` adds more.",
                    clock_wording.waiting(visible.game(table)),
                )
            )
        told = f"extended {table.phase.label} by {span(seconds)}."
        await _once(host, tx, table, "extend", told)
        if clock.extended + seconds > MOST_EXTENSION:
            raise Refused(
                f"A turn can be extended by {span(MOST_EXTENSION)} in all, and this one has had "
                f"{span(clock.extended)}. For longer, use `/umpire pause`."
            )
        await downtime.repay(host, tx, table)
        clock.extend(seconds, host.now())
        await save_table(tx, table)
        await announce(
            host,
            tx,
            table,
            await record(host, tx, umpire, table, "extend", told),
            clock_wording.waiting(visible.game(table)),
        )
    return Notice(
        lines(f"Game #{game_id} is extended by {span(seconds)}.", clock_wording.waiting(visible.game(table)))
    )


async def resolve(host: Host, umpire: Umpire, game_id: int, step_id: int = 0) -> Notice:
    """Lock the orders as they stand or, if they wait for review, let them run. Nobody is charged a miss."""
    async with lock_as_umpire(host, umpire, game_id, step_id) as table:
        if table.clock.pause or table.game.halted:
            raise Refused(lines(clock_wording.waiting(visible.game(table)), "Use `/umpire resume` first."))
        if table.clock.review_until:
            async with host.db.transaction() as tx:
                table.clock.review_until = 0
                await save_table(tx, table)
                told = f"let the orders for {table.phase.label} run."
                await record(host, tx, umpire, table, "carry out", told)  # routine, so it is only logged
            return Notice(f"The orders of game #{game_id} are being carried out.")
        if table.game.locked:
            raise Refused("The orders are locked already, and the result is on its way.")
        drafts = await locking.missed_orders(table)
        async with host.db.transaction() as tx:
            if not step_id and await just_done(host, tx, table, "resolve", _RESOLVE_SLIP):
                raise Refused(
                    f"A turn was resolved a moment ago, and {table.phase.label} has only just opened. "
                    f"If you mean this one too, wait {_RESOLVE_SLIP} seconds."
                )
            late = listed([side_title(table, seat) for seat in table.awaited])
            told = f"closed {table.phase.label} early. Saved or standing orders run for {late}."
            await locking.force(
                host, tx, table, drafts, await record(host, tx, umpire, table, "resolve", told)
            )
    if table.clock.review_until:
        return Notice(
            "The orders are locked, and wait for review.",
            (game_button(table.game, "Review Orders", "u-review"),),
        )
    return Notice(f"Game #{game_id} is being resolved.")


async def set_pace(host: Host, umpire: Umpire, game_id: int, pace: str | None, missed: str | None) -> Notice:
    async with lock_as_umpire(host, umpire, game_id) as table, host.db.transaction() as tx:
        terms = table.terms.changed(pace, missed)
        if missed and not terms.pace.seconds:
            raise Refused("That policy applies only with deadlines. Give a pace too, like `2 days`.")
        if terms == table.terms:
            raise Refused(f"That changes nothing (pace: {terms.pace}). Give a new pace, like `2 days`.")
        repaced, table.terms = terms.pace != table.terms.pace, terms
        if repaced:
            await restart_clock(tx, table, host.now())
        await save_table(tx, table)
        told = f"set the pace: {terms.pace}. {clock_wording.policy(terms)}"
        await announce(
            host,
            tx,
            table,
            await record(host, tx, umpire, table, "pace", told),
            clock_wording.waiting(visible.game(table)),
        )
        await outbox.update_card(host, tx, table)
    return Notice(
        lines(f"Game #{game_id} has its new pace: {terms.pace}.", clock_wording.waiting(visible.game(table)))
    )
