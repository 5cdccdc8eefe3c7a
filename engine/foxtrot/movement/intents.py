"""What each group of tanks would like to do with its next move, before other platoons are considered."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.foxtrot.events import Delay
from engine.foxtrot.formations import Shape, drill, fit, follow
from engine.foxtrot.hexes import Hex, Vector, crow_flight, dot, neighbours, shifted, vector
from engine.foxtrot.links import in_link
from engine.foxtrot.masks import Mask, covered_by, has, mask_of, only, ring_of, ripples, union, widened
from engine.foxtrot.movement.matching import cheapest_matching
from engine.foxtrot.movement.posts import shape_of
from engine.foxtrot.movement.routes import downhill, next_hexes, way_to
from engine.foxtrot.movement.unit import Ground, Intent, Unit
from engine.foxtrot.movement.walks import Walks, effort

_STRAGGLE = 3
_PINNED = 2**40


def intents(unit: Unit, tanks: dict[int, Hex], ground: Ground, moves_left: int) -> Iterator[Intent]:
    """A group's plans, best first. A later one is tried when an earlier would open a gap."""
    march, spots = unit.march, set(tanks.values())
    if unit.rally_on is not None:
        main = next((group for group in unit.groups if unit.rally_on in group), unit.groups[0])
        if tanks is not main:
            yield from _stream(unit, tanks, mask_of(main.values()), next(iter(main.values())), ground)
    elif unit.refuge:
        box = drill("box", len(tanks), march.heading)
        slots, _ = fit("box", box, unit.refuge, march.heading, ground.free & ~ground.parked, ground.free)
        intent, _ = _to_slots(unit, tanks, slots, ground)
        yield Intent(intent.steps, intent.leaders, delay="friends")
    elif unit.queuing:
        yield Intent(delay="friends")
    elif march.posts and spots <= set(march.posts):
        yield Intent(delay=_why_at_rest(unit))
    elif _astride_craters(tanks, ground) and not (march.posts and _astride(march.posts, ground)):
        yield from _come_round(tanks, ground)
        yield Intent(delay="craters")
    elif march.posts:
        intent, _ = _to_slots(unit, tanks, _nearest_posts(unit, tanks), ground)
        intent.delay = _why_at_rest(unit)
        yield intent
    elif not unit.aim and (len(unit.groups) > 1 or widened(mask_of(spots)) & unit.goal(ground.board)):
        yield from _stream(unit, tanks, unit.goal(ground.board), march.heading, ground)
    elif len(unit.groups) > 1:
        yield from _stream(unit, tanks, only(unit.aim), march.heading, ground)
    else:
        yield from _advance(unit, ground, moves_left)


def _why_at_rest(unit: Unit) -> Delay | None:
    if not unit.aim:
        return None
    return "arrived" if unit.march.posts[0] == unit.aim else "occupied"


def _nearest_posts(unit: Unit, tanks: dict[int, Hex]) -> Sequence[Hex]:
    if len(tanks) == len(unit.tanks):
        return unit.march.posts
    others = set(unit.tanks.values()) - set(tanks.values())
    spare = [post for post in unit.march.posts if post not in others]
    return sorted(spare, key=lambda post: min(crow_flight(post, s) for s in tanks.values()))[: len(tanks)]


def _advance(unit: Unit, ground: Ground, moves_left: int) -> Iterator[Intent]:
    """March in formation: the guide takes a step, and the others make for their places round it."""
    here, tanks, formation = unit.guide_hex, unit.tanks, unit.order.formation
    way = way_to(unit.goal(ground.board), here, unit, ground)
    if not way or len(way) == 1:
        yield Intent(delay="craters")
        return
    shape, formed = shape_of(unit)
    clear = ground.free & ~ground.parked if ground.parked else ground.free
    obstacles = ground.board.whole & ~clear
    ahead = next_hexes(way, here, unit, shape[:1] if formation == "column" else shape, ~obstacles)
    onward = vector(here, ahead[-1])
    if formed and mask_of(ahead) & ground.parked:
        clear = ground.free  # there is no way round, so it passes through its friends in formation

    def form_on(anchor: Hex) -> tuple[Intent, int]:
        if formation == "column":
            slots, exact = follow(anchor, list(tanks.values()), ground.free), True
        else:
            slots, exact = fit(formation, shape, anchor, unit.front, clear, ground.free)
        if formed and exact and anchor != here and formation != "column":
            steps = {number: [shifted(spot, vector(here, anchor))] for number, spot in tanks.items()}
            return Intent(steps, (unit.march.guide,), anchor), 0
        return _to_slots(unit, tanks, slots, ground, onward)

    delay: Delay = "enemy"
    if not has(ground.enemies, ahead[0]):
        intent, lag = form_on(ahead[0])
        if not any(intent.steps.values()) and has(unit.spots, ahead[0]) and len(way) > 2:
            # The way lies along its own line: no move is spent on handing over to the next tank.
            unit.march.guide = next(number for number, spot in tanks.items() if spot == ahead[0])
            yield from _advance(unit, ground, moves_left)
            return
        # It never pauses twice running, nor when it could reach the target this turn.
        if (
            not lag
            or unit.march.paused
            or len(way) - 1 <= moves_left
            or lag <= _slack(unit, shape, ahead, ground)
        ):
            yield intent
        delay = "forming"
    intent, _ = form_on(here)
    intent.delay = delay
    yield intent


