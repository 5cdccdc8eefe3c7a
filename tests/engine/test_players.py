"""The computer writes legal orders, and uses each part of its game. tools/ladder.py measures its strength."""

from itertools import islice

import pytest

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice, ListedDice
from engine.equilibrium import solve
from engine.fortress.case_position import Start, starting_state
from engine.fortress.events import CardGained, CardPlayed, Fought, ModeChanged, Placed
from engine.fortress.state import Options
from engine.fortress.supply import out_of_supply
from engine.foxtrot.board import Terrain
from engine.foxtrot.deployment import opening
from engine.foxtrot.players import search
from engine.foxtrot.players.chances import risks, terms_of
from engine.foxtrot.players.outline import CHANCES, Stage
from engine.foxtrot.players.repertoire import Repertoire
from engine.foxtrot.players.sketch import Sketch
from engine.foxtrot.players.value import VICTORY
from engine.foxtrot.scenario.library import SCENARIOS
from engine.foxtrot.state import Order, Platoon
from engine.foxtrot.turn import play_turn
from engine.protocol import SCENARIO_FILE
from tools import duels, scripts

pytestmark = pytest.mark.usefixtures("only_the_parser")


def deployed_by_the_veteran(scenario):
    asked, levels = {"scenario": scenario, "map": "random"}, {"blue": "random", "red": "veteran"}
    return list(islice(selfplay.steps(CATALOG["foxtrot"].players, asked, levels, "1"), 2))[-1].state


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_foxtrot_veteran_deploys_its_whole_company(scenario):
    assert deployed_by_the_veteran(scenario).companies["red"].strength == 24


@pytest.mark.parametrize("scenario", ["regular-battle", "assault", "capture-the-flag"])
def test_the_foxtrot_veteran_guards_a_post_that_the_enemy_must_reach(scenario):
    position = deployed_by_the_veteran(scenario)
    assert position.board.command_post("red") in dict(position.tanks("red")).values()


def test_the_fortress_veterans_use_cards_reinforcements_cover_and_combined_arms():
    levels = dict.fromkeys(("government", "rebel"), "veteran")
    games = (selfplay.steps(CATALOG["fortress"].players, {"turn_limit": "6"}, levels, seed) for seed in "123")
    events = [event for results in games for result in results for event in result.events.items]
    battles = [event for event in events if isinstance(event, Fought) and event.side == "government"]
    assert {event.side for event in events if isinstance(event, CardPlayed)} == set(levels)
    assert any(isinstance(event, Placed) and event.why == "reinforcement" for event in events)
    assert any(isinstance(event, ModeChanged) and event.covert for event in events)
    assert any(battle.combined_arms for battle in battles) and not all(battle.firepower for battle in battles)


def cards_given_away(government):
    """By its dice, in the first five turns of two games."""
    players = {"government": government, "rebel": "first_release"}
    games = (selfplay.steps(duels.Entrants("fortress"), {"turn_limit": "5"}, players, seed) for seed in "12")
    events = [event for results in games for result in results for event in result.events.items]
    return sum(isinstance(event, CardGained) and event.why == "roll" for event in events)


def test_the_fortress_government_gives_the_rebel_far_fewer_cards_than_it_used_to():
    assert cards_given_away("veteran") < cards_given_away("first_release") / 2


def test_the_fortress_veteran_goes_covert_to_cut_an_armys_last_line():
    players, dice = CATALOG["fortress"].players, KeyedDice.seeded(1)
    units = {
        "government": {"Glacier": "5 hovertanks", "Butte": "3 infantry"},
        "rebel": {"Milk River": "1 partisan"},
    }
    start = Start(turn=3, rebel_holds=["Bitterroot", "Spokane", "Miami", "Tampa", "Houston", "Dallas"])
    state = starting_state(Options(), start, units, dice)
    assert not out_of_supply(state.position, "government")
    results = []
    for seed in range(6):
        draft = selfplay.draft_by(
            players, "veteran", players.rules.view(state, "rebel"), KeyedDice.seeded(seed)
        )
        after = players.rules.resolve(state, {"rebel": draft}, dice, dice).state.position
        results.append((any(unit.covert for unit in after.units), len(out_of_supply(after, "government"))))
    assert set(results) == {(True, 5)}


def arranged(scenario, blue, red):
    position = opening(scenario, Terrain("Open", ()))
    position.turn = 3
    for side, platoons in (("blue", blue), ("red", red)):
        position.companies[side].platoons = {
            letter: Platoon(dict(enumerate(spots, 1)))
            for letter, spots in zip("ABCDE", platoons, strict=False)
        }
    return position


