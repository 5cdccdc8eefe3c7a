"""Orders that a message gives for later, and that both readers would carry out at once."""

import re

from engine.parsing.guesses import Meaning
from engine.parsing.readings import Readings

_NEXT_TURN = re.compile(r"(?i)(?<!\bfor )(?<!\bthe )(?<!till )(?<!until )\bnext turn\b")
_REASON = re.compile(r"(?i)\b(?:so|because|since)\b.*")
_AS_A_LATER_LEG = re.compile(
    r"(?i)\b(?:(?:hold|sit|stay|stop|wait|halt)\w* (?:\w+ )?(?:once|when|after(?! all)|on arrival)|holds? it"
    r"|afterwards?|after that|second (?:leg|bound)|follows? on)\b"
)


def is_too_soon(meaning: Meaning, both: Readings) -> bool:
    """Whether what the message puts off would be done at once. A later leg or second move is written with `then`."""
    new = [line for line in meaning.reading.draft if line not in both.saved]
    if not new or any("then " in line for line in new):
        return False
    text = " ".join(_REASON.sub("", both.message.typed(each.words)) for each in both.message.sentences)
    # A platoon's line starts with its letter and its target.
    targets = {tuple(line.split()[:2]) for line in both.saved}
    turns_at_once = any(line[1] == ":" and tuple(line.split()[:2]) not in targets for line in new)
    return bool(
        _NEXT_TURN.search(text)
        or (both.is_amending and turns_at_once and _AS_A_LATER_LEG.search(both.message.text))
    )
