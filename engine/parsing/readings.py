"""The parser's reading of a message, beside the networks' guess."""

from dataclasses import replace
from functools import cached_property

from engine.parsing.guesses import NO_OPINION, NOTHING, QUESTION, Meaning, Opinion, guess_at
from engine.parsing.message import Message
from engine.parsing.parser import Parser
from engine.parsing.sentences import MARKS, of_kind
from engine.parsing.tokens import is_amending
from engine.protocol import Draft

_MOST_WORDS = 150  # the networks were fitted to no more
_FEW_WORDS = 10  # on a line. In so few, the parser is the better reader


class Readings:
    def __init__(self, parser: Parser, saved: Draft, message: Message) -> None:
        self.parser, self.saved = parser, saved
        self.tokens = parser.tokens_in(saved, message)
        self.is_amending = is_amending(self.tokens)
        opinion = Opinion(self.tokens)
        self.message = message.without_talk(opinion.chances_of_talk())
        self.words = [word for word in self.message.words_outside_talk if word.kind not in MARKS]
        self.unknown = [word for word in of_kind(message.words, "unknown") if len(word.text) > 1]

        self.is_within_reach = len(message.words) <= _MOST_WORDS and not message.unread
        self.guess = guess_at(
            parser, saved, opinion.wordings() if self.is_within_reach else {(NO_OPINION,): 1}
        )
        self.reading = parser.parse(saved, self.message)
        has_orders = self.reading.draft != saved and not self.reading.any_refused
        self.effect_of_the_parser = parser.effect(self.reading.draft) if has_orders else None

    @property
    def meanings(self) -> list[Meaning]:
        """Each that would change the draft, by either reader."""
        meanings = [self._as_it_would_be_saved(each) for each in self.guess.meanings]
        meanings = [each for each in meanings if each.reading.draft != self.saved]
        if self.effect_of_the_parser not in [None, *(each.effect for each in meanings)]:
            meanings.append(Meaning((), self.reading, self.effect_of_the_parser, 0))
        return meanings

    def _as_it_would_be_saved(self, meaning: Meaning) -> Meaning:
        """In the parser's lines if it agrees, unless an edit changes a line where the parser would add one."""
        is_shared = meaning.effect == self.effect_of_the_parser and not meaning.has_edits
        return replace(meaning, reading=self.reading) if is_shared else meaning

    @cached_property
    def chance_of_talk(self) -> float:
        """By the networks. To say a saved order over again is no more than talk."""
        may_repeat = self.is_amending and not any(
            word.kind == "not" or word.text == "never" for word in self.words
        )
        unchanged = [each for each in self.guess.meanings if may_repeat and each.reading.draft == self.saved]
        return self.guess.chance(NOTHING, QUESTION) + sum(each.chance for each in unchanged)

    @property
    def is_plain(self) -> bool:
        """Whether the message's lines are short, and every word is known."""
        text = self.message.text
        return not self.unknown and len(text.split()) <= _FEW_WORDS * len(text.splitlines())

    @property
    def names_a_saved_order(self) -> bool:
        return any(
            "saved" in fact.split() for token in self.tokens if token.is_on_the_board for fact in token.facts
        )
