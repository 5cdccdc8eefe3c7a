"""The orders that are worth trying for each of a side's platoons, and the ways that they would go."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import get_args

from msgspec import structs

from engine.foxtrot.board import Side, enemy_of, turned_east
from engine.foxtrot.hexes import NOWHERE, STEPS, Hex, Vector, distance, shifted, vector
from engine.foxtrot.players.aims import facing_toward, middle, steps_between, whereabouts
from engine.foxtrot.players.ground import around
from engine.foxtrot.players.outline import Stage, manner_of
from engine.foxtrot.players.playout import Leg, Playout, Strategy, Task
from engine.foxtrot.players.sketch import Course, Errand, Moves, Plan
from engine.foxtrot.players.strategies import Strategies
from engine.foxtrot.state import (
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
# How often each is tried.
_MANNERS: dict[Combat, int] = {"halt_and_engage": 5, "engage_at_will": 1, "evade": 1}
_FRONTS: dict[Side, tuple[Facing, ...]] = {
    "blue": ("north", "northeast", "east", "southeast"),
    "red": ("north", "northwest", "west", "southwest"),
}


class Repertoire:
    def __init__(self, stage: Stage, side: Side, strategy: Strategy = ()) -> None:
        position = self.position = stage.position
        self.stage, self.side, self.board, self.rules = stage, side, position.board, position.rules
        self.platoons = dict(sorted(position.companies[side].platoons.items()))
        self.free = [letter for letter, platoon in self.platoons.items() if not platoon.consolidating]
        self.enemies, self.scenario = whereabouts(position, enemy_of(side)), position.definition
        self.middles = {letter: middle(list(each.tanks.values())) for letter, each in self.platoons.items()}
        self.strategies = Strategies(position, side)
        self.strategy = strategy or self.strategies.usual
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
        manner = manner_of(speed_in_force(self.position, platoon, in_force), in_force.combat)
        return Course(order, moves, manner, self.position.aim_of(in_force) or NOWHERE)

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
        self.stage.work += 130 + 250 * len(orders) + 25 * sum(map(len, events.moves))
        return found

    def _nearest_enemy(self, letter: str) -> Hex:
        return min(self.enemies, key=lambda spot: distance(spot, self.middles[letter]))

    def _gap(self, letter: str) -> int:
        return steps_between(self.platoons[letter].tanks.values(), self._nearest_enemy(letter))

    def may_fight(self, letter: str) -> bool:
        """An enemy that comes at strategic speed shoots too badly to count."""
        return self._gap(letter) <= self.rules.strategic + self.rules.tactical + self.rules.range

    def is_in_the_front(self, letter: str) -> bool:
        return self._gap(letter) <= self.rules.range + self.rules.tactical

    def _open_hex(self, start: Hex, way: Vector, steps: int) -> Hex:
        """Off the board or in a crater, it is the last open hex on the way there."""
        across, down = turned_east(self.side, way)
        spots = (shifted(start, (across * far, down * far)) for far in range(steps, 0, -1))
        return next((spot for spot in spots if self.board.is_open(spot)), start)

    def legs(self, strategy: Strategy) -> dict[str, Leg]:
        """What each platoon's task comes to this turn."""
        tasks = dict(zip(self.platoons, strategy, strict=True))
        platoons = self.stage.platoons
        playout = Playout(
            self.stage, [tasks[letter] if side == self.side else Task(None) for side, letter in platoons]
        )
        playout.set_off()
        return {letter: playout.legs[platoons.index((self.side, letter))] for letter in tasks}

    def orders_for(self, strategy: Strategy, abreast: bool = False) -> Orders:
        """`abreast` moves the goals of the fighting platoons aside, so that they keep out of each other's way."""
        orders: Orders = {}
        for (letter, leg), task in zip(self.legs(strategy).items(), strategy, strict=True):
            fights = task.combat == "halt_and_engage"
            # A box gets further than a line, which forms up on the way.
            formation: Formation = "line" if leg.speed == "tactical" and task.combat != "evade" else "box"
            target: Target = leg.goal
            if task.goal is None:
                target, formation = None, self.platoons[letter].order.formation
            elif leg.detour:
                target = self._round_by(letter, leg, replace(task, via=NOWHERE))
            elif task.goal == "exit":
                target = "exit"
            elif leg.goal == self.position.flag:
                target = "flag"
            elif fights and abreast:
                target = self._abreast(letter, leg.goal)
            orders[letter] = Order(target, leg.speed, formation, leg.combat)
        return orders

    def _round_by(self, letter: str, detour: Leg, direct: Task) -> Hex:
        """The hex to go round by, or one beyond it if the platoon would be there with moves to spare."""
        onward, spot = self.legs((direct,) * len(self.platoons))[letter].walks, detour.goal
        for _ in range(self.rules.hexes_a_turn(detour.speed) - detour.walks[self.middles[letter]]):
            spot = min((spot, *around(spot, self.side)), key=onward.__getitem__)
        return spot

    def _abreast(self, letter: str, goal: Hex) -> Hex:
        spot = shifted(goal, vector(middle(whereabouts(self.position, self.side)), self.middles[letter]))
        near = (spot, *around(spot, self.side)) if spot else ()
        return next(filter(self.board.is_open, near), goal)

    def habits(self) -> list[Orders]:
        """What a player who does not think would do: carry on, or slow down to fight, or fall on the nearest enemy."""
        strategies = self.strategies
        planned = self.orders_for(strategies.going_on())
        bearers = {each: planned[each] for each in self.free if self.position.bears_flag(self.side, each)}
        slowed: Orders = {
            letter: structs.replace(platoon.order, speed="tactical", combat="halt_and_engage")
            for letter, platoon in self.platoons.items()
            if platoon.order.speed == "strategic"
        }
        return [bearers, slowed | bearers, self.orders_for(strategies.all(Task("enemy")))]

    def openings(self) -> list[Orders]:
        """Ways to follow its strategy, from which the search starts."""
        direct = self.orders_for(self.strategy)
        tasks = dict(zip(self.platoons, self.strategy, strict=True))
        fighting = [letter for letter in self.free if tasks[letter].combat == "halt_and_engage"]
        holding = {
            letter: Order(None, formation=self.platoons[letter].order.formation) for letter in fighting
        }
        unchanged = dict.fromkeys(fighting)
        as_formed: Orders = {
            letter: order and structs.replace(order, formation=self.platoons[letter].order.formation)
            for letter, order in direct.items()
        }
        pressing = tuple(
            replace(task, combat="engage_at_will") if letter in fighting else task
            for letter, task in tasks.items()
        )
        openings = [
            self.orders_for(self.strategy, abreast=True),
            direct | holding,
            direct,
            direct | unchanged,
            as_formed,
        ]
        return openings if self.strategies.flag_is_under_fire else [*openings, self.orders_for(pressing)]

    def errands(self) -> list[Errand]:
        """Where the strategy wants each platoon to get to."""
        errands, friends = [], self.position.spots(self.side)
        for (letter, leg), task in zip(self.legs(self.strategy).items(), self.strategy, strict=True):
            taken = leg.goal in friends and leg.goal not in self.platoons[letter].tanks.values()
            crowded = taken and not self.position.bears_flag(self.side, letter)
            if task.combat != "halt_and_engage":
                errands.append(Errand(leg.walks, urgent=True, near_enough=self.rules.range if crowded else 0))
            else:
                # Points are lost every turn, so it must come up to a scoring hex even if the fight there is even.
                scores = any(hold.at == leg.goal for hold in self.scenario.holds)
                errands.append(Errand(leg.walks, urgent=scores, near_enough=self.rules.range + 1))
        return errands

    @cached_property
    def planned(self) -> Orders:
        return self.orders_for(self.strategy)

    def alternatives(self, letter: str) -> list[Order]:
        """All that one platoon might do instead."""
        here, enemy, rules = self.middles[letter], self._nearest_enemy(letter), self.rules
        formation = self.platoons[letter].order.formation
        facing = facing_toward(self.side, here, enemy)
        present = self.platoons[letter].order.facing or nearest_facing(
            turned_east(self.side, self.platoons[letter].march.heading)
        )
        shapes: tuple[Formation, ...] = ("line", "box")
        orders = [Order(None, formation=formation), Order(None, formation="line", facing=facing)]
        orders += [Order(None, formation="line", facing=each) for each in _FRONTS[self.side]]
        planned = self.planned[letter]
        assert planned
        fast = [structs.replace(planned, formation=shape) for shape in get_args(Formation)]
        if letter in self.strategies.wall:
            return [planned]
        has_an_errand = letter in self.strategies.duties or letter in self.strategies.called_home
        if has_an_errand and planned.speed == "strategic":
            return fast  # what its errand is worth shows too late for one turn's search to see
        for target in self._targets(letter, planned.target):
            orders += [Order(target, "tactical", shape) for shape in shapes]
            fast += [Order(target, "strategic", shape, "evade") for shape in shapes]
        for way in _WAYS:
            for spot in (self._open_hex(here, way, steps) for steps in (1, 2, rules.tactical)):
                orders += [Order(spot, "tactical", "line", facing=each) for each in (facing, present)]
            fast.append(Order(self._open_hex(here, way, rules.strategic), "strategic", formation, "evade"))
        if not self.may_fight(letter):
            return list(dict.fromkeys(fast if planned.speed == "strategic" else [*orders[:2], *fast]))
        # A dash under fire seldom pays, so it is tried only where the strategy leads.
        dashes = fast[: len(get_args(Formation))]
        manners = [combat for combat, times in _MANNERS.items() for _ in range(times)]
        return [*(structs.replace(order, combat=combat) for order in orders for combat in manners), *dashes]

    def _targets(self, letter: str, goal: Target) -> list[Target]:
        position, scenario, side, enemy = self.position, self.scenario, self.side, enemy_of(self.side)
        targets: list[Target] = [
            goal,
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
