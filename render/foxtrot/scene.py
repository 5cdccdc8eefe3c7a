"""The field framed on the action: close enough to read each tank, or else with a large badge for each platoon."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from engine.foxtrot.board import SIDES, Board, Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex
from engine.foxtrot.links import groups
from engine.foxtrot.masks import members
from engine.foxtrot.state import CONTACT, Position
from engine.foxtrot.wording import flags_taken
from render.canvas import (
    FRAME,
    GOLD,
    INK,
    PAPER,
    WHITE,
    Colour,
    Point,
    Sketch,
    arrow,
    short_of,
    stamp,
    width_of,
    write,
)
from render.foxtrot import sprites
from render.foxtrot.field import facing, losses_in, moves_in
from render.foxtrot.ground import COLUMN, HALF_ROW, RADIUS, bare_ground, centre, shade, tile
from render.foxtrot.marks import landmarks, old_sightings, under_the_tanks, unseen
from render.phone import Labeller, keyed, type_size

CLOSE_COLUMNS, CLOSE_ROWS = 17, 13  # the most at which a tank's letter can be read
_LEAST_COLUMNS, _LEAST_ROWS = 13, 8


def _span(values: Collection[int], least: int, last: int) -> range:
    size = min(max(max(values) - min(values) + 1, least), last)
    first = max(1, min((min(values) + max(values) - size + 1) // 2, last - size + 1))
    return range(first, first + size)


def fits_close(spots: Collection[Hex]) -> bool:
    columns, rows = [spot // 100 for spot in spots], [spot % 100 for spot in spots]
    return max(columns) - min(columns) < CLOSE_COLUMNS and max(rows) - min(rows) < CLOSE_ROWS


def _window(board: Board, spots: Collection[Hex]) -> tuple[range, range]:
    """Columns and rows that hold these hexes with a margin. It is always wider than it is tall."""
    columns, rows = [spot // 100 for spot in spots], [spot % 100 for spot in spots]
    wide, tall = max(columns) - min(columns) + 5, max(rows) - min(rows) + 3
    if fits_close(spots):
        tall = min(max(tall - 2, _LEAST_ROWS), CLOSE_ROWS)
        wide = min(max(wide, _LEAST_COLUMNS, ceil(1.6 * tall)), CLOSE_COLUMNS)
    else:
        wide = max(wide, 2 * _LEAST_COLUMNS, ceil(1.5 * tall))
        tall = max(tall, wide // 2)
    return _span(columns, wide, board.width), _span(rows, tall, board.height)


@lru_cache(maxsize=256)
def _tank(side: Side, letter: str, degrees: int, shrink: int) -> Image.Image:
    if letter == CONTACT:
        return sprites.contact(side).reduce(shrink)
    sprite = sprites.hull(side, degrees).copy()
    if shrink == 1:
        sprite.alpha_composite(sprites.turret(side, letter, None), (14, 14))
    return sprite.reduce(shrink)


@lru_cache(maxsize=256)
def badge(side: Side, text: str, size: int, filled: bool = True) -> Image.Image:
    """Round for Blue and pointed for Red, like their tanks."""
    across, down = width_of(text, size) / 2 + 0.4 * size, 0.66 * size
    sketch = Sketch(2 * ceil(across) + 8, 2 * ceil(down) + 6)
    fill, ink = (sprites.COLOURS[side], WHITE) if filled else (WHITE, sprites.dark(side))
    if side == "blue":
        sketch.box([(-across, -down), (across, down)], down, fill, ink, 2.5)
    else:
        blunt = 0.45 * size - across
        sketch.polygon(
            [(-across - 2, 0), (blunt, -down), (across, -down), (across, down), (blunt, down)], fill, ink, 2.5
        )
    sprite = sketch.done()
    write(sprite, (sprite.width / 2, sprite.height / 2), text, size, ink)
    return sprite


class Scene:
    """A window on the field. Draw on it from the ground up, and `framed` adds the rulers."""

    def __init__(self, position: Position, showing: Collection[Hex]) -> None:
        self.position = position
        self.columns, self.rows = _window(position.board, showing)
        self.shrink = ceil(len(self.columns) / CLOSE_COLUMNS)
        left, top = (self.columns[0] - 1) * COLUMN, (self.rows[0] - 1) * 2 * HALF_ROW
        right = left + 2 * RADIUS + (len(self.columns) - 1) * COLUMN
        bottom = top + (2 * len(self.rows) + 1) * HALF_ROW
        self._left, self._top = left // self.shrink, top // self.shrink
        box = self._left, self._top, right // self.shrink, bottom // self.shrink
        self.image = bare_ground(position.terrain, box, self.shrink)
        if hidden := unseen(position):
            shade(self.image, map(self.at, members(hidden)), 1 / self.shrink)
        self._ruler = round(0.05 * self.image.width)
        self.type = type_size(self.image.width + self._ruler)
        self.labels = Labeller(self.image, (0, 0, *self.image.size))

    @property
    def close(self) -> bool:
        return self.shrink == 1

    def shows(self, spot: Hex) -> bool:
        return spot // 100 in self.columns and spot % 100 in self.rows

    def at(self, spot: Hex) -> Point:
        x, y = centre(spot)
        return x / self.shrink - self._left, y / self.shrink - self._top

    def put(self, sprite: Image.Image, spots: Iterable[Hex]) -> None:
        """A sprite made for the whole board, at this scene's scale."""
        sprite = sprite.reduce(self.shrink)
        for spot in spots:
            stamp(self.image, sprite, self.at(spot))

    def route(self, spots: Sequence[Hex], colour: Colour) -> None:
        if len(spots) > 1 and any(map(self.shows, spots)):
            path = [self.at(spot) for spot in spots]
            path[-1] = short_of(path[-2], path[-1], 20 / self.shrink)
            arrow(self.image, path, colour, 11 if self.close else 8)

    def objectives(self) -> None:
        for sprite, spots in [*under_the_tanks(self.position), *old_sightings(self.position)]:
            self.put(sprite, spots)
        for spot, mark in landmarks(self.position).items():
            self.put(tile(mark.colour), [spot])
            if self.close:
                stamp(self.image, mark.icon, self.at(spot))

    def tanks(self) -> None:
        position = self.position
        for side in SIDES:
            for tank, spot in position.tanks(side):
                sprite = _tank(side, tank.letter, facing(side, position.platoon(tank)), self.shrink)
                stamp(self.image, sprite, self.at(spot))
        for spot in landmarks(position):  # over the hulls, so that it shows which tank is on it
            self.put(tile(None, INK, 12, 1.06), [spot])
            self.put(tile(None, GOLD, 7, 1.06), [spot])
            self.labels.reserve(self.at(spot), 2 * RADIUS / self.shrink, 2 * RADIUS / self.shrink)

    def names(self) -> None:
        """A badge for each platoon whose tanks cannot be read. One that is out of the frame sits on its edge."""
        position = self.position
        for spot, mark in landmarks(position).items():
            if self.shows(spot) and not (self.close and mark.self_evident):
                x, y = self.at(spot)
                gap = RADIUS / self.shrink + 0.62 * self.type
                self.labels.name(mark.name, [(x, y - gap), (x, y + gap)], self.type, INK, WHITE)
        for side in SIDES:
            for letter, platoon in position.companies[side].platoons.items():
                for tanks in groups(platoon.tanks) if letter == CONTACT else [platoon.tanks]:
                    if not (self.close and any(map(self.shows, tanks.values()))):
                        sprite = badge(side, f"{letter}×{len(tanks)}", round(1.15 * self.type))
                        self.labels.badge(sprite, self.at(middles(tanks.values())[0]))
            for wave in () if self.close else position.to_come(side):
                if self.shows(wave.at):
                    self.labels.badge(
                        badge(side, f"+{wave.tanks} T{wave.turn}", self.type, False), self.at(wave.at)
                    )
        self._old_sightings()
        flags = [spot for side in SIDES for _, spot in flags_taken(position, side)]
        for spot in filter(None, [position.flag, *flags]):
            x, y = self.at(spot)
            stamp(self.image, sprites.flag(), (x + 16, y - 28))

    def _old_sightings(self) -> None:
        """From afar the markers cannot be read, so each bunch gets a badge with its latest turn."""
        side = self.position.viewer
        if side and (known := self.position.companies[side].knows) and not self.close:
            turns = dict(known.sightings)
            for bunch in groups(dict(enumerate(filter(self.shows, turns)))):
                words = f"T{max(turns[spot] for spot in bunch.values())}"
                self.labels.badge(
                    badge(enemy_of(side), words, self.type, False), self.at(middles(bunch.values())[0])
                )

    def framed(self) -> Image.Image:
        ruler, every = self._ruler, 1 if self.close else 2 * self.shrink - 2
        image = Image.new("RGB", (self.image.width + ruler, self.image.height + ruler), FRAME)
        image.paste(self.image, (ruler, ruler))
        for column in self.columns[:: every + (every > 2)]:
            write(image, (ruler + self.at(100 * column + 1)[0], ruler / 2), f"{column:02d}", self.type, PAPER)
        for row in self.rows[::every]:
            write(
                image,
                (ruler / 2, ruler + self.at(100 * self.columns[0] + row)[1]),
                f"{row:02d}",
                self.type,
                PAPER,
            )
        return image


