"""Teams, as they were when each function took a whole table."""

from collections.abc import Sequence

from bot.host.core import teams, visible
from bot.host.core.table import Table
from bot.host.messages import briefings
from bot.host.play import submit, team_orders
from db.games import Seat
from engine.aids import Menu
from engine.protocol import Answer, Draft


def commander(table: Table, seat: Seat, part: str) -> Seat:
    return teams.commander(table, seat, part)


def commands(table: Table, seat: Seat) -> list[str]:
    return visible.to_seat(table, seat).commanded_by(seat)


def is_needed(table: Table, seat: Seat) -> bool:
    return teams.is_needed(table, seat, visible.to_seat(table, seat).parts)


def confined(table: Table, seat: Seat, draft: Draft, answers: Sequence[Answer]) -> tuple[Draft, list[Answer]]:
    return team_orders.confined(visible.to_seat(table, seat), draft, answers)


def own_choices(table: Table, seat: Seat, menu: Menu) -> Menu:
    return team_orders.own_choices(visible.to_seat(table, seat), menu)


def roster(table: Table, seat: Seat) -> str:
    return briefings.roster(visible.to_seat(table, seat))


def note_change(table: Table, seat: Seat) -> None:
    submit.reset_teammates(table, visible.to_seat(table, seat))