def after_blue_thinks(position, seed, budget=search.VETERAN):
    orders = search.choose(position, "blue", KeyedDice.seeded(seed), budget)
    return play_turn(position, {"blue": orders}, KeyedDice.seeded(seed))[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_veteran_takes_an_empty_hill_and_ignores_a_decoy(seed):
    position = arranged(
        "king-of-the-hill", [range(1209, 1214), range(1009, 1014)], [[1201, 1301], range(2909, 2914)]
    )
    after = after_blue_thinks(position, seed)
    assert after.companies["blue"].score == 1 and min(spot % 100 for spot in after.spots("blue")) > 4


@pytest.mark.parametrize("seed", range(3))
def test_the_veteran_dashes_for_an_open_post(seed):
    position = arranged("regular-battle", [[2211], [311]], [range(1501, 1509)])
    assert after_blue_thinks(position, seed).outcome.winner == "blue"


def test_the_ace_finds_the_end_of_a_line():
    """Head on, the odds are even. Beyond its end, several tanks can fire on one."""
    position = arranged("slugfest", [[1704, 1803, 1903], [1407, 1408, 1409]], [range(2009, 2019)])
    kills = losses = 0
    for seed in range(2):
        orders = search.choose(position, "blue", KeyedDice.seeded(seed), search.ACE)
        events = play_turn(position, {"blue": orders}, KeyedDice.seeded(seed))[1]
        kills, losses = kills + sum(risks(events, "red")), losses + sum(risks(events, "blue"))
    assert kills > 1.5 * losses > 0


@pytest.mark.parametrize("combat", ["halt_and_engage", "engage_at_will", "evade", "return_fire"])
def test_a_sketch_meets_the_enemy_as_the_real_turn_does(combat):
    position = arranged("slugfest", [range(1207, 1214)], [[1809, 1810, 1911], [1804], [3121]])
    order, stage = Order(2010, "tactical", "line", combat), Stage(position, "blue")
    courses = (*Repertoire(stage, "blue").plan({"A": order}), *Repertoire(stage, "red").plan({}))
    sketch = Sketch(stage, courses, [0.99] * CHANCES)
    sketch.play()
    dice = ListedDice({"blue": [10], "red": [1]}, None)  # Blue wins every fight, as it does in the sketch
    after, events = play_turn(position, {"blue": {"A": order}}, dice)
    assert sorted(sketch.at[0]) == sorted(after.spots("blue")) and events.fights
    assert sketch.expected_losses == pytest.approx(sum(risks(events, "blue")))


def test_regret_matching_mixes_evenly_and_punishes_a_habit():
    rock_paper_scissors = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    assert solve(rock_paper_scissors)[0] == pytest.approx([1 / 3] * 3, abs=0.05)
    assert solve(rock_paper_scissors, habits=[0.8])[0][1] > 0.95
    assert solve([[3, -1], [-1, 1]])[0] == pytest.approx([1 / 3, 2 / 3], abs=0.03)


FORTRESS_SCRIPTS = [name for name, (_, scenarios, _) in scripts.SCRIPTS.items() if "balanced" in scenarios]


@pytest.mark.parametrize("name", [name for name in scripts.SCRIPTS if name not in FORTRESS_SCRIPTS])
def test_each_script_of_the_ladder_gives_legal_orders(name):
    _, scenarios, side = scripts.SCRIPTS[name]
    for scenario in scenarios:
        for _, game in duels.match(
            "foxtrot", {"scenario": scenario, "turn_limit": "5"}, name, "recruit", 2, side
        ):
            assert game.play()[1] >= 2


@pytest.mark.parametrize("name", FORTRESS_SCRIPTS)
def test_each_fortress_script_has_its_orders_taken(name):
    """They drop a line that is refused, so a broken one would only pass."""
    play, _, side = scripts.SCRIPTS[name]
    entrants = duels.Entrants("fortress")
    players = {"government": "recruit", "rebel": "recruit"} | {side: name}
    verbs = set()
    for step in selfplay.steps(entrants, {"scenario": "balanced", "turn_limit": "3"}, players, "1"):
        position = step.state.position
        if (position.side, position.stage) == (side, "orders") and not position.outcome:
            verbs |= {line.split()[0] for line in play(entrants.rules.view(step.state, side)).splitlines()}
    assert verbs >= {"government": {"reinforce", "move"}, "rebel": {"play", "move", "attack"}}[side]


@pytest.mark.parametrize("scenario", ["short", "to-the-letter"])
def test_the_fortress_ace_plays_each_kind_of_game(scenario):
    levels = {"government": "veteran", "rebel": "ace"}
    *_, last = selfplay.steps(
        CATALOG["fortress"].players, {"scenario": scenario, "turn_limit": "2"}, levels, "1"
    )
    assert last.state.position.outcome and last.state.position.rebel_cities


def test_a_move_of_open_and_covert_units_together_changes_no_mode():
    rules, units = (
        CATALOG["fortress"].rules,
        {
            "government": {"Y1": "1 infantry"},
            "rebel": {"Cascades": "1 helicopter", "Boise": "1 covert partisan"},
        },
    )
    view = rules.view(starting_state(Options(), Start(), units, KeyedDice.seeded(1)), "rebel")
    line = "move 1 helicopter from Cascades, 1 covert partisan from Boise to Bitterroot"
    assert rules.read(view, (), line).draft == (line,)


def test_a_game_that_runs_too_long_is_a_draw(monkeypatch):
    monkeypatch.setattr(selfplay, "MOST_TURNS", 2)
    assert selfplay.play(CATALOG["foxtrot"].players, {}, {"blue": "random", "red": "random"}, "1") == (
        None,
        2,
    )


def from_a_file(text, blue, red):
    rules, dice = CATALOG["foxtrot"].rules, KeyedDice.seeded(1)
    position = rules.start(rules.settle({SCENARIO_FILE: text}, dice), dice)
    position.turn, position.companies = 3, arranged("slugfest", blue, red).companies
    return position


def sketched(position, side, orders):
    stage = Stage(position, side)
    own, enemy = (Repertoire(stage, each) for each in stage.sides)
    return Sketch(stage, (*own.plan(orders), *enemy.plan({})), [0.5] * CHANCES).play()


def test_a_tank_that_holds_in_the_corner_stays_on_the_board():
    assert sketched(arranged("slugfest", [[101]], [[2911, 2912]]), "red", {}) < VICTORY / 4


def test_getting_every_tank_out_is_no_win_while_more_are_to_come():
    text = """title = "Out"
[blue]
tanks = 2
reinforcements = [{turn = 8, tanks = 2, at = "0111"}]
[[objective]]
kind = "exit"
side = "blue"
edge = "east"
count = 1
every_survivor = true
"""
    position = from_a_file(text, [[3011]], [[2001]])
    assert sketched(position, "blue", {"A": Order("exit", "strategic", "box", "evade")}) < VICTORY


@pytest.mark.parametrize("level", ["recruit", "veteran"])
def test_the_computer_goes_for_what_is_carried_when_something_else_is_called_the_flag(level):
    text = """title = "Two prizes"
[blue]
post = true
[[objective]]
kind = "carry"
name = "codebook"
side = "blue"
at = "1611"
[[objective]]
kind = "capture"
name = "flag"
side = "red"
at = "0102"
"""
    players, position = CATALOG["foxtrot"].players, from_a_file(text, [[1211, 1212]], [[3120]])
    draft = selfplay.draft_by(players, level, players.rules.view(position, "blue"), KeyedDice.seeded(1))
    assert draft[0].startswith("A: flag ")


@pytest.mark.parametrize("score", [4, 12, 16])
def test_more_tanks_are_better_however_high_the_score(score):
    holds = [
        f'[[objective]]\nkind = "hold"\nname = "{name}"\nat = "{spot}"\nside = "{side}"'
        for name, spot, side in (("farm", "0811", "blue"), ("mill", "2411", "red"))
    ]
    text = "\n".join(['title = "Two"', "turn_limit = 20", *holds])
    position = from_a_file(text, [range(811, 819)], [[2411, 2412]])
    position.turn = score + 2
    for company in position.companies.values():
        company.score = score
    assert terms_of(position, "blue")["tanks"] > 0


def test_a_stored_balanced_game_keeps_its_floor_and_a_new_one_gets_todays():
    rules, dice = CATALOG["fortress"].rules, KeyedDice.seeded(1)
    stored = {"scenario": "balanced", "special_ops": "on", "top_face_only": "off"}
    new = rules.settle({"scenario": "balanced"}, dice)
    assert [rules.start(each, dice).position.options.cities_to_lose for each in (stored, new)] == [3, 1]
