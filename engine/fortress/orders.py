"""The kinds of order. As typed, parts may be missing; once tried on a plan, each is complete."""

from dataclasses import dataclass

from engine.fortress.components import Code, Kind
from engine.fortress.state import Colour, Policy


@dataclass(frozen=True)
class Force:
    """Some units. A missing count is all there are, and a missing kind is any."""

    count: int | None = None
    kind: Kind | None = None
    at: Code | None = None
    covert: bool | None = None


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


@dataclass(frozen=True)
class RetreatToward:
    places: tuple[Code, ...]


@dataclass(frozen=True)
class Defend:
    firepower: Policy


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
    pass


@dataclass(frozen=True)
class Pass:
    pass


Request = Order | ReadyMade | Remove | PlayAll | Pass
