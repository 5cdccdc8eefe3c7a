"""Rule 5: who fires on whom, and who is destroyed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.dice import Dice
from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Conduct, Fight, Roll
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.masks import has, mask_of, members, widened, within
from engine.foxtrot.sight import in_sight
from engine.foxtrot.state import Combat, Position, Speed, Tank, tank_named

DIE = 10
_HALTING: tuple[Combat, ...] = ("halt_and_engage", "halt_and_return_fire")
_FIRING_FIRST: tuple[Combat, ...] = ("engage_at_will", "halt_and_engage")


def modifier(combat: Combat, speed: Speed) -> int:
    evading = 3 if combat == "evade" else 0
    if speed == "strategic":
        return evading - 2
    return evading + (1 if combat in _HALTING else 0)


def halts(combat: Combat, speed: Speed) -> bool:
    return combat in _HALTING or (speed == "strategic" and combat != "evade")


def lead_destroyed(own_totals: Iterable[int], enemy_fire: Iterable[int]) -> bool:
    """Rule 5.5. `enemy_fire` holds the totals of the enemies that are not evading."""
    best = max(own_totals)
    return any(total > best for total in enemy_fire)


Lineup = dict[Side, list[Tank]]  # the tanks in one fight, each side's lead first


@dataclass
class Gunnery:
    """The combat of one turn: it remembers who has fired, and at whom."""

    position: Position
    conduct: Mapping[tuple[Side, str], Conduct]
    dice: Dice
    spent: set[Tank] = field(default_factory=set)
    attacks: set[tuple[Tank, str]] = field(default_factory=set)  # a tank, and the platoon that it fired on

    def check(self, impulse: int) -> list[Fight]:
        """Rule 5.1: one check for combat. The losses are left for the caller to apply together."""
        ranges = self._in_range()
        if not (lineups := self._pair(ranges)):
            return []
        self._join(lineups, ranges)
        fighting = sorted(tank for lineup in lineups for side in SIDES for tank in lineup[side])
        rolls = {tank: self._roll(tank, self.position.hex_of(tank)) for tank in fighting}
        self.spent.update(fighting)
        return [self._decide(impulse, lineup, rolls) for lineup in lineups]

    def _conduct(self, tank: Tank) -> Conduct:
        return self.conduct[tank.side, tank.letter]

    def _in_range(self) -> dict[tuple[Tank, Tank], int]:
        """The distance between each Blue and Red tank that are in range and in sight."""
        companies, craters, ranges = self.position.companies, self.position.board.craters, {}
        reds = {
            spot: (letter, number)
            for letter, platoon in companies["red"].platoons.items()
            for number, spot in platoon.tanks.items()
        }
        targets = covered = mask_of(reds)
        reach = self.position.rules.range
        for _ in range(reach):
            covered = widened(covered)
        blues = [
            (tank_named("blue", letter, number), spot)
            for letter, platoon in companies["blue"].platoons.items()
            for number, spot in platoon.tanks.items()
            if has(covered, spot)
        ]
        for blue, here in sorted(blues):
            for there in members(targets & within(reach, here)):
                red = tank_named("red", *reds[there])
                if not (blue in self.spent and red in self.spent) and in_sight(here, there, craters):
                    ranges[blue, red] = distance(here, there)
        return ranges

    def _may_fire(self, tank: Tank, enemy: Tank) -> bool:
        """Rule 5.2, for two tanks in range and in sight."""
        combat = self._conduct(tank).combat
        if tank in self.spent or combat == "evade":
            return False
        return combat in _FIRING_FIRST or (enemy, tank.letter) in self.attacks

    def _pair(self, ranges: Mapping[tuple[Tank, Tank], int]) -> list[Lineup]:
        """Rule 5.3: nearest first, ties by name, each tank once."""
        hostile = [(b, r) for b, r in ranges if self._may_fire(b, r) or self._may_fire(r, b)]
        hostile.sort(key=lambda pair: (ranges[pair], sorted(tank[1:] for tank in pair)))
        lineups: list[Lineup] = []
        paired: set[Tank] = set()
        for blue, red in hostile:
            if blue not in paired and red not in paired:
                paired.update((blue, red))
                lineups.append({"blue": [blue], "red": [red]})
                for tank, enemy in ((blue, red), (red, blue)):
                    if self._may_fire(tank, enemy):
                        self.attacks.add((tank, enemy.letter))
        return lineups

    def _join(self, lineups: list[Lineup], ranges: Mapping[tuple[Tank, Tank], int]) -> None:
        """Rule 5.4: each tank left over joins the fight where its side is thinnest."""
        leads = {lineup[side][0] for lineup in lineups for side in SIDES}
        for tank in sorted({tank for pair in ranges for tank in pair} - leads):
            choices = []
            for index, lineup in enumerate(lineups):
                lead = lineup[enemy_of(tank.side)][0]
                apart = ranges.get((tank, lead) if tank.side == "blue" else (lead, tank))
                if apart and self._may_fire(tank, lead):
                    choices.append((len(lineup[tank.side]), apart, lead, index))
            if choices:
                *_, lead, index = min(choices)
                lineups[index][tank.side].append(tank)
                self.attacks.add((tank, lead.letter))

    def _roll(self, tank: Tank, at: Hex) -> Roll:
        conduct = self._conduct(tank)
        return Roll(tank, at, self.dice.roll(DIE, tank.side), modifier(conduct.combat, conduct.speed))

    def _decide(self, impulse: int, lineup: Lineup, rolls: Mapping[Tank, Roll]) -> Fight:
        destroyed = None
        for side in SIDES:
            fire = [rolls[t].total for t in lineup[enemy_of(side)] if self._conduct(t).combat != "evade"]
            if lead_destroyed((rolls[tank].total for tank in lineup[side]), fire):
                destroyed = lineup[side][0]
        return Fight(impulse, tuple(rolls[tank] for side in SIDES for tank in lineup[side]), destroyed)
