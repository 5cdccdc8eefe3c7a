"""A scenario as it is stored with a game. Its places are hexes of one map, and none of it is secret."""

from typing import Literal

from msgspec import Struct

from engine.foxtrot.board import SIDES, Board, Side, enemy_of
from engine.foxtrot.hexes import NOWHERE, Hex, Vector
from engine.foxtrot.masks import Mask, block, union

Edge = Literal["east", "west", "north", "south"]
Rectangle = tuple[Hex, Hex]  # its north-west and south-east corners

LETTERS = "ABCDE"
COMPANY_SIZE, MOST_TANKS = 24, 40
OUTWARD: dict[Edge, Vector] = {"east": (2, 0), "west": (-2, 0), "north": (0, -2), "south": (0, 2)}


def with_the(name: str) -> str:
    """`the Hill` and `the old mill`, but `Hill 112` and `Checkpoint Charlie`."""
    *first, last = name.split()
    return name if first and not last[0].islower() and first[0][0].isupper() else f"the {name}"


class HouseRules(Struct, frozen=True):
    """The defaults are the author's game."""

    fog: bool = False
    sight: int = 8
    range: int = 4
    tactical: int = 4
    strategic: int = 8

    def hexes_a_turn(self, speed: str) -> int:
        return self.strategic if speed == "strategic" else self.tactical


class Reinforcement(Struct, frozen=True):
    letter: str
    turn: int
    tanks: int
    at: Hex


class Force(Struct, frozen=True):
    tanks: int  # at set-up
    deploy: tuple[Rectangle, ...]
    post: Hex = NOWHERE  # its command post, if it has one
    reinforcements: tuple[Reinforcement, ...] = ()

    @property
    def letters(self) -> str:
        """Those of the platoons that it can set up. Reinforcements take the last."""
        return LETTERS[: len(LETTERS) - len(self.reinforcements)]

    @property
    def in_all(self) -> int:
        return self.tanks + sum(each.tanks for each in self.reinforcements)

    def area(self, board: Board) -> Mask:
        """The open hexes that it can set up on."""
        return board.open & union(
            block(range(first // 100, last // 100 + 1), range(first % 100, last % 100 + 1))
            for first, last in self.deploy
        )


class Hold(Struct, frozen=True, tag="hold", tag_field="kind"):
    """Points for each turn that ends with a tank on it."""

    sides: tuple[Side, ...]  # those that it counts for
    name: str
    at: Hex
    points: int = 1


class Capture(Struct, frozen=True, tag="capture", tag_field="kind"):
    """Entering it wins."""

    sides: tuple[Side, ...]
    name: str  # none, for a command post
    at: Hex


class Carry(Struct, frozen=True, tag="carry", tag_field="kind"):
    """Bringing it home wins. A tank picks it up and can drop it, but a platoon keeps it while it has a tank."""

    sides: tuple[Side, ...]
    name: str
    at: Hex
    to: Hex = NOWHERE  # by default, the command post of the side that has it
    by: Literal["tank", "platoon"] = "tank"


class Exit(Struct, frozen=True, tag="exit", tag_field="kind"):
    """Getting enough tanks off an edge wins."""

    sides: tuple[Side, ...]
    edge: Edge
    count: int
    every_survivor: bool = False

    def hexes(self, board: Board) -> Mask:
        return board.edges[OUTWARD[self.edge]]

    def away(self, board: Board, spot: Hex) -> int:
        """How far a hex is from the edge."""
        column, row = divmod(spot, 100)
        gaps = {
            "east": board.width - column,
            "west": column - 1,
            "north": row - 1,
            "south": board.height - row,
        }
        return gaps[self.edge]

    def level_with(self, board: Board, spot: Hex, away: int) -> Hex:
        """The hex on the same way out as this one, so far from the edge."""
        across, down = OUTWARD[self.edge]
        return spot + (self.away(board, spot) - away) * (50 * across + down // 2)


Site = Hold | Capture | Carry
Objective = Site | Exit


class Scenario(Struct, frozen=True):
    title: str
    goal: str
    blue: Force
    red: Force
    objectives: tuple[Objective, ...] = ()
    turn_limit: int | None = None
    at_limit: Literal["score", "blue", "red"] = "score"
    points_to_win: int | None = None
    rules: HouseRules = HouseRules()

    def force(self, side: Side) -> Force:
        return self.blue if side == "blue" else self.red

    @property
    def command_posts(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if self.force(side).post)

    @property
    def holds(self) -> list[Hold]:
        return [each for each in self.objectives if isinstance(each, Hold)]

    @property
    def sites(self) -> list[Site]:
        """The objectives that keep to one hex, which a flag that a tank carries does not."""
        return [each for each in self.objectives if not isinstance(each, Exit) and each is not self.flag]

    @property
    def flag(self) -> Carry | None:
        """The one thing that a tank can pick up."""
        return next((each for each in self.objectives if isinstance(each, Carry) and each.by == "tank"), None)

    def aims_of(self, side: Side) -> list[Objective]:
        return [each for each in self.objectives if side in each.sides]

    def holds_of(self, side: Side) -> list[Hold]:
        return [each for each in self.holds if side in each.sides]

    def exit_of(self, side: Side) -> Exit | None:
        return next((each for each in self.aims_of(side) if isinstance(each, Exit)), None)

    def carry_of(self, side: Side) -> Carry | None:
        return next((each for each in self.aims_of(side) if isinstance(each, Carry)), None)

    def prizes_of(self, side: Side) -> list[Hex]:
        """The hexes that this side must enter, and so that its enemy must guard."""
        return [each.at for each in self.sites if side in each.sides and not isinstance(each, Hold)]

    def home_of(self, side: Side) -> Hex:
        """Where this side must bring what it carries."""
        carry = self.carry_of(side)
        return (carry.to or self.force(side).post) if carry else NOWHERE

    def defends(self, side: Side) -> bool:
        """Whether all that it need do is to stop the enemy."""
        return self.at_limit == side and not self.aims_of(side) and bool(self.aims_of(enemy_of(side)))

    def post_at(self, spot: Hex) -> Side | None:
        return next((side for side in self.command_posts if self.force(side).post == spot), None)

    def name_at(self, spot: Hex) -> str:
        """What a sentence calls the objective on a hex."""
        return with_the(next((each.name for each in self.sites if each.at == spot), "") or "command post")
