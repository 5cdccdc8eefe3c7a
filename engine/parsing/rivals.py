"""Reading a message twice, by the parser and by the networks, and asking unless the meaning is clear.

The parser is exact about denials, corrections and the rules, but is lost outside its word lists. The networks cope
with any wording and with changes to saved orders, but can overlook a small word. They seldom make the same mistake.
"""

from dataclasses import replace

from engine.parsing import deletions, outcomes, second_thoughts, trust, withholding
from engine.parsing.comparison import CLEAR, LIKELY, PROBABLE, SURE, Comparison
from engine.parsing.confusion import is_confused
from engine.parsing.edits import DROP, KEEP
from engine.parsing.guesses import FINISHED, NO_OPINION, NOTHING, QUESTION, Opinion, guess_at
from engine.parsing.holding import with_doubts_settled
from engine.parsing.parser import Parser, refusals_in
from engine.parsing.sentences import EMPTY
from engine.protocol import Draft, Reading

_MOST_WORDS = 150  # the networks were fitted to no more
_FEW_WORDS = 4  # on a line, which leave little room for a second meaning


def read(parser: Parser, saved: Draft, text: str) -> Reading:
    message = parser.message_in(text)
    is_tricky = second_thoughts.are_in(message) or withholding.withheld_in(message)
    if message.is_terse and not (is_tricky or (saved and message.may_amend)):
        reading = parser.parse(saved, message)
        if reading.draft != saved or not reading.any_refused or message.opens_like_a_draft:
            return with_doubts_settled(parser, saved, message, reading)
    tokens = parser.tokens_in(saved, message)
    opinion = Opinion(tokens)
    message = message.without_talk(opinion.chances_of_talk())
    is_within_reach = len(message.words) <= _MOST_WORDS and not message.unread
    guess = guess_at(parser, saved, opinion.wordings() if is_within_reach else {(NO_OPINION,): 1})
    both = Comparison(parser, saved, message, tokens, guess)
    chosen = _likeliest(both)
    if both.is_amending and chosen.draft != saved:
        chosen = _with_losses_checked(both, chosen)
    return replace(chosen, finished=guess.chance(FINISHED) > PROBABLE)


def _likeliest(both: Comparison) -> Reading:
    if phrase := withholding.withheld_in(both.message):
        both.meanings = withholding.heeding(phrase, both.meanings, both.message, both.tokens)
        if both.best_chance < LIKELY:
            return withholding.refusal_of(both.parser, both.saved, both.message, phrase)
        only_cancels = set(both.best.reading.draft) < set(both.saved)
        return outcomes.as_guessed(both) if only_cancels and both.is_sure else outcomes.question(both, [])
    if both.reading.any_refused:
        return _for_a_refusal(both)
    return _for_no_orders(both) if both.reading.draft == both.saved else _for_orders(both)


def _for_orders(both: Comparison) -> Reading:
    own = [both.reading.draft]
    agreement = both.guess.chance_of_effect(both.parser.effect(both.reading.draft))
    if second_thoughts.may_be_misread(both.message) and agreement <= SURE:
        # The networks often overlook a change of mind.
        both.meanings = [
            each for each in both.meanings if each.chance > LIKELY and both.uses_every_part(each)
        ]
        return outcomes.question(both, own, "You changed your mind.")
    if both.is_amending and both.guess.chance(NOTHING) > SURE:
        return outcomes.as_talk(both)
    if both.networks_object:
        is_overruled = both.is_certain or (both.is_amending and both.is_sure)
        return outcomes.as_guessed(both) if is_overruled else outcomes.question(both, own)
    if both.is_sure and both.best.has_edits:
        return outcomes.as_guessed(both)  # which changes a line where the parser might add one
    if trust.takes_nothing_back(both.saved, both.reading.draft, both.message):
        return outcomes.question(both, own, "That would take back none of your earlier orders.")
    return both.reading


