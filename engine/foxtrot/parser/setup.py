"""Rule 2: a typed deployment, checked and added to a draft."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.foxtrot.deployment import Placement, form_up, front
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.masks import has, mask_of
from engine.foxtrot.parser import board_tokens, questions, setup_edits
from engine.foxtrot.parser.places import why_not_open
from engine.foxtrot.parser.setup_requests import Request, requests_in
from engine.foxtrot.parser.words import LEXICON, Refusal, with_shorthand_spelt
from engine.foxtrot.ready_made import READY_MADE, described, ready_made
from engine.foxtrot.scenario.summary import area_in_words
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Formation, View
from engine.foxtrot.wording import describe_placement, objective
from engine.parsing import rivals
from engine.parsing.edits import Edit
from engine.parsing.message import Message
from engine.parsing.parser import Parser
from engine.parsing.tokens import Token
from engine.protocol import Answer, Choice, Draft, Reading, Reply
from engine.text import counted

_RANGE = re.compile(
    r"(?i)(?<!\d-)\b(\d\d)(\d\d)(?:[-–]| (?:through|thru|to(?= \d{4} inclusive)) )"
    r"\1([0-4]\d)\b(?!-\d)(?: inclusive)?"
)
_FORMATIONS: dict[str, Formation] = {"line": "line", "column": "column", "box": "box"}


def example(view: View, letter: str = "A") -> str:
    board, force = view.position.board, view.force
    spot = board.nearest(board.facing_east(view.own, 405), force.area(board) or board.open)
    return f"{letter}: {min(force.tanks, 6)} at {label(spot)} in line" if force.tanks else "ready"


def placements_in(draft: Draft) -> dict[str, Placement]:
    return {
        line[0]: Placement(tuple(map(int, line.split()[1:-2])), _FORMATIONS[line.split()[-1]])
        for line in draft
    }


def read_setup(view: View, draft: Draft, text: str) -> Reading:
    return rivals.read(parser_for(view), draft, text)


def parser_for(view: View) -> Parser:
    return Parser(
        partial(_message_in, view),
        partial(_read, view),
        partial(_change, view),
        _effect,
        partial(_tokens_in, view),
        partial(_edited, view),
        partial(example, view),
    )


def _tokens_in(view: View, saved: Draft, message: Message) -> list[Token]:
    return board_tokens.tokens_of_set_up(view, placements_in(saved), message)


def _edited(view: View, saved: Draft, edits: Sequence[Edit]) -> list[Draft]:
    placements = setup_edits.edited(view, placements_in(saved), edits)
    return [] if placements is None else [_draft_of(placements)]


def _draft_of(placements: dict[str, Placement]) -> Draft:
    return tuple(
        f"{letter}: {' '.join(map(label, placement.spots))} in {placement.formation}"
        for letter, placement in placements.items()
    )


def _message_in(view: View, text: str) -> Message:
    text = _RANGE.sub(_each_hex, with_shorthand_spelt(text), count=len(LETTERS))
    return Message(text, LEXICON, f"Objective: {objective(view)[:15]}")


def _each_hex(found: re.Match[str]) -> str:
    """Of a range down one column, such as `0614 through 0617`."""
    column, first, last = found.groups()
    return " ".join(f"{column}{row:02}" for row in range(int(first), int(last) + 1)) or found[0]


def _effect(draft: Draft) -> dict[str, tuple[list[Hex], Formation]]:
    return {letter: (sorted(each.spots), each.formation) for letter, each in placements_in(draft).items()}


def _change(view: View, before: Draft, after: Draft) -> str:
    position = view.position
    for name in READY_MADE if after != before else ():
        if placements_in(after) == ready_made(position.board, view.own, name, position.definition):
            return name
    gone = [f"remove {letter}" for letter in placements_in(before) if letter not in placements_in(after)]
    return "; ".join([*gone, *(line for line in after if line not in before)])


def _read(view: View, draft: Draft, message: Message) -> Reading:
    requests, asked, talk = requests_in(message, view)
    placements, answers = placements_in(draft), []
    refusals: dict[int, Refusal] = {}
    for index, request in enumerate(requests):
        # A platoon that is placed again further down is about to give up its hexes.
        moving = {later.letter for later in requests[index : index + len(LETTERS)]}
        try:
            answers.append(Answer(request.typed, _carry_out(view, request, placements, moving)))
        except Refusal as refusal:
            refusals[index] = refusal
    for index, refused in refusals.items():
        answers.insert(index, _refused(view, requests[index], refused, placements))
    answers += message.unread
    replies, placed = [], sum(len(each.spots) for each in placements.values())
    for words in asked:
        told = questions.about_the_rules(view, message.typed(words), placed)
        if told := told or questions.about_the_board(view, draft=(), words=words):
            replies.append(Reply(told))
        else:
            talk.append(words)
    chat = [
        message.typed(words) for words in sorted([*message.talk, *talk], key=lambda words: words[0].start)
    ]
    return Reading(_draft_of(placements), tuple(answers), tuple(dict.fromkeys(replies)), tuple(chat))


def _refused(view: View, request: Request, refusal: Refusal, placements: dict[str, Placement]) -> Answer:
    """What is offered instead must fit round the platoons that later lines placed."""
    options = refusal.options
    if options:
        try:
            _carry_out(view, request, dict(placements), {request.letter})
        except Refusal as now:
            options = now.options
    letter = request.letter if request.letter in tuple(view.force.letters) else "A"
    suggestion = options[0].text if options else ""
    return Answer(request.typed, "", refusal.reason, suggestion, example(view, letter), options=options)


def _offer(*orders: str) -> list[Choice]:
    return [Choice(order, order) for order in orders]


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


def _carry_out(view: View, request: Request, placements: dict[str, Placement], moving: set[str]) -> str:
    letter, position, force = request.letter, view.position, view.force
    if not force.tanks:
        raise Refusal("You have no tanks to set up: all of yours come as reinforcements.")
    if request.fault:
        raise Refusal(request.fault, _offer(*request.ready_made))
    if len(request.ready_made) == 1 and not (letter or request.spots):
        name = request.ready_made[0]
        placements.clear()
        placements.update(ready_made(position.board, view.own, name, position.definition))
        return f"The **{name}** deployment: {described(view, name)}."
    if request.ready_made:
        raise Refusal(
            "A ready-made deployment covers the whole company. Which do you want?", _offer(*READY_MADE)
        )
    if letter not in tuple(force.letters):
        why = f"{letter} Platoon comes later, as a reinforcement. " if letter in tuple(LETTERS) else ""
        raise Refusal(
            f"{why}Place one platoon to a line, starting with its letter, A to {force.letters[-1]}."
        )
    if request.size == 0:
        if not placements.pop(letter, None):
            raise Refusal(f"You have not placed a {letter} Platoon.")
        return f"**{letter}** is removed."
    others = {other: placement for other, placement in placements.items() if other not in moving}
    lists_new_tanks = request.spots and request.size in (None, len(request.spots))
    if request.adds and letter in placements and lists_new_tanks:
        old = placements[letter]
        request = replace(
            request,
            spots=[*old.spots, *request.spots],
            size=None,
            formation=request.formation or old.formation,
        )
    elif request.takes_the_rest:
        request.size = force.tanks - sum(
            len(each.spots) for other, each in placements.items() if other != letter
        )
    elif letter in placements and (not request.spots or (request.size is None and not request.spots[1:])):
        old = placements[letter]  # which is only being moved, re-formed or given a new size
        request.size, request.formation = request.size or len(old.spots), request.formation or old.formation
        request.spots = request.spots or middles(old.spots)[:1]
    elif request.size is None and len(request.spots) == 1 and not request.lists_hexes:
        shares = dict.fromkeys(max(1, force.tanks // count) for count in (4, 3, 2, force.tanks))
        place = f"at {label(request.spots[0])} in {request.formation or 'line'}"
        raise Refusal("How many tanks?", _offer(*(f"{letter}: {size} {place}" for size in shares)))
    placement = _place(view, letter, request, others)
    placements.pop(letter, None)
    placements[letter] = placement
    return f"**{letter}** {describe_placement(placement)}"


def _place(view: View, letter: str, request: Request, others: dict[str, Placement]) -> Placement:
    board, formation = view.position.board, request.formation or "line"
    size = request.size or len(request.spots)
    area, tanks = view.force.area(board), view.force.tanks
    room = area & ~mask_of(spot for placement in others.values() for spot in placement.spots)
    if not request.spots:
        raise Refusal("It does not say where the platoon goes.")
    if size > tanks or len(request.spots) > tanks:
        raise Refusal(f"You have only {tanks} tanks.")
    for spot in request.spots:
        if fault := _why_not_free(view, spot, room, others):
            nearest = label(board.nearest(spot, room or area))
            raise Refusal(fault, _offer(f"{letter}: {size} at {nearest} in {formation}"))
    as_formation = _offer(f"{letter}: {size} at {label(request.spots[0])} in {formation}")
    if len(request.spots) == 1:
        heading = front(view.position.definition, view.own)
        if placement := form_up(board, view.own, size, request.spots[0], formation, room, heading):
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


def _why_not_free(view: View, spot: Hex, room: int, others: dict[str, Placement]) -> str:
    board = view.position.board
    if not board.is_open(spot):
        return why_not_open(board, spot)
    if holder := next((letter for letter, placement in others.items() if spot in placement.spots), None):
        return f"{label(spot)} already has a tank of {holder} Platoon."
    if has(room, spot):
        return ""
    area = area_in_words(view.force, board)
    where = area.replace("columns", "columns,", 1) if area.startswith("columns") else f"area, {area}"
    return f"{label(spot)} is outside your set-up {where} (rule 2.1)."
