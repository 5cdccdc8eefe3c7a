"""A pupil who follows a tutorial plays soundly, and wins."""

import pytest

from bot.games import CATALOG
from engine.fortress.aids.forecast import match_for
from engine.fortress.aids.odds import odds
from engine.fortress.drafts import plan_for
from tools.tutorials import play


def sound_in_foxtrot(view, draft):
    assert "-2" not in CATALOG["foxtrot"].aids.outlook(view, draft)


def sound_in_fortress(view, draft):
    plan = plan_for(view, draft)
    for (code, hunt), attackers in plan.battles().items():
        assert odds(match_for(plan, code, hunt, attackers), code in plan.firepower).clears >= 0.3


@pytest.mark.parametrize(
    ("game", "side", "sound"),
    [
        ("foxtrot", "blue", sound_in_foxtrot),
        ("fortress", "rebel", sound_in_fortress),
        ("fortress", "government", sound_in_fortress),
    ],
)
def test_following_the_lessons_wins(game, side, sound):
    hosted = CATALOG[game]
    assert sum(play(hosted, hosted.players.tutorials[side], seed, sound)[0] for seed in range(10)) >= 8
