"""A Fortress game: the position that everyone sees, and the secrets beside it."""

from typing import Any, Literal

from msgspec import Struct, structs

from engine.fortress.components import CITIES, CONVENTIONAL, SPACES, UNITS, ZONES, Code, Kind
from engine.fortress.events import AnyEvent
from engine.fortress.events import Side as Side
from engine.protocol import Draft, Outcome

SIDES: tuple[Side, Side] = ("government", "rebel")
STACK = 5
CITIES_TO_WIN = 18
CITIES_TO_LOSE = 2
# For stored games with no `cities_to_lose` (rule 9.4).
FLOORS = {"standard": CITIES_TO_LOSE, "balanced": CITIES_TO_LOSE + 1}

Stage = Literal["set-up", "orders", "second"]
Policy = Literal["never", "cities", "always"]
Colour = Literal["red", "yellow"]


def enemy_of(side: Side) -> Side:
    return "rebel" if side == "government" else "government"


class Unit(Struct):
    id: int
    side: Side
    kind: Kind
    at: Code
    covert: bool = False
    spent: Literal["", "landed", "disengaged", "withdrawing"] = ""  # what limits its second move this turn

    @property
    def conventional(self) -> bool:
        return self.kind in CONVENTIONAL

    @property
    def green(self) -> bool:
        return self.side == "government" and self.conventional


class Options(Struct, frozen=True):
    special_ops: bool = True
    top_face_only: bool = False  # rule 5.4
    turn_limit: int | None = None
    cities_to_lose: int = CITIES_TO_LOSE  # rule 9.2, or 9.4
    closing_from: int | None = None  # rule 9.5: the first turn in which the goals close in
    cities_at_limit: int | None = None  # rule 9.6: with so many the rebel wins when time is called
    # Rule 11: the author's text to the letter.
    covert_control: bool = False
    every_die: bool = False
    rebel_jumps: bool = False
    strike_first: bool = False
    by_target: bool = False
    cards_hit_covert: bool = False
    one_check: bool = False


class Position(Struct):
    options: Options = Options()
    turn: int = 0
    side: Side = "government"
    stage: Stage = "set-up"
    units: list[Unit] = []
    rebel_holds: list[Code] = []  # the government holds everything else
    declared: list[Code] = []
    reserve: dict[Kind, int] = {}
    dead: dict[Kind, int] = {}  # the shared pile, with the blue and special operations units set aside
    converted: dict[Kind, int] = {}  # green units given up for special operations
    hand_sizes: dict[Side, int] = {}
    rebel_colour: Colour = "red"
    next_id: int = 1
    log: list[AnyEvent] = []  # the turn in progress, or else the last one
    outcome: Outcome | None = None
    struck: bool = (
        False  # rule 11.4: the strike has been rolled, and the rest of the turn is still to be ordered
    )

    @property
    def closed_in(self) -> int:
        """Rule 9.5: how many cities nearer each goal has come."""
        start = self.options.closing_from
        return max(self.turn - start + 1, 0) if start else 0

    @property
    def goal(self) -> int:
        """The cities with which the rebel wins, as the government ends this turn."""
        if self.options.cities_at_limit and self.turn == self.options.turn_limit:
            return self.options.cities_at_limit
        return CITIES_TO_WIN - self.closed_in

    @property
    def floor(self) -> int:
        """The cities with which the rebel loses, as it ends this turn. It is below zero when there is no such check."""
        if self.turn < 2 or (self.options.one_check and self.turn > 2 and not self.closed_in):
            return -1
        return self.options.cities_to_lose + self.closed_in

    def holder(self, code: Code) -> Side:
        return "rebel" if code in self.rebel_holds else "government"

    def give(self, code: Code, side: Side) -> None:
        self.rebel_holds = sorted(
            {*self.rebel_holds, code} if side == "rebel" else set(self.rebel_holds) - {code}
        )

    def units_of(self, side: Side, at: Code | None = None) -> list[Unit]:
        if at is None:
            return [unit for unit in self.units if unit.side == side]
        return [unit for unit in self.units if unit.at == at and unit.side == side]

    def open_units(self, side: Side, at: Code | None = None) -> list[Unit]:
        return [u for u in self.units if (at is None or u.at == at) and u.side == side and not u.covert]

    def room(self, side: Side, at: Code) -> int:
        return STACK - len(self.units_of(side, at))

    @property
    def rebel_cities(self) -> int:
        return sum(code in CITIES for code in self.rebel_holds)

    def spare(self, kind: Kind) -> int:
        """Rule 5.3: the pieces that a card can draw on."""
        if kind == "partisan":
            return UNITS[kind].pieces - sum(unit.kind == kind for unit in self.units)
        return self.dead.get(kind, 0)

    def add(self, side: Side, kind: Kind, at: Code) -> Unit:
        self.units.append(Unit(self.next_id, side, kind, at))
        self.next_id += 1
        return self.units[-1]

    def destroy(self, unit: Unit) -> None:
        self.units.remove(unit)
        if unit.kind != "partisan":
            self.dead[unit.kind] = self.dead.get(unit.kind, 0) + 1

    def release_zones(self) -> None:
        """Rule 6.7: a zone is the government's whenever no rebel is in it."""
        self.rebel_holds = [c for c in self.rebel_holds if c not in ZONES or self.units_of("rebel", c)]

    def copy(self) -> "Position":
        return structs.replace(
            self,
            units=[structs.replace(unit) for unit in self.units],
            declared=list(self.declared),
            reserve=dict(self.reserve),
            dead=dict(self.dead),
            converted=dict(self.converted),
            hand_sizes=dict(self.hand_sizes),
            log=list(self.log),
        )


