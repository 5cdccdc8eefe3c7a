"""Rule 4.4: turn one group's intent into steps that open no gap.

Tanks are placed one by one, each within two moves' drive of one already placed. A tank
that was that close before can always follow, so waiting never stops the leader for good.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.foxtrot.hexes import Hex, crow_flight, neighbours
from engine.foxtrot.links import groups
from engine.foxtrot.masks import EVERYWHERE, Mask, has, mask_of, widened
from engine.foxtrot.movement.unit import Ground, Intent


@dataclass
class Traffic:
    """What the other friendly tanks leave open to a group."""

    taken: set[Hex] = field(default_factory=set)
    standing: set[Hex] = field(default_factory=set)  # can be entered only by changing places
    displaced: dict[Hex, Hex] = field(default_factory=dict)  # own tanks that must change places, and where to
    wanted: set[Hex] = field(default_factory=set)  # hexes that other tanks would like to be on


def take_steps(
    tanks: dict[int, Hex], intent: Intent, ground: Ground, traffic: Traffic
) -> dict[int, Hex] | None:
    """Where each tank ends the impulse, or None if the intent cannot be met."""
    ends = _Placing(tanks, intent, ground, traffic).place_all()
    # Only a second leader can be placed out of reach of the rest.
    return ends if ends and (len(intent.leaders) < 2 or len(groups(ends)) == 1) else None


class _Placing:
    def __init__(self, tanks: dict[int, Hex], intent: Intent, ground: Ground, traffic: Traffic) -> None:
        self.tanks, self.intent, self.ground, self.traffic = tanks, intent, ground, traffic
        self.number_at = {spot: number for number, spot in tanks.items()}
        self.steps: dict[int, Sequence[Hex]] = {**dict.fromkeys(tanks, ()), **intent.steps}
        if traffic.standing:
            for number, steps in intent.steps.items():
                if len(steps) > 1:
                    self.steps[number] = sorted(steps, key=traffic.standing.__contains__)
        self.taken = set(traffic.taken)
        self.ends: dict[int, Hex] = {}
        self.boxed_in: set[int] = set()
        self.reach: Mask = 0

    def place_all(self) -> dict[int, Hex] | None:
        tanks, ends = self.tanks, self.ends
        pushed = self.traffic.displaced
        displaced = [number for number, spot in tanks.items() if spot in pushed] if pushed else []
        for leader in displaced[:1] or self.intent.leaders or list(tanks)[:1]:
            if leader not in ends and not self._lead(leader):
                return None
        while (placed := len(ends)) < len(tanks):
            for number, here in tanks.items():
                if number not in ends:
                    self._place(number, self.steps[number] or (here,), self.reach)
            if len(ends) == placed:
                waiting = [number for number in tanks if number not in ends]
                if not (self._give_up_one(waiting, self.reach) or self._link_across(waiting)):
                    return None
        return ends

    def _lead(self, leader: int) -> bool:
        wishes, insist = [*self.steps[leader], self.tanks[leader]], self.intent.insist
        return self._place(leader, wishes, EVERYWHERE, insist) or self._place(
            leader, self._anywhere(leader), EVERYWHERE, insist
        )

    def _give_up_one(self, waiting: list[int], reach: Mask) -> bool:
        """Have one tank wait, or failing that, follow the others whether it suits it or not."""
        # Those with an empty hex to go to are asked last: another's waiting may be all they need.
        waiting = sorted(
            waiting, key=lambda n: any(s not in self.taken and s not in self.number_at for s in self.steps[n])
        )
        return any(self._place(n, [self.tanks[n]], reach) for n in waiting) or any(
            self._place(n, self._anywhere(n), reach) for n in waiting
        )

    def _link_across(self, waiting: list[int]) -> bool:
        """As a last resort, allow a link over a crater or an enemy."""
        if not self.traffic.displaced and any(
            self.ground.board.in_easy_reach(self.tanks[n], self.ground.enemies)
            & mask_of(self.tanks[w] for w in waiting)
            for n in self.ends
        ):
            return False
        reach = widened(widened(mask_of(self.ends.values())))
        return any(self._place(n, self.steps[n], reach) for n in waiting) or self._give_up_one(waiting, reach)

    def _anywhere(self, number: int) -> list[Hex]:
        toward = self.intent.anchor or self.tanks[number]
        free = [spot for spot in neighbours(self.tanks[number]) if has(self.ground.free, spot)]
        return sorted(free, key=lambda spot: (spot in self.traffic.standing, crow_flight(spot, toward)))

    def _place(self, number: int, choices: Iterable[Hex], reach: Mask, insist: bool = False) -> bool:
        ends, taken, here = self.ends, self.taken, self.tanks[number]
        if number in ends:
            return False
        if here in self.traffic.displaced:
            end = next((spot for spot in self._ways_out(number) if has(reach, spot)), None)
            if end:
                self._settle(number, end)
            return end is not None
        for spot in choices:
            if spot in taken or not has(reach, spot):
                continue
            swaps, mate = spot in self.traffic.standing, self.number_at.get(spot, number)
            if (swaps and here in taken) or (mate in self.boxed_in and mate != number and mate not in ends):
                continue
            before = self.reach
            self._settle(number, spot)
            if swaps:
                taken.add(here)
            if mate in ends or self._place(
                mate, [*self.steps[mate], here] if insist else self.steps[mate], self.reach
            ):
                return True
            self.boxed_in.add(mate)
            del ends[number]
            taken.remove(spot)
            self.reach = before
        return False

    def _ways_out(self, number: int) -> list[Hex]:
        """Where a tank may go when a friend takes its hex. It steps aside if more are coming behind."""
        vacated, traffic = self.traffic.displaced[self.tanks[number]], self.traffic
        if vacated not in traffic.wanted or vacated in self.steps[number]:
            return [vacated]
        busy = (self.taken, traffic.wanted, traffic.standing, self.number_at)
        aside = [spot for spot in self._anywhere(number) if not any(spot in spots for spots in busy)]
        return [*aside, vacated]

    def _settle(self, number: int, spot: Hex) -> None:
        self.ends[number] = spot
        self.taken.add(spot)
        if len(self.ends) < len(self.tanks):
            self.reach |= self.ground.board.in_easy_reach(spot, self.ground.enemies)
