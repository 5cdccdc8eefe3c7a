"""Carrying out the network's edits on a deployment.

A subject is a platoon's letter or one tank's hex.
What is new is a hex, some hexes to add, or a direction and a distance.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.foxtrot.deployment import Placement
from engine.foxtrot.hexes import LIMIT, Hex, point
from engine.foxtrot.parser.edits import is_a_hex, offset_in
from engine.foxtrot.parser.places import DIRECTIONS, step_toward
from engine.foxtrot.state import View
from engine.parsing.edits import ADD, CHANGE, DROP, EXCHANGE, Edit, Words

Placements = dict[str, Placement]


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
    after = {}
    for letter, placement in placements.items():
        is_meant = letter in letters or "all" in edit.subject
        chosen = [spot for spot in placement.spots if (spot in tanks if tanks else is_meant)]
        spots = placement.spots
        if edit.action == DROP:
            spots = tuple(spot for spot in spots if spot not in chosen)
        elif edit.action == CHANGE and edit.new:
            spots = tuple(_moved(view, spot, edit.new) if spot in chosen else spot for spot in spots)
        elif edit.action == ADD and letter in letters:
            spots += tuple(int(word) for word in edit.new if is_a_hex(word))
        if spots:
            after[letter] = replace(placement, spots=spots)
    return after


def _moved(view: View, spot: Hex, new: Words) -> Hex:
    if new[0] not in DIRECTIONS:
        return int(new[0]) if is_a_hex(new[0]) else spot
    direction, hexes = offset_in(new)
    (x, y), (across, down) = point(spot), step_toward(direction, view)
    column, row = (min(max(each, 0), LIMIT - 1) for each in (x + across * hexes, (y + down * hexes) // 2))
    return 100 * column + row
