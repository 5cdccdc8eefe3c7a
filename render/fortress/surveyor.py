"""Fortress's board for a page."""

from msgspec import structs
from PIL import Image

from engine.fortress.components import SPACES
from engine.fortress.drafts import plan_for
from engine.fortress.events import Events
from engine.fortress.orders import ChooseColour, Mode, Place, Play, Strike
from engine.fortress.parser.lines import order_in
from engine.fortress.state import View
from engine.fortress.wording import name
from engine.protocol import Draft
from render.fortress import sprites
from render.fortress.field import ATTACK, field
from render.fortress.layout import HEIGHT, SHAPES, WIDTH
from render.fortress.scene import biggest_battle
from render.surveying import Mark, Region, Survey


class FortressSurveyor:
    def survey(self, view: View) -> Survey:
        regions = [
            Region(
                code, name(code), SHAPES[code].label, [(round(x), round(y)) for x, y in SHAPES[code].outline]
            )
            for code in SPACES
        ]
        return Survey(WIDTH, HEIGHT, regions)

    def field(self, view: View, events: Events | None, placing: Draft) -> Image.Image:
        position = plan_for(view.ahead, placing).position if placing else view.position
        # With no events, the last turn's arrows are left out too.
        return field(position if events else structs.replace(position, log=[]))

    def placing(self, view: View, draft: Draft) -> Draft:
        return tuple(
            line for line in draft if isinstance(order_in(line), Place | Play | Mode | Strike | ChooseColour)
        )

    def marks(self, view: View, draft: Draft) -> list[Mark]:
        plan = plan_for(view.ahead, draft)
        colour = sprites.readable(sprites.side_colour(plan.side, plan.position.rebel_colour))
        marks = []
        for unit in plan.units:
            stop, end, target = plan.after_first(unit), plan.after_second(unit), plan.duty(unit).target
            marks.append(Mark("move", (unit.at, stop), colour))
            marks.append(
                Mark("attack", (stop, target), ATTACK) if target else Mark("move", (stop, end), colour)
            )
        return [mark for mark in dict.fromkeys(marks) if mark.places[0] != mark.places[1]]

    def action(self, view: View, events: Events | None) -> list[str]:
        """The biggest battle. The whole country is too small to read on a phone."""
        battle = biggest_battle(events) if events else None
        return [battle.at] if battle else []
