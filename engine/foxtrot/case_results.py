"""One turn of a case file, as the JSON that docs/case-files.md describes."""

from typing import Any

from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import label
from engine.foxtrot.state import CONTACT, Position, Tank


def _name(tank: Tank) -> str:
    return CONTACT if tank.letter == CONTACT else tank.name


def result_of(position: Position, events: Events) -> dict[str, Any]:
    def platoons(side: Side, flag: str) -> list[str]:
        return [letter for letter, p in position.named_platoons(side).items() if getattr(p, flag)]

    orders: dict[str, dict[str, Any]] = {side: {} for side in SIDES}
    for conduct in events.conduct:
        order = conduct.order
        orders[conduct.side][conduct.letter] = {
            "target": label(order.target) if isinstance(order.target, int) else order.target,
            "speed": order.speed,
            "formation": order.formation,
            "combat": order.combat,
        }
    fights = [
        {
            "impulse": fight.impulse,
            "rolls": [
                {"side": roll.tank.side, "tank": _name(roll.tank), "die": roll.die, "modifier": roll.modifier}
                for roll in fight.rolls
            ],
            "destroyed": fight.destroyed and {"side": fight.destroyed.side, "tank": _name(fight.destroyed)},
        }
        for fight in events.fights
    ]
    moves: dict[str, dict[str, dict[str, str]]] = {side: {} for side in SIDES}
    for impulse, moved in enumerate(events.moves, 1):
        for tank, spot in moved:
            moves[tank.side].setdefault(tank.name, {})[str(impulse)] = label(spot)
    carrier = position.carrier and {"side": position.carrier.side, "tank": _name(position.carrier)}
    result = {
        "orders": orders,
        "fights": fights,
        "tanks": {
            side: {tank.name: label(spot) for tank, spot in position.tanks(side) if tank.letter != CONTACT}
            for side in SIDES
        },
        "consolidating": {side: platoons(side, "consolidating") for side in SIDES},
        "score": {side: position.companies[side].score for side in SIDES},
        "hexes": {
            side: {k: sorted(map(label, p.tanks.values())) for k, p in position.named_platoons(side).items()}
            for side in SIDES
        },
        "moves": moves,
        "exited": sum(company.exited for company in position.companies.values()),
        "flag": position.flag and {"hex": label(position.flag), "carrier": carrier},
        "has_flag": {side: platoons(side, "has_flag") for side in SIDES},
    }
    return result | _fog(position, events) if position.rules.fog else result


def _fog(position: Position, events: Events) -> dict[str, Any]:
    knowing = {side: known for side in SIDES if (known := position.companies[side].knows)}
    return {
        "contacts": {side: list(map(label, known.contacts)) for side, known in knowing.items()},
        "sightings": {
            side: [{"hex": label(spot), "turn": turn} for spot, turn in known.sightings]
            for side, known in knowing.items()
        },
        "strength": {side: position.companies[side].strength for side in SIDES},
        "losses": {side: events.losses(side) for side in SIDES},
    }
