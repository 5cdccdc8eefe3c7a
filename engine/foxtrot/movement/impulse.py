"""Rule 4.1: both sides' movement through a turn, one impulse at a time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import ceil

from engine.foxtrot.board import SIDES, Side, enemy_of, turned_east
from engine.foxtrot.events import Conduct, Delay
from engine.foxtrot.hexes import NOWHERE, Hex, shifted, vector
from engine.foxtrot.links import groups, in_link
from engine.foxtrot.masks import Mask, mask_of, union
from engine.foxtrot.movement.gaps import direct_traffic
from engine.foxtrot.movement.posts import review_posts, set_off
from engine.foxtrot.movement.traffic import Plan, plan_side
from engine.foxtrot.movement.unit import Ground, Unit
from engine.foxtrot.scenario.values import OUTWARD
from engine.foxtrot.state import FACINGS, Order, Position, Tank, tank_named

IMPULSES = 8
_BLOCKED = 10  # the patience that a move costs when friends leave a platoon no way to its posts

PlatoonName = tuple[Side, str]


@cache
def impulses_for(hexes: int) -> list[int]:
    """Rules 4.1 and 8.1: those in which a tank that goes so far in a turn can move. They are spread evenly."""
    return [ceil(move * IMPULSES / hexes) for move in range(1, hexes + 1)]


def _rally_tank(parts: list[dict[int, Hex]]) -> int:
    """Rule 6.2: a tank of the largest group, and of equals the one with the lowest number."""
    return min((-len(part), min(part)) for part in parts)[1]


class Movement:
    """Moves the tanks of a position, and notes in each platoon's conduct how it fared."""

    def __init__(self, position: Position, conduct: Mapping[PlatoonName, Conduct]) -> None:
        self.position, self.conduct, self.board = position, conduct, position.board
        self.exits = {side: way for side in SIDES if (way := position.definition.exit_of(side))}
        self.halted: set[PlatoonName] = set()
        self.shunned: dict[Side, Mask] = {}
        self._whole: dict[PlatoonName, int] = {}
        self.rally_on = {
            (side, letter): _rally_tank(groups(platoon.tanks))
            for side in SIDES
            for letter, platoon in position.companies[side].platoons.items()
            if platoon.consolidating
        }

    def begin(self, previous: Mapping[PlatoonName, Order]) -> None:
        """Point each platoon at the order now in force."""
        for side in SIDES:
            units, ground = self._survey(side, 0)
            self.shunned[side] = mask_of(unit.march.contested for unit in units)
            for unit in units:
                set_off(unit, previous[side, unit.letter], units, ground)
            review_posts(units, ground)
            for unit in units:
                self.conduct[side, unit.letter].track.append(self.board.facing_east(side, unit.guide_hex))

    def leave_map(self, impulse: int) -> list[tuple[Tank, Hex]]:
        """Rule 7.4: tanks on the edge that they are to leave by spend their move on leaving."""
        leaving = [
            (Tank(side, letter, number), spot)
            for side, way in self.exits.items()
            for letter, platoon in self.position.companies[side].platoons.items()
            if platoon.order.target == "exit" and not platoon.consolidating
            if self._may_move((side, letter), impulse)
            for number, spot in platoon.tanks.items()
            if not way.away(self.board, spot)
        ]
        for tank, _ in leaving:
            self.position.remove(tank)
            self.position.companies[tank.side].exited += 1
        return leaving

    def move(self, impulse: int) -> list[tuple[Tank, Hex]]:
        plans = {side: self._plan(side, impulse) for side in SIDES}
        if not any(plans.values()):
            return []
        moves = {
            tank_named(side, plan.unit.letter, number): self.board.facing_east(side, end)
            for side in SIDES
            for plan in plans[side]
            for number, end in plan.ends.items()
            if end != plan.tanks[number]
        }
        wanted = set(moves)
        self._note_stand_offs(moves)
        self._call_off_clashes(moves)
        for tank, end in moves.items():
            self.position.platoon(tank).tanks[tank.number] = end
        checked = {(tank.side, tank.letter) for tank in wanted - set(moves)}
        for side in SIDES:
            for plan in [plan for plan in plans[side] if plan.unit.march.guide in plan.tanks]:
                self._note_progress(side, plan, (side, plan.unit.letter) in checked)
        return sorted(moves.items())

    def _impulses(self, name: PlatoonName) -> list[int]:
        return impulses_for(self.position.rules.hexes_a_turn(self.conduct[name].speed))

    def _moves_left(self, name: PlatoonName, impulse: int) -> int:
        impulses = self._impulses(name)
        return len(impulses) - bisect_left(impulses, impulse)

    def _due(self, name: PlatoonName, impulse: int) -> bool:
        return impulse in self._impulses(name)

    def _may_move(self, name: PlatoonName, impulse: int) -> bool:
        return self._due(name, impulse) and name not in self.halted

    def _survey(self, side: Side, impulse: int) -> tuple[list[Unit], Ground]:
        units, board, enemies = self._units(side, impulse), self.board.seen_by(side), 0
        for platoon in self.position.companies[enemy_of(side)].platoons.values():
            enemies |= mask_of(self.board.all_facing_east(side, platoon.tanks).values())
        if known := self.position.companies[side].knows:  # rule 9.4
            enemies &= mask_of(self.board.facing_east(side, spot) for spot in known.contacts)
        return units, Ground(board, enemies, board.open & ~enemies, union(unit.spots for unit in units))

    def _units(self, side: Side, impulse: int) -> list[Unit]:
        units, carrier = [], self.position.carrier
        for letter, platoon in sorted(self.position.companies[side].platoons.items()):
            tanks = self.board.all_facing_east(side, platoon.tanks)
            aim = self.position.aim_of(platoon.order)
            carrying = carrier.number if carrier and carrier[:2] == (side, letter) else None
            unit = Unit(
                letter,
                tanks,
                self._groups((side, letter), tanks),
                platoon.order,
                platoon.march,
                aim=self.board.facing_east(side, aim) if aim else NOWHERE,
                may_move=self._may_move((side, letter), impulse),
                halted=(side, letter) in self.halted,
                carrier=carrying,
                urgent=bool(carrying or (platoon.has_flag and aim == self.position.definition.home_of(side))),
                rally_on=self.rally_on.get((side, letter)),
            )
            if platoon.order.facing:
                unit.facing = turned_east(side, FACINGS[platoon.order.facing])
            if platoon.order.target == "exit" and side in self.exits:
                unit.way_out = turned_east(side, OUTWARD[self.exits[side].edge])
            if unit.rally_on is not None and unit.rally_on not in tanks:
                unit.rally_on = self.rally_on[side, letter] = _rally_tank(unit.groups)
            units.append(unit)
        return units

    def _groups(self, name: PlatoonName, tanks: dict[int, Hex]) -> list[dict[int, Hex]]:
        """Rule 4.4: moving opens no gap, so a platoon in one piece stays so until it loses a tank."""
        if self._whole.get(name) == len(tanks):
            return [dict(sorted(tanks.items()))]
        if len(parts := groups(tanks)) == 1:
            self._whole[name] = len(tanks)
        return parts

    def _plan(self, side: Side, impulse: int) -> list[Plan]:
        letters = self.position.companies[side].platoons
        for letter in letters:
            if (side, letter) in self.halted and self._due((side, letter), impulse):
                self.conduct[side, letter].delays.append("halted")
        if not any(self._may_move((side, letter), impulse) for letter in letters):
            return []
        units, ground = self._survey(side, impulse)
        review_posts(units, ground)
        if impulse <= impulses_for(self.position.rules.tactical)[0]:
            ground.enemies |= self.shunned[side] & ground.free & ~ground.friends
            ground.free &= ~ground.enemies
        direct_traffic(units, ground)
        moves_left = {letter: self._moves_left((side, letter), impulse) for letter in letters}
        return plan_side(units, ground, moves_left)

    def _note_stand_offs(self, moves: dict[Tank, Hex]) -> None:
        """Of two enemies that keep wanting one hex on their way, the further forward goes round next turn."""
        for tank in moves:
            self.position.platoon(tank).march.contested = NOWHERE
        rivals = {end: tank for tank, end in moves.items() if tank.side == "red"}
        for tank, end in moves.items():
            if tank.side == "blue" and end in rivals:
                forward = {
                    t: self.board.facing_east(t.side, self.position.hex_of(t)) for t in (tank, rivals[end])
                }
                for each in (t for t in forward if forward[t] > min(forward.values())):
                    march, spot = self.position.platoon(each).march, self.board.facing_east(each.side, end)
                    if spot != march.aim and not march.posts:
                        march.contested = max(march.contested, spot)

    def _call_off_clashes(self, moves: dict[Tank, Hex]) -> None:
        """Rule 4.5: enemies that want one hex both stay put, and so does whoever counted on their moving."""
        if len(set(moves.values())) == len(moves):
            return
        claims = Counter(moves.values())
        stopped = [tank for tank, end in moves.items() if claims[end] > 1]
        while stopped:
            for tank in stopped:
                del moves[tank]
            held = {spot for side in SIDES for tank, spot in self.position.tanks(side) if tank not in moves}
            stopped = [tank for tank, end in moves.items() if end in held] or self._opening_gaps(moves)

    def _opening_gaps(self, moves: dict[Tank, Hex]) -> list[Tank]:
        """Rule 4.4: for each platoon that these moves would split, one tank that must wait."""
        waiting = []
        for side, letter in {(tank.side, tank.letter) for tank in moves}:
            before = self.position.companies[side].platoons[letter].tanks
            after = {number: moves.get(Tank(side, letter, number), spot) for number, spot in before.items()}
            group_of = {number: index for index, group in enumerate(groups(after)) for number in group}
            parted = [
                (after[b] not in in_link(before[a]), a)
                for pair in combinations(before, 2)
                for a, b in (pair, pair[::-1])
                if group_of[a] != group_of[b] and before[b] in in_link(before[a]) and after[a] != before[a]
            ]
            if parted:
                waiting.append(Tank(side, letter, min(parted)[1]))
        return waiting

    def _note_progress(self, side: Side, plan: Plan, checked: bool) -> None:
        unit, intent = plan.unit, plan.intent
        conduct, tanks = (
            self.conduct[side, unit.letter],
            self.position.companies[side].platoons[unit.letter].tanks,
        )
        started = (
            tanks[unit.march.guide]
            if unit.march.posts and not unit.refuge
            else self.board.facing_east(side, unit.guide_hex)
        )
        if intent.anchor and not unit.carrier:
            anchor = self.board.facing_east(side, intent.anchor)
            unit.march.guide = next((n for n, spot in tanks.items() if spot == anchor), unit.march.guide)
        here = tanks[unit.march.guide]
        delay: Delay | None = intent.delay
        if not unit.march.posts and here != started:
            # A new guide takes over the track where it stands, so that the arrow shows the platoon's way.
            handover = vector(conduct.track[-1], started)
            conduct.track = [shifted(spot, handover) or spot for spot in conduct.track] + [here]
        elif delay is None and unit.order.target is not None and not conduct.consolidating:
            delay = "enemy" if checked else "friends"
        if delay:
            conduct.delays.append(delay)
        unit.march.paused = here == started and (unit.march.paused or delay == "forming")
        unit.march.under_way += 1
        if unit.march.posts and plan.wish != plan.tanks:
            unit.march.patience -= _BLOCKED if plan.ends == plan.tanks and not unit.march.settled else 1
        if delay == "enemy":
            unit.march.stalled = 0
