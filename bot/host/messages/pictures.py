"""Fetching the steps that a notice refers to, and having a worker draw them for its reader."""

from functools import partial

from msgspec import structs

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
    """None if there is nothing to show, which is never so for a board, a scene or a preview."""
    async with host.db.transaction() as tx:
        step = await steps.get(tx, ref.step)
        assert step
        view = visible.game(await load_table(tx, host.catalog, step.game_id))
        line = [step]
        if ref.kind in ("story", "chart"):
            line = await steps.line(tx, step.id)
        elif ref.kind == "film" and (before := await steps.get(tx, step.previous_id or 0)):
            line = [before, step]
    if ref.kind not in ("board", "scene", "preview"):
        picture = await host.slow_workers.run(_extra, view, ref, line)
        return drawing.attached(picture) if picture else None
    if ref.kind == "preview":
        if not host.workers.behind:
            return drawing.attached(
                await host.previews.get(ref, partial(host.workers.run, _board, view, step, ref))
            )
        ref = BoardRef(ref.step, ref.side, kind="scene")  # the answer matters more, and this is drawn already
    if view.hosted.one_board:
        ref = structs.replace(ref, side=None)
    board = await host.boards.get(
        (view.game.id, ref, *(seat.name for seat in view.captains)),
        partial(host.workers.run, _board, view, step, ref),
    )
    return drawing.attached(board)


# Reading a whole game's steps is slow, so they are filtered in the worker too.
def _extra(view: GameView, ref: BoardRef, line: list[Step]) -> Picture | Film | None:
    return drawing.extra(view, ref, [visible.step(view.hosted, step, ref.side) for step in line])


def _board(view: GameView, step: Step, ref: BoardRef) -> Picture:
    seen = visible.step(view.hosted, step, ref.side)
    return drawing.board(view, seen, ref.place) if ref.kind == "board" else drawing.scene(view, ref, seen)
