"""What a game adds for a board that can be touched. A place is named by a key that its surveyor also knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, cast

from engine.aids import Aids, Menu
from engine.dice import Dice
from engine.protocol import Choice, Draft, Events, SettingError, State, View

Stroke = tuple[str, str]  # a brush and a place


@dataclass(frozen=True)
class Overlay:
    """Places to tint."""

    name: str
    places: tuple[str, ...]


@dataclass(frozen=True)
class Painting:
    """A scenario that is being painted."""

    view: Any  # of its empty board
    file: str
    faults: str  # why it cannot be played yet, if it cannot
    unfinished: tuple[str, ...] = ()  # places that wait for another stroke


class Pointing(Generic[State, View, Events]):
    """A game may subclass this. Like its aids, it is given a view and never the state."""

    brushes: tuple[Choice, ...] = ()

    def __init__(self, aids: Aids[State, View, Events]) -> None:
        self.aids = aids

    def menu(self, view: View, draft: Draft) -> Menu:
        """The picks that are `at` places are chosen by touching those places."""
        return self.aids.menu(view, draft)

    def menu_toward(self, view: View, draft: Draft, token: str) -> Menu:
        """The same, but it may leave out every choice except this one, if they are slow to work out."""
        return self.menu(view, draft)

    def prospects(self, view: View, draft: Draft) -> str:
        """The forecast, with the odds of the fights that it leads to."""
        return self.aids.outlook(view, draft)

    def overlays(self, view: View) -> list[Overlay]:
        return []

    def can_practise(self, view: View) -> bool:
        return isinstance(view, self.aids.rules.state_type)

    def practice(self, view: View, dice: Dice) -> State:
        """A state to try orders on, with whatever the view hides made up."""
        return cast(State, view)

    def painted(self, view: View, title: str, strokes: Sequence[Stroke]) -> Painting:
        """The scenario in view, changed by these strokes. Raises SettingError."""
        raise SettingError(f"{self.aids.rules.about.title} has no scenarios to paint.")


AnyPointing = Pointing[Any, Any, Any]
