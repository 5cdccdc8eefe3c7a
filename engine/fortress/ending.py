"""The end of a turn: second movement, capture, supply and victory. No dice are rolled."""

from engine.fortress.events import AnyEvent, Captured, Lost, Moved, Piece
from engine.fortress.plan.plan import Plan
from engine.fortress.state import CITIES_TO_WIN, Position, enemy_of
from engine.fortress.supply import out_of_supply
from engine.protocol import Outcome
from engine.text import counted


def finish_turn(plan: Plan) -> list[AnyEvent]:
    """Carry out the plan's second moves on its position, and what follows from them."""
    position, side = plan.position, plan.side
    events: list[AnyEvent] = []
    for unit in plan.units:
        start, unit.at = plan.after_first(unit), plan.after_second(unit)
        if start != unit.at:
            events.append(Moved(side, unit.kind, start, unit.at, "second", unit.covert))
    for unit in position.open_units(side):
        if plan.defended(unit.at):
            position.destroy(unit)
            events.append(Lost(side, Piece(unit.kind, unit.at), "stranded"))
    for code in position.declared:
        if position.open_units(side, code) and not plan.friendly(code):
            position.give(code, side)
            events.append(Captured(side, code))
    position.release_zones()
    for unit in out_of_supply(position, side):
        position.destroy(unit)
        events.append(Lost(side, Piece(unit.kind, unit.at), "supply"))
    position.release_zones()
    return events


def verdict(position: Position) -> Outcome | None:
    """Rule 9, as the side to move ends its turn."""
    cities = counted(position.rebel_cities, "city", "cities")
    if position.side == "rebel":
        if position.turn >= 2 and position.rebel_cities <= (floor := position.options.cities_to_lose):
            return Outcome(
                "government",
                f"The rebel ended its turn {position.turn} with {cities}, and needed {floor + 1}.",
            )
    elif position.rebel_cities >= CITIES_TO_WIN:
        return Outcome("rebel", f"The rebel held {cities} through the government's turn.")
    elif position.turn == position.options.turn_limit:
        return Outcome(None, f"The limit of {counted(position.turn, 'turn')} was reached.")
    return None


def pass_the_turn(position: Position) -> None:
    position.declared, position.stage, position.outcome = [], "orders", verdict(position)
    for unit in position.units:
        unit.spent = ""
    if not position.outcome:
        position.turn += position.side == "government"
        position.side = enemy_of(position.side)
