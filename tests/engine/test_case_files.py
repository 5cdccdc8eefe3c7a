import re
import tomllib
from pathlib import Path

import pytest

from bot.adjudicate import judge
from bot.games import CATALOG
from engine.cases import differences

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*/cases/*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_case_gives_what_it_expects(path):
    assert tomllib.loads(path.read_text(encoding="utf-8"))["expect"]
    assert judge(path, CATALOG).surprises == []


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
def test_every_numbered_rule_has_a_case(game):
    page = (HERE.parents[1] / "docs" / f"{game}-rules.md").read_text(encoding="utf-8")
    numbered = set(re.findall(r"^(?:- |\| )?\*\*(\d+\.\d+)\*\*", page, re.MULTILINE))
    cases = [tomllib.loads(path.read_text(encoding="utf-8")) for path in CASES if path.parts[-3] == game]
    assert len(numbered) > 30
    assert {rule for case in cases for rule in case["rule"]} == numbered


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ({"a": 1}, {"a": 2}),
        ({"a": 1}, {}),
        ({"a": "none"}, {"a": 0}),
        ([], [1]),
        ([{"a": 1}], [{"a": 2}]),
        ("~hill", "the flag"),
        ({"a": {}}, {"a": None}),
    ],
)
def test_an_expectation_can_fail(expected, actual):
    assert differences(expected, actual)
