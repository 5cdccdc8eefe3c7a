"""The tutorial: the rebel's set-up and first turn, one idea at a time."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.fortress.components import CITIES, SPACES
from engine.fortress.drafts import add, plan_for
from engine.fortress.orders import Attack, Force, Move, Order, Play
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.plan import Duty, Illegal, Plan
from engine.fortress.state import CITIES_TO_LOSE, CITIES_TO_WIN, View
from engine.players import Lesson, Tutorial
from engine.protocol import Draft


def _first_legal(view: View, draft: Draft, orders: Iterable[Order]) -> str:
    for order in orders:
        with suppress(Illegal):
            return add(view, draft, order)[-1]
    return ""


def _advances(plan: Plan, defended: bool) -> Iterator[Order]:
    for unit in (unit for unit in plan.units if plan.duty(unit) == Duty()):
        for city in SPACES[unit.at].borders:
            if city in CITIES and not plan.friendly(city) and plan.defended(city) == defended:
                force = (Force(1, unit.kind, unit.at),)
                yield Attack(force, city) if defended else Move(force, city)


def lesson(view: View, draft: Draft) -> Lesson:
    if not view.acting:
        return Lesson("The government is moving.")
    if view.position.stage == "set-up":
        aim = (
            f"**The uprising.** You are the rebel. Hold {CITIES_TO_WIN} of the 30 cities to win; fall to "
            f"{CITIES_TO_LOSE} and you lose. Your ten partisans start in the country. Take a ready-made deployment."
        )
        return Lesson("Good. Press **Ready**.") if draft else Lesson(aim, "scattered")
    if view.position.stage == "second":
        return Lesson(
            "**The second move.** You have seen the dice, and now you move. I have drafted your earlier moves, and an "
            "advance into any place that you cleared. Press **Ready**, and watch the government's answer."
        )
    plan, done = plan_for(view, draft), {type(order_in(line)) for line in draft}
    ideas: tuple[tuple[type, str, Iterable[Order]], ...] = (
        (
            Play,
            "**Cards** are your only reinforcements. You gain one for each city that you take. Play yours.",
            map(Play, plan.hand),
        ),
        (
            Move,
            "**Taking cities.** A partisan moves one space, and captures an empty city by walking in.",
            _advances(plan, defended=False),
        ),
        (
            Attack,
            "**Battles.** Units attack from a bordering space, one die each. A 5 or more kills, but in a city you "
            "need a 6. One against two is a long shot: try it, to see a battle.",
            _advances(plan, defended=True),
        ),
    )
    for kind, text, orders in ideas:
        if kind not in done and (example := _first_legal(view, draft, orders)):
            return Lesson(text, example)
    return Lesson(
        "**Finishing.** Your other partisans can take cities too: order them the same way, or press **Suggest** for a "
        "whole turn. Then press **Ready**."
    )


TUTORIAL = Tutorial(
    {"turn_limit": "1"},
    "rebel",
    lesson,
    "A full game adds supply, covert partisans and combined arms: see `/rules game:fortress`.",
)
