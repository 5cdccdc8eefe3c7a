"""A message that the parser refuses in part or whole, and that the networks are not sure of.

The parser can name a cause, and the networks can offer orders. The answer has whichever is likelier to help.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import outcomes, trust
from engine.parsing.chances import CLEAR, EVEN
from engine.parsing.confusion import is_confused, names_no_cause
from engine.parsing.evidence import are_likely
from engine.parsing.guesses import UNSURE, Meaning
from engine.parsing.holding import held_back, with_doubts_settled, without_its_question
from engine.parsing.parser import asking, refusals_in
from engine.parsing.readings import Readings
from engine.protocol import Answer, Reading

_FEW_WORDS = 4  # on a line, which leave little room for a second meaning
_MOST_OF_THE_PARSER = 2  # of its options, beside those of the networks


def answer(meanings: Sequence[Meaning], both: Readings) -> Reading:
    parser, saved, text = both.parser, both.saved, both.message.text
    own = with_doubts_settled(parser, saved, both.message, both.reading)
    is_a_list = own.draft != saved and "\n" in text  # whose sound lines are saved
    # The lines of a terse list stand alone, whatever was saved before.
    is_terse_list = is_a_list and all(len(line.split()) <= _FEW_WORDS for line in text.splitlines())
    is_a_change = both.is_amending and (not is_terse_list or any(each.has_edits for each in meanings))
    if not are_likely(meanings):
        return _for_a_change(both, own) if is_a_change else _with_a_way_on(both, own)
    best, (doubt, *others) = meanings[0], refusals_in(own)
    if best.chance < EVEN and both.is_plain and not is_confused(doubt, both.is_plain):
        return own
    offered = [] if others else [parser.after(own.draft, each.text).draft for each in doubt.options]
    if not is_a_change:
        if offered and (best.effect in map(parser.effect, offered) or best.chance < EVEN):
            return own
        is_one_plain_doubt = both.is_plain and both.reading.draft == saved
        if is_one_plain_doubt or (is_a_list and set(own.draft) <= set(best.reading.draft)):
            return _with_the_rest_offered(best, both, own)
    elif both.unknown:  # the parser's offers would pass over the very words that say what the change is
        offered = []
    return outcomes.question(meanings, both, offered[:_MOST_OF_THE_PARSER])


def _with_a_way_on(both: Readings, own: Reading) -> Reading:
    """To be told only that `weakest` is not known does not help with `attack the weakest city`."""
    refusal, *others = own.answers
    if others or refusal.options or not names_no_cause(refusal) or both.guess.chance(UNSURE) < CLEAR:
        return own
    asked = replace(refusal, refused=f"{refusal.refused} Who should do what, and where?")
    return replace(own, answers=(asked,))


def _with_the_rest_offered(best: Meaning, both: Readings, own: Reading) -> Reading:
    """The parser's sound lines are saved and its cause is given, with the networks' orders for the others."""
    doubts = refusals_in(own)
    is_sound = trust.uses_every_part(best, both) and trust.may_be_offered(best, both)
    has_its_own_choices = len(doubts) == 1 and len(doubts[0].options) > 1
    if has_its_own_choices or not (is_sound and set(own.draft) < set(best.reading.draft)):
        return own
    typed, cause = " … ".join(doubt.typed for doubt in doubts), without_its_question(doubts[0].refused, "")
    rest = outcomes.labelled([both.parser.change(own.draft, best.reading.draft)])
    asked = asking(Answer(typed, refused=f"{cause} Do you mean this?".strip()), rest)
    return replace(own, answers=(*(each for each in own.answers if not each.refused), asked))


def _for_a_change(both: Readings, own: Reading) -> Reading:
    """If the change is clear to the networks but breaks a rule, that is the better reason to give."""
    illegal = [each for each in both.guess.illegal if each.chance > EVEN and each.has_edits]
    if not illegal and both.unknown and both.names_a_saved_order:
        return outcomes.unclear(both)
    if not illegal:
        return own if own.draft == both.saved else held_back(both.parser, both.saved, both.reading)
    fault = refusals_in(illegal[0].reading)[0]
    refusal = Answer(both.message.text, refused=without_its_question(fault.refused), example=fault.example)
    return Reading(both.saved, (refusal,), both.reading.replies)
