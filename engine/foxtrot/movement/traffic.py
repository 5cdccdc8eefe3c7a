"""Rule 4.5: one side's moves for an impulse, with friendly platoons letting each other through."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import mask_of, widened
from engine.foxtrot.movement.gaps import JAM
from engine.foxtrot.movement.intents import intents
from engine.foxtrot.movement.steps import Traffic, take_steps
from engine.foxtrot.movement.unit import Ground, Intent, Unit

_WAIT = Intent(delay="friends")  # every group's last resort


@dataclass
class Plan:
    """One linked group's move."""

    unit: Unit
    tanks: dict[int, Hex]
    untried: Iterator[Intent]
    tried: list[Intent] = field(default_factory=list)
    intent: Intent = field(default_factory=Intent)
    wish: dict[int, Hex] = field(default_factory=dict)  # its move if no other platoon were in the way
    ends: dict[int, Hex] = field(default_factory=dict)

    def work_out(self, ground: Ground, traffic: Traffic) -> bool:
        """Settle on the best intent that works. False if it cannot even stay where it is."""
        for index in count():
            if index == len(self.tried):
                self.tried.append(next(self.untried, _WAIT))
            if ends := take_steps(self.tanks, intent := self.tried[index], ground, traffic):
                self.intent, self.ends = intent, ends
                return True
            if intent is _WAIT:
                break
        self.intent, self.ends = _WAIT, self.tanks
        return traffic.taken.isdisjoint(self.tanks.values())

    def right_of_way(self) -> tuple[int, ...]:
        """Those on the march come before those returning to their posts, and of equals the longest under way."""
        march = self.unit.march
        return (
            self.wish == self.tanks,
            not march.refuge,
            march.stalled < JAM,
            not march.gap,
            not self.unit.urgent,
            march.settled,
            -march.under_way,
        )


def plan_side(units: list[Unit], ground: Ground, moves_left: dict[str, int]) -> list[Plan]:
    rooted = {spot for unit in units if not unit.may_move for spot in unit.tanks.values()}
    plans = [
        Plan(unit, tanks, intents(unit, tanks, ground, moves_left[unit.letter]))
        for unit in units
        if unit.may_move
        for tanks in unit.groups
    ]
    open_road = Traffic(rooted)
    for plan in plans:
        plan.work_out(ground, open_road)
        plan.wish = plan.ends
    _stand_aside(plans)
    if len({spot for plan in plans for spot in plan.wish.values()}) < sum(len(plan.wish) for plan in plans):
        plans.sort(key=Plan.right_of_way)
        movers = sum(plan.wish != plan.tanks for plan in plans)
        for _ in range(movers):
            _share_the_ground(plans, ground, rooted)
            # Right of way is no use to a group that cannot move, and would make it a wall for the rest.
            if plans[0].ends != plans[0].tanks:
                break
            plans.insert(movers - 1, plans.pop(0))
    return plans


def _stand_aside(plans: list[Plan]) -> None:
    """Tanks pushed off their posts wait for the platoon that pushed them to go by."""
    if not any(plan.unit.march.settled for plan in plans):
        return
    passing = widened(
        mask_of(
            end
            for plan in plans
            if not plan.unit.march.settled
            for number, end in plan.wish.items()
            if end != plan.tanks[number]
        )
    )
    for plan in plans:
        march = plan.unit.march
        if (
            march.settled
            and not march.refuge
            and mask_of(set(march.posts) ^ set(plan.tanks.values())) & passing
        ):
            plan.intent = Intent(delay=plan.intent.delay)
            plan.tried, plan.untried = [plan.intent], iter(())
            plan.wish = plan.ends = plan.tanks
            march.under_way = 0


def _share_the_ground(plans: list[Plan], ground: Ground, rooted: set[Hex]) -> None:
    # A tank that cannot get out of the way is first offered a swap, and then left where it is.
    refusals: Counter[Hex] = Counter()
    while (stuck := _take_turns(plans, ground, rooted, refusals)) is not None:
        refusals[stuck] += 1


def _take_turns(plans: list[Plan], ground: Ground, rooted: set[Hex], refusals: Counter[Hex]) -> Hex | None:
    """Let each group move in order of right of way. Gives the hex of a tank that was pushed and cannot go."""
    taken = set(rooted)
    displaced: dict[Hex, Hex] = {}
    for index, plan in enumerate(plans):
        own = set(plan.tanks.values())
        later = {spot: other.wish[n] for other in plans[index + 1 :] for n, spot in other.tanks.items()}
        fixed = {spot for spot, times in refusals.items() if times > 1 and spot in later}
        standing = {
            spot for spot, to in later.items() if to == spot or to in own or to in taken or spot in refusals
        }
        wanted = {spot for other in plans if other is not plan for spot in other.wish.values()}
        if not plan.work_out(ground, Traffic(taken | fixed, standing, displaced, wanted)):
            return min(own & taken, key=lambda spot: (refusals[spot], spot))
        for number, end in plan.ends.items():
            taken.add(end)
            if end in standing and plan.tanks[number] not in displaced:
                displaced[end] = plan.tanks[number]
                taken.add(plan.tanks[number])
    return None
