"""Foxtrot for umpires: edits to a position, and the dice that a turn shows."""

import re

from msgspec import structs

from engine.dice import Dice
from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.combat import DIE
from engine.foxtrot.deployment import form_up
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.masks import has, mask_of
from engine.foxtrot.scenarios import HILL_POINTS
from engine.foxtrot.state import COMPANY_SIZE, March, Platoon, Position, Tank, View
from engine.foxtrot.wording import tank_name
from engine.protocol import Draft
from engine.umpiring import Change, Edited, EditError, Rolled, Umpiring, each_change

_FILLER = re.compile(r"\b(?:to|at|in|on|the|hex|tank|platoon|set|for|of)\b|'s\b|[,:=!]|\.$")
_WHO = r"(?P<side>blue|red) (?P<letter>[a-e])"
_HEX = r"(?P<hex>\d{3,4}|\d\d?[ .-]\d\d?)"


class FoxtrotUmpiring(Umpiring[Position, View, Events]):
    open_book = True
    edit_examples = (
        "move blue A3 to 0905",
        "move red B to 2210",
        "add blue C at 0804",
        "remove red A2",
        "score blue 4",
        "flag 1611",
    )

    def missed_orders(self, view: View, draft: Draft) -> Draft:
        unfinished = self.rules.review(view, draft).blocker
        return self.rules.read(view, (), "balanced").draft if unfinished else draft

    def edit(self, state: Position, text: str, shuffles: Dice) -> Edited[Position]:
        if state.turn == 0:
            raise EditError("There are no tanks on the board until the set-up is unveiled.")
        position = state.copy()
        changes = each_change(text, _Editor(position).change)
        for side in SIDES:
            if not position.companies[side].platoons:
                raise EditError(
                    f"That would leave {side.title()} no tanks. End the game with a result instead."
                )
            for letter, platoon in position.companies[side].platoons.items():
                was = state.companies[side].platoons.get(letter)
                if not was or was.tanks != platoon.tanks:
                    platoon.consolidating = len(groups(platoon.tanks)) > 1
        if position.carrier:
            position.flag = position.hex_of(position.carrier)
        return Edited(position, changes)

    def rolls(self, events: Events) -> list[Rolled]:
        rolls = sorted((f.impulse, roll.tank, roll.die) for f in events.fights for roll in f.rolls)
        return [Rolled(tank.side, DIE, die) for _, tank, die in rolls]


class _Editor:
    def __init__(self, position: Position) -> None:
        self.position = position

    def change(self, line: str) -> Change:
        words = " ".join(_FILLER.sub(" ", line.lower()).split())
        for pattern, make in (
            (rf"move {_WHO}(?P<number>\d\d?)? {_HEX}", self._move),
            (rf"add {_WHO} {_HEX}", self._add),
            (rf"(?:remove|destroy|delete) {_WHO} ?(?P<number>\d\d?)?", self._remove),
            (r"score (?P<side>blue|red) (?P<points>\d{1,3})", self._score),
            (r"(?P<side>blue|red) score (?P<points>\d{1,3})", self._score),
            (rf"(?:move )?flag {_HEX}", self._flag),
        ):
            if found := re.fullmatch(pattern, words):
                return make(found)
        raise EditError("I can't read that change. Name the side, then the platoon or tank.")

    def _hex(self, found: re.Match[str]) -> Hex:
        numbers = [int(number) for number in re.findall(r"\d+", found["hex"])]
        spot = numbers[0] if len(numbers) == 1 else 100 * numbers[0] + numbers[1]
        if not self.position.board.contains(spot):
            raise EditError(f"{label(spot)} is off the board.")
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
        return Change(f"move {name} to {label(spot)}", f"Moved {name} to {label(spot)}. {_HOLDS}")

    def _add(self, found: re.Match[str]) -> Change:
        side, letter, spot = _side(found), found["letter"].upper(), self._empty_hex(found)
        company = self.position.companies[side]
        if company.strength >= COMPANY_SIZE:
            raise EditError(f"{side.title()} has all {COMPANY_SIZE} of its tanks. Remove one first.")
        platoon = company.platoons.setdefault(letter, Platoon({}))
        number = min(set(range(1, COMPANY_SIZE + 1)) - set(platoon.tanks))
        platoon.tanks = dict(sorted({**platoon.tanks, number: spot}.items()))
        company.platoons = dict(sorted(company.platoons.items()))
        _halt(platoon)
        name = f"{side.title()} {letter}"
        return Change(f"add {name} at {label(spot)}", f"Added {name}{number} at {label(spot)}. {_HOLDS}")

    def _remove(self, found: re.Match[str]) -> Change:
        tanks, name = self._tanks(found)
        for tank in tanks:
            if tank == self.position.carrier:
                self.position.flag, self.position.carrier = self.position.hex_of(tank), None
            self.position.remove(tank)
        return Change(f"remove {name}", f"Removed {name}.")

    def _score(self, found: re.Match[str]) -> Change:
        side, points = _side(found), int(found["points"])
        company = self.position.companies[side]
        if self.position.scenario == "king-of-the-hill" and points < HILL_POINTS:
            company.score, what = points, "Hill points"
        elif (self.position.scenario, side) == ("breakthrough", "blue") and points <= COMPANY_SIZE:
            company.exited, what = points, "count of tanks through"
        else:
            raise EditError(
                f"A score is 0 to {HILL_POINTS - 1} in King of the Hill, or Blue's 0 to {COMPANY_SIZE} "
                "tanks through in Breakthrough. Other scenarios have none."
            )
        return Change(f"score {side.title()} {points}", f"Set {side.title()}'s {what} to {points}.")

    def _flag(self, found: re.Match[str]) -> Change:
        if self.position.flag is None:
            raise EditError("Only One Flag has a flag to move.")
        spot = self._hex(found)
        self.position.flag, self.position.carrier = spot, None
        return Change(f"flag {label(spot)}", f"Put the flag at {label(spot)}.")


_HOLDS = "The platoon holds until its next order."


def _side(found: re.Match[str]) -> Side:
    return "blue" if found["side"] == "blue" else "red"


def _halt(platoon: Platoon) -> None:
    """Its march was planned from other hexes."""
    platoon.order, platoon.march = structs.replace(platoon.order, target=None), March(platoon.march.heading)
