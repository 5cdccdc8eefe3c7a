"""What a player can do now, with examples that are legal on this board."""

from engine.fortress.components import (
    CARDS,
    CITIES,
    CONVENTIONAL,
    IRREGULAR,
    KINDS,
    SPACES,
    TERRITORIES,
    ZONES,
    Code,
)
from engine.fortress.deployments import READY_MADE, ready_made
from engine.fortress.drafts import add, playable
from engine.fortress.orders import Attack, Force, Move, Order, Place, Play
from engine.fortress.plan.placing import REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.plan import Illegal
from engine.fortress.state import CITIES_TO_WIN, View, enemy_of
from engine.fortress.wording import canonical, card_text, later_goals, name, stack, standing_text, tally
from engine.protocol import Briefing, Choice, Draft
from engine.text import counted, listed

_ZOOM = "-# For a close-up of a sector or territory, use `/game board` with `zoom`."
_STOCK = {
    "target": "target hovertanks first",
    "retreat": "retreat toward Denver",
    "defend": "defend with maximum firepower in cities",
    "colour": "colour yellow",
    "remove": "remove 1",
    "strike": "strike",
}
_EXAMPLE_STARTS = {
    "place": ("place", "reinforce"),
    **dict.fromkeys(("bomb", "hunt", "firepower"), ("attack",)),
    **dict.fromkeys(("take", "advance", "stay"), ("move",)),
}


def briefing(view: View) -> Briefing:
    goal = f"**Objective:** {objective(view)} {later_goals(view.position.options)}".strip()
    if not view.acting:
        text = [
            goal,
            *_hand(view),
            _standing(view),
            "While you wait you can change your standing orders, or draft your next turn.",
        ]
        return Briefing("\n".join(text), _STOCK["target"], hint="")
    if view.position.stage == "set-up":
        return _for_set_up(view, goal)
    return _for_second_move(view) if view.position.stage == "second" else _for_turn(view, goal)


def objective(view: View) -> str:
    position = view.position
    goal, floor = CITIES_TO_WIN - position.closed_in, position.options.cities_to_lose + position.closed_in
    once = position.options.one_check and not position.closed_in
    few = counted(floor, "city", "cities")
    if view.own == "government":
        cut = f"Cut the rebel to {few} as its {'second ' if once else ''}turn ends."
        return f"{cut} You lose if it holds {goal} as your turn ends."
    loss = (
        "You lose if you end your second turn"
        if once
        else "From your second turn on, you lose if you end a turn"
    )
    return f"Hold {goal} cities through a government turn. {loss} with {floor} or fewer."


def example_of(view: View, verb: str) -> str:
    """A correct order of the kind that someone has just got wrong, or nothing if there is none now."""
    if verb in _STOCK:
        return _STOCK[verb]
    if not view.acting:
        return ""
    starts = _EXAMPLE_STARTS.get(verb, verb)
    examples = (
        briefing(view).example.split("\n")
        if view.position.stage == "set-up"
        else _examples(view, ()).split("\n")
    )
    return next((line for line in examples if line.startswith(starts)), "")


def _for_set_up(view: View, objective: str) -> Briefing:
    offered, owed = READY_MADE[view.own], tally(left_to_set_up(view.position, view.own).elements())
    task = {
        "government": f"Place {owed}, exactly two to a space. Blue infantry start in cities.",
        "rebel": f"Place {owed} outside cities, where there are no government units. Next to an empty city is good: "
        "you can walk in on turn 1. Send `colour yellow` if you would rather not be red.",
    }
    lines = [
        objective,
        task[view.own],
        "",
        "**Quickest: take a ready-made deployment.** Press its button or send its name.",
        *(f"• `{plan}`: {about}" for plan, about in offered.items()),
    ]
    first = ready_made(view.position, next(iter(offered)))
    example = "\n".join(canonical(order, setting_up=True) for order in (first[-1], first[-2]))
    hint = "\n".join(
        [task[view.own], *(f"-# **{plan.title()}:** {about}" for plan, about in offered.items())]
    )
    return Briefing("\n".join(lines), example, tuple(Choice(plan.title(), plan) for plan in offered), hint)


def _hand(view: View) -> list[str]:
    hand = view.secrets.hand
    cards = [f"• **{card} {CARDS[card].title}:** {card_text(CARDS[card], view.own)}" for card in hand]
    return ["**Your cards** (secret):", *cards] if hand else ["You hold no cards."]


def _standing(view: View) -> str:
    return f"-# Your standing orders: {standing_text(view.secrets.standing, view.own)}. See `/rules` to change them."


