"""Each kind of picture, drawn from steps as its reader saw them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from PIL import Image

from bot.host.core.notices import Attachment, BoardRef
from bot.host.core.views import GameView, StepView
from render import reel
from render.protocol import Film, PartsPainter, Picture, ScenePainter

T = TypeVar("T")
_MOST_FRAMES = 40


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


def attached(picture: Picture | Film) -> Attachment:
    return Attachment(picture.name, picture.alt, picture.webp if isinstance(picture, Film) else picture.png)


def _names(view: GameView) -> dict[str, str]:
    return {seat.side: seat.name or "" for seat in view.captains}


def board(view: GameView, step: StepView, place: str = "") -> Picture:
    return view.hosted.painter.board(step.position, step.events, _names(view), place)


def small_board(view: GameView, step: StepView, width: int) -> tuple[Image.Image, str]:
    """The whole board at about this width, and its alt text."""
    painter = view.hosted.painter
    if isinstance(painter, PartsPainter):
        parts, alt = painter.parts(step.position, step.events, _names(view))
        return reel.reduced(parts, width), alt
    picture = board(view, step)
    return reel.shrunk(picture, width), picture.alt


def scene(view: GameView, ref: BoardRef, step: StepView) -> Picture:
    """The picture of a card or a result."""
    painter, studio = view.hosted.painter, view.hosted.studio
    if ref.kind == "preview" and studio:
        return studio.preview(step.position, ref.draft)
    if isinstance(painter, ScenePainter):
        return painter.scene(step.position, step.events, ref.place)
    return board(view, step)


def extra(view: GameView, ref: BoardRef, steps: Sequence[StepView]) -> Picture | Film | None:
    """A film, a chart or a close-up, or None if there is nothing to show. `steps` end with the one it is of."""
    step, studio = steps[-1], view.hosted.studio
    if not studio:
        return None
    match ref.kind:
        case "chart":
            return studio.chart([each.position for each in steps])
        case "story":
            shown = evenly(steps[1:] or steps, _MOST_FRAMES)
            boards = (small_board(view, each, reel.STORY_WIDTH)[0] for each in shown)
            return reel.story(boards, f"Film of game {view.game.id}, board by board. {view.game.ending}")
        case "film" if step.events:
            return studio.film(steps[0].position, step.events, step.position)
        case "close-up" if step.events and (place := studio.focus(step.events)):
            return replace(board(view, step, place), name="close-up.png")
    return None
