"""Foxtrot's board for a page."""

from PIL import Image

from engine.foxtrot.aids.forecast import journeys
from engine.foxtrot.board import SIDES
from engine.foxtrot.deployment import placed
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import label
from engine.foxtrot.parser.setup import placements_in
from engine.foxtrot.state import View
from engine.protocol import Draft
from render.foxtrot import sprites
from render.foxtrot.field import field
from render.foxtrot.ground import COLUMN, HALF_ROW, RADIUS, centre, corners
from render.surveying import Mark, Region, Survey


class FoxtrotSurveyor:
    def survey(self, view: View) -> Survey:
        board, regions = view.position.board, []
        for column in range(1, board.width + 1):
            for spot in range(100 * column + 1, 100 * column + board.height + 1):
                x, y = centre(spot)
                outline = [(round(x + across), round(y + down)) for across, down in corners()]
                regions.append(Region(label(spot), f"Hex {label(spot)}", (x, y), outline))
        return Survey(2 * RADIUS + (board.width - 1) * COLUMN, (2 * board.height + 1) * HALF_ROW, regions)

    def field(self, view: View, events: Events | None, placing: Draft) -> Image.Image:
        position = placed(view.position, {view.own: placements_in(placing)}) if placing else view.position
        return field(position, events)

    def placing(self, view: View, draft: Draft) -> Draft:
        return () if view.position.turn else draft

    def marks(self, view: View, draft: Draft) -> list[Mark]:
        if not view.position.turn:
            return []
        colour, marks = sprites.COLOURS[view.own], []
        standing = set(view.position.spots(view.own))
        for letter, trip in journeys(view, draft).items():
            route = [label(spot) for spot in trip.route]
            marks += [
                Mark("later", route[max(trip.this_turn - 1, 0) :], colour),
                Mark("move", route[: trip.this_turn], colour),
                Mark(
                    "disc",
                    [label(spot) for spot in trip.ends.values() if spot not in standing],
                    colour,
                    letter,
                ),
            ]
        return [mark for mark in marks if len(mark.places) > (mark.kind != "disc")]

    def action(self, view: View, events: Events | None) -> list[str]:
        """Every tank in sight, since a move depends on where both sides are."""
        spots = [spot for side in SIDES for spot in view.position.spots(side)]
        return [label(spot) for spot in spots] if view.position.turn else []
