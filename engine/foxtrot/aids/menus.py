"""Foxtrot orders, built from choices."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import get_args

from engine.aids import Menu, Pick, asking
from engine.foxtrot.aids.forecast import under_fire
from engine.foxtrot.aids.places import Place, Places
from engine.foxtrot.board import enemy_of
from engine.foxtrot.combat import modifier
from engine.foxtrot.drafts import Drafted, applied, drafted_in
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.masks import has, members
from engine.foxtrot.parser.orders import MOST_LEGS
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.state import (
    COMBAT_NAMES,
    FACINGS,
    Formation,
    Speed,
    View,
)
from engine.foxtrot.targets import objectives, place_name
from engine.foxtrot.wording import SHORT_COMBAT, capitalised
from engine.protocol import Draft
from engine.text import counted, listed

_USUAL = {
    "Line, engage": "tactical line engage at will",
    "Line, halt & engage": "tactical line halt and engage",
    "Box, engage": "tactical box engage at will",
    "Fast line, engage": "strategic line engage at will",
    "Fast column, evade": "strategic column evade",
}
_FORMATIONS: tuple[Formation, ...] = get_args(Formation)
_NEAR_COLUMNS = 14  # with a way to the others, they fill three rows of buttons


def menu(view: View, draft: Draft) -> Menu:
    return _Turn(view, draft).platoons() if view.position.turn else _SetUp(view, draft).start()


def _token(name: str, index: int) -> str:
    """The names in the author's scenarios are their own tokens, as buttons in old messages have them."""
    return name.replace(" ", "") if name in ("hill", "flag", "exit", "enemy cp", "own cp") else f"o{index}"


def _near_and_far(columns: dict[int, Pick], middle: int) -> tuple[list[Pick], list[Pick]]:
    nearest = sorted(columns, key=lambda column: abs(column - middle))[:_NEAR_COLUMNS]
    return (
        [pick for column, pick in columns.items() if column in nearest],
        [pick for column, pick in columns.items() if column not in nearest],
    )


def _in_runs(rows: list[int]) -> str:
    """Like `03 to 05 and 09`."""
    starts, ends = ([row for row in rows if row + step not in rows] for step in (-1, 1))
    runs = zip(starts, ends, strict=True)
    return listed([f"{start:02d} to {end:02d}" if end > start else f"{start:02d}" for start, end in runs])


def end_of_plan(view: View, draft: Draft, who: str) -> Hex | None:
    """Where one platoon's orders take it, if they move it and leave room for another leg."""
    drafted = drafted_in(draft).get(who, Drafted())
    if who not in view.platoons or len(drafted.legs) + 1 >= MOST_LEGS:
        return None
    order = reduce(applied, drafted.legs, drafted.order or view.platoons[who].order)
    return view.position.aim_of(order)


