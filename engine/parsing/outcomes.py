"""What is said back when the parser's own reading is not used: the networks' orders, a question, or nothing."""

from collections.abc import Sequence
from dataclasses import replace

from engine.parsing import deletions, later, second_thoughts, trust
from engine.parsing.chances import EVEN, PERHAPS
from engine.parsing.differences import marked_changes
from engine.parsing.edits import DROP, Edit
from engine.parsing.guesses import NOTHING, QUESTION, Meaning
from engine.parsing.holding import ONLY_THE_REST, YES
from engine.parsing.parser import asking
from engine.parsing.readings import Readings
from engine.parsing.sentences import PASSED_OVER, respellings
from engine.protocol import Answer, Choice, Draft, Reading, Reply
from engine.text import common_and_own, quoted

_MOST_OPTIONS = 4
_SHARE_OF_THE_BEST = 0.05  # of its chance, that another meaning needs for a button
_LONGEST_SHOWN = 600  # characters
_MAY_BE_AN_ORDER = "I took that as chat, and saved nothing. As an order, it would be"
_VAGUE = "I can't make an order out of that. Who should do what?"
_UNCLEAR = "I can't tell how that changes your orders. Which order do you mean, and what should it become?"


def accepted(meaning: Meaning, both: Readings) -> Reading:
    """The networks' orders say which words were not known, as the parser would, so that the player can check."""
    if meaning.reading is both.reading:
        return both.reading
    guessed = meaning.reading
    words = [word.meaning("filler", PASSED_OVER) if word in both.unknown else word for word in both.words]
    *answers, last = guessed.answers
    answers.append(replace(last, understood=last.understood + respellings(words)))
    chat = tuple(map(both.message.typed, both.message.talk))
    return Reading(guessed.draft, tuple(answers), both.reading.replies, chat)


def as_talk(both: Readings, meanings: Sequence[Meaning] = ()) -> Reading:
    """If it may yet be an order, that is offered in passing."""
    if both.guess.chance(QUESTION) > both.guess.chance(NOTHING):
        asked = both.parser.after(both.saved, f"{both.message.text.rstrip('.!')}?")
        if not asked.answers:
            return asked
    if can_be_offered_in_passing(meanings, both):
        return Reading(both.saved, (), (*both.reading.replies, _in_passing(meanings[0].reading.draft, both)))
    return Reading(both.saved, (), both.reading.replies, (both.message.text,))


def can_be_offered_in_passing(meanings: Sequence[Meaning], both: Readings) -> bool:
    """Praise for an order must not get a button that takes it out."""
    is_likely = bool(meanings) and both.guess.chance_of_effect(meanings[0].effect) > PERHAPS
    return is_likely and not deletions.only_take_out(meanings[0], both.saved)


def _in_passing(draft: Draft, both: Readings) -> Reply:
    """With orders saved, the lines that would be new say more than `remove 3` does."""
    parser = both.parser
    orders, old = parser.change(both.saved, draft), parser.as_orders(both.saved)
    new = [line for line in parser.as_orders(draft) if line not in old]
    shown = "; ".join(new) if both.saved else orders
    return Reply(f"{_MAY_BE_AN_ORDER} {quoted(shown, _LONGEST_SHOWN)}.", (Choice("Order It", orders),))


def unclear(both: Readings) -> Reading:
    if both.is_amending:
        refusal = Answer(both.message.text, refused=_UNCLEAR)
    else:
        refusal = Answer(both.message.text, refused=_VAGUE, example=both.parser.example())
    return Reading(both.saved, (refusal,), both.reading.replies)


def question(meanings: Sequence[Meaning], both: Readings, of_the_parser: Sequence[Draft] = ()) -> Reading:
    """Nothing is saved, and each meaning of the whole message is a button."""
    if not meanings:
        return unclear(both)
    parser, saved = both.parser, both.saved
    likely = _worth_a_button(meanings, both)
    effects = [each.effect for each in likely]
    others = [draft for draft in of_the_parser if parser.effect(draft) not in effects]
    drafts = [*(each.reading.draft for each in likely), *others]
    changes = [parser.change(saved, draft) for draft in drafts]
    reason = "I may have misread that."
    if trust.takes_nothing_back(saved, drafts[0], both.message):
        reason = "That would take back none of your earlier orders."
        changes = [*_in_place_of_a_saved_order(both, changes[0]), *changes]
    elif later.is_too_soon(meanings[0], both):
        reason = "This would happen in the coming turn, and not later."
    elif deletions.replace_a_deployment(drafts[0], both):
        reason = "That would replace all that you have placed."
    elif second_thoughts.may_be_misread(both.message):
        reason = "You changed your mind."
    options = labelled([orders for orders in dict.fromkeys(changes) if orders][:_MOST_OPTIONS])
    ask = "Which do you mean?" if options[1:] else "Do you mean this?"
    if saved:
        options = tuple(_with_its_changes(both, option) for option in options)
    asked = asking(Answer(both.message.text, refused=f"{reason} {ask}"), options)
    return Reading(saved, (asked,), both.reading.replies)


def _worth_a_button(meanings: Sequence[Meaning], both: Readings) -> list[Meaning]:
    """New orders that leave out a part of the message are offered only if they are probable, or the only ones."""
    sound = [
        each
        for each in meanings
        if both.is_amending or each.chance > EVEN or trust.uses_every_part(each, both)
    ] or list(meanings)
    least = sound[0].chance * _SHARE_OF_THE_BEST
    return [each for each in sound if each.chance > least or each.effect == both.effect_of_the_parser]


def _with_its_changes(both: Readings, option: Choice) -> Choice:
    """A long draft's card does not show every line, so `remove 3` would say too little."""
    parser = both.parser
    after = parser.after(both.saved, option.text).draft
    return replace(option, changes=marked_changes(parser.as_orders(both.saved), parser.as_orders(after)))


def _in_place_of_a_saved_order(both: Readings, orders: str) -> list[str]:
    """Of each in turn, if there are few."""
    parser, saved = both.parser, both.saved
    changes = [f"{parser.change(saved, draft)}; {orders}" for draft in parser.edited(saved, [Edit(DROP, ())])]
    legal = [each for each in changes if not parser.after(saved, each).any_refused]
    return legal if len(legal) < _MOST_OPTIONS else []


def labelled(options: Sequence[str]) -> tuple[Choice, ...]:
    """A button is small, so it names only the orders in which the options differ."""
    if len(options) == 1:
        return (Choice(YES if "; " in options[0] else options[0], options[0]),)
    _, differences = common_and_own(options)
    return tuple(
        Choice(own or (ONLY_THE_REST if "; " in option else option), option)
        for own, option in zip(differences, options, strict=True)
    )
