"""Rule 2: a typed deployment, checked and added to a draft."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.foxtrot.deployment import READY_MADE, Placement, form_up, ready_made
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.masks import has, mask_of
from engine.foxtrot.parser.orders import check_hex
from engine.foxtrot.parser.tokens import Clause, Message, Refusal, Token, unknown
from engine.foxtrot.parser.vocabulary import PHRASES
from engine.foxtrot.state import COMPANY_SIZE, LETTERS, Formation, View
from engine.foxtrot.wording import describe_placement
from engine.protocol import Answer, Draft, Reading
from engine.text import closest, counted, listed

_FILLER = frozenset(
    [
        "a",
        "and",
        "around",
        "at",
        "centred",
        "centered",
        "deploy",
        "deployment",
        "form",
        "formation",
        "hex",
        "hexes",
        "in",
        "into",
        "made",
        "of",
        "on",
        "place",
        "please",
        "put",
        "go",
        "i",
        "i'll",
        "let's",
        "ok",
        "okay",
        "want",
        "will",
        "ready",
        "set",
        "setup",
        "take",
        "tank",
        "tanks",
        "the",
        "up",
        "use",
        "with",
        "x",
    ]
)
_REMOVE = ("remove", "delete", "drop", "none", "disband")
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_FORMATIONS: dict[str, Formation] = {"line": "line", "column": "column", "col": "column", "box": "box"}


@dataclass
class _Request:
    size: int | None = None
    spots: list[Hex] = field(default_factory=list)
    formation: Formation | None = None
    ready_made: str = ""


def example(view: View, letter: str = "A") -> str:
    return f"{letter}: 6 at {label(view.position.board.facing_east(view.own, 405))} in line"


def placements_in(draft: Draft) -> dict[str, Placement]:
    return {
        line[0]: Placement(tuple(map(int, line.split()[1:-2])), _FORMATIONS[line.split()[-1]])
        for line in draft
    }


def read_setup(view: View, draft: Draft, text: str) -> Reading:
    placements, answers = placements_in(draft), []
    clauses = Message(text).clauses(_request)
    for index, clause in enumerate(clauses):
        # A platoon that is placed again further down is about to give up its hexes.
        moving = {later.letters for later in clauses[index : index + len(LETTERS)]}
        try:
            answers.append(Answer(clause.typed, _carry_out(view, clause, placements, moving)))
        except Refusal as refusal:
            letter = clause.letters if clause.letters in tuple(LETTERS) else "A"
            answers.append(
                Answer(clause.typed, "", refusal.reason, refusal.suggestion, example(view, letter))
            )
    lines = (f"{k}: {' '.join(map(label, p.spots))} in {p.formation}" for k, p in placements.items())
    return Reading(tuple(lines), tuple(answers))


def overlap(placements: dict[str, Placement]) -> str:
    """Which two platoons share a hex, if any do."""
    owner: dict[Hex, str] = {}
    for letter, placement in placements.items():
        for spot in placement.spots:
            if owner.setdefault(spot, letter) != letter:
                return (
                    f"{owner[spot]} and {letter} both have a tank on {label(spot)}. Place one of them again."
                )
    return ""


def _request(tokens: Sequence[Token]) -> _Request:
    request = _Request()
    for token in tokens:
        text = token.text
        if token.hex is not None:
            request.spots.append(token.hex)
        elif (token.kind == "number" and len(text) <= 2) or text in _NUMBERS or text in _REMOVE:
            size = 0 if text in _REMOVE else _NUMBERS.index(text) + 1 if text in _NUMBERS else int(text)
            if request.size not in (None, size):
                raise Refusal(f"It has two sizes, {request.size} and {size}. Give one.", at=token)
            request.size = size
        elif text in _FORMATIONS:
            if request.formation not in (None, _FORMATIONS[text]):
                raise Refusal(f"It has two formations, {request.formation} and {text}. Give one.", at=token)
            request.formation = _FORMATIONS[text]
        elif text in READY_MADE and request == _Request():
            request.ready_made = text
        elif (text,) in PHRASES or text in ("move", "halt", "return"):
            raise Refusal("This is set-up: place your platoons first. Orders begin on turn 1.", at=token)
        elif token.kind != "mark" and text not in _FILLER:
            suggestion = closest(text, [*_FORMATIONS, *READY_MADE, "remove", "tanks", "deploy"])
            raise unknown(token, suggestion, "Give a size, a hex and a formation.")
    return request


def _carry_out(
    view: View, clause: Clause[_Request], placements: dict[str, Placement], moving: set[str]
) -> str:
    request, letter = clause.meaning, clause.letters
    if isinstance(request, Refusal):
        raise request
    if request.ready_made and request == _Request(ready_made=request.ready_made) and not letter:
        placements.clear()
        placements.update(ready_made(view.position.board, view.own, request.ready_made))
        return f"The **{request.ready_made}** deployment: {READY_MADE[request.ready_made].about}."
    if request.ready_made or (not letter and request == _Request()):
        names = listed([f"`{name}`" for name in READY_MADE], "or")
        raise Refusal(f"A ready-made deployment covers the whole company. Send just {names}.", "balanced")
    if letter not in tuple(LETTERS):
        raise Refusal(
            f"Place one platoon to a line, starting with its letter, {LETTERS[0]} to {LETTERS[-1]}."
        )
    if request.size == 0:
        if not placements.pop(letter, None):
            raise Refusal(f"You have not placed a {letter} Platoon.")
        return f"**{letter}** is removed."
    others = {other: placement for other, placement in placements.items() if other not in moving}
    placement = _place(view, letter, request, others)
    placements.pop(letter, None)
    placements[letter] = placement
    return f"**{letter}** {describe_placement(placement)}"


def _place(view: View, letter: str, request: _Request, others: dict[str, Placement]) -> Placement:
    board, formation = view.position.board, request.formation or "line"
    size = request.size or len(request.spots)
    room = board.home(view.own) & ~mask_of(spot for placement in others.values() for spot in placement.spots)
    if not request.spots:
        raise Refusal("It does not say where the platoon goes.")
    if size > COMPANY_SIZE or len(request.spots) > COMPANY_SIZE:
        raise Refusal(f"You have only {COMPANY_SIZE} tanks.")
    for spot in request.spots:
        try:
            _check_free(view, spot, room, others)
        except Refusal as refusal:
            retry = f"{letter}: {size} at {refusal.suggestion} in {formation}"
            raise Refusal(refusal.reason, retry) from None
    as_formation = f"{letter}: {size} at {label(request.spots[0])} in {formation}"
    if len(request.spots) == 1:
        if placement := form_up(board, view.own, size, request.spots[0], formation, room):
            return placement
        raise Refusal(f"There is no room for {size} tanks at {label(request.spots[0])}.")
    if len(set(request.spots)) < len(request.spots):
        raise Refusal("It lists a hex twice, and a hex holds one tank (rule 1.5).", as_formation)
    if size != len(request.spots):
        raise Refusal(f"It says {counted(size, 'tank')} but lists {len(request.spots)} hexes.", as_formation)
    parts = groups(dict(enumerate(request.spots)))
    if len(parts) > 1:
        stray = label(next(iter(min(parts, key=len).values())))
        raise Refusal(f"{stray} leaves a gap wider than one hex (rule 2.2).", as_formation)
    return Placement(tuple(request.spots), formation)


def _check_free(view: View, spot: Hex, room: int, others: dict[str, Placement]) -> None:
    board = view.position.board
    room = room or board.home(view.own)
    check_hex(board, spot, room)
    if not has(room, spot):
        first, last = board.home_columns(view.own)
        holder = next((letter for letter, placement in others.items() if spot in placement.spots), None)
        outside = f"is outside your set-up columns, {first:02d} to {last:02d} (rule 2.1)"
        fault = f"already has a tank of {holder} Platoon" if holder else outside
        raise Refusal(f"{label(spot)} {fault}.", label(board.nearest(spot, room)))
