"""Rules 5.3 to 5.7 and 10: playing a card, where the player says or in a sensible place."""

from collections.abc import Iterator, Sequence

from engine.fortress.components import CARDS, CITIES, IRREGULAR, SPACES, UNITS, Card, Code, Kind, Sabotage
from engine.fortress.events import Captured, CardPlayed, Moved, Piece
from engine.fortress.geography import territories_in
from engine.fortress.orders import Force, Move, Play
from engine.fortress.plan.plan import Illegal, Plan, check_room, matches, too_few
from engine.fortress.state import STACK, Unit
from engine.fortress.supply import supplied_spaces
from engine.fortress.wording import card_text, forces_of, name, region_text, tally
from engine.text import listed


def play(plan: Plan, order: Play) -> Play:
    if order.card not in plan.hand:
        held = listed([f"{number} ({CARDS[number].title})" for number in plan.hand])
        raise Illegal(
            f"That card is not in your hand. You hold {held or 'none'}",
            "5.6",
            f"play {plan.hand[0]}" if plan.hand else "",
        )
    card = CARDS[order.card]
    plan.hand.remove(order.card)
    if card.airlift:
        plan.events.append(CardPlayed(plan.side, order.card, (), ()))
        return Play(order.card, lifts=_airlift(plan, card, order))
    if order.lifts or (order.destroy and not card.destroy):
        raise Illegal(f"{card.title} does not {'move' if order.lifts else 'destroy'} units", "10.1")
    if card.where.at and not plan.friendly(card.where.at):
        raise Illegal(f"You must hold {name(card.where.at)} to play {card.title}", "10.1")
    targets, sites = (order.destroy, order.place) if card.place else ((*order.destroy, *order.place), ())
    destroyed = (
        _destroy(plan, card, card.destroy, targets, [site.at for site in sites]) if card.destroy else []
    )
    before = len(plan.events)
    placed = _place(plan, card, sites)
    if not (placed or destroyed):
        why = (
            "no target"
            if not card.place
            else "nowhere to go"
            if _pieces(plan, card)
            else "no pieces in the dead pile"
        )
        raise Illegal(f"{card.title} would do nothing now: it has {why}. Keep it for later", "5.3")
    plan.events.insert(before, CardPlayed(plan.side, order.card, tuple(placed), tuple(destroyed)))
    place, destroy = (forces_of((p.kind, p.at, False) for p in pieces) for pieces in (placed, destroyed))
    return Play(order.card, place, destroy)


def _check_region(card: Card, code: Code) -> None:
    if code not in territories_in(card.where):
        raise Illegal(f"{card.title} works {region_text(card.where)}, not in {name(code)}", "10.1")


def _destroy(
    plan: Plan, card: Card, harm: Sabotage, asked: Sequence[Force], sites: Sequence[Code | None]
) -> list[Piece]:
    destroyed: list[Piece] = []

    def best(force: Force) -> Unit | None:
        region = [force.at] if force.at else territories_in(card.where)
        targets = [
            unit
            for unit in plan.position.units_of(plan.enemy)
            if plan.position.options.cards_hit_covert or not unit.covert
            if unit.at in region and unit.kind in harm.kinds and matches(force, unit)
            if not (harm.spread and any(piece.at == unit.at for piece in destroyed))
        ]
        return max(targets, key=lambda unit: (unit.at in sites, UNITS[unit.kind].worth), default=None)

    wanted = [force for force in asked for _ in range(force.count or 1)]
    if len(wanted) > harm.count:
        raise Illegal(f"{card.title} destroys at most {harm.count}", "10.1")
    # Each force gets what it asks for, and those with no number then take whatever the card has left.
    extra = [force for force in asked or [Force()] if not force.count] * harm.count
    for index, force in enumerate([*wanted, *extra]):
        if len(destroyed) == harm.count:
            break
        if force.at:
            _check_region(card, force.at)
        if unit := best(force):
            plan.position.destroy(unit)
            destroyed.append(Piece(unit.kind, unit.at))
        elif index < len(wanted):
            where = f"in {name(force.at)}" if force.at else "like that"
            if not plan.position.options.cards_hit_covert and any(
                unit.covert and matches(force, unit) for unit in plan.position.units_of(plan.enemy, force.at)
            ):
                raise Illegal(
                    f"{card.title} has no target left {where}; covert units are safe from cards", "6.5"
                )
            raise Illegal(
                f"{card.title} has no target left {where}. It says: {card_text(card, plan.side).rstrip('.')}",
                "10.1",
            )
    return destroyed


def _pieces(plan: Plan, card: Card, prefer: Sequence[Kind] = ()) -> list[Kind]:
    """Rules 5.3 and 5.5: what the card can place, given the pieces to hand."""
    pieces: list[Kind] = []
    for kind, count in card.place.items():
        stock: list[Kind] = [kind] * plan.position.spare(kind)
        if (kind, plan.side) == ("partisan", "government"):
            stock = []
            for rebuilt in ("special operations", "blue infantry"):
                stock += [rebuilt] * plan.position.spare(rebuilt)
            chosen = [
                each
                for each in dict.fromkeys(stock)
                for _ in range(min(prefer.count(each), stock.count(each)))
            ]
            stock = chosen or stock
        pieces += stock[:count]
    return pieces


