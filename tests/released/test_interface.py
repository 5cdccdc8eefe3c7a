"""Every name, parameter and command of a release is still there. docs/compatibility.md has the promise."""

import json
from pathlib import Path

import pytest

from tools import interface

RELEASES = sorted(Path(__file__).parent.glob("*.json"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_all_that_a_release_offered_is_still_offered(release):
    released = json.loads(release.read_text())
    assert len(released) > 2000
    assert list(interface.breaks(released, await interface.commands())) == []


@pytest.mark.parametrize(
    ("name", "then"),
    [
        ("engine.nowhere:quoted", None),
        ("engine.text:nothing", None),
        ("engine.protocol:Answer.nothing", None),
        ("engine.text:MAX_ORDERS", ["text"]),
        ("engine.text:quoted", ["text", "limit="]),
        ("engine.text:quoted", ["limit=", "typed"]),
        ("engine.text:quoted", ["typed="]),
        ("engine.text:quoted", ["typed", "limit=", "*more="]),
        ("/nothing", []),
        ("/odds", ["*game="]),
    ],
)
def test_each_kind_of_break_is_noticed(name, then):
    assert len(list(interface.breaks({name: then}, {"/odds": ["*fight", "*game="]}))) == 1


def test_a_new_optional_parameter_is_no_break():
    assert list(interface.breaks({"engine.text:quoted": ["typed"]}, {})) == []
