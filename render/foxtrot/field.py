"""What stands on the ground: objectives, last turn's moves and losses, and the tanks."""

import math
from collections import defaultdict
from collections.abc import Iterable

from PIL import Image

from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.events import Conduct, Events
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import members
from engine.foxtrot.scenarios import SCENARIOS
from engine.foxtrot.state import Platoon, Position
from render.canvas import GOLD, INK, Colour, arrow, short_of, stamp
from render.foxtrot import sprites
from render.foxtrot.ground import COLUMN, HALF_ROW, centre, ground, tile, wash

HOME: dict[Side, Colour] = {"blue": (70, 170, 255), "red": (244, 100, 100)}


def field(
    position: Position, events: Events | None, shading: Iterable[tuple[Image.Image, Hex]] = ()
) -> Image.Image:
    image = ground(position.terrain).copy()
    for sprite, spot in shading:
        stamp(image, sprite, centre(spot))
    held = {spot for side in SIDES for _, spot in position.tanks(side)}
    losses = losses_in(events)
    _objectives(image, position)
    _targets(image, position, held)
    for side, spot in losses:
        if spot not in held:
            stamp(image, sprites.wreck(side), centre(spot))
    tanks = [placed for side in SIDES for placed in position.tanks(side)]
    for tank, spot in tanks:
        stamp(image, sprites.hull(tank.side, facing(tank.side, position.platoon(tank))), centre(spot))
    for conduct in events.conduct if events else ():
        _move(image, conduct, held)
    for spot in landmarks(position):  # over the hulls, so that it shows which tank is on it
        stamp(image, tile(None, INK, 12, 1.06), centre(spot))
        stamp(image, tile(None, GOLD, 7, 1.06), centre(spot))
    for tank, spot in tanks:
        stamp(image, sprites.turret(tank.side, tank.letter, tank.number), centre(spot))
    for side, spot in losses:
        if spot in held:
            stamp(image, sprites.wreck(side, 34), (centre(spot)[0] - 24, centre(spot)[1] + 22))
    _flags(image, position)
    return image


def landmarks(position: Position) -> dict[Hex, tuple[Colour, Image.Image]]:
    posts = SCENARIOS[position.scenario].command_posts
    marks = {
        position.board.command_post(side): (sprites.light(side), sprites.command_post(side)) for side in posts
    }
    if position.scenario == "king-of-the-hill":
        marks[position.board.centre] = GOLD, sprites.hill()
    return marks


def _objectives(image: Image.Image, position: Position) -> None:
    board = position.board
    for side in SIDES if position.turn == 0 else ():
        for spot in members(board.home(side)):
            stamp(image, wash(HOME[side], 0.36), centre(spot))
    if position.scenario == "breakthrough":
        for spot in members(board.east_edge):
            stamp(image, sprites.chevron(), (centre(spot)[0] + 6, centre(spot)[1] + 6))
    for spot, (colour, icon) in landmarks(position).items():
        stamp(image, tile(colour), centre(spot))
        stamp(image, icon, centre(spot))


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


def trail(conduct: Conduct, held: set[Hex]) -> list[Hex]:
    """The way that a platoon came. It stops short of the rear rank, so that an arrow's head shows."""
    track = list(dict.fromkeys(conduct.track))
    while len(track) > 3 and track[-2] in held:
        track.pop()
    return track


def _move(image: Image.Image, conduct: Conduct, held: set[Hex]) -> None:
    if len(track := trail(conduct, held)) > 1:
        path = [centre(spot) for spot in track]
        path[-1] = short_of(path[-2], path[-1], 26)
        arrow(image, path, sprites.COLOURS[conduct.side], 12)


def _flags(image: Image.Image, position: Position) -> None:
    if position.flag:
        x, y = centre(position.flag)
        stamp(image, sprites.flag(), (x + 36, y - 30) if position.carrier else (x + 4, y))
    for side in SIDES:
        for platoon in position.companies[side].platoons.values():
            if platoon.has_flag:
                x, y = centre(min(platoon.tanks.values(), key=lambda spot: spot % 100))
                stamp(image, sprites.flag(), (x + 36, y - 30))
