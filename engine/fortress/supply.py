"""Rule 8: who can trace a line of supply."""

from engine.fortress.components import CITIES, IRREGULAR, SPACES, ZONES, Code, Kind
from engine.fortress.geography import walk
from engine.fortress.state import Position, Side, Unit, enemy_of


def supplied_spaces(position: Position, side: Side, kind: Kind) -> set[Code]:
    """The spaces from which a unit of this kind could trace a line."""
    blocked = {unit.at for unit in position.units_of(enemy_of(side)) if unit.covert}
    green = side == "government" and kind != "blue infantry"
    sources = [code for code in (*CITIES, *(ZONES if green else ())) if position.holder(code) == side]

    held = (
        set(position.rebel_holds) - set(ZONES) if side == "rebel" else set(SPACES) - set(position.rebel_holds)
    )
    clear = held - blocked
    lines = walk(clear.intersection(sources), clear.__contains__)
    # A line may start anywhere, even with a covert enemy or in a zone; only the rest of it must be clear.
    return {*sources, *lines, *(other for code in lines for other in SPACES[code].borders)}


def out_of_supply(position: Position, side: Side) -> list[Unit]:
    needy = [unit for unit in position.units_of(side) if unit.kind not in IRREGULAR]
    spaces = {kind: supplied_spaces(position, side, kind) for kind in {unit.kind for unit in needy}}
    return [unit for unit in needy if unit.at not in spaces[unit.kind]]
