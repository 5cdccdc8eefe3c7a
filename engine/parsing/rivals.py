"""Reading a message twice, by the parser and by the network, and asking when they differ.

The parser is exact about denials, corrections and the rules, but is lost outside its word lists. The network copes
with any wording, but overlooks small words that turn an order round. They seldom make the same mistake.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import second_thoughts
from engine.parsing.confusion import is_confused
from engine.parsing.guesses import FINISHED, NO_OPINION, NOTHING, QUESTION, Guess, guess_at
from engine.parsing.holding import ONLY_THE_REST, YES, with_doubts_settled
from engine.parsing.message import Message, is_a_bare_command
from engine.parsing.parser import Parser, asking, refusals_in
from engine.parsing.sentences import EMPTY, MARKS, PASSED_OVER, of_kind, respellings
from engine.parsing.tokens import Token
from engine.parsing.withholding import refusal_of, withheld_in
from engine.protocol import Answer, Choice, Draft, Reading
from engine.text import common_and_own

# The network's chances above which these things happen. They were chosen on tests/orders/unseen.
_SURE = 0.9  # its orders are saved where the parser was lost
_NO_ORDERS = 0.7  # what the parser refused is taken for chat
_PROBABLE = 0.5  # the player is asked to press Ready, or whether the parser's orders were only talk
_LIKELY = 0.3  # its orders are offered
_AGREES = 0.2  # the parser's orders are saved without a question
_POSSIBLE = 0.05  # another meaning gets a button

_FEW_WORDS = 10  # on a line. In so few, the parser is the better reader
_MOST_WORDS = 150  # the network was fitted to no more
_MOST_OPTIONS = 4
_TURNING = ("not", "except", "if", "or", "instead", "correction", "retraction", "cancel")
_UNSURE = "I may have misread that."
_ADDED = "That would take back none of your earlier orders."
_CHANGED = "You changed your mind."


def read(parser: Parser, saved: Draft, text: str) -> Reading:
    message = parser.message_in(text)
    if message.is_terse and not (second_thoughts.are_in(message) or withheld_in(message)):
        return with_doubts_settled(parser, saved, message, parser.parse(saved, message))
    from engine.parsing.network import fitted  # here, so that a worker need not load NumPy

    network, tokens = fitted(), parser.tokens_in(message)
    memory = network.memory_of(tokens)
    message = message.without_talk(network.chances_of_talk(memory)[1:])
    if phrase := withheld_in(message):
        return refusal_of(parser, saved, message, phrase)
    wordings = [] if _is_beyond_the_network(parser, saved, message) else network.wordings(tokens, memory)
    guess = guess_at(parser, saved, wordings)
    chosen = _Rivals(parser, saved, message, tokens, guess).choose()
    return replace(chosen, finished=guess.chance(FINISHED) > _PROBABLE)


def _is_beyond_the_network(parser: Parser, saved: Draft, message: Message) -> bool:
    """It sees no saved orders, so it cannot tell what a message does to those of the player's own."""
    words = message.words
    amends = of_kind(words, *_TURNING, "only") or any(word.value == "remove" for word in words)
    return bool(
        len(words) > _MOST_WORDS or message.unread or (amends and saved and not parser.starts_drafted)
    )


