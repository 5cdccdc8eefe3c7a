"""The end of a turn: second movement, capture, supply and victory. No dice are rolled."""

from engine.fortress.components import ZONES, Code
from engine.fortress.events import AnyEvent, Captured, Lost, Moved, Piece
from engine.fortress.plan.plan import Plan
from engine.fortress.state import Position, enemy_of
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
    for code in _entered(plan):
        if not plan.friendly(code):
            position.give(code, side)
            events.append(Captured(side, code))
    position.release_zones()
    for unit in out_of_supply(position, side):
        position.destroy(unit)
        events.append(Lost(side, Piece(unit.kind, unit.at), "supply"))
    position.release_zones()
    return events


def _entered(plan: Plan) -> list[Code]:
    """The spaces that the side's units take, unless it holds them already."""
    position, options = plan.position, plan.position.options
    entered = [code for code in position.declared if position.open_units(plan.side, code)]
    if options.covert_control:
        entered += [unit.at for unit in plan.units if unit.covert and not plan.defended(unit.at)]
    if options.rebel_jumps:  # a zone that was only a stop on the way to a battle is not declared
        entered += [unit.at for unit in position.open_units(plan.side) if unit.at in ZONES]
    return entered


def verdict(position: Position) -> Outcome | None:
    """Rule 9, as the side to move ends its turn."""
    cities = counted(position.rebel_cities, "city", "cities")
    closing = " (rule 9.5)" if position.closed_in else ""
    if position.side == "rebel":
        if position.rebel_cities <= position.floor:
            needed = f"{position.floor + 1}{closing}"
            return Outcome(
                "government", f"The rebel ended its turn {position.turn} with {cities}, and needed {needed}."
            )
    elif position.rebel_cities >= position.goal:
        return Outcome("rebel", f"The rebel held {cities} through the government's turn{closing}.")
    elif position.turn == position.options.turn_limit:
        limit = f"The limit of {counted(position.turn, 'turn')} was reached"
        if position.options.cities_at_limit:
            return Outcome("government", f"{limit}. The rebel held {cities}, and needed {position.goal}.")
        return Outcome(None, f"{limit}.")
    return None


def pass_the_turn(position: Position) -> None:
    position.declared, position.stage, position.outcome = [], "orders", verdict(position)
    position.struck = False
    for unit in position.units:
        unit.spent = ""
    if not position.outcome:
        position.turn += position.side == "government"
        position.side = enemy_of(position.side)
