"""The odds table, by playing every combination of dice through the real combat code."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine.dice import ListedDice
from engine.foxtrot.board import Terrain
from engine.foxtrot.combat import Gunnery
from engine.foxtrot.deployment import opening
from engine.foxtrot.events import Conduct
from engine.foxtrot.state import Order, Platoon

PLAIN = ("engage_at_will", "tactical")
HALTED = ("halt_and_engage", "tactical")


@pytest.mark.parametrize(
    ("tanks", "own", "enemy", "percent"),
    [
        (1, PLAIN, PLAIN, ("45", "10", "45")),
        (1, HALTED, PLAIN, ("55", "9", "36")),
        (1, HALTED, ("engage_at_will", "strategic"), ("72", "7", "21")),
        (1, PLAIN, ("evade", "tactical"), ("21", "79", "0")),
        (2, PLAIN, PLAIN, ("61.5", "10", "28.5")),
        (3, PLAIN, PLAIN, ("69.75", "10", "20.25")),
    ],
)
def test_odds(tanks, own, enemy, percent):
    position = opening("slugfest", Terrain("Open", ()))
    position.companies["blue"].platoons["A"] = Platoon({n: 804 + n for n in range(1, tanks + 1)})
    position.companies["red"].platoons["A"] = Platoon({1: 809})
    conduct = {
        (side, "A"): Conduct(side, "A", Order(combat=combat), speed, True, False, [])
        for side, (combat, speed) in (("blue", own), ("red", enemy))
    }
    losses = Counter()
    for *blue, red in product(range(1, 11), repeat=tanks + 1):
        (fight,) = Gunnery(position, conduct, ListedDice({"blue": blue, "red": [red]}, None)).check(0)
        losses[fight.destroyed and fight.destroyed.side] += 1
    measured = [Fraction(100 * losses[side], losses.total()) for side in ("red", None, "blue")]
    assert measured == [Fraction(figure) for figure in percent]
