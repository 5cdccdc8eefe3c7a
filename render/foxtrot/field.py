"""What stands on the ground: objectives, last turn's moves and losses, and the tanks."""

import math
from collections import defaultdict
from collections.abc import Iterable

from PIL import Image

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.fog.tracks import bunched, tracks
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import members
from engine.foxtrot.state import CONTACT, Platoon, Position
from engine.foxtrot.wording import flags_taken
from render.canvas import GOLD, INK, WHITE, arrow, short_of, stamp, width_of, write
from render.foxtrot import sprites
from render.foxtrot.ground import COLUMN, HALF_ROW, centre, ground, shade, tile
from render.foxtrot.marks import landmarks, old_sightings, under_the_tanks, unseen


def field(
    position: Position, events: Events | None, shading: Iterable[tuple[Image.Image, Hex]] = ()
) -> Image.Image:
    image = ground(position.terrain).copy()
    if hidden := unseen(position):
        shade(image, map(centre, members(hidden)))
    for sprite, spot in shading:
        stamp(image, sprite, centre(spot))
    held = {spot for side in SIDES for _, spot in position.tanks(side)}
    losses = losses_in(events)
    _objectives(image, position)
    _targets(image, position, held)
    for side, spot in losses:
        if spot not in held:
            stamp(image, sprites.wreck(side), centre(spot))
    tanks = [(tank, spot) for side in SIDES for tank, spot in position.tanks(side) if tank.letter != CONTACT]
    for tank, spot in tanks:
        stamp(image, sprites.hull(tank.side, facing(tank.side, position.platoon(tank))), centre(spot))
    for side, track in moves_in(position, events):
        path = [centre(spot) for spot in track]
        path[-1] = short_of(path[-2], path[-1], 26)
        arrow(image, path, sprites.COLOURS[side], 12)
    for side in SIDES:
        for spot in position.spots(side) if position.companies[side].hidden else ():
            stamp(image, sprites.contact(side), centre(spot))
    for spot in landmarks(position):  # over the hulls, so that it shows which tank is on it
        stamp(image, tile(None, INK, 12, 1.06), centre(spot))
        stamp(image, tile(None, GOLD, 7, 1.06), centre(spot))
    for tank, spot in tanks:
        stamp(image, sprites.turret(tank.side, tank.letter, tank.number), centre(spot))
    for side, spot in losses:
        if spot in held:
            stamp(image, sprites.wreck(side, 34), (centre(spot)[0] - 24, centre(spot)[1] + 22))
    _names(image, position, held)
    _flags(image, position)
    return image


def _objectives(image: Image.Image, position: Position) -> None:
    for sprite, spots in [*under_the_tanks(position), *old_sightings(position)]:
        for spot in spots:
            stamp(image, sprite, centre(spot))
    for spot, mark in landmarks(position).items():
        stamp(image, tile(mark.colour), centre(spot))
        stamp(image, mark.icon, centre(spot))


def _names(image: Image.Image, position: Position, held: set[Hex]) -> None:
    """Above each objective, or below it if that hides fewer tanks."""
    for spot, mark in landmarks(position).items():
        if not mark.self_evident:
            (x, y), half = centre(spot), width_of(mark.name, 36) / 2 + 8
            below = spot % 100 == 1 or (
                spot - 1 in held and spot + 1 not in held and spot % 100 < position.board.height
            )
            place = min(max(x, half), image.width - half), y + (56 if below else -56)
            write(image, place, mark.name, 36, INK, halo=WHITE)


def _targets(image: Image.Image, position: Position, held: set[Hex]) -> None:
    covered = held | set(landmarks(position))
    for side in () if position.outcome else SIDES:
        bound: dict[Hex, str] = defaultdict(str)
        for letter, platoon in position.companies[side].platoons.items():
            if isinstance(platoon.order.target, int) and platoon.order.target not in covered:
                bound[platoon.order.target] += letter
        for spot, letters in bound.items():
            stamp(image, sprites.target(side, letters), centre(spot))


def facing(side: Side, platoon: Platoon) -> int:
    across, down = platoon.march.heading
    degrees = math.degrees(math.atan2(down * HALF_ROW, (across if side == "blue" else -across) * COLUMN))
    return round(degrees / 30) * 30 % 360


def losses_in(events: Events | None) -> list[tuple[Side, Hex]]:
    return [
        (fight.destroyed.side, fight.rolls_of(fight.destroyed.side)[0].at)
        for fight in (events.fights if events else ())
        if fight.destroyed
    ]


def moves_in(position: Position, events: Events | None) -> list[tuple[Side, list[Hex]]]:
    """The way that each platoon came, and under fog each bunch of contacts."""
    if events is None:
        return []
    held = {spot for side in SIDES for spot in position.spots(side)}
    moves = [(conduct.side, conduct.track) for conduct in events.conduct]
    if side := position.viewer:
        longest = (max((track.spots for track in bunch), key=len) for bunch in bunched(tracks(events, side)))
        moves += [(enemy_of(side), spots) for spots in longest]
    return [(side, track) for side, spots in moves if len(track := _trail(spots, held)) > 1]


def _trail(spots: list[Hex], held: set[Hex]) -> list[Hex]:
    """It stops short of the rear rank, so that an arrow's head shows."""
    track = list(dict.fromkeys(spots))
    while len(track) > 3 and track[-2] in held:
        track.pop()
    return track


def _flags(image: Image.Image, position: Position) -> None:
    if position.flag:
        x, y = centre(position.flag)
        stamp(image, sprites.flag(), (x + 36, y - 30) if position.carrier else (x + 4, y))
    for side in SIDES:
        for _, spot in flags_taken(position, side):
            x, y = centre(spot)
            stamp(image, sprites.flag(), (x + 36, y - 30))
