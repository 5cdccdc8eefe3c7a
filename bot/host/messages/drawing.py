"""Each kind of picture, drawn from steps as its reader saw them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from bot.host.core.notices import Attachment, BoardRef
from bot.host.core.views import GameView, StepView
from render import reel
from render.canvas import drawable_name
from render.protocol import Film, OverviewPainter, PartsPainter, Picture, ScenePainter, Still

T = TypeVar("T")


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


def attached(picture: Picture | Film) -> Attachment:
    return Attachment(picture.name, picture.alt, picture.webp if isinstance(picture, Film) else picture.png)


def _names(view: GameView) -> dict[str, str]:
    return {seat.side: drawable_name(seat.name or "", seat.handle or "") for seat in view.captains}


def board(view: GameView, step: StepView, place: str = "") -> Picture:
    return view.hosted.painter.board(step.position, step.events, _names(view), place)


def still(view: GameView, step: StepView, width: int, most_bytes: int) -> Still:
    """The whole board at about this width, or smaller if it must be."""
    painter = view.hosted.painter
    if isinstance(painter, PartsPainter):
        parts, alt = painter.parts(step.position, step.events, _names(view))
        image = reel.reduced(parts, width)
    else:
        picture = board(view, step)
        image, alt = reel.shrunk(picture, width), picture.alt
    while len(packed := reel.webp(image)) > most_bytes:
        image = reel.scaled(image, 0.8)
    return Still(packed, alt)


def frame(view: GameView, step: StepView) -> Still:
    """One step in the film of a whole game."""
    painter = view.hosted.painter
    if not isinstance(painter, OverviewPainter):
        return still(view, step, reel.STORY_WIDTH, reel.MOST_BYTES)
    overview, label = painter.overview(step.position, step.events), view.rules.phase(step.position).label
    image = reel.captioned(reel.scaled(overview, reel.STORY_WIDTH / overview.width))
    reel.caption(image, label)
    return Still(reel.webp(image), label)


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
        case "film" if step.events:
            return studio.film(steps[0].position, step.events, step.position)
        case "close-up" if step.events and (place := studio.focus(step.events)):
            return replace(board(view, step, place), name="close-up.png")
    return None
