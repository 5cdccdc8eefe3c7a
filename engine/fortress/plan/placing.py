"""Rules 3.1, 3.2, 5.1 and 5.2: set-up, and the government's reinforcements."""

from collections import Counter

from engine.fortress.components import CONVENTIONAL, KINDS, SPACES, UNITS, Code, Kind
from engine.fortress.events import Converted, Piece, Placed
from engine.fortress.orders import Force, Place
from engine.fortress.plan.plan import Illegal, Plan, check_room
from engine.fortress.state import Position, Side
from engine.fortress.wording import forces_of, name, tally, units

REINFORCEMENTS = 8
PAIR = 2


def left_to_set_up(position: Position, side: Side) -> Counter[Kind]:
    owed = Counter({kind: UNITS[kind].set_up for kind in KINDS if (kind == "partisan") == (side == "rebel")})
    return owed - Counter(unit.kind for unit in position.units_of(side))


def place(plan: Plan, order: Place) -> Place:
    setting_up = plan.position.stage == "set-up"
    if plan.side == "rebel" and not setting_up:
        raise Illegal("The rebel gets new units only by playing cards", "5.6")
    pieces: list[Piece] = []
    for force in order.forces:
        kind = force.kind or ("partisan" if plan.side == "rebel" else None)
        if not kind or not force.at:
            raise Illegal("How many of which unit, and where?")
        if force.covert:
            raise Illegal("New units arrive open. Place them, then order `go covert`", "6.4")
        if not force.count and any(
            (other.count or 1) > 1 for other in order.forces if other.kind == force.kind
        ):
            raise Illegal("Say how many go in each place")
        count = force.count or 1
        (_check_set_up if setting_up else _check_reinforcement)(plan, count, kind, force.at)
        check_room(plan, force.at, count)
        if kind in plan.position.reserve:
            plan.position.reserve[kind] -= count
        if plan.side == "rebel":
            plan.position.give(force.at, "rebel")
        pieces += [Piece(plan.position.add(plan.side, kind, force.at).kind, force.at) for _ in range(count)]
    using = _convert(plan, sum(piece.kind == "special operations" for piece in pieces), order.using)
    plan.events.append(Placed(plan.side, tuple(pieces), "set-up" if setting_up else "reinforcement"))
    return Place(forces_of((piece.kind, piece.at, False) for piece in pieces), using)


def _check_set_up(plan: Plan, count: int, kind: Kind, code: Code) -> None:
    space, left = SPACES[code], left_to_set_up(plan.position, plan.side)
    rule = "3.2" if plan.side == "rebel" else "3.1"
    if count > left[kind]:
        raise Illegal(
            f"You have {units(left[kind], kind)} left to set up. Left: {tally(left.elements()) or 'nothing'}",
            rule,
        )
    if plan.side == "rebel":
        if space.city or space.zone:
            raise Illegal(
                f"{space.name} is {'a city' if space.city else 'a zone'}, and partisans start in the country",
                rule,
            )
        if plan.defended(code):
            raise Illegal(f"Government units are in {space.name}", rule)
    elif kind == "blue infantry" and not space.city:
        raise Illegal(f"Blue infantry start in cities, and {space.name} is not one", rule)
    elif count + len(plan.position.units_of(plan.side, code)) > PAIR:
        raise Illegal(f"That would be more than two units in {space.name}", rule)


def _check_reinforcement(plan: Plan, count: int, kind: Kind, code: Code) -> None:
    space, reserve = SPACES[code], plan.position.reserve
    if kind == "partisan":
        raise Illegal("The government has no partisans")
    if plan.reinforced + count > REINFORCEMENTS:
        raise Illegal(
            f"You may bring in {REINFORCEMENTS} units a turn, and have {REINFORCEMENTS - plan.reinforced} left",
            "5.1",
        )
    if kind in reserve and count > reserve[kind]:
        raise Illegal(f"Your reserve has {units(reserve[kind], kind)}", "5.1")
    if kind == "blue infantry" and not (space.city and plan.friendly(code)):
        raise Illegal(f"Blue infantry arrive in your cities, and {space.name} is not one", "5.1")
    if kind != "blue infantry" and not space.zone:
        raise Illegal(
            "Green and special operations units arrive in invasion zones",
            "5.1",
            f"reinforce {units(count, kind)} in Y1",
        )
    if not plan.friendly(code):
        raise Illegal(f"Rebel units are in {name(code)}", "5.1")
    plan.reinforced += count


def _convert(plan: Plan, made: int, asked: tuple[Force, ...]) -> tuple[Force, ...]:
    """Pay for new special operations units, with the cheapest green units unless the order says which."""
    position = plan.position
    if not made:
        if asked:
            raise Illegal("`using` is only for making special operations units", "5.2")
        return ()
    if not position.options.special_ops:
        raise Illegal("This game is played without making special operations units", "5.2")
    price = [force.kind for force in asked if force.kind for _ in range(force.count or PAIR * made)]
    price = price or [kind for kind in CONVENTIONAL for _ in range(position.reserve[kind])][: PAIR * made]
    short = any(
        kind not in CONVENTIONAL or position.reserve[kind] < count for kind, count in Counter(price).items()
    )
    if len(price) != PAIR * made or short:
        raise Illegal("Each special operations unit costs two green units from your reserve", "5.2")
    for kind in price:
        position.reserve[kind] -= 1
        position.converted[kind] = position.converted.get(kind, 0) + 1
    plan.events.append(Converted(plan.side, tuple(price)))
    return tuple(Force(count, kind) for kind, count in Counter(price).items())
