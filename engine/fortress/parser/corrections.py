"""Changes of mind within a message."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import structs

from engine.fortress.parser.boundaries import COUNTS, JOINTS, end_of_order, is_hostile
from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE
from engine.fortress.state import View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, of_kind, until_comma

_CORRECTABLE = (*PLACES, *COUNTS, "unit", "card", "ready_made")


def with_place_swapped(order: list[Word], sentence: Sequence[Word]) -> list[Word]:
    """The order after `swap Raleigh for Savannah`. Nothing if the sentence is not that."""
    words = [word for word in sentence if word.kind not in EMPTY]
    if [word.kind for word in words] != ["verb", "place", "using", "place"] or words[0].text != "swap":
        return []
    old, new = words[1], words[3]
    swapped = [new if (word.kind, word.value) == ("place", old.value) else word for word in order]
    return swapped if new in swapped else []


def _is_bare_no(words: Sequence[Word], index: int) -> bool:
    return (
        words[index].text == "no"
        and words[index].kind == "not"
        and bool(
            index
            and (
                of_kind(words[index + 1 : index + 2], "comma")
                or [word.kind for word in words[index + 1 :]] == ["number"]
            )
        )
    )


def corrected(view: View, talk: list[list[Word]], words: list[Word]) -> list[Word]:
    """`to Wind River, actually no, Casper` as `to Casper`. An order that is taken back is added to `talk`."""
    marks = [
        index
        for index, word in enumerate(words)
        if word.kind in ("correction", "retraction") or _is_bare_no(words, index)
    ]
    if not marks:
        return words
    earlier, mark, later = words[: marks[0]], words[marks[0]], words[marks[0] + 1 :]
    if [word.text for word in later[:2]] == ["no", "strike"]:
        return corrected(view, talk, [*earlier, mark.meaning("comma"), *later])
    says_no = mark.text.endswith("no")
    if says_no and [word.text for word in later if word.kind != "comma"] == ["strike"]:
        return [*earlier, mark.meaning("comma"), mark.meaning("not"), *later]
    while later and (later[0].kind in ("correction", "retraction", "comma", "chat") or later[0].text == "no"):
        says_no, later = later[0].text == "no" or (says_no and later[0].kind == "comma"), later[1:]
    if not of_kind(earlier, *SUBSTANCE, "verb", "ready_made"):
        return corrected(view, talk, [mark.meaning("instead"), *later]) if later else []
    if later and later[0].value == "remove" and of_kind(later[1:], "verb", "card", "number", "place"):
        return corrected(view, talk, [*earlier, mark.meaning("comma"), *later])  # it names what it takes back
    if any(
        word.text in ("too", "also", "as well") for word in until_comma(later)
    ):  # it adds, and takes nothing back
        return corrected(view, talk, [*earlier, mark.meaning("and"), *later])
    if says_no and of_kind(later[:1], "firepower"):
        return corrected(view, talk, [*(word for word in earlier if word.kind != "firepower"), *later[1:]])
    if repaired := _repaired(view, earlier, later):
        return corrected(view, talk, repaired)
    fix = list(takewhile(lambda word: word.kind not in ("not", "then", "comma", "verb"), later))
    if not of_kind(fix, *_CORRECTABLE) or of_kind(later[len(fix) : len(fix) + 1], "verb"):
        # The order is taken back, and any that follows stands by itself. Orders before it stay.
        start = 0
        while (cut := start + end_of_order(view, earlier[start:], "")) < len(earlier):
            start = cut
        talk.append(earlier[start:])
        later = _with_same_units(view, earlier[start:], later)
        return corrected(view, talk, earlier[:start] + later) if later else earlier[:start]
    units = [index for index, word in enumerate(earlier) if word.kind in ("unit", *COUNTS)]
    if (
        units and len(of_kind(fix, "number")) > 1 and not of_kind(fix, "unit", "from")
    ):  # the same units, shared out
        kind = of_kind(earlier, "unit")[-1:]
        shares = [each for word in fix for each in ([word, *kind] if word.kind == "number" else [word])]
        earlier = [*earlier[: units[0]], *shares]
    elif units and len(of_kind(fix, "unit")) > 1 and not of_kind(fix, *PLACES):  # a new list of units
        earlier = [*earlier[: units[0]], *fix, *earlier[units[-1] + 1 :]]
    else:
        for index, word in enumerate(fix):
            if word.kind in _CORRECTABLE:
                earlier = _with_fix(view, earlier, word, fix[:index], fix[index + 1 :])
    rest = later[len(fix) :]
    if rest and rest[0].kind == "not":
        rest = rest[len(list(takewhile(lambda word: word.kind not in JOINTS, rest))) :]
    return corrected(view, talk, [*earlier, fix[-1].meaning("filler"), *rest])


def _with_same_units(view: View, retracted: list[Word], later: list[Word]) -> list[Word]:
    """In `send the Dallas tank to Houston, no, send it to Tulsa`, `it` is the Dallas tank."""
    pronoun = next((word for word in later[:3] if word.text in ("it", "them", "him")), None)
    subject = list(takewhile(lambda word: word.kind != "to" and not is_hostile(view, word), retracted))
    units = of_kind(subject, "place", "unit", *COUNTS)
    if not (pronoun and units and of_kind(later, *PLACES)) or of_kind([*later, *subject], "not", "in"):
        return later
    index = later.index(pronoun)
    named = [structs.replace(word, start=pronoun.start, end=pronoun.end) for word in units]
    joint = [pronoun.meaning("and")] if of_kind(later, "unit") else []
    return [*later[:index], pronoun.meaning("filler"), *named, *joint, *later[index + 1 :]]


def _repaired(view: View, earlier: list[Word], later: list[Word]) -> list[Word]:
    """`the Dallas, sorry, the Denver tank`: a slip that is mended at once. Otherwise nothing."""
    said, meant = ([word for word in words if word.kind not in EMPTY] for words in (earlier, later))
    if [word.kind for word in (*said[-1:], *meant[:2])] != ["place", "place", "unit"] or of_kind(
        meant, "to", "verb"
    ):
        return []
    if is_hostile(view, said[-1]) or of_kind(said[-2:-1], "to", "in", "from"):
        return []
    return [*earlier[: earlier.index(said[-1])], *later]


def _with_fix(
    view: View, words: list[Word], fix: Word, before: Sequence[Word], after: Sequence[Word]
) -> list[Word]:
    kinds = next((group for group in (PLACES, COUNTS) if fix.kind in group), (fix.kind,))
    found = [index for index, word in enumerate(words) if word.kind in kinds]
    if fix.kind in PLACES:
        is_origin = bool(of_kind(before[-1:], "from", "with") or of_kind(after[:1], "to", "unit"))
        goals = [i for i in found if i and words[i - 1].kind == "to"] or [
            i for i in found if is_hostile(view, words[i])
        ]
        found = ([i for i in found if i not in goals] if is_origin else goals) or found
    if not found:
        return [*words, *before[-1:], fix]
    return [*words[: found[-1]], fix, *words[found[-1] + 1 :]]
