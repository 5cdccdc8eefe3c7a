"""Foxtrot's previews, films and charts, as the host sees them."""

from collections.abc import Sequence

from engine.foxtrot.board import SIDES
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.state import View
from engine.protocol import Draft
from render.chart import Series, chart
from render.foxtrot import sprites
from render.foxtrot.film import film
from render.foxtrot.preview import preview
from render.foxtrot.reveal import reveal
from render.protocol import Film, Picture, Still


class FoxtrotStudio:
    def preview(self, view: View, draft: Draft) -> Picture:
        return preview(view, draft)

    def film(self, before: View, events: Events, after: View) -> Film | None:
        return film(before.position, events)

    def beside_the_truth(self, steps: Sequence[tuple[View, Events | None]]) -> Still:
        return reveal(steps)

    def focus(self, events: Events) -> str:
        spots = [roll.at for fight in events.fights for roll in fight.rolls]
        if not spots:
            return ""
        thick = max(spots, key=lambda spot: sum(distance(spot, other) <= 5 for other in spots))
        near = [spot for spot in spots if distance(spot, thick) <= 6]
        return label(
            100 * round(sum(s // 100 for s in near) / len(near))
            + round(sum(s % 100 for s in near) / len(near))
        )

    def chart(self, views: Sequence[View]) -> Picture:
        after = {
            view.position.turn - (not view.position.outcome): view.position
            for view in views
            if view.position.turn
        }
        forces = {side: views[0].position.definition.force(side) for side in SIDES}
        companies = [position.companies for position in after.values()]
        series = [
            Series(
                side.title(),
                sprites.light(side),
                [each[side].strength + each[side].exited for each in companies] or [forces[side].tanks],
            )
            for side in SIDES
        ]
        return chart("Tanks surviving", series, max(force.in_all for force in forces.values()))
