"""Drawing up one candidate turn, greedily, in a given style."""

from collections import Counter
from contextlib import suppress

from engine.dice import Dice
from engine.fortress.components import CITIES, IRREGULAR, SPACES, UNITS, Code, Kind
from engine.fortress.drafts import plan_for
from engine.fortress.geography import distances, walk
from engine.fortress.plan.plan import Duty, Illegal
from engine.fortress.plan.reach import way_to, way_to_attack
from engine.fortress.players.judgement import CARD, PIECE, holds, odds, threats, thrift
from engine.fortress.players.styles import Style
from engine.fortress.state import STACK, Unit, View
from engine.fortress.supply import supplied_spaces
from engine.players import chance
from engine.protocol import Draft


class Staff:
    """Gives duties to the units of a plan whose cards, reinforcements and modes are settled."""

    def __init__(self, view: View, opening: Draft, style: Style, dice: Dice) -> None:
        self.plan = plan = plan_for(view, opening)
        self.position, self.side, self.dice, self.style = plan.position, plan.side, dice, style
        self.units = plan.units
        self.free = [unit for unit in self.units if not plan.duty(unit).target]
        self.gone_covert: list[Unit] = []
        self.threat = threats(self.position, plan.enemy, self.position.hand_sizes.get(plan.enemy, 0))
        self.threat.update({code: style.wariness * threat for code, threat in self.threat.items()})
        self.defenders: dict[Code, list[Kind]] = {}
        for unit in self.position.open_units(plan.enemy):
            self.defenders.setdefault(unit.at, []).append(unit.kind)
        self.after_first = Counter(unit.at for unit in self.units)
        self.after_second = self.after_first.copy()
        self.garrison = Counter(unit.at for unit in self.units if not unit.covert)
        self.prize = (1 + CARD) * style.boldness * (3 if self._must_gain() else 1)
        self.thrift = thrift(view.position, self.side)
        self.urge = style.urge * (0.05 + 0.15 * (1 - self.thrift))  # for each step
        self.thrift *= style.thrift
        self._supplied: dict[Kind, set[Code]] = {}

    def _must_gain(self) -> bool:
        position = self.position
        if self.side == "government":
            return position.rebel_cities >= position.goal
        last_chance = position.options.cities_at_limit and position.turn == position.options.turn_limit
        return (
            bool(last_chance)
            or position.rebel_cities <= max(position.floor, position.options.cities_to_lose) + 1
        )

    def draw_up(self) -> None:
        self._walk_into_cities()
        if self.style.sabotage:
            self._redeploy(list(filter(self._should_hide, self.free)))
        if not self.plan.second_only:
            self._attack()
        self._redeploy(self.free)

    def _assign(self, unit: Unit, duty: Duty) -> None:
        end = duty.second or duty.first or unit.at
        for counts, to in ((self.after_first, duty.first or unit.at), (self.after_second, end)):
            counts[unit.at] -= 1
            counts[to] += 1
        if not unit.covert:
            self.garrison[unit.at] -= 1
            self.garrison[end] += 1
            if not self.plan.friendly(duty.target or end):
                self.plan.declare(duty.target or end)
        self.plan.duties[unit.id] = duty
        self.free.remove(unit)

    def _fits(self, unit: Unit, duty: Duty) -> bool:
        end = duty.second or duty.first or unit.at
        first_fits = not duty.first or self.after_first[duty.first] < STACK
        return first_fits and (end == unit.at or self.after_second[end] < STACK)

    def _way(self, unit: Unit, to: Code, attacking: bool = False) -> Duty | None:
        with suppress(Illegal):
            duty = (
                way_to_attack(self.plan, unit, to, None, False)
                if attacking
                else way_to(self.plan, unit, to, None, False)
            )
            return duty if self._fits(unit, duty) else None
        return None

    def _range(self, unit: Unit) -> int:
        first, second = UNITS[unit.kind].moves
        return min(second if self.plan.second_only else first + second, 4)

    def _guarding(self, code: Code, others: int) -> float:
        """What one more unit in a space is worth, beside so many others."""
        if code not in CITIES:
            return 0
        return (1 + CARD) * (holds(self.threat[code], others + 1) - holds(self.threat[code], others))

    def _cost_of_leaving(self, unit: Unit) -> float:
        if unit.covert:
            return 0
        only_claim = unit.at in CITIES and not self.plan.friendly(unit.at) and self.garrison[unit.at] == 1
        worth = self._guarding(unit.at, self.garrison[unit.at] - 1)
        return worth + 9 if only_claim and unit.at not in self.defenders else worth

    def _walk_into_cities(self) -> None:
        empty = [c for c in CITIES if not (self.plan.friendly(c) or c in self.defenders or self.garrison[c])]
        ranges = [(unit, distances(unit.at), self._range(unit)) for unit in self.free if not unit.covert]
        able = {city: [unit for unit, steps, most in ranges if steps[city] <= most] for city in empty}
        for city in sorted(empty, key=lambda city: len(able[city]) + chance(self.dice)):
            value = self.prize * (0.4 + 0.6 * holds(self.threat[city], 1))
            units = [unit for unit in able[city] if unit in self.free]
            for unit in sorted(units, key=lambda unit: self._cost_of_leaving(unit) + PIECE[unit.kind]):
                if self._cost_of_leaving(unit) < value and (duty := self._way(unit, city)):
                    self._assign(unit, duty)
                    break

    def _attack(self) -> None:
        """Fight the battle that gains most for each unit used, then the next best, and so on."""
        able = {}
        for code in self.defenders:
            near = (u for u in self.free if distances(code)[u.at] <= min(UNITS[u.kind].moves[0] + 1, 4))
            able[code] = [(unit, duty) for unit in near if (duty := self._way(unit, code, attacking=True))]
        taste = {code: 0.9 + 0.2 * chance(self.dice) for code in able}
        plans = {code: self._best_attack(code, able[code]) for code in able}
        while plans:
            code = max(
                plans, key=lambda code: taste[code] * plans[code][0] / max(len(plans[code][1]), 1) ** 0.5
            )
            gain, force, firepower = plans.pop(code)
            if gain <= 0:
                return
            used = []
            for unit, duty in force:
                if self._fits(unit, duty):
                    self._assign(unit, duty)
                    used.append(unit)
            if firepower and any(unit.green for unit in used):
                self.plan.firepower.add(code)
            for other in [other for other in plans if any(unit in used for unit, _ in able[other])]:
                able[other] = [(unit, duty) for unit, duty in able[other] if unit not in used]
                plans[other] = self._best_attack(other, able[other])

    def _best_attack(
        self, code: Code, able: list[tuple[Unit, Duty]]
    ) -> tuple[float, list[tuple[Unit, Duty]], bool]:
        """The gain, the force, and whether maximum firepower is worth the cards that it gives away."""
        committed = [unit.kind for unit in self.units if self.plan.duty(unit).target == code]
        defenders, terrain = tuple(sorted(self.defenders[code])), SPACES[code].terrain
        menace = self.style.menace * sum(c in CITIES and self.plan.friendly(c) for c in SPACES[code].borders)
        prize = (
            self.prize * (0.5 + 0.5 * holds(self.threat[code] - len(defenders), 2))
            if code in CITIES
            else 0.05
        )

        def value(kinds: list[Kind], firepower: bool) -> float:
            if not kinds:
                return 0
            result = odds(self.side, terrain, tuple(sorted(kinds)), defenders, firepower, self.style.card)
            return (prize + menace) * result.clears + result.gain - self.thrift * result.cost

        def cost(unit: Unit, duty: Duty) -> float:
            return 0.02 + self._cost_of_leaving(unit) * (0.6 if duty.first else 0.25)

        best: tuple[float, list[tuple[Unit, Duty]], bool] = (0.0, [], False)
        force: list[tuple[Unit, Duty]] = []
        kinds, spent, left = list(committed), value(committed, False), list(able)
        while left and len(force) < 3 * len(defenders) + 3:
            by_kind = {kind: value([*kinds, kind], False) for kind in {unit.kind for unit, _ in left}}
            unit, duty = max(left, key=lambda each: by_kind[each[0].kind] - cost(*each))
            left.remove((unit, duty))
            force.append((unit, duty))
            kinds.append(unit.kind)
            spent += cost(unit, duty)
            for firepower in (False, True)[: 1 + any(each.green for each, _ in force)]:
                if (gain := value(kinds, firepower) - spent) > best[0]:
                    best = gain, list(force), firepower
        return best

    def _in_supply(self, unit: Unit, code: Code) -> bool:
        if unit.kind in IRREGULAR or (code in CITIES and not unit.covert):
            return True
        group: Kind = "blue infantry" if unit.kind == "blue infantry" else "infantry"
        if group not in self._supplied:
            self._supplied[group] = supplied_spaces(self.position, self.side, group)
        return code in self._supplied[group]

    def _redeploy(self, units: list[Unit]) -> None:
        """Each goes where it guards most, or else toward the nearest work."""
        plan = self.plan
        wanted = [
            city
            for city in CITIES
            if (not self.garrison[city] and not plan.friendly(city))
            or self._guarding(city, self.garrison[city]) > self.style.alarm
        ]
        away = walk(wanted or CITIES)
        for unit in sorted(units, key=lambda unit: (self._range(unit), self._cost_of_leaving(unit))):
            if self._should_hide(unit):
                self.garrison[unit.at] -= 1
                unit.covert = True
                self.gone_covert.append(unit)
            most = self._range(unit)
            near = [code for code, steps in distances(unit.at).items() if steps <= most]
            appeal = {code: self._appeal(unit, code, away[code]) for code in near}
            for code in sorted(near, key=appeal.__getitem__, reverse=True)[:12]:
                if code == unit.at:
                    break
                if duty := self._way(unit, code):
                    self._assign(unit, duty)
                    break

    def _should_hide(self, unit: Unit) -> bool:
        plan = self.plan
        may = (
            unit.kind == "partisan"
            and not unit.covert
            and unit.id not in plan.switched
            and not plan.second_only
        )
        if not (may and self.style.stealth) or unit.at in CITIES:
            return False
        borders = SPACES[unit.at].borders
        if self.style.sabotage and not any(map(self._strangling, borders)):
            return False
        needed = any(
            c in CITIES
            and (
                c in self.position.declared
                or (plan.friendly(c) and self._guarding(c, self.garrison[c]) > 0.1)
            )
            for c in borders
        )
        return not needed

    def _appeal(self, unit: Unit, code: Code, away: int) -> float:
        if unit.covert:
            lurking = 0.0
            if code in CITIES and not self.plan.friendly(code):
                lurking = 0.2 / (1 + len(self.defenders.get(code, ())))
            return lurking + self._strangling(code) - 0.05 * away + 0.01 * chance(self.dice)
        if code in self.defenders:
            return -9
        others = self.garrison[code] - (code == unit.at)
        taking = not self.plan.friendly(code) and not others
        appeal = self._guarding(code, others)
        if taking:
            appeal += self.prize if code in CITIES else self.style.ground
        appeal -= self.urge * away
        if code not in CITIES:
            enemies_beside = sum(len(self.defenders.get(c, ())) for c in SPACES[code].borders)
            appeal -= self.thrift * (self.style.exposure * enemies_beside / (1 + others))
        if not self._in_supply(unit, code):
            appeal -= 2 * PIECE[unit.kind]
        if code == unit.at:
            appeal += 0.005
        return appeal

    def _strangling(self, code: Code) -> float:
        """Rule 8.1: what a covert unit here would do to the enemy's supply. It counts where lines are fewest."""
        if self.plan.friendly(code) or self.after_second[code]:
            return 0
        value = 0.0
        for other in SPACES[code].borders:
            if other in self.defenders and other not in CITIES:
                lines = sum(
                    not (self.plan.friendly(c) or self.after_second[c]) for c in SPACES[other].borders
                )
                value += 0.5 * sum(PIECE[kind] for kind in self.defenders[other]) / max(lines, 1) ** 2
        return value
