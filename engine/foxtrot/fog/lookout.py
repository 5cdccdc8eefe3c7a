"""Rules 9.1 and 9.2: keeping each side's contacts and old sightings up to date."""

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Glimpse
from engine.foxtrot.hexes import NOWHERE, Hex
from engine.foxtrot.masks import Mask, has
from engine.foxtrot.state import Knowledge, Position, Tank


def ground_seen(position: Position, side: Side) -> Mask:
    return position.board.in_view(position.spots(side), position.rules.sight)


class Lookout:
    """One side's watch through a turn. It keeps what the side knows in the position."""

    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.side = position, side
        known = position.companies[side].knows or Knowledge()
        self._seen = {tank: spot for tank, spot in position.tanks(enemy_of(side)) if spot in known.contacts}
        self._sightings = dict(known.sightings)
        self._last_turn = max(position.turn - 1, 0)  # when it last looked
        self.glimpses: list[list[Glimpse]] = [[(spot, spot) for spot in sorted(self._seen.values())]]

    def look(self) -> None:
        ground, before = ground_seen(self.position, self.side), self._seen
        self._seen = {tank: at for tank, at in self.position.tanks(enemy_of(self.side)) if has(ground, at)}
        lost = {spot: self._last_turn for tank, spot in before.items() if tank not in self._seen}
        self._sightings = {
            spot: turn for spot, turn in (self._sightings | lost).items() if not has(ground, spot)
        }
        self._last_turn = self.position.turn
        in_hex_order = sorted(self._seen, key=self._seen.__getitem__)
        self.glimpses.append([(before.get(tank, NOWHERE), self._seen[tank]) for tank in in_hex_order])
        self._note()

    def saw_go(self, tank: Tank) -> None:
        """A contact that is destroyed, or leaves the map, leaves no sighting."""
        self._seen.pop(tank, None)
        self._note()

    def _note(self) -> None:
        knowledge = Knowledge(tuple(sorted(self._seen.values())), tuple(sorted(self._sightings.items())))
        self.position.companies[self.side].knows = knowledge


def look_afresh(position: Position) -> None:
    """After tanks have been put on the board, or taken off it, between turns."""
    for side in SIDES if position.rules.fog else ():
        known, ground = position.companies[side].knows or Knowledge(), ground_seen(position, side)
        sightings: dict[Hex, int] = dict(known.sightings) | dict.fromkeys(known.contacts, position.turn - 1)
        position.companies[side].knows = Knowledge(
            tuple(sorted(spot for spot in position.spots(enemy_of(side)) if has(ground, spot))),
            tuple(sorted((spot, turn) for spot, turn in sightings.items() if not has(ground, spot))),
        )
