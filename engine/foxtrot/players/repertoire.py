"""The orders that are worth trying for each of a side's platoons, and the ways that they would go."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import UNSET, structs

from engine.foxtrot.board import Side, enemy_of, turned_east
from engine.foxtrot.combat import halts, modifier
from engine.foxtrot.hexes import NOWHERE, STEPS, Hex, Vector, distance, shifted, vector
from engine.foxtrot.players.aims import holds_shared_out, middle, nearest_prize, steps_between, whereabouts
from engine.foxtrot.players.sketch import Course, Moves, Plan, Stage
from engine.foxtrot.players.value import loose_flag_in
from engine.foxtrot.state import (
    FACINGS,
    Combat,
    Company,
    Facing,
    Formation,
    Order,
    Platoon,
    Target,
    nearest_facing,
)
from engine.foxtrot.turn import rehearse, speed_in_force

Orders = dict[str, Order | None]  # by platoon; None carries on
_WAYS: tuple[Vector, ...] = (*STEPS, (1, 0), (-1, 0))
_FRONTS: dict[Side, tuple[Facing, ...]] = {
    "blue": ("north", "northeast", "east", "southeast"),
    "red": ("north", "northwest", "west", "southwest"),
}


class Repertoire:
    def __init__(self, stage: Stage, side: Side) -> None:
        position = self.position = stage.position
        self.stage, self.side, self.board, self.rules = stage, side, position.board, position.rules
        self.platoons = dict(sorted(position.companies[side].platoons.items()))
        self.free = [letter for letter, platoon in self.platoons.items() if not platoon.consolidating]
        self.enemies, self.scenario = whereabouts(position, enemy_of(side)), position.definition
        self.middles = {letter: middle(list(each.tanks.values())) for letter, each in self.platoons.items()}
        self._moves: dict[tuple[str, Order], Moves] = {}
        self._plans: dict[tuple[Order | None, ...], Plan] = {}
        self._courses: dict[tuple[str, Order | None], Course] = {}

    def course(self, letter: str, order: Order | None) -> Course:
        """Its way is worked out with the other platoons off the board."""
        if (letter, order) not in self._courses:
            in_force = order or self.platoons[letter].order
            key = (
                letter,
                structs.replace(in_force, combat="engage_at_will"),
            )  # how it fights hardly alters its way
            if key not in self._moves:
                self._moves[key] = self._rehearsed({letter: order})[letter]
            self._courses[letter, order] = self._with_moves(letter, order, self._moves[key])
        return self._courses[letter, order]

    def plan(self, orders: Mapping[str, Order | None]) -> Plan:
        """Its ways allow for the platoons getting in each other's way."""
        given = {letter: orders.get(letter) if letter in self.free else None for letter in self.platoons}
        key = tuple(given.values())
        if key not in self._plans:
            ways = self._rehearsed(given)
            self._plans[key] = tuple(
                self._with_moves(letter, given[letter], ways[letter]) for letter in given
            )
        return self._plans[key]

    def orders_in(self, plan: Plan) -> Orders:
        return {letter: course.order for letter, course in zip(self.platoons, plan, strict=True)}

    def _with_moves(self, letter: str, order: Order | None, moves: Moves) -> Course:
        platoon = self.platoons[letter]
        in_force = order or platoon.order
        combat, speed = in_force.combat, speed_in_force(self.position, platoon, in_force)
        fires_first = combat in ("engage_at_will", "halt_and_engage")
        aim = self.position.aim_of(in_force) or NOWHERE
        return Course(
            order,
            moves,
            modifier(combat, speed),
            fires_first,
            combat == "evade",
            halts(combat, speed),
            aim,
            speed == "strategic",
        )

    def _rehearsed(self, orders: Mapping[str, Order | None]) -> dict[str, Moves]:
        position, enemy = self.position, enemy_of(self.side)
        own = {
            letter: structs.replace(each, tanks=dict(each.tanks), march=structs.replace(each.march))
            for letter, each in self.platoons.items()
            if letter in orders
        }
        near = [
            spot
            for spot in position.spots(enemy)
            if any(distance(spot, self.middles[letter]) <= 10 for letter in own)
        ]
        obstacles = {"A": Platoon(dict(enumerate(near, 1)))} if near else {}
        alone = structs.replace(position, companies={self.side: Company(own), enemy: Company(obstacles)})
        if position.carrier and position.carrier.side == enemy:
            alone.carrier = None
        events = rehearse(alone, self.side, {letter: order for letter, order in orders.items() if order})
        found: dict[str, Moves] = {letter: [[] for _ in range(len(events.moves) + 1)] for letter in orders}
        for impulse, moves in enumerate(events.moves, 1):
            for tank, spot in moves:
                found[tank.letter][impulse].append((self.stage.tanks.index(tank), spot))
        self.stage.work += 250 * len(orders) + 25 * sum(map(len, events.moves))
        return found

    def _nearest_enemy(self, letter: str) -> Hex:
        return min(self.enemies, key=lambda spot: distance(spot, self.middles[letter]))

    def _gap(self, letter: str) -> int:
        return steps_between(self.platoons[letter].tanks.values(), self._nearest_enemy(letter))

    def is_in_the_front(self, letter: str) -> bool:
        return self._gap(letter) <= self.rules.range + self.rules.tactical

    def _open_hex(self, start: Hex, way: Vector, steps: int) -> Hex:
        """Off the board or in a crater, it is the last open hex on the way there."""
        across, down = turned_east(self.side, way)
        spots = (shifted(start, (across * far, down * far)) for far in range(steps, 0, -1))
        return next((spot for spot in spots if self.board.is_open(spot)), start)

    @cached_property
    def goals(self) -> dict[str, Target]:
        """Where the scenario draws each platoon."""
        position, scenario, side = self.position, self.scenario, self.side
        holds, prize = holds_shared_out(position, side), nearest_prize(position, side)
        goals: dict[str, Target] = {}
        for letter in self.platoons:
            if scenario.exit_of(side):
                goals[letter] = "exit"
            elif scenario.flag and scenario.carry_of(side):
                goals[letter] = "flag"
            elif scenario.defends(side) and not holds:
                goals[letter] = self._in_the_way(letter)
            elif holds or scenario.at_limit != "score":
                goals[letter] = holds.get(letter) or prize
            elif position.quiet is UNSET:  # without rule 7.9, holding the centre wins nothing
                goals[letter] = self._nearest_enemy(letter)
            else:
                goals[letter] = self.board.open_centre
        return goals

    def _in_the_way(self, letter: str) -> Target:
        way_out = self.scenario.exit_of(enemy_of(self.side))
        if not way_out:
            return nearest_prize(self.position, enemy_of(self.side))
        away = min(way_out.away(self.board, self.middles[letter]), 4)
        return self.board.nearest(
            way_out.level_with(self.board, self._nearest_enemy(letter), away), self.board.open
        )

    @cached_property
    def duties(self) -> Orders:
        """What some platoons do in every opening plan: fetch a flag, bring it home, or stand guard."""
        duties: Orders = {}
        for spot in self.scenario.prizes_of(enemy_of(self.side)) if len(self.free) > 1 else ():
            letter = min(self.free, key=lambda each: steps_between(self.platoons[each].tanks.values(), spot))
            away = steps_between(self.platoons[letter].tanks.values(), spot)
            # A guard keeps the hex as its target, so that another tank steps on when one is lost.
            duties[letter] = Order(spot, "strategic" if away else "tactical", "box", "evade")
        if (flag := loose_flag_in(self.position)) and self.scenario.carry_of(self.side) and self.free:
            letter = min(self.free, key=lambda each: steps_between(self.platoons[each].tanks.values(), flag))
            duties[letter] = Order("flag", "strategic", self.platoons[letter].order.formation, "evade")
        for letter in self.free:
            if self.position.bears_flag(self.side, letter):
                duties[letter] = Order(self.scenario.home_of(self.side), "strategic", "column", "evade")
        return duties

    def habits(self) -> list[Orders]:
        """What a player who does not think would do: carry on, or slow down to fight, or fall on the nearest enemy."""
        slowed: Orders = {
            letter: structs.replace(platoon.order, speed="tactical", combat="halt_and_engage")
            for letter, platoon in self.platoons.items()
        }
        charge: Orders = {
            letter: self._advance(letter, self._nearest_enemy(letter), "halt_and_engage")
            for letter in self.free
        }
        return [{}, slowed | self.duties, charge | self.duties]

    def openings(self) -> list[Orders]:
        """Plans for the whole company, from which the search starts."""
        plans: list[Orders] = [
            {letter: self._advance(letter, self._abreast(letter), "halt_and_engage") for letter in self.free},
            {letter: self._advance(letter, self.goals[letter], "halt_and_engage") for letter in self.free},
            {letter: Order(self._dash(letter), "strategic", "line", "evade") for letter in self.free},
            {letter: Order(None, formation=self.platoons[letter].order.formation) for letter in self.free},
            {letter: self._advance(letter, self.goals[letter], "engage_at_will") for letter in self.free},
        ]
        # No change to one platoon would find these two, since only the whole company is enough.
        if home := nearest_prize(self.position, enemy_of(self.side)):
            plans.insert(2, {letter: self._hurry(letter, home, "halt_and_engage") for letter in self.free})
        if prize := nearest_prize(self.position, self.side):
            plans.insert(2, {letter: self._hurry(letter, prize, "engage_at_will") for letter in self.free})
        return [plan | self.duties for plan in plans]

    def _hurry(self, letter: str, spot: Hex, combat: Combat) -> Order:
        """At full speed until it is near enough to fight for the hex."""
        away = steps_between(self.platoons[letter].tanks.values(), spot)
        left_open = spot in self.scenario.prizes_of(self.side) and spot not in self.enemies
        if left_open or away > self.rules.tactical + self.rules.range:
            return Order(spot, "strategic", "box", "evade")
        return Order(spot, "tactical", "box", combat)

    def _abreast(self, letter: str) -> Target:
        """Its goal, moved aside so that the platoons keep out of each other's way."""
        goal = self.position.aim_of(Order(self.goals[letter]))
        if goal is None:
            return self.goals[letter]
        spot = shifted(goal, vector(middle(whereabouts(self.position, self.side)), self.middles[letter]))
        return spot if self.board.is_open(spot) else goal

    def _dash(self, letter: str) -> Target:
        """Only the nearest platoon need reach an objective."""
        goal = self.position.aim_of(Order(self.goals[letter]))
        nearest = goal and min(
            self.free, key=lambda each: steps_between(self.platoons[each].tanks.values(), goal)
        )
        return self.goals[letter] if letter == nearest else self._abreast(letter)

    def _advance(self, letter: str, target: Target, combat: Combat) -> Order:
        safe = self._gap(letter) > self.rules.strategic + self.rules.tactical + self.rules.range
        return Order(target, "strategic" if safe else "tactical", "line", combat)

    def alternatives(self, letter: str) -> list[Order]:
        """All that one platoon might do instead."""
        here, enemy, rules = self.middles[letter], self._nearest_enemy(letter), self.rules
        formation = self.platoons[letter].order.formation
        way = turned_east(self.side, FACINGS[nearest_facing(turned_east(self.side, vector(here, enemy)))])
        facing = nearest_facing(way)
        present = self.platoons[letter].order.facing or nearest_facing(
            turned_east(self.side, self.platoons[letter].march.heading)
        )
        may_fight = self._gap(letter) <= 2 * rules.strategic + rules.range
        shapes: tuple[Formation, ...] = ("line", "box")
        orders = [Order(None, formation=formation), Order(None, formation="line", facing=facing)]
        orders += [Order(None, formation="line", facing=each) for each in _FRONTS[self.side]]
        fast: list[Order] = []
        for target in self._targets(letter):
            orders += [Order(target, "tactical", shape) for shape in shapes]
            fast += [Order(target, "strategic", shape, "evade") for shape in shapes]
        for way in _WAYS:
            for spot in (self._open_hex(here, way, steps) for steps in (1, 2, rules.tactical)):
                orders += [Order(spot, "tactical", "line", facing=each) for each in (facing, present)]
            fast.append(Order(self._open_hex(here, way, rules.strategic), "strategic", formation, "evade"))
        if not may_fight:
            return list(dict.fromkeys([*orders[:2], *fast]))
        manners: tuple[Combat, ...] = (
            "halt_and_engage",
            "halt_and_engage",
            "halt_and_engage",
            "engage_at_will",
            "evade",
        )
        return [*(structs.replace(order, combat=combat) for order in orders for combat in manners), *fast]

    def _targets(self, letter: str) -> list[Target]:
        position, scenario, side, enemy = self.position, self.scenario, self.side, enemy_of(self.side)
        targets: list[Target] = [
            self.goals[letter],
            self._nearest_enemy(letter),
            middle(whereabouts(position, side)),
        ]
        targets += [
            *(hold.at for hold in scenario.holds),
            *scenario.prizes_of(side),
            *scenario.prizes_of(enemy),
        ]
        targets += [scenario.home_of(side), scenario.home_of(enemy)]
        targets += [
            spot
            for tank, spot in position.tanks(enemy)
            if tank.number == 1 and position.platoon(tank).has_flag
        ]
        if len(self.platoons[letter].tanks) <= 2:  # a small platoon can draw the fire of a large one
            targets.append(middle(self.enemies))
        return [target for target in dict.fromkeys(targets) if target]
