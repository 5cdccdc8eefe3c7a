"""Whether a message plainly asks for saved orders to be taken out.

Both readers are too ready to cancel an order that a message only mentions, or all of one when a part was meant.
"""

import re

from engine.parsing.edits import DROP, KEEP
from engine.parsing.guesses import Meaning
from engine.parsing.message import Message
from engine.parsing.readings import Readings
from engine.parsing.sentences import of_kind
from engine.protocol import Draft


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{'|'.join(phrases)})\b")


_CANCELLING = (
    r"cancel\w*|remov\w+|delet\w+|drop\w*|scrap\w*|scratch|scrub|skip\w*|bin|nix|kill|undo|erase|wipe|clear|forget"
    r"|ignore|disregard|abort|abandon|withdraw\w*|rescind|strike|ditch|lose|omit\w*|cut|rid|nvm|never ?mind|pass"
    r"|countermand|belay|retract|revoke|unplay"
)
_ASKS = _any_of(
    _CANCELLING,
    r"no|not|nobody|\w+n'?t|w/o|without|off|out|back|behind|home|only|just|less|fewer|save|postpon\w+|can wait",
    r"stand(?:s|ing)? down|reverts?|excused|deferred|moves?: none",
    r"stays? (?:put|where)|(?:leave|keep) (?:one|two|\d|the \w+ \w+ in)|instead|rather|(?:stop|end)s? at|after all",
)
_DEMANDS = _any_of(r"cancel|remove|delete|scrap|get rid|never ?mind the|legs? off")
_STAYING = _any_of(r"stays?|holds?|stands?|remains?|sits?|where (?:it|they|he)")
_AN_ORDER = _any_of(r"attacks?|moves?|orders?|lines?|one|card|plan|covert|hidden|going|head\w+|same")
_DECLINES = _any_of(
    rf"(?:do ?n[o']?t|no need to|not|against) (?:let me )?(?:{_CANCELLING}|worry|chang\w+|touch\w*|alter\w*)",
    "no changes? (?:to|for|on)",
    rf"(?:never(?! ?mind)|wo(?:uld)?n'?t|(?:do ?n[o']?t want|refuse|hate) to) (?:{_CANCELLING})",
    r"(?:do ?n[o']?t|never) (?:(?:leave|take|hold) (?:[\w.]+ ){0,3}(?:out|off|back|behind)|save|go open)",
)
_OF_THE_OTHERS = _any_of(
    rf"(?:{_CANCELLING}) (?:all )?(?:the )?(?:rest|others?|everything else)",
    rf"(?:{_CANCELLING}) (?:all|every\w*) (?:\w+ )?(?:but|except|apart|other|besides|bar)",
)
_OF_AN_ADVANCE = _any_of(r"advanc\w+|empty|undefended")
_OF_A_SETTING = _any_of(r"retreat\w*|target(?:ing)?(?= \w+ first)|targeting|facing")
_OF_ONE = _any_of(r"the (?:\w+ ){1,2}one", "one of them")
_OF_SOME = _any_of(r"(?:do ?n[o']?t|not) (?:\w+ )?(?:both|all)")
_OF_A_PART = _any_of(r"legs?|waypoints?|stops?|trip|bit|part|half|tanks?|formation|speed|combat")
_SHORTENS = _any_of(r"straight|direct\w*|stops?|ends?")
_FEW_WORDS = 4
_VERBS = {"attack", "move", "reinforce", "go"}


def are_right(meaning: Meaning, both: Readings) -> bool:
    """Saved orders go without a question only if the message plainly asks for that, and stay only if it does not."""
    saved, draft, message = both.saved, meaning.reading.draft, both.message
    if not both.is_amending:
        return True
    if replace_a_deployment(draft, both):
        return False
    if only_take_out(meaning, saved):
        goes_too_far = _go_too_far(message, saved, draft, KEEP in meaning.wording)
        return _are_asked_for(both) and not (goes_too_far or are_declined(message))
    if _cuts_a_route_short(meaning, both):
        return False
    deletes_some = len(draft) < len(saved) or bool({DROP, KEEP} & set(meaning.wording))
    return deletes_some or not _are_demanded(message)


def _cuts_a_route_short(meaning: Meaning, both: Readings) -> bool:
    """`B in box at the hill` is about one leg, but as a new order it would replace them all."""
    names_a_leg = any({"saved target", "saved waypoint"} & set(token.facts) for token in both.tokens)
    has_a_manner = of_kind(both.words, "speed", "formation", "combat")
    is_shorter = len(meaning.reading.draft) < len(both.saved) and not meaning.has_edits
    is_asked_for = _ASKS.search(both.message.text) or _SHORTENS.search(both.message.text)
    return bool(names_a_leg and has_a_manner and is_shorter and not is_asked_for)


def only_take_out(meaning: Meaning, saved: Draft) -> bool:
    return set(meaning.reading.draft) < set(saved) or meaning.only_deletes


def replace_a_deployment(draft: Draft, both: Readings) -> bool:
    """By the name of a ready-made one, which a longer message may only mention."""
    is_ready_made = both.parser.change(both.saved, draft).isalpha() and len(set(draft) - set(both.saved)) > 1
    return both.is_amending and is_ready_made and len(both.message.text.split()) > _FEW_WORDS


def are_declined(message: Message) -> bool:
    """As in `don't change the Boston attack`."""
    return bool(_DECLINES.search(message.text))


def _are_asked_for(both: Readings) -> bool:
    """`Dallas stays` takes out a move from Dallas. Said of the move, or of where it goes, it may mean to keep it."""
    text = both.message.text
    names_a_goal = any(fact.startswith("goal of") for token in both.tokens for fact in token.facts)
    return bool(
        _ASKS.search(text) or (_STAYING.search(text) and not (_AN_ORDER.search(text) or names_a_goal))
    )


def _are_demanded(message: Message) -> bool:
    """By a word that can hardly mean anything else."""
    return bool(_DEMANDS.search(message.text)) and not are_declined(message)


def _go_too_far(message: Message, saved: Draft, draft: Draft, keeps_some: bool) -> bool:
    """Whether the message is about something other than what would go.

    `keeps_some` is whether it was read as naming the orders that stay.
    """
    text, gone = message.text, [line for line in saved if line not in draft]
    if _OF_SOME.search(text) or (_OF_THE_OTHERS.search(text) and not keeps_some):
        return True
    if _OF_A_SETTING.search(text) and not keeps_some and not any(map(_OF_A_SETTING.search, gone)):
        return True
    if _OF_AN_ADVANCE.search(text) and any(line.startswith("attack") for line in gone):
        return True
    if _OF_ONE.search(text) and gone[1:] and not keeps_some and len({line.split()[0] for line in gone}) == 1:
        return True
    platoons_gone = {line[0] for line in gone if line[1] == ":"} - {line[0] for line in draft}
    if platoons_gone and _OF_A_PART.search(text):
        return True
    # `cancel the move to Memphis` is not about the attack on it.
    verbs = {
        "go" if word.kind == "mode" else word.value for word in of_kind(message.words, "verb", "mode")
    } & _VERBS
    return bool(verbs) and not keeps_some and not {line.split()[0] for line in gone} & _VERBS <= verbs
