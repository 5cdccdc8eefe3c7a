"""Whatever the board offers to a touch is an order that the parser takes."""

import random
import tomllib
from itertools import islice

import msgspec
import pytest

from bot.games import CATALOG
from engine import selfplay
from engine.aids import Menu, follow
from engine.dice import KeyedDice
from engine.foxtrot.scenario.library import STOCK
from engine.protocol import SCENARIO_FILE

pytestmark = pytest.mark.usefixtures("only_the_parser")

FOXTROT, DICE = CATALOG["foxtrot"], KeyedDice(b"")
GAMES = [
    ("foxtrot", {"scenario": "one-flag"}),
    ("foxtrot", {"scenario": "ambush"}),
    ("fortress", {}),
]


def views_in(hosted, asked, steps):
    rules, sides = hosted.rules, [side.key for side in hosted.rules.about.sides]
    played = islice(selfplay.steps(hosted.players, asked, dict.fromkeys(sides, "recruit"), "pointing"), steps)
    for state in (rules.start(rules.settle(asked, DICE), DICE), *(step.state for step in played)):
        yield from (rules.view(state, side) for side in rules.phase(rules.view(state, None)).acting)


@pytest.mark.parametrize(("game", "asked"), GAMES)
def test_random_touches_give_orders_that_are_taken_and_can_be_drawn(game, asked):
    hosted, chance, given = CATALOG[game], random.Random(1), 0
    for view in views_in(hosted, asked, 5):
        draft = hosted.rules.opening_draft(view)
        places = {region.key for region in hosted.surveyor.survey(view).regions}
        for _ in range(6):
            end = hosted.pointing.menu(view, draft)
            while isinstance(end, Menu) and end.picks:
                touchable = [place for pick in end.picks for place in pick.at]
                assert len(touchable) == len(set(touchable)) and {*touchable, *end.held} <= places
                assert len({pick.token for pick in end.picks}) == len(end.picks)
                end = follow(end, [chance.choice(chance.choice([g for g in end.groups.values() if g])).token])
            if isinstance(end, str):
                reading = hosted.rules.read(view, draft, end)
                assert not reading.any_refused and not reading.chat, (end, reading.answers)
                draft, given = reading.draft, given + 1
        assert {place for mark in hosted.surveyor.marks(view, draft) for place in mark.places} <= places
        assert {place for overlay in hosted.pointing.overlays(view) for place in overlay.places} <= places
    assert given > 25


def test_a_platoon_sent_into_range_gets_the_odds():
    view = list(views_in(FOXTROT, {"scenario": "king-of-the-hill"}, 2))[-2]
    draft = FOXTROT.rules.read(view, (), "all hill strategic engage at will").draft
    assert "is killed" in FOXTROT.pointing.prospects(view, draft)


def test_under_fog_the_sandbox_makes_up_an_enemy_that_can_be_ordered():
    view = list(views_in(FOXTROT, {"scenario": "ambush"}, 2))[-2]
    theirs = FOXTROT.rules.view(FOXTROT.pointing.practice(view, DICE), "red")
    assert len(theirs.position.spots("red")) == view.position.companies["red"].strength
    assert not FOXTROT.rules.read(theirs, (), "A hold").any_refused


def start_of(asked):
    return FOXTROT.rules.view(FOXTROT.rules.start(FOXTROT.rules.settle(asked, DICE), DICE), None)


@pytest.mark.parametrize("name", STOCK)
def test_an_unpainted_scenario_comes_back_the_same(name):
    view = start_of({"scenario": name})
    painting = FOXTROT.pointing.painted(view, "Copy", [])
    assert not painting.faults
    before, after = view.position, start_of({SCENARIO_FILE: painting.file}).position
    assert (
        msgspec.structs.replace(before.definition, title="Copy", goal=after.definition.goal)
        == after.definition
    )
    assert set(before.terrain.craters) == set(after.terrain.craters)


def test_strokes_paint_and_erase_and_faults_are_told():
    view = start_of({"scenario": "slugfest"})
    strokes = [
        ("crater", "0101"),
        ("hold", "1611"),
        ("capture red", "0911"),
        ("erase", "0911"),
        ("area red", "3005"),
    ]
    painting = FOXTROT.pointing.painted(view, 'The "Well"', strokes)
    tables = tomllib.loads(painting.file)
    assert tables["title"] == 'The "Well"' and tables["ground"].startswith("O")
    assert [(each["kind"], each["at"]) for each in tables["objective"]] == [("hold", "1611")]
    assert painting.unfinished == ("3005",) and not painting.faults
    assert (
        "room to deploy" in FOXTROT.pointing.painted(view, "Tight", [*strokes, ("area red", "3106")]).faults
    )
