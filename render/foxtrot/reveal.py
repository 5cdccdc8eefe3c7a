"""One frame of the film that ends a double-blind game: the truth, over what each side knew."""

from collections.abc import Sequence

from PIL import Image

from engine.foxtrot.board import SIDES
from engine.foxtrot.events import Events
from engine.foxtrot.state import Position, View
from render.canvas import FRAME, write
from render.foxtrot import sprites
from render.foxtrot.scene import drawn, whole_field
from render.protocol import Still
from render.reel import CAPTION, STORY_WIDTH, caption, scaled, webp

_GAP = 6


def _panel(position: Position, events: Events | None, width: int) -> Image.Image:
    whole = whole_field(position)
    if width < STORY_WIDTH:
        whole.type = round(1.6 * whole.type)  # it is shown at half the size
    image = drawn(whole, events).image
    return scaled(image, width / image.width)


def reveal(steps: Sequence[tuple[View, Events | None]]) -> Still:
    """`steps` are one step as it was, and then as each side saw it."""
    (truth, events), *known = steps
    top = _panel(truth.position, events, STORY_WIDTH)
    halves = [_panel(view.position, seen, (STORY_WIDTH - _GAP) // 2) for view, seen in known]
    below = 2 * CAPTION + top.height
    image = Image.new("RGB", (STORY_WIDTH, below + halves[0].height), FRAME)
    image.paste(top, (0, CAPTION))
    when = (
        f"Turn {events.turn}"
        if events and events.turn
        else "An umpire's change"
        if events is None
        else "Set-up"
    )
    strengths = " · ".join(f"{side.title()} {truth.position.companies[side].strength}" for side in SIDES)
    caption(image, f"{when}: the truth", strengths)
    for side, half, left in zip(SIDES, halves, (0, STORY_WIDTH - halves[1].width), strict=True):
        image.paste(half, (left, below))
        write(
            image,
            (left + half.width / 2, below - CAPTION / 2),
            f"What {side.title()} knew",
            30,
            sprites.light(side),
        )
    return Still(webp(image), f"{when}: the whole board, over what each side knew of it.")
