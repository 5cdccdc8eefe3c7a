"""Foxtrot's platoons, hexes and objectives, as the network sees them."""

from engine.foxtrot.hexes import label
from engine.foxtrot.parser.words import hex_in, number_in
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word, spelt
from engine.parsing.tokens import Token

_USUAL_PLACES = ("hill", "centre", "objective", "flag", "exit", "post", "home", "enemy", "sighting")


def named(view: View, word: Word) -> Token | None:
    if word.kind == "letter" or word.text.upper() in tuple(LETTERS):
        letter = word.value if word.kind == "letter" else word.text.upper()
        could_be_english = ("a",) if word.text == "a" else ()
        return Token(letter, ("platoon",), could_be_english)
    if word.kind == "hex":
        spot = hex_in(word)
        is_held = any(spot in platoon.tanks.values() for platoon in view.platoons.values())
        return Token(label(spot), ("hex", *(["own tank there"] if is_held else [])))
    if word.kind in ("count", "strength"):
        count = number_in(word.meaning("count"))
        return Token(str(count), ("number", "of tanks", f"number {count}"))
    if word.kind == "side":
        return Token("", ("own side" if word.value == view.own else "enemy side",))
    if word.kind == "place" and word.value not in _USUAL_PLACES:
        # A scenario's own objective is spoken of as the hill is.
        return Token(word.value, ("place", "place hill"))
    if word.kind in ("place", "way", "outermost"):
        is_written_as_typed = word.kind == "outermost" or word.value in ("post", "enemy", "sighting")
        name = word.text if is_written_as_typed else word.value
        return Token(name, (word.kind, f"{word.kind} {word.value}"), spelt(word.text))
    return None
