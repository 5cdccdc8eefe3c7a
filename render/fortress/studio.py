"""Fortress's previews, films and charts."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from msgspec import structs
from PIL import Image

from engine.fortress.components import CITIES, Code
from engine.fortress.drafts import plan_for
from engine.fortress.events import AnyEvent, Events, Fought, Moved, Piece
from engine.fortress.plan.plan import Plan
from engine.fortress.review import foreseen_losses
from engine.fortress.state import CITIES_TO_WIN, View
from engine.fortress.wording import by_place, name
from engine.protocol import Draft
from engine.text import listed
from render.canvas import GOLD, INK, WHITE, Sketch, blend, finish, stamp, write
from render.chart import Series, chart
from render.fortress import sprites
from render.fortress.field import field
from render.fortress.film import film
from render.fortress.layout import SHAPES, bounds
from render.protocol import Film, Picture
from render.reel import caption, captioned, window

_NEARLY_WHOLE = 0.8
_LEAST_SHOWN = 1100, 760


@cache
def _warning() -> Image.Image:
    sketch = Sketch(190, 150)
    for colour, width in ((INK, 11), (GOLD, 6)):
        sketch.ellipse((0, 0), 84 + width / 2, 62 + width / 2, None, colour, width)
    return sketch.done()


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


def _titled_part(image: Image.Image, codes: set[Code]) -> Image.Image:
    left, _, right, _ = box = window(bounds(codes or SHAPES, margin=120), _LEAST_SHOWN, image.size)
    # A wide crop would gain little, and would cut through the names at the edge.
    part = image if right - left > _NEARLY_WHOLE * image.width else image.crop(box)
    titled = captioned(part, part.width / 900)
    caption(titled, "Preview of your orders", "Only you can see this", part.width / 900)
    return titled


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
        image = field(structs.replace(plan.position, log=intended))
        for code in {piece.at for piece in cut_off}:
            x, y = SHAPES[code].label
            stamp(image, _warning(), (x, y - 16))
            write(image, (x, y + 62), "CUT OFF", 36, GOLD, halo=INK)
        moves = list(dict.fromkeys((e.start, e.end) for e in intended if isinstance(e, Moved)))
        battles = [code for code, _ in plan.battles()]
        changed = {unit.at for unit in plan.position.units if unit not in view.position.units}
        changed |= {unit.at for unit in view.position.units if unit not in plan.position.units}
        touched = {code for move in moves for code in move} | {piece.at for piece in cut_off}
        image = _titled_part(image, {*battles, *changed, *touched})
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
        return finish(image, alt, "preview.png")

    def film(self, before: View, events: Events, after: View) -> Film | None:
        return film(before.position, events, after.position)

    def focus(self, events: Events) -> str:
        battles = [event for event in events.items if isinstance(event, Fought)]
        return (
            name(max(battles, key=lambda battle: len(battle.attackers) + len(battle.defenders)).at)
            if battles
            else ""
        )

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
        return chart("Cities held", series, len(CITIES), (CITIES_TO_WIN, "the rebel's goal"))
