"""Rule 3: typed orders, checked against the position and added to a draft."""

import re
from functools import lru_cache

from msgspec import structs

from engine.foxtrot.board import Board
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import Mask, has
from engine.foxtrot.parser.tokens import EVERYONE, Clause, Message, Refusal
from engine.foxtrot.parser.vocabulary import Parts, parts_of
from engine.foxtrot.scenarios import SCENARIOS, objectives
from engine.foxtrot.state import COMBAT_NAMES, Order, Target, View
from engine.foxtrot.wording import describe_order
from engine.protocol import Answer, Draft, Reading
from engine.text import listed

_NUMBERED = re.compile(r"[A-E]: ([0-9]{4}) ([a-z ]+)")


def canonical(letter: str, order: Order) -> str:
    target = label(order.target) if isinstance(order.target, int) else order.target or "hold"
    return f"{letter}: {target} {order.speed} {order.formation} {COMBAT_NAMES[order.combat].lower()}"


def orders_in(draft: Draft) -> dict[str, Order]:
    """The orders of a draft, whose lines are canonical and have been checked already."""
    orders = {}
    for line in draft:
        if numbered := _NUMBERED.fullmatch(line):
            orders[line[0]] = structs.replace(_order_in(f"A: hold {numbered[2]}"), target=int(numbered[1]))
        else:
            orders[line[0]] = _order_in(line)
    return orders


@lru_cache(maxsize=1024)
def _order_in(line: str) -> Order:
    """Leaving out the hex, there are only a few hundred different lines."""
    parts = parts_of(Message(line).tokens[2:])
    if parts["target"] == "hold":
        parts["target"] = None
    return Order(**parts)


def read_orders(view: View, draft: Draft, text: str) -> Reading:
    orders, answers = orders_in(draft), dict[tuple[str, str], Answer]()
    clauses = Message(text).clauses(parts_of)
    for clause in clauses:
        try:
            letters = _platoons_meant(view, clause, alone=len(clauses) == 1)
        except Refusal as refusal:
            answers[clause.typed, refusal.reason] = _refused(view, clause, refusal)
            continue
        for letter in letters:
            try:
                order = _order_for(view, letter, clause, orders)
            except Refusal as refusal:
                answers.setdefault((clause.typed, refusal.reason), _refused(view, clause, refusal))
            else:
                orders[letter] = order
                told = f"**{letter}** {describe_order(view.position, view.own, order)}"
                answers[clause.typed, told] = Answer(clause.typed, told, part=letter)
    return Reading(
        tuple(canonical(letter, order) for letter, order in orders.items()), tuple(answers.values())
    )


def _refused(view: View, clause: Clause[Parts], refusal: Refusal) -> Answer:
    """A suggestion is passed on only if it would itself be understood."""
    retried = Message(refusal.suggestion).clauses(parts_of)
    if retried and not any(isinstance(again.meaning, Refusal) or not again.letters for again in retried):
        return Answer(clause.typed, refused=refusal.reason, suggestion=refusal.suggestion)
    example = f"{min(view.platoons)}: {label(view.position.board.centre)} tactical line engage"
    return Answer(clause.typed, refused=refusal.reason, example=example)


def _platoons_meant(view: View, clause: Clause[Parts], alone: bool) -> str:
    own = "".join(sorted(view.platoons))
    if isinstance(clause.meaning, Refusal):
        raise clause.meaning
    if clause.letters == EVERYONE:
        return "".join(sorted(view.free)) or own
    if clause.letters:
        return clause.letters
    if len(own) == 1 and alone:
        return own
    raise Refusal("It names no platoon. Start with a letter, or `all`.", f"{own[:1]}: {clause.typed}")


def _order_for(view: View, letter: str, clause: Clause[Parts], orders: dict[str, Order]) -> Order:
    platoon = view.platoons.get(letter)
    if platoon is None:
        raise Refusal(f"You have no {letter} Platoon on the board. You have {listed(sorted(view.platoons))}.")
    if platoon.consolidating:
        raise Refusal(
            f"{letter} Platoon was split by its losses. It takes no order while it consolidates (rule 6.1)."
        )
    assert not isinstance(clause.meaning, Refusal)
    parts = dict(clause.meaning)
    if "target" in parts:
        named = "all" if clause.letters == EVERYONE else ", ".join(clause.letters or letter)
        rest = [str(value).replace("_", " ") for part, value in parts.items() if part != "target"]
        try:
            parts["target"] = _target(view, parts["target"], next(iter(platoon.tanks.values())))
        except Refusal as refusal:
            raise Refusal(refusal.reason, " ".join([f"{named}:", refusal.suggestion, *rest])) from None
    return structs.replace(orders.get(letter, platoon.order), **parts)


def _target(view: View, asked: Hex | str, start: Hex) -> Target:
    board = view.position.board
    if isinstance(asked, int):
        check_hex(board, asked, board.open)
        if not has(reachable := board.reachable(start), asked):
            nearest = label(board.nearest(asked, reachable))
            raise Refusal(
                f"Craters cut off {label(asked)}. The nearest hex it can reach is {nearest}.", nearest
            )
        return asked
    named = objectives(view.position, view.own)
    if asked == "flag" and view.position.scenario == "capture-the-flag":
        asked = "enemy cp"  # which is where that flag is kept
    if asked == "hold" or asked in named:
        if aim := view.position.aim_of(Order(named.get(asked))):
            check_hex(board, aim, board.open)  # a case file can put a crater there
        return named.get(asked)
    instead = (
        f"You can name {listed([f'`{name}`' for name in named], 'or')}." if named else "Give a hex number."
    )
    reason = f"`{asked}` is not a target for {view.own.title()} in {SCENARIOS[view.position.scenario].title}."
    raise Refusal(f"{reason} {instead}", next(iter(named), label(board.centre)))


def check_hex(board: Board, spot: Hex, among: Mask) -> None:
    """Rule 3.4."""
    if not board.is_open(spot):
        size = f"is off the board, which runs from 0101 to {label(100 * board.width + board.height)}"
        nearest = label(board.nearest(spot, among))
        fault = "is a crater" if board.contains(spot) else size
        raise Refusal(f"{label(spot)} {fault}. The nearest open hex is {nearest}.", nearest)
