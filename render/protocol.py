"""What the host needs in order to draw a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from PIL import Image

from engine.protocol import Choice, Draft

Part = tuple[Image.Image, tuple[int, int]]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    name: str = "board.png"


@dataclass(frozen=True)
class Film:
    webp: bytes
    alt: str
    name: str


@dataclass(frozen=True)
class Still:
    """A small board, for a replay or for a whole game's film."""

    webp: bytes
    alt: str


class Painter(Protocol):
    def board(self, view: Any, events: Any, names: Mapping[str, str], place: str = "") -> Picture:
        """The board and what just happened on it (`events` may be None), whole or close up on `place`.

        `names` are the players' by side. A place that is not on the board raises SettingError.
        """

    def places(self, view: Any) -> Sequence[Choice]:
        """Places worth a close-up."""


@runtime_checkable
class ScenePainter(Protocol):
    """A painter may have this too. Without it, cards and results show the whole board."""

    def scene(self, view: Any, events: Any, place: str = "") -> Picture:
        """The position framed on what just happened, or on a place, to be read on a phone without a tap."""


@runtime_checkable
class OverviewPainter(Protocol):
    """A painter may have this too. Without it, the film of a whole game is made of boards."""

    def overview(self, view: Any, events: Any) -> Image.Image:
        """All of the map, with no small print. It is the same size at every step of a game."""


@runtime_checkable
class PartsPainter(Protocol):
    """A painter may have this too. It spares a replay the work of packing each board and unpacking it again."""

    def parts(self, view: Any, events: Any, names: Mapping[str, str]) -> tuple[Sequence[Part], str]:
        """The whole board as pieces that cover it, each with its corner, and its alt text."""


class Studio(Protocol):
    """Pictures beyond the board, which a game may do without."""

    def preview(self, view: Any, draft: Draft) -> Picture:
        """A seat's own orders on the board."""

    def film(self, before: Any, events: Any, after: Any) -> Film | None:
        """A step, animated. None if nothing moved."""

    def focus(self, events: Any) -> str:
        """The place of the step's fiercest fight, for a close-up, or nothing."""

    def chart(self, views: Sequence[Any]) -> Picture:
        """How the sides stood, turn by turn."""


@runtime_checkable
class RevealStudio(Protocol):
    """The studio of a double-blind game may have this too, for the film that ends it."""

    def beside_the_truth(self, steps: Sequence[tuple[Any, Any]]) -> Still:
        """One step's view and events: first as they were, and then as each side saw them."""
