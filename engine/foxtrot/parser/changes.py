"""What a turn's draft would do, and the orders that turn one draft into another."""

from itertools import accumulate

from msgspec import structs

from engine.foxtrot.drafts import Drafted, Parts, applied, drafted_in, written
from engine.foxtrot.hexes import distance
from engine.foxtrot.parser.meanings import Plan
from engine.foxtrot.parser.places import middle_of
from engine.foxtrot.state import Order, View
from engine.parsing.differences import DETAILS
from engine.protocol import Draft


def effect_of(view: View, draft: Draft) -> dict[str, list[Order]]:
    """Each platoon's order for this turn, and for each later leg."""
    platoons, orders = drafted_in(draft), {}
    for letter, platoon in view.platoons.items():
        drafted = platoons.get(letter, Drafted())
        orders[letter] = list(accumulate(drafted.legs, applied, initial=drafted.order or platoon.order))
    return orders


def change_between(view: View, before: Draft, after: Draft) -> str:
    """Each platoon's order has only the parts that are new to it."""
    old, new, cancelled, orders = drafted_in(before), drafted_in(after), [], []
    for letter in dict.fromkeys([*new, *old]):
        if old.get(letter) == new.get(letter):
            continue
        order, earlier = new.get(letter, Drafted()).order, old.get(letter, Drafted()).order
        if letter in old and not order:
            cancelled.append(letter)
        if letter in new:
            standing = view.platoons[letter].order
            unchanged = structs.asdict(standing).items() & structs.asdict(earlier or standing).items()
            parts = structs.asdict(order) if order else {}
            first = {
                part: value
                for part, value in parts.items()
                if part in ("target", "facing") or (part, value) not in unchanged
            }
            orders += _orders_for(view, letter, first, new[letter].legs)
    # Anywhere but first, `cancel` would be taken for a change of mind.
    return "; ".join([f"cancel {', '.join(cancelled)}", *orders] if cancelled else orders)


def _orders_for(view: View, letter: str, first: Parts, legs: list[Parts]) -> list[str]:
    """One order if that would be read back the same, and otherwise one for each leg."""
    start = first.get("target")
    starts_where_it_stands = isinstance(start, int) and distance(start, middle_of(view, letter)) < 2
    are_only_targets = all(list(leg) == ["target"] and leg["target"] for leg in legs)
    if start and are_only_targets and not starts_where_it_stands:
        return [as_typed(letter, [first, *legs])]
    later = [f"{letter}: then {written(leg)}" for leg in legs]
    return [as_typed(letter, [first]), *later] if first else later


def as_typed(who: str, plan: Plan) -> str:
    return f"{who}: {' then '.join(map(written, plan))}".replace("  ", " ")


def whole_plans(draft: Draft) -> list[str]:
    """One line for each platoon, with its route first."""
    lines = []
    for letter, drafted in drafted_in(draft).items():
        manners = structs.asdict(drafted.order) if drafted.order else {}
        first = [{"target": manners.pop("target")}] if manners else [{}]
        lines.append(
            DETAILS.join(filter(None, [as_typed(letter, [*first, *drafted.legs]), written(manners)]))
        )
    return lines
