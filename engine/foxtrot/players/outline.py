"""Turns in outline, about twenty times quicker to play than the real thing.

An outline follows rule 5 for the fights and rule 7 for who has won, but calls no stalemate and brings on no
reinforcement: the position's value allows for those. It leaves movement to a subclass. A `Sketch` plays one turn
closely, and a `Playout` plays several roughly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.combat import DIE, halts, modifier
from engine.foxtrot.hexes import NOWHERE, Hex, distance
from engine.foxtrot.movement.impulse import IMPULSES
from engine.foxtrot.players.ground import fields_of_fire
from engine.foxtrot.players.value import Army, Judge, loose_flag_in
from engine.foxtrot.scenario.values import Capture
from engine.foxtrot.state import Combat, Position, Speed

Fight = tuple[list[int], list[int]]  # each side's tanks, its lead first
OWN, ENEMY = 0, 1
CHANCES = 499  # how many numbers from 0 to 1 stand for an outline's dice


@dataclass(frozen=True, slots=True)
class Manner:
    """What a speed and a combat parameter come to."""

    strategic: bool
    modifier: int
    fires_first: bool
    evades: bool
    halts: bool


@cache
def manner_of(speed: Speed, combat: Combat) -> Manner:
    fires_first = combat in ("engage_at_will", "halt_and_engage")
    return Manner(
        speed == "strategic", modifier(combat, speed), fires_first, combat == "evade", halts(combat, speed)
    )


@cache
def loss_chance(own: tuple[int, ...], fire: tuple[int, ...]) -> float:
    """Rule 5.5: the chance that a lead is lost, given the modifiers on its side and of those firing at it."""

    def at_most(total: int, modifiers: tuple[int, ...]) -> float:
        return prod(min(max(total - modifier, 0), DIE) / DIE for modifier in modifiers)

    return sum((at_most(t, own) - at_most(t - 1, own)) * (1 - at_most(t, fire)) for t in range(-2, DIE + 4))


class Stage:
    """A position made ready for outlines. Tanks and platoons go by index, with the player's own first."""

    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.sides = position, (side, enemy_of(side))
        self.platoons = [
            (each, letter) for each in self.sides for letter in sorted(position.companies[each].platoons)
        ]
        self.tanks = [tank for each in self.sides for tank, _ in position.tanks(each)]
        self.spots = [position.hex_of(tank) for tank in self.tanks]
        self.platoon_of = [self.platoons.index(tank[:2]) for tank in self.tanks]
        self.side_of = [self.sides.index(tank.side) for tank in self.tanks]
        self.tanks_of = [
            [tank for tank, its in enumerate(self.platoon_of) if its == platoon]
            for platoon in range(len(self.platoons))
        ]
        self.fire, self.judge = fields_of_fire(position.terrain, position.rules.range), Judge(position, side)
        self.scenario = scenario = position.definition
        self.captures = [
            [aim.at for aim in scenario.aims_of(each) if isinstance(aim, Capture)] for each in self.sides
        ]
        homes = map(scenario.home_of, self.sides)
        self.key_hexes = {position.flag, *homes, *(each.at for each in scenario.sites)} - {NOWHERE}
        self.carrier = self.tanks.index(position.carrier) if position.carrier in self.tanks else None
        self.with_flag = [  # platoons, by rule 7.6
            index
            for index, (each, letter) in enumerate(self.platoons)
            if position.companies[each].platoons[letter].has_flag
        ]
        self.work = 0  # in about microseconds, counted and not timed


