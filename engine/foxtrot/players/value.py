"""How good a position is, as the log of the odds of winning. tools/fit_value.py fits the weights to self-play."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from math import asinh, exp, inf, log1p, sqrt, tanh

from msgspec import UNSET

from engine.foxtrot import masks
from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.hexes import NOWHERE, Hex, distance, point
from engine.foxtrot.masks import mask_of, only, widened
from engine.foxtrot.players.aims import middle, whereabouts
from engine.foxtrot.players.ground import walks_to
from engine.foxtrot.scenario.values import Exit
from engine.foxtrot.state import Position
from engine.foxtrot.victory import MIDFIELD, QUIET_TURNS

WEIGHTS: dict[str, float] = tomllib.loads(
    (files("engine.foxtrot.players") / "weights.toml").read_text("utf-8")
)
VICTORY = 12.0
GUNS = 6  # enemy tanks near a flag, which make a dash for it hopeless
_NO_LIMIT = 99

Terms = dict[str, float]


@dataclass(slots=True)
class Army:
    """One side as a turn ends, in as much detail as its value needs."""

    spots: list[Hex]
    tanks: float  # as many as it would have with average dice
    score: int = 0
    exited: int = 0
    bearers: list[Hex] = field(default_factory=list)  # the tanks that could bring a flag home
    first_volley: float = 0  # the enemy tanks that it can expect to destroy as the next turn opens
    to_go: Sequence[int] = ()  # each tank's moves to where it belongs, if that is not the usual focus


class Aims:
    """What one side is after and must guard, as tables of distance."""

    def __init__(self, position: Position, side: Side) -> None:
        scenario, terrain, enemy = position.definition, position.terrain, enemy_of(side)
        self.scenario, self.rules, self.terrain = scenario, position.rules, terrain
        self.open = position.board.open
        self.attacks = scenario.at_limit == enemy
        self.holds = [
            (hold.at, hold.points, walks_to(terrain, only(hold.at))) for hold in scenario.holds_of(side)
        ]
        self.prizes = [(spot, walks_to(terrain, only(spot))) for spot in scenario.prizes_of(side)]
        self.carry, self.home = scenario.carry_of(side), scenario.home_of(side)
        self.way_out = scenario.exit_of(side)
        self.way_home = walks_to(terrain, only(self.home)) if self.home else b""
        self.to_edge = walks_to(terrain, self.way_out.hexes(position.board)) if self.way_out else b""
        self.to_centre = walks_to(terrain, only(position.board.open_centre))
        # By rule 7.9, whoever holds the centre can wait to be attacked.
        self.centre_counts = position.quiet is not UNSET and not (scenario.holds or position.flag)
        self.enemy_way_out = scenario.exit_of(enemy)
        self.to_come = [(wave.turn, wave.tanks, wave.at) for wave in position.to_come(side)]
        self.a_turn = sum(points for _, points, _ in self.holds)
        self.needed = scenario.points_to_win or (position.turn_limit or 1) * self.a_turn / 2 + 1
        # Where its main body belongs. It is the centre unless the scenario gives a reason.
        lopsided = scenario.at_limit != "score"
        sites = [hold.at for hold in scenario.holds] or (
            scenario.prizes_of(side) + scenario.prizes_of(enemy) if lopsided else []
        )
        if position.quiet is UNSET and not (
            sites or lopsided or position.flag
        ):  # nothing else would bring on a fight
            sites = [middle(whereabouts(position, enemy))]
        self.to_focus = self.to_edge or (walks_to(terrain, mask_of(sites)) if sites else self.to_centre)
        self.site_count = len(set(sites)) or 1


class Judge:
    """Values the positions that could follow this one, or with `ahead=0` this one itself."""

    def __init__(self, position: Position, side: Side, ahead: int = 1) -> None:
        self.aims = Aims(position, side), Aims(position, enemy_of(side))
        self.plans = ahead > 0
        self.turn = position.turn + ahead  # the next to be played
        self.turns_left = (position.turn_limit or self.turn + _NO_LIMIT) - self.turn + 1
        self.is_a_race = any(each.way_out for each in self.aims)

    def value(self, own: Army, enemy: Army, loose_flag: Hex, quiet: int, weights: Terms = WEIGHTS) -> float:
        """`quiet` is the count of rule 7.9."""
        ours, theirs = self.terms(own, enemy, loose_flag, quiet)
        return sum(weights[name] * each for name, each in ours.items()) - sum(
            weights[name] * each for name, each in theirs.items()
        )

    def terms(self, own: Army, enemy: Army, loose_flag: Hex, quiet: int) -> tuple[Terms, Terms]:
        """For each side, what counts in its favour or against it."""
        armies = [self._with_reserves(army, aims) for army, aims in zip((own, enemy), self.aims, strict=True)]
        # A lead counts for more as tanks run out.
        scale = 1 / sqrt(max(armies[0].tanks + armies[1].tanks, 0) + 1)
        turns = min(self.turns_left, *map(self._turns_to_win, armies, self.aims))
        flag = loose_flag or next(iter([*own.bearers, *enemy.bearers]), NOWHERE)
        both = []
        for army, other, aims in ((armies[0], armies[1], self.aims[0]), (armies[1], armies[0], self.aims[1])):
            terms = self._of_force(army, other, aims, scale * min(1, (turns + 1) / 6))
            if aims.holds:
                terms |= self._of_holds(army, aims)
            if aims.way_out:
                terms |= self._of_exit(army, other, aims, aims.way_out)
            if flag and aims.carry and aims.carry.by == "tank":
                moves = _moves(army, walks_to(aims.terrain, only(flag)))
                terms["round_the_flag"] = scale * _within_reach(army, moves)
            if army.bearers or (loose_flag and aims.carry):
                terms |= self._of_flag(army, other, aims, loose_flag)
            elif aims.prizes:
                terms |= self._of_prizes(army, other, aims)
            if aims.centre_counts:
                moves = list(army.to_go) or _moves(army, aims.to_centre)
                terms["round_the_centre"] = scale * _within_reach(army, moves)
            if quiet > 1:
                near = [
                    sum(aims.to_centre[spot] <= MIDFIELD for spot in each.spots) for each in (army, other)
                ]
                terms["midfield"] = (quiet / QUIET_TURNS) ** 3 * tanh((near[0] - near[1]) / 4)
            both.append(terms)
        return both[0], both[1]

    def _with_reserves(self, army: Army, aims: Aims) -> Army:
        if not aims.to_come:
            return army
        tanks = army.tanks + sum(
            size * 0.93 ** max(turn - self.turn + 1, 0) for turn, size, _ in aims.to_come
        )
        spots = army.spots or [aims.to_come[0][2]]
        return replace(army, spots=spots, tanks=tanks)

    def _turns_to_win(self, army: Army, aims: Aims) -> float:
        rate = sum(points for spot, points, _ in aims.holds if spot in army.spots)
        return (aims.needed - army.score) / rate if rate and aims.scenario.points_to_win else _NO_LIMIT

    def _of_force(self, army: Army, other: Army, aims: Aims, scale: float) -> Terms:
        count, x, y, squares = len(army.spots), 0, 0, 0
        for across, down in map(point, army.spots):
            x, y, squares = x + across, y + down, squares + 3 * across * across + down * down
        spread = sqrt(count * squares - 3 * x * x - y * y) / (2 * count)
        if self.is_a_race:
            terms = {
                "tanks_in_a_race": army.tanks * scale,
                "first_volley_in_a_race": army.first_volley * scale,
            }
        else:
            terms = {"tanks": army.tanks * scale, "first_volley": army.first_volley * scale}
            terms["spread"] = max(spread - 3, 0) / aims.site_count
            terms["at_the_front"] = _at_the_front(army.spots, other.spots, aims) * scale
        terms["elbow_room"] = min(masks.count(widened(mask_of(army.spots))) / (count + 1.3), 3)
        if aims.enemy_way_out:
            terms["out_of_the_way"] = _out_of_the_way(army.spots, other.spots, aims.enemy_way_out)
        else:
            away = sum(army.to_go or map(aims.to_focus.__getitem__, army.spots)) / count
            terms["far_from_the_edge" if aims.way_out else "far_from_the_focus"] = away
        return terms

    def _of_holds(self, army: Army, aims: Aims) -> Terms:
        rate = near = 0.0
        for _, points, walks in aims.holds:
            away = min(map(walks.__getitem__, army.spots))
            rate += 0 if away else points
            near += points / aims.a_turn / (1 + away / 4)
        progress = min((army.score + min(2, self.turns_left) * rate) / aims.needed, 1.2)
        terms = {"points": progress, "last_points": progress**4, "near_a_hold": near}
        if aims.attacks:
            terms["late"] = self._lateness((aims.needed - army.score) / (rate + 0.25 * aims.a_turn))
        return terms

    def _lateness(self, turns_needed: float) -> float:
        """Next to nothing with turns to spare, and then rising by a half for each turn short."""
        return log1p(exp(min((turns_needed - self.turns_left + 2) / 2, 20)))

    def _of_exit(self, army: Army, other: Army, aims: Aims, way_out: Exit) -> Terms:
        to_go, dash = sorted(map(aims.to_edge.__getitem__, army.spots)), max(aims.rules.strategic - 1, 1)
        mean, lane = sum(to_go) / len(to_go), sum(_along(way_out, army.spots)) / len(to_go)
        shots = wall = 0.0
        for spot, place in zip(other.spots, _along(way_out, other.spots), strict=True):
            ahead = mean - aims.to_edge[spot]  # the further ahead an enemy is, the further it can come across
            in_the_lane = _between_0_and_1((9 + 0.7 * max(ahead, 0) - abs(place - lane)) / 4)
            shots += 0.55 * in_the_lane * _between_0_and_1((ahead + 4) / 9)
            wall += abs(place - lane) <= 4 and not aims.to_edge[spot]
        spare = army.exited + max(army.tanks - shots, 0.15 * army.tanks) - way_out.count + 0.5
        last = to_go[-1] if way_out.every_survivor else to_go[: max(way_out.count - army.exited, 1)][-1]
        turns_needed = (last + 1) / dash + wall / 2 + len(to_go) / 12
        return {
            "through": asinh(spare / 3),
            "late_to_the_edge": self._lateness(turns_needed + 1) if aims.attacks else 0,
        }

    def _of_prizes(self, army: Army, other: Army, aims: Aims) -> Terms:
        threat = unopposed = 0.0
        turns_needed = float(_NO_LIMIT)
        for _, walks in aims.prizes:
            ours, theirs = ([walks[spot] for spot in each.spots] for each in (army, other))
            away, guard, dash = min(ours), min(theirs), aims.rules.strategic
            unopposed = max(unopposed, _unopposed(ours, theirs))
            guards = sum(steps <= 6 for steps in theirs)
            if guard and away <= 2 * dash:  # nobody stands on it
                first_there = away < guard or (away <= dash < 2 * guard)
                threat = max(threat, (1 if away <= dash else 0.3) * (1 if first_there else 0.15))
            turns_needed = min(turns_needed, (away + sum(ours) / len(ours)) / 10 + guards / 3)
        share = 0.5 if aims.carry else 1  # it must then get home too
        terms = {"open_prize": share * threat, "unopposed": share * unopposed}
        if aims.attacks:
            terms["late"] = self._lateness(turns_needed)
        return terms

    def _of_flag(self, army: Army, other: Army, aims: Aims, loose_flag: Hex) -> Terms:
        home = aims.way_home
        blocker = min(map(home.__getitem__, other.spots))
        keeper = min(map(home.__getitem__, army.spots))
        flag = min(army.bearers, key=home.__getitem__, default=loose_flag)
        # A flag is worth little while the enemy stands on its home, or will be there first.
        in_time = blocker <= home[flag] - 3
        open_home = (
            0.2 if not blocker else 1 if not keeper else 0.45 if in_time else 0.7 if blocker <= 8 else 1
        )
        ours, theirs = ([distance(flag, spot) for spot in each.spots] for each in (army, other))
        if self.plans and aims is self.aims[0]:  # it fears the enemy's dash, but does not count on its own
            guns = sum(steps <= aims.rules.range + 1 for steps in theirs)
            open_home /= 1 + (guns / GUNS) ** 2
        terms = {"flag_far_from_home": (home[flag] - 13) / 10}
        if not army.bearers:
            nearest = sorted(ours)[:3]
            terms["near_the_flag"] = open_home * sum(
                1 / (1 + steps / 2) / rank**2 for rank, steps in enumerate(nearest, 1)
            )
            is_first = nearest[0] < min(*theirs, aims.rules.strategic)
            return terms | {"first_to_the_flag": open_home if is_first else 0}
        escorts = sum(steps <= 2 for steps in ours)
        hunters = sum(
            steps <= aims.rules.range or home[spot] <= home[flag] + 2
            for spot, steps in zip(other.spots, theirs, strict=True)
        )
        survival = 0.7 ** (hunters / (1 + escorts / 2))
        return terms | {"carrying": open_home, "nearly_home": open_home * survival / (1 + home[flag] / 16)}


def _at_the_front(own: list[Hex], enemy: list[Hex], aims: Aims) -> float:
    """How many tanks could be firing after a short move by either side. The nearer ones count for more."""
    near, tanks, counts = mask_of(enemy), mask_of(own), []
    for _ in range(aims.rules.range + 3):
        near = widened(near) & aims.open
        counts.append(masks.count(near & tanks))
    return sum(counts[-3:]) / 3


def _moves(army: Army, walks: bytes) -> list[int]:
    return [walks[spot] for spot in army.spots]


def _within_reach(army: Army, moves: Sequence[int]) -> float:
    """Its tanks, each counting for less the longer it would take to join a fight so many moves away."""
    return army.tanks * sum(_between_0_and_1((13 - away) / 10) for away in moves) / len(moves)


def _unopposed(raiders: list[int], guards: list[int]) -> float:
    """How many tanks are closing on a prize with too few guards in time to meet them. Each is its moves from it."""
    guards, count = sorted(guards), 0.0
    for index, away in enumerate(sorted(raiders)[:8]):
        needed = int(1.5 * (index + 1))
        guard = guards[needed - 1] if needed <= len(guards) else inf
        count += _between_0_and_1((14 - away) / 8) * _between_0_and_1((guard - max(away, 3)) / 6)
    return count


def _between_0_and_1(share: float) -> float:
    return min(max(share, 0), 1)


def _along(way_out: Exit, spots: list[Hex]) -> list[int]:
    """How far along the edge each hex is."""
    return [spot % 100 if way_out.edge in ("east", "west") else spot // 100 for spot in spots]


def _out_of_the_way(own: list[Hex], runners: list[Hex], way_out: Exit) -> float:
    """How far, along the edge, a defender's tanks are from the runners that they should each stand before."""
    ours, theirs = sorted(_along(way_out, own)), sorted(_along(way_out, runners))
    return sum(
        abs(place - theirs[index * len(theirs) // len(ours)]) for index, place in enumerate(ours)
    ) / len(ours)


def loose_flag_in(position: Position) -> Hex:
    return NOWHERE if position.carrier else position.flag or NOWHERE
