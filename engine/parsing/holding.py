"""A message that is partly refused: whether the rest is saved, or waits for the player's answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import second_thoughts
from engine.parsing.lexicon import Word
from engine.parsing.message import Message, is_wordy
from engine.parsing.parser import Parser, asking, refusals_in
from engine.parsing.sentences import of_kind
from engine.protocol import Answer, Choice, Draft, Reading

YES, ONLY_THE_REST = "Yes, Save These", "Only the Rest"
_REVERSING = ("correction", "retraction", "instead", "cancel")
_PRONOUNS = ("it", "them", "him", "they", "those")
_QUESTION = re.compile(r" ?(?:Do you mean this|Which do you mean)\?$")
_SPOILT = "That does not fit with your other orders."
_HELD = "This is not saved yet. Do you want it?"
_HELD_TOO = "Your other orders wait on this."


def with_doubts_settled(parser: Parser, saved: Draft, message: Message, reading: Reading) -> Reading:
    if reading.draft == saved or not reading.any_refused:
        return reading
    if second_thoughts.are_in(message) or _is_tangled(message, reading):
        return held_back(parser, saved, reading)
    return replace(
        reading, answers=tuple(_still_working(parser, reading.draft, each) for each in reading.answers)
    )


def held(typed: str, orders: str) -> Answer:
    return asking(Answer(typed, refused=_HELD), (Choice(YES, orders),))


def without_its_question(reason: str, otherwise: str = _SPOILT) -> str:
    """For a refusal that has lost its options."""
    return _QUESTION.sub("", reason) or otherwise


def held_back(parser: Parser, saved: Draft, reading: Reading) -> Reading:
    """Nothing is saved. With only one doubt, one tap still saves it all."""
    refusals, rest = refusals_in(reading), parser.change(saved, reading.draft)
    if len(refusals) == 1 and refusals[0].options:
        (doubt,) = refusals
        drafts = {each.label: parser.after(reading.draft, each.text).draft for each in doubt.options}
        options = [Choice(label, parser.change(saved, draft)) for label, draft in drafts.items()]
        options = [*(each for each in options if each.text), Choice(ONLY_THE_REST, rest)]
        answers = [asking(replace(doubt, refused=f"{_HELD_TOO} {doubt.refused}"), tuple(options))]
    else:
        accepted = dict.fromkeys(answer.typed for answer in reading.answers if not answer.refused)
        answers = [held(" … ".join(accepted), rest)]
        answers += [_still_working(parser, saved, doubt) for doubt in refusals]
    return replace(reading, draft=saved, answers=tuple(answers))


def _still_working(parser: Parser, draft: Draft, answer: Answer) -> Answer:
    """Without the options that the rest of the message has spoilt."""
    if not answer.options:
        return answer
    working = tuple(each for each in answer.options if not parser.after(draft, each.text).any_refused)
    reason = answer.refused if working else without_its_question(answer.refused)
    return asking(replace(answer, refused=reason), working)


def _is_prose(words: Sequence[Word]) -> bool:
    runs_on = len(of_kind(words, "verb", "mode")) > 1 and not of_kind(words, "comma")
    return is_wordy(words) or runs_on or any(word.kind == "then" or word.text == "the" for word in words)


def _is_tangled(message: Message, reading: Reading) -> bool:
    """Whether what was refused could bear on what was not. The lines of a terse list stand alone."""
    refused = {answer.typed for answer in refusals_in(reading)}
    accepted = {answer.typed for answer in reading.answers} - refused
    for index, sentence in enumerate(message.sentences):
        text = message.typed(sentence.words)
        if not any(typed in text or text in typed for typed in refused):
            continue
        shares = any(typed in text for typed in accepted)
        reverses = of_kind(sentence.words, *_REVERSING) or of_kind(sentence.words[:2], "not", "except")
        is_prose = _is_prose(sentence.words) or bool(sentence.topic)
        refers_back = (shares or not sentence.new_line) and any(
            word.text in _PRONOUNS for word in sentence.words
        )
        in_a_paragraph = not sentence.new_line or any(
            not each.new_line for each in message.sentences[index + 1 : index + 2]
        )
        if refers_back or (reverses and (index or shares)) or ((shares or in_a_paragraph) and is_prose):
            return True
    return False
