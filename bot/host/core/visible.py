"""The one way out: a table or a step, cut down to what a reader may see. The game says what that is."""

from dataclasses import fields, replace
from typing import Any

import msgspec

from bot.host.core.catalog import Hosted
from bot.host.core.table import Table, to_json
from bot.host.core.views import GameView, SeatView, StepView, TurnView
from db import steps
from db.database import Transaction
from db.games import Seat
from db.steps import Step
from engine.dice import commitment
from engine.protocol import TRUTH, WHOLE_BOARD, briefing_key


def game(table: Table) -> GameView:
    row = replace(
        table.game,
        shuffle_key=table.game.shuffle_key if table.over else b"",
        settings=to_json(table.public_settings),
        terms=to_json(table.terms),
        clock=to_json(table.clock),
    )
    return GameView(table.hosted, row, list(table.seats), commitment(table.game.shuffle_key))


def turn(table: Table) -> TurnView:
    return TurnView(
        **_fields_of(game(table)),
        step_id=table.step.id,
        phase=table.phase,
        dice_seal=commitment(table.step.dice_key),
        acting=[seat for seat in table.seats if table.acts(seat)],
        ready=[seat for seat in table.seats if table.draft(seat).ready],
    )


def to_anyone(table: Table) -> GameView:
    """With the open step too, if the game is being played."""
    return turn(table) if table.game.status == "playing" else game(table)


def to_seat(table: Table, seat: Seat) -> SeatView:
    return SeatView(
        **_fields_of(turn(table)),
        reader=seat,
        position=table.view(seat.side),
        events=_events(table.hosted, table.step, table.state, seat.side),
        orders=table.lines(seat),
        ready_for=table.draft(seat).ready_for,
        secret_briefing=table.settings.get(briefing_key(seat.side), ""),
    )


def through_fog(table: Table, user_id: int, turn: int) -> str | None:
    """Whose view of a turn someone gets in a double-blind game. None is the public's, as it is in any other game."""
    description = table.description
    if not description.blind:
        return None
    if table.over:
        return TRUTH
    if seat := table.seat_of(user_id):
        return seat.side
    return WHOLE_BOARD if description.delay and turn <= table.step.turn - description.delay else None


def only_a_summary(table: Table, side: str | None) -> bool:
    """The public gets no more than that of a double-blind turn until the game ends."""
    return table.description.blind and side in (None, WHOLE_BOARD)


async def late_step(tx: Transaction, table: Table) -> Step | None:
    """The last step whose whole board is public, in a double-blind game that spectators follow late."""
    turn = table.step.turn - table.description.delay
    if not table.description.delay or table.over or turn < 0:
        return None
    played = [each for each in await steps.line(tx, table.step.id, turn) if each.events and each.turn == turn]
    return played[-1] if played else None


def step(hosted: Hosted, stored: Step, side: str | None = None) -> StepView:
    """With no side, as the public saw it."""
    state = msgspec.json.decode(stored.state, type=hosted.rules.state_type)
    return StepView(stored.id, hosted.rules.view(state, side), _events(hosted, stored, state, side))


def _events(hosted: Hosted, stored: Step, state: Any, side: str | None) -> Any:
    if not stored.events:
        return None
    events = msgspec.json.decode(stored.events, type=hosted.rules.events_type)
    return hosted.rules.view_events(state, events, side)


def _fields_of(view: GameView) -> dict[str, Any]:
    return {field.name: getattr(view, field.name) for field in fields(view)}
