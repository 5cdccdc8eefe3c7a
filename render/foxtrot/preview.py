"""A side's own orders on the board."""

from functools import cache

from msgspec import structs
from PIL import Image

from engine.foxtrot.aids.forecast import HORIZON, Journey, journeys, under_fire
from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.deployment import deploy
from engine.foxtrot.hexes import label
from engine.foxtrot.masks import members
from engine.foxtrot.parser.setup import placements_in
from engine.foxtrot.state import View
from engine.protocol import Draft
from engine.text import counted
from render.canvas import GOLD, INK, PAPER, WHITE, Sketch, arrow, finish, stamp, write
from render.foxtrot import sprites
from render.foxtrot.field import field
from render.foxtrot.ground import HALF_ROW, RADIUS, centre, wash
from render.foxtrot.painter import LEGEND, framed, legend
from render.protocol import Picture

_TITLE = 76


@cache
def _hatch(side: Side) -> Image.Image:
    sketch = Sketch(2 * RADIUS + 4)
    for shift in (-19, 0, 19):
        sketch.line([(shift - 12, HALF_ROW - 12), (shift + 12, 12 - HALF_ROW + 16)], sprites.dark(side), 2)
    sprite = wash(sprites.COLOURS[side], 0.2).copy()
    sprite.alpha_composite(sketch.done())
    return sprite


@cache
def _ghost(side: Side, letter: str) -> Image.Image:
    sketch = Sketch(60)
    sketch.disc((0, 0), 23, WHITE, sprites.COLOURS[side], 5)
    sprite = sketch.done()
    write(sprite, (30, 30), letter, 30, sprites.dark(side))
    return sprite


@cache
def _badge(side: Side, letter: str) -> Image.Image:
    """A ghost small enough to leave the tank that is on its hex now in sight."""
    return _ghost(side, letter).resize((38, 38), Image.Resampling.LANCZOS)


@cache
def _dot(side: Side) -> Image.Image:
    sketch = Sketch(28)
    sketch.disc((0, 0), 10, sprites.COLOURS[side], WHITE, 3)
    return sketch.done()


def preview(view: View, draft: Draft) -> Picture:
    position, side = view.position, view.own
    if position.turn == 0:
        placed = placements_in(draft)
        position = deploy(position, {side: placed})[0]
        position.turn = 0
        image, entries = field(position, None), []
        alt = ". ".join(f"{letter}: {' '.join(map(label, each.spots))}" for letter, each in placed.items())
    else:
        trips, hatch = journeys(view, draft), _hatch(enemy_of(side))
        position = position.copy()
        for platoon in position.companies[side].platoons.values():
            platoon.order = structs.replace(platoon.order, target=None)  # last turn's targets would mislead
        image = field(position, None, ((hatch, spot) for spot in members(under_fire(view))))
        _journeys(image, view, trips)
        entries = [
            (_ghost(side, "A"), "ends here if unopposed"),
            (_dot(side), "later route"),
            (
                Image.alpha_composite(Image.new("RGBA", hatch.size, PAPER), hatch).crop((16, 16, 64, 64)),
                "enemy can fire here now",
            ),
        ]
        alt = ". ".join(
            f"{letter} ends on {' '.join(map(label, trip.ends.values())) or 'no hex, having left'}"
            for letter, trip in trips.items()
        )
    board = position.board
    image = framed(
        image, range(1, board.width + 1), range(1, board.height + 1), _TITLE, LEGEND if entries else 0
    )
    write(image, (image.width / 2, 44), "Preview of your orders: only you can see this", 50, GOLD)
    legend(image, entries)
    return finish(image, f"Preview of your orders. {alt or 'Nothing is placed'}.", "preview.png")


def _journeys(image: Image.Image, view: View, trips: dict[str, Journey]) -> None:
    side = view.own
    for trip in trips.values():
        for spot in trip.route[trip.this_turn :]:
            stamp(image, _dot(side), centre(spot))
        if trip.this_turn > 1:
            arrow(image, [centre(spot) for spot in trip.route[: trip.this_turn]], sprites.COLOURS[side], 11)
    held = {spot: tank for owner in SIDES for tank, spot in view.position.tanks(owner)}
    for spot in {spot for trip in trips.values() for spot in trip.route} & held.keys():
        stamp(image, sprites.turret(*held[spot]), centre(spot))  # names stay above the routes
    for letter, trip in trips.items():
        for number, spot in trip.ends.items():
            if spot not in held:
                stamp(image, _ghost(side, letter), centre(spot))
            elif spot != view.platoons[letter].tanks[number]:
                x, y = centre(spot)
                stamp(image, _badge(side, letter), (x + 22, y - 22))
    taken: list[tuple[float, float]] = []
    for letter, trip in trips.items():
        if trip.moving and trip.turns != 1 and trip.route:
            x, y = centre(trip.route[-1])
            x, y = min(max(x, 100), image.width - 100), max(y - 46, 24)
            while any(abs(x - a) < 190 and abs(y - b) < 40 for a, b in taken):
                y += 42
            taken.append((x, y))
            words = counted(trip.turns, "turn") if trip.turns else f"{HORIZON}+ turns"
            write(image, (x, y), f"{letter}: {words}", 40, INK, halo=WHITE)
