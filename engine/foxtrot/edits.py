"""An umpire's changes to a position, one line at a time."""

import re

from msgspec import structs

from engine.foxtrot.board import SIDES, Side, board_of
from engine.foxtrot.deployment import form_up
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import has, lowest, mask_of
from engine.foxtrot.scenario.files import MOST_TURNS
from engine.foxtrot.scenario.values import Carry, Exit, Objective, with_the
from engine.foxtrot.state import March, Platoon, Position, Tank
from engine.foxtrot.story import the_flag
from engine.foxtrot.wording import capitalised, tank_name
from engine.text import counted, listed
from engine.umpiring import Change, EditError

_FILLER = re.compile(r"\b(?:to|at|in|on|the|hex|tank|platoon|set|for|of)\b|['’]s\b|[,:=!]|\.$")
_WHO = r"(?P<side>blue|red) (?P<letter>[a-e])"
_HEX = r"(?P<hex>\d{3,4}|\d\d?[ .-]\d\d?)"
_LIMIT = r"(?:change |extend )?(?:turn[ _]|time )?limit"


def _bare(line: str) -> str:
    return " ".join(_FILLER.sub(" ", line.lower()).split())


class Editor:
    def __init__(self, position: Position) -> None:
        self.position = position

    def change(self, line: str) -> Change:
        words = _bare(line)
        for pattern, make in (
            (rf"move {_WHO}(?P<number>\d\d?)? {_HEX}", self._move),
            (rf"add {_WHO} {_HEX}", self._add),
            (rf"(?:remove|destroy|delete) {_WHO} ?(?P<number>\d\d?)?", self._remove),
            (r"score (?P<side>blue|red) (?P<points>\d{1,3})", self._score),
            (r"(?P<side>blue|red) score (?P<points>\d{1,3})", self._score),
            (rf"(?:(?:add|put|place|new) )?(?:a )?crater {_HEX}", self._add_crater),
            (rf"(?:remove|delete|fill) (?:a )?crater {_HEX}", self._fill_crater),
            (rf"{_LIMIT} (?P<turns>\d{{1,3}})(?: turns)?", self._limit),
            (rf"(?:no|remove) {_LIMIT}|{_LIMIT} (?:none|off)", self._limit),
            (rf"(?:move )?(?P<side>blue|red) (?:cp|(?:command )?post) {_HEX}", self._move_post),
            (rf"(?:move )?flag {_HEX}", self._flag),
            (rf"move (?:objective )?(?P<name>.+?) {_HEX}", self._move_objective),
        ):
            if found := re.fullmatch(pattern, words):
                return make(found)
        raise EditError("I can't read that change. Name the side, then the platoon or tank.")

    def _of_tanks(self, found: re.Match[str], line: str, told: str) -> Change:
        if self.position.rules.fog:
            return Change(
                line, f"Changed {found['side'].title()}'s tanks, under the fog.", True, found["side"]
            )
        return Change(line, told)

    def _any_hex(self, found: re.Match[str]) -> Hex:
        numbers = [int(number) for number in re.findall(r"\d+", found["hex"])]
        spot = numbers[0] if len(numbers) == 1 else 100 * numbers[0] + numbers[1]
        if not self.position.board.contains(spot):
            raise EditError(f"{label(spot)} is off the board.")
        return spot

    def _hex(self, found: re.Match[str]) -> Hex:
        spot = self._any_hex(found)
        if not self.position.board.is_open(spot):
            raise EditError(f"{label(spot)} is a crater.")
        return spot

    def _held(self) -> dict[Hex, Tank]:
        return {spot: tank for side in SIDES for tank, spot in self.position.tanks(side)}

    def _empty_hex(self, found: re.Match[str]) -> Hex:
        spot = self._hex(found)
        if tank := self._held().get(spot):
            raise EditError(f"{tank_name(tank)} is on {label(spot)}.")
        return spot

    def _tanks(self, found: re.Match[str]) -> tuple[list[Tank], str]:
        """The tank or the whole platoon that is named, and its name."""
        side, name = _side(found), found["letter"].upper() + str(int(found["number"] or 0) or "")
        tanks = [tank for tank, _ in self.position.tanks(side) if name in (tank.letter, tank.name)]
        if not tanks or (found["number"] and not int(found["number"])):
            raise EditError(f"{side.title()} has no {found['letter'].upper()}{found['number'] or ''}.")
        return tanks, f"{side.title()} {name}"

    def _move(self, found: re.Match[str]) -> Change:
        tanks, name = self._tanks(found)
        platoon, board = self.position.platoon(tanks[0]), self.position.board
        spot = self._empty_hex(found) if found["number"] else self._hex(found)
        if found["number"]:
            platoon.tanks[tanks[0].number] = spot
        else:
            room = board.open & ~mask_of(at for at, tank in self._held().items() if tank not in tanks)
            if not has(room, spot):
                self._empty_hex(found)
            placement = form_up(board, tanks[0].side, len(tanks), spot, platoon.order.formation, room)
            if placement is None:
                raise EditError(f"There is no room for {name} round {label(spot)}.")
            platoon.tanks = dict(zip(sorted(platoon.tanks), placement.spots, strict=True))
        _halt(platoon)
        return self._of_tanks(
            found, f"move {name} to {label(spot)}", f"Moved {name} to {label(spot)}. {_HOLDS}"
        )

    def _add(self, found: re.Match[str]) -> Change:
        side, letter, spot = _side(found), found["letter"].upper(), self._empty_hex(found)
        company = self.position.companies[side]
        most = self.position.definition.force(side).in_all
        if company.strength >= most:
            raise EditError(f"{side.title()} has all {most} of its tanks. Remove one first.")
        if any(wave.letter == letter for wave in self.position.to_come(side)):
            raise EditError(
                f"{side.title()} {letter} is a reinforcement that is still to come. Use another letter."
            )
        platoon = company.platoons.setdefault(letter, Platoon({}))
        number = min(set(range(1, most + 1)) - set(platoon.tanks))
        platoon.tanks = dict(sorted({**platoon.tanks, number: spot}.items()))
        company.platoons = dict(sorted(company.platoons.items()))
        _halt(platoon)
        name = f"{side.title()} {letter}"
        return self._of_tanks(
            found, f"add {name} at {label(spot)}", f"Added {name}{number} at {label(spot)}. {_HOLDS}"
        )

    def _remove(self, found: re.Match[str]) -> Change:
        tanks, name = self._tanks(found)
        for tank in tanks:
            if tank == self.position.carrier:
                self.position.flag, self.position.carrier = self.position.hex_of(tank), None
            self.position.remove(tank)
        return self._of_tanks(found, f"remove {name}", f"Removed {name}.")

    def _score(self, found: re.Match[str]) -> Change:
        side, points = _side(found), int(found["points"])
        company, scenario = self.position.companies[side], self.position.definition
        way_out, most = scenario.exit_of(side), (scenario.points_to_win or 1000) - 1
        if holds := scenario.holds_of(side):
            if points > most:
                raise EditError(f"A score is 0 to {most}, since {most + 1} wins.")
            company.score, what = points, "points" if holds[1:] else f"{capitalised(holds[0].name)} points"
        elif way_out:
            if points > (most := scenario.force(side).in_all):
                raise EditError(f"A score is 0 to {most} here: the count of {side.title()}'s tanks through.")
            company.exited, what = points, "count of tanks through"
        else:
            raise EditError(
                f"A score is of points or of tanks through, and {side.title()} has neither in this scenario."
            )
        return Change(f"score {side.title()} {points}", f"Set {side.title()}'s {what} to {points}.")

    def _flag(self, found: re.Match[str]) -> Change:
        if self.position.flag is None:
            if any(_bare(each.name) == "flag" for each in self.position.definition.sites):
                return self._move_objective(found, "flag")
            raise EditError("Only One Flag, or a scenario like it, has a flag to move.")
        spot = self._hex(found)
        self.position.flag, self.position.carrier = spot, None
        return Change(f"flag {label(spot)}", f"Put {the_flag(self.position)} at {label(spot)}.")

    def _move_objective(self, found: re.Match[str], name: str = "") -> Change:
        scenario, name = self.position.definition, name or found["name"]
        if scenario.flag and f" {name} " in f" {_bare(scenario.flag.name)} ":
            return self._flag(found)
        homes = {each.to for each in scenario.objectives if isinstance(each, Carry) and each.to}
        if name == "home" and len(homes) == 1:
            spot = self._relocate(min(homes), found)
            return Change(f"move home to {label(spot)}", f"Moved home to {label(spot)}. {_FOLLOW}")
        sites = [each for each in scenario.sites if each.name]
        site = next((each for each in sites if _bare(each.name) == name), None)
        if site is None:
            known = [f"`{each.name.lower()}`" for each in filter(None, [*sites, scenario.flag])] + [
                f"`{side} cp`" for side in scenario.command_posts
            ]
            hint = (
                f"The objectives are {listed(known)}." if known else "This scenario has no objective to move."
            )
            raise EditError(f"I can't tell what to move. Name the side, then the platoon or tank. {hint}")
        spot = self._relocate(site.at, found)
        return Change(
            f"move {site.name} to {label(spot)}", f"Moved {with_the(site.name)} to {label(spot)}. {_FOLLOW}"
        )

    def _move_post(self, found: re.Match[str]) -> Change:
        side = _side(found)
        if not (post := self.position.definition.force(side).post):
            raise EditError(f"{side.title()} has no command post in this scenario.")
        spot = self._relocate(post, found)
        told = f"Moved {side.title()}'s command post to {label(spot)}. {_FOLLOW}"
        return Change(f"move {side.title()} CP to {label(spot)}", told)

    def _relocate(self, old: Hex, found: re.Match[str]) -> Hex:
        """Everything that the scenario has on one hex goes to another."""
        position, scenario, new = self.position, self.position.definition, self._hex(found)
        if new != old and new in self._landmarks():
            raise EditError(f"{label(new)} has an objective already.")

        def moved(objective: Objective) -> Objective:
            if isinstance(objective, Carry) and objective.to == old:
                return structs.replace(objective, to=new)
            if not isinstance(objective, Exit) and objective.at == old:
                return structs.replace(objective, at=new)
            return objective

        posts = {
            s: structs.replace(scenario.force(s), post=new) for s in SIDES if scenario.force(s).post == old
        }
        position.custom = structs.replace(
            scenario, objectives=tuple(map(moved, scenario.objectives)), **posts
        )
        for platoon in (each for side in SIDES for each in position.companies[side].platoons.values()):
            if platoon.order.target == old:
                platoon.order, platoon.march = (
                    structs.replace(platoon.order, target=new),
                    March(platoon.march.heading),
                )
        return new

    def _landmarks(self) -> set[Hex]:
        scenario = self.position.definition
        homes = [spot for side in SIDES for spot in (scenario.force(side).post, scenario.home_of(side))]
        return {*homes, *(each.at for each in scenario.sites)}

    def _add_crater(self, found: re.Match[str]) -> Change:
        position, spot = self.position, self._empty_hex(found)
        arrivals = [wave.at for side in SIDES for wave in position.to_come(side)]
        if spot in arrivals:
            raise EditError(f"{label(spot)} is where reinforcements arrive, so it must stay open.")
        if spot in (*self._landmarks(), position.flag):
            raise EditError(f"{label(spot)} has an objective. Move that first.")
        board = board_of(
            structs.replace(position.terrain, craters=tuple(sorted({*position.terrain.craters, spot})))
        )
        ways_out = [way for side in SIDES if (way := position.definition.exit_of(side))]
        if board.reachable(lowest(board.open)) != board.open or not all(way.hexes(board) for way in ways_out):
            raise EditError(f"A crater at {label(spot)} would cut some ground off.")
        position.terrain = board.terrain
        for platoon in (each for side in SIDES for each in position.companies[side].platoons.values()):
            platoon.march = March(platoon.march.heading)  # it was planned over other ground
            if platoon.order.target == spot:
                platoon.order = structs.replace(platoon.order, target=board.nearest(spot, board.open))
        return Change(f"add crater at {label(spot)}", f"Added a crater at {label(spot)}.")

    def _fill_crater(self, found: re.Match[str]) -> Change:
        terrain, spot = self.position.terrain, self._any_hex(found)
        if spot not in terrain.craters:
            raise EditError(f"{label(spot)} is not a crater.")
        board = board_of(
            structs.replace(terrain, craters=tuple(each for each in terrain.craters if each != spot))
        )
        if board.reachable(spot) != board.open:
            raise EditError(
                f"{label(spot)} would be cut off by the craters round it. Remove one of those first."
            )
        self.position.terrain = board.terrain
        return Change(f"remove crater at {label(spot)}", f"Filled in the crater at {label(spot)}.")

    def _limit(self, found: re.Match[str]) -> Change:
        position, scenario = self.position, self.position.definition
        if "turns" not in found.groupdict():
            if scenario.at_limit != "score" or (scenario.holds and not scenario.points_to_win):
                raise EditError("This scenario is won when time is called, so it needs a limit.")
            position.turn_limit = None
            return Change("no turn limit", "Took away the turn limit.")
        turns = int(found["turns"])
        if not position.turn <= turns <= MOST_TURNS:
            raise EditError(f"The limit can be from this turn, {position.turn}, to {MOST_TURNS}.")
        position.turn_limit = turns
        return Change(f"turn limit {turns}", f"Set the limit to {counted(turns, 'turn')}.")


_FOLLOW = "Platoons that were making for it follow it."
_HOLDS = "The platoon holds until its next order."


def _side(found: re.Match[str]) -> Side:
    return "blue" if found["side"] == "blue" else "red"


def _halt(platoon: Platoon) -> None:
    """Its march was planned from other hexes."""
    platoon.order, platoon.march = structs.replace(platoon.order, target=None), March(platoon.march.heading)
