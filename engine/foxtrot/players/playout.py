"""Several turns in outline, with each platoon keeping to a task.

Movement is rough. A platoon's leading tank takes the shortest way, and the others step the same way if they can.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import tanh
from typing import Literal

from engine.foxtrot.hexes import NOWHERE, Hex, crow_flight, distance
from engine.foxtrot.masks import mask_of, only, within
from engine.foxtrot.movement.impulse import impulses_for
from engine.foxtrot.players.ground import around, walks_to
from engine.foxtrot.players.outline import ENEMY, OWN, Outline, Stage, manner_of
from engine.foxtrot.players.value import Judge
from engine.foxtrot.scenario.values import Exit
from engine.foxtrot.state import Combat, Speed
from engine.foxtrot.victory import MIDFIELD, QUIET_TURNS

# A prize is whatever must be entered or picked up, and then home if it is to be carried. None is to hold.
Goal = Hex | Literal["prize", "exit", "enemy", "in the way"] | None

TURNS = 6
_CONFIDENCE = 0.7  # in log odds. It will fight better than it does here, so it need not gamble
_RAIDERS = 3  # fewer tanks than this are left to the guard
_BESIDE = 2  # hexes; this near a goal that a friend holds, a platoon has arrived


@dataclass(frozen=True)
class Task:
    """What a platoon is to do over the next few turns."""

    goal: Goal
    combat: Combat = "halt_and_engage"
    hurries: bool = True  # it evades at strategic speed until it is time to fight
    via: Hex = NOWHERE


Strategy = tuple[Task, ...]  # one for each of a side's platoons, in the order of their letters


@dataclass(slots=True)
class Leg:
    """What a task comes to in one turn."""

    goal: Hex
    walks: bytes
    speed: Speed
    combat: Combat
    arrived: bool
    detour: bool = False  # its goal is only a hex on the way


class Playout(Outline):
    def __init__(self, stage: Stage, tasks: Sequence[Task], chances: Sequence[float] = ()) -> None:
        super().__init__(stage, chances)
        self.tasks, self.rules = list(tasks), stage.position.rules
        self.tanks_of = [list(tanks) for tanks in stage.tanks_of]
        self.came_from = [NOWHERE] * len(self.spots)
        self.legs: dict[int, Leg] = {}
        self.slowed_until: dict[int, int] = {}  # by platoon, a turn

    def play(self, judge: Judge) -> float:
        """From -1 for a sure loss to 1 for a sure win. The judge must look `TURNS` ahead."""
        for _ in range(TURNS):
            self.set_off()
            if (result := self._play_turn()) is not None:
                return result
        own, enemy = self.armies()
        return tanh((judge.value(own, enemy, self.flag, min(self.quiet, QUIET_TURNS - 1)) + _CONFIDENCE) / 2)

    def set_off(self) -> None:
        """Work out each platoon's leg for the coming turn."""
        self.masks = [mask_of(at) for at in self.at]
        self.legs = {platoon: self._leg(platoon) for platoon, tanks in enumerate(self.tanks_of) if tanks}
        self.manners = [manner_of("tactical", "evade")] * len(self.tasks)
        for platoon, leg in self.legs.items():
            self.manners[platoon] = manner_of(leg.speed, leg.combat)
        self.stage.work += 12 * len(self.legs)

    def _leg(self, platoon: int) -> Leg:
        stage, tanks = self.stage, self.tanks_of[platoon]
        side, terrain = stage.side_of[tanks[0]], stage.position.terrain
        bears = platoon in self.with_flag or self.carrier in tanks
        bore = platoon in stage.with_flag or stage.carrier in stage.tanks_of[platoon]
        if bears and not bore and (self.tasks[platoon].goal == "prize" or self.carrier in tanks):
            self.tasks[platoon] = Task("prize", "evade")
        task = self.tasks[platoon]
        spots = [
            self.spots[tank]
            for tank in ([self.carrier] if self.carrier in tanks else tanks)
            if tank is not None
        ]
        aims = stage.judge.aims[side]
        goal = aims.home if bears and task.goal == "prize" else self._goal(task, side, spots[len(spots) // 2])
        walks = aims.to_edge if task.goal == "exit" else walks_to(terrain, only(goal))
        lead = min(spots, key=walks.__getitem__)
        away = walks[lead]
        if task.goal != "exit" and (not away or (away <= _BESIDE and goal in self.at[side] and not bears)):
            evades = task.combat == "evade" and not away
            return Leg(goal, walks, "tactical", "evade" if evades else self._at_rest(task), arrived=True)
        speed, combat = self._pace(task, side, lead, away, goal in self.at[1 - side])
        if task.via and away > walks[task.via] + 1 and distance(lead, task.via) > 3:
            return Leg(task.via, walks_to(terrain, only(task.via)), speed, combat, False, detour=True)
        return Leg(goal, walks, speed, combat, arrived=False)

    def _at_rest(self, task: Task) -> Combat:
        return "halt_and_engage" if task.hurries else task.combat

    def _goal(self, task: Task, side: int, here: Hex) -> Hex:
        aims, board = self.stage.judge.aims[side], self.stage.position.board
        if task.goal == "prize":
            flag = self.flag if self.carrier is None else self.spots[self.carrier]
            prizes = [spot for spot, _ in aims.prizes]
            return (aims.carry and flag) or min(prizes, key=lambda spot: distance(here, spot), default=here)
        if task.goal == "exit" and aims.way_out:
            return aims.way_out.level_with(board, here, 0)
        if task.goal == "enemy":
            return min(self.at[1 - side], key=lambda spot: distance(here, spot), default=here)
        if task.goal == "in the way" and self.at[1 - side]:
            return (
                self._before_the_edge(aims.enemy_way_out, side, here)
                if aims.enemy_way_out
                else self._before_the_post(side)
            )
        return task.goal if isinstance(task.goal, int) else here

    def _before_the_edge(self, way_out: Exit, side: int, here: Hex) -> Hex:
        board = self.stage.position.board
        enemy = min(self.at[1 - side], key=lambda spot: distance(here, spot))
        spot = way_out.level_with(board, enemy, min(way_out.away(board, here), 4))
        return next(filter(board.is_open, (spot, *around(spot, self.stage.sides[OWN]))), here)

    def _before_the_post(self, side: int) -> Hex:
        """The centre, unless the enemy is going round it. Then it is well down the enemy's way to the post."""
        stage = self.stage
        aims, centre = stage.judge.aims[1 - side], stage.position.board.open_centre
        post, walks = aims.prizes[0]
        spot = sorted(self.at[1 - side], key=walks.__getitem__)[:_RAIDERS][-1]
        if self.quiet >= QUIET_TURNS // 2 or aims.to_centre[spot] <= MIDFIELD + 2:
            return centre
        for _ in range(min(walks[spot] // 2 + 3, walks[spot] - 2)):
            spot = min(
                around(spot, stage.sides[OWN]), key=lambda near: (walks[near], crow_flight(near, post))
            )
        return spot

    def _pace(self, task: Task, side: int, lead: Hex, away: int, guarded: bool) -> tuple[Speed, Combat]:
        rules, limit = self.rules, self.stage.position.turn_limit
        if not task.hurries:
            return "tactical", task.combat
        reach = rules.range + rules.tactical
        if task.goal == "exit" and limit and away >= (limit - self.turn - 1) * (rules.strategic - 2):
            fights = False
        elif task.combat == "evade":
            fights = guarded and away < reach and task.goal != "exit"
        elif task.combat == "engage_at_will":
            fights = away <= reach or bool(within(rules.range + 1, lead) & self.masks[1 - side])
        else:
            fights = away <= rules.tactical or bool(
                within(reach + rules.tactical, lead) & self.masks[1 - side]
            )
        if not fights:
            return "strategic", "evade"
        return "tactical", "engage_at_will" if task.combat == "evade" else task.combat

    def _move(self, impulse: int) -> bool:
        due = [
            platoon
            for platoon, leg in self.legs.items()
            if platoon not in self.halted and self.tanks_of[platoon]
            if not (leg.arrived and leg.goal in self.at[self.stage.side_of[self.tanks_of[platoon][0]]])
            if impulse in impulses_for(self.rules.hexes_a_turn(self._real_speed(platoon)))
        ]
        wanted: tuple[set[Hex], set[Hex]] = set(), set()
        for platoon in due:
            tanks, leg = self.tanks_of[platoon], self.legs[platoon]
            tanks.sort(key=lambda tank: (tank != self.carrier, leg.walks[self.spots[tank]]))
            if leg.walks[self.spots[tanks[0]]] == 1:
                wanted[self.stage.side_of[tanks[0]]].add(leg.goal)
        contested = wanted[OWN] & wanted[ENEMY]  # rule 4.5
        return sum(self._advance(platoon, contested) for platoon in reversed(due)) > 0

    def _real_speed(self, platoon: int) -> Speed:
        """Losses open gaps in a platoon, and it must wait to close them (rules 4.4 and 6.1)."""
        if self.turn <= self.slowed_until.get(platoon, 0) and len(self.tanks_of[platoon]) > 2:
            return "tactical"
        return self.legs[platoon].speed

    def _advance(self, platoon: int, contested: set[Hex]) -> bool:
        tanks, leg, spots, seen_by = (
            self.tanks_of[platoon],
            self.legs[platoon],
            self.spots,
            self.stage.sides[OWN],
        )
        side, walks, way = self.stage.side_of[tanks[0]], leg.walks, None
        friends, enemies = self.at[side], self.at[1 - side]
        leaves = self.tasks[platoon].goal == "exit" and not leg.detour
        self.stage.work += 6 + len(tanks)
        for tank in list(tanks):
            here = spots[tank]
            if leaves and not walks[here]:
                self._leave(tank, side)
                continue
            near = around(here, seen_by)
            to = NOWHERE if way is None else near[way]
            if walks[to] > walks[here] or to in friends or to in enemies:
                to = self._next_hex(tank, leg, near, contested)
            if to:
                way = near.index(to) if way is None else way
                del friends[here]
                if to in friends:
                    friends[here] = friends[to]
                    spots[friends[here]] = here
                friends[to], spots[tank], self.came_from[tank] = tank, to, here
        if tanks and not leaves:
            away = walks[spots[tanks[0]]]
            leg.arrived = not away or (away <= _BESIDE and leg.goal in friends and not self._bears(tanks[0]))
        return way is not None

    def _next_hex(self, tank: int, leg: Leg, near: Sequence[Hex], contested: set[Hex]) -> Hex:
        """Onward if there is room, or else through a friend, or else along the enemy's front."""
        side, walks = self.stage.side_of[tank], leg.walks
        friends, enemies, away = self.at[side], self.at[1 - side], walks[self.spots[tank]]
        onward = [spot for spot in near if walks[spot] < away and spot not in enemies]
        if onward:
            choices = [spot for spot in onward if spot not in friends and spot not in contested] or [
                spot for spot in onward if spot in friends and self._gives_way(friends[spot], tank)
            ]
        else:
            choices = [
                spot
                for spot in near
                if walks[spot] == away and spot != self.came_from[tank]
                if spot not in friends and spot not in enemies and not (away == 1 and leg.goal in enemies)
            ]
        self.stage.work += 4
        return min(choices, key=lambda spot: crow_flight(spot, leg.goal), default=NOWHERE)

    def _gives_way(self, friend: int, tank: int) -> bool:
        platoon_of = self.stage.platoon_of
        if self._bears(friend) or self._bears(tank):
            return not self._bears(friend)
        elsewhere = self.legs[platoon_of[friend]].goal != self.legs[platoon_of[tank]].goal
        return elsewhere and self.spots[friend] not in self.stage.key_hexes

    def _leave(self, tank: int, side: int) -> None:
        super()._destroy(tank, side)
        self.tanks_of[self.stage.platoon_of[tank]].remove(tank)
        self.exited[side] += 1

    def _destroy(self, tank: int, side: int) -> None:
        super()._destroy(tank, side)
        platoon = self.stage.platoon_of[tank]
        self.tanks_of[platoon].remove(tank)
        self.slowed_until[platoon] = self.turn
