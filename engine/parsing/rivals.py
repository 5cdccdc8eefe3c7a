"""Reading a message more than one way, and asking when the ways differ."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.parsing import second_thoughts
from engine.parsing.lexicon import Word
from engine.parsing.message import PROBABLY, SURELY, Message, is_wordy
from engine.parsing.sentences import EMPTY, of_kind
from engine.protocol import Answer, Choice, Draft, Reading

# A word is left out if it is likelier than this to be talk: in the best reading, and then in its two rivals.
_BEST, _STRICT, _LENIENT = PROBABLY, SURELY, 0.3
_REVERSING = ("correction", "retraction", "instead", "cancel")
_PRONOUNS = ("it", "them", "him", "they", "those")
_UNSURE = "I can't tell how much of that is an order."
_QUESTION = re.compile(r" ?(?:Do you mean this|Which do you mean)\?$")
_CHANGED = "You changed your mind."
_YES = "Yes, Save These"
_HELD = "These are not saved yet, since the rest may change them. Do you want them?"
_HELD_TOO = "Your other orders wait on this."


@dataclass(frozen=True)
class CarefulReader:
    """A game's parser, with a second look at anything that it could have misread."""

    message_in: Callable[[str], Message]
    parse: Callable[[Draft, Message], Reading]
    change: Callable[[Draft, Draft], str]  # the orders that turn one draft into another

    def read(self, saved: Draft, text: str) -> Reading:
        message = self.message_in(text)
        best = message.without_talk(_BEST)
        reading = self.parse(saved, best)
        if not _refusals(reading):
            return self._unless_rivalled(saved, message, best, reading)
        if reading.draft == saved:
            return reading
        if not any(answer.options for answer in _refusals(reading)):
            # Words that make no order at all need less evidence of being talk.
            lenient = self.parse(saved, message.without_talk(_LENIENT))
            if lenient.draft == reading.draft and not (
                _refusals(lenient) or second_thoughts.may_be_misread(best)
            ):
                return lenient
        if second_thoughts.are_in(best) or _is_tangled(best, reading):
            return self._held_back(saved, reading)
        return replace(
            reading, answers=tuple(self._still_working(reading.draft, each) for each in reading.answers)
        )

    def _unless_rivalled(self, saved: Draft, message: Message, best: Message, reading: Reading) -> Reading:
        drafts, substance = [reading.draft], _substance(best)
        for rival in map(message.without_talk, (_STRICT, _LENIENT)):
            if _substance(rival) != substance and not _refusals(other := self.parse(saved, rival)):
                drafts.append(other.draft)
        agree = all(sorted(draft) == sorted(reading.draft) for draft in drafts)
        if agree and (reading.draft == saved or not second_thoughts.may_be_misread(best)):
            return reading
        distinct: dict[Draft, Draft] = {}
        for draft in drafts:
            distinct.setdefault(tuple(sorted(draft)), draft)
        orders = dict.fromkeys(self.change(saved, draft) for draft in distinct.values())
        options = tuple(Choice(_YES if agree else text, text) for text in orders if text)
        ask = "Which do you mean?" if options[1:] else "Do you mean this?"
        return Reading(
            saved,
            (_asking(Answer(message.text, refused=f"{_CHANGED if agree else _UNSURE} {ask}"), options),),
            reading.replies,
        )

    def _held_back(self, saved: Draft, reading: Reading) -> Reading:
        """Nothing is saved. With only one doubt, one tap still saves it all."""
        refusals, rest = _refusals(reading), self.change(saved, reading.draft)
        if len(refusals) == 1 and refusals[0].options:
            (doubt,) = refusals
            drafts = {each.label: self._after(reading.draft, each.text).draft for each in doubt.options}
            options = [Choice(label, self.change(saved, draft)) for label, draft in drafts.items()]
            options = [*(each for each in options if each.text), Choice("Only the Rest", rest)]
            answers = [_asking(replace(doubt, refused=f"{_HELD_TOO} {doubt.refused}"), tuple(options))]
        else:
            accepted = dict.fromkeys(answer.typed for answer in reading.answers if not answer.refused)
            answers = [_asking(Answer(" … ".join(accepted), refused=_HELD), (Choice(_YES, rest),))]
            answers += [self._still_working(saved, doubt) for doubt in refusals]
        return replace(reading, draft=saved, answers=tuple(answers))

    def _still_working(self, draft: Draft, answer: Answer) -> Answer:
        """Without the options that the rest of the message has spoilt."""
        if not answer.options:
            return answer
        working = tuple(each for each in answer.options if not _refusals(self._after(draft, each.text)))
        reason = answer.refused if working else _QUESTION.sub("", answer.refused) or _UNSURE
        return _asking(replace(answer, refused=reason), working)

    def _after(self, draft: Draft, orders: str) -> Reading:
        return self.parse(draft, self.message_in(orders))


def _refusals(reading: Reading) -> list[Answer]:
    return [answer for answer in reading.answers if answer.refused]


def _asking(refusal: Answer, options: tuple[Choice, ...]) -> Answer:
    return replace(refusal, suggestion=options[0].text if options else "", options=options)


def _substance(message: Message) -> list[int]:
    return [word.start for each in message.sentences for word in each.words if word.kind not in EMPTY]


def _is_prose(words: Sequence[Word]) -> bool:
    runs_on = len(of_kind(words, "verb", "mode")) > 1 and not of_kind(words, "comma")
    return is_wordy(words) or runs_on or any(word.kind == "then" or word.text == "the" for word in words)


def _is_tangled(message: Message, reading: Reading) -> bool:
    """Whether what was refused could bear on what was not. The lines of a terse list stand alone."""
    refused = {answer.typed for answer in _refusals(reading)}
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
