"""Scenario files for people to start from."""

import tomli_w

from engine.foxtrot.board import SIDES
from engine.foxtrot.scenario import files, library

HEADING = "# A scenario for Exercise Foxtrot. `/rules topic:scenario-files` lists the keys.\n"


def stock_file(name: str) -> str:
    return HEADING + library.text_of(name)


def without_briefings(text: str) -> str:
    """Written afresh, since a comment could give a briefing away."""
    tables, _ = files.tables_in(text)
    for side in SIDES:
        tables.get(side, {}).pop("briefing", None)
    return HEADING + tomli_w.dumps(tables, multiline_strings=True)
