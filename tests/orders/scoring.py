"""Judging how a corpus's orders are read. tests/orders/README.md explains the files and the verdicts."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bot.host.core.keywords import take_apart
from engine.fortress.drafts import plan_for
from engine.foxtrot.drafts import Drafted, applied, drafted_in
from engine.foxtrot.parser.setup import placements_in
from engine.protocol import Answer
from tests.orders.positions import FOXTROT, position

HERE = Path(__file__).parent
VERDICTS = ("understood", "helped", "unhelped", "misread")


@dataclass(frozen=True)
class Line:
    where: str
    typed: str
    meant: tuple[str, ...]  # any of these is right


def lines_in(path):
    rows = [row.split("\t") for row in Path(path).read_text(encoding="utf-8").splitlines()]
    return [
        Line(
            where,
            re.sub("[{}]", "", typed).replace("\\n", "\n"),
            tuple(meant.replace("\\n", "\n").split(" | ")),
        )
        for where, typed, meant in rows
    ]


def effect(game, view, draft):
    """What a draft would do, whatever the wording and order of its lines."""
    if game is FOXTROT and not view.position.turn:
        return {letter: (sorted(each.spots), each.formation) for letter, each in placements_in(draft).items()}
    if game is FOXTROT:
        orders = {}
        for letter, platoon in view.platoons.items():
            drafted = drafted_in(draft).get(letter, Drafted())
            orders[letter] = [drafted.order or platoon.order]
            for leg in drafted.legs:
                orders[letter].append(applied(orders[letter][-1], leg))
        return orders
    plan = plan_for(view, draft)
    units = Counter()
    for unit in plan.position.units:
        duty = plan.duty(unit)
        end = duty.second or duty.first or unit.at
        if duty.target:  # who is to advance may be said by naming those who do, or those who stay
            chosen = any(plan.duty(other).second == duty.target for other in plan.units)
            flew_in = duty.first == duty.target
            end = duty.first, duty.second or (None if chosen or duty.stays or flew_in else duty.target)
        units[unit.side, unit.kind, unit.at, unit.covert, duty.target, end] += 1
    return units, sorted(plan.hand), plan.firepower, plan.strike, plan.standing, plan.position.converted


@lru_cache(maxsize=512)
def play(where, typed, draft=None):
    """The draft after a message, whether it asks to be ready, and all that was said back."""
    game, view, saved = position(where)
    draft, readings = saved if draft is None else draft, []
    request = take_apart(typed)
    if request.games:  # the player is in no game of that number, so the host reads nothing
        return draft, False, [Answer(typed, refused="no such game")], False
    for kind, text in request.parts:
        if kind == "orders":
            readings.append(game.read(view, draft, text))
            draft = readings[-1].draft
        elif kind == "clear":
            draft = ()
    answers = [answer for reading in readings for answer in reading.answers]
    replies = [reply for reading in readings for reply in reading.replies]
    answered = replies or any(request.has(kind) for kind in ("status", "help", "zoom"))
    ready = (request.has("ready") or request.has("stay-ready")) and not game.review(view, draft).blocker
    held = any(reply.options or not draft for reply in replies)  # as the host holds it
    return draft, ready and not held, answers, answered


def _pieces(result):
    if isinstance(result, dict):
        return {(key, repr(value)) for key, value in result.items()}
    return {(*duty[:5], duty[5] if not duty[4] else None) for duty in result[0]}


def verdict(line):
    game, view, saved = position(line.where)
    draft, ready, answers, answered = play(line.where, line.typed)
    got, before = effect(game, view, draft), effect(game, view, saved)
    refusals = [answer for answer in answers if answer.refused]
    wanted = []
    for meant in line.meant:
        if meant not in ("NOTHING", "QUESTION", "ASK", "REFUSE"):
            meant_draft, meant_ready, faults, _ = play(
                line.where, meant, () if line.where == "second" else None
            )
            assert not any(answer.refused for answer in faults), (
                f"a label that cannot be read: {meant} {faults}"
            )
            wanted.append((effect(game, view, meant_draft), meant_ready))
    if not refusals and (got, ready) in wanted:
        return "understood"
    asks = any(answer.options for answer in refusals)
    as_wanted = {
        "NOTHING": not refusals,
        "QUESTION": answered and not refusals,
        "ASK": asks,
        "REFUSE": bool(refusals),
    }
    untouched = got == before and not (ready and not refusals)
    if untouched and any(as_wanted.get(meant) for meant in line.meant):
        return "understood"
    offers = [reply for reply in answered if reply.options] if isinstance(answered, list) else []
    for taps in _ways_on(line.where, draft, [*refusals, *offers]):
        if any(effect(game, view, taps) == result for result, _ in wanted):
            return "helped"
    right = _pieces(before).union(*(_pieces(result) for result, _ in wanted))
    if not refusals and got == before:
        # It was taken for talk or a question. That is said, but with Ready the order would be lost.
        return (
            "misread"
            if ready and all(not is_ready or result != got for result, is_ready in [*wanted, (None, False)])
            else "unhelped"
        )
    if not refusals:
        return "unhelped" if any(got == result and not ready for result, _ in wanted) else "misread"
    if wanted and not _pieces(got) <= right:
        return "misread"
    asks_in_words = any(answer.refused.endswith("?") for answer in refusals)
    return "helped" if "ASK" in line.meant and (asks or asks_in_words) else "unhelped"


def _ways_on(where, draft, refusals):
    """Each draft that one tap on each question would give."""
    drafts = [draft]
    for answer in refusals[:4]:
        texts = [option.text for option in answer.options] or [answer.suggestion]
        drafts = [play(where, text, each)[0] for each in drafts for text in texts if text]
    return drafts if refusals else []
