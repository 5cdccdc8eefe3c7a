"""The words of a deployment: a ready-made one, or each platoon's size, hexes and formation."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.parser.platoons import ALL, NAMED, REST, with_platoons
from engine.foxtrot.parser.words import hex_in, number_in
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.state import Formation, View
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.sentences import EMPTY, of_kind, split_at, without_padding
from engine.text import closest, quoted

_PLACING = ("hex", "number", "count", "formation", "cancel", "ready_made", "the_rest")
_ORDERING = ("speed", "combat", "either_way", "place", "hold", "attack")
_SEVERAL = ("lines", "columns", "boxes")
_EQUAL = ("equal", "equally", "even", "evenly")
_ADDING = ("add", "extend", "more", "extra")
_HARMLESS_SLIPS = ("centred", "centered", "deployment", "setup", "preset", "x", "none")


@dataclass
class Request:
    typed: str
    letter: str = ""
    size: int | None = None
    takes_the_rest: bool = False
    spots: list[Hex] = field(default_factory=list)
    formation: Formation | None = None
    ready_made: list[str] = field(default_factory=list)
    fault: str = ""
    adds: bool = False  # its hexes to those that the platoon has
    lists_hexes: bool = False  # so that one hex with no size is one tank


def requests_in(message: Message, view: View) -> tuple[list[Request], list[list[Word]], list[list[Word]]]:
    """The requests, the questions and the talk."""
    runs: list[list[Word]] = []
    asked: list[list[Word]] = []
    shared: list[Word] = []  # what is said of every platoon, as in "all in box"
    talk: list[list[Word]] = []
    for sentence in message.sentences:
        words = [_for_set_up(word) for word in with_platoons(sentence.words, view, message.text)]
        words = _with_the_post_as_a_hex(words, view)
        if runs and words[1:] and (words[0].text, words[1].kind) == ("no", "comma"):
            words[0] = words[0].meaning("correction")
        if sentence.asks:
            asked.append(words)
            continue
        for clause in _clauses(without_padding(words, partial(_may_be_a_part, words))):
            only_a_formation = [word.kind for word in clause if word.kind not in EMPTY] == ["formation"]
            if _is_for_all(clause) or (only_a_formation and shared and not runs):
                shared += clause
            elif all(word.kind in (*EMPTY, "unknown") for word in clause) or _is_a_heading(clause, message):
                talk.append(clause)
            else:
                _add(runs, clause, opens_sentence=clause[0].start == words[0].start)
    tanks, (count, size) = view.force.tanks, _count_and_size(shared)
    requests = [request for run in runs for request in _requests(run, message.typed(run), tanks, count)]
    if len(requests) > 1 and any(word.text == "each" for word in runs[0]):  # "5 each: A at 0603, B at 0608"
        requests = _with_shared(requests, Request("", size=requests[0].size), overrides=False)
    if shared:
        if not size and any(word.text in _EQUAL for word in shared):
            size = tanks // (count or len(requests) or 1)
        for_all = replace(_requests(shared, message.typed(shared), tanks)[0], size=size or None)
        comes_last = bool(runs) and all(shared[0].start > run[0].start for run in runs)
        is_each = any(word.text in ("each", *_EQUAL) for word in shared)
        requests = _with_shared(requests, for_all, overrides=is_each and comes_last)
    unused = [
        letter for letter in view.force.letters if all(letter != request.letter for request in requests)
    ]
    if len(requests) > 1 or any(request.size == tanks for request in requests):
        for request, letter in zip(
            (each for each in requests if each.spots and not each.letter), unused, strict=False
        ):
            request.letter = letter
    return requests, asked, talk


def _is_a_heading(clause: Sequence[Word], message: Message) -> bool:
    """As a table's is."""
    return (
        all(word.kind in (*EMPTY, "platoon", "side", "ours") for word in clause)
        and len(message.sentences) > 1
    )


def _may_be_a_part(words: Sequence[Word], index: int) -> bool:
    before = [word for word in words[:index] if word.text not in ("a", "the")][-1:]
    return words[index].text == "half" or any(
        word.kind in ("at", "not") or word.text == "in" for word in before
    )


