"""Whether a message plainly asks for saved orders to be taken out.

Both readers are too ready to cancel an order that a message only mentions, or all of one when a part was meant.
"""

import re

from engine.parsing.message import Message
from engine.parsing.sentences import of_kind
from engine.protocol import Draft


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{'|'.join(phrases)})\b")


_CANCELLING = (
    r"cancel\w*|remov\w+|delet\w+|drop\w*|scrap\w*|scratch|scrub|skip\w*|bin|nix|kill|undo|erase|wipe|clear|forget"
    r"|ignore|disregard|abort|abandon|withdraw\w*|rescind|strike|ditch|lose|omit\w*|cut|rid|nvm|never ?mind|pass"
)
_ASKS = _any_of(
    _CANCELLING,
    r"no|not|nobody|\w+n'?t|w/o|without|off|out|back|behind|home|only|just|less|fewer|save|postpon\w+|can wait",
    r"stays? (?:put|in|where)|(?:leave|keep) (?:one|two|\d)|instead|rather|(?:stop|end)s? at|after all",
)
_DEMANDS = _any_of(r"cancel|remove|delete|scrap|get rid|never ?mind the|legs? off")
_STAYING = _any_of(r"stays?|holds?|stands?|remains?|sits?|where (?:it|they|he)")
_AN_ORDER = _any_of(r"attacks?|moves?|orders?|lines?|one|card|plan")
_DECLINES = _any_of(
    rf"(?:do ?n[o']?t|no need to|not|against) (?:let me )?(?:{_CANCELLING}|worry|chang\w+|touch\w*|alter\w*)",
    "no changes? (?:to|for|on)",
)
_OF_THE_OTHERS = _any_of(rf"(?:{_CANCELLING}) (?:all )?(?:the )?(?:rest|others?|everything else)")
_OF_AN_ADVANCE = _any_of(r"advanc\w+|empty|undefended")
_OF_A_SETTING = _any_of(r"retreat\w*|targeting|facing")
_OF_ONE = _any_of(r"the (?:\w+ ){1,2}one", "one of them")
_OF_A_LEG = _any_of(r"legs?|waypoints?|stops?|trip|bit|part|half|tanks?")
_VERBS = {"attack", "move", "reinforce", "go"}


def are_declined(message: Message) -> bool:
    """As in `don't change the Boston attack`."""
    return bool(_DECLINES.search(message.text))


def are_asked_for(message: Message) -> bool:
    """`Dallas stays` takes out its move, but `the Dallas move stays` does not."""
    text = message.text
    return bool(_ASKS.search(text) or (_STAYING.search(text) and not _AN_ORDER.search(text)))


def are_demanded(message: Message) -> bool:
    """By a word that can hardly mean anything else."""
    return bool(_DEMANDS.search(message.text)) and not are_declined(message)


def go_too_far(message: Message, saved: Draft, draft: Draft, keeps_some: bool) -> bool:
    """Whether the message is about something other than what would go.

    `keeps_some` is whether it was read as naming the orders that stay.
    """
    text, gone = message.text, [line for line in saved if line not in draft]
    if _OF_A_SETTING.search(text) or (_OF_THE_OTHERS.search(text) and not keeps_some):
        return True
    if _OF_AN_ADVANCE.search(text) and any(line.startswith("attack") for line in gone):
        return True
    if _OF_ONE.search(text) and gone[1:] and not keeps_some and len({line.split()[0] for line in gone}) == 1:
        return True
    platoons_gone = {line[0] for line in gone if line[1] == ":"} - {line[0] for line in draft}
    if platoons_gone and _OF_A_LEG.search(text):
        return True
    # `cancel the move to Memphis` is not about the attack on it.
    verbs = {
        "go" if word.kind == "mode" else word.value for word in of_kind(message.words, "verb", "mode")
    } & _VERBS
    return bool(verbs) and not keeps_some and not {line.split()[0] for line in gone} & _VERBS <= verbs
