"""Where the computer puts its units: at set-up, and from cards."""

from collections import Counter
from contextlib import suppress

from engine.dice import Dice, pick
from engine.fortress.components import CARDS, CITIES, IRREGULAR, SPACES, TERRITORIES, UNITS, Code, Kind
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import add, plan_for, playable
from engine.fortress.geography import territories_in
from engine.fortress.orders import Place, Play
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.plan import Illegal
from engine.fortress.players.judgement import holds, threats
from engine.fortress.players.styles import PLAIN, Style
from engine.fortress.state import STACK, Position, Side, View, enemy_of
from engine.fortress.supply import supplied_spaces
from engine.fortress.wording import canonical, forces_of
from engine.players import chance
from engine.protocol import Draft


class _Sites:
    """What one more unit in a territory would be worth this turn."""

    def __init__(self, position: Position, side: Side, dice: Dice, style: Style) -> None:
        enemy = enemy_of(side)
        self.position, self.side, self.dice, self.style = position, side, dice, style
        self.threat = threats(position, enemy, position.hand_sizes[enemy])
        self.own = Counter(unit.at for unit in position.units_of(side))
        self.foes = Counter(unit.at for unit in position.open_units(enemy))

    def _in_city(self, city: Code) -> float:
        if self.position.holder(city) == self.side:
            return holds(self.threat[city], self.own[city] + 1) - holds(self.threat[city], self.own[city])
        beside = sum(self.own[code] for code in SPACES[city].borders if code not in CITIES) + self.own[city]
        if self.foes[city]:
            enough = beside >= 3 * self.foes[city] + 1
            return 0 if enough else self.style.assault / self.foes[city] * (1 + 0.1 * beside)
        kept = holds(self.threat[city], beside + 1)
        return kept - holds(self.threat[city], beside) if beside else 0.6 + 0.6 * kept

    def appeal(self, code: Code) -> float:
        cities = sorted(
            (self._in_city(each) for each in (code, *SPACES[code].borders) if each in CITIES), reverse=True
        )
        return sum(value / 8**rank for rank, value in enumerate(cities)) + 0.08 * chance(self.dice)

    def take(self, choices: list[Code]) -> Code | None:
        best = max((code for code in choices if self.own[code] < STACK), key=self.appeal, default=None)
        self.own.update([best] if best else [])
        return best

    def open_to_cards(self, code: Code) -> bool:
        return self.position.holder(code) == self.side or not (code in CITIES or self.foes[code])


def deployment(view: View, dice: Dice, style: Style = PLAIN) -> str:
    if view.side == "government":
        return style.set_up or pick(list(READY_MADE["government"]), dice, "whim")
    sites = _Sites(view.position, "rebel", dice, PLAIN)
    country = [code for code in TERRITORIES if sites.open_to_cards(code)]
    chosen = [sites.take(country) for _ in range(UNITS["partisan"].set_up)]
    return canonical(Place(forces_of(("partisan", code, False) for code in chosen if code)), setting_up=True)


def played(
    view: View, draft: Draft, number: int, dice: Dice, style: Style = PLAIN
) -> tuple[Draft, int] | None:
    """The draft with a card played and its pieces spread to best effect, and how many it places."""
    plain = playable(view, draft, number)
    order = order_in(plain[-1]) if plain else None
    if not (plain and isinstance(order, Play)):
        return None
    card, position = CARDS[number], plan_for(view, draft).position
    sites, placed = _Sites(position, view.own, dice, style), list[tuple[Kind, Code, bool]]()
    kinds = [force.kind for force in order.place if force.kind for _ in range(force.count or 1)]
    for kind in kinds:
        supplied = TERRITORIES if kind in IRREGULAR else supplied_spaces(position, view.own, kind)
        used = {
            code if card.spread == "territory" else SPACES[code].sector
            for _, code, _ in placed
            if card.spread
        }
        free = [
            c
            for c in territories_in(card.where)
            if sites.open_to_cards(c) and not {c, SPACES[c].sector} & used
        ]
        if code := sites.take([code for code in free if code in supplied] or free):
            placed.append((kind, code, False))
    with suppress(Illegal):
        if placed:
            return add(view, draft, Play(number, forces_of(placed), order.destroy)), len(placed)
    return plain, len(kinds)
