"""The veterans write legal orders, and use each part of their game. tools/ladder.py measures their strength."""

from itertools import islice

import pytest

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice
from engine.fortress.case_position import Start, starting_state
from engine.fortress.events import CardPlayed, Fought, ModeChanged, Placed
from engine.fortress.state import Options
from engine.fortress.supply import out_of_supply
from engine.foxtrot.board import Terrain
from engine.foxtrot.deployment import opening
from engine.foxtrot.players.doctrine import Doctrine
from engine.foxtrot.scenario.library import SCENARIOS
from engine.foxtrot.sight import in_sight
from engine.foxtrot.state import Platoon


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
    results = selfplay.steps(CATALOG["fortress"].players, {"turn_limit": "6"}, levels, "1")
    events = [event for result in results for event in result.events.items]
    battles = [event for event in events if isinstance(event, Fought) and event.side == "government"]
    assert {event.side for event in events if isinstance(event, CardPlayed)} == set(levels)
    assert any(isinstance(event, Placed) and event.why == "reinforcement" for event in events)
    assert any(isinstance(event, ModeChanged) and event.covert for event in events)
    assert any(battle.combined_arms for battle in battles) and not all(battle.firepower for battle in battles)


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
    for seed in range(6):  # it mixes this with other plans
        draft = selfplay.draft_by(
            players, "veteran", players.rules.view(state, "rebel"), KeyedDice.seeded(seed)
        )
        after = players.rules.resolve(state, {"rebel": draft}, dice, dice).state.position
        results.append((any(unit.covert for unit in after.units), len(out_of_supply(after, "government"))))
    assert set(results) == {(True, 5), (False, 0)}


def test_the_foxtrot_veterans_ambush_is_behind_a_crater():
    position = opening("slugfest", Terrain("Ridge", (1206, 1207, 1208)))
    enemies = dict(enumerate((1606, 1607, 1608), 1))
    position.companies["blue"].platoons = {"A": Platoon({1: 1310})}
    position.companies["red"].platoons = {"A": Platoon(enemies)}
    cover = Doctrine(position, "blue").orders("ambush")["A"].target
    seen_from = [
        sum(in_sight(spot, enemy, position.board.craters) for enemy in enemies.values())
        for spot in (1310, cover)
    ]
    assert seen_from == [3, 0]


def test_a_game_that_runs_too_long_is_a_draw(monkeypatch):
    monkeypatch.setattr(selfplay, "MOST_TURNS", 2)
    assert selfplay.play(CATALOG["foxtrot"].players, {}, {"blue": "random", "red": "random"}, "1") == (
        None,
        2,
    )