def _count_and_size(words: Sequence[Word]) -> tuple[int, int]:
    """Of `four platoons of six`. Either may be 0, for not given."""
    words = [word for word in words if word.text not in _EQUAL]
    count = size = 0
    for word, following in pairwise([*words, *words[-1:]]):
        if word.kind == "number" and (following.kind == "platoon" or following.text in (*_SEVERAL, "x")):
            count = word.value
        elif word.kind in ("number", "count"):
            size = number_in(word)
    return count, size


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Besides at commas, a clause ends at `and` after its hex, and at the colon of a heading."""
    clauses: list[list[Word]] = [[]]
    for word in words:
        last = clauses[-1]
        after_hex = (word.kind in ("and", "everyone") or word.text == "both") and of_kind(last, "hex")
        after_heading = (
            word.kind in ("colon", "and") and not of_kind(last[-1:], "ordered") and _is_for_all(last)
        )
        if last and (word.kind in ("comma", "because") or after_hex or after_heading):
            clauses.append([])
        if not after_heading:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _is_for_all(clause: Sequence[Word]) -> bool:
    if of_kind(clause, "hex", "ready_made"):
        return False
    if any(word.text in _EQUAL for word in clause):
        return True
    everyone = of_kind(clause, "everyone") or any(word.text in ("each", "both", *_SEVERAL) for word in clause)
    says = of_kind(clause, "formation", "number", "count")
    return bool((everyone or _count_and_size(clause)[0] > 1) and says and not of_kind(clause, "ordered"))


def _with_shared(requests: list[Request], shared: Request, overrides: bool) -> list[Request]:
    for request in requests:
        request.formation = request.formation or shared.formation
        if (request.size is None or overrides) and len(request.spots) == 1 and not request.takes_the_rest:
            request.size = shared.size or request.size
    return requests or [shared]


def _for_set_up(word: Word) -> Word:
    if word.kind == "unknown" and (name := closest(word.text, READY_MADE)):
        return word.meaning("ready_made", name)
    if word.kind == "ordered" and word.value in (ALL, REST, NAMED):
        return word.meaning("the_rest" if word.value == REST else "everyone")
    if word.text == "half":
        return word.meaning("unknown")  # which is asked about, where passing over it would place one tank
    if word.text == "none":
        return word.meaning("cancel")
    return word.meaning("filler") if word.text in (*_HARMLESS_SLIPS, *_EQUAL, *_ADDING) else word


def _with_the_post_as_a_hex(words: list[Word], view: View) -> list[Word]:
    """In `D: 4 on my command post`. Beside a hex, the post is only a reason for it."""
    if not view.force.post or not of_kind(words, "number", "count", "the_rest") or of_kind(words, "theirs"):
        return words
    post, found = label(view.force.post), []
    for clause in split_at(words, "comma"):
        for word in clause:
            is_the_post = word.kind == "place" and word.value in ("post", "home")
            is_a_hex = is_the_post and not of_kind(clause, "hex", "relation", "direction")
            found.append(Word("hex", post, post, word.start, word.end) if is_a_hex else word)
    return found


def _add(runs: list[list[Word]], clause: list[Word], opens_sentence: bool) -> None:
    """A platoon's name starts a request, wherever in its clause it comes. So does a second size."""
    pieces = split_at(clause, "ordered")
    if len(pieces) > 1 and pieces[0][0].kind != "ordered" and not (runs and of_kind(pieces[1][1:2], "colon")):
        pieces[:2] = [pieces[0] + pieces[1]]
    for piece in pieces:
        last = runs[-1] if runs else []
        sized = ("number", "count", "the_rest")
        repeats = (
            of_kind(piece, *sized)
            and of_kind(last, *sized)
            and of_kind(last, "hex")
            and of_kind(piece, "hex")
        )
        corrected = of_kind([*last[-2:], *piece], "correction", "retraction") and not of_kind(
            piece, "ordered"
        )
        unnamed = (
            not of_kind(last, "ordered") and not of_kind(last, "hex", "ready_made") and not opens_sentence
        )
        only_names_it = [word.kind for word in piece if word.kind not in EMPTY] == [
            "ordered"
        ]  # "…, call it D"
        unnamed = unnamed or (only_names_it and not (opens_sentence or of_kind(last, "ordered")))
        whole_company = bool(of_kind(piece, "ready_made")) != bool(of_kind(last, "ready_made"))
        starts = (
            (of_kind(piece, "ordered") and not unnamed)
            or repeats
            or (whole_company and not of_kind(piece, "not"))
        )
        if not last or (starts and not corrected):
            runs.append(piece)
        else:
            last += piece


