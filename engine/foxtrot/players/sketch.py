"""A turn in outline, about twenty times quicker to play than the real thing.

Each platoon's way is worked out once by the real rules, as if nobody else moved. A sketch then plays any orders
against any others by running the tanks along those ways. It follows rule 5 for the fights, but a tank that finds
its way blocked only waits, and does not steer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import prod

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.combat import DIE
from engine.foxtrot.hexes import NOWHERE, Hex, distance, neighbours
from engine.foxtrot.players.ground import fields_of_fire
from engine.foxtrot.players.value import VICTORY, Army, Judge, loose_flag_in
from engine.foxtrot.scenario.values import Capture, Carry
from engine.foxtrot.state import Order, Position
from engine.foxtrot.victory import QUIET_TURNS

Moves = list[list[tuple[int, Hex]]]  # for each impulse from 0: a tank's index, and where it goes
Fight = tuple[list[int], list[int]]  # each side's tanks, its lead first
OWN, ENEMY = 0, 1
_CAUTION = 0.25  # it can pick its fights, so an even one wastes a tank that could have had better odds
_PATIENCE = 20  # turns, after which it takes an even fight, as it always does if it must win in time
CHANCES = 499  # how many numbers from 0 to 1 stand for a sketch's dice


@dataclass(eq=False, slots=True)
class Course:
    """One platoon's order, and the way that it would go."""

    order: Order | None  # None carries on
    moves: Moves
    modifier: int
    fires_first: bool
    evades: bool
    halts: bool
    aim: Hex
    strategic: bool = False

    def does_as(self, other: "Course") -> bool:
        return (self.moves, self.modifier, self.halts) == (other.moves, other.modifier, other.halts)


Plan = tuple[Course, ...]  # one for each of a side's platoons, in the order of their letters
_WAITING = Course(None, [], 1, fires_first=True, evades=False, halts=True, aim=NOWHERE)


@cache
def loss_chance(own: tuple[int, ...], fire: tuple[int, ...]) -> float:
    """Rule 5.5: the chance that a lead is lost, given the modifiers on its side and of those firing at it."""

    def at_most(total: int, modifiers: tuple[int, ...]) -> float:
        return prod(min(max(total - modifier, 0), DIE) / DIE for modifier in modifiers)

    return sum((at_most(t, own) - at_most(t - 1, own)) * (1 - at_most(t, fire)) for t in range(-2, DIE + 4))


class Stage:
    """A position made ready for sketches. Tanks and platoons go by index, with the player's own first."""

    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.sides = position, (side, enemy_of(side))
        self.platoons = [
            (each, letter) for each in self.sides for letter in sorted(position.companies[each].platoons)
        ]
        self.tanks = [tank for each in self.sides for tank, _ in position.tanks(each)]
        self.spots = [position.hex_of(tank) for tank in self.tanks]
        self.platoon_of = [self.platoons.index(tank[:2]) for tank in self.tanks]
        self.side_of = [self.sides.index(tank.side) for tank in self.tanks]
        self.fire, self.judge = fields_of_fire(position.terrain, position.rules.range), Judge(position, side)
        scenario = position.definition
        self.captures = [
            [aim.at for aim in scenario.aims_of(each) if isinstance(aim, Capture)] for each in self.sides
        ]
        self.carries: list[Carry | None] = [scenario.carry_of(each) for each in self.sides]
        self.key_hexes = {each.at for each in scenario.sites} | {
            position.flag,
            *map(scenario.home_of, self.sides),
        }
        self.work = 0  # in about microseconds, counted and not timed

    def play(self, own: Plan, enemy: Plan, chances: Sequence[float]) -> float:
        """What the turn is worth to the player, with the luck of the dice taken out as far as it can be."""
        return Sketch(self, (*own, *enemy), chances).play()


