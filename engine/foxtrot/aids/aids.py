"""Foxtrot's aids, as the host sees them."""

import re

from engine.aids import Aids, Menu
from engine.foxtrot import map_files, own_maps, plans, story
from engine.foxtrot.aids import forecast, menus, odds
from engine.foxtrot.aids.text_board import text_board
from engine.foxtrot.drafts import is_plan
from engine.foxtrot.events import Events
from engine.foxtrot.fog import account
from engine.foxtrot.scenario import downloads
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Position, View
from engine.protocol import Draft, Reading, Settings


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
        return (account.news if events.tallies else story.news)(after, events)

    def odds(self, text: str) -> str:
        return odds.answer(text)

    def text_board(self, view: View) -> str:
        return text_board(view.position)

    def read_map(self, name: str, text: str) -> Settings:
        return {"map": name, "ground": " ".join(map_files.written(own_maps.read(name, text)))}

    def write_map(self, view: View) -> str:
        return "\n".join(map_files.written(view.position.terrain)) + "\n"

    def stock_scenario(self, name: str) -> str:
        return downloads.stock_file(name)

    def without_briefings(self, scenario_file: str) -> str:
        return downloads.without_briefings(scenario_file)
