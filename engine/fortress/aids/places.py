"""Places as a menu shows them: described, and with the likeliest first."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from engine.aids import Pick
from engine.fortress.components import CITIES, SECTORS, SPACES, Code
from engine.fortress.geography import walk
from engine.fortress.plan.plan import Plan
from engine.fortress.state import Unit
from engine.fortress.wording import name, stack
from engine.text import listed

_ONE_LIST, _BEST = 25, 10


class Places:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.own: dict[Code, list[Unit]] = defaultdict(list)
        self.foes: dict[Code, list[Unit]] = defaultdict(list)
        for unit in plan.position.units:
            if unit.side == plan.side:
                self.own[plan.after_second(unit)].append(unit)
            else:
                self.foes[unit.at].append(unit)
        self.enemy_cities = [city for city in CITIES if not plan.friendly(city)]
        # Those that could be walked into, and that nobody has been sent to yet.
        self.prizes = [city for city in self.enemy_cities if not (plan.defended(city) or self.own[city])]

    def _beside(self, code: Code, among: Iterable[Code]) -> list[str]:
        return [name(other) for other in among if other in SPACES[code].borders][:2]

    def _threatened(self, code: Code) -> bool:
        return any(self.foes[other] for other in SPACES[code].borders)

    def about(self, code: Code) -> str:
        space, notes = SPACES[code], []
        if code in self.prizes:
            notes.append("empty enemy city")
        elif space.city:
            notes.append("your city" if self.plan.friendly(code) else "enemy city")
        elif space.terrain == "mountain":
            notes.append("mountains")
        if self.own[code]:
            notes.append(stack(self.own[code]))
        if self.foes[code]:
            notes.append(f"enemy {stack(self.foes[code])}")
        return "; ".join(filter(None, [*notes, self.neighbourhood(code)])) or "open ground"

    def neighbourhood(self, code: Code) -> str:
        if prizes := self._beside(code, self.prizes):
            return f"next to empty {listed(prizes)}"
        if cities := self._beside(code, self.enemy_cities):
            return f"next to {listed(cities)}"
        return "next to the enemy" if self._threatened(code) else ""

    @cached_property
    def _steps_to_a_goal(self) -> dict[Code, int]:
        return walk(self.enemy_cities or CITIES)

    def rank(self, code: Code) -> tuple[bool, bool, int, int, str]:
        """Empty cities to take, then one's own in danger, then the ways to more."""
        in_danger = SPACES[code].city and self.plan.friendly(code) and self._threatened(code)
        prizes_beside = len(self._beside(code, self.prizes))
        return code not in self.prizes, not in_danger, -prizes_beside, self._steps_to_a_goal[code], name(code)

    def grouped(self, title: str, picks: Iterable[Pick]) -> dict[str, list[Pick]]:
        """One list, the best first. Too many for one are given as the best few, and then all by sector."""
        ranked = sorted(picks, key=lambda pick: self.rank(pick.token))
        if len(ranked) <= _ONE_LIST:
            return {f"{title}: best places first": ranked}
        groups = {f"{title}: best places": ranked[:_BEST]}
        for sector in (*SECTORS, None):
            heading = f"The {sector.title()}" if sector else "Invasion zones"
            groups[heading] = [pick for pick in ranked if SPACES[pick.token].sector == sector]
        return groups