class Sketch:
    def __init__(self, stage: Stage, courses: Sequence[Course], chances: Sequence[float]) -> None:
        position = stage.position
        self.stage, self.courses, self.chances = stage, courses, chances
        self.spots = list(stage.spots)
        self.at: tuple[dict[Hex, int], dict[Hex, int]] = {}, {}
        for tank, spot in enumerate(self.spots):
            self.at[stage.side_of[tank]][spot] = tank
        self.halted: set[int] = set()  # platoons
        self.blocked: set[int] = set()  # tanks
        self.spent: set[int] = set()
        self.attacks: set[tuple[int, int]] = set()  # a tank, and the platoon that it fired on
        self.luck, self.exited, self.quiet = (
            [0.0, 0.0],
            [position.companies[s].exited for s in stage.sides],
            True,
        )
        self.expected_losses = 0.0  # the player's own
        self.flag = loose_flag_in(position)
        self.carrier = stage.tanks.index(position.carrier) if position.carrier in stage.tanks else None
        self.raiders = {
            index
            for index, (side, letter) in enumerate(stage.platoons)
            if position.companies[side].platoons[letter].has_flag
        }
        stage.work += 50 + 2 * len(self.spots)

    def play(self) -> float:
        fought = self._fight(0)
        for impulse in range(1, len(self.courses[0].moves) if self.courses else 0):
            if moved := self._move(impulse):
                won = [self._claim(OWN), self._claim(ENEMY)]
                if any(won):
                    return VICTORY * (won[OWN] - won[ENEMY])
            if moved or fought:
                fought = self._fight(impulse)
        return self._worth()

    def _move(self, impulse: int) -> bool:
        spots, side_of = self.spots, self.stage.side_of
        wanted: tuple[list[tuple[int, Hex]], list[tuple[int, Hex]]] = [], []
        for platoon, course in enumerate(self.courses):
            if platoon not in self.halted:
                for move in course.moves[impulse] or self._last_step(platoon, impulse):
                    if spots[move[0]] and move[0] not in self.blocked:
                        wanted[side_of[move[0]]].append(move)
        if not (wanted[OWN] or wanted[ENEMY]):
            return False
        barred = [
            {*self.at[1 - side], *(to for _, to in wanted[1 - side])} - {NOWHERE} for side in (OWN, ENEMY)
        ]
        for side, at in enumerate(self.at):
            self.blocked.update(tank for tank, to in wanted[side] if to in barred[side])
            self._step([move for move in wanted[side] if move[0] not in self.blocked], at, side)
        self.stage.work += len(wanted[OWN]) + len(wanted[ENEMY])
        return True

    def _step(self, moves: list[tuple[int, Hex]], at: dict[Hex, int], side: int) -> None:
        """A tank whose hex a friend has taken squeezes in beside it."""
        for tank, _ in moves:
            del at[self.spots[tank]]
        for tank, to in moves:
            if to in at:
                # In the player's own terms, so that Red plays as Blue's mirror image.
                as_seen = partial(self.stage.position.board.facing_east, self.stage.sides[OWN])
                room = (self.spots[tank], *sorted(neighbours(self.spots[tank]), key=as_seen))
                ground, enemies = self.stage.fire[self.spots[tank]], self.at[1 - side]
                to = next(
                    (spot for spot in room if spot in ground and spot not in at and spot not in enemies),
                    NOWHERE,
                )
                self.luck[side] -= not to  # there is no room in the sketch, but the tank is not lost
            elif not to:
                self.exited[side] += 1
                self.quiet = False
            self.spots[tank] = to
            if to:
                at[to] = tank

    def _last_step(self, platoon: int, impulse: int) -> Iterator[tuple[int, Hex]]:
        """A platoon's way ends beside an objective that the enemy held. It goes on once that is free."""
        stage, aim = self.stage, self.courses[platoon].aim
        due = self.courses[platoon].strategic or impulse % 2 == 0
        if aim in stage.key_hexes and due and aim not in self.at[OWN] and aim not in self.at[ENEMY]:
            beside = [at[spot] for at in self.at for spot in neighbours(aim) if spot in at]
            for tank in sorted(tank for tank in beside if stage.platoon_of[tank] == platoon)[:1]:
                self.blocked.discard(tank)
                yield tank, aim

    def _claim(self, side: int) -> bool:
        """Take any flag that the side has reached. True if it has won."""
        stage, at, aims = self.stage, self.at[side], self.stage.judge.aims[side]
        if carry := stage.carries[side]:
            if (
                carry.by == "platoon"
                and carry.at in at
                and stage.platoon_of[at[carry.at]] not in self.raiders
            ):
                self.raiders.add(stage.platoon_of[at[carry.at]])
                self.quiet = False
            if carry.by == "tank" and self.flag in at:
                self.carrier, self.flag, self.quiet = at[self.flag], NOWHERE, False
            if aims.home in at and self._bears(at[aims.home]):
                return True
        if (
            aims.way_out
            and self.exited[side] >= aims.way_out.count
            and not (aims.way_out.every_survivor and at)
        ):
            return True
        return any(spot in at for spot in stage.captures[side])

    def _bears(self, tank: int) -> bool:
        return tank == self.carrier or self.stage.platoon_of[tank] in self.raiders

    def _fights(self, courses: Sequence[Course]) -> list[Fight]:
        """Rules 5.2 to 5.4."""
        fire, platoon_of, spent, enemies = self.stage.fire, self.stage.platoon_of, self.spent, self.at[ENEMY]
        everyone = set(enemies)
        unspent = {spot for spot, tank in enemies.items() if tank not in spent} if spent else everyone
        pairs = [
            (distance(spot, there), tank, enemies[there])
            for spot, tank in self.at[OWN].items()
            for there in fire[spot] & (unspent if tank in spent else everyone)
        ]
        self.stage.work += len(self.at[OWN]) + 2 * len(pairs)
        if not pairs:
            return []
        pairs.sort()

        def may_fire(tank: int, target: int) -> bool:
            course = courses[platoon_of[tank]]
            if tank in spent or course.evades:
                return False
            return course.fires_first or (target, platoon_of[tank]) in self.attacks

        led_by: dict[int, Fight] = {}
        for _, ours, theirs in pairs:
            if (
                ours not in led_by
                and theirs not in led_by
                and (may_fire(ours, theirs) or may_fire(theirs, ours))
            ):
                led_by[ours] = led_by[theirs] = [ours], [theirs]
                self.attacks.update(
                    (a, platoon_of[b]) for a, b in ((ours, theirs), (theirs, ours)) if may_fire(a, b)
                )
        choices: dict[int, list[int]] = {}
        for _, ours, theirs in pairs if led_by else ():
            if (ours in led_by) != (theirs in led_by):
                tank, lead = (theirs, ours) if ours in led_by else (ours, theirs)
                if may_fire(tank, lead):
                    choices.setdefault(tank, []).append(lead)
        for tank, leads in sorted(choices.items()):
            side = self.stage.side_of[tank]
            min((led_by[lead][side] for lead in leads), key=len).append(tank)
        return [fight for lead, fight in led_by.items() if lead == fight[OWN][0]]

    def _risks(self, fight: Fight, courses: Sequence[Course]) -> tuple[float, float]:
        """The chance that each side's lead is lost."""
        ours, theirs = ([courses[self.stage.platoon_of[tank]] for tank in tanks] for tanks in fight)
        rolls = [tuple([course.modifier for course in side]) for side in (ours, theirs)]
        fire = [tuple([course.modifier for course in side if not course.evades]) for side in (ours, theirs)]
        self.stage.work += 10
        return loss_chance(rolls[OWN], fire[ENEMY]), loss_chance(rolls[ENEMY], fire[OWN])

    def _fight(self, impulse: int) -> bool:
        fights = self._fights(self.courses)
        for fight in fights:
            risks, platoon_of = self._risks(fight, self.courses), self.stage.platoon_of
            self.spent.update(*fight)
            self.halted.update(
                platoon_of[tank] for side in fight for tank in side if self.courses[platoon_of[tank]].halts
            )
            self.expected_losses += risks[OWN]
            chance = self.chances[(fight[ENEMY][0] * 9 + impulse) % CHANCES]
            for side, lost in ((OWN, chance < risks[OWN]), (ENEMY, chance > 1 - risks[ENEMY])):
                self.luck[side] += risks[side] - lost
                if lost:
                    self._destroy(fight[side][0], side)
        return bool(fights)

    def _destroy(self, tank: int, side: int) -> None:
        if tank == self.carrier:
            self.carrier, self.flag = None, self.spots[tank]
        del self.at[side][self.spots[tank]]
        self.spots[tank], self.quiet = NOWHERE, False

    def armies(self, scoring: bool = True) -> list[Army]:
        stage, armies = self.stage, []
        for side, at in enumerate(self.at):
            score = stage.position.companies[stage.sides[side]].score
            points = sum(points for spot, points, _ in stage.judge.aims[side].holds if spot in at and scoring)
            bearers = [spot for spot, tank in at.items() if self._bears(tank)] if stage.carries[side] else []
            armies.append(
                Army(list(at), len(at) - self.luck[side], score + points, self.exited[side], bearers)
            )
            self.quiet = self.quiet and not points
        self.spent = set()
        waiting = [_WAITING] * len(stage.platoons)
        for fight in self._fights(waiting):
            risks = self._risks(fight, waiting)
            armies[OWN].first_volley += risks[ENEMY]
            armies[ENEMY].first_volley += risks[OWN]
        return armies

    def _worth(self) -> float:
        judge, position, armies = self.stage.judge, self.stage.position, self.armies()
        gone = [not (army.spots or aims.to_come) for army, aims in zip(armies, judge.aims, strict=True)]
        needed = position.definition.points_to_win
        won = [
            self._claim(side)
            or gone[1 - side]
            or bool(needed and armies[side].score >= max(needed, armies[1 - side].score))
            for side in (OWN, ENEMY)
        ]
        if any(won):
            return VICTORY * (self._claim(OWN) - self._claim(ENEMY) or won[OWN] - won[ENEMY])
        if judge.turns_left <= 0:
            return VICTORY * self._at_the_limit(armies)
        quiet = position.quiet + 1 if self.quiet and isinstance(position.quiet, int) else 0
        if not judge.aims[OWN].attacks and position.turn < _PATIENCE:
            armies[OWN].tanks -= _CAUTION * self.expected_losses
            armies[ENEMY].first_volley *= 1 + _CAUTION
        worth = judge.value(
            armies[OWN], armies[ENEMY], self.flag, quiet + 2 if quiet >= QUIET_TURNS else quiet
        )
        return worth / (1 + abs(worth) / VICTORY)  # however good, it is short of a victory

    def _at_the_limit(self, armies: list[Army]) -> float:
        own, enemy = self.stage.judge.aims
        if own.attacks or enemy.attacks:
            return enemy.attacks - own.attacks
        lead = 9 * (armies[OWN].score - armies[ENEMY].score) + (armies[OWN].tanks - armies[ENEMY].tanks) / 4
        return max(-1, min(1, lead))
