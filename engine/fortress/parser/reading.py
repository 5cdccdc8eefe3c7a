"""Typed orders, tried against the position and added to a draft."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import count

from engine.fortress.deployments import READY_MADE, ready_made
from engine.fortress.orders import (
    Attack,
    Firepower,
    Mode,
    Move,
    Order,
    Pass,
    Place,
    Play,
    PlayAll,
    ReadyMade,
    Remove,
)
from engine.fortress.parser.grammar import clauses
from engine.fortress.plan.drafting import STANDING, Conflict, comes_last, extend, work_out
from engine.fortress.plan.effects import explained
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import View
from engine.fortress.wording import canonical
from engine.protocol import Answer, Draft, Reading
from engine.text import counted, listed

MOST_LINES = 100
MOST_READ = 150  # in one message


@lru_cache(maxsize=4096)
def order_in(line: str) -> Order:
    """A canonical line always holds exactly one order."""
    (clause,) = clauses(line)
    assert isinstance(clause.meaning, tuple) and isinstance(clause.meaning[0], Order)
    return clause.meaning[0]


def plan_for(view: View, draft: Draft) -> Plan:
    return meaning_of(view, draft)[0]


def meaning_of(view: View, draft: Draft) -> tuple[Plan, dict[int, Order]]:
    """A draft's plan, and what each line means now that the others are there, by line number.

    A line that a later version of the rules refuses is left out, so that a saved draft can always be played.
    """
    orders = dict(enumerate(map(order_in, draft), 1))
    while True:
        try:
            plan, complete = work_out(view, list(orders.values()))
            return plan, dict(zip(orders, complete, strict=True))
        except Conflict as conflict:
            del orders[list(orders)[conflict.index]]


def read(view: View, draft: Draft, text: str, example: Callable[[str], str] = lambda verb: "") -> Reading:
    requests = [
        (clause, request)
        for clause in clauses(text)
        for request in (clause.meaning if isinstance(clause.meaning, tuple) else [clause.meaning])
    ]
    requests, unread = requests[:MOST_READ], requests[MOST_READ:]
    answers: list[list[Answer]] = []
    removed: list[int] = []
    refused_on: dict[int, Draft] = {}
    plan: Plan | None = None  # the draft's, so that a long message is not worked out afresh at each line
    for clause, request in requests:
        so_far, plan = plan, None
        try:
            if isinstance(request, Illegal):
                raise request
            if isinstance(request, Remove):
                draft, told = _remove(view, draft, request, removed)
            elif isinstance(request, Order):
                before = draft
                draft, plan, order = _added(view, draft, request, so_far)
                knock_on = _knock_on(view, before, draft) if isinstance(order, Mode) else []
                told = ["\n".join([explained(plan, order), *knock_on])]
            else:
                draft, told = _take(view, draft, request)
            answers.append([Answer(clause.typed, line) for line in told])
        except Illegal as fault:
            shown = "" if fault.suggestion or clause.verb == "strike" else example(clause.verb)
            refused_on[len(answers)] = draft
            answers.append([Answer(clause.typed, "", fault.reason, fault.suggestion, shown)])
    # A move may have come before the line that makes it possible.
    for index, earlier in refused_on.items():
        clause, request = requests[index]
        with suppress(Illegal):
            if isinstance(request, Move | Attack | Firepower) and earlier != draft and not removed:
                draft, told = _take(view, draft, request)
                answers[index] = [Answer(clause.typed, line) for line in told]
    if unread:
        why = f"I read {MOST_READ} orders in a message, and stopped here."
        answers.insert(0, [Answer(unread[0][0].typed, refused=why)])
    return Reading(draft, tuple(answer for each in answers for answer in each))


def _take(view: View, draft: Draft, request: Order | ReadyMade | PlayAll | Pass) -> tuple[Draft, list[str]]:
    match request:
        case Pass():
            return draft, ["Nothing more to order."]
        case PlayAll():
            return _play_all(view, draft)
        case ReadyMade():
            return _deploy(view, draft, request.name)
    draft, plan, order = _added(view, draft, request)
    return draft, [explained(plan, order)]


def _told(view: View, draft: Draft, after: int) -> list[str]:
    plan, orders = meaning_of(view, draft)
    return [explained(plan, order) for number, order in orders.items() if number > after]


def _knock_on(view: View, before: Draft, after: Draft) -> list[str]:
    """Modes change before anything moves, so a late change can alter what earlier lines do."""
    lines = enumerate(zip(_told(view, before, 0), _told(view, after, 0), strict=False), 1)
    return [f"⚠️ That changes line {number}: {now}" for number, (was, now) in lines if was != now]


def add(view: View, draft: Draft, order: Order) -> Draft:
    """The draft with this order last. Raises Illegal."""
    return _added(view, draft, order)[0]


def _added(view: View, draft: Draft, order: Order, plan: Plan | None = None) -> tuple[Draft, Plan, Order]:
    if isinstance(order, STANDING):
        draft = tuple(line for line in draft if type(order_in(line)) is not type(order))
    if len(draft) >= MOST_LINES:
        raise Illegal(f"A turn can have {MOST_LINES} lines of orders")
    try:
        if plan and not isinstance(order, STANDING) and comes_last(order, map(order_in, draft)):
            complete = [extend(view, plan, order)]
        else:
            plan, complete = work_out(view, [*map(order_in, draft), order])
    except Conflict as conflict:
        if conflict.index == len(draft):
            raise conflict.fault from None
        raise _spoils(conflict, conflict.index + 1) from None
    return (*draft, canonical(complete[-1], setting_up=view.position.stage == "set-up")), plan, complete[-1]


def _spoils(conflict: Conflict, number: int) -> Illegal:
    return Illegal(
        f"That would spoil line {number}: {conflict.fault.reason} Remove that line first",
        suggestion=f"remove {number}",
    )


def _remove(view: View, draft: Draft, request: Remove, removed: list[int]) -> tuple[Draft, list[str]]:
    """Lines keep their numbers for the whole message, so `removed` holds those that it has taken out already."""
    numbered = dict(zip((n for n in count(1) if n not in removed), draft, strict=False))
    if wrong := [number for number in request.lines if number not in numbered]:
        raise Illegal(f"There is no line {wrong[0]}: you have {counted(len(draft), 'line')} saved")
    kept = {number: line for number, line in numbered.items() if number not in request.lines}
    try:
        work_out(view, [order_in(line) for line in kept.values()])
    except Conflict as conflict:
        raise _spoils(conflict, list(kept)[conflict.index]) from None
    removed += request.lines
    return tuple(kept.values()), [f"Removed: {numbered[number]}" for number in sorted(set(request.lines))]


def playable(view: View, draft: Draft, card: int) -> Draft | None:
    """The draft with the card played in a sensible place, if it can be."""
    try:
        return add(view, draft, Play(card))
    except Illegal:
        return None


def _play_all(view: View, draft: Draft) -> tuple[Draft, list[str]]:
    before = len(draft)
    for card in plan_for(view, draft).hand:
        draft = playable(view, draft, card) or draft
    if len(draft) == before:
        for card in plan_for(view, draft).hand[:1]:
            add(view, draft, Play(card))  # to have it say why not
        raise Illegal("You have no card left to play", "5.6")
    return draft, _told(view, draft, before)


def _deploy(view: View, draft: Draft, name: str) -> tuple[Draft, list[str]]:
    offered = READY_MADE[view.own]
    if view.position.stage != "set-up" or not view.acting:
        raise Illegal("Ready-made deployments are for your own set-up", "3.3")
    if name not in offered:
        raise Illegal(
            f"That is one of the other side's deployments. Yours are {listed(list(offered))}",
            suggestion=next(iter(offered)),
        )
    draft = tuple(line for line in draft if not isinstance(order_in(line), Place))
    for order in ready_made(view.position, name):
        draft = add(view, draft, order)
    return draft, [f"The **{name}** deployment: {offered[name]}."]
