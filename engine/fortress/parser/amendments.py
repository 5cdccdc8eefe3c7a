"""Changes to saved lines, by their numbers: `change 4 to 1 blue`, `keep only 1 and 2`."""

from dataclasses import replace

from engine.fortress.orders import Attack, Move, Place, Play, Remove, RetreatToward
from engine.fortress.parser.editing import Editor
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.lines import order_in
from engine.fortress.parser.phrase import Meaning, sure
from engine.fortress.plan.drafting import STANDING
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind


def amendment(all_words: list[Word], editor: Editor) -> list[Meaning]:
    """Nothing if the clause is no such change."""
    words = [word for word in all_words if word.kind not in ("filler", "chat", "line", "and", "comma")]
    numbers = [word.value for word in of_kind(words, "number")]
    saved = editor.numbered
    if saved and [word.value for word in of_kind(words, "verb")] == ["remove"] and _means_the_last(all_words):
        return sure(Remove((max(saved),)))
    if (
        editor.plan.second_only
        and of_kind(words[:1], "only")
        and (others := _moves_elsewhere(words[1:], saved))
    ):
        return sure(Remove(others))
    going_there = [
        n for n, line in saved.items() if _goes_to(line, [word.value for word in of_kind(words, "place")])
    ]
    kinds = [word.kind for word in words]
    if kinds[-1:] == ["instead"] and words[0].value == "retreat" and set(kinds[2:-1]) == {"place"}:
        return _other_havens(tuple(word.value for word in words[2:-1]), saved)
    if (
        editor.plan.second_only
        and going_there
        and kinds[:2] == ["all", "except"]
        and set(kinds[2:]) == {"place"}
    ):
        return sure(Remove(tuple(going_there)))
    if (
        going_there
        and kinds == ["verb", "place", "number"]
        and (words[0].value, words[2].text) == ("remove", "one")
    ):
        return [Meaning((Remove((number,)),)) for number in going_there]
    if not numbers or numbers[0] not in saved:
        return []
    said = {word.text for word in all_words}
    if of_kind(words, "only") and all(
        word.kind in ("number", "only") or word.text == "keep" for word in words
    ):
        unwanted = [
            n for n, line in saved.items() if n not in numbers and not isinstance(order_in(line), STANDING)
        ]
        by_line = editor.plan.second_only or said & {"keep", "line", "lines"}
        return sure(Remove(tuple(unwanted))) if by_line else []
    order, change = order_in(saved[numbers[0]]), words[2:]
    changes = said & {"change", "switch", "make"} and [word.kind for word in words[:2]] == ["number", "to"]
    if not changes or of_kind(change, "verb", "place") or not isinstance(order, Move | Attack):
        return []
    forces = [
        replace(force, at=next((old.at for old in order.forces if force.kind in (None, old.kind)), None))
        for force in forces_in(change)
    ]
    return sure(Remove((numbers[0],)), replace(order, forces=tuple(forces)))


def _moves_elsewhere(words: list[Word], saved: dict[int, str]) -> tuple[int, ...]:
    """For `just Boston and Memphis`: the lines that go to neither."""
    goals = {number: order.to for number, line in saved.items() if isinstance(order := order_in(line), Move)}
    places = {word.value for word in of_kind(words, "place")}
    if not places or not places <= set(goals.values()) or of_kind(words, "unit", "number", "from", "troops"):
        return ()
    return tuple(number for number, goal in goals.items() if goal not in places)


def _means_the_last(words: list[Word]) -> bool:
    counts = [word for word in of_kind(words, "number") if word.text != "one"]
    return any(word.text == "last" for word in words) and not (counts or of_kind(words, "place", "unit"))


def _goes_to(line: str, places: list[str]) -> bool:
    order = order_in(line)
    return isinstance(order, Move) and order.to in places


def _other_havens(havens: tuple[str, ...], saved: dict[int, str]) -> list[Meaning]:
    """`retreat toward Tulsa instead` could replace any of the saved retreats."""
    orders = [order_in(line) for line in saved.values()]
    return [Meaning((replace(order, places=havens),)) for order in orders if isinstance(order, RetreatToward)]


def in_place_of_the_last(meanings: list[Meaning], editor: Editor) -> list[Meaning]:
    """`play 5 instead` may replace the last saved order of its kind, so that is a meaning too."""
    first = meanings[0].requests[-1] if meanings and meanings[0].requests else None
    if not isinstance(first, Attack | Place | Play):
        return meanings
    alike = [
        n
        for n, line in editor.numbered.items()
        if line in editor.older and type(order_in(line)) is type(first)
    ]
    return [Meaning((Remove((alike[-1],)), first)), *meanings] if alike else meanings
