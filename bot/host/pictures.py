"""Drawing what a notice refers to, from a side's view or the public's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.host.host import Host
from bot.host.notices import BoardRef
from bot.host.table import Table
from db import steps
from db.steps import Step
from render import reel
from render.protocol import Picture

T = TypeVar("T")
_MOST_FRAMES = 40


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many, with the first and the last among them."""
    return (
        [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]
        if len(items) > most
        else list(items)
    )


async def make(host: Host, ref: BoardRef) -> Picture | None:
    async with host.db.transaction() as tx:
        step = await steps.get(tx, ref.step)
        assert step
        table = await Table.load(tx, host.catalog, step.game_id)
        line = [step]
        if ref.kind in ("story", "chart"):
            line = await steps.line(tx, step.id)
        elif ref.kind == "film" and (before := await steps.get(tx, step.previous_id or 0)):
            line = [before, step]
    if ref.kind != "board":
        return await host.illustrators.run(_draw, table, ref, line)
    side = None if table.hosted.one_board else ref.side
    return await host.boards.get(
        (table.game.id, step.id, side, ref.place, *(seat.name for seat in table.captains)),
        partial(host.painters.run, board_at, table, step, side, ref.place),
    )


def board_at(table: Table, step: Step, side: str | None = None, place: str = "") -> Picture:
    names = {seat.side: seat.name or "" for seat in table.captains}
    return table.hosted.painter.board(
        table.rules.view(table.state_at(step), side), table.events_at(step), names, place
    )


def _draw(table: Table, ref: BoardRef, line: list[Step]) -> Picture | None:
    step, studio = line[-1], table.hosted.studio
    if not studio:
        return board_at(table, step, ref.side) if ref.kind == "preview" else None
    if ref.kind == "story":
        boards = (board_at(table, each) for each in evenly(line[1:] or line, _MOST_FRAMES))
        return reel.story(boards, f"Film of game {table.game.id}, board by board. {table.game.ending}")
    views, events = [table.rules.view(table.state_at(each), ref.side) for each in line], table.events_at(step)
    match ref.kind:
        case "preview":
            return studio.preview(views[-1], ref.draft)
        case "chart":
            return studio.chart(views)
        case "film":
            return studio.film(views[0], events, views[-1]) if events else None
    place = studio.focus(events) if events else ""
    return replace(board_at(table, step, None, place), name="close-up.png") if place else None


def of_result(table: Table, step_id: int) -> tuple[BoardRef, ...]:
    return (BoardRef(step_id, kind="film"), BoardRef(step_id, kind="close-up")) if table.hosted.studio else ()
