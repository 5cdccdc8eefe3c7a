"""Fortress's previews, films and charts."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from engine.fortress.components import CITIES
from engine.fortress.drafts import plan_for
from engine.fortress.events import AnyEvent, CardPlayed, Events, Fought, Moved, Piece
from engine.fortress.plan.plan import Plan
from engine.fortress.review import foreseen_losses
from engine.fortress.state import View
from engine.fortress.wording import by_place, cities_needed, name
from engine.protocol import Draft
from engine.text import listed
from render.canvas import WHITE, blend, finish
from render.chart import Series, chart
from render.fortress import sprites
from render.fortress.film import film
from render.fortress.scene import biggest_battle, scene
from render.protocol import Film, Picture


def _intentions(plan: Plan) -> list[AnyEvent]:
    """The plan's moves and attacks as the events that the board knows how to draw."""
    events: list[AnyEvent] = []
    for unit in plan.units:
        stops = [unit.at, plan.after_first(unit), plan.after_second(unit)]
        events += [Moved(plan.side, unit.kind, a, b, "first") for a, b in pairwise(stops) if a != b]
    for (code, hunt), attackers in plan.battles().items():
        pieces = tuple(Piece(unit.kind, plan.after_first(unit)) for unit in attackers)
        events.append(Fought(plan.side, code, "open", pieces, (), hunt, False, False, (), 0))
    return events


class FortressStudio:
    def preview(self, view: View, draft: Draft) -> Picture:
        view = view.ahead
        plan = plan_for(view, draft)
        intended = _intentions(plan)
        playing = view.acting and view.position.stage != "set-up"
        cut_off = (
            [loss.piece for loss in foreseen_losses(plan_for(view, draft)) if loss.why == "supply"]
            if playing
            else []
        )
        moves = list(dict.fromkeys((e.start, e.end) for e in intended if isinstance(e, Moved)))
        battles = [code for code, _ in plan.battles()]
        changed = {unit.at for unit in plan.position.units if unit not in view.position.units}
        changed |= {unit.at for unit in view.position.units if unit not in plan.position.units}
        stranded = list(dict.fromkeys(piece.at for piece in cut_off))
        action = [
            *stranded,
            *battles,
            *(code for start, end in moves for code in (end, start)),
            *sorted(changed),
        ]
        action += [unit.at for unit in plan.units]  # so that those still without orders are in view
        cards = [event for event in plan.events if isinstance(event, CardPlayed)]
        image = scene(structs.replace(plan.position, log=[*cards, *intended]), action, stranded)
        parts = {
            "Moves": [f"{name(start)} to {name(end)}" for start, end in moves],
            "Attacks": [name(code) for code in battles],
            "Changes in": sorted(map(name, changed)),
            "Cut off": by_place(cut_off),
        }
        alt = " ".join(
            [
                "Preview of your orders.",
                *(f"{title}: {listed(items)}." for title, items in parts.items() if items),
            ]
        )
        return finish(image, alt, "preview.png", quick=True)

    def film(self, before: View, events: Events, after: View) -> Film | None:
        return film(before.position, events, after.position)

    def focus(self, events: Events) -> str:
        battle = biggest_battle(events)
        return name(battle.at) if battle else ""

    def chart(self, views: Sequence[View]) -> Picture:
        opening = {view.position.turn - 1: view.position for view in reversed(views) if view.position.turn}
        cities = [position.rebel_cities for _, position in sorted(opening.items())] + [
            views[-1].position.rebel_cities
        ]
        rebel = blend(sprites.REBEL[views[-1].position.rebel_colour], WHITE, 0.3)
        series = [
            Series("Government", blend(sprites.GREEN, WHITE, 0.6), [len(CITIES) - held for held in cities]),
            Series("Rebel", rebel, cities),
        ]
        return chart(
            "Cities held", series, len(CITIES), (cities_needed(views[0].position), "the rebel's goal")
        )
