"""Several words as one place: `2 hexes west of the hill`, `behind B`, `their base`."""

from collections.abc import Sequence

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.parser.places import Place
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word, joined
from engine.parsing.sentences import NO_WORD, of_kind

_IDLE = ("filler", "chat", "platoon", "slash", "colon", "newline")
_OFFSET_OF = {"behind": "back", "near": "back", "ahead": "forward"}


def with_places(all_words: Sequence[Word], side: Side) -> list[Word]:
    """The words that matter, with each place as one word of kind `target`.

    A place that counts only if the order has no other is a `hint`.
    """
    all_words = [_the_enemy(word, all_words, index) for index, word in enumerate(all_words)]
    all_words = [word.meaning("at") if word.text == "as far as" else word for word in all_words]
    words = [word for word in all_words if word.kind not in _IDLE or word.text in ("hex", "hexes")]
    words = [word for word in _simple_places(words, side) if word.kind not in _IDLE]
    found: list[Word] = []
    index = 0
    while index < len(words):
        size, word = _offset_at(words, index, found)
        found.append(word)
        index += size
    return found


def with_paces_as_speeds(words: Sequence[Word], view: View) -> list[Word]:
    """`8 hexes a turn` is the speed that goes so far. Any other number is left to be asked about."""
    rules, found = view.position.rules, list[Word]()
    speeds = {rules.tactical: "tactical", rules.strategic: "strategic"}
    for word in words:
        if word.kind == "pace" and of_kind(found[-1:], "number") and found[-1].value in speeds:
            number = found.pop()
            word = joined([number, word], "speed", speeds[number.value])
        found.append(word.meaning("filler") if word.kind == "pace" else word)
    return found


def _the_enemy(word: Word, words: Sequence[Word], index: int) -> Word:
    """In `2 west of the enemy`, it is a place."""
    before = [each for each in words[:index] if each.text != "the"][-2:]
    measured = [each.kind for each in before] == ["direction", "of"]
    owns_something = _at(words, index + 1).kind in ("place", "enemy", "friend", "platoon")
    return (
        word.meaning("place", "enemy") if word.text == "enemy" and measured and not owns_something else word
    )


def _at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NO_WORD


def _simple_places(words: Sequence[Word], side: Side) -> list[Word]:
    found: list[Word] = []
    for index, word in enumerate(words):
        before = _at(found, len(found) - 1)
        if (
            word.kind == "number"
            and before.kind == "number"
            and _at(words, index + 1).kind not in ("direction", "way", "filler")
        ):
            found[-1] = joined([before, word], "target", Place("hex", 100 * before.value + word.value))
        elif word.kind == "hex":
            found.append(word.meaning("target", Place("hex", hex_in(word))))
        elif word.kind == "place":
            name = _owned(word.value, found, side)
            if (
                name == "flag"
                and of_kind(words, "hold")
                and not of_kind(words, "go", "attack", "theirs", "side")
            ):
                name = "flag to stay by"
            found.append(
                word.meaning(
                    "hint" if name in ("enemy", "objective", "centre") else "target", Place("named", name)
                )
            )
        elif word.kind in ("enemy", "friend"):
            found.append(word.meaning("hint", Place(word.kind, word.value[0])))
        elif word.kind != "filler" or before.kind == "number":
            found.append(word)
    return [word for word in found if word.kind not in ("theirs", "ours", "side")]


def _owned(name: str, earlier: Sequence[Word], side: Side) -> str:
    """Whose post or flag is meant, from the words before it."""
    if name == "home":
        return "own cp"
    if name not in ("post", "flag"):
        return name
    for word in reversed(earlier[-3:]):
        if word.kind in ("ours", "defend", "back", "hold") or word.value in (side, "back"):
            return "own cp" if name == "post" or word.kind != "hold" else name
        if word.kind in ("theirs", "attack") or word.value == enemy_of(side):
            return "enemy cp" if name == "post" else name
        if word.kind == "target":
            break
    return name


