"""What a game adds so that it can run unattended, be corrected by an umpire, and be checked afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from engine.dice import Dice
from engine.protocol import Draft, Events, Rules, State, View
from engine.text import plain_lines, quoted

MOST_CHANGES = 40


class EditError(ValueError):
    """A change that cannot be made. The message is for the umpire, and gives away no secret."""


class Rolled(NamedTuple):
    stream: str
    sides: int
    die: int


@dataclass(frozen=True)
class Change:
    line: str  # canonical, so that it can be replayed
    told: str  # for the public
    secret: bool = False  # the line says more than the public may know
    side: str = ""  # if so, the side that is told the line anyway


@dataclass(frozen=True)
class Edited(Generic[State]):
    state: State
    changes: tuple[Change, ...]


class Umpiring(Generic[State, View, Events]):
    """A game subclasses this. As it stands it is enough to run any game, with no edits and fewer checks."""

    open_book = False  # whether the state, and orders once carried out, hold no secrets
    edit_examples: tuple[str, ...] = ()

    def __init__(self, rules: Rules[State, View, Events]) -> None:
        self.rules = rules

    def missed_orders(self, view: View, draft: Draft) -> Draft:
        """The orders that run for a side that was not ready in time."""
        if not self.rules.review(view, draft).blocker:
            return draft
        return self.rules.read(view, self.rules.opening_draft(view), self.rules.recruit(view)).draft

    def edit(self, state: State, text: str, shuffles: Dice) -> Edited[State]:
        """Make all of the typed changes, or raise EditError."""
        raise EditError(f"Positions in {self.rules.about.title} cannot be edited.")

    def secrets(self, view: View) -> str:
        """What a side knows and the public does not, beside its draft, for an umpire."""
        return "" if self.open_book else self.rules.briefing(view).text

    def reshuffled(self, state: State, shuffles: Dice) -> State:
        """The state with whatever is still undrawn in a new order."""
        return state

    def without_advice(self, state: State) -> State:
        """The state without any orders that the game drafted for a player. Those may improve, so are not verified."""
        return state

    def rolls(self, events: Events) -> Sequence[Rolled] | None:
        """The dice that the events show, each stream in the order drawn. None if the game cannot say.

        Until a game with secrets is over, these are the events as the public sees them.
        """
        return None

    def follows(self, before: Any, events: Events, after: Any) -> bool | None:
        """Whether the events lead from one public view to the other, both as JSON. None if it cannot say."""
        return None


AnyUmpiring = Umpiring[Any, Any, Any]


def each_change(text: str, make: Callable[[str], Change]) -> tuple[Change, ...]:
    """Changes are typed on one line, between semicolons. A refusal names the one at fault."""
    lines = plain_lines(text.replace(";", "\n"))
    if not 1 <= len(lines) <= MOST_CHANGES:
        raise EditError(f"Give 1 to {MOST_CHANGES} changes, with a semicolon between them.")
    changes = []
    for line in lines:
        try:
            changes.append(make(line))
        except EditError as error:
            raise EditError(f"{quoted(line)}: {error}") from None
    return tuple(changes)
