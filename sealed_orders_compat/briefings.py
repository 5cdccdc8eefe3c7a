"""The private messages, as they were when they took a whole table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.host.core import visible
from bot.host.core.notices import BoardRef, Button, Notice, lines, paragraphs
from bot.host.core.table import Table
from bot.host.messages import announcements, briefings, turn_card
from bot.host.messages.turn_card import Occasion
from bot.host.play import cards
from db.games import Seat
from engine.players import Lesson
from engine.protocol import Answer, Review


def lesson_for(table: Table, seat: Seat) -> Lesson:
    return briefings.lesson_for(visible.to_seat(table, seat))


def prompt(table: Table, seat: Seat, *, by_dm: bool = True, several: bool = False, note: str = "") -> Notice:
    view = visible.to_seat(table, seat)
    card = turn_card.card(view, cards.parts_of(view), Occasion(note=note, opening=True, several=several))
    return Notice(
        paragraphs(briefings.briefing(view).text, note), card.buttons, BoardRef(view.step_id, seat.side)
    )


def controls(table: Table, seat: Seat, review: Review) -> list[Button]:
    return turn_card.controls(visible.to_seat(table, seat), review)


def receipt(
    table: Table,
    seat: Seat,
    answers: Sequence[Answer] = (),
    note: str = "",
    hashed: str = "",
    forecast: str = "",
) -> Notice:
    view = visible.to_seat(table, replace(seat, full_text=True))
    card = turn_card.card(
        view, replace(cards.parts_of(view, False), outlook=forecast), Occasion(answers, note=note)
    )
    text = lines(card.text, f"-# Your receipt: {hashed}" if hashed else "")
    return Notice(text, card.buttons, attested=bool(hashed))


def game_over(table: Table, seat: Seat, played_out: bool) -> Notice:
    if table.game.status == "cancelled":
        return announcements.ended(visible.game(table))
    return briefings.game_over(visible.to_seat(table, seat), played_out)