class Outline:
    def __init__(self, stage: Stage, chances: Sequence[float] = ()) -> None:
        position = stage.position
        self.stage, self.chances, self.turn = stage, chances, position.turn
        self.manners: list[Manner] = []  # by platoon
        self.spots = list(stage.spots)
        self.at: tuple[dict[Hex, int], dict[Hex, int]] = {}, {}
        for tank, spot in enumerate(self.spots):
            self.at[stage.side_of[tank]][spot] = tank
        self.halted: set[int] = set()  # platoons
        self.armed: set[int] = set()  # the tanks that have their shot left, and are not evading
        self.attacks: set[tuple[int, int]] = set()  # a tank, and the platoon that it fired on
        self.wrecks: dict[int, Hex] = {}
        self.luck = [0.0, 0.0]  # the tanks that each side has lost fewer than average dice would cost it
        self.expected_losses = 0.0  # the player's own
        self.exited = [position.companies[side].exited for side in stage.sides]
        self.scores = [position.companies[side].score for side in stage.sides]
        self.quiet, self.eventful = position.quiet or 0, False  # rule 7.9
        self.flag, self.carrier, self.with_flag = loose_flag_in(position), stage.carrier, set(stage.with_flag)
        stage.work += 30 + len(self.spots)

    def _move(self, impulse: int) -> bool:
        """True if any tank tried to."""
        raise NotImplementedError

    def _play_turn(self) -> float | None:
        """If it ends the game: 1 for the player's win, and -1 for its loss."""
        self.halted, self.attacks, self.eventful = set(), set(), False
        platoon_of = self.stage.platoon_of
        self.armed = {
            tank for at in self.at for tank in at.values() if not self.manners[platoon_of[tank]].evades
        }
        fought = self._fight(0)
        for impulse in range(1, IMPULSES + 1):
            if moved := self._move(impulse):
                won = [self._claim(OWN), self._claim(ENEMY)]
                if any(won):
                    return won[OWN] - won[ENEMY]
            if moved or fought:
                fought = self._fight(impulse)
        return self._end_turn()

    def _end_turn(self) -> float | None:
        stage, scores = self.stage, self.scores
        claimed = [self._claim(OWN), self._claim(ENEMY)]
        if any(claimed):
            return claimed[OWN] - claimed[ENEMY]
        for side, aims in enumerate(stage.judge.aims):
            if points := sum(points for spot, points, _ in aims.holds if spot in self.at[side]):
                scores[side] += points
                self.eventful = True
        gone = [not (at or aims.to_come) for at, aims in zip(self.at, stage.judge.aims, strict=True)]
        needed = stage.scenario.points_to_win
        won = [
            gone[1 - side] or bool(needed and scores[side] >= max(needed, scores[1 - side]))
            for side in (OWN, ENEMY)
        ]
        if any(won):
            return won[OWN] - won[ENEMY]
        if self.turn == stage.position.turn_limit:
            return self._at_the_limit()
        self.turn += 1
        self.quiet = self.quiet + 1 if isinstance(stage.position.quiet, int) and not self.eventful else 0
        return None

    def _at_the_limit(self) -> float:
        own, enemy = self.stage.judge.aims
        if own.attacks or enemy.attacks:
            return enemy.attacks - own.attacks
        tanks = [len(at) - luck for at, luck in zip(self.at, self.luck, strict=True)]
        lead = 9 * (self.scores[OWN] - self.scores[ENEMY]) + (tanks[OWN] - tanks[ENEMY]) / 4
        return max(-1, min(1, lead))

    def _claim(self, side: int) -> bool:
        """Take any flag that the side has reached. True if it has won."""
        stage, at, aims = self.stage, self.at[side], self.stage.judge.aims[side]
        if carry := aims.carry:
            if (
                carry.by == "platoon"
                and carry.at in at
                and stage.platoon_of[at[carry.at]] not in self.with_flag
            ):
                self.with_flag.add(stage.platoon_of[at[carry.at]])
                self.eventful = True
            if carry.by == "tank" and self.flag in at:
                self.carrier, self.flag, self.eventful = at[self.flag], NOWHERE, True
            if aims.home in at and self._bears(at[aims.home]):
                return True
        if (
            aims.way_out
            and self.exited[side] >= aims.way_out.count
            and not (aims.way_out.every_survivor and (at or aims.to_come))
        ):
            return True
        return any(spot in at for spot in stage.captures[side])

    def _bears(self, tank: int) -> bool:
        return tank == self.carrier or self.stage.platoon_of[tank] in self.with_flag

    def _pairs(self, armed: set[int]) -> list[tuple[int, int, int]]:
        """The distance and each side's tank, wherever either has a shot at the other. The nearest come first."""
        fire, enemies = self.stage.fire, self.at[ENEMY]
        everyone = set(enemies)
        dangerous = {spot for spot, tank in enemies.items() if tank in armed}
        pairs = [
            (distance(spot, there), tank, enemies[there])
            for spot, tank in self.at[OWN].items()
            for there in fire[spot] & (everyone if tank in armed else dangerous)
        ]
        self.stage.work += 5 + len(self.at[OWN]) + 2 * len(pairs)
        return sorted(pairs)

    def _fights(self, manners: Sequence[Manner], armed: set[int]) -> list[Fight]:
        """Rules 5.2 to 5.4."""
        if not (armed and (pairs := self._pairs(armed))):
            return []
        platoon_of, attacks = self.stage.platoon_of, self.attacks
        eager = {tank for tank in armed if manners[platoon_of[tank]].fires_first}

        def may_fire(tank: int, target: int) -> bool:
            return tank in eager or (tank in armed and (target, platoon_of[tank]) in attacks)

        led_by: dict[int, Fight] = {}
        for _, ours, theirs in pairs:
            if ours not in led_by and theirs not in led_by:
                firing = [(a, platoon_of[b]) for a, b in ((ours, theirs), (theirs, ours)) if may_fire(a, b)]
                if firing:
                    led_by[ours] = led_by[theirs] = [ours], [theirs]
                    attacks.update(firing)
        choices: dict[int, list[int]] = {}
        for _, ours, theirs in pairs:
            if (ours in led_by) != (theirs in led_by):
                tank, lead = (theirs, ours) if ours in led_by else (ours, theirs)
                if may_fire(tank, lead):
                    choices.setdefault(tank, []).append(lead)
        for tank, leads in sorted(choices.items()):
            side = self.stage.side_of[tank]
            min([led_by[lead][side] for lead in leads], key=len).append(tank)
        return [fight for lead, fight in led_by.items() if lead == fight[OWN][0]]

    def _risks(self, fight: Fight, manners: Sequence[Manner]) -> tuple[float, float]:
        """The chance that each side's lead is lost."""
        ours, theirs = ([manners[self.stage.platoon_of[tank]] for tank in tanks] for tanks in fight)
        rolls = [tuple([manner.modifier for manner in side]) for side in (ours, theirs)]
        fire = [tuple([manner.modifier for manner in side if not manner.evades]) for side in (ours, theirs)]
        self.stage.work += 10
        return loss_chance(rolls[OWN], fire[ENEMY]), loss_chance(rolls[ENEMY], fire[OWN])

    def _fight(self, impulse: int) -> bool:
        fights = self._fights(self.manners, self.armed)
        for fight in fights:
            risks, platoon_of = self._risks(fight, self.manners), self.stage.platoon_of
            self.armed.difference_update(*fight)
            self.halted.update(
                platoon_of[tank] for side in fight for tank in side if self.manners[platoon_of[tank]].halts
            )
            self.expected_losses += risks[OWN]
            chance = self.chances[(fight[ENEMY][0] * 9 + impulse + 101 * self.turn) % CHANCES]
            for side, lost in ((OWN, chance < risks[OWN]), (ENEMY, chance > 1 - risks[ENEMY])):
                self.luck[side] += risks[side] - lost
                if lost:
                    self._destroy(fight[side][0], side)
        return bool(fights)

    def _destroy(self, tank: int, side: int) -> None:
        self.wrecks[tank] = self.spots[tank]
        if tank == self.carrier:
            self.carrier, self.flag = None, self.spots[tank]
        del self.at[side][self.spots[tank]]
        self.spots[tank], self.eventful = NOWHERE, True

    def armies(self) -> list[Army]:
        """As they stand, with the luck of the dice taken out as far as it can be."""
        armies = []
        for side, (at, aims) in enumerate(zip(self.at, self.stage.judge.aims, strict=True)):
            bearers = [spot for spot, tank in at.items() if self._bears(tank)] if aims.carry else []
            armies.append(
                Army(list(at), len(at) - self.luck[side], self.scores[side], self.exited[side], bearers)
            )
        waiting = [manner_of("tactical", "halt_and_engage")] * len(self.stage.platoons)
        for fight in self._fights(waiting, set(range(len(self.spots)))):
            risks = self._risks(fight, waiting)
            armies[OWN].first_volley += risks[ENEMY]
            armies[ENEMY].first_volley += risks[OWN]
        self.stage.work += 80 + 2 * len(self.spots)  # and for valuing them
        return armies
