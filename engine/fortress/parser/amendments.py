"""Changes to saved lines, by their numbers: `change 4 to 1 blue`, `keep only 1 and 2`."""

from dataclasses import replace
from typing import Any

from engine.fortress.components import Code
from engine.fortress.orders import Attack, Move, Place, Play, Remove, RetreatToward
from engine.fortress.parser.editing import Editor
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.lines import order_in
from engine.fortress.parser.movements import among
from engine.fortress.parser.phrase import Meaning, sure
from engine.fortress.plan.drafting import STANDING
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind


def amendment(all_words: list[Word], editor: Editor) -> list[Meaning]:
    """Nothing if the clause is no such change."""
    words = [word for word in all_words if word.kind not in ("filler", "chat", "line", "and", "comma")]
    said = {word.text for word in all_words}
    if not (words and editor.draft):
        return []
    return (
        _remove_the_last(words, said, editor)
        or _only_these_places(words, editor)
        or _other_havens(words, editor)
        or _remove_by_place(words, editor)
        or _only_these_lines(words, said, editor)
        or _other_units(words, said, editor)
    )


def _values(words: list[Word], kind: str) -> list[Any]:
    return [word.value for word in of_kind(words, kind)]


def _destinations(editor: Editor) -> dict[int, Code]:
    """Where each saved move goes, by its line's number."""
    orders = {number: order_in(line) for number, line in editor.numbered.items()}
    return {number: order.to for number, order in orders.items() if isinstance(order, Move)}


def _lines_about(places: list[Code], editor: Editor) -> list[int]:
    """The moves and attacks that start at any of these places, or are against one."""
    found = []
    for number, line in editor.numbered.items():
        if isinstance(order := order_in(line), Move | Attack):
            target = order.target if isinstance(order, Attack) else None
            if {target, *(force.at for force in order.forces)} & set(places):
                found.append(number)
    return found


def _remove_the_last(words: list[Word], said: set[str], editor: Editor) -> list[Meaning]:
    """`get rid of the last one`, or the last two."""
    if _values(words, "verb") != ["remove"] or "last" not in said or of_kind(words, "place", "unit"):
        return []
    counts = _values(words, "number") or [1]
    if len(counts) > 1 or not 0 < counts[0] <= len(editor.numbered):
        return []
    return sure(Remove(tuple(editor.numbered)[-counts[0] :]))


def _only_these_places(words: list[Word], editor: Editor) -> list[Meaning]:
    """`just Boston and Memphis`, of the drafted second moves."""
    if (
        not of_kind(words, "only")
        or of_kind(words, "not", "except")
        or set(_values(words, "verb")) - {"stay", "move", "advance", "take"}
        or not editor.plan.second_only
        or of_kind(words, "unit", "number", "from")
        or any(word.text != "ones" for word in of_kind(words, "troops"))
    ):
        return []
    destinations, places = _destinations(editor), set(_values(words, "place"))
    if not places or not places <= set(destinations.values()):
        return []
    others = tuple(number for number, place in destinations.items() if place not in places)
    return sure(Remove(others)) if others else []


def _other_havens(words: list[Word], editor: Editor) -> list[Meaning]:
    """`retreat toward Tulsa instead` could replace any of the saved retreats."""
    havens = words[2:-1]
    if (words[0].value, words[-1].kind) != ("retreat", "instead") or {word.kind for word in havens} != {
        "place"
    }:
        return []
    retreats = [order for order in map(order_in, editor.draft) if isinstance(order, RetreatToward)]
    return [Meaning((replace(order, places=tuple(_values(havens, "place"))),)) for order in retreats]


def _remove_by_place(words: list[Word], editor: Editor) -> list[Meaning]:
    """`everything except San Diego` takes out each move there, and `remove the San Diego one` any one."""
    kinds = [word.kind for word in words]
    each = kinds[:2] == ["all", "except"] and set(kinds[2:]) == {"place"} and editor.plan.second_only
    one = words[0].value == "remove" and [word.text for word in of_kind(words, "number")] == ["one"]
    one = one and "place" in kinds and not of_kind(words, "unit", "troops", "from")
    if not (each or one):
        return []
    going = [number for number, place in _destinations(editor).items() if place in _values(words, "place")]
    if one and not going:
        going = _lines_about(_values(words, "place"), editor)
    if each and going:
        return sure(Remove(tuple(going)))
    return [Meaning((Remove((number,)),)) for number in going]


def _only_these_lines(words: list[Word], said: set[str], editor: Editor) -> list[Meaning]:
    """`keep only 1 and 2`. Before the battles, a bare `only 1` may be a number of units."""
    numbers = _values(words, "number")
    just_numbers = all(word.kind in ("number", "only") or word.text == "keep" for word in words)
    if not (just_numbers and of_kind(words, "only") and numbers and numbers[0] in editor.numbered):
        return []
    if not (editor.plan.second_only or said & {"keep", "line", "lines"}):
        return []
    others = [
        number
        for number, line in editor.numbered.items()
        if number not in numbers and not isinstance(order_in(line), STANDING)
    ]
    return sure(Remove(tuple(others)))


def _other_units(words: list[Word], said: set[str], editor: Editor) -> list[Meaning]:
    """`change 4 to 1 blue`."""
    if not said & {"change", "switch", "make"} or [word.kind for word in words[:2]] != ["number", "to"]:
        return []
    number, units = words[0].value, words[2:]
    if number not in editor.numbered or of_kind(units, "verb", "place"):
        return []
    order = order_in(editor.numbered[number])
    if not isinstance(order, Move | Attack):
        return []
    forces = tuple(among(force, order.forces) for force in forces_in(units))
    return sure(Remove((number,)), replace(order, forces=forces))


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
