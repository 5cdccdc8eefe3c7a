"""One turn in outline, with the platoons on the ways that they would really take.

Each platoon's way is worked out once by the real rules, as if nobody else moved. A sketch then plays any orders
against any others by running the tanks along those ways. A tank that finds its way blocked only waits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.foxtrot.hexes import NOWHERE, Hex, neighbours
from engine.foxtrot.movement.impulse import impulses_for
from engine.foxtrot.players.ground import around
from engine.foxtrot.players.outline import ENEMY, OWN, Manner, Outline, Stage
from engine.foxtrot.players.value import VICTORY, WEIGHTS
from engine.foxtrot.state import Order, Speed
from engine.foxtrot.victory import QUIET_TURNS

Moves = list[list[tuple[int, Hex]]]  # for each impulse from 0: a tank's index, and where it goes
_CAUTION = 0.35  # it can pick its fights, so an even one wastes a tank that could have had better odds
_PATIENCE = 20  # turns, after which it takes an even fight, as it always does if it must win in time
_URGENCY = 0.1  # the worth of a hex gained by a platoon whose task cannot wait
_STEERING = WEIGHTS | {
    # Rash players crowd the flag and score early, and then lose, so the fit makes little of either. Both still do good.
    "round_the_flag": 1.0,
    "points": 1.2,
    "last_points": 1.9,
    # A firefight halts both sides, so more guns in range go on paying for several turns.
    "first_volley": 2.2,
    "at_the_front": 1.2,
    # Winners spread out as they mop up, which is no reason to break up a rank.
    "elbow_room": 0.2,
}


@dataclass(eq=False, slots=True)
class Course:
    """One platoon's order, and the way that it would go."""

    order: Order | None  # None carries on
    moves: Moves
    manner: Manner
    aim: Hex

    def does_as(self, other: "Course") -> bool:
        return (self.moves, self.manner) == (other.moves, other.manner)


Plan = tuple[Course, ...]  # one for each of a side's platoons, in the order of their letters


@dataclass(frozen=True)
class Errand:
    """Where its task takes one of the player's platoons."""

    walks: bytes
    urgent: bool
    near_enough: int


class Sketch(Outline):
    def __init__(
        self,
        stage: Stage,
        courses: Sequence[Course],
        chances: Sequence[float],
        errands: Sequence[Errand] = (),
    ) -> None:
        super().__init__(stage, chances)
        self.courses, self.errands = courses, errands
        self.manners = [course.manner for course in courses]
        self.blocked: set[int] = set()  # tanks

    def play(self) -> float:
        """What the turn is worth to the player, as the log of its odds."""
        result = self._play_turn()
        return self._worth() if result is None else VICTORY * result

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
                room = (self.spots[tank], *around(self.spots[tank], self.stage.sides[OWN]))
                ground, enemies = self.stage.fire[self.spots[tank]], self.at[1 - side]
                to = next(
                    (spot for spot in room if spot in ground and spot not in at and spot not in enemies),
                    NOWHERE,
                )
                self.luck[side] -= not to  # there is no room in the sketch, but the tank is not lost
                if not to and tank == self.carrier:
                    self.carrier, self.flag = None, self.spots[tank]
            elif not to:
                self.exited[side] += 1
                self.eventful = True
            self.spots[tank] = to
            if to:
                at[to] = tank

    def _last_step(self, platoon: int, impulse: int) -> Iterator[tuple[int, Hex]]:
        """A platoon's way ends beside an objective that the enemy held. It goes on once that is free."""
        stage, aim = self.stage, self.courses[platoon].aim
        speed: Speed = "strategic" if self.manners[platoon].strategic else "tactical"
        is_free = aim in stage.key_hexes and aim not in self.at[OWN] and aim not in self.at[ENEMY]
        if is_free and impulse in impulses_for(stage.position.rules.hexes_a_turn(speed)):
            beside = [at[spot] for at in self.at for spot in neighbours(aim) if spot in at]
            for tank in sorted(tank for tank in beside if stage.platoon_of[tank] == platoon)[:1]:
                self.blocked.discard(tank)
                yield tank, aim

    def _worth(self) -> float:
        judge, (own, enemy) = self.stage.judge, self.armies()
        if not judge.aims[OWN].attacks and self.turn <= _PATIENCE:
            own.tanks -= _CAUTION * self.expected_losses
            enemy.first_volley *= 1 + _CAUTION
        if self.errands:
            platoon_of = self.stage.platoon_of
            own.to_go = [self.errands[platoon_of[tank]].walks[spot] for spot, tank in self.at[OWN].items()]
        quiet = self.quiet + 2 if self.quiet >= QUIET_TURNS else self.quiet
        worth = judge.value(own, enemy, self.flag, quiet, _STEERING) - _URGENCY * self._hexes_behind()
        return worth / (1 + abs(worth) / VICTORY)  # however good, it is short of a victory

    def _hexes_behind(self) -> int:
        """How far the platoons with urgent tasks still have to go. Being destroyed gets one no further."""
        behind = 0
        for errand, tanks in zip(self.errands, self.stage.tanks_of, strict=False):
            if errand.urgent:
                spots = (self.spots[tank] or self.wrecks.get(tank) for tank in tanks)
                nearest = min((errand.walks[spot] for spot in spots if spot), default=0)
                behind += max(nearest - errand.near_enough, 0)
        return behind