def whole_field(position: Position) -> Scene:
    return Scene(position, [101, 100 * position.board.width + position.board.height])


def everything(position: Position) -> list[Hex]:
    """The tanks and what they are fighting over, or before there are any the whole board."""
    board = position.board
    spots = [spot for side in SIDES for spot in position.spots(side)]
    if position.turn == 0 or not spots:
        return [101, 100 * board.width + board.height]
    prizes = [each.at for each in position.definition.sites if each.name]
    if side := position.viewer:  # with nobody in sight, the edge of what can be seen is the news
        prizes += position.enemies_known(side) or [board.centre]
    return [*spots, *prizes, *filter(None, [position.flag])]


def _action(position: Position, events: Events | None) -> list[Hex]:
    """Everything if it fits close up, or else the fighting and as many whole platoons as will."""
    whole = everything(position)
    action = [roll.at for fight in (events.fights if events else ()) for roll in fight.rolls]
    if fits_close(whole) or not action or not fits_close(action):
        return whole + action
    for platoon in (each for side in SIDES for each in position.companies[side].platoons.values()):
        if fits_close(wider := [*action, *platoon.tanks.values()]):
            action = wider
    return action


def scene(position: Position, events: Events | None, around: Hex | None = None) -> Image.Image:
    image = drawn(Scene(position, [around] if around else _action(position, events)), events).framed()
    if unseen(position) and not position.viewer:
        return keyed(image, "Fog: each side sees only what its own tanks see.")
    return image


def drawn(picture: Scene, events: Events | None) -> Scene:
    position = picture.position
    picture.objectives()
    for side, spot in losses_in(events):
        picture.put(sprites.wreck(side), [spot])
    for side, track in moves_in(position, events):
        picture.route(track, sprites.COLOURS[side])
    picture.tanks()
    picture.names()
    return picture