def _slack(unit: Unit, shape: Shape, ahead: Sequence[Hex], ground: Ground) -> int:
    """How far a tank may lag before the guide waits. Nobody dresses ranks that are about to be broken."""
    if unit.order.formation == "column":
        return 0
    needed = union(covered_by(shape, anchor) for anchor in ahead)
    room = (ground.free & ~ground.friends) | unit.spots
    lacking = needed & ~room
    if lacking & ground.board.whole:
        return _STRAGGLE
    return 1 if lacking else 0  # only the board's edge is in the way


def _to_slots(
    unit: Unit, tanks: dict[int, Hex], slots: Sequence[Hex], ground: Ground, onward: Vector | None = None
) -> tuple[Intent, int]:
    """Share out the slots. Also gives the most moves that any tank will still be behind after this one."""
    numbers, spots = list(tanks), list(tanks.values())
    if len(slots) != len(spots):
        slots = [*slots, *(spot for spot in spots if spot not in slots)][: len(spots)]
    group = unit.spots if len(tanks) == len(unit.tanks) else mask_of(spots)
    # Keeping to the platoon's own neighbourhood sends everyone round the same side of an obstacle.
    nearby = widened(group | mask_of(slots)) & ground.free
    unparked = nearby & ~(ground.parked & ~group) if ground.parked else nearby
    walks = Walks(slots, spots, ground.board, unparked, nearby, ground.free, ground.board.open)
    carrier = unit.carrier if unit.aim and unit.carrier in tanks else None
    intent, lag, ways_to_go = Intent(anchor=slots[0], insist=carrier is not None), 0, {}
    costs = walks.costs()
    for number, row in zip(numbers, costs, strict=True):
        # The guide's slot is for the flag's carrier, or else for a tank that can step onto it.
        may_guide = number == carrier if carrier else row[0] < effort(2)
        if not may_guide:
            row[0] += _PINNED
    for place, index in enumerate(cheapest_matching(costs)):
        spot, slot = spots[index], slots[place]
        walk = walks.moves(index, place)
        ways_to_go[numbers[index]] = walk or 1
        steps = [step for step in walks.nearer(index, place, walk) if has(ground.free, step)]
        if walk and onward and place and spot not in slots and dot(vector(slot, spot), onward) > 0:
            # Its place is coming to meet it, so it does not turn back.
            steps = [step for step in steps if dot(vector(spot, step), onward) >= 0]
        elif walk - 1 > lag:
            lag = walk - 1
        intent.steps[numbers[index]] = steps
    intent.leaders = (min(ways_to_go, key=ways_to_go.__getitem__),)
    return intent, lag


def _stream(
    unit: Unit, tanks: dict[int, Hex], goal: Mask, toward: Hex | Vector, ground: Ground
) -> Iterator[Intent]:
    """Make for `goal` in no formation, behind whichever tank is nearest."""
    rings = ripples(goal & ground.free or goal, mask_of(tanks.values()), ground.free, ground.board.open)
    walks = {number: walk for number, spot in tanks.items() if (walk := ring_of(rings, spot)) is not None}
    steps = {
        number: [s for s in downhill(rings, walk, tanks[number], toward) if has(ground.free, s)]
        for number, walk in walks.items()
    }
    leader = min(walks, key=walks.__getitem__, default=None)
    if leader is not None:
        yield Intent(steps, (leader,), delay=None if any(steps.values()) else "enemy")
    if _astride_craters(tanks, ground):
        yield from _come_round(tanks, ground)
    yield Intent(delay="craters" if leader is None else "enemy")


def _on_one_side(spots: Sequence[Hex], ground: Ground) -> set[Hex]:
    """The first hex, and those joined to it by drives of three hexes or less."""
    reach, left = ground.board.three_moves_from(spots[0]), spots[1:]
    while left:
        beyond = []
        for spot in left:
            if has(reach, spot):
                reach |= ground.board.three_moves_from(spot)
            else:
                beyond.append(spot)
        if len(beyond) == len(left):
            break
        left = beyond
    return set(spots).difference(left)


def _astride(spots: Sequence[Hex], ground: Ground) -> bool:
    return len(_on_one_side(spots, ground)) < len(spots)


def _astride_craters(tanks: dict[int, Hex], ground: Ground) -> bool:
    return len(tanks) > 1 and _astride(list(tanks.values()), ground)


def _come_round(tanks: dict[int, Hex], ground: Ground) -> Iterator[Intent]:
    """Tanks linked only across craters drive along both sides, in step, to where they can meet."""
    near_side = _on_one_side(list(tanks.values()), ground)
    number_at = {spot: number for number, spot in tanks.items()}
    pairs = [(a, b) for a in sorted(near_side) for b in number_at if b not in near_side and b in in_link(a)]
    first_moves: dict[tuple[Hex, Hex], dict[int, list[Hex]]] = {pair: {} for pair in pairs}
    for a, b in pairs:
        if has(ground.board.three_moves_from(a), b):
            steps = first_moves[a, b]
            yield Intent(steps, tuple(steps), delay="craters", insist=True)
            return
        for onward in product((a, *neighbours(a)), (b, *neighbours(b))):
            passable = all(has(ground.free, spot) for spot in onward)
            if onward not in first_moves and onward[1] in in_link(onward[0]) and passable:
                first_moves[onward] = first_moves[a, b] or {
                    number_at[a]: [onward[0]],
                    number_at[b]: [onward[1]],
                }
                pairs.append(onward)
