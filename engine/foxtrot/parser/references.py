"""Platoons that are meant without their letters: `the top one`, `the platoon at 1011`, or `it`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from engine.foxtrot.parser.places import middle_of, reach_toward
from engine.foxtrot.parser.words import hex_in, number_in
from engine.foxtrot.state import Target, View
from engine.foxtrot.targets import objectives
from engine.parsing.lexicon import Word, joined
from engine.parsing.sentences import of_kind

_NOUNS = ("guys", "one", "ones", "tanks", "lot")
_PRONOUNS = ("it", "them", "they", "em", "him")
_CLEAR_LEAD = 2  # hexes


def with_described_platoons(words: Sequence[Word], view: View) -> list[Word]:
    """Each description that fits one platoon becomes a word of kind `letter`."""
    found: list[Word] = []
    for word in words:
        before = [each.kind for each in found[-1:]]
        if word.kind == "outermost":
            letter = "" if before in (["theirs"], ["side"]) else _outermost(word.value, view)
            word = word.meaning("letter", letter) if letter else word.meaning("platoon")
        elif word.kind == "hex" and _stands_at(found[-3:]):
            word = _platoon_on(hex_in(word), found, 2, word, view)
        elif word.value == "post" and of_kind(found[-1:], "ours") and _stands_at(found[-4:-1]):
            word = _platoon_on(objectives(view.position, view.own).get("own cp"), found, 3, word, view)
        found.append(word)
    return found


def _platoon_on(spot: Target, found: list[Word], length: int, last: Word, view: View) -> Word:
    """The platoon that stands there, in place of the words that describe it. Otherwise just the last of those."""
    for letter, platoon in view.platoons.items():
        if spot in platoon.tanks.values():
            described, found[-length:] = found[-length:], []
            return joined([*described, last], "letter", letter)
    return last


def _stands_at(words: Sequence[Word]) -> bool:
    if len(words) < 3:
        return False
    article, noun, preposition = words
    is_noun = noun.kind == "platoon" or noun.text in _NOUNS
    return article.text in ("the", "my", "our") and is_noun and preposition.text in ("at", "on", "in")


def _outermost(direction: str, view: View) -> str:
    reach = {letter: reach_toward(direction, middle_of(view, letter), view) for letter in view.platoons}
    ranked = sorted(reach, key=reach.__getitem__, reverse=True)
    if ranked[1:] and reach[ranked[0]] - reach[ranked[1]] < _CLEAR_LEAD:
        return ""
    return "".join(ranked[:1])


def of_size(view: View, words: Sequence[Word]) -> str:
    """The letter of `the platoon with 2 tanks`, if only one has so many."""
    sizes = [number_in(word) for word in of_kind(words, "count")]
    letters = [letter for letter, platoon in view.platoons.items() if [len(platoon.tanks)] == sizes]
    is_definite = any(word.text in ("the", "my") for word in words[:4])
    return letters[0] if len(letters) == 1 and is_definite else ""


def with_friend_named(words: list[Word], last: Word | None) -> list[Word]:
    """In `B to the hill, and D behind them`, `them` is the platoon of the `last` order."""
    for relation, pronoun in pairwise(words):
        if (
            relation.kind == "relation"
            and pronoun.text in _PRONOUNS
            and last
            and re.fullmatch("[A-Z]", last.value)
        ):
            return [word.meaning("friend", last.value) if word is pronoun else word for word in words]
    return words


def with_topic(words: list[Word], topic: Sequence[Word]) -> list[Word]:
    """In `D is idle, so bring it up`, `it` is D. Both have their platoons marked already."""
    own, enemy = of_kind(topic, "ordered"), of_kind(topic, "enemy")
    places = of_kind(topic, "place", "hex")
    if len(places) == 1 and not of_kind(words, "place", "hex", "hold"):
        words = [
            structs.replace(places[0], start=word.start, end=word.end) if word.text == "there" else word
            for word in words
        ]
    for index, word in enumerate(words):
        if word.text not in _PRONOUNS:
            continue
        clause = [each.kind for each in words[index + 1 : index + 3]]
        aimed_at = of_kind(words[index - 1 : index], "attack", "combat") or (
            of_kind(words[index - 1 : index], "at") and not places
        )
        if len(enemy) == 1 and aimed_at:
            meant = enemy[0]
        elif (
            len({each.value for each in own}) == 1
            and not of_kind(words[:index], "ordered")
            and "ordered" not in clause
        ):
            meant = own[0]
        else:
            break
        return [*words[:index], word.meaning(meant.kind, meant.value), *words[index + 1 :]]
    if len(own) == 1 and not of_kind(words, "ordered") and of_kind(words, "hex", "place", "combat"):
        return [words[0].meaning("ordered", own[0].value), *words]
    return words