def _forces(view: View) -> str:
    position = view.position
    places = sorted({unit.at for unit in position.units_of(view.own)}, key=name)
    told = [f"**{name(code)}** {stack(position.units_of(view.own, code))}" for code in places]
    return f"**Your units:**\n-# {' · '.join(told)}" if told else "You have no units on the board."


def _for_turn(view: View, objective: str) -> Briefing:
    position, hand = view.position, view.secrets.hand
    lines = [objective, _forces(view), *_hand(view)]
    if hand:
        pile = [
            kind
            for kind in KINDS
            for _ in range(position.dead.get(kind, 0))
            if kind in CONVENTIONAL or view.side == "government"
        ]
        cards = "Except for partisans, cards" if view.side == "rebel" else "Cards"
        lines.append(f"-# {cards} draw on the dead pile: {tally(pile) or 'empty'}.")
    can = (
        ["`play` a card by number, and I pick a good place unless you add one"]
        if hand and not position.struck
        else []
    )
    if view.side == "government" and any(position.reserve.values()):
        reserve = tally(kind for kind, count in position.reserve.items() for _ in range(count))
        can.append(
            f"`reinforce` with up to {REINFORCEMENTS} units: blue infantry "
            f"in your cities, others in zones. Reserve: {reserve}"
        )
    if view.side == "rebel" and hand and not position.struck:
        can.append("`strike` while you hold a card: a gamble to win or lose up to two")
    can += ["`move` units; entering an empty enemy territory captures it", "`attack` a bordering territory"]
    if any(unit.kind in IRREGULAR for unit in position.units_of(view.own)):
        can.append(
            "`go covert` or `go open` in a territory; covert units slip past enemies and cut their supply"
        )
    if prizes := _empty_cities(view):
        can.append(f"take an empty city beside you: {listed([name(code) for code in prizes])}")
    lines += ["", "**In any order, you can:**", *(f"• {line}" for line in can), _standing(view), _ZOOM]
    choices = [Choice("Play All Cards", "play all")] if any(playable(view, (), card) for card in hand) else []
    return Briefing("\n".join(lines), _examples(view, ()), tuple(choices), hint="")


def _for_second_move(view: View) -> Briefing:
    position = view.position
    cleared = [name(code) for code in position.declared if not position.open_units(enemy_of(view.own), code)]
    lines = [
        "**The battles are over, and each unit may now make its second move.**",
        f"Move into {listed(cleared, 'or')} to capture it." if cleared else "You cleared no territory.",
    ]
    if view.secrets.carried:
        lines.append(
            "I have drafted the moves below. A new order for a unit replaces mine, and `pass` drops them all."
        )
    lines.append(_forces(view))
    return Briefing("\n".join(lines), _examples(view, view.secrets.carried), hint="")


def _empty_cities(view: View) -> list[Code]:
    position = view.position
    beside = {code for unit in position.open_units(view.own) for code in SPACES[unit.at].borders}
    return [
        c
        for c in CITIES
        if c in beside and position.holder(c) != view.own and not position.open_units(enemy_of(view.own), c)
    ]


def _examples(view: View, draft: Draft) -> str:
    """One order of each kind that can be given now. They are legal together, so all can be copied."""
    position, enemy = view.position, enemy_of(view.own)
    steps = [(unit, code) for unit in position.open_units(view.own) for code in SPACES[unit.at].borders]
    steps.sort(key=lambda step: (position.holder(step[1]) == view.own, step[1] not in CITIES))
    # Nobody should be nudged into a hopeless attack.
    fights = [
        (u, c)
        for u, c in steps
        if 0 < len(position.open_units(enemy, c)) <= len(position.open_units(view.own, u.at))
    ]
    arrivals = [Force(2, kind, code) for kind in ("hovertank", "infantry") for code in ZONES[:3]]
    kinds: list[list[Order]] = [
        [Play(card) for card in view.secrets.hand],
        [Place((force,)) for force in arrivals],
        [Attack((Force(None, u.kind, u.at),), code) for u, code in fights],
        [
            Move((Force(1, unit.kind, unit.at),), code)
            for unit, code in steps
            if code in TERRITORIES
            and not position.open_units(enemy, code)
            and position.room(view.own, code) > 1
        ],
    ]
    start = len(draft)
    for candidates in kinds:
        for order in candidates[:12]:
            try:
                draft = add(view, draft, order)
                break
            except Illegal:
                continue
    return (
        "\n".join(" ".join(line.split()[:2]) if line.startswith("play") else line for line in draft[start:])
        or "everything else stays"
    )
