"""The public messages and the clock's wording, as they were when they took a whole table."""

from collections.abc import Sequence

from bot.host.core import visible
from bot.host.core.notices import Button, Notice
from bot.host.core.table import Table
from bot.host.messages import announcements, clock_wording
from db.games import Seat
from db.steps import Step


def card(table: Table) -> Notice:
    return announcements.card(visible.game(table))


def open_seats(table: Table) -> list[Button]:
    return announcements.open_seats(visible.game(table))


def result(table: Table) -> str:
    return announcements.result(visible.game(table))


def play_buttons(table: Table) -> tuple[Button, ...]:
    return announcements.play_buttons(visible.game(table))


def ended(table: Table) -> Notice:
    return announcements.ended(visible.game(table))


def halted(table: Table, for_good: bool = False) -> Notice:
    return announcements.halted(visible.game(table), for_good)


def opening(table: Table) -> Notice:
    return announcements.opening(visible.turn(table))


def locked(table: Table, hashes: Sequence[tuple[Seat, str]], note: str = "") -> Notice:
    return announcements.locked(visible.turn(table), hashes, note)


def reopened(table: Table, news: str, reshuffled: bool = False) -> Notice:
    return announcements.reopened(visible.turn(table), news, reshuffled)


def returned(table: Table, seat: Seat) -> Notice:
    return announcements.returned(visible.turn(table), seat)


def readiness(table: Table, seat: Seat) -> Notice:
    return announcements.readiness(visible.turn(table), seat)


def unreachable(table: Table, seat: Seat) -> Notice:
    return announcements.unreachable(visible.turn(table), seat)


def retrospect(table: Table) -> Notice | None:
    return announcements.whole_game_film(visible.turn(table)) if table.open_step else None


def told(table: Table, before: Step, after: Step) -> str:
    return announcements.report(
        table.rules, visible.step(table.hosted, before), visible.step(table.hosted, after)
    )


def terms_of(table: Table) -> str:
    return clock_wording.terms_of(visible.game(table))


def waiting(table: Table) -> str:
    return clock_wording.waiting(visible.game(table))


def results(table: Table, before: Step, keyed: Step | None = None, salts: str = "") -> Notice:
    keyed = keyed or before
    same_dice = keyed.id != before.id if before.repeats else None
    return announcements.results(
        visible.turn(table), told(table, before, table.step), keyed.dice_key, salts, same_dice
    )
