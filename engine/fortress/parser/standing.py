"""Standing orders, for every battle or for one territory's."""

from engine.fortress.components import Code
from engine.fortress.orders import Defend, HitFirst, RetreatToward
from engine.fortress.parser.phrase import Meaning, Phrase, offered, sure
from engine.fortress.plan.plan import Illegal
from engine.parsing.sentences import of_kind


def hit_first(phrase: Phrase) -> list[Meaning]:
    kinds = tuple(dict.fromkeys(word.value for word in of_kind(phrase.words, "unit")))
    return sure(*(HitFirst(kinds, at) for at in _territories(phrase.places)))


def _territories(places: list[Code]) -> list[Code | None]:
    return [*places] or [None]


def retreat(phrase: Phrase) -> list[Meaning]:
    """Nothing if the clause is a move, as `retreat Houston to Shreveport` is."""
    words = phrase.words
    if phrase.has("firepower"):
        raise Illegal("That is two standing orders. Give each its own line")
    cut = next((index for index, word in enumerate(words) if word.kind in ("to", "toward")), None)
    if cut is None and phrase.has("attacked") and len(phrase.places) > 1:  # "fall back on Laredo"
        cut = max(index for index, word in enumerate(words) if word.kind == "verb")
        words = [word for word in words if word.kind != "in"]
    if (
        phrase.has("default") and (words[0].kind == "default" or cut is not None) and phrase.places
    ):  # "default retreat Chicago"
        return sure(RetreatToward(tuple(phrase.places)))
    if phrase.has("default"):
        return sure(*(RetreatToward((), at) for at in _territories(phrase.places)))
    if cut is None:
        is_move = phrase.has("from", "unit", "number") or (
            any(map(phrase.is_manned, phrase.places[:1])) and not phrase.has("attacked")
        )
        if not phrase.places and not is_move:
            raise Illegal("Say toward where")
        return [] if is_move else sure(RetreatToward(tuple(phrase.places)))
    end = next(
        (
            i
            for i in range(cut, len(words))
            if words[i].kind in ("if", "from", "in") or words[i].text in ("when", "for")
        ),
        len(words),
    )
    havens = tuple(dict.fromkeys(word.value for word in of_kind(words[cut:end], "place")))
    local = [code for code in phrase.places if code not in havens]
    if not havens:
        raise Illegal("Say toward where")
    orders = [RetreatToward(havens, at) for at in _territories(local)]
    lasting = (
        phrase.has("attacked", "always", "if")
        or "defend" in phrase.verbs
        or any(word.text == "standing" for word in words)
    )
    if lasting or not (local or phrase.has("unit", "number")):
        return sure(*orders)
    return sure(*orders) if words[cut].kind == "toward" and not phrase.has("unit", "number") else []


def defend(phrase: Phrase) -> list[Meaning]:
    if phrase.has("unit") and not phrase.places:
        raise Illegal("Maximum firepower is for a whole battle. Give any other standing order its own line")
    refuses = phrase.has("never", "not") or "remove" in phrase.verbs
    if not phrase.has("firepower", "never", "always", "cities", "default"):
        raise Illegal("Units defend by themselves. You can say when they use maximum firepower")
    if phrase.places:
        return sure(*(Defend("never" if refuses else "always", at) for at in phrase.places))
    if phrase.has("cities") and (not refuses or phrase.has("except", "if", "but")):
        return sure(Defend("cities"))
    if refuses or phrase.has("default"):
        return sure(Defend("never"))
    if phrase.has("always", "attacked", "all") or ("defend" in phrase.verbs and phrase.has("firepower")):
        return sure(Defend("always"))
    return [offered(Defend(policy)) for policy in ("always", "cities", "never")]
