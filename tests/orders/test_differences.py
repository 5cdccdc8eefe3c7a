"""How a question shows a change to saved orders."""

import re

import pytest

from engine.parsing.differences import marked_changes
from tests.orders.positions import SAVED, parser_for, position


def changes(where, orders):
    game, view, saved = position(where)
    parser = parser_for(game, view)
    return marked_changes(parser.as_orders(saved), parser.as_orders(parser.after(saved, orders).draft))


@pytest.mark.parametrize(
    ("where", "orders", "marked"),
    [
        (
            "hill-saved",
            "A 1005 then 1209 then hill",
            ["A: 1005 then ~~1208~~ **1209** then 1611"],
        ),
        ("hill-saved", "C column", ["C: 1214 · tactical ~~box~~ **column** return fire"]),
        (
            "hill-saved",
            "cancel C; E 1009",
            ["~~C: 1214 · tactical box return fire~~", "**E: 1009 · tactical line halt and engage**"],
        ),
        ("hill-saved", "E 1009", []),
        (
            "government-saved",
            "remove 4; attack Cleveland from Detroit",
            ["attack Cleveland with 1 bomber, 1 infantry from Detroit, ~~1 mobile from Pittsburgh~~"],
        ),
        (
            "government-saved",
            "remove 2; reinforce 2 blue in Chicago",
            ["reinforce ~~3 blue~~ **2 blue** infantry in Chicago"],
        ),
    ],
)
def test_only_what_changes_is_marked(where, orders, marked):
    assert list(changes(where, orders)) == marked


def test_the_marks_hide_nothing_of_either_draft():
    def words(lines):
        return sorted(re.findall(r"\w+", " ".join(lines)))

    names = list(SAVED)[::20]
    for before, after in zip(map(SAVED.get, names), map(SAVED.get, names[1:]), strict=False):
        old, new = set(before.split("; ")), set(after.split("; "))
        if marked := marked_changes(sorted(old), sorted(new)):
            assert words(re.sub(r"\*\*.*?\*\*", "", line) for line in marked) == words(old - new)
            assert words(re.sub(r"~~.*?~~", "", line) for line in marked) == words(new - old)
