"""The kinds of order. As typed, parts may be missing; once tried on a plan, each is complete."""

from dataclasses import dataclass

from engine.fortress.components import Code, Kind, classes_of
from engine.fortress.state import Colour, Policy


@dataclass(frozen=True)
class Force:
    """Some units. A missing count is all there are, and a missing kind is any."""

    count: int | None = None
    kind: Kind | None = None
    at: Code | None = None
    covert: bool | None = None
    among: str | None = None  # a class of unit, such as air, if no kind is named

    def allows(self, kind: Kind) -> bool:
        return self.kind in (None, kind) and (not self.among or self.among in classes_of(kind))


@dataclass(frozen=True)
class Move:
    forces: tuple[Force, ...]
    to: Code
    via: Code | None = None
    later: bool = False  # wait for the second movement


@dataclass(frozen=True)
class Attack:
    forces: tuple[Force, ...]
    target: Code
    via: Code | None = None
    firepower: bool = False
    hunt: bool = False  # against covert partisans


@dataclass(frozen=True)
class Firepower:
    target: Code


@dataclass(frozen=True)
class Declare:
    target: Code


@dataclass(frozen=True)
class Place:
    """Set-up, or the government's reinforcements."""

    forces: tuple[Force, ...]
    using: tuple[Force, ...] = ()  # the green units given up for special operations


@dataclass(frozen=True)
class Play:
    card: int
    place: tuple[Force, ...] = ()
    destroy: tuple[Force, ...] = ()
    lifts: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Mode:
    forces: tuple[Force, ...]
    covert: bool


@dataclass(frozen=True)
class Strike:
    pass


@dataclass(frozen=True)
class HitFirst:
    kinds: tuple[Kind, ...]
    at: Code | None = None  # the one territory whose battles it is for


@dataclass(frozen=True)
class RetreatToward:
    places: tuple[Code, ...]
    at: Code | None = None


@dataclass(frozen=True)
class Defend:
    firepower: Policy
    at: Code | None = None


@dataclass(frozen=True)
class AutomaticSecondMove:
    """The drafted second move runs without waiting for the player."""

    on: bool


@dataclass(frozen=True)
class Keep:
    """Attackers that do not advance after their battle."""

    forces: tuple[Force, ...]


@dataclass(frozen=True)
class ChooseColour:
    colour: Colour


Order = (
    Move
    | Attack
    | Firepower
    | Declare
    | Place
    | Play
    | Mode
    | Strike
    | HitFirst
    | RetreatToward
    | Defend
    | ChooseColour
    | AutomaticSecondMove
    | Keep
)


# These change the draft itself, and are not kept in it.
@dataclass(frozen=True)
class ReadyMade:
    name: str


@dataclass(frozen=True)
class Remove:
    lines: tuple[int, ...]


@dataclass(frozen=True)
class PlayAll:
    but: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pass:
    pass


@dataclass(frozen=True)
class Cancel:
    """Take out every line of a kind, or about a place or a card."""

    kind: type | None
    place: Code | None = None
    card: int | None = None


@dataclass(frozen=True)
class Stay:
    """These units end the turn where they are, whatever earlier lines said."""

    forces: tuple[Force, ...]


@dataclass(frozen=True)
class Free:
    """Take these units out of the lines that were saved before this message, so that they can go to `goal`."""

    forces: tuple[Force, ...]
    goal: Code
    only: bool = False  # nothing else is to go there
    replacing: bool = False  # the player said "instead"


@dataclass(frozen=True)
class Trimmed:
    """An order without some of the units that it would take."""

    order: Move | Attack
    left_out: tuple[Force, ...]


Request = Order | ReadyMade | Remove | PlayAll | Pass | Cancel | Stay | Free | Trimmed
