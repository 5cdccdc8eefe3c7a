"""What stands on the map: control, the last turn's moves and battles, names and units."""

import math
from collections import Counter

from PIL import Image

from engine.fortress.components import KINDS, SPACES, Code
from engine.fortress.events import CardPlayed, Fought, Moved
from engine.fortress.state import Position
from render.canvas import INK, PAPER, WHITE, Colour, Point, arrow, blend, short_of, stamp, width_of, write
from render.fortress import sprites
from render.fortress.ground import SEA, fill_of, ground, mark_rebel
from render.fortress.layout import (
    ICON,
    LABEL_HEIGHT,
    LABEL_WIDTH,
    SHAPES,
    SLOTS,
    name_size,
    name_spot,
    resource_of,
    slots,
)

ATTACK: Colour = (255, 140, 20)


def field(position: Position, with_codes: bool = False) -> Image.Image:
    image = ground()
    for code in position.rebel_holds:
        mark_rebel(image, code, position.rebel_colour)
    battles = [event for event in position.log if isinstance(event, Fought)]
    for start, end, colour in arrows_of(position):
        arrow(image, arrow_path(start, end), colour, 14 if colour == ATTACK else 12)
    for battle in battles:
        x, y = SHAPES[battle.at].label
        second_row = sum(unit.at == battle.at for unit in position.units) > 3
        aside = LABEL_WIDTH / 2.6 if second_row else 0
        stamp(image, sprites.burst(), (x + aside, y + LABEL_HEIGHT / 2 - 14))
    for code in card_kills(position):
        x, y = SHAPES[code].label
        stamp(image, sprites.cross(44), (x - LABEL_WIDTH / 2.6, y + LABEL_HEIGHT / 2 - 14))
    for code in SPACES:
        draw_label(image, position, code, with_codes and all(battle.at != code for battle in battles))
    return image


def card_kills(position: Position) -> list[Code]:
    cards = [event for event in position.log if isinstance(event, CardPlayed)]
    return list(dict.fromkeys(piece.at for card in cards for piece in card.destroyed))


def arrows_of(position: Position) -> list[tuple[Code, Code, Colour]]:
    """The last turn's moves, and over them its attacks."""
    battles = [event for event in position.log if isinstance(event, Fought)]
    attacks = {
        (piece.at, battle.at) for battle in battles for piece in battle.attackers if piece.at != battle.at
    }
    moves = {
        (event.start, event.end): sprites.side_colour(event.side, position.rebel_colour)
        for event in position.log
        if isinstance(event, Moved) and (event.start, event.end) not in attacks
    }
    return [(*way, colour) for way, colour in (moves | dict.fromkeys(sorted(attacks), ATTACK)).items()]


def draw_label(image: Image.Image, position: Position, code: Code, with_code: bool) -> None:
    _name(image, position, code)
    _units(image, position, code, with_code)


def arrow_path(start: Code, end: Code) -> list[Point]:
    """Straight across a shared border, where no label is; or bowed from label to label."""
    here, there = SHAPES[start].label, SHAPES[end].label
    across, down = there[0] - here[0], there[1] - here[1]
    if (
        shared := sorted(set(SHAPES[start].outline) & set(SHAPES[end].outline))
        if end in SPACES[start].borders
        else []
    ):
        x, y = (sum(axis) / len(shared) for axis in zip(*shared, strict=True))
        reach = 34 / math.hypot(across, down)
        path = [(x - across * reach, y - down * reach), (x + across * reach, y + down * reach)]
    else:
        middle = (here[0] + across / 2 + 0.12 * down, here[1] + down / 2 - 0.12 * across)
        path = [short_of(middle, here, 40), middle, short_of(middle, there, 72)]
    return path


def _name(image: Image.Image, position: Position, code: Code) -> None:
    space, size, (x, y) = SPACES[code], name_size(code), name_spot(code)
    width, rebel = width_of(space.name, size), position.holder(code) == "rebel"
    if space.city:
        fill = sprites.side_colour(position.holder(code), position.rebel_colour)
        stamp(image, sprites.plate(LABEL_WIDTH, fill if rebel else blend(fill, INK, 0.35), rebel), (x, y))
        write(image, (x, y), space.name, size, INK if fill == sprites.REBEL["yellow"] else WHITE)
    elif space.zone:
        write(image, (x, y), space.name, size, PAPER, halo=SEA)
    else:
        if resource := resource_of(code):
            stamp(image, sprites.resource(resource), (x - width / 2, y))
            x += ICON / 2
        write(image, (x, y), space.name, size, INK, halo=blend(WHITE if rebel else fill_of(code), WHITE, 0.4))


def _units(image: Image.Image, position: Position, code: Code, with_code: bool) -> None:
    holder = position.holder(code)
    here = sorted(
        ((unit.side, unit.kind, unit.covert) for unit in position.units if unit.at == code),
        key=lambda unit: (unit[0] != holder, unit[2], KINDS.index(unit[1])),
    )
    # With both sides present there can be ten, so like units share a counter that shows their number.
    counted = [(unit, 1) for unit in here] if len(here) <= SLOTS else list(Counter(here).items())
    with_code = with_code and len(counted) < SLOTS
    spots = slots(code, len(counted) + with_code)
    for (unit, count), spot in zip(counted, spots, strict=False):
        stamp(image, sprites.counter(*unit, position.rebel_colour, count), spot)
    if with_code:
        write(image, spots[-1], code, 21, (70, 70, 78), halo=WHITE)
