"""Units, orders and cards in words. An order's wording is also its canonical line."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.fortress.components import CARDS, CITIES, KINDS, SPACES, UNITS, Card, Code, Kind, Region
from engine.fortress.events import Piece
from engine.fortress.orders import (
    Attack,
    AutomaticSecondMove,
    ChooseColour,
    Declare,
    Defend,
    Firepower,
    Force,
    HitFirst,
    Keep,
    Mode,
    Move,
    Order,
    Place,
    Play,
    RetreatToward,
    Strike,
)
from engine.fortress.state import Local, Options, Position, Side, Standing, Unit
from engine.text import counted, listed

BADGES: dict[Side, str] = {"government": "🟩", "rebel": "🔺"}


def name(code: Code | None) -> str:
    return SPACES[code].name if code else ""


def units(count: int, kind: Kind, covert: bool | None = False) -> str:
    return f"{count} {'covert ' if covert else ''}{kind if count == 1 else UNITS[kind].plural}"


def tally(kinds: Iterable[Kind]) -> str:
    counts = Counter(kinds)
    return ", ".join(units(counts[kind], kind) for kind in KINDS if counts[kind])


def stack(present: Sequence[Unit]) -> str:
    counts = Counter((unit.kind, unit.covert) for unit in present)
    return ", ".join(units(counts[k, c], k, c) for k in KINDS for c in (False, True) if counts[k, c])


def by_place(pieces: Iterable[Piece | Unit], word: str = "in") -> list[str]:
    kinds: dict[Code, list[Kind]] = {}
    for piece in pieces:
        kinds.setdefault(piece.at, []).append(piece.kind)
    return [f"{tally(each)} {word} {name(code)}" for code, each in kinds.items()]


def forces_of(chosen: Iterable[tuple[Kind, Code, bool]]) -> tuple[Force, ...]:
    """Single units gathered into forces, keeping those from one place together."""
    counts = Counter(chosen)
    places = list(dict.fromkeys(at for _, at, _ in counts))
    ordered = sorted(counts, key=lambda unit: places.index(unit[1]))
    return tuple(Force(counts[unit], *unit) for unit in ordered)


def _forces(forces: Sequence[Force], word: str) -> str:
    parts = []
    for force, following in zip(forces, [*forces[1:], None], strict=True):
        assert force.count and force.kind
        where = (
            f" {word} {name(force.at)}" if force.at and not (following and following.at == force.at) else ""
        )
        parts.append(units(force.count, force.kind, force.covert) + where)
    return ", ".join(parts)


def canonical(order: Order, setting_up: bool = False) -> str:
    via = f" via {name(order.via)}" if isinstance(order, Move | Attack) and order.via else ""
    match order:
        case Move():
            return f"{'then ' if order.later else ''}move {_forces(order.forces, 'from')} to {name(order.to)}{via}"
        case Attack():
            verb = "hunt in" if order.hunt else "attack"
            extra = ", maximum firepower" if order.firepower else ""
            return f"{verb} {name(order.target)} with {_forces(order.forces, 'from')}{via}{extra}"
        case Declare():
            return f"declare {name(order.target)}"
        case Firepower():
            return f"maximum firepower at {name(order.target)}"
        case Place():
            using = f" using {_forces(order.using, '')}" if order.using else ""
            return f"{'place' if setting_up else 'reinforce'} {_forces(order.forces, 'in')}{using}"
        case Play():
            parts = [f"destroy {_forces(order.destroy, 'in')}"] if order.destroy else []
            if order.place:
                parts.append(f"place {_forces(order.place, 'in')}")
            parts += [f"{_forces(lift.forces, 'from')} to {name(lift.to)}" for lift in order.lifts]
            return f"play {order.card} {CARDS[order.card].title}: {', '.join(parts)}"
        case Mode():
            return f"go {'covert' if order.covert else 'open'} with {_forces(order.forces, 'in')}"
        case Strike():
            return "strike"
        case Keep():
            return f"keep {_forces(order.forces, 'in')}"
        case HitFirst():
            kinds = (
                f"{', '.join(UNITS[kind].plural for kind in order.kinds)} first" if order.kinds else "default"
            )
            return f"target {kinds} in {name(order.at)}" if order.at else f"target {kinds}"
        case RetreatToward():
            way = f"toward {', '.join(map(name, order.places))}" if order.places else "default"
            return f"retreat {way} when {name(order.at)} is attacked" if order.at else f"retreat {way}"
        case Defend():
            defend = f"defend {name(order.at)}" if order.at else "defend"
            return f"{defend} with maximum firepower {'in cities' if order.firepower == 'cities' else order.firepower}"
        case AutomaticSecondMove():
            return "second move automatic" if order.on else "second move by hand"
        case ChooseColour():
            return f"colour {order.colour}"


def region_text(region: Region) -> str:
    if region.at:
        return f"in or next to {name(region.at)}, which you must hold"
    if region.next_to:
        return f"next to {name(region.next_to)}"
    ground = {None: "", "city": "cities", "mountain": "mountains"}.get(
        region.feature, f"{region.feature} territories"
    )
    sector = f"the {region.sector.title()}" if region.sector else ""
    place = " of ".join(part for part in (f"the {ground}" if ground and sector else ground, sector) if part)
    return f"in {'or next to ' if region.or_next_to else ''}{place}" if place else "anywhere"


def card_text(card: Card, side: Side) -> str:
    if card.airlift:
        return f"Move up to {card.airlift} of your units to territories that you control."
    parts, where = [], region_text(card.where)
    if card.place:
        pieces = [
            f"{count} blue infantry or special operations"
            if (kind, side) == ("partisan", "government")
            else units(count, kind)
            for kind, count in card.place.items()
        ]
        spread = f", one to a {card.spread}" if card.spread else ""
        parts.append(f"Place {listed(pieces)} {where}{spread}.")
    if harm := card.destroy:
        what = counted(harm.count, "enemy unit")
        if harm.kinds != KINDS:
            what = f"{harm.count} enemy {listed([UNITS[kind].plural for kind in harm.kinds], 'or')}"
        most = "up to " if harm.count > 1 else ""
        spread = ", one to a territory" if harm.spread else ""
        parts.append(f"Destroy {most}{what} {where}{spread}.")
    return " ".join(parts)


def shortfall(card: Card, placed: int) -> str:
    most = sum(card.place.values())
    return f"{placed} of {most}: the rest are not available, or were given no place" if placed < most else ""


def standing_text(standing: Standing, side: Side) -> str:
    hit = listed([UNITS[kind].plural for kind in standing.hit_first], "then") or "the strongest unit"
    retreat = listed([name(code) for code in standing.retreat_toward], "or") or "cities and friends"
    policy = {"never": "never", "cities": "only in cities", "always": "always"}[standing.firepower]
    parts = [f"hit {hit} first", f"retreat toward {retreat}"]
    if side == "government":
        parts.append(f"maximum firepower in defence {policy}")
    if standing.automatic:
        parts.append("second move automatic")
    return "; ".join([*parts, *map(_local_text, standing.local)])


def _local_text(local: Local) -> str:
    parts = []
    if local.hit_first:
        parts.append(f"hit {listed([UNITS[kind].plural for kind in local.hit_first], 'then')} first")
    if local.retreat_toward:
        parts.append(f"retreat toward {listed([name(code) for code in local.retreat_toward], 'or')}")
    if local.firepower:
        parts.append(
            "never use maximum firepower" if local.firepower == "never" else "defend with maximum firepower"
        )
    return f"in {name(local.at)}, {listed(parts)}"


def cities_needed(position: Position) -> int:
    """What the rebel is playing for: in a short game, the number that wins at its end."""
    return position.options.cities_at_limit or position.goal


def _what_wins(position: Position) -> str:
    options = position.options
    if options.cities_at_limit:
        return f"{options.cities_at_limit} win after turn {options.turn_limit}"
    return f"{position.goal} win, and {position.floor} lose" if position.closed_in else f"{position.goal} win"


def later_goals(options: Options) -> str:
    """How a game ends if neither side reaches the author's goal."""
    if options.cities_at_limit:
        when, cities = f"After turn {options.turn_limit}", options.cities_at_limit
        return f"{when}, the rebel wins with {cities} cities and loses with fewer."
    if options.closing_from and options.closing_from <= (options.turn_limit or options.closing_from):
        return f"From turn {options.closing_from}, both goals come one city nearer each turn."
    return ""


def score(position: Position) -> str:
    hands = position.hand_sizes
    return (
        f"Rebel cities: {position.rebel_cities} of {len(CITIES)} ({_what_wins(position)}) · "
        f"Cards: Government {hands.get('government', 0)}, Rebel {hands.get('rebel', 0)}"
    )


def short_score(position: Position) -> str:
    hands = ", ".join(f"{badge} {position.hand_sizes.get(side, 0)}" for side, badge in BADGES.items())
    floor = f", loses at {position.floor}" if position.closed_in else ""
    return f"Rebel cities **{position.rebel_cities}**/{cities_needed(position)}{floor} · cards {hands}"


def step_label(position: Position) -> str:
    side = position.side.title()
    if position.stage == "set-up":
        return f"{side} set-up"
    part = ", second move" if position.stage == "second" else ", after the strike" if position.struck else ""
    return f"{side} turn {position.turn}{part}"
