"""What checking a record found, and saying so."""

from collections import Counter
from dataclasses import dataclass, field

from bot.host.core.notices import lines, paragraphs
from engine.text import counted, listed

_MOST_FAULTS = 10
_KINDS = {"seal": "", "receipt": "", "die": "dice", "position": "", "umpire's edit": "", "rollback": ""}


@dataclass
class Findings:
    game: int
    fingerprint: str
    checked: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    unchecked: dict[str, None] = field(default_factory=dict)  # an ordered set
    notes: list[str] = field(default_factory=list)
    partial: bool = False  # some steps that were played could not be checked in full, and never can be
    receipt_missing: bool = False
    result_unchecked: bool = False  # the game ended off the board, as by a resignation

    def expect(self, holds: object, fault: str, kind: str = "") -> bool:
        if holds:
            self.checked[kind] += 1
        else:
            self.faults.append(fault)
        return bool(holds)

    def skip(self, what: str) -> None:
        self.unchecked[what] = None

    def __str__(self) -> str:
        counts = [counted(self.checked[one], one, many) for one, many in _KINDS.items() if self.checked[one]]
        if self.faults:
            more = len(self.faults) - _MOST_FAULTS
            verdict = lines(
                f"❌ **The record of game #{self.game} does not hold up.**",
                *(f"- {fault}" for fault in self.faults[:_MOST_FAULTS]),
                f"- And {more} more." if more > 0 else "",
            )
        else:
            doubts = {
                "it lacks the receipt that you asked about": self.receipt_missing,
                "only part of it could be checked": self.partial,
                "its result was not reached on the board and so is unchecked": self.result_unchecked,
            }
            raised = listed([doubt for doubt, applies in doubts.items() if applies])
            sign, caveat = ("⚠️", f", but {raised}") if raised else ("✅", "")
            verdict = (
                f"{sign} **The record of game #{self.game} holds up{caveat}.** Checked: {listed(counts)}."
            )
        unchecked = lines("**Not checked**", *(f"- {what}" for what in self.unchecked))
        return paragraphs(lines(verdict, *self.notes), unchecked, f"-# Fingerprint: {self.fingerprint}")
