"""Fetching the steps that a notice refers to, and having a worker draw them for its reader."""

from functools import partial

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, BoardRef
from bot.host.core.storage import load_table
from bot.host.core.views import GameView
from bot.host.messages import drawing
from db import steps
from db.steps import Step
from render.protocol import Film, Picture


async def draw(host: Host, ref: BoardRef) -> Attachment | None:
    """None if there is nothing to show, which is never so for a board or a preview."""
    async with host.db.transaction() as tx:
        step = await steps.get(tx, ref.step)
        assert step
        view = visible.game(await load_table(tx, host.catalog, step.game_id))
        line = [step]
        if ref.kind in ("story", "chart"):
            line = await steps.line(tx, step.id)
        elif ref.kind == "film" and (before := await steps.get(tx, step.previous_id or 0)):
            line = [before, step]
    if ref.kind != "board":
        picture = await host.picture_workers.run(_extra, view, ref, line)
        return drawing.attached(picture) if picture else None
    side = None if view.hosted.one_board else ref.side
    board = await host.boards.get(
        (view.game.id, step.id, side, ref.place, *(seat.name for seat in view.captains)),
        partial(host.board_workers.run, _board, view, step, side, ref.place),
    )
    return drawing.attached(board)


# Reading a whole game's steps is slow, so they are filtered in the worker too.
def _extra(view: GameView, ref: BoardRef, line: list[Step]) -> Picture | Film | None:
    return drawing.extra(view, ref, [visible.step(view.hosted, step, ref.side) for step in line])


def _board(view: GameView, step: Step, side: str | None, place: str) -> Picture:
    return drawing.board(view, visible.step(view.hosted, step, side), place)
