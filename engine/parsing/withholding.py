"""Words that deny or put off an order without saying "not". To pass over one would do what it forbids."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from engine.parsing.edits import edits_and_orders
from engine.parsing.guesses import Meaning
from engine.parsing.holding import held
from engine.parsing.message import Message
from engine.parsing.parser import Parser
from engine.parsing.readings import Readings
from engine.parsing.sentences import EMPTY, MARKS, NO_WORD, of_kind
from engine.parsing.tokens import words_and_tokens
from engine.protocol import Answer, Draft, Reading
from engine.text import quoted

_PASSED = set(EMPTY) - set(MARKS)
_SENTENCE_END, _CLAUSE_END = re.compile(r"[.;!?\n]"), re.compile(r"[.;!?\n,]")
# To shun a fight is to evade, which the parser follows.
_NOT_OF_FIGHTING = r"(?! (?:to |all |any |the )?(?:contact|combat|battle|fight|trouble|enemy|engag|fir))"
_PUTTING_OFF = (
    r"(?:hold|holds|holding|put|puts|putting) off|postpon\w+|defer(?:s|red)?|shelve|can wait|turns from now",
    r"delay (?:its|the|their|my|\w+'s)|pass on \w+ing",
)
_FORBIDDING = (
    r"forbids?|prohibits?|prevent|barred|rule out|out of the question|stop \w+ from|stop short of",
    r"refrains?|abstains?|forgo|eschews?|resist the|ditch the|i hate|overrated",
    rf"(?:shuns?|declines? to|cease){_NOT_OF_FIGHTING}",
    r"(?:don'?t|do not|no need to|against) (?:cancel|remov|scrap|delet)\w*",
)
_LEAVING_OUT = (
    rf"(?:steers?|stays?|keeps?) (?:\w+ ){{0,2}}(?:clear of|away from|back from){_NOT_OF_FIGHTING}",
    r"(?:quit|flee|skirt) the (?:hill|flag)|leave the (?:hill|flag) alone|(?:anything|anywhere) but|all save",
    r"(?<!\ba )(?<!the )(?<!my )spar(?:e|ing)(?! (?:not )?the (?:horses|engines))|(?:but hold|and rest) the",
    r"(?:drop|excuse|remove) (?:\w+ ){1,3}from the (?:\w+ ){0,2}attack",
)
# What follows this is for a battle that is lost, and nobody knows that until the orders are carried out.
_FALLING_BACK = (
    r"(?:if [\w' .]{1,25} (?:loses?|fails?|holds|goes (?:badly|wrong)|doesn't work)|failing that),"
    r"(?! (?:retreat|fall))"
)
_PHRASES = re.compile(
    rf"(?i)\b(?:(?:{'|'.join(_PUTTING_OFF + _FORBIDDING + _LEAVING_OUT)})\b|{_FALLING_BACK})"
)


def withheld_in(message: Message) -> re.Match[str] | None:
    """The first such phrase that bears on an order, and not on talk."""
    ordering = {word.start for sentence in message.sentences if not sentence.asks for word in sentence.words}
    for found in _PHRASES.finditer(message.text):
        first = bisect_right(message.words, found.start(), key=lambda word: word.end)
        end = bisect_left(message.words, found.end(), key=lambda word: word.start)
        within = message.words[first:end]
        if of_kind(within[:1], "place"):  # a scenario may have a Barred Gate
            continue
        following = next((word for word in message.words[end:] if word.kind not in _PASSED), NO_WORD)
        if following is not NO_WORD and following.kind not in MARKS:
            within.append(following)
        if any(word.start in ordering for word in within):
            return found
    return None


def heeding(phrase: re.Match[str], meanings: Sequence[Meaning], both: Readings) -> list[Meaning]:
    """Those that order nothing about the places and cards in the phrase's clause, though they may cancel it."""
    message = both.message
    start = max((found.end() for found in _CLAUSE_END.finditer(message.text, 0, phrase.start())), default=0)
    end = found.start() if (found := _CLAUSE_END.search(message.text, phrase.end())) else len(message.text)
    names = [
        token.name
        for word, token in words_and_tokens(message, both.tokens)
        if start <= word.start < end and token.name and token.facts[0] not in ("platoon", "number")
    ]
    heedful = []
    for meaning in filter(lambda each: each.wording, meanings):
        edits, orders = edits_and_orders(meaning.wording)
        is_ordered = any(name in order for name in names for order in orders)
        is_moved_there = any(name in edit.new for name in names for edit in edits)
        if (names or edits or "hold" in meaning.wording) and not (is_ordered or is_moved_there):
            heedful.append(meaning)
    return heedful


def refusal_of(parser: Parser, saved: Draft, message: Message, phrase: re.Match[str]) -> Reading:
    """Nothing is saved. The orders in the other sentences are offered, unless they have such a phrase too."""
    before = _SENTENCE_END.split(message.text[: phrase.start()])
    after = _SENTENCE_END.split(message.text[phrase.end() :])
    sentence = f"{before[-1]}{phrase[0]}{after[0]}".strip()
    others = "\n".join(text for text in [*before[:-1], *after[1:]] if not _PHRASES.search(text))
    reason = f"I can't follow {quoted(phrase[0].rstrip(','))}. Say only what should be done."
    answers = [Answer(sentence, refused=reason)]
    if rest := parser.change(saved, parser.after(saved, others).draft):
        answers.append(held(others, rest))
    return Reading(saved, tuple(answers))
