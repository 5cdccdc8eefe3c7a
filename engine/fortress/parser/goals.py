"""Taking a move's destination, its stop and its exceptions out of its words, which leaves its units."""

from collections.abc import Sequence
from itertools import takewhile

from engine.fortress.components import Code
from engine.fortress.orders import (
    Force,
)
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.phrase import Phrase
from engine.fortress.plan.plan import Illegal, Plan
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

ATTACKS = ("attack", "bomb", "hunt")
NAMING = ("unit", "troops", "number", "place", "all", "both", "half", "rest")


def joins_in(phrase: Phrase) -> bool:
    """As in `and the Los Angeles units too`."""
    return phrase.last is not None and any(
        word.text in ("too", "also", "as well", "add") for word in phrase.words
    )


def without_denied(words: Sequence[Word]) -> list[Word]:
    """`no maximum firepower` is left out, and `not the infantry` is an exception."""
    kept: list[Word] = []
    for word in words:
        denial = [index for index in range(len(kept)) if kept[index].kind in ("not", "never", "except")]
        if word.kind == "firepower" and denial and not of_kind(kept[denial[-1] :], *NAMING):
            del kept[denial[-1] :]
        else:
            kept.append(word)
    return kept


def exceptions_apart(words: list[Word]) -> tuple[list[Word], tuple[Force, ...]]:
    for index, word in enumerate(words):
        later = [each.kind for each in words[index + 1 :] if each.kind not in ("filler", "to")]
        if word.text in ("instead of", "rather than") and later == ["place"] and of_kind(words[:index], "to"):
            return words[:index], ()  # where it was going to go
        kinds_before = {each.kind for each in words[:index]}
        follows_all = {"all", "place"} <= kinds_before and not kinds_before & {"to", "verb"}
        if word.kind in ("except", "not") or (
            word.kind == "but" and (follows_all or of_kind(words[index - 1 : index], "all"))
        ):
            named = list(
                takewhile(
                    lambda each: each.kind not in ("to", "verb", "comma", "firepower", "via"),
                    words[index + 1 :],
                )
            )
            if of_kind(named[:1], "number") and of_kind(
                words[index - 1 : index], "all"
            ):  # "all but one from Fresno"
                named = list(takewhile(lambda each: each.kind in ("number", "unit", "troops"), named))
            only_a_count = named and all(each.kind in ("number", "all", "both") for each in named)
            if word.kind == "not" and only_a_count and of_kind(words[:index], "number"):
                return words[:index] + words[index + 1 + len(named) :], ()  # "1, not 2"
            if not of_kind(named, *NAMING):
                raise Illegal(f"I can't tell what `{word.text}` leaves out. Say only what should be done")
            return words[:index] + words[index + 1 + len(named) :], forces_in(named)
    return words, ()


def take_after(words: list[Word], *kinds: str) -> Code | None:
    """Remove a word of one of these kinds and the place that it leads to, and give that place."""
    for index, word in enumerate(words):
        gap = len(
            list(takewhile(lambda each: each.kind in ("filler", "verb", "foes", "back"), words[index + 1 :]))
        )
        if word.kind in kinds and of_kind(words[index + 1 + gap : index + 2 + gap], "place"):
            place: Code = words[index + 1 + gap].value
            del words[index : index + 2 + gap]
            return place
    return None


def take_goal(words: list[Word], phrase: Phrase) -> Code | None:
    """Remove the destination or target from the words, and give it."""
    plan = phrase.plan
    places = [index for index, word in enumerate(words) if word.kind == "place"]
    foreign = [i for i in places if not phrase.is_manned(words[i].value) or plan.defended(words[i].value)]
    hostile = [i for i in foreign if not plan.friendly(words[i].value) or phrase.verb == "hunt"]
    hostile = [i for i in hostile if not of_kind(words[i - 1 : i], "from")]
    if phrase.verb == "hunt" and (hideouts := [i for i in places if of_kind(words[i - 1 : i], "in", "verb")]):
        hostile = hideouts
    if phrase.verb in ATTACKS and hostile:
        return _take_target(words, hostile[0], plan)
    names_origin = bool(places[1:]) and not of_kind(words[: places[0]][-1:], "in", "to")
    puts = phrase.verbs == ["place"] and (names_origin or not phrase.has("unit", "number"))
    if puts and not (names_origin and phrase.has("to")) and (landing := take_after(words, "in")):
        return landing
    if _lists_destinations(words):
        raise Illegal("It has two destinations. Say which units go to each")
    if goal := take_after(words, "to", "toward"):
        if (other := take_after(words, "to")) and other != goal:
            raise Illegal("It has two destinations. Give one, with `via` for a stop on the way")
        return goal
    bare = [
        i
        for i in places
        if not of_kind([word for word in words[:i] if word.kind != "filler"][-1:], "from", "in", "of", "with")
        and not of_kind(words[i + 1 : i + 2], "unit", "troops")
        and not (of_kind(words[i - 1 : i], "and") and of_kind(words[:i], "with", "from"))
    ]
    verb_at = next((index for index, word in enumerate(words) if word.kind == "verb"), -1)
    taken = [i for i in bare if i > verb_at] if phrase.verb in (*ATTACKS, "take") else []
    lone_origin = (
        len(places) == 1
        and phrase.is_manned(words[places[0]].value)
        and (places[0] < verb_at or phrase.has("direction", "back", "sector") or joins_in(phrase))
    )
    # With no word for it, the destination comes last, as in `2 infantry DAL HOU`.
    choice = (
        hostile[:1]
        or taken[:1]
        or ([] if lone_origin else [i for i in bare if i in foreign][-1:] or bare[-1:])
    )
    if (
        not choice
        and len(places) > 1
        and not of_kind(words[places[-1] - 1 : places[-1]], "from", "in", "and")
    ):
        choice = places[-1:]
    return words.pop(choice[0]).value if choice else None


def _lists_destinations(words: Sequence[Word]) -> bool:
    kinds = [word.kind for word in words if word.kind != "filler"]
    return kinds[-4:] == ["to", "place", "and", "place"]


def _take_target(words: list[Word], index: int, plan: Plan) -> Code:
    """The target, with any of the enemy's units that describe it, as in `attack the tanks in Dallas`."""
    target: Code = words[index].value
    start, end = index, index + 1
    while start and words[start - 1].kind not in ("verb", "with", "from", "place", "to", "using"):
        start -= 1
    if not start or words[start - 1].kind != "verb" or words[start - 1].text.startswith("throw"):
        start = index
    theirs = {unit.kind for unit in plan.position.units_of(plan.enemy, target)}
    if (
        of_kind(words[end : end + 1], "unit", "troops")
        and words[end].value in {None, *theirs}
        and of_kind(words[end + 1 : end + 2], "from", "with")
    ):
        end += 1
    if start and words[start - 1].kind in ("to", "in", "toward"):
        start -= 1
    del words[start:end]
    return target
