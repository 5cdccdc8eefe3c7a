"""What the networks make of a message, with each of their wordings tried on the board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.parsing.edits import ACTIONS, DROP, END, KEEP, ONLY, Words, edits_and_orders
from engine.parsing.parser import Parser
from engine.parsing.tokens import Token
from engine.protocol import Draft, Reading

# What a network writes in place of orders.
NOTHING, QUESTION = "NOTHING", "QUESTION"
UNSURE = "UNSURE"  # an umpire would ask, or refuse
NO_OPINION = "NO_OPINION"  # the order is sound, but cannot be written from the message's own names
FINISHED = "ready"  # last, if the player signs off


class Opinion:
    """The networks' average, before the board is consulted."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        from engine.parsing.network import fitted  # here, so that a worker need not load NumPy

        self._tokens = tokens
        self._memories = [(network, network.memory_of(tokens)) for network in fitted()]

    def chances_of_talk(self) -> list[float]:
        """For each token, from the message's first word on."""
        each = [network.chances_of_talk(memory)[1:] for network, memory in self._memories]
        return [sum(chances) / len(chances) for chances in zip(*each, strict=True)]

    def wordings(self) -> dict[Words, float]:
        """Best first, with their chances."""
        chances: dict[Words, float] = {}
        for network, memory in self._memories:
            for words, chance in network.wordings(self._tokens, memory):
                chances[words] = chances.get(words, 0) + chance / len(self._memories)
        return dict(Counter(chances).most_common())


@dataclass
class Meaning:
    """Wordings that would do the same thing are one meaning."""

    wording: Words
    reading: Reading
    effect: object
    chance: float

    @property
    def has_edits(self) -> bool:
        return bool(set(self.wording) & set(ACTIONS))

    @property
    def only_deletes(self) -> bool:
        edits, orders = edits_and_orders(self.wording)
        return bool(edits) and not orders and all(edit.action in (DROP, ONLY, KEEP, END) for edit in edits)


@dataclass
class Guess:
    meanings: list[Meaning] = field(default_factory=list)  # that are legal, best first
    illegal: list[Meaning] = field(default_factory=list)
    # Of what is written in place of orders, and of FINISHED.
    chances: dict[str, float] = field(default_factory=dict)

    def chance(self, *of: str) -> float:
        return sum(self.chances.get(each, 0) for each in of)

    def chance_of_effect(self, effect: object) -> float:
        return sum(each.chance for each in self.meanings if each.effect == effect)

    def add(self, kind: str, chance: float) -> None:
        self.chances[kind] = self.chance(kind) + chance

    def add_meaning(self, meaning: Meaning) -> None:
        if meaning.reading.any_refused:
            self.illegal.append(meaning)
        elif same := [each for each in self.meanings if each.effect == meaning.effect]:
            same[0].chance += meaning.chance
        else:
            self.meanings.append(meaning)


def guess_at(parser: Parser, saved: Draft, wordings: dict[Words, float]) -> Guess:
    guess, total = Guess(), sum(wordings.values())
    for words, chance in wordings.items():
        if words[-1:] == (FINISHED,):
            guess.add(FINISHED, chance / total)  # or the many ways to word a long turn would hide it
            words = words[:-1]
        if words in ((NOTHING,), (QUESTION,), (UNSURE,), (NO_OPINION,)):
            guess.add(words[0], chance)
            continue
        texts = _as_orders(parser, saved, words)
        for reading in (parser.after(saved, text) for text in texts):
            if reading.answers:
                guess.add_meaning(Meaning(words, reading, parser.effect(reading.draft), chance / len(texts)))
    guess.meanings.sort(key=lambda each: -each.chance)
    return guess


def _as_orders(parser: Parser, saved: Draft, words: Words) -> list[str]:
    """An edit may fit no part of the saved orders, or several."""
    edits, orders = edits_and_orders(words)
    changes = [parser.change(saved, draft) for draft in parser.edited(saved, edits)] if edits else [""]
    return ["; ".join(filter(None, [change, *orders])) for change in changes]
