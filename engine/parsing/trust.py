"""Checks on a meaning, before it is saved without a question."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.parsing import deletions, later, second_thoughts
from engine.parsing.chances import CERTAIN, EVEN, NEARLY_SURE, SURE
from engine.parsing.confusion import is_confused
from engine.parsing.edits import edits_and_orders
from engine.parsing.guesses import UNSURE, Meaning
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.parser import refusals_in
from engine.parsing.readings import Readings
from engine.parsing.sentences import MARKS, of_kind, until_comma
from engine.parsing.tokens import Token, typed_names, words_and_tokens
from engine.protocol import Draft

# The game has no order that these could be a part of.
_DOUBTFUL = ("beyond", "either_way", "foreign", "odd_shape", "vague", "pace")
_BEFORE_A_NAME = ("to", "at", "toward", "from", "via")
_RULING_OUT = ("not", "except", "instead", "but")
_TURNING = (*_RULING_OUT, "correction", "retraction", "cancel", "relation")
_STRONG_RIVAL = 0.4  # by the networks alone
_LONG_SENTENCE = 16  # words
_MANNERS = ("speed", "formation", "combat")
_REPLACING = re.compile(
    r"(?i)\b(?:instead|rather|replace|wrong|in (?:place|lieu) of|in (?:its|their) place"
    r"|(?:swap|trade)\b.* for|after all|scratch that)\b"
)


def may_be_saved(meaning: Meaning, both: Readings) -> bool:
    """However strong the evidence is, these are asked about."""
    if takes_nothing_back(both.saved, meaning.reading.draft, both.message):
        return False
    if is_doubted(both) or later.is_too_soon(meaning, both) or not deletions.are_right(meaning, both):
        return False
    if meaning.effect == both.effect_of_the_parser:
        rivals = [each.chance for each in both.guess.meanings if each.effect != meaning.effect]
        return both.is_plain or turns_on_a_word(both) or max(rivals, default=0) < _STRONG_RIVAL
    return may_be_offered(meaning, both) and (meaning.has_edits or not _parser_knows_better(meaning, both))


def may_be_offered(meaning: Meaning, both: Readings) -> bool:
    """Beside a cause that the parser gave. Not if it leaves out a condition, or does what is denied."""
    message, tokens, words = both.message, both.tokens, both.words
    typed = typed_names(tokens)
    return not (
        any(sentence.asks for sentence in message.sentences)
        or of_kind(words, "if", "or")
        or (any(word.text == "both" for word in words) and meaning.wording[:1] == ("all",))
        or (not meaning.has_edits and _cannot_be_ordered(both))
        or any(word.isdecimal() and int(word) > 2 and word not in typed for word in meaning.wording)
        or _orders_what_is_denied(meaning, message, tokens)
    )


def _cannot_be_ordered(both: Readings) -> bool:
    """Beside an edit, such words mostly give its reason, as in `1509 is too far`."""
    is_lost = any(_goes_somewhere_unknown(sentence.words) for sentence in both.message.sentences)
    return is_lost or bool(of_kind(both.words, *_DOUBTFUL))


def _parser_knows_better(meaning: Meaning, both: Readings) -> bool:
    """Than the networks' new orders."""
    if both.effect_of_the_parser is not None:
        return not both.is_amending
    chance = both.guess.chance_of_effect(meaning.effect)
    has_a_real_doubt = not all(is_confused(each, both.is_plain) for each in refusals_in(both.reading))
    if (has_a_real_doubt and both.is_plain) or second_thoughts.may_be_misread(both.message):
        return chance < CERTAIN
    return chance < SURE and _may_have_lost_a_part(meaning, both)


def _may_have_lost_a_part(meaning: Meaning, both: Readings) -> bool:
    if not both.is_amending and second_thoughts.are_in(both.message):
        return True
    is_long = any(len(sentence.words) > _LONG_SENTENCE for sentence in both.message.sentences)
    if is_long and meaning.effect != both.parser.effect(both.reading.draft):
        return True  # in which they may tie a part to the wrong order
    return not uses_every_part(meaning, both)


def is_doubted(both: Readings) -> bool:
    """Whether the networks would ask or pass, and may have seen why in words that the parser skips."""
    message = both.message
    if message.is_terse or (of_kind(both.words, "place", "hex") and not message.has_wordy_orders):
        return False
    doubt = both.guess.chance(UNSURE) + both.chance_of_talk
    return doubt > (NEARLY_SURE if both.is_plain else EVEN)


def is_beyond_the_networks(both: Readings) -> bool:
    """They misjudge how far `each` reaches, and overlook a leg that is put off or a setting that is turned off."""
    is_hard = any(word.text in ("each", "next turn") or word.kind == "automatic" for word in both.words)
    return both.is_plain and is_hard


def turns_on_a_word(both: Readings) -> bool:
    """The networks often overlook a denial or a change of mind, and cannot see which way `behind` is."""
    has_one = any(word.kind in _TURNING or word.value == "remove" for word in both.words)
    return (has_one and both.is_plain) or second_thoughts.are_in(both.message)


def _goes_somewhere_unknown(words: Sequence[Word]) -> bool:
    """As `to souix falls` does, and `to attend Scranton` does not."""
    return any(
        word.kind in _BEFORE_A_NAME
        and after.kind == "unknown"
        and not of_kind(until_comma(words[index:]), "place", "hex")
        for index, (word, after) in enumerate(pairwise(words))
    )


def _orders_what_is_denied(meaning: Meaning, message: Message, tokens: Sequence[Token]) -> bool:
    """Whether it uses the first name, direction or manner that follows a `not` or an `off`."""
    edits, orders = edits_and_orders(meaning.wording)
    ordered = " ".join([*orders, *(word for edit in edits for word in edit.new)])
    words, is_denied = message.words_outside_talk, False
    for word, token in words_and_tokens(message, tokens):
        part = word.value if word.kind == "direction" else _part_of_an_order(word, token)
        denies = word.kind == "not" or (word.kind == "from" and word.text.startswith("off"))
        if denies or word.kind in (*MARKS, "stop"):
            is_denied = denies and word in words
        elif is_denied and part and token.facts[0] != "platoon":
            if part in ordered:
                return True
            is_denied = False
    return False


def uses_every_part(meaning: Meaning, both: Readings) -> bool:
    """Whether each name and manner that was typed has its part, or is ruled out."""
    words, orders = both.words, " ".join([*meaning.wording, *meaning.reading.draft, *both.saved])
    unused = [
        word
        for word, token in words_and_tokens(both.message, both.tokens)
        if word in words and _part_of_an_order(word, token) not in orders
    ]
    return len(unused) <= len(of_kind(words, *_RULING_OUT))


def takes_nothing_back(saved: Draft, draft: Draft, message: Message) -> bool:
    """Whether a message that speaks of replacing a saved order would only add to them."""
    return bool(saved and set(saved) < set(draft) and _REPLACING.search(message.text))


def _part_of_an_order(word: Word, token: Token) -> str:
    """As a draft would spell it. Nothing for a word that an order can do without."""
    if word.kind in (*_MANNERS, "unit"):
        return str(word.value).replace("_", " ")
    return token.name if token.is_on_the_board else ""
