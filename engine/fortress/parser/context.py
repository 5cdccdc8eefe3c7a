"""Words that could be two things, settled by their neighbours."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from engine.fortress.parser.vocabulary import ALSO_ENGLISH, PLACES, SUBSTANCE
from engine.fortress.state import STACK
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, NO_WORD, of_kind, until_comma

# What follows `sorry` when it mends a slip.
_SLIPS = (["place"], ["to", "place"], ["in", "place"], ["number"], ["only", "number"], ["number", "unit"])
_DICTATED = {"to": 2, "too": 2, "for": 4}


def in_context(all_words: Sequence[Word], text: str) -> list[Word]:
    words = _with_the_stack_last([word for word in all_words if word.kind not in ("remark", "title")])
    words = _with_counts_first(words)
    found: list[Word] = []
    for index, word in enumerate(words):
        before, later = found[-1] if found else NO_WORD, words[index + 1 :]
        after = later[0] if later else NO_WORD
        if (word.kind, before.kind, after.kind) == ("place", "number", "unit") and word.text.startswith(
            "blue "
        ):
            # In "2 blue 3 infantry" the blue is not the zone Blue 3.
            found += [word.meaning("unit", "blue infantry"), word.meaning("number", int(word.value[1]))]
        elif word.kind == "card" and " " not in word.text and len(words) > 4 and not _speaks_of_cards(words):
            found.append(word.meaning("unknown"))
        elif word.text in ("they attack", "they attacks") and not of_kind(words[:index], "if", "firepower"):
            found += [word.meaning("them"), word.meaning("verb", "attack")]
        elif before.kind == "unit" and word.text in ("soldier", "soldiers"):
            found.append(word.meaning("troops"))
        elif word.text == "2" and _stands_for_to(found, later):
            found.append(word.meaning("to"))
        elif (
            (before.text, word.text) == ("the", "third")
            and after.kind != "unit"
            and (units := of_kind(found, "unit"))
        ):
            found += [word.meaning("number", 1), word.meaning("unit", units[-1].value)]
        elif word.text in ("pairs", "in pairs"):
            found += [word.meaning("number", 2), word.meaning("each")]
        elif word.kind == "place" and _lacks_its_to(before, word, found, text, later):
            found += [word.meaning("to"), word]
        elif not _adds_nothing(word, found, later):
            found.append(
                _as_a_place(word, before, after, text)
                or _as_a_count(word, before, later)
                or _as_a_link(word, found, later)
                or _as_a_removal(word, before, later)
                or _as_a_verb(word, before, later)
                or _as_an_afterthought(word, before, later)
                or word
            )
    return found


def _with_counts_first(words: list[Word]) -> list[Word]:
    """`hovertank 2, helicopter 1` as `2 hovertank, 1 helicopter`."""
    units = [index for index, word in enumerate(words) if word.kind == "unit"]
    is_counted_after = all(of_kind(words[index + 1 : index + 2], "number") for index in units)
    if len(units) < 2 or not is_counted_after or of_kind(words[: units[0]][-1:], "number"):
        return words
    swapped = list(words)
    for index in units:
        swapped[index], swapped[index + 1] = words[index + 1], words[index]
    return swapped


def _with_the_stack_last(words: list[Word]) -> list[Word]:
    """`Of the two in Fresno, one goes covert` as `one goes covert from Fresno`."""
    lead_in = until_comma(words)
    rest = words[len(lead_in) + 1 :]
    if not (of_kind(lead_in[:1], "of") and [word.kind for word in lead_in[-2:]] == ["in", "place"]):
        return words
    is_one_order = of_kind(rest, "number") and not of_kind(rest, "and", "comma", "from")
    return [*rest, lead_in[-2].meaning("from"), lead_in[-1]] if is_one_order else words


def _stands_for_to(earlier: Sequence[Word], later: Sequence[Word]) -> bool:
    """As the 2 does in `Houston guy 2 San Antonio`."""
    clause = list(takewhile(lambda word: word.kind not in ("comma", "and"), reversed(earlier)))
    if not clause or not of_kind(later[:1], "place") or of_kind(later[1:2], "unit", "troops", "number", "to"):
        return False
    if of_kind(clause, "to", "in", "with", "colon", "card") or any(
        word.value != "move" for word in of_kind(clause, "verb")
    ):
        return False
    if any(word.text == "2" for word in clause[1:2]):  # "blues 2 Boston 2 Chicago"
        return False
    if clause[0].kind == "place":  # `Phoenix 2 Tucson` could be a count
        return bool(of_kind(clause, "number", "unit", "troops"))
    goes = clause[0].kind == "verb" or clause[0].text in ("go", "goes")
    return bool(of_kind(clause, "place") or (goes and of_kind(clause, "unit", "troops")))


def _lacks_its_to(
    before: Word, place: Word, earlier: Sequence[Word], text: str, later: Sequence[Word]
) -> bool:
    """As in `KC-Des Moines`, `to Wichita then Omaha`, or `split Phoenix, one Vegas, one Flagstaff`."""
    if before.text == "then" and not later:
        return [word.kind for word in earlier if word.kind != "comma"][-3:] == ["to", "place", "then"]
    if before.kind == "place":
        return text[before.end : place.start] == "-"
    if text[: place.start].endswith(" - ") and not of_kind(later, *PLACES):  # "blue Chicago (2) - Milwaukee"
        return [word.kind for word in earlier if word.kind not in ("comma", "number")] == ["unit", "place"]
    return before.kind == "number" and any(word.text.startswith("split") for word in earlier)


def _adds_nothing(word: Word, earlier: Sequence[Word], later: Sequence[Word]) -> bool:
    before = earlier[-1] if earlier else NO_WORD
    if word.value == "move" and earlier and earlier[0].text == "against":  # "Against Boston I send…"
        return True
    if word.text == "all" and before.kind == "them":
        return True
    if word.text in ("move", "moves", "advances") and [each.text for each in earlier[:2]] == ["keep", "the"]:
        return before.kind in ("place", "rest")  # "keep the Boston and Memphis moves"
    if word.text in ("move", "moves", "attack") and not of_kind(later, *SUBSTANCE):
        return before.text == "(" or (before.kind, word.text) == ("rest", "moves")
    if word.text == "one" and before.text in ("that", "this"):
        return not of_kind(later[:1], "unit", "troops")
    if word.text == "one" and before.kind == "place" and of_kind(earlier, "only"):  # "just the Boston one"
        return all(each.kind in ("and", "comma") for each in later[:1])
    if word.kind == "mode":  # "goes to ground (covert)"
        return any(each.value == word.value for each in of_kind(earlier[-2:], "mode"))
    if word.kind == "number" and before.kind == "them" and before.text in ("those", "these", "same"):
        return not of_kind(later[:1], "unit", "troops", "place", "from")
    if word.kind == "number":
        return _counts_orders(later[:2]) or (before.text == "my" and bool(of_kind(later[:1], "colon")))
    if word.text in ("unit", "units") and of_kind(later[:1], "colon"):
        return not before.kind
    if word.kind == "troops":
        return before.kind == "unit" and not word.text.startswith("air ")
    if word.kind == "and":
        return before.kind == "colon"  # "Y6: +2 tanks"
    if word.text == "to" and before.text in ("is", "are"):  # "the tank is to leave"
        return bool(of_kind(later[:1], "verb"))
    if word.value == "stay":
        return before.kind == "except"  # "except keep the bomber home"
    return word.kind == "both" and before.kind in ("from", "in")


def _as_a_place(word: Word, before: Word, after: Word, text: str) -> Word | None:
    if word.kind == "region" and " " not in word.value:
        return word.meaning("place", word.value)
    if word.text not in ALSO_ENGLISH:
        return None
    governed = before.kind in ("from", "to", "in", "via") or before.value in ("attack", "take")
    in_capitals = text[word.start : word.end].isupper() and not text.isupper()
    ends_a_list = before.kind in ("place", "unit") and word.text != "no" and after.kind in ("", "place", "to")
    if governed or ends_a_list or (in_capitals and (word.text != "no" or before.kind)):
        return word.meaning("place", ALSO_ENGLISH[word.text])
    return None


def _as_a_count(word: Word, before: Word, later: Sequence[Word]) -> Word | None:
    another_one = word.text == "another" and of_kind(later[:1], "in")
    if another_one or (word.text in ("a", "an", "another") and _is_unit_next(later[:2])):
        return word.meaning("number", 1)
    if word.text in _DICTATED and before.kind in ("verb", "with") and of_kind(later[:1], "unit", "troops"):
        return word.meaning("number", _DICTATED[word.text]) if before.value != "attack" else None
    if word.text == "to" and not before.kind and of_kind(later[:1], "unit") and later[0].text.endswith("s"):
        return word.meaning("number", 2)
    if word.text == "third" and not of_kind(later[:1], "number"):
        return word.meaning("number", 1) if before.text == "the" else word.meaning("filler")
    if word.text == "last" and of_kind(later[:1], "unit") and not later[0].text.endswith("s"):
        return word.meaning("number", 1)
    if (word.text, before.kind) == ("pair", "place"):
        return word.meaning("troops")
    if word.kind == "foes" and word.text.startswith("reb") and before.kind == "number":
        return word.meaning("troops")
    if word.text == "no" and any(each.value == "advance" for each in later[:1]):
        return word.meaning("nobody")
    return None


def _as_a_link(word: Word, earlier: Sequence[Word], later: Sequence[Word]) -> Word | None:
    before = earlier[-1] if earlier else NO_WORD
    goes = word.text in ("go", "goes") and before.kind in ("unit", "troops", "place")
    if (goes or word.text in ("go in", "goes in", "after")) and of_kind(later[:1], *PLACES):
        return word.meaning("to")
    if (
        word.text == "for"
        and before.kind == "place"
        and any(each.text.startswith("leave") for each in earlier)
    ):
        return word.meaning("to")
    is_a_label = bool(of_kind(later[:1], "colon") and later[1:])
    if word.text in ("attacking", "attackers", "force", "forces") and is_a_label:
        return word.meaning("with")
    if word.kind == "troops" and word.text.startswith("air ") and of_kind(later, "unit"):
        return word.meaning("and")  # the aircraft are named after it
    names_a_unit = [each.kind for each in later if each.kind != "filler"][:1] == ["unit"]
    if word.text == "but" and before.kind == "place" and of_kind(earlier[-3:], "all") and names_a_unit:
        return word.meaning("except")  # "everyone in Buffalo but the mobile"
    if word.text in ("leave", "leaving", "keep") and before.kind and later and later[-1].text == "out":
        return word.meaning("except")
    return None


def _as_a_removal(word: Word, before: Word, later: Sequence[Word]) -> Word | None:
    """`drop` can also place units, and `strike` and `withdraw` are orders of their own."""
    what = [each.kind for each in later if each.kind not in EMPTY]
    of_the_rest = before.kind in ("comma", "and", "place") and what in (["rest"], ["rest", "verb"])
    if of_the_rest and (word.value == "remove" or word.text == "drop"):
        return word.meaning("only")  # "keep Boston, drop the others"
    an_order = [each.text for each in later[:3] if each.kind != "place"][:2]
    if word.text in ("strike", "drop", "withdraw") and an_order in (["the", "move"], ["the", "attack"]):
        return word.meaning("verb", "remove")
    a_line = what == ["place", "number"] and later[-1].text == "one"
    everything = what[:1] == ["all"] and not of_kind(later, *PLACES)
    if word.text == "drop" and (a_line or everything or what[:1] == ["firepower"]):
        return word.meaning("verb", "remove")
    return None


def _as_a_verb(word: Word, before: Word, later: Sequence[Word]) -> Word | None:
    after = later[0] if later else NO_WORD
    goes_in = all(each.kind in ("filler", "in") for each in until_comma(later))
    if word.text in ("go", "goes") and goes_in and (before.kind == "unit" or before.text == "still"):
        return word.meaning("verb", "advance")
    if (before.kind, word.text, after.kind) == ("place", "goes", "and"):
        return word.meaning("verb", "advance")
    if word.text in ("enter", "enters") and not of_kind(later, *PLACES):
        return word.meaning("verb", "advance")
    leaves_for = word.text in ("leave", "leaves") and [each.text for each in later[1:2]] == ["for"]
    if (leaves_for and of_kind(later[2:3], "place")) or (word.text == "bring" and of_kind(later, "back")):
        return word.meaning("verb", "move")
    is_passive = (
        word.text == "attacked" and before.text in ("is", "are") and after.text in ("by", "from", "with")
    )
    if is_passive or (word.text == "against" and not before.kind and after.kind == "place"):
        return word.meaning("verb", "attack")
    if word.text in ("battle", "combat") and after.kind == "colon":
        return word.meaning("verb", "attack")
    if word.text == "h" and before.kind in ("place", "unit"):  # as Diplomacy players write it
        return word.meaning("verb", "stay")
    if word.text == "garrison" and not before.kind and after.kind == "place":
        return word.meaning("verb", "place")
    return None


def _as_an_afterthought(word: Word, before: Word, later: Sequence[Word]) -> Word | None:
    rest = [each.kind for each in later if each.kind not in EMPTY]
    if word.text == "disregard" and of_kind(later[:1], "comma"):
        return word.meaning("retraction")
    if word.text in ("sorry", "wait") and rest in _SLIPS:
        return word.meaning("correction")
    is_a_fragment = not before.kind and not {"verb", "to"} & set(rest)
    interrupts = (
        (before.kind == "comma" or is_a_fragment) and of_kind(later[:1], "comma") and rest[:1] == ["place"]
    )
    stands_alone = not before.kind and all(each.kind == "comma" for each in later[:1])
    ends = all(each.kind in ("comma", "chat") for each in later)
    if (word.text == "sorry" and interrupts) or (
        word.text == "no" and (rest == ["place"] or stands_alone or ends)
    ):
        return word.meaning("correction")
    if word.text == "wait" and of_kind(later[:1], "verb", "comma", "not"):
        return word.meaning("chat")
    if word.text == "too" and all(each.kind in ("comma", "and", "chat") for each in later[:1]):
        return word.meaning("filler")
    return None


def _is_unit_next(following: Sequence[Word]) -> bool:
    """As in `a tank`, or `a Chicago agent`."""
    kinds = [word.kind for word in following if word.kind != "place"]
    return bool(kinds) and kinds[0] in ("unit", "troops", "mode")


def _counts_orders(following: Sequence[Word]) -> bool:
    """As the number does in `Three attacks: …`."""
    nouns = ("reinforcements", "attacks", "moves", "orders", "things")
    return (
        bool(following)
        and following[0].text in nouns
        and (following[-1].kind == "colon" or following[-1].text == "i")
    )


def _speaks_of_cards(words: Sequence[Word]) -> bool:
    """One word of a title is taken for the card only then, at the start, or in a question."""
    return words[0].kind in ("card", "question") or any(
        word.kind == "card_word" or word.value == "play" or word.text == "use" for word in words
    )


def with_card_number(words: list[Word], hand: Sequence[int]) -> list[Word]:
    """`11: 3 in Shreveport` plays card 11, but `1: Omaha to Des Moines` is the first of a list."""
    used = len(words) > 1 and words[0].text == "use" and words[1].kind == "number" and words[1].value in hand
    if used and all(
        word.kind in ("colon", "comma", "then", "and", "verb") or word.text == "first" for word in words[2:3]
    ):
        return [words[1].meaning("card", words[1].value), *words[2:]]
    for index, (first, second) in enumerate(pairwise(words)):  # "28 to destroy…", or "destroy… with 28"
        leads = not index and (first.kind, second.kind) == ("number", "to")
        number = first if leads else second if (first.kind, second.kind) == ("with", "number") else None
        if number and number.value > STACK and number.value in hand:
            rest = [*words[:index], *words[index + 2 :]]
            kills = [word.meaning("verb", "kill") if word.text == "get rid of" else word for word in rest]
            return [number.meaning("card", number.value), *kills]
    stands_alone = words and words[0].kind == "number" and all(word.kind == "then" for word in words[1:2])
    if stands_alone and words[0].value > STACK and words[0].value in hand:
        return [words[0].meaning("card", words[0].value), *words[1:]]
    if len(words) < 3 or words[0].kind != "number":
        return words
    headed = (
        words[1].kind in ("colon", "comma")
        or words[1].text == "first"
        or (
            words[0].value > STACK
            and (words[1].kind in ("place", "in") or words[1].value in ("kill", "place"))
        )
    )
    moves = any(
        word.kind in ("to", "from", "mode") or (word.kind == "verb" and word.value not in ("kill", "place"))
        for word in takewhile(lambda each: each.kind != "then", words)
    )
    if headed and words[0].value in hand and not moves and words[2].kind != "card":
        return [words[0].meaning("card", words[0].value), *words[1:]]
    return words
