"""What the host needs in order to draw a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from engine.protocol import Choice


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


class Painter(Protocol):
    def board(self, view: Any, events: Any, names: Mapping[str, str], place: str = "") -> Picture:
        """The board and what just happened on it (`events` may be None), whole or close up on `place`.

        `names` are the players' by side. A place that is not on the board raises SettingError.
        """

    def places(self, view: Any) -> Sequence[Choice]:
        """Places worth a close-up."""