def _for_no_orders(both: Comparison) -> Reading:
    own = both.reading
    is_offered = any(reply.options for reply in own.replies)
    is_a_question = own.replies and (own.answers or both.best_chance < SURE)
    is_answered = is_a_question or (own.answers and both.is_plain and not both.is_amending)
    names_nothing = all(word.kind in (*EMPTY, "unknown") for word in both.message.words)
    if is_offered or is_answered or (names_nothing and not both.is_amending):
        return own
    if both.best_chance < max(LIKELY, both.guess.chance(NOTHING, QUESTION)):
        return outcomes.as_talk(both) if both.is_only_talk and not own.replies else own
    if both.best.effect == both.parser.effect(both.saved):
        return own
    return outcomes.as_guessed(both) if both.is_sure else outcomes.question(both, [])


def _for_a_refusal(both: Comparison) -> Reading:
    parser, saved = both.parser, both.saved
    if both.is_only_talk and both.reading.draft == saved:
        return outcomes.as_talk(both)
    own = with_doubts_settled(parser, saved, both.message, both.reading)
    is_lost = all(is_confused(each, both.is_plain) for each in refusals_in(both.reading))
    is_a_list = own.draft != saved and "\n" in both.message.text  # whose sound lines are saved
    is_new_to_the_parser = is_lost and (both.unknown or not is_a_list)
    if both.is_certain or (both.is_sure and (is_new_to_the_parser or both.best.has_edits)):
        return outcomes.as_guessed(both)
    # The lines of a terse list stand alone, whatever was saved before.
    is_terse_list = is_a_list and all(
        len(line.split()) <= _FEW_WORDS for line in both.message.text.splitlines()
    )
    is_a_change = both.is_amending and not (
        is_terse_list and not any(each.has_edits for each in both.meanings)
    )
    if both.best_chance < LIKELY:
        return outcomes.for_a_refused_change(both, own) if is_a_change else own
    doubt, *others = refusals_in(own)
    offered = [] if others else [parser.after(own.draft, each.text).draft for each in doubt.options]
    if both.best.effect in map(parser.effect, offered):
        return own  # which names the cause
    is_one_plain_doubt = both.is_plain and both.reading.draft == saved
    has_a_cause = is_a_list or (is_one_plain_doubt and (both.message.is_terse or not is_lost))
    is_backed = set(own.draft) <= set(both.best.reading.draft)
    is_disputed = is_lost and both.best_chance > PROBABLE and not is_backed
    if is_a_change or is_disputed or not has_a_cause:
        return outcomes.question(both, offered[:2])
    return outcomes.with_the_rest_offered(both, own) if is_lost or both.best_chance > CLEAR else own


def _with_losses_checked(both: Comparison, chosen: Reading) -> Reading:
    """Saved orders go without a question only if the message plainly asks for that, and stay only if it does not."""
    saved, draft, message = both.saved, chosen.draft, both.message
    is_a_deployment = both.parser.change(saved, draft).isalpha() and len(set(draft) - set(saved)) > 1
    if is_a_deployment and len(message.text.split()) > _FEW_WORDS:
        return outcomes.question(both, [draft], "That would replace all that you have placed.")
    effect = both.parser.effect(draft)
    guessed = [each for each in both.guess.meanings if each.effect == effect]
    if not (set(draft) < set(saved) or any(each.only_deletes for each in guessed)):
        deletes_some = len(draft) < len(saved) or any({DROP, KEEP} & set(each.wording) for each in guessed)
        misses_a_deletion = deletions.are_demanded(message) and not deletes_some
        return outcomes.question(both, [draft]) if misses_a_deletion else chosen
    if deletions.are_declined(message):
        return outcomes.as_talk(both)
    keeps_some = any(KEEP in each.wording for each in guessed)
    if deletions.are_asked_for(message) and not deletions.go_too_far(message, saved, draft, keeps_some):
        return chosen
    return outcomes.question(both, [draft])
