from collections import Counter
from typing import get_args

import pytest

from engine.fortress.events import AnyEvent
from tools.random_fortress import play


@pytest.mark.parametrize("first", [0, 6])
def test_random_games_keep_the_invariants_and_reach_every_kind_of_event(first):
    seen = sum((play(seed) for seed in range(first, first + 6)), Counter())
    assert set(seen) == {event.__name__ for event in get_args(AnyEvent)}