def _offset_at(words: Sequence[Word], index: int, earlier: list[Word]) -> tuple[int, Word]:
    """A place given by direction or by its relation to another, if one starts here. Gives its length too."""
    word, after = words[index], _at(words, index + 1)
    if word.kind == "relation":
        skipped = after.kind in ("at", "of")
        anchor = _at(words, index + 1 + skipped)
        if anchor.kind not in ("target", "hint") or (
            after.text in ("to", "as far as") and anchor.value.kind == "hex"
        ):
            return 1, word.meaning("go")
        if word.value == "where":
            kind = "friend's ground" if anchor.value.kind == "friend" else anchor.value.kind
            return 2 + skipped, joined([word, anchor], "target", Place(kind, anchor.value.value))
        if word.value == "near" and anchor.value.kind != "friend":
            return 1, word.meaning("at" if anchor.value.kind == "hex" else "near")
        hexes = earlier.pop().value if earlier and earlier[-1].kind == "number" else 0
        place = Place(anchor.value.kind, anchor.value.value, ((_OFFSET_OF[word.value], hexes),))
        return 2 + skipped, joined([word, anchor], anchor.kind, place)
    if earlier and earlier[-1].kind == "facing" and word.kind in ("direction", "way"):
        return 1, word
    offsets, end = _offsets(words, index)
    if not offsets:
        return 1, word
    measured = any(hexes for _, hexes in offsets)
    linked = _at(words, end).kind == "of" or (measured and _at(words, end).kind == "from")
    anchor = _at(words, end + linked)
    if anchor.kind in ("target", "hint") and (linked or words[end - 1].text in ("above", "below")):
        place = Place(anchor.value.kind, anchor.value.value, offsets)
        kind = "target" if measured and anchor.value.kind not in ("friend", "enemy") else "hint"
        return end + linked + 1 - index, joined(words[index : end + linked + 1], kind, place)
    if _at(words, end).kind == "of":  # of something that has no place, so it is not from where the platoon is
        return end + 1 - index, joined(words[index : end + 1], "unknown")
    return end - index, joined(
        words[index:end], "measured" if measured else "bearing", Place("here", "", offsets)
    )


def _offsets(words: Sequence[Word], index: int) -> tuple[tuple[tuple[str, int], ...], int]:
    """Directions with their distances, as in `3 east and 2 south` or `up 2`, and where they end."""
    offsets: list[tuple[str, int]] = []
    end = index
    while True:
        start = end + (bool(offsets) and _at(words, end).kind in ("and", "comma"))
        first = _at(words, start)
        gap = _at(words, start + 1).kind == "at"  # `2 to the north`, or `north by 2`
        second = _at(words, start + 1 + gap)
        if first.kind == "number" and _direction(second):
            offsets.append((_direction(second), first.value))
        elif _direction(first) and second.kind == "number" and not _counts_another(words, start + 2 + gap):
            offsets.append((_direction(first), second.value))
        elif not offsets and first.kind in ("direction", "way"):
            return ((first.value, 0),), start + 1
        elif (
            not offsets
            and first.kind in ("go", "attack")
            and second.kind == "number"
            and first.text.startswith(("adv", "push"))
        ):
            if any(_direction(each) for each in _without_at(words[start + 2 + gap :])[:1]):
                return (), index
            offsets.append(("forward", second.value))
        else:
            return tuple(offsets), end
        end = start + 2 + gap


def _without_at(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.kind != "at"]


def _counts_another(words: Sequence[Word], index: int) -> bool:
    """In `up 2 north of the hill`, the number goes with what follows it."""
    return bool(_direction(_at(words, index))) and _at(words, index + 1).kind != "number"


def _direction(word: Word) -> str:
    if word.kind == "back":
        return "back"
    return str(word.value) if word.kind in ("direction", "way") else ""
