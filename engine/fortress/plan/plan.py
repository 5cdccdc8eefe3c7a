"""A side's orders so far, worked out on a copy of the position."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.fortress.components import SPACES, UNITS, Code
from engine.fortress.events import AnyEvent
from engine.fortress.orders import Force
from engine.fortress.state import STACK, Unit, View, enemy_of
from engine.fortress.wording import name, stack


class Illegal(Exception):
    """An order that the rules do not allow here."""

    def __init__(self, reason: str, rule: str = "", suggestion: str = "") -> None:
        super().__init__(reason)
        self.reason = f"{reason} (rule {rule})." if rule else reason if reason.endswith("?") else f"{reason}."
        self.suggestion = suggestion


@dataclass
class Duty:
    """What one unit has been told to do."""

    first: Code | None = None
    target: Code | None = None
    hunt: bool = False
    second: Code | None = None
    landed: bool = False
    stays: bool = False  # it does not advance after its battle


class Plan:
    """Placements, cards and modes are made on `position` at once. Moves and attacks wait in `duties`."""

    def __init__(self, view: View) -> None:
        self.position, self.side = view.position.copy(), view.own
        self.enemy = enemy_of(self.side)
        self.hand, self.standing = list(view.secrets.hand), view.secrets.standing
        self.events: list[AnyEvent] = []
        self.duties: dict[int, Duty] = {}
        self.firepower: set[Code] = set()
        self.reinforced = 0
        self.strike = False
        self.switched: set[int] = set()  # units whose mode has been chosen this turn

    @property
    def second_only(self) -> bool:
        return self.position.stage == "second"

    @property
    def units(self) -> list[Unit]:
        return self.position.units_of(self.side)

    def duty(self, unit: Unit) -> Duty:
        return self.duties.get(unit.id) or self.duties.setdefault(unit.id, Duty())

    def after_first(self, unit: Unit) -> Code:
        duty = self.duties.get(unit.id)
        return (duty and duty.first) or unit.at

    def after_second(self, unit: Unit) -> Code:
        return self.duty(unit).second or self.after_first(unit)

    def friendly(self, code: Code) -> bool:
        return self.position.holder(code) == self.side

    def defended(self, code: Code) -> bool:
        return bool(self.position.open_units(self.enemy, code))

    def room(self, code: Code, where: Callable[[Unit], Code]) -> int:
        return STACK - sum(where(unit) == code for unit in self.units)

    def declare(self, code: Code) -> None:
        if code not in self.position.declared:
            self.position.declared.append(code)

    def battles(self) -> dict[tuple[Code, bool], list[Unit]]:
        """The attackers of each battle, by its place and whether it is a hunt."""
        battles: dict[tuple[Code, bool], list[Unit]] = {}
        for unit in self.units:
            if (duty := self.duties.get(unit.id)) and duty.target:
                battles.setdefault((duty.target, duty.hunt), []).append(unit)
        return dict(sorted(battles.items(), key=lambda battle: (battle[0][1], name(battle[0][0]))))

    def overstacked(self) -> tuple[Code, int, str] | None:
        """Rule 1.5: a space that would hold too many, how many, and after which movement."""
        for where, leg in ((self.after_first, "first"), (self.after_second, "second")):
            for code, count in Counter(map(where, self.units)).items():
                if count > STACK:
                    return code, count, leg
        return None


def matches(force: Force, unit: Unit) -> bool:
    return force.allows(unit.kind) and force.covert in (None, unit.covert)


def too_few(force: Force, present: Sequence[Unit]) -> Illegal:
    """The refusal for asking for more units than there are. `present` are all the side's units there."""
    units = f"{force.among} units" if force.among else "units"
    what = f"{'covert ' if force.covert else ''}{UNITS[force.kind].plural if force.kind else units}"
    found = sum(matches(force, unit) for unit in present)
    where = f"in {name(force.at)}" if force.at else "on the board"
    instead = f". You have {stack(present)} there" if present and force.at and not found else ""
    return Illegal(f"You have {f'only {found} of those' if found else f'no {what}'} {where}{instead}")


def check_room(plan: Plan, code: Code, count: int) -> None:
    room = plan.position.room(plan.side, code)
    if count > room:
        raise Illegal(
            f"{SPACES[code].name} has room for {room} more of your units; a space holds {STACK}", "1.5"
        )
