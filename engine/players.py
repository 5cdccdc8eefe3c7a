"""Computer players. Each gets one seat's view and dice of its own, and writes orders as a person would."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from typing import Any, Generic, Literal, get_args

from engine.dice import Dice
from engine.protocol import Draft, Events, Outcome, Rules, Settings, State, View
from engine.settings import one_of

Level = Literal["random", "recruit", "veteran", "ace"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class Lesson:
    text: str
    example: str = ""  # orders that put it into practice


@dataclass(frozen=True)
class Tutorial:
    """A short game against the computer, which a pupil who follows the lessons should win."""

    settings: Settings
    side: str
    lesson: Callable[[Any, Draft], Lesson]  # given the pupil's view and saved orders
    farewell: str
    opponent: Level = "recruit"


class Players(Generic[State, View, Events]):
    """A game subclasses this. As it stands, every level plays as the recruit."""

    tutorial: Tutorial | None = None
    other_tutorials: tuple[Tutorial, ...] = ()  # for the other side

    def __init__(self, rules: Rules[State, View, Events]) -> None:
        self.rules = rules

    @property
    def tutorials(self) -> dict[str, Tutorial]:
        """By side. The first is the one to begin with."""
        return {each.side: each for each in (self.tutorial, *self.other_tutorials) if each}

    def orders(self, level: Level, view: View, dice: Dice) -> str:
        """All of a side's orders for the step, to be read into an empty draft."""
        if level == "recruit":
            return self.recruit(view)
        return {"random": self.random, "veteran": self.veteran, "ace": self.ace}[level](view, dice)

    def recruit(self, view: View) -> str:
        return "\n".join([*self.rules.opening_draft(view), self.rules.recruit(view)])

    def random(self, view: View, dice: Dice) -> str:
        return self.recruit(view)

    def veteran(self, view: View, dice: Dice) -> str:
        return self.recruit(view)

    def ace(self, view: View, dice: Dice) -> str:
        return self.veteran(view, dice)

    def log_odds(self, view: View, side: str) -> float | None:
        """The log of a side's odds of winning, in a view of the whole board. None if there is no telling."""
        return None

    def luck(self, events: Sequence[Events], side: str) -> str:
        """How the dice of a whole game ran for a side, against the average."""
        return ""


def how_lucky(surplus: float, variance: float) -> str:
    """In words, for a total that is so far above its average."""
    spreads = surplus / sqrt(variance) if variance else 0
    if abs(spreads) < 0.7:
        return "about average"
    games = round(2 / erfc(min(abs(spreads), 3.1) / sqrt(2)))
    return f"{'kind' if spreads > 0 else 'unkind'}, as they are about one game in {games}"


AnyPlayers = Players[Any, Any, Any]


def chance(dice: Dice, stream: str = "whim") -> float:
    """A number between 0 and 1."""
    return dice.roll(999, stream) / 1000


def payoff(outcome: Outcome, side: str) -> int:
    return 0 if outcome.winner is None else 1 if outcome.winner == side else -1


def level_named(typed: str) -> Level:
    """Raises SettingError."""
    name = one_of("computer player", typed, LEVELS)
    return next(level for level in LEVELS if level == name)
