"""Reading a draft's own lines, which `wording.canonical` writes.

Stored games are replayed through this, so a form that it has once read must always mean the same.
"""

import re
from functools import lru_cache
from typing import Any

from engine.fortress.components import CARDS, KINDS, SPACES, UNITS, Code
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
from engine.fortress.wording import canonical

_LONGEST_LINE = 300
SPACE_NAMED = {space.name: code for code, space in SPACES.items()}
KIND_NAMED = {name: kind for kind in KINDS for name in (kind, UNITS[kind].plural)}
_PLACE = "|".join(map(re.escape, sorted(SPACE_NAMED, key=len, reverse=True)))
_KIND = "|".join(sorted(KIND_NAMED, key=len, reverse=True))
_FORCE = re.compile(rf"(\d+) (covert )?({_KIND})(?: (?:from|in) ({_PLACE}))?")
_FORMS = {
    name: re.compile(form.replace("PLACE", f"(?:{_PLACE})"))
    for name, form in {
        "move": r"(?P<later>then )?move (?P<forces>.+) to (?P<place>PLACE)(?: via (?P<via>PLACE))?",
        "attack": r"(?:attack|(?P<hunt>hunt in)) (?P<place>PLACE) with (?P<forces>.+?)"
        r"(?: via (?P<via>PLACE))?(?P<boost>, maximum firepower)?",
        "declare": r"declare (?P<place>PLACE)",
        "firepower": r"maximum firepower at (?P<place>PLACE)",
        "place": r"(?:place|reinforce) (?P<forces>.+?)(?: using (?P<price>.+))?",
        "play": r"play (?P<card>\d+)(?: [^:]+: (?P<details>.*))?",
        "mode": r"go (?:open|(?P<covert>covert)) with (?P<forces>.+)",
        "keep": r"keep (?P<forces>.+)",
        "strike": r"strike",
        "target": r"target (?:default|(?P<kinds>.+) first)(?: in (?P<place>PLACE))?",
        "retreat": r"retreat (?:default|toward (?P<havens>.+?))(?: when (?P<place>PLACE) is attacked)?",
        "defend": r"defend (?:(?P<place>PLACE) )?with maximum firepower (?:in )?(?P<policy>never|cities|always)",
        "colour": r"colour (?P<colour>red|yellow)",
        "automatic": r"second move (?:by hand|(?P<on>automatic))",
    }.items()
}


def _forces(text: str | None) -> tuple[Force, ...]:
    """Forces from one place name it only after the last of them."""
    forces: list[Force] = []
    at: Code | None = None
    for count, covert, kind, place in reversed(_FORCE.findall(text or "")):
        at = SPACE_NAMED.get(place, at)
        forces.insert(0, Force(int(count), KIND_NAMED[kind], at, True if covert else None))
    return tuple(forces)


def _play(card: int, details: str) -> Play:
    if lifts := re.findall(rf"(\d.*?) to ({_PLACE})", details):
        return Play(card, lifts=tuple(Move(_forces(forces), SPACE_NAMED[to]) for forces, to in lifts))
    destroyed, _, placed = details.partition("place ")
    return Play(card, _forces(placed), _forces(destroyed))


def exact_order(typed: str) -> Order | None:
    """The order, if this is a draft's line to the letter."""
    if len(typed) > _LONGEST_LINE or not any(pattern.fullmatch(typed) for pattern in _FORMS.values()):
        return None
    order = order_in(typed)
    if isinstance(order, Play):
        is_whole = order.card in CARDS and bool(order.place or order.destroy or order.lifts)
    else:
        forces = getattr(order, "forces", ())
        is_whole = (
            bool(forces) and all(force.at and force.count for force in forces) and not isinstance(order, Keep)
        )
    return order if (is_whole and canonical(order) == typed) or isinstance(order, Strike) else None


@lru_cache(maxsize=4096)
def order_in(line: str) -> Order:
    form, found = next(
        (name, found) for name, pattern in _FORMS.items() if (found := pattern.fullmatch(line))
    )
    parts: dict[str, Any] = found.groupdict()
    forces, via = _forces(parts.get("forces")), SPACE_NAMED.get(parts.get("via", ""))
    place: Any = SPACE_NAMED.get(parts.get("place", ""))
    match form:
        case "move":
            return Move(forces, place, via, bool(parts["later"]))
        case "attack":
            return Attack(forces, place, via, bool(parts["boost"]), bool(parts["hunt"]))
        case "declare":
            return Declare(place)
        case "firepower":
            return Firepower(place)
        case "place":
            return Place(forces, _forces(parts["price"]))
        case "play":
            return _play(int(parts["card"]), parts["details"] or "")
        case "mode":
            return Mode(forces, bool(parts["covert"]))
        case "keep":
            return Keep(forces)
        case "target":
            return HitFirst(
                tuple(KIND_NAMED[name] for name in re.findall(_KIND, parts["kinds"] or "")), place
            )
        case "retreat":
            return RetreatToward(
                tuple(SPACE_NAMED[name] for name in re.findall(_PLACE, parts["havens"] or "")), place
            )
        case "defend":
            return Defend(parts["policy"], place)
        case "colour":
            return ChooseColour(parts["colour"])
        case "automatic":
            return AutomaticSecondMove(bool(parts["on"]))
    return Strike()
