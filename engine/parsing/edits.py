"""Changes to saved orders, as the network writes them: `CHANGE A 1208 TO 1209`, or `DROP bomber Detroit`.

An edit describes a part of the saved orders, mostly in the message's own words, and each game finds what fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

DROP = "DROP"
ONLY = "ONLY"  # the rest of that order goes
KEEP = "KEEP"  # all other orders go
CHANGE = "CHANGE"
ADD = "ADD"  # more units, or a waypoint before the leg
AFTER, END, REVERSE, EXCHANGE = "AFTER", "END_AT", "REVERSE", "EXCHANGE"  # of routes
COPY = "COPY"  # one platoon's route or hexes, to another
ACTIONS = (DROP, ONLY, KEEP, CHANGE, ADD, AFTER, END, REVERSE, EXCHANGE, COPY)
TO = "TO"
MOST_MEANINGS = 6  # of edits that fit more than one part

Words = tuple[str, ...]


@dataclass(frozen=True)
class Edit:
    action: str
    subject: Words  # describes the part
    new: Words = ()

    @property
    def words(self) -> Words:
        return (self.action, *self.subject, *((TO, *self.new) if self.new else ()))


def edits_and_orders(words: Sequence[str]) -> tuple[list[Edit], list[str]]:
    """Of what the network wrote."""
    edits, orders = [], []
    for part in filter(None, parted(words, ";")):
        if part[0] in ACTIONS:
            subject, *new = parted(part[1:], TO)
            edits.append(Edit(part[0], subject, new[0] if new else ()))
        else:
            orders.append(" ".join(part))
    return edits, orders


def parted(words: Sequence[str], mark: str) -> list[Words]:
    parts: list[Words] = [()]
    for word in words:
        if word == mark:
            parts.append(())
        else:
            parts[-1] += (word,)
    return parts
