"""Released games are verified by playing them again, so even a tie must keep falling the same way.

The digests are those of rules version 1. A change that alters one must raise the version.
"""

import hashlib

import msgspec
import pytest

from engine.foxtrot.scenarios import SCENARIOS
from tests.engine.foxtrot.test_whole_games import random_game
from tools.marches import march, random_march

GAMES = [
    "dd9fbda74dc9",
    "32f940ded64c",
    "730e97794694",
    "3cdfdff0468b",
    "68d597732ba6",
    "196691e6ef38",
    "a9db3b210d60",
]
MARCHES = {
    "alone": "f1a5a9b3e351",
    "gap": "cd6b9a09fb4a",
    "crowd": "ce97b81e6c3c",
    "crowd-gap": "7abcff27e7be",
}


def digest(results):
    return hashlib.sha256(msgspec.json.encode(results)).hexdigest()[:12]


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_games_go_as_they_did(seed, scenario):
    assert digest([(after, events) for *_, after, events in random_game(seed, scenario)]) == GAMES[seed]


@pytest.mark.parametrize("kind", MARCHES)
def test_marches_go_as_they_did(kind):
    assert digest([march(*random_march(seed, kind)).positions for seed in range(5, 8)]) == MARCHES[kind]
