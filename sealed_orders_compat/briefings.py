"""The private messages, as they were when they took a whole table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.host.core import visible
from bot.host.core.notices import Button, Notice
from bot.host.core.table import Table
from bot.host.messages import announcements, briefings
from db.games import Seat
from engine.players import Lesson
from engine.protocol import Answer, Review


def lesson_for(table: Table, seat: Seat) -> Lesson:
    return briefings.lesson_for(visible.to_seat(table, seat))


def prompt(table: Table, seat: Seat, *, by_dm: bool = True, several: bool = False, note: str = "") -> Notice:
    return briefings.prompt(visible.to_seat(table, seat), by_dm=by_dm, several=several, note=note)


def controls(table: Table, seat: Seat, review: Review) -> list[Button]:
    return briefings.controls(replace(visible.to_seat(table, seat), known_review=review))


def receipt(
    table: Table,
    seat: Seat,
    answers: Sequence[Answer] = (),
    note: str = "",
    hashed: str = "",
    forecast: str = "",
) -> Notice:
    return briefings.confirmation(visible.to_seat(table, seat), answers, note, hashed, forecast)


def game_over(table: Table, seat: Seat, played_out: bool) -> Notice:
    if table.game.status == "cancelled":
        return announcements.ended(visible.game(table))
    return briefings.game_over(visible.to_seat(table, seat), played_out)
