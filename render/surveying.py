"""What a page needs in order to let a board be touched: a bare picture, its regions, and marks for a draft."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from PIL import Image

from engine.protocol import Draft
from render.canvas import Colour, Point


@dataclass(frozen=True)
class Region:
    """A place that can be touched, in the pixels of the field."""

    key: str
    name: str
    centre: Point
    outline: Sequence[Point]


@dataclass(frozen=True)
class Survey:
    width: int
    height: int
    regions: Sequence[Region]


@dataclass(frozen=True)
class Mark:
    """A disc is on each of its places. The other kinds are arrows through theirs."""

    kind: Literal["move", "later", "attack", "disc"]
    places: Sequence[str]
    colour: Colour
    text: str = ""


class Surveyor(Protocol):
    """A game may do without one. Its page then shows the ordinary board, and orders are chosen from buttons."""

    def survey(self, view: Any) -> Survey: ...

    def field(self, view: Any, events: Any, placing: Draft) -> Image.Image:
        """The board with no frame or legend, and with the pieces that these orders put on it."""

    def placing(self, view: Any, draft: Draft) -> Draft:
        """The orders that `field` draws. The rest are shown by `marks`, which needs no new picture."""

    def marks(self, view: Any, draft: Draft) -> list[Mark]: ...

    def action(self, view: Any, events: Any) -> list[str]:
        """The places that should all be on the screen when this board is first shown, if any."""


def packed(field: Image.Image) -> bytes:
    field.convert("RGB").save(out := io.BytesIO(), "WEBP", quality=45, method=2)
    return out.getvalue()
