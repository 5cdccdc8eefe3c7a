"""The parser's reading of a message beside the networks' guess, and how far each can be trusted."""

from engine.parsing import deletions, second_thoughts, trust
from engine.parsing.edits import KEEP
from engine.parsing.guesses import NO_OPINION, NOTHING, QUESTION, UNSURE, Guess, Meaning
from engine.parsing.message import Message, is_a_bare_command
from engine.parsing.parser import Parser
from engine.parsing.sentences import MARKS, of_kind
from engine.parsing.tokens import Token, is_amending
from engine.protocol import Draft

# The networks' chances above which these things happen. They were chosen on tests/orders/unseen.
CERTAIN = 0.98  # in prose, their orders are saved whatever the parser says
SURE = 0.9  # their orders are saved where the parser was lost, and so are their edits
CLEAR = 0.7  # what the parser refused is taken for chat, or their orders are offered beside a real doubt
PROBABLE = 0.5  # the player is asked to press Ready, or whether the parser's orders were only talk
LIKELY = 0.15  # their orders are offered
POSSIBLE = 0.03  # another meaning gets a button
_AGREES_ON_A_CHANGE = 0.8  # the parser's change to saved orders needs no question
# A rival to the parser's new orders is asked about if it is this many times as likely as they are.
_RIVAL_IN_PROSE, _RIVAL_IN_PLAIN_WORDS = 0.6, 3

_FEW_WORDS = 10  # on a line. In so few, the parser is the better reader
_TURNING = ("not", "except", "but", "instead", "correction", "retraction", "cancel")


class Comparison:
    def __init__(
        self, parser: Parser, saved: Draft, message: Message, tokens: list[Token], guess: Guess
    ) -> None:
        self.parser, self.saved, self.message, self.tokens, self.guess = parser, saved, message, tokens, guess
        self.reading = parser.parse(saved, message)
        self.is_amending = is_amending(tokens)
        self.words = [word for word in message.words_outside_talk if word.kind not in MARKS]
        self.unknown = [word for word in of_kind(message.words, "unknown") if len(word.text) > 1]
        # Those of the networks that could be saved or offered, best first.
        self.meanings = [
            each
            for each in guess.meanings
            if each.chance > POSSIBLE and each.reading.draft != saved and not self._deletes_too_much(each)
        ]

    @property
    def best(self) -> Meaning:
        return self.meanings[0]

    @property
    def best_chance(self) -> float:
        return self.best.chance if self.meanings else 0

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

    @property
    def is_sure(self) -> bool:
        if self.best_chance <= SURE or not self.may_be_saved(self.best):
            return False
        # A lone `pass` or `strike` is too easily found in talk.
        is_one_word = len(self.best.wording) == 1 and not self.is_amending
        if is_one_word or second_thoughts.are_in(self.message) or not self.uses_every_part(self.best):
            return self.best_chance > CERTAIN
        return True

    @property
    def is_certain(self) -> bool:
        """Enough to overrule the parser, which is easily misled by prose."""
        if self.best_chance <= CERTAIN or self.is_plain:
            return False
        return self.is_sure and self.uses_every_part(self.best)

    @property
    def is_only_talk(self) -> bool:
        if self.is_amending and deletions.are_declined(self.message) and not self.meanings:
            return True
        return self.guess.chance(NOTHING, QUESTION) > CLEAR and not is_a_bare_command(self.words)

    @property
    def networks_object(self) -> bool:
        """To the parser's orders."""
        guess, effect = self.guess, self.parser.effect(self.reading.draft)
        agreement = guess.chance_of_effect(effect) + guess.chance(NO_OPINION)
        if effect == self.parser.effect(self.saved):
            agreement += guess.chance(NOTHING, QUESTION)
        elif guess.chance(NOTHING, QUESTION) > PROBABLE:
            return True
        is_a_new_order = self.is_plain and of_kind(self.message.words[1:2], "colon")
        is_a_bare_order = self.message.is_terse and self.message.opens_like_a_draft
        if is_a_bare_order and set(self.saved) < set(self.reading.draft) and self.best_chance < CLEAR:
            return False
        if self.is_amending and (not is_a_new_order or any(each.has_edits for each in self.meanings)):
            # They are unsure of whatever looks illegal, and the parser has seen that this is not.
            return agreement / max(1 - guess.chance(UNSURE), PROBABLE) < _AGREES_ON_A_CHANGE
        if guess.chance(UNSURE) > SURE and agreement < POSSIBLE and not of_kind(self.words, "place", "hex"):
            return True
        changes_mind = second_thoughts.are_in(self.message)
        rival = max([guess.chance(NOTHING), *self._chances_of_rivals(effect, changes_mind)])
        is_turned = any(word.kind in _TURNING or word.value == "remove" for word in self.words)
        if changes_mind or (self.is_plain and is_turned):
            return rival > CERTAIN
        if not self.is_plain:
            return rival > max(LIKELY, agreement * _RIVAL_IN_PROSE)
        # They misjudge how far `each` reaches, and cannot see which way `behind` is.
        is_beyond_them = any(word.text == "each" or word.kind == "relation" for word in self.words)
        return rival > max(PROBABLE, agreement * _RIVAL_IN_PLAIN_WORDS) and not is_beyond_them

    def _chances_of_rivals(self, effect: object, changes_mind: bool) -> list[float]:
        """A meaning that leaves a part of the message out counts only in prose, and only if it is probable."""
        may_leave_out = not (self.is_plain or changes_mind)
        return [
            each.chance
            for each in self.meanings
            if each.effect != effect
            and ((may_leave_out and each.chance > PROBABLE) or self.uses_every_part(each))
        ]

    def may_be_saved(self, meaning: Meaning) -> bool:
        return trust.may_be_saved(meaning, self.saved, self.message, self.tokens)

    def uses_every_part(self, meaning: Meaning) -> bool:
        return trust.uses_every_part(meaning, self.saved, self.message, self.tokens)

    def _deletes_too_much(self, meaning: Meaning) -> bool:
        return meaning.only_deletes and (
            deletions.are_declined(self.message)
            or deletions.go_too_far(self.message, self.saved, meaning.reading.draft, KEEP in meaning.wording)
        )
