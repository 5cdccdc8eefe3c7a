"""After a game: the turns that decided it, what the ace would have ordered in them, and how the dice ran."""

import json
from dataclasses import dataclass
from itertools import pairwise
from math import exp

from bot.host.core import visible
from bot.host.core.blocks import Block, Divider, Heading, Note, Text
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice, Refused
from bot.host.core.priority import in_background
from db import steps
from db.steps import Step
from engine.aids import percent
from engine.dice import KeyedDice
from engine.protocol import TRUTH, Draft
from engine.selfplay import draft_by

_MOST_TURNS, _MOST_LINES = 3, 6
_LEAST_SWING = 0.05


@dataclass(frozen=True)
class _Turn:
    """From a step at which a side gave orders to the next at which it did."""

    start: Step
    result: Step  # the step that its orders led to
    before: float  # its chance of winning
    after: float


async def debrief(host: Host, user_id: int, game_id: int) -> Notice:
    table = await host.read_table(game_id)
    if not (seat := table.seat_of(user_id)):
        raise Refused(f"A debrief is for the players of game #{game_id}. `/game replay` shows it to anyone.")
    if not table.over:
        raise Refused(f"Game #{game_id} is still going. Its debrief comes when it ends.")
    async with host.db.transaction() as tx:
        line = await steps.line(tx, table.step.id)
    hosted, whole = table.hosted, TRUTH if table.description.blind else None
    with in_background():
        turns, luck = await host.workers.run(_looked_over, hosted, line, seat.side, whole)
        told = [await host.workers.run(_told, hosted, turn, seat.side, whole) for turn in turns]
    if not (told or luck):
        raise Refused(f"Too little happened in game #{game_id} for a debrief.")
    return Notice.of(
        Heading(f"Game #{game_id}: {'the turns that decided it' if told else 'debrief'}"),
        *(block for blocks in told for block in (*blocks, Divider())),
        Text(f"🎲 {luck}" if luck else ""),
        Note(
            "The chances are the computer's estimates. The ace saw only what you could see." if told else ""
        ),
        buttons=tuple(
            Button(f"Film: {table.phase_at(turn.start).label}", "film", game_id, turn.result.id)
            for turn in turns
            if hosted.studio
        ),
    )


def _looked_over(hosted: Hosted, line: list[Step], side: str, whole: str | None) -> tuple[list[_Turn], str]:
    """The turns in which the side's chance changed most, in the order played, and its luck."""
    seen = [visible.step(hosted, step, whole) for step in line]
    marks = []
    for index, view in enumerate(seen):
        odds = hosted.players.log_odds(view.position, side)
        gave_orders = side in hosted.rules.phase(view.position).acting and any(
            step.orders for step in line[index + 1 : index + 2]
        )
        if odds is not None and (gave_orders or view is seen[-1]):
            marks.append((index, 1 / (1 + exp(-max(odds, -30)))))
    turns = [
        _Turn(line[index], line[index + 1], before, after) for (index, before), (_, after) in pairwise(marks)
    ]
    turns.sort(key=lambda turn: -abs(turn.after - turn.before))
    decisive = [turn for turn in turns[:_MOST_TURNS] if abs(turn.after - turn.before) >= _LEAST_SWING]
    luck = hosted.players.luck([view.events for view in seen if view.events is not None], side)
    return sorted(decisive, key=lambda turn: turn.start.id), luck


def _told(hosted: Hosted, turn: _Turn, side: str, whole: str | None) -> list[Block]:
    rules, view = hosted.rules, visible.step(hosted, turn.start, side).position
    result = visible.step(hosted, turn.result, whole)
    given = tuple(json.loads(turn.result.orders or "{}").get(side, ()))
    advised = draft_by(
        hosted.players, "ace", view, KeyedDice.seeded(turn.start.id)
    )  # the same each time it is asked

    def listed(draft: Draft) -> list[Block]:
        review = rules.review(view, draft)
        lines = [line.removesuffix(" ✏️") for line in review.brief or review.lines] or ["No orders."]
        more = [f"… and {len(lines) - _MOST_LINES} more"] if lines[_MOST_LINES:] else []
        return [Note(line) for line in (*lines[:_MOST_LINES], *more)]

    swing = f"{percent(turn.before)} {'↗' if turn.after > turn.before else '↘'} {percent(turn.after)}"
    return [
        Text(f"**{rules.phase(view).label}: your chance went {swing}**"),
        Text(rules.report(result.position, result.events).story),
        Text("You ordered:"),
        *listed(given),
        Text("The ace would have ordered:"),
        *listed(advised),
    ]
