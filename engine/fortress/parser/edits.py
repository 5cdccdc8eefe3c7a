"""Carrying out the network's edits on a draft.

A subject has any of a place, a kind or class of unit, a verb, `play 8`, `line 3`, `all` and a count.
What is new has any of a count, a kind of unit and a place. After KEEP it is a verb, and only such orders go.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.fortress.components import Code
from engine.fortress.orders import Force
from engine.fortress.parser.lines import KIND_NAMED, SPACE_NAMED
from engine.fortress.parser.pieces import Piece, draft_of, grouped, pieces_in
from engine.fortress.state import View, enemy_of
from engine.parsing.edits import ADD, CHANGE, DROP, EXCHANGE, KEEP, MOST_MEANINGS, ONLY, Edit, Words, parted
from engine.protocol import Draft

_MOST_UNITS = 24  # of one kind in the box


def edited(view: View, saved: Draft, edits: Sequence[Edit]) -> list[Draft]:
    """Each draft that the edits could mean."""
    meanings = [pieces_in(saved)]
    for edit in edits:
        meanings = [after for pieces in meanings for after in after_edit(view, pieces, edit)][:MOST_MEANINGS]
    return list(dict.fromkeys(draft_of(view, saved, pieces) for pieces in meanings))


def after_edit(view: View, pieces: list[Piece], edit: Edit) -> list[list[Piece]]:
    if edit.action == KEEP:
        named = [_fitting(pieces, _terms(subject)[0]) for subject in parted(edit.subject, ",")]
        kept = {piece.undertaking for each in named for piece in each}
        gone = [piece for piece in _fitting(pieces, set(edit.new)) if piece.undertaking not in kept]
        return [[piece for piece in pieces if piece not in gone]] if all(named) else []
    if edit.action == EXCHANGE:
        return _exchanged(pieces, [_choices(pieces, subject) for subject in parted(edit.subject, ",")])
    meanings = []
    for chosen in _choices(pieces, edit.subject):
        others = list((Counter(pieces) - Counter(chosen)).elements())
        if edit.action == DROP:
            meanings.append(others)
        elif edit.action == ONLY:
            touched = {piece.undertaking for piece in chosen}
            meanings.append([piece for piece in others if piece.undertaking not in touched] + chosen)
        elif edit.action == CHANGE and (changed := _changed(chosen, _force(edit.new))):
            meanings.append(others + changed)
        elif edit.action == ADD and (more := _more(view, pieces, chosen, edit.new)):
            meanings.append(pieces + more)
    return meanings


def _exchanged(pieces: list[Piece], choices: Sequence[list[list[Piece]]]) -> list[list[Piece]]:
    """Each of two sets of pieces goes where the other was going."""
    if list(map(len, choices)) != [1, 1]:
        return []
    (first,), (second,) = choices
    others = [piece for piece in pieces if piece not in (*first, *second)]
    for chosen, other in ((first, second[0]), (second, first[0])):
        others += _changed(chosen, Force(at=other.goal or other.at))
    return [others]


def _terms(subject: Words) -> tuple[set[str], int | None]:
    """What a piece must be called to fit, and how many are meant."""
    terms, count = list[str](), None
    for word in subject:
        if word.isdecimal() and terms[-1:] == ["play"]:
            terms[-1] += f" {word}"
        elif word.isdecimal():
            count = int(word)
        elif word != "all":
            terms.append(word)
    return set(terms), count


def _force(words: Words) -> Force:
    return Force(
        next((min(int(word), _MOST_UNITS) for word in words if word.isdecimal()), None),
        next((KIND_NAMED[word] for word in words if word in KIND_NAMED), None),
        next((SPACE_NAMED[word] for word in words if word in SPACE_NAMED), None),
    )


def _fitting(pieces: Sequence[Piece], terms: set[str]) -> list[Piece]:
    """A standing order fits only its line."""
    return [
        piece
        for piece in pieces
        if terms <= {*piece.names, piece.verb, f"line {piece.line}", f"line {piece.attack_line}"}
        and (terms or not piece.is_standing)
    ]


def _choices(pieces: Sequence[Piece], subject: Words) -> list[list[Piece]]:
    """Each set of pieces that the subject could mean."""
    terms, count = _terms(subject)
    fitting = _fitting(pieces, terms)
    choices = grouped(fitting, lambda piece: piece.undertaking)
    if choices[1:] and "all" in subject:
        choices = [fitting]
    elif choices[1:] and terms & {*SPACE_NAMED, *KIND_NAMED} and not count:
        choices.append(fitting)
    if count is None:
        return choices
    stacks = [stack for choice in choices for stack in grouped(choice, lambda piece: (piece.kind, piece.at))]
    # An attacker may have a second line, for its advance.
    return [
        [piece for line in grouped(stack, lambda piece: piece.line) for piece in line[:count]]
        for stack in stacks
        if len(stack) >= count > 0
    ]


def _changed(chosen: list[Piece], new: Force) -> list[Piece]:
    """A new place is where a move or attack goes, or where other pieces are put."""
    if new.count is not None:
        if len(set(chosen)) > 1 and not (new.kind and len({(each.line, each.at) for each in chosen}) == 1):
            return []
        chosen = chosen[:1] * new.count
    if new.kind:
        chosen = [replace(piece, kind=new.kind) if piece.kind else piece for piece in chosen]
    if new.at:
        # A card that both places and destroys keeps its target.
        keeps_its_target = any(piece.part == "place" for piece in chosen)
        chosen = [
            each if keeps_its_target and each.part == "destroy" else _sent(each, new.at) for each in chosen
        ]
    return chosen


def _sent(piece: Piece, to: Code) -> Piece:
    return replace(piece, goal=to) if piece.goal else replace(piece, at=to)


def _more(view: View, pieces: Sequence[Piece], chosen: Sequence[Piece], words: Words) -> list[Piece]:
    """Those that join a move or attack come from where its units do, unless another place is named.

    A second place is where those that join an airlift land.
    """
    like, new = chosen[0], _force(words)
    if targets := [piece for piece in chosen if piece.part == "destroy"]:
        return _more_targets(view, targets, new)
    if not like.goal:
        another = replace(like, kind=new.kind or like.kind, at=new.at or like.at)
        return [another] * (new.count or 1) if like.kind else []
    places = [SPACE_NAMED[word] for word in words if word in SPACE_NAMED]
    if like.part == "lifts" and places[1:]:
        like = replace(like, goal=places[1])
    own = Counter((unit.kind, unit.at, unit.covert) for unit in view.position.units if unit.side == view.own)
    busy = Counter((each.kind, each.at, each.covert) for each in pieces if each.goal and not each.attack_line)
    starts = [new.at] if new.at else [piece.at for piece in chosen]
    spare = [
        replace(like, kind=kind, at=at, covert=covert)
        for kind, at, covert in own.elements()
        if at in starts and new.kind in (None, kind)
    ]
    for kind, at, covert in busy.elements():
        if (unit := replace(like, kind=kind, at=at, covert=covert)) in spare:
            spare.remove(unit)
    if new.count and (len(set(spare)) > 1 or len(spare) < new.count):
        return []
    return spare[: new.count]


def _more_targets(view: View, targets: Sequence[Piece], new: Force) -> list[Piece]:
    """For a card to destroy. None, unless the enemy units that fit are all alike."""
    fitting = Counter(
        replace(targets[0], kind=unit.kind, at=unit.at)
        for unit in view.position.units_of(enemy_of(view.own), new.at)
        if new.kind in (None, unit.kind)
    ) - Counter(targets)
    return list(fitting.elements())[: new.count or 1] if len(fitting) == 1 else []
