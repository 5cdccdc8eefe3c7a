"""How good a position is, as the log of the odds of winning. tools/fit_value.py fits the weights to self-play."""

import tomllib
from importlib.resources import files

from engine.fortress.components import CITIES, CONVENTIONAL, ZONES
from engine.fortress.geography import walk
from engine.fortress.players.judgement import PIECE, holds, threats
from engine.fortress.state import Position, Side, enemy_of
from engine.fortress.supply import out_of_supply
from engine.players import payoff

WEIGHTS: dict[str, float] = tomllib.loads(
    (files("engine.fortress.players") / "weights.toml").read_text("utf-8")
)
VICTORY = 12.0


def log_odds(position: Position, side: Side, weights: dict[str, float] = WEIGHTS) -> float:
    if position.outcome:
        return VICTORY * payoff(position.outcome, side)
    odds = sum(weights[name] * each for name, each in terms_of(position).items())
    return odds if side == "rebel" else -odds


def terms_of(position: Position) -> dict[str, float]:
    """Each is seen from the rebel's side, as one side's turn opens."""
    mover, other = position.side, enemy_of(position.side)
    threat = threats(position, mover, position.hand_sizes[mover])
    at_risk = sum(
        1 - holds(threat[city], len(position.open_units(other, city)))
        for city in CITIES
        if position.holder(city) == other
    )
    likely = position.rebel_cities + (at_risk if mover == "rebel" else -at_risk)
    rebel, government = (position.units_of(side) for side in ("rebel", "government"))
    cut_off = sum(PIECE[unit.kind] for unit in out_of_supply(position, mover)) / 2  # they may yet get away
    away = walk([city for city in CITIES if position.holder(city) == "rebel"] or CITIES)
    terms = {
        "to_move": 1.0 if mover == "rebel" else -1.0,
        "constant": 1.0,
        "cities": position.rebel_cities,
        "cities_the_rebel_may_take" if mover == "rebel" else "cities_the_rebel_may_lose": at_risk,
        "partisans": sum(unit.kind == "partisan" for unit in rebel),
        "rebel_army": sum(PIECE[unit.kind] for unit in rebel if unit.kind != "partisan"),
        "government_army": sum(PIECE[unit.kind] for unit in government),
        "government_reserve": sum(PIECE[kind] * count for kind, count in position.reserve.items()),
        "government_far_off": sum(min(away[unit.at], 4) + (unit.at in ZONES) for unit in government) / 10,
        "dead_pile": sum(min(position.dead.get(kind, 0), 4) for kind in CONVENTIONAL),
        "rebel_ground": len(position.rebel_holds) - position.rebel_cities,
        "rebel_cards": position.hand_sizes["rebel"],
        "government_cards": position.hand_sizes["government"],
        "near_the_goal": max(likely - position.goal + 3, 0),
        "near_the_floor": max(max(position.floor, position.options.cities_to_lose) + 3 - likely, 0),
    }
    terms[f"{mover}_army"] -= cut_off
    # As the end nears, cities count for more and everything else for less.
    options = position.options
    end = options.turn_limit if options.cities_at_limit else options.closing_from and options.closing_from + 7
    if end:
        par = options.cities_at_limit or (position.goal + position.floor + 1) / 2
        turns_left = max(end - position.turn, 0)
        terms["lead_near_the_end"] = (likely - par) / (1 + turns_left)
        terms["cards_with_no_time_left"] = position.hand_sizes["rebel"] * max(1 - turns_left / 10, 0)
    return terms
