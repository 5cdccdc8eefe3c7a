"""The computer's first phases: cards, reinforcements, the strike, and coming out of cover."""

from collections import Counter

from engine.dice import Dice
from engine.fortress.components import CARDS, CITIES, CONVENTIONAL, SPACES, UNITS, ZONES, Code, Kind
from engine.fortress.drafts import plan_for
from engine.fortress.geography import walk
from engine.fortress.orders import Mode, Order, Place, Strike
from engine.fortress.plan.placing import REINFORCEMENTS
from engine.fortress.plan.plan import Plan
from engine.fortress.players.judgement import holds, threats
from engine.fortress.players.placing import played
from engine.fortress.players.styles import PLAIN, Style
from engine.fortress.state import View
from engine.fortress.wording import canonical, forces_of
from engine.players import chance
from engine.protocol import Draft


def opening(view: View, dice: Dice, style: Style = PLAIN) -> Draft:
    draft = _cards(view, dice, style)
    plan = plan_for(view, draft)
    orders: list[Order] = list(_reinforcements(plan, dice, style)) if view.side == "government" else []
    if (
        view.side == "rebel" and len(plan.hand) == 1 and not view.position.struck
    ):  # with one card to lose, a strike gains more than it risks
        orders.append(Strike())
    if surfacing := _surfacing(plan):
        orders.append(Mode(forces_of((kind, code, False) for kind, code in surfacing), covert=False))
    return (*draft, *(canonical(order) for order in orders))


def _cards(view: View, dice: Dice, style: Style) -> Draft:
    """A card that would place too few of its pieces is kept, unless the game hangs on this turn."""
    cities, draft = view.position.rebel_cities, Draft()
    position = view.position
    floor, goal = max(position.floor, position.options.cities_to_lose), position.goal
    urgent = (
        not floor + 2 < cities < goal - 3
        or len(view.secrets.hand) > style.hoard
        or position.turn == position.options.turn_limit
    )
    for number in view.secrets.hand:
        if play := played(view, draft, number, dice, style):
            card = CARDS[number]
            if urgent or card.destroy or play[1] >= style.patience * sum(card.place.values()):
                draft = play[0]
    return draft


def _reinforcements(plan: Plan, dice: Dice, style: Style) -> list[Place]:
    """Blue infantry where cities are least safe, and mixed green forces in the zones nearest the rebel's."""
    position, reserve = plan.position, Counter(plan.position.reserve)
    threat = threats(position, "rebel", position.hand_sizes["rebel"])
    present = Counter(unit.at for unit in plan.units)
    away = walk(
        [city for city in CITIES if not plan.friendly(city)]
        or [unit.at for unit in position.units_of("rebel")]
        or CITIES
    )
    classes = {
        zone: {UNITS[unit.kind].unit_class for unit in position.units_of("government", zone)}
        for zone in ZONES
    }
    taste = {code: 0.03 * chance(dice) for code in (*CITIES, *ZONES)}

    def appeal(kind: Kind, code: Code) -> float:
        if kind == "blue infantry":
            safer = holds(threat[code], present[code] + 1) - holds(threat[code], present[code])
            return style.blue_first + taste[code] + safer + 0.15 / away[code] ** 2 if away[code] else 0
        reach = UNITS[kind].moves[0] + 1
        prizes = sum(c in CITIES and not plan.friendly(c) for c in SPACES[code].borders)
        arms = 0.06 if UNITS[kind].unit_class not in classes[code] else 0
        place = 0.3 / (1 + max(away[code] - reach, 0)) + 0.1 * prizes - 0.06 * present[code]
        return taste[code] + arms + place + style.light_first * (7 - UNITS[kind].die)

    arrivals: list[tuple[Kind, Code, bool]] = []
    for _ in range(REINFORCEMENTS):
        choices = [
            (kind, code)
            for kind in (*CONVENTIONAL, "blue infantry")
            for code in (CITIES if kind == "blue infantry" else ZONES)
            if reserve[kind] and plan.friendly(code) and present[code] < 5
        ]
        if choices:
            kind, code = max(choices, key=lambda choice: appeal(*choice))
            reserve[kind] -= 1
            present[code] += 1
            classes.get(code, set()).add(UNITS[kind].unit_class)
            arrivals.append((kind, code, False))
    return [Place(forces_of(arrivals))] if arrivals else []


def _surfacing(plan: Plan) -> list[tuple[Kind, Code]]:
    """The covert units that have a city within reach, and can show themselves without being overwhelmed."""
    position, found = plan.position, []
    for unit in (unit for unit in plan.units if unit.covert):
        friends, foes = (
            len(position.units_of(plan.side, unit.at)),
            len(position.open_units(plan.enemy, unit.at)),
        )
        if foes:
            worthwhile = unit.at in CITIES and friends >= 2 * foes
        else:
            worthwhile = unit.at in CITIES or any(
                code in CITIES
                and len(position.open_units(plan.enemy, code)) <= friends
                and not plan.friendly(code)
                for code in SPACES[unit.at].borders
            )
        if worthwhile:
            found.append((unit.kind, unit.at))
    return found
