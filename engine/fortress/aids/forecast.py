"""What a draft is likely to do, from the seat's own view."""

from engine.aids import percent
from engine.fortress.aids import odds
from engine.fortress.components import SPACES, Code
from engine.fortress.plan.plan import Plan
from engine.fortress.state import Unit, may_enter
from engine.fortress.wording import name

_MOST_BATTLES = 12
_HOPELESS = 0.05


def match_for(plan: Plan, code: Code, hunt: bool, attackers: list[Unit]) -> odds.Match:
    position = plan.position
    defenders = [unit for unit in position.units_of(plan.enemy, code) if unit.covert == hunt]
    havens = [
        other
        for other in SPACES[code].borders
        if not plan.friendly(other)
        and other not in position.declared
        and position.room(plan.enemy, other) > 0
    ]
    return odds.Match(
        plan.side,
        tuple(unit.kind for unit in attackers),
        tuple(unit.kind for unit in defenders),
        SPACES[code].terrain,
        any(may_enter(unit.kind, other) for unit in defenders for other in havens),
        plan.standing.hit_first,
        position.options.top_face_only,
        position.options,
    )


def forecast(plan: Plan) -> str:
    lines, battles = [], list(plan.battles().items())
    for (code, hunt), attackers in battles[:_MOST_BATTLES]:
        plain, *boosted = odds.told(match_for(plan, code, hunt, attackers), code in plan.firepower)
        title = f"Hunt in {name(code)}" if hunt else name(code)
        lines += [f"🎲 **{title}.** {plain}.", *(f"-# {line}." for line in boosted)]
    if len(battles) > _MOST_BATTLES:
        lines.append("-# `/odds` works out the other battles.")
    return "\n".join(lines)


def outlook(plan: Plan) -> str:
    chances = []
    for (code, hunt), attackers in list(plan.battles().items())[:_MOST_BATTLES]:
        result = odds.odds(match_for(plan, code, hunt, attackers), code in plan.firepower)
        hopeless = " ⚠️ too few" if result.clears < _HOPELESS else ""
        chances.append(f"{name(code)} **{percent(result.clears)}**{hopeless}")
    return f"🎲 Chance to clear: {', '.join(chances)}" if chances else ""