def _requests(words: Sequence[Word], typed: str, in_all: int, platoons: int = 0) -> list[Request]:
    """`platoons` is how many the message says there are, if it does."""
    request, sizes, denied = Request(typed, lists_hexes=not _gives_a_middle(words)), list[int](), False
    request.adds = any(word.text in _ADDING for word in words)
    correcting: set[str] = set()
    for word, following in zip(words, [*words[1:], words[-1]], strict=True):
        kind = {"count": "number"}.get(word.kind, word.kind)
        if kind in correcting:
            correcting.discard(kind)
            if kind == "hex":
                request.spots.clear()
            elif kind == "number":
                sizes.clear()
            elif kind == "ready_made":
                request.ready_made.clear()
            request.formation = None if kind == "formation" else request.formation
        if denied and kind in _PLACING:
            denied = False
        elif kind == "hex":
            request.spots.append(hex_in(word))
        elif kind == "number" and not _counts_platoons(word, following):
            sizes.append(number_in(word))
        elif kind == "formation":
            if request.formation not in (None, word.value):
                request.fault = f"It has two formations, {request.formation} and {word.value}. Give one."
            request.formation = word.value
        elif kind == "ready_made":
            request.ready_made.append(word.value)
        elif kind in ("correction", "retraction"):
            correcting, denied = {"hex", "number", "formation", "ready_made"}, False
        else:
            denied |= kind == "not"
            request.fault = request.fault or _fault_in(word, words)
    if of_kind(words, "cancel") and of_kind(words, "not"):
        request.fault = "A platoon stays where it is until you place it again."
    elif of_kind(words, "cancel") and not (sizes or request.spots):
        sizes = [0]
    elif of_kind(words, "cancel") and not (sizes and request.spots):  # "drop 12 at 0408" places them
        request.fault = "To take tanks from a platoon, place it again without them."
    elif of_kind(words, "everyone") and not sizes and request.spots and not of_kind(words, "ordered"):
        sizes = [in_all]
    if sizes == [1] and request.spots[1:] and any(word.text == "each" for word in words):
        sizes = []  # one tank on each hex
    request.takes_the_rest = bool(of_kind(words, "the_rest")) and not sizes
    gives_orders = request.fault and of_kind(words, "ordered", "speed", "combat", "attack")
    is_about_a_platoon = of_kind(words, "ordered", "everyone") and (sizes or request.formation)
    if not (gives_orders or is_about_a_platoon or request.ready_made or request.spots):
        sizes = []
        request.fault = "Give a size, a hex and a formation, or take a ready-made deployment."
        request.ready_made = list(READY_MADE)
    return _one_each(
        request,
        "".join(word.value for word in of_kind(words, "ordered")),
        sizes,
        len(request.spots) == platoons
        or bool(
            any(word.kind == "platoon" or (word.text == "each" and sizes != [1]) for word in words)
            and sizes
            and sizes[0] != len(request.spots)
        ),
    )


def _gives_a_middle(words: Sequence[Word]) -> bool:
    return bool(of_kind(words, "at")) or any((a.text, b.kind) == ("in", "hex") for a, b in pairwise(words))


def _counts_platoons(number: Word, following: Word) -> bool:
    """As in `3 platoons`, `one line` or `one round 0508`."""
    if number.kind == "count":
        return False
    return following.kind == "platoon" or (
        number.text == "one" and following.kind in ("formation", "at", "route", "chat")
    )


def _fault_in(word: Word, words: Sequence[Word]) -> str:
    if (
        word.kind in _ORDERING
        and not of_kind(words, "ready_made")
        and not (
            of_kind(words, "hex")
            and (word.kind in ("place", "hold") or len(of_kind(words, "hex", "number", "count")) > 1)
        )
    ):
        return "This is set-up: place your platoons first. Orders begin on turn 1."
    changes_mind = word.kind == "but" and of_kind(words[words.index(word) :][:2], "correction")
    if (
        word.kind in ("if", "or", "except", "but")
        and of_kind(words, "ready_made")
        and word is not words[-1]
        and not changes_mind
    ):
        return "A ready-made deployment is taken whole. You can then place any platoon again."
    if word.kind == "unknown" and not of_kind(words, "ready_made"):
        return f"I don't know {quoted(word.text, 30)}. Give a size, a hex and a formation."
    return ""


def _one_each(request: Request, letters: str, sizes: list[int], hex_each: bool) -> list[Request]:
    """`A, B and C: 8 each at 0505, 0511 and 0517` is three requests."""
    count = len(letters) or (len(request.spots) if hex_each else 1)
    if count > 1 and len(request.spots) in (count, 0) and len(sizes) in (0, 1, count):
        return [
            replace(
                request,
                letter=letters[index : index + 1],
                size=sizes[index % len(sizes)] if sizes else None,
                spots=request.spots[index : index + 1],
            )
            for index in range(count)
        ]
    if len(set(sizes)) > 1:
        request.fault = request.fault or f"It has two sizes, {sizes[0]} and {sizes[1]}. Give one."
    return [replace(request, letter=letters, size=next(iter(sizes), None))]