class _Turn:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.board = view, draft, view.position.board
        self.free, self.drafted = view.free, drafted_in(draft)

    def platoons(self) -> Menu:
        picks = [Pick(letter, letter, partial(self.target, letter), letter) for letter in self.free]
        if len(picks) > 1:
            picks.append(Pick("All", "all", partial(self.target, "all")))
        return Menu(
            "Tap a platoon, or type." if picks else "No platoon can take an order.", {"Platoon": picks}
        )

    def target(self, who: str, waypoint: bool = False) -> Menu:
        position = self.view.position
        own = [
            spot
            for letter in self.free
            if who in (letter, "all")
            for spot in self.view.platoons[letter].tanks.values()
        ]
        here = middles(own)[0]
        reach = self.board.reachable(here)
        onward = end_of_plan(self.view, self.draft, who)
        here = onward if waypoint and onward else here

        def to(text: str, token: str, target: str) -> Pick:
            return Pick(
                text, token, f"{who}: then {target}" if waypoint else partial(self.manner, who, target)
            )

        named = [
            to(capitalised(place_name(position, name)), _token(name, index), name)
            for index, name in enumerate(objectives(position, self.view.own))
        ]
        enemies = [to(name, token, label(spot)) for name, token, spot in self._enemies() if has(reach, spot)]

        def described(places: list[Place]) -> list[Pick]:
            return [replace(to(each.name, each.token, label(each.spot)), about=each.about) for each in places]

        columns = {
            column: Pick(f"{column:02d}", f"c{column}", partial(self.row, who, here, spots, to))
            for column in range(1, self.board.width + 1)
            if (spots := sorted(members(reach & self.board.columns(column, column))))
        }
        places = Places(self.view, here)
        near, far = _near_and_far(columns, places.column_ahead)
        if far:
            further = Menu(f"Which column for **{who}**?", {"Column": far}, spread=("Column",))
            near.append(Pick("Other", "far", lambda: further))
        offered = {"Enemy": enemies, "A good place": described(places.good()), "Column": near}
        unlisted, how = (*far, *described(places.close())), "For any hex, tap its column."
        if waypoint:
            prompt = f"And after that, where should **{who}** go? {how}\n-# The enemy sees one leg at a time."
            return Menu(prompt, {"Objective": named, **offered}, unlisted=unlisted, spread=("Column",))
        more = [Pick("Facing", "f", partial(self.facing, who))]
        if onward:
            more.insert(0, Pick("Waypoint", "w", partial(self.target, who, True)))
        staying = [to("Hold", "hold", "hold"), to("Same Target", "same", "")]
        offered = {"Objective": [*named, *staying], **offered, "More": more}
        return Menu(f"Where should **{who}** go? {how}", offered, unlisted=unlisted, spread=("Column",))

    def _enemies(self) -> list[tuple[str, str, Hex]]:
        """Each with its label and its token."""
        position, enemy = self.view.position, enemy_of(self.view.own)
        if not position.fogged:
            platoons = position.companies[enemy].platoons.items()
            return [
                (f"{enemy.title()} {letter}", f"e{letter}", middles(p.tanks.values())[0])
                for letter, p in platoons
            ]
        found = []
        for bunch in groups(dict(enumerate(position.enemies_known(self.view.own)))):
            spot = middles(bunch.values())[0]
            what = counted(len(bunch), "tank") if position.spots(enemy) else "Last seen"
            found.append((f"{what} at {label(spot)}", f"e{spot}", spot))
        return found

    def facing(self, who: str) -> Menu:
        picks = (Pick(way.title(), way, f"{who}: facing {way}") for way in FACINGS)
        return asking(
            f"Which way should **{who}** face? A line stands across that way, and a column along it.", picks
        )

    def row(self, who: str, here: Hex, spots: list[Hex], to: Callable[[str, str, str], Pick]) -> Menu:
        column, danger = spots[0] // 100, under_fire(self.view)
        prompt = f"Which row of column {column:02d} for **{who}**?"
        if exposed := [spot % 100 for spot in spots if has(danger, spot)]:
            prompt += f"\n-# In enemy range: {_in_runs(exposed)}."
        picks = [to(f"{spot % 100:02d}", str(spot), label(spot)) for spot in spots]
        return Menu(prompt, {"Row": picks}, label(100 * column + here % 100), spread=("Row",))

    def manner(self, who: str, target: str) -> Menu:
        """Speed, formation and parameter are one choice, to save taps."""
        speeds: tuple[Speed, ...] = ("tactical",) if target == "hold" else get_args(Speed)
        others = {
            f"{speed.title()}, {counted(self.view.position.rules.hexes_a_turn(speed), 'hex', 'hexes')}"
            if target != "hold"
            else "Any other formation and parameter": [
                Pick(
                    f"{formation.title()} · {name} ({modifier(combat, speed):+d} to roll)",
                    f"{speed[0]}{formation[0]}{index}",
                    f"{who}: {target} {speed} {formation} {name.lower()}",
                )
                for formation in _FORMATIONS
                for index, (combat, name) in enumerate(COMBAT_NAMES.items())
            ]
            for speed in speeds
        }
        usual = [Pick("As Before", "same", f"{who}: {target}")] if target else []
        usual += [
            Pick(words, f"u{index}", f"{who}: {target} {order}")
            for index, (words, order) in enumerate(_USUAL.items())
            if target != "hold" or "strategic" not in order
        ]
        prompt = f"How should **{who}** move and fight? To halt is to stop at the first shot."
        if who in self.free:
            order = self.drafted.get(who, Drafted()).order or self.view.platoons[who].order
            prompt += f"\n-# Before: {order.speed}, {order.formation}, {SHORT_COMBAT[order.combat]}"
        return Menu(prompt, {"Usual": usual, **others})


class _SetUp:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.placed = view, draft, placements_in(draft)

    def _left(self, letter: str) -> int:
        return self.view.force.tanks - sum(
            len(each.spots) for other, each in self.placed.items() if other != letter
        )

    def start(self) -> Menu:
        if not self.view.force.tanks:
            return Menu("You have no tanks to set up.", {})
        return Menu(
            f"Tanks left to place: {max(self._left(''), 0)}."
            if self.placed
            else "Take a ready-made deployment, or place each platoon.",
            {
                "Ready-made": [Pick(name.title(), name, name) for name in READY_MADE],
                "Platoon": [
                    Pick(f"Place {letter}", letter, partial(self.size, letter))
                    for letter in self.view.force.letters
                    if self._left(letter) > 0
                ],
                "Take a platoon back": [
                    Pick(f"Remove {letter}", f"x{letter}", f"remove {letter}", about="to place it again")
                    for letter in sorted(self.placed)
                ],
            },
        )

    def size(self, letter: str) -> Menu:
        sizes = range(1, self._left(letter) + 1)
        return asking(
            f"How many tanks in **{letter}**?",
            (Pick(counted(n, "tank"), str(n), partial(self.column, letter, n)) for n in sizes),
        )

    def column(self, letter: str, size: int) -> Menu:
        columns = sorted({spot // 100 for spot in members(self.view.force.area(self.view.position.board))})
        picks = (Pick(f"Column {c:02d}", str(c), partial(self.row, letter, size, c)) for c in columns)
        return asking(f"In which column is the middle of **{letter}**, or its head if in file?", picks)

    def row(self, letter: str, size: int, column: int) -> Menu:
        board, picks = self.view.position.board, []
        for spot in sorted(members(self.view.force.area(board) & board.columns(column, column))):
            orders = {
                formation: f"{letter}: {size} at {label(spot)} in {formation}" for formation in _FORMATIONS
            }
            if legal := [
                Pick(f.title(), f, text)
                for f, text in orders.items()
                if not read_setup(self.view, self.draft, text).any_refused
            ]:
                picks.append(
                    Pick(f"Hex {label(spot)}", str(spot), partial(asking, "In which formation?", legal))
                )
        return asking(f"On which hex is the middle of **{letter}**, or its head if in file?", picks)
