"""A simple player that heads for the cities, in ordinary orders."""

from collections.abc import Iterator
from contextlib import suppress

from engine.fortress.components import CITIES, SPACES, UNITS, ZONES, Code, Kind
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import add, plan_for, playable
from engine.fortress.geography import walk
from engine.fortress.orders import Attack, Force, Move, Order, Place
from engine.fortress.plan.placing import REINFORCEMENTS
from engine.fortress.plan.plan import Duty, Illegal
from engine.fortress.state import Unit, View
from engine.fortress.supply import supplied_spaces
from engine.protocol import Draft

_ARRIVALS: tuple[Kind, ...] = ("blue infantry", "hovertank", "infantry", "helicopter", "mobile", "bomber")


def recruit(view: View) -> str:
    if view.position.stage == "set-up":
        return next(iter(READY_MADE[view.own]))
    return "\n".join(suggested(view)) if view.position.stage == "orders" else "everything else stays"


def suggested(view: View) -> Draft:
    """A whole first submission."""
    turn = _Turn(view)
    turn.play_cards()
    if view.side == "government":
        turn.reinforce()
    turn.take_cities()
    turn.advance()
    return turn.draft


class _Turn:
    def __init__(self, view: View) -> None:
        self.view, self.draft = view, Draft()
        self.plan = plan_for(view, ())

    def _try(self, order: Order) -> bool:
        with suppress(Illegal):
            draft = add(self.view, self.draft, order)
            plan = plan_for(self.view, draft)
            if not plan.overstacked():
                self.draft, self.plan = draft, plan
                return True
        return False

    def _to_enemy_cities(self) -> dict[Code, int]:
        return walk([code for code in CITIES if not self.plan.friendly(code)] or CITIES)

    def _idle(self) -> Iterator[Unit]:
        return (unit for unit in self.plan.units if self.plan.duty(unit) == Duty() and not unit.covert)

    def play_cards(self) -> None:
        for card in self.view.secrets.hand:
            self.draft = playable(self.view, self.draft, card) or self.draft
        self.plan = plan_for(self.view, self.draft)

    def reinforce(self) -> None:
        away = self._to_enemy_cities()
        for kind in _ARRIVALS * 2:
            position = self.plan.position
            count = min(2, REINFORCEMENTS - self.plan.reinforced, position.reserve[kind])
            places = CITIES if kind == "blue infantry" else ZONES
            sites = [
                code for code in places if self.plan.friendly(code) and position.room("government", code) >= 2
            ]
            if count and sites:
                site = min(
                    sites, key=lambda code: 2 * away[code] + len(position.units_of("government", code))
                )
                self._try(Place((Force(count, kind, site),)))

    def take_cities(self) -> None:
        position, enemy = self.plan.position, self.plan.enemy
        targets = [code for code in CITIES if not self.plan.friendly(code)]
        for city in sorted(targets, key=lambda code: len(position.open_units(enemy, code))):
            defenders = len(position.open_units(enemy, city))
            beside = [unit for unit in self._idle() if unit.at in SPACES[city].borders]
            beside.sort(key=lambda unit: (unit.at in CITIES, UNITS[unit.kind].worth))
            if beside and not defenders:
                self._try(Move((Force(1, beside[0].kind, beside[0].at),), city))
            elif len(beside) > defenders or (
                beside and self.view.side == "rebel" and position.spare("partisan") < 3
            ):
                self._try(Attack(tuple(Force(1, unit.kind, unit.at) for unit in beside), city))

    def advance(self) -> None:
        away, plan = self._to_enemy_cities(), self.plan
        stacks: dict[tuple[Code, Kind], int] = {}
        garrisoned: set[Code] = set()
        for unit in self._idle():
            stacks[unit.at, unit.kind] = stacks.get((unit.at, unit.kind), 0) + 1
        for (at, kind), count in stacks.items():
            threatened = any(plan.defended(code) for code in SPACES[at].borders)
            if at in CITIES and at not in garrisoned and (threatened or plan.side == "rebel"):
                garrisoned.add(at)
                count -= 1
            supplied = supplied_spaces(plan.position, plan.side, kind)
            nearer = [
                code
                for code in SPACES[at].borders
                if away[code] < away[at] and (code in supplied or kind == "partisan")
            ]
            for code in sorted(nearer, key=plan.defended) if count else ():
                # Lost partisans come back by card, so the rebel can afford worse odds.
                outnumbered = len(plan.position.open_units(plan.enemy, code)) >= count + (kind == "partisan")
                if not outnumbered and self._try(Move((Force(count, kind, at),), code)):
                    break
