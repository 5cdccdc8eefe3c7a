"""Foxtrot's aids, as the host sees them."""

import re
from itertools import groupby

from engine.aids import Aids, Menu
from engine.foxtrot import map_files, plans, story
from engine.foxtrot.aids import forecast, menus, odds
from engine.foxtrot.board import SIDES, enemy_of
from engine.foxtrot.drafts import is_plan
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.scenarios import SCENARIOS
from engine.foxtrot.state import LETTERS, Position, View
from engine.foxtrot.wording import describe_order, standing
from engine.protocol import Draft, Reading, Settings
from engine.text import counted


class FoxtrotAids(Aids[Position, View, Events]):
    part_names = tuple(LETTERS)

    def parts(self, view: View) -> tuple[str, ...]:
        return tuple(view.platoons)

    def parts_named(self, text: str) -> list[str]:
        return super().parts_named(re.sub(r"(?i)platoons?", " ", text))

    def part_of(self, line: str) -> str:
        return line[0]

    def for_this_step(self, view: View, draft: Draft) -> Draft:
        return tuple(line for line in draft if not is_plan(line))

    def carried_over(self, view: View, plan: Draft) -> Reading:
        return Reading(plans.next_legs(view, plan), ())

    def can_stay_ready(self, view: View) -> bool:
        return view.position.turn > 0

    def interruption(self, before: View, events: Events, after: View, draft: Draft) -> str:
        return plans.interruption(before, events, after, draft)

    def menu(self, view: View, draft: Draft) -> Menu:
        return menus.menu(view, draft)

    def forecast(self, view: View, draft: Draft) -> str:
        return forecast.forecast(view, draft)

    def outlook(self, view: View, draft: Draft) -> str:
        return forecast.outlook(view, draft)

    def news(self, before: View | None, events: Events, after: View) -> str:
        return story.news(after, events)

    def odds(self, text: str) -> str:
        return odds.answer(text)

    def text_board(self, view: View) -> str:
        position, board = view.position, view.position.board
        scenario = SCENARIOS[position.scenario]
        hill = ", which is the Hill," if position.scenario == "king-of-the-hill" else ""
        lines = [
            f"{scenario.title}. {scenario.goal}",
            f"{position.terrain.name}: {board.width} columns from west to east, and {board.height} rows from north to "
            "south. A hex is its column then its row. Even columns sit half a hex further south.",
            f"The centre{hill} is {label(board.centre)}.",
            *(
                f"{side.title()}'s command post is {label(board.command_post(side))}."
                for side in scenario.command_posts
            ),
            standing(position) if position.turn else "Nobody has deployed yet.",
        ]
        for side in SIDES:
            for letter, platoon in position.companies[side].platoons.items():
                gaps = [
                    (distance(own, spot), tank)
                    for own in platoon.tanks.values()
                    for tank, spot in position.tanks(enemy_of(side))
                ]
                nearest = (
                    f" Nearest enemy: {min(gaps)[1].name}, {counted(min(gaps)[0], 'hex', 'hexes')} away."
                    if gaps
                    else ""
                )
                order = describe_order(position, side, platoon.order).replace("→", "to").replace(" ·", ",")
                tanks = ", ".join(
                    f"{letter}{number} at {label(spot)}" for number, spot in sorted(platoon.tanks.items())
                )
                notes = " Consolidating." if platoon.consolidating else ""
                if platoon.has_flag:
                    notes += " Has the flag."
                lines.append(
                    f"**{side.title()} {letter}**, {counted(len(platoon.tanks), 'tank')}: "
                    f"{order}.{notes}{nearest} {tanks}."
                )
        columns = groupby(sorted(board.craters), key=lambda spot: spot // 100)
        lines.append("**Craters**" if board.craters else "There are no craters.")
        for column, spots in columns:
            rows = [str(spot % 100) for spot in spots]
            lines.append(f"Column {column}: {'rows' if len(rows) > 1 else 'row'} {', '.join(rows)}.")
        return "\n".join(lines)

    def read_map(self, name: str, text: str) -> Settings:
        return {"map": name, "ground": " ".join(map_files.written(map_files.read(name, text)))}

    def write_map(self, view: View) -> str:
        return "\n".join(map_files.written(view.position.terrain)) + "\n"
