"""Rule 7: one exchange of fire."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.dice import Dice
from engine.fortress.components import IRREGULAR, UNITS, Code, Kind, UnitClass
from engine.fortress.events import Fought, Piece, Result, Shot, Terrain
from engine.fortress.state import Options, Side, Unit, enemy_of

KILL, KILL_IN_COVER = 5, 6
CARD_ROLLS = (8, 10, 12)
_FALLS_ON: dict[UnitClass, tuple[UnitClass, ...]] = {
    "foot": ("foot", "mechanized", "air"),
    "mechanized": ("mechanized", "foot", "air"),
    "air": ("air", "mechanized", "foot"),
}


@dataclass
class Battle:
    terrain: Terrain
    attackers: list[Unit]
    defenders: list[Unit]
    firepower: bool
    hit_first: Mapping[Side, Sequence[Kind]]
    retreat: Callable[[Unit], Code | None]  # moves a defender back if it can, and says where to

    shots: list[Shot] = field(default_factory=list)
    destroyed: list[Unit] = field(default_factory=list)
    disengaged: list[Unit] = field(default_factory=list)
    combined_arms: bool | None = None  # settled at the attacker's first shot
    options: Options = field(default_factory=Options)

    def __post_init__(self) -> None:
        self.attacker = self.attackers[0].side
        self._at_start = {units[0].side: tuple(units) for units in (self.attackers, self.defenders)}
        self._everyone = (*self.attackers, *self.defenders)
        self.firepower = self.firepower and any(unit.green for unit in self._everyone)

    def fight(self, dice: Dice) -> None:
        """Afterwards `attackers` and `defenders` hold only those still in the battle."""
        for unit in self.order_of_fire:
            if self.may_fire(unit):
                self.fire(unit, dice)

    @property
    def order_of_fire(self) -> list[Unit]:
        return sorted(self._everyone, key=self._turn_to_fire)

    def may_fire(self, unit: Unit) -> bool:
        goes_on = bool(self.attackers and self.defenders) or (self.options.every_die and unit.green)
        return goes_on and (unit in self.attackers or unit in self.defenders)

    def as_event(self, at: Code, hunt: bool = False) -> Fought:
        attackers, defenders = self._at_start[self.attacker], self._at_start[enemy_of(self.attacker)]
        return Fought(
            self.attacker,
            at,
            self.terrain,
            tuple(Piece(unit.kind, unit.at) for unit in attackers),
            tuple(unit.kind for unit in defenders),
            hunt,
            self.firepower,
            bool(self.combined_arms),
            tuple(self.shots),
            len(self.defenders),
        )

    def card_rolls(self, top_face_only: bool) -> list[int]:
        """Rule 5.4: the rolls by green units that give the rebel a card."""
        green = {unit.kind for unit in self._everyone if unit.green}
        return [
            shot.die
            for shot in self.shots
            if shot.side == "government" and shot.kind in green and shot.die in CARD_ROLLS
            if shot.die == shot.sides or not top_face_only
        ]

    def _turn_to_fire(self, unit: Unit) -> tuple[bool, bool, int]:
        """Rules 7.2 and 7.5: first-firers, then the other defenders, then the other attackers."""
        return not self._fires_first(unit), unit.side == self.attacker, UNITS[unit.kind].fires

    def _faces_conventional(self, unit: Unit) -> bool:
        if self.options.by_target:
            return self._victim(unit, self._at_start[enemy_of(unit.side)]).conventional
        return any(other.conventional and other.side != unit.side for other in self._everyone)

    def _fires_first(self, unit: Unit) -> bool:
        no_blue = all(other.kind != "blue infantry" for other in self._everyone)
        return unit.kind in IRREGULAR and no_blue and self._faces_conventional(unit)

    def die_of(self, unit: Unit) -> int:
        alone = len(self._at_start[unit.side]) == 1
        sides = (alone and UNITS[unit.kind].die_alone) or UNITS[unit.kind].die
        return sides + 2 if self.firepower and unit.green else sides

    def _needs(self, unit: Unit) -> int:
        """Rule 7.3."""
        if unit.side != self.attacker:
            return KILL
        if self.combined_arms is None:
            self.combined_arms = len({UNITS[other.kind].unit_class for other in self.attackers}) == len(
                _FALLS_ON
            )
        return KILL if self.terrain == "open" or self.combined_arms else KILL_IN_COVER

    def _victim(self, unit: Unit, enemies: Sequence[Unit]) -> Unit:
        """Rule 7.4: the class is fixed, and the firer's standing orders pick within it."""
        classes, wanted = _FALLS_ON[UNITS[unit.kind].unit_class], self.hit_first.get(unit.side, ())
        return min(
            enemies,
            key=lambda enemy: (
                classes.index(UNITS[enemy.kind].unit_class),
                wanted.index(enemy.kind) if enemy.kind in wanted else len(wanted),
                -UNITS[enemy.kind].worth,
            ),
        )

    def _modifier(self, unit: Unit, enemies: Sequence[Unit]) -> int:
        """Rules 7.6 and 11.5."""
        if unit.kind != "blue infantry":
            return 0
        return int(
            self._victim(unit, enemies).conventional
            if self.options.by_target
            else self._faces_conventional(unit)
        )

    def fire(self, unit: Unit, dice: Dice) -> None:
        attacking = unit.side == self.attacker
        enemies = self.defenders if attacking else self.attackers
        sides, needs = self.die_of(unit), self._needs(unit)
        modifier = self._modifier(unit, enemies)
        die = dice.roll(sides, unit.side)
        result: Result = "kill" if die + modifier >= needs else "miss"
        if die == 1:
            result = "retreat" if attacking else "disengage"
        victim = fled_to = None
        if not enemies:
            result = "spare"
        elif result != "miss":
            victim = self._victim(unit, enemies)
            enemies.remove(victim)
            fled_to = self.retreat(victim) if result == "retreat" else None
            if fled_to is None:
                (self.disengaged if result == "disengage" else self.destroyed).append(victim)
        kind = victim.kind if victim else None
        self.shots.append(
            Shot(
                unit.side,
                unit.kind,
                sides,
                die,
                modifier,
                needs,
                self._fires_first(unit),
                result,
                kind,
                fled_to,
            )
        )
