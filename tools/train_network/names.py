"""How a label names the things on the board."""

import re

from engine.fortress.components import SPACES

SPACE = re.compile(
    "|".join(sorted((re.escape(each.name) for each in SPACES.values()), key=len, reverse=True))
)
UNIT = re.compile(
    "blue infantry|infantry|mobile|hovertanks?|helicopters?|bombers?|partisans?|special operations"
)
ON_THE_BOARD = re.compile(rf"[A-E]|line \d+|\d{{4}}|{SPACE.pattern}")
FORCE = re.compile(
    rf"(?P<count>\d+) (?P<unit>{UNIT.pattern})(?P<where> (?:from|in) (?P<space>{SPACE.pattern}))?"
)
