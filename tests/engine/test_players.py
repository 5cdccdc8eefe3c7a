"""The veterans write legal orders, and use each part of their game. tools/ladder.py measures their strength."""

from itertools import islice

import pytest

from bot.games import CATALOG
from engine import selfplay
from engine.fortress.events import CardPlayed, Fought, ModeChanged, Placed
from engine.foxtrot.scenarios import SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_foxtrot_veteran_deploys_for_the_scenario_and_keeps_its_post_guarded(scenario):
    asked, levels = {"scenario": scenario, "map": "random"}, {"blue": "random", "red": "veteran"}
    position = list(islice(selfplay.steps(CATALOG["foxtrot"].players, asked, levels, "1"), 2))[-1].state
    guarded = position.board.command_post("red") in dict(position.tanks("red")).values()
    assert position.companies["red"].strength == 24
    assert guarded or scenario not in ("regular-battle", "assault", "capture-the-flag")


def test_the_fortress_veterans_use_cards_reinforcements_cover_and_combined_arms():
    levels = dict.fromkeys(("government", "rebel"), "veteran")
    results = selfplay.steps(CATALOG["fortress"].players, {"turn_limit": "6"}, levels, "1")
    events = [event for result in results for event in result.events.items]
    battles = [event for event in events if isinstance(event, Fought) and event.side == "government"]
    assert {event.side for event in events if isinstance(event, CardPlayed)} == set(levels)
    assert any(isinstance(event, Placed) and event.why == "reinforcement" for event in events)
    assert any(isinstance(event, ModeChanged) and event.covert for event in events)
    assert any(battle.combined_arms for battle in battles) and not all(battle.firepower for battle in battles)


def test_a_game_that_runs_too_long_is_a_draw(monkeypatch):
    monkeypatch.setattr(selfplay, "MOST_TURNS", 2)
    assert selfplay.play(CATALOG["foxtrot"].players, {}, {"blue": "random", "red": "random"}, "1") == (
        None,
        2,
    )
