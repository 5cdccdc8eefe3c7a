"""Standing orders, built from choices: for every battle, or for one territory's."""

from functools import partial
from typing import get_args

from engine.aids import Menu, Pick, asking
from engine.fortress.components import KINDS, TERRITORIES, UNITS, Code
from engine.fortress.orders import AutomaticSecondMove, Defend, HitFirst, RetreatToward
from engine.fortress.plan.plan import Plan
from engine.fortress.state import Policy
from engine.fortress.wording import canonical, name, standing_text

_POLICIES = {
    "never": "Never defend with maximum firepower",
    "cities": "Only when defending a city",
    "always": "Always",
}


def standing_menu(plan: Plan) -> Menu:
    automatic = plan.standing.automatic
    switch = "Second Move by Hand" if automatic else "Automatic Second Move"
    held = sorted({unit.at for unit in plan.units if unit.at in TERRITORIES}, key=name)
    territories = [Pick(name(code), code, partial(_for_territory, plan, code)) for code in held]
    more = [Pick(switch, f"a{int(automatic)}", canonical(AutomaticSecondMove(not automatic)))]
    if territories:
        more.append(Pick("For One Territory…", "l", partial(asking, "Which territory?", territories)))
    prompt = (
        f"These are secret, and last until you change them. Now: {standing_text(plan.standing, plan.side)}."
    )
    return Menu(prompt, {**_groups(plan, None), "More": more})


def _for_territory(plan: Plan, at: Code) -> Menu:
    return Menu(f"For battles in **{name(at)}** only.", _groups(plan, at))


def _groups(plan: Plan, at: Code | None) -> dict[str, list[Pick]]:
    havens = [
        Pick("Cities and friends", "r", canonical(RetreatToward((), at))),
        *(
            Pick(name(code), code, canonical(RetreatToward((code,), at)))
            for code in sorted(TERRITORIES, key=name)
            if code != at
        ),
    ]
    targets = [
        Pick("The strongest unit", "t", canonical(HitFirst((), at))),
        *(
            Pick(UNITS[kind].plural.capitalize(), f"t{index}", canonical(HitFirst((kind,), at)))
            for index, kind in enumerate(KINDS)
        ),
    ]
    policies = [
        Pick(_POLICIES[policy], policy, canonical(Defend(policy, at)))
        for policy in get_args(Policy)
        if plan.side == "government" and not (at and policy == "cities")
    ]
    return {
        "Retreat": [Pick("Retreat Toward…", "r", partial(asking, "Fall back toward where?", havens))],
        "Hit first": targets,
        "Maximum firepower in defence": policies,
    }
