"""Places that an order takes from what was said before it: `LA is weak, so attack it`, or `one stays there`."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from engine.fortress.components import Code
from engine.fortress.parser.vocabulary import PLACES
from engine.fortress.state import View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

_GOING = ("attack", "bomb", "take", "advance", "move", "hit")


def with_topic(words: list[Word], topic: Sequence[Word], view: View) -> list[Word]:
    """An order that lacks its target or its units takes them from the talk before it."""
    if not topic or of_kind(words, "card", "card_word"):
        return words
    places = list(dict.fromkeys(word.value for word in of_kind(topic, "place")))
    manned = [code for code in places if view.position.units_of(view.own, code)]
    verbs = [word.value for word in of_kind(words, "verb")]
    if not places and verbs[:1] in (["stay"], ["hit"]):
        return _with_units(words, topic)
    if of_kind(words, "mode") and of_kind(words, "both") and len(manned) == 2 and not of_kind(words, *PLACES):
        return [*words, *(word for code in manned for word in _phrase(words, "in", code))]
    if len(places) == 1 and verbs in (["place"], ["reinforce"]) and not of_kind(words, *PLACES):
        return [word.meaning("place", places[0]) if word.text == "there" else word for word in words]
    uses = not verbs and not manned and words[0].text == "use"
    goes = any(verb in _GOING for verb in verbs[:1]) or of_kind(words, "mode", "to") or uses
    if len(places) != 1 or not goes or set(verbs) & {"place", "reinforce"}:
        return words
    return _with_origin(words, topic, places[0], view) if manned else _with_target(words, places[0], view)


def _phrase(order: Sequence[Word], preposition: str, place: Code) -> list[Word]:
    return [order[-1].meaning(preposition), order[-1].meaning("place", place)]


def _with_units(words: list[Word], topic: Sequence[Word]) -> list[Word]:
    """As in `helicopters are precious, so leave both where they are`."""
    units, pronouns = of_kind(topic, "unit"), of_kind(words, "them", "both")
    if len(units) != 1 or not pronouns or of_kind(words, "unit", "number", *PLACES):
        return words
    spoken_of = structs.replace(units[0], start=pronouns[0].start, end=pronouns[0].end)
    return [spoken_of if word is pronouns[0] else word for word in words]


def _with_target(words: list[Word], place: Code, view: View) -> list[Word]:
    lacks_one = all(view.position.units_of(view.own, word.value) for word in of_kind(words, *PLACES))
    if lacks_one and not of_kind(words, "mode", "to") and view.position.holder(place) != view.own:
        return [*words, *_phrase(words, "to", place)]
    return words


def _with_origin(words: list[Word], topic: Sequence[Word], place: Code, view: View) -> list[Word]:
    present = {unit.kind for unit in view.position.units_of(view.own, place)}
    has_one = any(view.position.units_of(view.own, word.value) for word in of_kind(words, *PLACES))
    kinds = {word.value for word in of_kind(words, "unit")}
    points_back = kinds or of_kind(words, "them", "troops") or any(word.text == "him" for word in words)
    if has_one or not points_back or not kinds <= present:
        return words
    if kinds or of_kind(words, "number"):
        return [*words, *_phrase(words, "from", place)]
    spoken_of = [word.value for word in of_kind(topic, "unit") if word.value in present]
    subject = [words[0].meaning("place", place), *(words[0].meaning("unit", kind) for kind in spoken_of[:1])]
    return [*subject, *(word for word in words if word.kind not in ("them", "both"))]


def with_there_named(words: list[Word], earlier: Sequence[Word], view: View) -> list[Word]:
    """For units that stay, `there` is the last place that was named in which the side has any."""
    manned = [
        word.value for word in of_kind(earlier, "place") if view.position.units_of(view.own, word.value)
    ]
    if (
        not manned
        or of_kind(words, *PLACES)
        or not any(word.value == "stay" or word.kind == "not" for word in words)
    ):
        return words
    return [
        word.meaning("place", manned[-1]) if word.text in ("there", "from there") else word for word in words
    ]


def with_the_others_placed(words: list[Word], earlier: Sequence[Word], view: View) -> list[Word]:
    """In `leave 1 in Phoenix, and send the other to Tucson`, the other is in Phoenix."""
    stay = [word.value for word in of_kind(earlier, "verb")] == ["stay"]
    places = [word.value for word in of_kind(earlier, "place")]
    if not (stay and len(places) == 1 and of_kind(words, "rest") and len(of_kind(words, *PLACES)) == 1):
        return words
    counts = [word.value for word in of_kind(earlier, "number")]
    left = len(view.position.units_of(view.own, places[0])) - sum(counts)
    is_mixed = len({unit.kind for unit in view.position.units_of(view.own, places[0])}) > 1
    if (
        not counts
        or left < 1
        or (is_mixed and of_kind(earlier, "unit"))
        or of_kind(words, "unit")
        or not of_kind(words, "to")
    ):
        return words
    counted = [word.meaning("number", left) if word.kind == "rest" else word for word in words]
    return [*counted, *_phrase(words, "from", places[0])]


def with_that_unit_placed(words: list[Word], earlier: Sequence[Word]) -> list[Word]:
    """After `move the helicopter to Denver`, `that helicopter` is in Denver."""
    if [word.kind for word in earlier[-2:]] != ["to", "place"]:
        return words
    moved = {word.value for word in of_kind(earlier, "unit")}
    for index, (pointer, unit) in enumerate(pairwise(words)):
        if pointer.text in ("that", "those") and unit.kind == "unit" and unit.value in moved:
            place = [unit.meaning("from"), unit.meaning("place", earlier[-1].value)]
            return [*words[: index + 2], *place, *words[index + 2 :]]
    return words
