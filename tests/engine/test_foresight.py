"""The Foxtrot computer sees what takes more than one turn to happen."""

from itertools import islice

import pytest

from engine import selfplay
from engine.dice import KeyedDice
from engine.foxtrot.hexes import distance
from engine.foxtrot.players import search
from engine.foxtrot.players.outline import CHANCES, Stage
from engine.foxtrot.players.playout import TURNS, Playout, Task
from engine.foxtrot.players.strategies import Strategies
from engine.foxtrot.players.value import Judge
from engine.foxtrot.state import Order
from tests.engine.test_players import after_blue_thinks, arranged
from tools import duels


def played_out(position, *tasks):
    return Playout(Stage(position, "blue"), tasks, [0.5] * CHANCES).play(Judge(position, "blue", TURNS))


def test_a_playout_gives_a_race_for_the_posts_to_the_nearer_side():
    dash = Task("prize", "evade")
    assert played_out(arranged("regular-battle", [[1002]], [[2820]]), dash, dash) == 1
    assert played_out(arranged("regular-battle", [[402]], [[2220]]), dash, dash) == -1


def test_a_playout_brings_a_flag_home_unless_an_enemy_stands_there():
    dash, guard = Task("prize", "evade"), Task(None, "evade")
    assert played_out(arranged("one-flag", [[1211]], [[3101]]), dash, guard) == 1
    assert played_out(arranged("one-flag", [[1211]], [[311]]), dash, guard) < 1


def test_a_playout_counts_the_points_for_the_hill():
    position = arranged("king-of-the-hill", [[1211]], [[3101]])
    position.companies["blue"].score = 10 - TURNS
    assert played_out(position, Task(1611), Task(None)) == 1
    assert played_out(position, Task(None), Task(None)) < 1


@pytest.mark.parametrize("seed", range(6))
def test_the_veteran_turns_back_for_a_raid_that_is_two_turns_from_its_post(seed):
    position = arranged(
        "regular-battle",
        [range(1309, 1314), range(1209, 1214), [311]],
        [[1101, 1102, 1201, 1202, 1301, 1302], range(2809, 2818), [2911]],
    )
    position.companies["red"].platoons["A"].order = Order(311, "strategic", "box", "evade")
    after = after_blue_thinks(position, seed)
    assert sum(distance(spot, 311) <= 7 for spot in after.spots("blue")) >= 5


def first_turns(scenario, blue, red, turns, **settings):
    players = {"blue": blue, "red": red}
    steps = selfplay.steps(duels.Entrants("foxtrot"), {"scenario": scenario, **settings}, players, "1")
    return [step.state for step in islice(steps, turns + 1)]


@pytest.mark.parametrize("scenario", ["one-flag", "regular-battle", "king-of-the-hill"])
def test_the_veteran_wastes_no_time_on_the_first_turn(scenario):
    company = first_turns(scenario, "veteran", "recruit", 1)[-1].companies["blue"]
    marching = [platoon for platoon in company.platoons.values() if platoon.order.target != 311]
    assert len(marching) >= 4 and all(platoon.order.speed == "strategic" for platoon in marching)


@pytest.mark.parametrize("scenario", ["slugfest", "king-of-the-hill"])
def test_the_veteran_marches_to_contact_in_line_and_ready_to_fire(scenario):
    platoons = first_turns(scenario, "veteran", "decoy", 1)[-1].companies["blue"].platoons.values()
    assert {(each.order.formation, each.order.facing, each.order.combat) for each in platoons} == {
        ("line", "east", "halt_and_engage")
    }


@pytest.mark.parametrize("fog", ["off", "on"])
def test_the_veteran_lets_no_runner_out_who_never_fires(fog):
    assert first_turns("breakthrough", "run_for_it", "veteran", 12, fog=fog)[-1].companies["blue"].exited == 0


def test_the_veteran_sends_a_platoon_to_stand_on_the_enemys_post_in_one_flag():
    position = arranged("one-flag", [range(909, 915), [2416, 2516]], [range(1801, 1805)])
    assert 2911 in after_blue_thinks(position, 1).spots("blue")


@pytest.mark.parametrize("seed", range(3))
def test_the_veteran_sends_no_remnant_through_the_enemys_guns_to_their_post(seed):
    ranks = [range(1908, 1915), range(2008, 2015)]
    position = arranged("one-flag", [range(1407, 1413), range(1307, 1313), [1513, 1514]], ranks)
    remnant = search.choose(position, "blue", KeyedDice.seeded(seed), search.VETERAN)["C"]
    assert remnant.target != 2911 and remnant.speed == "tactical"


@pytest.mark.parametrize("seed", range(3))
def test_the_veteran_comes_up_to_a_hill_that_the_enemy_holds_in_strength(seed):
    ranks = [range(1507, 1516), range(1607, 1616)]
    position = arranged("king-of-the-hill", [range(403, 409), range(409, 415), range(415, 421)], ranks)
    platoons = after_blue_thinks(position, seed).companies["blue"].platoons.values()
    assert all(max(platoon.tanks.values()) // 100 >= 6 for platoon in platoons)


@pytest.mark.parametrize("side", ["blue", "red"])
def test_the_veteran_comes_up_to_a_flag_in_lines_on_a_wide_front(side):
    players = ("veteran", "scrum") if side == "blue" else ("scrum", "veteran")
    platoons = first_turns("one-flag", *players, 1)[-1].companies[side].platoons.values()
    lines = [platoon for platoon in platoons if platoon.order.combat != "evade"]
    facing = "east" if side == "blue" else "west"
    assert {(each.order.formation, each.order.facing) for each in lines} == {("line", facing)}
    rows = [spot % 100 for platoon in lines for spot in platoon.tanks.values()]
    assert len(rows) >= 19 and min(rows) <= 6 and max(rows) >= 16


@pytest.mark.parametrize(("target", "goes_home"), [(1611, False), (311, True)])
def test_a_guard_on_the_road_keeps_going_the_way_that_it_was_sent(target, goes_home):
    ranks = [range(1908, 1915), range(2008, 2015), [2911]]
    position = arranged("capture-the-flag", [range(1308, 1314), range(1208, 1214), [810, 811, 812]], ranks)
    position.companies["blue"].platoons["C"].order = Order(target, "strategic", "box", "evade")
    duties = Strategies(position, "blue").duties
    assert duties == ({"C": Task(311, "evade")} if goes_home else {})


def test_only_a_platoon_that_is_clear_of_the_firefight_gives_up_its_aim_to_chase_a_carrier():
    position = arranged("one-flag", [range(1309, 1315), range(1501, 1507)], [range(1611, 1617)])
    position.carrier, position.flag = next(iter(position.tanks("red")))
    assert [task.combat for task in Strategies(position, "blue").usual] == [
        "halt_and_engage",
        "engage_at_will",
    ]


@pytest.mark.parametrize(("combat", "dashes"), [("halt_and_engage", False), ("evade", True)])
def test_a_lone_tank_dashes_for_the_flag_only_if_those_beside_it_are_not_firing(combat, dashes):
    position = arranged("one-flag", [range(1208, 1214), [1311]], [range(1908, 1915)])
    position.companies["red"].platoons["A"].order = Order("flag", "tactical", "line", combat)
    assert (Strategies(position, "blue").usual[1] == Task("prize", "evade")) == dashes
