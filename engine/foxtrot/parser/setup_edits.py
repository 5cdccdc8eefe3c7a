"""Carrying out the network's edits on a deployment.

A subject is a platoon's letter, or some tanks' hexes.
What is new is a hex, a column, some hexes to add, a letter, a formation, or a direction and a distance.
After DROP it is a direction and how many tanks go from that end.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from engine.foxtrot.deployment import Placement
from engine.foxtrot.hexes import LIMIT, Hex, point
from engine.foxtrot.parser.edits import is_a_hex, offset_in
from engine.foxtrot.parser.places import DIRECTIONS, step_toward
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Formation, View
from engine.parsing.edits import ADD, CHANGE, COPY, DROP, EXCHANGE, Edit, Words

Placements = dict[str, Placement]
_FORMATIONS: dict[Words, Formation] = {(formation,): formation for formation in get_args(Formation)}


def edited(view: View, placements: Placements, edits: Sequence[Edit]) -> Placements | None:
    """None if an edit fits nothing."""
    for edit in edits:
        after = _after(view, placements, edit)
        if after == placements:
            return None
        placements = after
    return placements


def _after(view: View, placements: Placements, edit: Edit) -> Placements:
    letters = [word for word in edit.subject if word in placements]
    tanks = [int(word) for word in edit.subject if is_a_hex(word)]
    if edit.action == EXCHANGE and len(letters) == 2:
        return placements | {letters[0]: placements[letters[1]], letters[1]: placements[letters[0]]}
    if edit.action == COPY and len(letters) == 1 and edit.new[:1] in [(letter,) for letter in LETTERS]:
        return placements | {edit.new[0]: placements[letters[0]]}
    after = {}
    for letter, placement in placements.items():
        is_meant = letter in letters or "all" in edit.subject
        chosen = [spot for spot in placement.spots if (spot in tanks if tanks else is_meant)]
        spots = placement.spots
        if edit.action == DROP and edit.new and edit.new[0] in DIRECTIONS:
            chosen = _outermost(view, chosen, edit.new)
        if edit.action == DROP:
            spots = tuple(spot for spot in spots if spot not in chosen)
        elif edit.action == CHANGE and edit.new[:1] in _FORMATIONS:
            placement = replace(placement, formation=_FORMATIONS[edit.new[:1]]) if chosen else placement
        elif edit.action == CHANGE and edit.new:
            spots = tuple(_moved(view, spot, edit.new) if spot in chosen else spot for spot in spots)
        elif edit.action == ADD and letter in letters:
            spots += tuple(int(word) for word in edit.new if is_a_hex(word))
            spots += tuple(spot for word in edit.new if word in placements for spot in placements[word].spots)
        if spots:
            after[letter] = replace(placement, spots=spots)
    return after


def _outermost(view: View, spots: Sequence[Hex], new: Words) -> list[Hex]:
    direction, tanks = offset_in(new)
    across, down = step_toward(direction, view)
    return sorted(spots, key=lambda spot: -across * point(spot)[0] - down * point(spot)[1])[:tanks]


def _moved(view: View, spot: Hex, new: Words) -> Hex:
    if new[0] not in DIRECTIONS:
        is_a_column = new[0].isdecimal() and int(new[0]) < LIMIT and not is_a_hex(new[0])
        if is_a_column:
            return 100 * int(new[0]) + spot % 100
        return int(new[0]) if is_a_hex(new[0]) else spot
    direction, hexes = offset_in(new)
    (x, y), (across, down) = point(spot), step_toward(direction, view)
    column, row = (min(max(each, 0), LIMIT - 1) for each in (x + across * hexes, (y + down * hexes) // 2))
    return 100 * column + row
