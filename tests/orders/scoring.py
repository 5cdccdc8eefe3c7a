"""Judging how a corpus's orders are read. tests/orders/README.md explains the files and the verdicts."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bot.host.core.keywords import take_apart
from engine.protocol import Answer
from tests.orders.positions import parser_for, position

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
    return parser_for(game, view).effect(draft)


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


def assert_understood(where, typed, meant):
    game, view, saved = position(where)
    draft, _, answers, _ = play(where, typed)
    assert [answer.refused for answer in answers if answer.refused] == [] and draft != saved
    assert effect(game, view, draft) == effect(game, view, parser_for(game, view).after(saved, meant).draft)


def _pieces(result):
    if isinstance(result, dict):
        return {(key, repr(value)) for key, value in result.items()}
    return {(*duty[:5], duty[5] if not duty[4] else None) for duty in result[0]}


def _labelled(where, label):
    """Its effect, and whether it makes the player ready. The networks have no say in it."""
    game, view, saved = position(where)
    parser, request = parser_for(game, view), take_apart(label)
    draft = () if where == "second" or request.has("clear") else saved
    for text in (text for kind, text in request.parts if kind == "orders"):
        reading = parser.after(draft, text)
        assert not reading.any_refused, f"a label that cannot be read: {label} {reading.answers}"
        draft = reading.draft
    asks = request.has("ready") or request.has("stay-ready")
    return parser.effect(draft), asks and not game.review(view, draft).blocker


def labelled_effects(line):
    orders = [meant for meant in line.meant if meant not in ("NOTHING", "QUESTION", "ASK", "REFUSE")]
    return [_labelled(line.where, meant) for meant in orders]


def verdict(line):
    game, view, saved = position(line.where)
    draft, ready, answers, answered = play(line.where, line.typed)
    got, before = effect(game, view, draft), effect(game, view, saved)
    refusals = [answer for answer in answers if answer.refused]
    wanted = labelled_effects(line)
    if not refusals and (got, ready) in wanted:
        return "understood"
    if not (refusals or ready) and (got, True) in wanted and _is_asked_to_press_ready(line):
        return "helped"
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


def _is_asked_to_press_ready(line):
    game, view, saved = position(line.where)
    texts = [text for kind, text in take_apart(line.typed).parts if kind == "orders"]
    return bool(texts) and game.read(view, saved, texts[-1]).finished


def _ways_on(where, draft, refusals):
    """Each draft that one tap on each question would give."""
    drafts = [draft]
    for answer in refusals[:4]:
        texts = [option.text for option in answer.options] or [answer.suggestion]
        drafts = [play(where, text, each)[0] for each in drafts for text in texts if text]
    return drafts if refusals else []