def _fault(plan: Plan, card: Card, code: Code, placed: Sequence[Piece]) -> Illegal | None:
    """Rules 5.7 and 10.1: why the next piece cannot go here."""
    if not plan.friendly(code) and (SPACES[code].city or plan.defended(code)):
        what = "is an enemy city" if SPACES[code].city else "has enemy units"
        return Illegal(
            f"{name(code)} {what}; cards place units in your territories or empty enemy country", "5.7"
        )
    if card.spread == "territory" and any(piece.at == code for piece in placed):
        return Illegal(f"{card.title} places one unit to a territory", "10.1")
    if card.spread == "sector" and any(SPACES[piece.at].sector == SPACES[code].sector for piece in placed):
        return Illegal(f"{card.title} places one unit to a sector", "10.1")
    return None


def _place(plan: Plan, card: Card, asked: Sequence[Force]) -> list[Piece]:
    named = [force.kind for force in asked if force.kind for _ in range(force.count or STACK)]
    pieces, placed = _pieces(plan, card, named), list[Piece]()
    for kind, code in _wishes(plan, card, asked, pieces, placed):
        _check_region(card, code)
        if fault := _fault(plan, card, code, placed):
            raise fault
        if not plan.position.room(plan.side, code):
            raise Illegal(f"{name(code)} would hold more than {STACK} of your units", "1.5")
        if kind != "partisan":
            plan.position.dead[kind] -= 1
        plan.position.add(plan.side, kind, code)
        placed.append(Piece(kind, code))
        if not plan.friendly(code):
            plan.position.give(code, plan.side)
            plan.events.append(Captured(plan.side, code, by_card=True))
    return placed


def _wishes(
    plan: Plan, card: Card, asked: Sequence[Force], pieces: list[Kind], placed: Sequence[Piece]
) -> Iterator[tuple[Kind, Code]]:
    """Each piece with its territory. It is read as the pieces go down, so each choice sees the last."""
    on_offer = tally(pieces) or "nothing"
    for index, force in enumerate(asked):
        if force.at is None and len(asked) > 1:
            raise Illegal("Say in which territory each unit goes")
        rest = [kind for kind in pieces if force.kind in (None, kind)]
        alike = [
            other for other in asked[index:] if None in (other.kind, force.kind) or other.kind == force.kind
        ]
        bare = sum(not other.count for other in alike)
        count = force.count or (1 if card.spread else -(-len(rest) // bare))
        if not 0 < count <= len(rest):
            raise Illegal(f"With the pieces available, {card.title} can place {on_offer}", "5.3")
        for kind in rest[:count]:
            pieces.remove(kind)
            if code := force.at or _best_site(plan, card, kind, placed, count):
                yield kind, code
    while not asked and pieces:
        kind = pieces.pop()
        if code := _best_site(plan, card, kind, placed, len(pieces) + 1):
            yield kind, code


def _best_site(plan: Plan, card: Card, kind: Kind, placed: Sequence[Piece], count: int) -> Code | None:
    """In supply if need be; then with the card's other units; then near enemy cities, empty ones above all."""
    supplied = () if kind in IRREGULAR else supplied_spaces(plan.position, plan.side, kind)

    def appeal(code: Code) -> tuple[bool, bool, int, int]:
        cities = [other for other in SPACES[code].borders if SPACES[other].city]

        prizes = sum(1 if plan.defended(city) else 3 for city in cities if not plan.friendly(city))
        crowd = len(plan.position.units_of(plan.side, code))
        fits = min(plan.position.room(plan.side, code), 1 if card.spread else count)
        return code in supplied, any(piece.at == code for piece in placed), fits, 2 * prizes - crowd

    sites = [
        c
        for c in territories_in(card.where)
        if plan.position.room(plan.side, c) and not _fault(plan, card, c, placed)
    ]
    return max(sites, key=appeal, default=None)


def _airlift(plan: Plan, card: Card, order: Play) -> tuple[Move, ...]:
    lifts, moved = [], list[Unit]()
    for lift in order.lifts or _sensible_lifts(plan, card):
        if SPACES[lift.to].zone or not plan.friendly(lift.to):
            raise Illegal(
                f"The airlift lands in territories that you control, and {name(lift.to)} is not one", "10.1"
            )
        chosen = []
        for force in lift.forces:
            present = [
                unit
                for unit in plan.units
                if force.at in (None, unit.at) and unit.at != lift.to and unit not in moved
            ]
            found = [unit for unit in present if matches(force, unit)][: force.count]
            if len(found) < (force.count or 1):
                raise too_few(force, present)
            moved += found
            chosen += found
        if len(moved) > card.airlift:
            raise Illegal(f"The airlift carries {card.airlift} units", "10.1")
        check_room(plan, lift.to, len(chosen))
        lifts.append(Move(forces_of((unit.kind, unit.at, unit.covert) for unit in chosen), lift.to))
        for unit in chosen:
            plan.events.append(Moved(plan.side, unit.kind, unit.at, lift.to, "airlift", unit.covert))
            unit.at = lift.to
    if not lifts or order.place or order.destroy:
        raise Illegal("Say what to lift, like `play airlift: 2 infantry from Y1 to Denver`", "10.1")
    return tuple(lifts)


def _sensible_lifts(plan: Plan, card: Card) -> list[Move]:
    """Slow units from the invasion zones to the city most in danger."""

    def danger(code: Code) -> int:
        return sum(len(plan.position.open_units(plan.enemy, other)) for other in SPACES[code].borders)

    cities = [c for c in CITIES if plan.friendly(c) and plan.position.room(plan.side, c)]
    waiting = sorted(
        (u for u in plan.units if SPACES[u.at].zone), key=lambda unit: sum(UNITS[unit.kind].moves)
    )
    if not (cities and waiting):
        return []
    city = max(cities, key=danger)
    chosen = waiting[: min(card.airlift, plan.position.room(plan.side, city))]
    return [Move(forces_of((unit.kind, unit.at, unit.covert) for unit in chosen), city)]
