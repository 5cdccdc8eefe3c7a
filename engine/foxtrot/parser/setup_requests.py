"""The words of a deployment: a ready-made one, or each platoon's size, hexes and formation."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.foxtrot.hexes import Hex
from engine.foxtrot.parser.platoons import ALL, NAMED, REST, with_platoons
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.state import Formation, View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import Message, of_kind, split_at
from engine.text import closest, quoted

_PLACING = ("hex", "number", "count", "formation", "cancel", "ready_made", "the_rest")
_ORDERING = ("speed", "combat", "either_way", "place", "hold", "attack")
_SEVERAL = ("lines", "columns", "boxes")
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


def requests_in(message: Message, view: View) -> tuple[list[Request], list[list[Word]], list[list[Word]]]:
    """The requests, the questions and the talk."""
    runs: list[list[Word]] = []
    asked: list[list[Word]] = []
    shared: list[Word] = []  # what is said of every platoon, as in "all in box"
    talk: list[list[Word]] = []
    for sentence in message.sentences:
        words = [_for_set_up(word) for word in with_platoons(sentence.words, view, message.text)]
        if sentence.asks:
            (asked if of_kind(words, *_PLACING, "platoon", "question") else talk).append(words)
            continue
        for clause in _clauses(words):
            if _is_for_all(clause):
                shared += clause
                continue
            names = bool(of_kind(clause, "ordered"))
            says = of_kind(clause, *_PLACING, "correction", "retraction") or (
                names and of_kind(clause, *_ORDERING, "colon")
            )
            alone = (
                len(message.sentences) == 1
                and len(words) < 4
                and of_kind(clause, *_ORDERING)
                and not of_kind(clause, "chat")
            )
            if clause[0].kind == "because" or not (says or alone or (names and len(clause) < 4)):
                talk.append(clause)
            else:
                _add(runs, clause)
    requests = [request for run in runs for request in _requests(run, message.typed(run), view.force.tanks)]
    if shared:
        requests = _with_shared(requests, _requests(shared, message.typed(shared), view.force.tanks)[0])
    unused = [
        letter for letter in view.force.letters if all(letter != request.letter for request in requests)
    ]
    if len(requests) > 1 or any(request.size == view.force.tanks for request in requests):
        for request, letter in zip(
            (each for each in requests if each.spots and not each.letter), unused, strict=False
        ):
            request.letter = letter
    return requests, asked, talk


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Besides at commas, a clause ends at `and` after its hex, and at the colon of a heading."""
    clauses: list[list[Word]] = [[]]
    for word in words:
        last = clauses[-1]
        after_hex = word.kind == "and" and of_kind(last, "hex")
        after_heading = word.kind == "colon" and _is_for_all(last)
        if last and (word.kind in ("comma", "because") or after_hex or after_heading):
            clauses.append([])
        if not after_heading:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _is_for_all(clause: Sequence[Word]) -> bool:
    everyone = of_kind(clause, "everyone") or any(
        word.text in ("each", "platoons", *_SEVERAL) for word in clause
    )
    says = of_kind(clause, "formation", "number", "count")
    return bool(everyone and says and not of_kind(clause, "hex", "ordered", "ready_made"))


def _with_shared(requests: list[Request], shared: Request) -> list[Request]:
    for request in requests:
        request.formation = request.formation or shared.formation
        if request.size is None and len(request.spots) == 1 and not request.takes_the_rest:
            request.size = shared.size
    return requests or [shared]


def _for_set_up(word: Word) -> Word:
    if word.kind == "unknown" and (name := closest(word.text, READY_MADE)):
        return word.meaning("ready_made", name)
    if word.kind == "ordered" and word.value in (ALL, REST, NAMED):
        return word.meaning("the_rest" if word.value == REST else "everyone")
    if word.text == "none":
        return word.meaning("cancel")
    return word.meaning("filler") if word.text in _HARMLESS_SLIPS else word


def _add(runs: list[list[Word]], clause: list[Word]) -> None:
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
        unnamed = not of_kind(last, "ordered") and not of_kind(last, "hex", "ready_made")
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


def _requests(words: Sequence[Word], typed: str, in_all: int) -> list[Request]:
    request, sizes, denied = Request(typed), list[int](), False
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
        elif kind == "number" and following.kind not in ("platoon", "formation"):
            sizes.append(
                int("".join(filter(str.isdecimal, word.text))) if word.kind == "count" else word.value
            )
        elif kind == "number" and following.kind == "formation" and word.text.isdecimal():
            sizes.append(word.value)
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
    elif of_kind(words, "cancel"):
        sizes = [0]
    elif of_kind(words, "everyone") and not sizes and request.spots and not of_kind(words, "ordered"):
        sizes = [in_all]
    request.takes_the_rest = bool(of_kind(words, "the_rest")) and not sizes
    if not (request.ready_made or request.spots or sizes or request.formation or request.fault):
        request.fault = "Give a size, a hex and a formation, or take a ready-made deployment."
    return _one_each(
        request,
        "".join(word.value for word in of_kind(words, "ordered")),
        sizes,
        bool(of_kind(words, "platoon")),
    )


def _fault_in(word: Word, words: Sequence[Word]) -> str:
    if (
        word.kind in _ORDERING
        and not of_kind(words, "ready_made")
        and not (word.kind in ("place", "hold") and of_kind(words, "hex"))
    ):
        return "This is set-up: place your platoons first. Orders begin on turn 1."
    if word.kind in ("if", "or", "except", "but") and of_kind(words, "ready_made") and word is not words[-1]:
        return "A ready-made deployment is taken whole. You can then place any platoon again."
    if word.kind == "unknown" and not of_kind(words, "ready_made"):
        return f"I don't know {quoted(word.text, 30)}. Give a size, a hex and a formation."
    return ""


def _one_each(request: Request, letters: str, sizes: list[int], plural: bool) -> list[Request]:
    """`A, B and C: 8 each at 0505, 0511 and 0517` is three requests."""
    count = len(letters) or (len(request.spots) if plural and sizes and sizes[0] != len(request.spots) else 1)
    if count > 1 and len(request.spots) in (count, 0) and len(sizes) in (1, count):
        return [
            replace(
                request,
                letter=letters[index : index + 1],
                size=sizes[index % len(sizes)],
                spots=request.spots[index : index + 1],
            )
            for index in range(count)
        ]
    if len(set(sizes)) > 1:
        request.fault = request.fault or f"It has two sizes, {sizes[0]} and {sizes[1]}. Give one."
    return [replace(request, letter=letters, size=next(iter(sizes), None))]
