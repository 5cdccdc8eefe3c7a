import hashlib
import hmac
from collections import Counter

from engine.dice import KeyedDice, ListedDice


def test_dice_follow_the_published_scheme():
    key = bytes(range(32))
    draws = [hmac.new(key, f"blue:{n}".encode(), hashlib.sha256).hexdigest()[:8] for n in range(20)]
    dice = KeyedDice(key)
    assert [dice.roll(10, "blue") for _ in draws] == [int(draw, 16) % 10 + 1 for draw in draws]


def test_one_stream_does_not_move_another():
    alone, mixed = KeyedDice.seeded(1), KeyedDice.seeded(1)
    for _ in range(20):
        mixed.roll(10, "red")
        assert mixed.roll(10, "blue") == alone.roll(10, "blue")


def test_no_modulo_bias():
    # With this many sides, plain modulo would give the lowest third half of all rolls.
    dice, sides = KeyedDice.seeded(2), 3 * 2**30
    thirds = Counter((dice.roll(sides, "x") - 1) // 2**30 for _ in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_listed_dice_repeat_their_last_value():
    dice = ListedDice({"blue": [3, 7]}, KeyedDice.seeded(0))
    assert [dice.roll(10, "blue") for _ in range(4)] == [3, 7, 7, 7]
    assert dice.roll(10, "red") == KeyedDice.seeded(0).roll(10, "red")
