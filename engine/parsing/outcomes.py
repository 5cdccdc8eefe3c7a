"""What is said back when the parser's own reading is not used: the networks' orders, a question, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import trust
from engine.parsing.comparison import LIKELY, PROBABLE, Comparison
from engine.parsing.edits import DROP, Edit
from engine.parsing.guesses import NOTHING, QUESTION
from engine.parsing.holding import ONLY_THE_REST, YES, held_back, without_its_question
from engine.parsing.parser import asking, refusals_in
from engine.parsing.sentences import PASSED_OVER, respellings
from engine.protocol import Answer, Choice, Draft, Reading
from engine.text import common_and_own

_MOST_OPTIONS = 4
_SHARE_OF_THE_BEST = 0.08  # of its chance, that another meaning needs for a button
_UNCLEAR = (
    "I can't tell how that changes your orders. Try other words, or take the order out and give it again."
)


def as_guessed(both: Comparison) -> Reading:
    """It says which words were not known, as the parser would, so that the player can check."""
    guessed = both.best.reading
    words = [word.meaning("filler", PASSED_OVER) if word in both.unknown else word for word in both.words]
    *answers, last = guessed.answers
    answers.append(replace(last, understood=last.understood + respellings(words)))
    chat = tuple(map(both.message.typed, both.message.talk))
    return Reading(guessed.draft, tuple(answers), both.reading.replies, chat)


def as_talk(both: Comparison) -> Reading:
    if both.guess.chance(QUESTION) > both.guess.chance(NOTHING):
        asked = both.parser.after(both.saved, f"{both.message.text.rstrip('.!')}?")
        if not asked.answers:
            return asked
    return Reading(both.saved, (), both.reading.replies, (both.message.text,))


def question(
    both: Comparison, of_the_parser: Sequence[Draft], reason: str = "I may have misread that."
) -> Reading:
    """Nothing is saved, and each meaning of the whole message is a button."""
    parser, saved = both.parser, both.saved
    effects = list(map(parser.effect, of_the_parser))
    rivals = [each for each in both.meanings if each.effect not in effects]
    if of_the_parser and both.best_chance < LIKELY:
        rivals = rivals[:1]
    guessed = [each.reading.draft for each in rivals if each.chance > both.best_chance * _SHARE_OF_THE_BEST]
    drafts = [*guessed[: _MOST_OPTIONS - len(of_the_parser)], *of_the_parser]
    changes = [parser.change(saved, draft) for draft in drafts]
    if drafts and trust.takes_nothing_back(saved, drafts[0], both.message):
        changes = [*_in_place_of_a_saved_order(both, changes[0]), *changes]
    options = _labelled([orders for orders in dict.fromkeys(changes) if orders])
    ask = "Which do you mean?" if options[1:] else "Do you mean this?"
    options = tuple(_with_its_line_spelt_out(saved, option) for option in options)
    asked = asking(Answer(both.message.text, refused=f"{reason} {ask}"), options)
    return Reading(saved, (asked,), both.reading.replies)


def _with_its_line_spelt_out(saved: Draft, option: Choice) -> Choice:
    """A long draft's card does not show every line, so `remove 3` would say too little."""
    found = re.fullmatch(r"remove (\d+)", option.text)
    return Choice(f"Take out: {saved[int(found[1]) - 1]}", option.text) if found else option


def with_the_rest_offered(both: Comparison, own: Reading) -> Reading:
    """The parser's sound lines are saved and its cause is given, with the networks' orders for the others."""
    best, doubts = both.best, refusals_in(own)
    is_sound = both.uses_every_part(best) and both.may_be_saved(best)
    has_its_own_choices = len(doubts) == 1 and len(doubts[0].options) > 1
    if has_its_own_choices or not (is_sound and set(own.draft) < set(best.reading.draft)):
        return own
    typed, cause = " … ".join(doubt.typed for doubt in doubts), without_its_question(doubts[0].refused)
    rest = _labelled([both.parser.change(own.draft, best.reading.draft)])
    asked = asking(Answer(typed, refused=f"{cause} Do you mean this?"), rest)
    return replace(own, answers=(*(each for each in own.answers if not each.refused), asked))


def for_a_refused_change(both: Comparison, own: Reading) -> Reading:
    """If the change is clear to the networks but breaks a rule, that is the better reason to give."""
    illegal = [each for each in both.guess.illegal if each.chance > PROBABLE and each.has_edits]
    if not illegal and both.unknown and both.names_a_saved_order:
        # The parser's offers would pass over the very words that say what the change is.
        return Reading(both.saved, (Answer(both.message.text, refused=_UNCLEAR),), both.reading.replies)
    if not illegal:
        return own if own.draft == both.saved else held_back(both.parser, both.saved, both.reading)
    fault = refusals_in(illegal[0].reading)[0]
    refusal = Answer(both.message.text, refused=without_its_question(fault.refused), example=fault.example)
    return Reading(both.saved, (refusal,), both.reading.replies)


def _in_place_of_a_saved_order(both: Comparison, orders: str) -> list[str]:
    """Of each in turn, if there are few."""
    parser, saved = both.parser, both.saved
    changes = [f"{parser.change(saved, draft)}; {orders}" for draft in parser.edited(saved, [Edit(DROP, ())])]
    legal = [each for each in changes if not parser.after(saved, each).any_refused]
    return legal if len(legal) < _MOST_OPTIONS else []


def _labelled(options: Sequence[str]) -> tuple[Choice, ...]:
    """A button is small, so it names only the orders in which the options differ."""
    if len(options) == 1:
        return (Choice(YES if "; " in options[0] else options[0], options[0]),)
    _, differences = common_and_own(options)
    return tuple(
        Choice(own or ONLY_THE_REST, option) for own, option in zip(differences, options, strict=True)
    )