class _Rivals:
    def __init__(
        self, parser: Parser, saved: Draft, message: Message, tokens: list[Token], guess: Guess
    ) -> None:
        self.parser, self.saved, self.message, self.tokens, self.guess = parser, saved, message, tokens, guess
        self.reading = parser.parse(saved, message)
        self.words = [word for each in message.sentences for word in each.words if word.kind not in MARKS]
        self.meanings = [
            each for each in guess.meanings if each.chance > _POSSIBLE and each.reading.draft != saved
        ]
        self.best_chance = self.meanings[0].chance if self.meanings else 0
        self.unknown = [word for word in of_kind(message.words, "unknown") if len(word.text) > 1]

    def choose(self) -> Reading:
        if self.reading.any_refused:
            return self._for_a_refusal()
        return self._for_no_orders() if self.reading.draft == self.saved else self._for_orders()

    def _for_orders(self) -> Reading:
        own = [self.reading.draft]
        if second_thoughts.may_be_misread(self.message):
            return self._question(own, _CHANGED)
        if self._only_adds_to_what_it_should_replace():
            return self._question(own, _ADDED)
        return self._question(own) if self._network_objects() else self.reading

    def _network_objects(self) -> bool:
        guess, effect = self.guess, self.parser.effect(self.reading.draft)
        if guess.chance(NOTHING, QUESTION) > _PROBABLE and effect != self.parser.effect(self.saved):
            return True
        if guess.chance_of_effect(effect) + guess.chance(NO_OPINION) >= _AGREES:
            return False
        if not self._is_plain():
            return max(self.best_chance, guess.chance(NOTHING)) > _POSSIBLE
        # In a plain message, it is heeded only about an order that the parser has missed.
        if self.best_chance <= _SURE or of_kind(self.words, *_TURNING):
            return False
        return len(self.meanings[0].reading.answers) > len(self.reading.answers)

    def _only_adds_to_what_it_should_replace(self) -> bool:
        replaces = any(word.text in ("instead of", "rather than") for word in self.words)
        return bool(replaces and self.saved) and set(self.saved) <= set(self.reading.draft)

    def _for_no_orders(self) -> Reading:
        is_answered = bool(self.reading.answers) or any(reply.options for reply in self.reading.replies)
        if self.best_chance < _LIKELY or (is_answered and (self.reading.replies or self._is_plain())):
            return self.reading
        names_nothing = all(word.kind in (*EMPTY, "unknown") for word in self.message.words)
        if names_nothing or self.meanings[0].effect == self.parser.effect(self.saved):
            return self.reading
        return self._as_guessed() if self._is_sure() else self._question([])

    def _for_a_refusal(self) -> Reading:
        is_talk = self.guess.chance(NOTHING, QUESTION) > _NO_ORDERS and not is_a_bare_command(self.words)
        if is_talk and self.reading.draft == self.saved:
            return self._as_talk()
        own = with_doubts_settled(self.parser, self.saved, self.message, self.reading)
        is_lost = all(map(is_confused, refusals_in(self.reading)))
        is_a_list = own.draft != self.saved and "\n" in self.message.text  # whose sound lines are saved
        if is_lost and self._is_sure() and (self.unknown or not is_a_list):
            return self._as_guessed()
        is_one_plain_doubt = self._is_plain() and not is_lost and self.reading.draft == self.saved
        if self.best_chance < _LIKELY or is_a_list or is_one_plain_doubt:
            return own
        doubt, *others = refusals_in(own)
        offered = [] if others else [self.parser.after(own.draft, each.text).draft for each in doubt.options]
        if self.meanings[0].effect in map(self.parser.effect, offered):
            return own  # which names the cause
        return self._question(offered[:2])

    def _is_plain(self) -> bool:
        """Whether its lines are short, and every word is known."""
        text = self.message.text
        return not self.unknown and len(text.split()) <= _FEW_WORDS * len(text.splitlines())

    def _is_sure(self) -> bool:
        """Its orders must also use every name outside the talk, and no large number that was not typed."""
        if self.best_chance < _SURE or of_kind(self.words, *_TURNING):
            return False
        written = self.meanings[0].wording.split()
        names = [
            token.name
            for word, token in zip(self.message.words, self.tokens[1:], strict=True)
            if token.is_on_the_board and word in self.words
        ]
        numbers = {word for word in written if word.isdecimal() and int(word) > 2}
        return (
            len(written) > 1  # a lone `pass` or `strike` is too easily found in talk
            and set(" ".join(names).split()) <= set(written)
            and numbers <= set(" ".join(token.name for token in self.tokens).split())
            and not any(
                word.text.startswith("the other") for word in self.words
            )  # it cannot count what is left
            and not any(sentence.asks for sentence in self.message.sentences)
        )

    def _as_guessed(self) -> Reading:
        """It says which words were not known, as the parser would, so that the player can check."""
        guessed = self.meanings[0].reading
        words = [word.meaning("filler", PASSED_OVER) if word in self.unknown else word for word in self.words]
        *answers, last = guessed.answers
        answers.append(replace(last, understood=last.understood + respellings(words)))
        chat = tuple(map(self.message.typed, self.message.talk))
        return Reading(guessed.draft, tuple(answers), self.reading.replies, chat)

    def _as_talk(self) -> Reading:
        if self.guess.chance(QUESTION) > self.guess.chance(NOTHING):
            asked = self.parser.after(self.saved, f"{self.message.text.rstrip('.!')}?")
            if not asked.answers:
                return asked
        return Reading(self.saved, (), self.reading.replies, (self.message.text,))

    def _question(self, of_the_parser: Sequence[Draft], reason: str = _UNSURE) -> Reading:
        """Nothing is saved, and each meaning of the whole message is a button."""
        effects = list(map(self.parser.effect, of_the_parser))
        guessed = [each.reading.draft for each in self.meanings if each.effect not in effects]
        drafts = [*guessed[: _MOST_OPTIONS - len(of_the_parser)], *of_the_parser]
        changes = dict.fromkeys(self.parser.change(self.saved, draft) for draft in drafts)
        options = _labelled([orders for orders in changes if orders])
        ask = "Which do you mean?" if options[1:] else "Do you mean this?"
        question = asking(Answer(self.message.text, refused=f"{reason} {ask}"), options)
        return Reading(self.saved, (question,), self.reading.replies)


def _labelled(options: Sequence[str]) -> tuple[Choice, ...]:
    """A button is small, so it names only the orders in which the options differ."""
    if len(options) == 1:
        return (Choice(YES if "; " in options[0] else options[0], options[0]),)
    _, differences = common_and_own(options)
    return tuple(
        Choice(own or ONLY_THE_REST, option) for own, option in zip(differences, options, strict=True)
    )
