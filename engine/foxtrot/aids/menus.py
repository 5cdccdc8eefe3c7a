"""Foxtrot orders, built from choices."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import product
from typing import get_args

from engine.aids import Menu, Pick, asking
from engine.foxtrot.board import enemy_of
from engine.foxtrot.combat import modifier
from engine.foxtrot.deployment import READY_MADE
from engine.foxtrot.drafts import Drafted, applied, drafted_in, orders_in
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import STEPS, Hex, label, shifted
from engine.foxtrot.masks import has, members
from engine.foxtrot.parser.orders import MOST_LEGS
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.scenarios import objectives
from engine.foxtrot.state import (
    COMBAT_NAMES,
    COMPANY_SIZE,
    FACINGS,
    HEXES_A_TURN,
    LETTERS,
    Formation,
    Speed,
    View,
)
from engine.protocol import Draft
from engine.text import counted

_COMPASS = ("North", "North-east", "South-east", "South", "South-west", "North-west")
_NAMED = {"hill": "The Hill", "flag": "The flag", "exit": "Exit", "enemy cp": "Enemy CP", "own cp": "Own CP"}
_FORMATIONS: tuple[Formation, ...] = get_args(Formation)


def menu(view: View, draft: Draft) -> Menu:
    return _Turn(view, draft).platoons() if view.position.turn else _SetUp(view, draft).start()


class _Turn:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.board, self.ordered = view, view.position.board, orders_in(draft)
        self.free, self.drafted = view.free, drafted_in(draft)

    def platoons(self) -> Menu:
        each = [
            Pick(
                f"{letter} ({len(self.view.platoons[letter].tanks)}){' ✓' if letter in self.ordered else ''}",
                letter,
                partial(self.target, letter),
                letter,
            )
            for letter in self.free
        ]
        together = [Pick("All platoons", "all", partial(self.target, "all"))] if len(self.free) > 1 else []
        return Menu(
            "Which platoon?" if each else "No platoon can take an order this turn.",
            {"Platoon": each, "All": together},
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
        onward = self._end_of_plan(who)
        here = onward if waypoint and onward else here

        def to(text: str, token: str, target: str) -> Pick:
            return Pick(
                text, token, f"{who}: then {target}" if waypoint else partial(self.manner, who, target)
            )

        named = [
            to(_NAMED[name], name.replace(" ", ""), name) for name in objectives(position, self.view.own)
        ]
        nearby = [
            to(
                f"Enemy {letter} ({counted(len(platoon.tanks), 'tank')}) at {label(spot)}",
                f"e{letter}",
                label(spot),
            )
            for letter, platoon in position.companies[enemy_of(self.view.own)].platoons.items()
            if has(reach, spot := middles(platoon.tanks.values())[0])
        ]
        bearings = [*zip(_COMPASS, STEPS, strict=True), ("East", (1, 0)), ("West", (-1, 0))]
        for (index, (way, (across, down))), steps in product(enumerate(bearings), HEXES_A_TURN.values()):
            if (spot := shifted(here, (across * steps, down * steps))) and self.board.contains(spot):
                spot = self.board.nearest(spot, reach)
                nearby.append(to(f"{way} {steps}, to {label(spot)}", f"d{index}{steps}", label(spot)))
        columns = [
            Pick(f"Column {column:02d}", f"c{column}", partial(self.row, who, spots, to))
            for column in range(1, self.board.width + 1)
            if (spots := sorted(members(reach & self.board.columns(column, column))))
        ]
        places = {"An enemy platoon, or a direction": nearby, "A hex": columns}
        if waypoint:
            return Menu(
                f"And after that, where should **{who}** go? The enemy sees one leg at a time.",
                {"Objective": named, **places},
            )
        more = [Pick("Facing", "f", partial(self.facing, who))]
        if onward:
            more.insert(0, Pick("Add a Waypoint", "w", partial(self.target, who, True)))
        staying = [to("Hold", "hold", "hold"), to("Same target", "same", "")]
        return Menu(f"Where should **{who}** go?", {"Objective": [*named, *staying], **places, "More": more})

    def _end_of_plan(self, who: str) -> Hex | None:
        """Where one platoon's orders take it, if they move it and leave room for another leg."""
        drafted = self.drafted.get(who, Drafted())
        if who not in self.view.platoons or len(drafted.legs) + 1 >= MOST_LEGS:
            return None
        order = reduce(applied, drafted.legs, drafted.order or self.view.platoons[who].order)
        return self.view.position.aim_of(order)

    def facing(self, who: str) -> Menu:
        picks = (Pick(way.title(), way, f"{who}: facing {way}") for way in FACINGS)
        return asking(
            f"Which way should **{who}** face? A line stands across that way, and a column along it.", picks
        )

    def row(self, who: str, spots: list[Hex], to: Callable[[str, str, str], Pick]) -> Menu:
        return asking(
            f"Which hex for **{who}**?", (to(f"Hex {label(spot)}", str(spot), label(spot)) for spot in spots)
        )

    def manner(self, who: str, target: str) -> Menu:
        """Speed, formation and parameter are one choice, to save taps."""
        speeds: tuple[Speed, ...] = ("tactical",) if target == "hold" else get_args(Speed)
        groups = {
            f"{speed.title()}: {HEXES_A_TURN[speed]} hexes"
            if target != "hold"
            else "Formation and parameter": [
                Pick(
                    f"{formation.title()} · {name} ({modifier(combat, speed):+d})",
                    f"{speed[0]}{formation[0]}{index}",
                    f"{who}: {target} {speed} {formation} {name.lower()}",
                )
                for formation in _FORMATIONS
                for index, (combat, name) in enumerate(COMBAT_NAMES.items())
            ]
            for speed in speeds
        }
        return Menu(
            f"How should **{who}** move and fight? The number is added to its rolls.",
            {"Keep": [Pick("As before", "same", f"{who}: {target}")] if target else [], **groups},
        )


class _SetUp:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.placed = view, draft, placements_in(draft)

    def _left(self, letter: str) -> int:
        return COMPANY_SIZE - sum(len(each.spots) for other, each in self.placed.items() if other != letter)

    def start(self) -> Menu:
        return Menu(
            f"Take a ready-made deployment, or place each platoon. Tanks left: {max(self._left(''), 0)}.",
            {
                "Ready-made": [Pick(name.title(), name, name) for name in READY_MADE],
                "Platoon": [
                    Pick(f"Place {letter}", letter, partial(self.size, letter))
                    for letter in LETTERS
                    if self._left(letter) > 0
                ],
                "Remove": [
                    Pick(f"Remove {letter}", f"x{letter}", f"remove {letter}")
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
        first, last = self.view.position.board.home_columns(self.view.own)
        picks = (
            Pick(f"Column {c:02d}", str(c), partial(self.row, letter, size, c))
            for c in range(first, last + 1)
        )
        return asking(f"In which column is the middle of **{letter}**, or its head if in file?", picks)

    def row(self, letter: str, size: int, column: int) -> Menu:
        board, picks = self.view.position.board, []
        for spot in sorted(members(board.open & board.columns(column, column))):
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