def may_enter(kind: Kind, code: Code) -> bool:
    """Rule 6.7: blue infantry and partisans never enter invasion zones."""
    return not SPACES[code].zone or kind not in ("blue infantry", "partisan")


def full_reserve() -> dict[Kind, int]:
    return {kind: UNITS[kind].pieces for kind in (*CONVENTIONAL, "blue infantry")}


class Local(Struct, frozen=True):
    """Standing orders for one territory. Whatever is None is as for any other."""

    at: Code
    hit_first: tuple[Kind, ...] | None = None
    retreat_toward: tuple[Code, ...] | None = None
    firepower: Policy | None = None


class Standing(Struct, frozen=True):
    """Rule 4.2: a side's choices in battle, made beforehand."""

    hit_first: tuple[Kind, ...] = ()
    retreat_toward: tuple[Code, ...] = ()
    firepower: Policy = "never"
    local: tuple[Local, ...] = ()
    automatic: bool = False  # the second move runs as drafted

    def at(self, code: Code) -> "Standing":
        """As they apply to a battle in this territory."""
        own = structs.asdict(next((each for each in self.local if each.at == code), Local(code)))
        return structs.replace(self, **{name: value for name, value in own.items() if value and name != "at"})

    def changed(self, at: Code | None, **parts: Any) -> "Standing":
        if at is None:
            return structs.replace(self, **parts)
        local = {each.at: each for each in self.local}
        local[at] = structs.replace(
            local.get(at, Local(at)), **{name: value or None for name, value in parts.items()}
        )
        return structs.replace(
            self, local=tuple(each for code, each in sorted(local.items()) if each != Local(code))
        )


class Secrets(Struct, frozen=True):
    """What one side knows and the other does not."""

    hand: tuple[int, ...] = ()
    standing: Standing = Standing()
    carried: Draft = ()  # second moves, waiting for the second submission


class State(Struct):
    position: Position
    secrets: dict[Side, Secrets]
    deck: list[int]  # the top card is first
    discards: list[int] = []
    shuffles: int = 0  # how often the shuffle key has been drawn on


class View(Struct, frozen=True):
    position: Position
    side: Side | None
    secrets: Secrets = Secrets()

    @property
    def own(self) -> Side:
        if self.side is None:
            raise ValueError("the public gives no orders")
        return self.side

    @property
    def acting(self) -> bool:
        return self.side == self.position.side and not self.position.outcome

    @property
    def ahead(self) -> "View":
        """For drafting during the other side's turn: the board as it stands, as if it were this side's."""
        if self.acting or self.position.outcome or self.position.stage == "set-up":
            return self
        position = self.position.copy()
        position.side, position.stage, position.declared = self.own, "orders", []
        position.struck = False
        position.turn += self.own == "rebel"
        return structs.replace(self, position=position)
