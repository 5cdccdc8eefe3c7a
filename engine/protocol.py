"""What the host needs from a game. Nothing here names one.

A game goes in *steps*. In each, one or more sides build a *draft* of canonical order lines;
when all of those sides are ready, the step is resolved. Text is plain, with a little Markdown.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from engine.dice import Dice

State = TypeVar("State")
View = TypeVar("View")
Events = TypeVar("Events")

Draft = tuple[str, ...]
Settings = Mapping[str, str]

SCENARIO_FILE = "scenario file"  # a setting that `settle` is asked for: the text of a file
# A double-blind game's views are also asked for with these in place of a side.
TRUTH = "the truth"  # everything
WHOLE_BOARD = "the whole board"  # where everything stands, and no orders


def briefing_key(side: str) -> str:
    """The setting that holds what only this side is told. The host keeps it from everyone else."""
    return f"briefing for {side}"


class SettingError(ValueError):
    """A setting that cannot be used. The message is for the player."""


class CaseError(ValueError):
    """A case file that cannot be used."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


@dataclass(frozen=True)
class Side:
    key: str
    name: str
    badge: str  # an emoji that differs in shape, not just colour


@dataclass(frozen=True)
class Choice:
    """One entry of a menu: what is shown, and the text that choosing it types."""

    label: str
    text: str
    changes: tuple[str, ...] = ()  # the saved orders that it would alter, with the differences marked


@dataclass(frozen=True)
class Option:
    """A setting of a new game."""

    key: str
    about: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Chapter:
    """Part of a game's full rules."""

    title: str
    entries: Mapping[str, str]  # each rule's text, by a number like "5.5" or a name


@dataclass(frozen=True)
class About:
    key: str
    title: str
    credit: str
    rules_version: int
    sides: tuple[Side, ...]
    options: tuple[Option, ...]
    topics: Mapping[str, str]  # pages for /rules; the first is the overview
    shuffles: bool = False  # whether it draws on the shuffle key
    rulebook: tuple[Chapter, ...] = ()

    def has_setting(self, key: str) -> bool:
        return any(option.key == key for option in self.options)

    def side(self, key: str) -> Side:
        return next(side for side in self.sides if side.key == key)


@dataclass(frozen=True)
class Description:
    """A game's settings in words, for its lobby card. Any that a user wrote have been made `literal`."""

    name: str
    goal: str
    details: tuple[str, ...]
    even: bool = False  # both sides have the same task, so one game is a fair match
    bounded: bool = False  # it has a turn limit
    blind: bool = False  # each side sees a board of its own, and no orders are public until the game ends
    delay: int = 0  # if so, how many turns late spectators see the whole board; 0 is never


class Outcome(Struct, frozen=True):
    winner: str | None  # None is a draw
    reason: str


@dataclass(frozen=True)
class Phase:
    turn: int
    label: str  # "Set-up", "Turn 3"
    acting: tuple[str, ...]  # the sides that must be ready before the step resolves
    standing: str  # the score, in a line
    outcome: Outcome | None
    score: str = ""  # a shorter `standing`, to fit a phone's line


@dataclass(frozen=True)
class Answer:
    """What became of one typed order."""

    typed: str
    understood: str = ""
    refused: str = ""
    suggestion: str = ""  # what was probably meant, ready to copy
    example: str = ""  # failing that, any correct order of the kind
    part: str = ""  # the part of a side that it orders, in a game whose sides can be divided
    options: tuple[Choice, ...] = ()  # with these, `refused` is a question, and each is one line of orders


@dataclass(frozen=True)
class Reply:
    """The answer to a player's question. It changes no order."""

    text: str
    options: tuple[Choice, ...] = ()  # the order that they were wondering about


@dataclass(frozen=True)
class Reading:
    draft: Draft
    answers: tuple[Answer, ...]
    replies: tuple[Reply, ...] = ()
    chat: tuple[str, ...] = ()  # what was typed and taken for talk
    finished: bool = False  # whether it sounds as if the player's turn is done
    asks: bool = False  # whether it sounds like a question, answered or not

    @property
    def any_refused(self) -> bool:
        return any(answer.refused for answer in self.answers)


@dataclass(frozen=True)
class Review:
    """What a side would do if the step locked on its draft."""

    lines: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    blocker: str = ""  # why the side cannot be ready yet
    confirm: bool = False  # the warnings must have been seen before the side can be ready
    brief: tuple[str, ...] = ()  # `lines` in fewer words, one for one
    brief_warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Briefing:
    """What a side can do now."""

    text: str
    example: str
    choices: tuple[Choice, ...] = ()
    hint: str | None = None  # the line or two of `text` that a card has room for; None is all of it


@dataclass(frozen=True)
class Report:
    """`text` is the whole account. A game may also divide it into `orders` and `dice`."""

    summary: str  # a few lines
    text: str
    headline: str = ""
    story: str = ""  # two or three sentences that tell the step
    orders: str = ""
    dice: str = ""


@dataclass(frozen=True)
class Resolution(Generic[State, Events]):
    state: State
    events: Events  # all of them; readers get what `view_events` allows


@dataclass(frozen=True)
class Ruling:
    """A case file, played."""

    result: Mapping[str, Any]
    text: str
    boards: tuple[tuple[Any, Any], ...]  # the public view and the events of each step


class Rules(Protocol[State, View, Events]):
    about: About
    state_type: type[State]
    events_type: type[Events]

    def settle(self, asked: Settings, dice: Dice) -> dict[str, str]:
        """Check a new game's settings and fill in the defaults, or raise SettingError."""

    def describe(self, settings: Settings) -> Description: ...

    def start(self, settings: Settings, shuffles: Dice) -> State: ...

    def view(self, state: State, side: str | None) -> View:
        """What a side, or with None the public, may see."""

    def view_events(self, state: State, events: Events, side: str | None) -> Events:
        """What a side, or with None the public, may see of the events that led to this state."""

    def phase(self, view: View) -> Phase: ...

    def briefing(self, view: View) -> Briefing: ...

    def opening_draft(self, view: View) -> Draft:
        """The orders that a side finds already drafted when a step opens."""

    def read(self, view: View, draft: Draft, text: str) -> Reading:
        """Add typed orders to a draft. A side that is not acting may still have orders to give."""

    def review(self, view: View, draft: Draft) -> Review: ...

    def resolve(
        self, state: State, drafts: Mapping[str, Draft], dice: Dice, shuffles: Dice
    ) -> Resolution[State, Events]:
        """Carry out a step. `dice` are published after it, and `shuffles` only after the game."""

    def report(self, view: View, events: Events) -> Report: ...

    def recruit(self, view: View) -> str:
        """The orders of a simple player that heads for the objective."""

    def adjudicate(self, data: Mapping[str, Any]) -> Ruling:
        """Play a case file, or raise CaseError."""


AnyRules = Rules[Any, Any, Any]
