"""A tutorial for each side, against an opponent that moves at random. The orders are the veteran's first thought."""

from collections.abc import Iterator
from contextlib import suppress

from engine.dice import KeyedDice
from engine.fortress.aids.forecast import match_for
from engine.fortress.aids.move_menu import good_moves
from engine.fortress.aids.odds import odds
from engine.fortress.aids.offers import Offers
from engine.fortress.drafts import add, plan_for
from engine.fortress.orders import Attack, Move, Place, Play
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.plan import Illegal
from engine.fortress.players.search import first_thought
from engine.fortress.players.styles import Style
from engine.fortress.state import CITIES_TO_WIN, Side, View
from engine.players import Lesson, Tutorial
from engine.protocol import Draft

_WORTH_TRYING = 0.3  # the least chance of clearing a territory at which a pupil is told to attack
_BOLD_AND_OPEN = Style(boldness=1.6, stealth=False)

_SET_UP: dict[Side, Lesson] = {
    "rebel": Lesson(
        f"**The uprising.** You are the rebel, and win by holding {CITIES_TO_WIN} of the 30 cities. Most have no "
        "garrison, so start each partisan beside an empty one.",
        "scattered\nready",
    ),
    "government": Lesson(
        "**The garrisons.** You are the government, and win by cutting the rebel down to three cities. You cannot "
        "guard all 30, so spread out and be ready to strike back.",
        "nationwide\nready",
    ),
}
_IDEAS: dict[Side, dict[type, str]] = {
    "rebel": {
        Play: "**Cards** are your only reinforcements, and each city that you take gives you another.",
        Attack: "**Battles.** Units attack from next door, one die each. In a city only a 6 kills, so gang up.",
        Move: "**Taking cities.** A partisan captures an empty city by walking in. Take every one that you can.",
    },
    "government": {
        Play: "**Cards** come from each city that you take back. They rebuild your losses.",
        Place: "**Reinforcements.** Bring in eight units every turn: blue infantry in your cities, the rest offshore.",
        Attack: "**Battles.** Units attack from next door, one die each. In a city only a 6 kills, unless foot, "
        "mechanized and air attack together. Blue infantry stop partisans from firing first.",
        Move: "**Taking cities back.** Walk into any that the rebel left empty, and guard those beside its partisans.",
    },
}
_LATER: dict[Side, str] = {
    "rebel": f"**Keep going.** Play your cards and take more empty cities. You must hold {CITIES_TO_WIN} through the "
    "government's turn, so take a few to spare.",
    "government": "**Keep going.** Reinforce, and attack the rebel's cities before its cards build up.",
}


def _advice(view: View) -> Draft:
    """A whole turn's orders, without the attacks that are long shots."""
    draft = first_thought(view, KeyedDice.seeded(view.position.turn), _BOLD_AND_OPEN)
    plan = plan_for(view, draft)
    long_shots = {
        code
        for (code, hunt), attackers in plan.battles().items()
        if odds(match_for(plan, code, hunt, attackers), code in plan.firepower).clears < _WORTH_TRYING
    }
    return tuple(line for line in draft if getattr(order_in(line), "target", None) not in long_shots)


def _still_possible(view: View, draft: Draft, lines: list[str]) -> Iterator[str]:
    """The pupil may have given orders of their own."""
    for line in lines:
        with suppress(Illegal):
            longer = add(view, draft, order_in(line))
            if not plan_for(view, longer).overstacked():
                draft = longer
                yield line


def lesson(view: View, draft: Draft) -> Lesson:
    if not view.acting:
        return Lesson(f"The {view.position.side} is moving.")
    if view.position.stage == "set-up":
        return Lesson("Good. Press **Ready**.") if draft else _SET_UP[view.own]
    if view.position.stage == "second":
        for capture in good_moves(Offers(view, draft))[:1]:
            text = (
                "**The second move.** You have seen the dice. A cleared city is yours only once you walk in."
            )
            return Lesson(text, str(capture.then))
        return Lesson(
            "**The second move.** You have seen the dice. I have drafted your earlier moves, and advances that "
            "leave no city of yours empty. Press **Ready**."
        )
    advice = _advice(view)
    if view.position.turn > 1 and not draft and advice:
        return Lesson(_LATER[view.own], "\n".join(advice))
    done = {type(order_in(line)) for line in draft}
    for kind, text in _IDEAS[view.own].items() if view.position.turn == 1 else ():
        lines = [line for line in advice if isinstance(order_in(line), kind)]
        if kind not in done and (example := "\n".join(_still_possible(view, draft, lines))):
            return Lesson(text, example)
    return Lesson("Good. Change anything you like, then press **Ready**.")


TUTORIAL = Tutorial(
    {"turn_limit": "6"},
    "rebel",
    lesson,
    "A real government fights back harder. See `/rules game:fortress` for supply and covert partisans.",
    opponent="random",
)
GOVERNMENT_TUTORIAL = Tutorial(
    {"turn_limit": "6", "cities_to_lose": "3"},
    "government",
    lesson,
    "A real rebel spreads much faster. See `/rules game:fortress` for supply and maximum firepower.",
    opponent="random",
)
