"""What the network makes of a message, with each of its wordings tried on the board."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.parsing.parser import Parser
from engine.protocol import Draft, Reading

# What the network writes in place of orders.
NOTHING, QUESTION = "NOTHING", "QUESTION"
UNSURE = "UNSURE"  # an umpire would ask, or refuse
NO_OPINION = "NO_OPINION"  # the order is sound, but cannot be written from the message's own names
FINISHED = "ready"  # last, if the player signs off


@dataclass
class Meaning:
    """Legal orders. Wordings that would do the same thing are one meaning."""

    wording: str
    reading: Reading
    effect: object
    chance: float


@dataclass
class Guess:
    meanings: list[Meaning] = field(default_factory=list)  # best first
    chances: dict[str, float] = field(
        default_factory=dict
    )  # of what it writes in place of orders, and of FINISHED

    def chance(self, *of: str) -> float:
        return sum(self.chances.get(each, 0) for each in of)

    def chance_of_effect(self, effect: object) -> float:
        return sum(each.chance for each in self.meanings if each.effect == effect)

    def add(self, kind: str, chance: float) -> None:
        self.chances[kind] = self.chance(kind) + chance


def guess_at(parser: Parser, saved: Draft, wordings: Sequence[tuple[str, float]]) -> Guess:
    guess, total = Guess(), sum(chance for _, chance in wordings)
    for written, chance in wordings:
        wording = written.removesuffix(f" {FINISHED}")
        if wording != written:
            guess.add(FINISHED, chance / total)  # or the many ways to word a long turn would hide it
        if wording in (NOTHING, QUESTION, UNSURE, NO_OPINION):
            guess.add(wording, chance)
            continue
        reading = parser.after(saved, wording)
        if reading.any_refused or not reading.answers:
            continue
        effect = parser.effect(reading.draft)
        if same := [each for each in guess.meanings if each.effect == effect]:
            same[0].chance += chance
        else:
            guess.meanings.append(Meaning(wording, reading, effect, chance))
    guess.meanings.sort(key=lambda each: -each.chance)
    return guess
