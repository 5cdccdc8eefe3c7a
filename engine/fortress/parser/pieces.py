"""A draft taken apart into single units, so that a change can pick out any of them, and put together again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.fortress.components import UNITS, Code, Kind, classes_of
from engine.fortress.orders import (
    Attack,
    Declare,
    Firepower,
    Force,
    Keep,
    Mode,
    Move,
    Order,
    Place,
    Play,
    Strike,
)
from engine.fortress.parser.forces import singly
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING
from engine.fortress.plan.placing import PAIR
from engine.fortress.state import View, enemy_of
from engine.fortress.wording import canonical, forces_of, name
from engine.protocol import Draft

_VERBS = {
    Move: "move",
    Attack: "attack",
    Place: "reinforce",
    Play: "play",
    Mode: "go covert",
    Strike: "strike",
}


@dataclass(frozen=True)
class Piece:
    """One unit's part in a saved line. A line that names no units is one piece."""

    line: int
    order: Order
    goal: Code | None  # of a move, an attack or a lift
    kind: Kind | None = None
    at: Code | None = None
    covert: bool = False
    part: str = "forces"  # the field of the order that holds it
    attack_line: int = 0  # of the attack that its line only follows up

    @property
    def verb(self) -> str:
        return "attack" if self.attack_line else _VERBS.get(type(self.order), "")

    @property
    def is_standing(self) -> bool:
        return isinstance(self.order, STANDING)

    @property
    def names(self) -> set[str]:
        """By which a message may speak of it."""
        names = {name(place) for place in (self.goal, self.at) if place}
        if self.kind:
            names |= {UNITS[self.kind].plural, self.kind, *classes_of(self.kind)}
        if isinstance(self.order, Play):
            names.add(f"play {self.order.card}")
        return names

    @property
    def undertaking(self) -> Code | int:
        """All the lines that go to one place are spoken of as one order."""
        return self.goal if self.goal and self.part != "lifts" else self.line


def pieces_in(draft: Draft) -> list[Piece]:
    pieces: list[Piece] = []
    for line, order in enumerate(map(order_in, draft), 1):
        whole = Piece(line, order, goal_of(order))
        units = [
            replace(whole, kind=kind, at=at, covert=covert, part=part)
            for part in _parts(order)
            for kind, at, covert in singly(getattr(order, part))
        ]
        units += [
            replace(whole, goal=lift.to, kind=kind, at=at, covert=covert, part="lifts")
            for lift in (order.lifts if isinstance(order, Play) else ())
            for kind, at, covert in singly(lift.forces)
        ]
        if isinstance(order, Place):
            units += [
                replace(whole, kind=force.kind, part="using")
                for force in order.using
                for _ in range(force.count or 1)
            ]
        pieces += [_with_its_attack(piece, pieces) for piece in units or [whole]]
    return pieces


def goal_of(order: Order) -> Code | None:
    if isinstance(order, Move):
        return order.to
    return order.target if isinstance(order, Attack | Firepower | Declare) else None


def follows_an_attack(order: Order) -> bool:
    return isinstance(order, Keep | Firepower) or (isinstance(order, Move) and order.later)


def _parts(order: Order) -> tuple[str, ...]:
    if isinstance(order, Play):
        return "place", "destroy"
    return ("forces",) if isinstance(order, Move | Attack | Place | Mode | Keep) else ()


def _with_its_attack(piece: Piece, earlier: Sequence[Piece]) -> Piece:
    for other in earlier if follows_an_attack(piece.order) else ():
        is_kept = not piece.goal and (piece.kind, piece.at) == (other.kind, other.at)
        if isinstance(other.order, Attack) and (is_kept or piece.goal == other.goal):
            return replace(piece, goal=other.goal, attack_line=other.line)
    return piece


def grouped(pieces: Iterable[Piece], key: Callable[[Piece], Hashable]) -> list[list[Piece]]:
    groups = defaultdict(list)
    for piece in pieces:
        groups[key(piece)].append(piece)
    return list(groups.values())


def draft_of(view: View, saved: Draft, pieces: Sequence[Piece]) -> Draft:
    """The saved draft with these pieces in place of its own. Its lines may now be illegal."""
    before, lines = pieces_in(saved), []
    for number, line in enumerate(saved, 1):
        now = [piece for piece in pieces if piece.line == number]
        if all(piece.part == "using" for piece in now):
            continue
        if now == [piece for piece in before if piece.line == number]:
            lines.append(line)
            continue
        for group in grouped(now, lambda piece: piece.undertaking):
            lines.append(canonical(order_of(view, group), setting_up=view.position.stage == "set-up"))
    return tuple(lines)


def order_of(view: View, pieces: Sequence[Piece]) -> Order:
    """Of some pieces of one line and one undertaking."""
    order, goal = pieces[0].order, pieces[0].goal
    forces = {part: _forces(each for each in pieces if each.part == part) for part in _parts(order)}
    if isinstance(order, Play):
        flights = grouped((each for each in pieces if each.part == "lifts"), lambda piece: piece.goal)
        lifts = tuple(Move(_forces(flight), flight[0].goal or "") for flight in flights)
        return replace(order, place=forces["place"], destroy=forces["destroy"], lifts=lifts)
    if isinstance(order, Place):
        return Place(forces["forces"], _price(pieces))
    if isinstance(order, Move | Attack) and goal and goal != goal_of(order):
        is_defended = view.position.open_units(enemy_of(view.own), goal)
        if is_defended and view.position.stage == "orders" and not follows_an_attack(order):
            return Attack(forces["forces"], goal, firepower=isinstance(order, Attack) and order.firepower)
        return Move(forces["forces"], goal, later=follows_an_attack(order))
    if isinstance(order, Move | Attack | Mode | Keep):
        return replace(order, forces=forces["forces"])
    return replace(order, target=goal) if isinstance(order, Firepower | Declare) and goal else order


def _forces(pieces: Iterable[Piece]) -> tuple[Force, ...]:
    return forces_of((each.kind, each.at, each.covert) for each in pieces if each.kind and each.at)


def _price(pieces: Sequence[Piece]) -> tuple[Force, ...]:
    """What a line's special operations units are made from. If their number has changed, that is worked out afresh."""
    price = Counter(piece.kind for piece in pieces if piece.part == "using")
    made = sum(piece.kind == "special operations" for piece in pieces)
    return tuple(Force(count, kind) for kind, count in price.items()) if price.total() == PAIR * made else ()
