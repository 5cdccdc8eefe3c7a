"""Orders that take others back."""

from itertools import takewhile

from engine.fortress.orders import (
    Attack,
    Cancel,
    Firepower,
    Force,
    Mode,
    Move,
    Place,
    Play,
    Remove,
    Request,
    Stay,
    Strike,
)
from engine.fortress.parser.advances import nobody_advances
from engine.fortress.parser.phrase import Phrase
from engine.fortress.parser.staying import stay
from engine.fortress.plan.plan import Illegal
from engine.parsing.sentences import of_kind


def taken_back(phrase: Phrase) -> list[Request]:
    """`remove 2`, `cancel the attack on Boston`, `don't strike` or `save card 22`."""
    words, verbs, plan = phrase.words, phrase.verbs, phrase.plan
    if phrase.verb == "pass" or (
        phrase.follows and phrase.has("rest") and not phrase.names_units and "remove" in verbs
    ):
        return []
    if phrase.has("unit") and not (
        verbs or phrase.places or isinstance(phrase.last, Move) or plan.second_only
    ):
        raise Illegal("I can't tell which order that changes. `remove` its line, and give it again")
    if "retreat" in verbs and "remove" in verbs:
        raise Illegal("A standing order lasts until you change it", suggestion="retreat default")
    numbers = [word.value for word in of_kind(words, "number")]
    saving = any(word.text in ("save", "discard", "hold on to", "hang on to") for word in words)
    if (
        phrase.has("card", "card_word")
        or "play" in verbs
        or (saving and "move" not in verbs)
        or phrase.verb == "keep card"
    ):
        kept = (
            list(takewhile(lambda word: word.kind != "only", words)) if numbers[1:] else words
        )  # "keep 22, just 5"
        cards = [word.value for word in of_kind(words, "card") or of_kind(kept, "number")] or numbers
        others = phrase.has("rest") or any(word.text == "other" for word in words)
        return [Cancel(Play, card=card) for card in cards] or ([] if others else [Cancel(Play)])
    if phrase.verb == "remove" and numbers and not phrase.has("unit", "troops", "place"):
        if numbers != [1] and any(word.text in ("first", "last") for word in words):
            raise Illegal("Say which lines, by their numbers")
        return [Remove(tuple(numbers))]
    if "strike" in verbs and not phrase.places:
        return [Cancel(Strike)]
    if phrase.has("firepower"):
        return [Cancel(Firepower, place) for place in phrase.places] or [Cancel(Firepower)]
    if phrase.has("mode"):
        return [Cancel(Mode, place) for place in phrase.places] or [Cancel(Mode)]
    if set(verbs) & {"reinforce", "place"}:
        return [Cancel(Place, place) for place in phrase.places] or [Cancel(Place)]
    manned = [code for code in phrase.places if phrase.is_manned(code)]
    if manned and any(word.text in ("empty", "undefended") for word in words):
        return [Stay(tuple(Force(1, at=code) for code in manned))]
    hostile = [code for code in phrase.places if not plan.friendly(code)]
    attacking = bool(set(verbs) & {"attack", "bomb", "hit", "hunt", "kill"})
    about_advancing = not (attacking or phrase.names_own_units) and (
        ("remove" not in verbs and not plan.second_only) or not hostile
    )
    after_a_battle = (hostile or isinstance(phrase.last, Attack)) and set(hostile) <= {
        code for code, _ in plan.battles()
    }
    if about_advancing and after_a_battle:
        return list(nobody_advances(phrase))
    takes_units_out = "remove" in verbs and phrase.has("unit", "troops") and not manned
    if takes_units_out and (isinstance(phrase.last, Attack) or (attacking and not plan.second_only)):
        raise Illegal(
            "I can't take units out of an attack. `remove` its line, and give it again without them"
        )
    if takes_units_out and not (phrase.last or plan.second_only):
        raise Illegal("I can't tell which order that changes. `remove` its line, and give it again")
    if phrase.names_own_units and not attacking:
        return [request for meaning in stay(phrase)[:1] for request in meaning.requests]
    if not (phrase.places or attacking or set(verbs) - {"remove", "stay"} or phrase.has("all")):
        raise Illegal("Say which line, by its number")
    if any(word.text in ("that", "this") for word in words) and not (
        phrase.places or phrase.last or phrase.has("all")
    ):
        raise Illegal("Say which line, by its number")
    kind = Attack if attacking else Move if not phrase.places else None
    return [Cancel(kind, place) for place in hostile or phrase.places] or [Cancel(kind)]
