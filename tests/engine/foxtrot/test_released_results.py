"""Released games are verified by playing them again, so even a tie must keep falling the same way.

The digests are those of rules version 1. A change that alters one must raise the version.
"""

import hashlib

import msgspec
import pytest

from engine.foxtrot.scenario.library import SCENARIOS
from tests.engine.foxtrot.test_whole_games import random_game
from tools.marches import march, random_march

GAMES = [
    "44550ab1c83f",
    "3ba75033af3b",
    "cd804b87cb3c",
    "5c820589e87a",
    "f53f9b26b810",
    "a7e0a42f145d",
    "8b49e864534d",
]
MARCHES = {
    "alone": "2f1afe2f85d5",
    "gap": "7c23a0ad294c",
    "crowd": "a6784e13b117",
    "crowd-gap": "c8fa6c61a03c",
}


def outcome_of(position):
    """What players can see of a position. The planner's own notes may change, so long as this does not."""
    seen = msgspec.to_builtins(position)
    for company in seen["companies"].values():
        for platoon in company["platoons"].values():
            del platoon["march"]
    return seen


def digest(results):
    return hashlib.sha256(msgspec.json.encode(results)).hexdigest()[:12]


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_games_go_as_they_did(seed, scenario):
    turns = [(outcome_of(after), events) for *_, after, events in random_game(seed, scenario)]
    assert digest(turns) == GAMES[seed]


@pytest.mark.parametrize("kind", MARCHES)
def test_marches_go_as_they_did(kind):
    marches = [march(*random_march(seed, kind)).positions for seed in range(5, 8)]
    turns = [(outcome_of(after), events) for turns in marches for after, events in turns]
    assert digest(turns) == MARCHES[kind]
