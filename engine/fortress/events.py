"""What happened in a step. All of it is public."""

from typing import Literal

from msgspec import Struct

from engine.fortress.components import Code, Kind

Side = Literal["government", "rebel"]
Terrain = Literal["open", "city", "mountain"]
Result = Literal["miss", "kill", "retreat", "disengage", "spare"]  # spare: there was nobody left to hit


class Piece(Struct, frozen=True):
    kind: Kind
    at: Code


class Event(Struct, frozen=True, tag=True):
    side: Side


class Placed(Event, frozen=True):
    pieces: tuple[Piece, ...]
    why: Literal["set-up", "reinforcement"]


class Converted(Event, frozen=True):
    """Green units given up to make special operations units."""

    kinds: tuple[Kind, ...]


class Moved(Event, frozen=True):
    kind: Kind
    start: Code
    end: Code
    leg: Literal["first", "second", "airlift"]
    covert: bool = False


class CardPlayed(Event, frozen=True):
    card: int
    placed: tuple[Piece, ...]
    destroyed: tuple[Piece, ...]


class CardGained(Event, frozen=True):
    why: Literal["set-up", "city", "firepower", "roll", "strike"]
    at: Code = ""
    die: int = 0
    drawn: bool = True  # False if there was no card to draw


class Struck(Event, frozen=True):
    die: int
    lost: int


class ModeChanged(Event, frozen=True):
    piece: Piece
    covert: bool


class Shot(Struct, frozen=True):
    side: Side
    kind: Kind
    sides: int
    die: int
    modifier: int
    needs: int
    first_firer: bool
    result: Result
    victim: Kind | None = None
    fled_to: Code | None = None  # a retreat with nowhere to go destroys the unit


class Fought(Event, frozen=True):
    """A battle. `side` attacked."""

    at: Code
    terrain: Terrain
    attackers: tuple[Piece, ...]
    defenders: tuple[Kind, ...]
    hunt: bool
    firepower: bool
    combined_arms: bool
    shots: tuple[Shot, ...]
    defenders_left: int


class Captured(Event, frozen=True):
    at: Code
    by_card: bool = False


class Lost(Event, frozen=True):
    piece: Piece
    why: Literal["supply", "stranded"]


AnyEvent = (
    Placed | Converted | Moved | CardPlayed | CardGained | Struck | ModeChanged | Fought | Captured | Lost
)


class Events(Struct):
    side: Side
    items: list[AnyEvent]
