"""Reading a message twice, by the parser and by the networks, and asking unless the meaning is clear.

The parser is exact about denials, corrections and the rules, but is lost outside its word lists. The networks cope
with any wording and with changes to saved orders, but can overlook a small word. They seldom make the same mistake.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import deletions, evidence, outcomes, refusals, second_thoughts, trust, withholding
from engine.parsing.chances import CLEAR, EVEN, NEARLY_SURE, PERHAPS, SURE
from engine.parsing.evidence import are_likely
from engine.parsing.guesses import FINISHED, QUESTION, UNSURE, Meaning
from engine.parsing.holding import with_doubts_settled
from engine.parsing.message import is_a_bare_command
from engine.parsing.parser import Parser
from engine.parsing.readings import Readings
from engine.parsing.sentences import EMPTY
from engine.protocol import Draft, Reading

_ENOUGH_FOR_THE_PARSER = 0.85  # for its new orders in prose, or against them where they turn on a word


def read(parser: Parser, saved: Draft, text: str) -> Reading:
    message = parser.message_in(text)
    if message.is_terse and not (second_thoughts.are_in(message) or (saved and message.may_amend)):
        reading = parser.parse(saved, message)
        if not (reading.any_refused or reading.chat) or message.opens_like_a_draft:
            return with_doubts_settled(parser, saved, message, reading)
    both = Readings(parser, saved, message)
    finished, asks = both.guess.chance(FINISHED), both.guess.chance(QUESTION)
    return replace(_chosen(both), finished=finished > PERHAPS, asks=asks > EVEN)


def _chosen(both: Readings) -> Reading:
    meanings = evidence.weighed(both)
    is_declined = both.is_amending and deletions.are_declined(both.message)
    if is_declined:
        meanings = [each for each in meanings if not deletions.only_take_out(each, both.saved)]
    if phrase := withholding.withheld_in(both.message):
        return _for_a_withheld_order(phrase, meanings, both)
    if _is_answered(meanings, both):
        return both.reading
    if is_declined and not are_likely(meanings):
        return outcomes.as_talk(both)
    if both.effect_of_the_parser is not None:
        return _for_orders(meanings, both)
    if _is_sure(meanings, both):
        return outcomes.accepted(meanings[0], both)
    if _is_talk(meanings, both):
        return outcomes.as_talk(both, meanings)
    if both.reading.any_refused:
        return refusals.answer(meanings, both)
    return _for_no_orders(meanings, both)


def _is_sure(meanings: Sequence[Meaning], both: Readings) -> bool:
    return bool(meanings) and meanings[0].chance > SURE and trust.may_be_saved(meanings[0], both)


def _is_talk(meanings: Sequence[Meaning], both: Readings) -> bool:
    """The bar is lowest when the likeliest order can be offered all the same, and highest if the parser has one."""
    if is_a_bare_command(both.words):
        return False
    if outcomes.can_be_offered_in_passing(meanings, both):
        return both.chance_of_talk > EVEN
    return both.chance_of_talk > (CLEAR if both.reading.draft == both.saved else NEARLY_SURE)


def _is_answered(meanings: Sequence[Meaning], both: Readings) -> bool:
    """Whether the parser has made sense of a message that changes nothing."""
    own = both.reading
    if own.any_refused or own.draft != both.saved:
        return False
    if any(reply.options for reply in own.replies) or (own.replies and own.answers):
        return True
    if both.is_amending or are_likely(meanings) or both.guess.chance(UNSURE) > NEARLY_SURE:
        return False
    names_nothing = all(word.kind in (*EMPTY, "unknown") for word in both.message.words)
    return names_nothing or bool(own.answers and both.is_plain)


def _for_a_withheld_order(phrase: re.Match[str], meanings: Sequence[Meaning], both: Readings) -> Reading:
    meanings = withholding.heeding(phrase, meanings, both)
    if not are_likely(meanings):
        return withholding.refusal_of(both.parser, both.saved, both.message, phrase)
    if deletions.only_take_out(meanings[0], both.saved) and _is_sure(meanings, both):
        return outcomes.accepted(meanings[0], both)
    return outcomes.question(meanings, both)


def _for_orders(meanings: Sequence[Meaning], both: Readings) -> Reading:
    """The parser has followed the whole message."""
    is_agreed = both.guess.chance_of_effect(both.effect_of_the_parser) > SURE
    if second_thoughts.may_be_misread(both.message) and not is_agreed:
        # The networks often overlook a change of mind.
        likely = [
            each for each in meanings if each.chance > PERHAPS or each.effect == both.effect_of_the_parser
        ]
        return outcomes.question(likely, both)
    if _is_sure(meanings, both):
        return outcomes.accepted(meanings[0], both)
    if _is_talk(meanings, both):
        return outcomes.as_talk(both, meanings)
    own = next((each for each in meanings if each.effect == both.effect_of_the_parser), None)
    if own and trust.may_be_saved(own, both) and _stands(own, meanings, both):
        return both.reading
    return outcomes.question(meanings, both)


def _stands(own: Meaning, meanings: Sequence[Meaning], both: Readings) -> bool:
    """The parser's new orders need less evidence than other meanings, and in plain words they need only no rival."""
    if not both.is_within_reach:
        return True
    is_a_whole_order = both.is_plain and both.message.opens_like_a_draft
    may_be_an_edit = any(each.has_edits and each.chance > own.chance for each in meanings)
    is_new = (both.message.is_terse or is_a_whole_order) and not may_be_an_edit
    if both.is_amending and not is_new:
        return False
    rivals = [
        each.chance
        for each in meanings
        if each is not own and not trust.takes_nothing_back(both.saved, each.reading.draft, both.message)
    ]
    if trust.is_beyond_the_networks(both):
        return True
    if trust.turns_on_a_word(both):
        return max(rivals, default=0) < _ENOUGH_FOR_THE_PARSER
    if both.is_plain:
        return max(rivals, default=0) < max(PERHAPS, own.chance)
    return own.chance > _ENOUGH_FOR_THE_PARSER


def _for_no_orders(meanings: Sequence[Meaning], both: Readings) -> Reading:
    """The parser took it for a question or for talk."""
    if both.reading.replies and not any(each.chance > NEARLY_SURE for each in meanings):
        return both.reading
    is_all_talk = not (both.words or outcomes.can_be_offered_in_passing(meanings, both))
    if are_likely(meanings) and (both.is_amending or not is_all_talk):
        return outcomes.question(meanings, both)
    if both.guess.chance(UNSURE) > (EVEN if both.is_amending else NEARLY_SURE):
        return outcomes.unclear(both)
    return both.reading
