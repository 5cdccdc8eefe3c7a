"""Fetching the steps that a notice refers to, and having a worker draw them for its reader."""

from functools import partial

from msgspec import structs

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, BoardRef
from bot.host.core.priority import in_background
from bot.host.core.storage import load_table
from bot.host.core.views import GameView
from bot.host.messages import drawing
from db import steps
from db.steps import Step
from engine.protocol import TRUTH
from render import reel
from render.protocol import Film, Picture, RevealStudio, Still

_MOST_FRAMES = 28  # all are in memory at once, at 2 MB each


async def draw(host: Host, ref: BoardRef) -> Attachment | None:
    """None if there is nothing to show, which is never so for a board, a scene or a preview."""
    async with host.db.snapshot() as tx:
        step = await steps.get(tx, ref.step)
        assert step
        view = visible.game(await load_table(tx, host.catalog, step.game_id))
        before = await steps.get(tx, step.previous_id or 0) if ref.kind == "film" else None
    line = [before, step] if before else [step]
    if ref.kind in ("story", "chart"):
        async with host.db.transaction() as tx:
            line = await steps.line(tx, step.id)
    if ref.kind == "story":
        hidden_again = view.description.blind and not view.over  # an umpire reopened it while this waited
        return await _whole_game_film(host, view, line) if view.hosted.studio and not hidden_again else None
    if ref.kind not in ("board", "scene", "preview"):
        picture = await host.workers.run(_extra, view, ref, line)
        return drawing.attached(picture) if picture else None
    if ref.kind == "preview":
        if not host.workers.behind:
            return drawing.attached(
                await host.previews.get(ref, partial(host.workers.run, _board, view, step, ref))
            )
        ref = BoardRef(ref.step, ref.side, kind="scene")  # the answer matters more, and this is drawn already
    if view.hosted.one_board and not view.description.blind:
        ref = structs.replace(ref, side=None)
    board = await host.boards.get(
        (view.game.id, ref, *(seat.name for seat in view.captains)),
        partial(host.workers.run, _board, view, step, ref),
    )
    return drawing.attached(board)


async def stills(
    host: Host, view: GameView, line: list[Step], width: int, most_bytes: int, side: str | None = None
) -> list[Still]:
    """Each is a job of its own, so that other people's work goes on between them."""
    with in_background():
        return [await host.workers.run(_still, view, step, width, most_bytes, side) for step in line]


async def _whole_game_film(host: Host, view: GameView, line: list[Step]) -> Attachment:
    shown = drawing.evenly(line[1:] or line, _MOST_FRAMES)
    side, what = (
        (TRUTH, "the truth beside what each side knew")
        if view.description.blind
        else (None, "board by board")
    )
    with in_background():
        boards = [await host.workers.run(_frame, view, step, side) for step in shown]
    alt = f"Film of game {view.game.id}, {what}. {view.game.ending}"
    return drawing.attached(await host.workers.run(reel.story, boards, alt, 1800 if side else 900))


def _still(view: GameView, step: Step, width: int, most_bytes: int, side: str | None) -> Still:
    return drawing.still(view, visible.step(view.hosted, step, side), width, most_bytes)


def _frame(view: GameView, step: Step, side: str | None) -> Still:
    studio = view.hosted.studio
    if not (side and isinstance(studio, RevealStudio)):
        return drawing.frame(view, visible.step(view.hosted, step, side))
    readers = [TRUTH, *(side.key for side in view.rules.about.sides)]
    seen = [visible.step(view.hosted, step, reader) for reader in readers]
    return studio.beside_the_truth([(each.position, each.events) for each in seen])


# Reading a whole game's steps is slow, so they are filtered in the worker too.
def _extra(view: GameView, ref: BoardRef, line: list[Step]) -> Picture | Film | None:
    return drawing.extra(view, ref, [visible.step(view.hosted, step, ref.side) for step in line])


def _board(view: GameView, step: Step, ref: BoardRef) -> Picture:
    seen = visible.step(view.hosted, step, ref.side)
    return drawing.board(view, seen, ref.place) if ref.kind == "board" else drawing.scene(view, ref, seen)
