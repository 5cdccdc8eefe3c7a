"""A side's own orders on the board."""

import math
from collections import defaultdict
from functools import cache

from PIL import Image

from engine.foxtrot.aids.forecast import Journey, journeys, under_fire
from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.deployment import placed
from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import members
from engine.foxtrot.parser.setup import placements_in
from engine.foxtrot.state import FACINGS, View
from engine.protocol import Draft
from render.canvas import GOLD, INK, WHITE, Sketch, arrow, finish, write
from render.foxtrot import sprites
from render.foxtrot.ground import HALF_ROW, RADIUS, wash
from render.foxtrot.scene import Scene, badge, everything, fits_close
from render.phone import keyed
from render.protocol import Picture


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
    write(sprite, (30, 30), letter, 33, sprites.dark(side))
    return sprite


@cache
def _dot(side: Side) -> Image.Image:
    sketch = Sketch(28)
    sketch.disc((0, 0), 10, sprites.COLOURS[side], WHITE, 3)
    return sketch.done()


def preview(view: View, draft: Draft) -> Picture:
    position, side = view.position, view.own
    if position.turn == 0:
        placements = placements_in(draft)
        position = placed(position, {side: placements})
        picture = Scene(position, everything(position))
        picture.objectives()
        picture.tanks()
        picture.names()
        alt = ". ".join(
            f"{letter}: {' '.join(map(label, each.spots))}" for letter, each in placements.items()
        )
        return finish(
            picture.framed(),
            f"Preview of your orders. {alt or 'Nothing is placed'}.",
            "preview.png",
            quick=True,
        )
    trips = journeys(view, draft)
    picture = Scene(position, _worth_showing(view, trips))
    picture.put(_hatch(enemy_of(side)), members(under_fire(view)))
    picture.objectives()

    _journeys(picture, view, trips)
    picture.tanks()
    picture.names()
    _destinations(picture, view, draft, trips)
    alt = ". ".join(
        f"{letter} ends on {' '.join(map(label, trip.ends.values())) or 'no hex, having left'}"
        for letter, trip in trips.items()
    )
    key = "Hatched: in range. Dark: unseen." if position.fogged else "Shaded: in enemy range."
    image = keyed(picture.framed(), f"White: after this turn. {key}")
    return finish(image, f"Preview of your orders. {alt}.", "preview.png", quick=True)


def _worth_showing(view: View, trips: dict[str, Journey]) -> list[Hex]:
    own = [spot for _, spot in view.position.tanks(view.own)]
    own += [spot for trip in trips.values() for spot in (*trip.route, *trip.ends.values())]
    whole = own + everything(view.position)
    return own if own and fits_close(own) and not fits_close(whole) else whole


def _journeys(picture: Scene, view: View, trips: dict[str, Journey]) -> None:
    side = view.own
    held = {spot for owner in SIDES for _, spot in view.position.tanks(owner)}
    for letter, trip in trips.items():
        picture.put(_dot(side), trip.route[trip.this_turn :])
        picture.put(_ghost(side, letter if picture.close else ""), set(trip.ends.values()) - held)
        picture.route(trip.route[: trip.this_turn], sprites.COLOURS[side])


def _destinations(picture: Scene, view: View, draft: Draft, trips: dict[str, Journey]) -> None:
    """Where each route ends, with its waypoints numbered. A platoon that has been given a facing shows it."""
    bound: dict[Hex, list[str]] = defaultdict(list)
    for letter, trip in trips.items():
        drafted = drafted_in(draft).get(letter, Drafted())
        order = drafted.order or view.platoons[letter].order
        stops = [order.target, *(leg["target"] for leg in drafted.legs)]
        for number, stop in enumerate(stops, 1):
            if isinstance(stop, int) and (drafted.legs or trip.turns != 1):
                bound[stop].append(f"{letter}#{number}" if drafted.legs else letter)
        if order.facing and trip.route:
            (x, y), (across, down) = picture.at(trip.route[-1]), FACINGS[order.facing]
            reach = 2.4 * picture.type / math.hypot(across, down)
            arrow(picture.image, [(x, y), (x + across * reach, y + down * reach)], GOLD, 9, INK)
    for spot, letters in bound.items():
        x, y = picture.at(spot)
        picture.labels.badge(
            badge(view.own, " ".join(letters), picture.type, filled=False), (x, y - picture.type)
        )
