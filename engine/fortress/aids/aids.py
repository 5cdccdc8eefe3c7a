"""Fortress's aids, as the host sees them."""

from dataclasses import replace

from engine.aids import Aids, Menu
from engine.fortress import story
from engine.fortress.aids import forecast, odds
from engine.fortress.aids.menus import Menus
from engine.fortress.components import SECTORS, SPACES
from engine.fortress.drafts import drafted_ahead, plan_for
from engine.fortress.events import Events
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING
from engine.fortress.review import loses_the_game
from engine.fortress.state import SIDES, State, View
from engine.fortress.wording import name, score, stack, tally
from engine.protocol import Draft, Reading


class FortressAids(Aids[State, View, Events]):
    def menu(self, view: View, draft: Draft) -> Menu:
        menu = Menus(view.ahead, draft).start()
        drafting_ahead = view.ahead.acting and not view.acting
        return (
            replace(menu, prompt="You can draft your next turn while you wait.") if drafting_ahead else menu
        )

    def lasting(self, draft: Draft) -> Draft:
        return tuple(line for line in draft if isinstance(order_in(line), STANDING))

    def for_this_step(self, view: View, draft: Draft) -> Draft:
        return draft if view.acting else self.lasting(draft)

    def carried_over(self, view: View, plan: Draft) -> Reading:
        return drafted_ahead(view.ahead, plan)

    def ready_at_once(self, view: View, draft: Draft) -> bool:
        second_move = view.acting and view.position.stage == "second"
        return second_move and view.secrets.standing.automatic and not loses_the_game(view, draft)

    def forecast(self, view: View, draft: Draft) -> str:
        return forecast.forecast(plan_for(view, draft)) if view.acting else ""

    def outlook(self, view: View, draft: Draft) -> str:
        return forecast.outlook(plan_for(view, draft)) if view.acting else ""

    def news(self, before: View | None, events: Events, after: View) -> str:
        return story.news(before, events, after)

    def odds(self, text: str) -> str:
        return odds.answer(text)

    def text_board(self, view: View) -> str:
        position = view.position
        piles = {"Government reserve": position.reserve, "Dead pile": position.dead}
        lines = [
            score(position),
            *(
                f"{title}: {tally(k for k, n in pile.items() for _ in range(n)) or 'empty'}."
                for title, pile in piles.items()
            ),
            "A space is the government's unless it says rebel-held.",
        ]
        for sector in (*SECTORS, None):
            lines.append(f"\n**{f'The {sector.title()}' if sector else 'Invasion zones'}**")
            for code in sorted((code for code, space in SPACES.items() if space.sector == sector), key=name):
                notes: list[str] = [*SPACES[code].features]
                if position.holder(code) == "rebel":
                    notes.append("rebel-held")
                if code in position.declared:
                    notes.append("declared")
                forces = "".join(
                    f" {side.title()}: {stack(here)}."
                    for side in SIDES
                    if (here := position.units_of(side, code))
                )
                lines.append(
                    f"{', '.join([name(code), *notes])}.{forces} Borders {', '.join(map(name, SPACES[code].borders))}."
                )
        return "\n".join(lines)
