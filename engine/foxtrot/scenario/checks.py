"""Whether a scenario that has been read can be played, and won."""

import re

from engine.foxtrot.board import SIDES, Side, board_of
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import Mask, count, has, lowest, only, ripples
from engine.foxtrot.parser.words import why_not_a_name
from engine.foxtrot.ready_made import ready_made
from engine.foxtrot.scenario.files import ScenarioFile
from engine.foxtrot.scenario.values import MOST_TANKS, Capture, Carry, Exit, Objective, Site
from engine.text import counted
from engine.toml_files import Key

_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '’.-])*")


def check(file: ScenarioFile) -> None:
    """Adds to the file's faults."""
    if not (file.faults.under("map") or file.faults.under("ground")):
        _Checks(file).run()


class _Checks:
    def __init__(self, file: ScenarioFile) -> None:
        self.file, self.scenario, self.board = file, file.scenario, board_of(file.terrain)
        self.fault = file.faults.add
        self.areas = {side: self.scenario.force(side).area(self.board) for side in SIDES}
        pieces, left = [], self.board.open
        while left:
            pieces.append(self.board.reachable(lowest(left)))
            left &= ~pieces[-1]
        self.mainland = max(pieces, key=count, default=0)
        self.named: Mask = 0  # the pockets that a fault has been given for

    def run(self) -> None:
        if count(self.mainland) < 4 * MOST_TANKS:
            self.fault(("ground",), "has too little open ground. Draw it with `.`, and craters with `O`.")
            return
        if self.scenario.rules.tactical > self.scenario.rules.strategic:
            self.fault(("rules", "tactical"), "is faster than `strategic`. Swap them, or make them equal.")
        for side in SIDES:
            self._force(side)
        if shared := self.areas["blue"] & self.areas["red"]:
            self.fault(
                ("red", "deploy"), f"overlaps Blue's area, at {label(lowest(shared))}. Keep them apart."
            )
        listed = list(zip(self.file.objective_keys, self.scenario.objectives, strict=True))
        for index, (key, objective) in enumerate(listed):
            self._beside_others(key, objective, [each for _, each in listed[:index]])
            if isinstance(objective, Exit):
                self._exit(key, objective)
            else:
                self._site(key, objective)
        if pockets := self.board.open & ~self.mainland & ~self.named:
            self.fault(
                ("ground",), f"craters cut off {label(lowest(pockets))}. Open a way in, or fill it with `O`."
            )
        if not self.file.objectives_unread:
            self._ways_to_win()

    def _is_open(self, key: Key, spot: Hex) -> bool:
        if not spot or has(self.mainland, spot):
            return bool(spot)
        nearest = (
            f"The nearest hex that tanks can reach is `{label(self.board.nearest(spot, self.mainland))}`."
        )
        if self.board.is_open(spot):
            self.named |= self.board.reachable(spot)
            self.fault(key, f"craters cut off {label(spot)}, so it is unreachable. {nearest}")
        else:
            self.fault(key, f"{label(spot)} is a crater. {nearest}")
        return False

    def _force(self, side: Side) -> None:
        force, limit = self.scenario.force(side), self.scenario.turn_limit
        self._is_open((side, "post"), force.post)
        if not 1 <= force.in_all <= MOST_TANKS:
            self.fault(
                (side, "tanks"),
                f"gives {side.title()} {force.in_all} with its reinforcements. A side has 1 to {MOST_TANKS} in all.",
            )
        for index, wave in enumerate(force.reinforcements):
            self._is_open((side, "reinforcements", index, "at"), wave.at)
            if limit and wave.turn > limit:
                key = (side, "reinforcements", index, "turn")
                self.fault(key, f"is after the turn limit, so they never come. Make it {limit} or less.")
        room = sum(
            len(each.spots) for each in ready_made(self.board, side, "balanced", self.scenario).values()
        )
        if room < force.tanks and not self.file.faults.under(side, "deploy"):
            self.fault(
                (side, "deploy"),
                f"has room to deploy only {room} of {side.title()}'s {force.tanks} tanks, in "
                f"{counted(len(force.letters), 'platoon')}. Make the area larger, or the force smaller.",
            )

    def _beside_others(self, key: Key, objective: Objective, earlier: list[Objective]) -> None:
        for other in earlier:
            same_side = set(objective.sides) & set(other.sides)
            if isinstance(objective, Exit) or isinstance(other, Exit):
                if type(objective) is type(other) and same_side:
                    self.fault(key, "is a second exit for one side. Each side can have one.")
            elif isinstance(objective, Carry) and isinstance(other, Carry):
                if same_side or "tank" in (objective.by, other.by):
                    self.fault(
                        key, 'is a second flag. There can be one, or one for each side with `by = "platoon"`.'
                    )
            elif objective.name and objective.name.lower() == other.name.lower() and objective.at != other.at:
                self.fault((*key, "name"), "is the name of another objective. Give each its own.")
            elif objective.at == other.at and type(objective) is type(other) and same_side:
                self.fault(
                    (*key, "at"), "is the hex of another objective of this kind. Move one, or take it out."
                )

    def _exit(self, key: Key, way: Exit) -> None:
        if not (edge := way.hexes(self.board) & self.mainland):
            self.fault(
                (*key, "edge"), "is unreachable: craters block all of it. Choose another, or open a way."
            )
            return
        for side in way.sides:
            if (tanks := self.scenario.force(side).in_all) < way.count:
                self.fault(
                    (*key, "count"), f"is more than {side.title()}'s {tanks} tanks. Make it {tanks} or less."
                )
        self._in_time((*key, "edge"), way, edge, further=1)

    def _site(self, key: Key, site: Site) -> None:
        if site.name and not _NAME.fullmatch(site.name):
            self.fault(
                (*key, "name"),
                'is typed in orders, so it must be plain words with no symbols, like `"north bridge"`.',
            )
        elif site.name and (why := why_not_a_name(site.name)):
            self.fault((*key, "name"), f'{why} Choose another, like `"depot"`.')
        if not self._is_open((*key, "at"), site.at):
            return
        further = 0
        for side in site.sides:
            if isinstance(site, Capture) and has(self.areas[side], site.at):
                self.fault(
                    (*key, "at"),
                    f"is where {side.title()} deploys, so it would win at once. Set `side`, or move it.",
                )
            if isinstance(site, Carry):
                further = self._way_home(key, site, side)
        self._in_time((*key, "at"), site, only(site.at), further)

    def _way_home(self, key: Key, carry: Carry, side: Side) -> int:
        """In hexes."""
        home = carry.to or self.scenario.force(side).post
        if not home:
            self.fault(
                (*key, "to"),
                f'is missing. Give a hex like `to = "0311"`, or add `post = true` under `[{side}]`.',
            )
        elif home == carry.at:
            self.fault((*key, "to"), "is where it starts. Give another hex.")
        elif has(self.mainland, home) or (carry.to and self._is_open((*key, "to"), home)):
            return self._steps(only(carry.at), only(home))
        return 0

    def _steps(self, start: Mask, goal: Mask) -> int:
        rings = ripples(start, self.mainland, self.mainland)
        return next((steps for steps, ring in enumerate(rings) if ring & goal), 0)

    def _in_time(self, key: Key, objective: Objective, goal: Mask, further: int) -> None:
        """`further` is how many hexes a tank must go once it is there."""
        rules, turns = self.scenario.rules, []
        for side in objective.sides:
            force = self.scenario.force(side)
            starts = [(1, self.areas[side])] if force.tanks else []
            for first, start in [*starts, *((wave.turn, only(wave.at)) for wave in force.reinforcements)]:
                hexes = self._steps(start, goal) + further
                turns.append(first + max(hexes - 1, 0) // max(rules.tactical, rules.strategic))
        if (limit := self.scenario.turn_limit) and turns and min(turns) > limit:
            self.fault(
                key, f"is unreachable in {counted(limit, 'turn')}: it takes {min(turns)}. Raise `turn_limit`."
            )

    def _ways_to_win(self) -> None:
        scenario, limit, needed = self.scenario, self.scenario.turn_limit, self.scenario.points_to_win
        if self.file.faults.under("turn_limit") or self.file.faults.under("points_to_win"):
            return
        a_turn = max(sum(each.points for each in scenario.holds_of(s)) for s in SIDES)
        if needed and not a_turn:
            self.fault(
                ("points_to_win",),
                'is no way to win, since nothing scores. Add an objective with `kind = "hold"`.',
            )
        elif needed and limit and needed > a_turn * limit:
            self.fault(
                ("points_to_win",),
                f"is no way to win: {counted(limit, 'turn')} give {a_turn * limit} points at most. Make it less.",
            )
        elif a_turn and not needed and not (limit and scenario.at_limit == "score"):
            self.fault(
                ("objective",),
                "scores points that are no way to win. "
                'Add `points_to_win = 10`, or a `turn_limit` with `at_limit = "score"`.',
            )
        if scenario.at_limit != "score" and not limit:
            self.fault(("at_limit",), "is no way to win without a limit. Add a line like `turn_limit = 12`.")
