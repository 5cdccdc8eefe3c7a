"""Rule 4.4: turn one group's intent into steps that open no gap.

Tanks are placed one by one, each within two moves' drive of one already placed. A tank
that was that close before can always follow, so waiting never stops the leader for good.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.foxtrot.hexes import Hex, Mask, crow_flight, groups, has, mask_of, neighbours, widened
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
    return ends if ends and len(groups(ends)) == 1 else None


class _Placing:
    def __init__(self, tanks: dict[int, Hex], intent: Intent, ground: Ground, traffic: Traffic) -> None:
        self.tanks, self.intent, self.ground, self.traffic = tanks, intent, ground, traffic
        self.number_at = {spot: number for number, spot in tanks.items()}
        self.steps = {
            number: sorted(intent.steps.get(number, ()), key=traffic.standing.__contains__)
            for number in tanks
        }
        self.taken = set(traffic.taken)
        self.ends: dict[int, Hex] = {}
        self.boxed_in: set[int] = set()
        self.reach: Mask = 0

    def place_all(self) -> dict[int, Hex] | None:
        displaced = [number for number, spot in self.tanks.items() if spot in self.traffic.displaced]
        for leader in displaced[:1] or self.intent.leaders or list(self.tanks)[:1]:
            choices = [*self.steps[leader], self.tanks[leader], *self._anywhere(leader)]
            if leader not in self.ends and not self._place(leader, choices, ~0, self.intent.insist):
                return None
        while waiting := [number for number in self.tanks if number not in self.ends]:
            wishes = [self._place(n, self.steps[n] or [self.tanks[n]], self.reach) for n in waiting]
            if not (any(wishes) or self._give_up_one(waiting, self.reach) or self._link_across(waiting)):
                return None
        return self.ends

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
        if number in self.ends:
            return False
        here = self.tanks[number]
        if here in self.traffic.displaced:
            end = next((spot for spot in self._ways_out(number) if has(reach, spot)), None)
            if end:
                self._settle(number, end)
            return end is not None
        for spot in choices:
            swaps = spot in self.traffic.standing
            if spot in self.taken or not has(reach, spot) or (swaps and here in self.taken):
                continue
            mate = self.number_at.get(spot, number)
            if mate != number and mate not in self.ends and mate in self.boxed_in:
                continue
            before = self.reach
            self._settle(number, spot)
            if swaps:
                self.taken.add(here)
            if mate in self.ends or self._place(mate, self.steps[mate] + [here] * insist, self.reach):
                return True
            self.boxed_in.add(mate)
            del self.ends[number]
            self.taken.remove(spot)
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
        self.reach |= self.ground.board.in_easy_reach(spot, without=self.ground.enemies)
