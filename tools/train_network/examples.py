"""The corpora's messages as the network's input, each with what it should write."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial

from bot.host.core.keywords import take_apart
from engine.parsing.guesses import FINISHED, NOTHING, QUESTION, UNSURE
from engine.parsing.tokens import Token
from tests.orders.positions import position
from tests.orders.scoring import parser_for
from tools.train_network.second_moves import changes_to
from tools.train_network.targets import Target


@dataclass(frozen=True)
class Example:
    tokens: list[Token]
    talk: list[bool]  # for each token
    target: list[str]  # none for a message with no label


def parser_in(where):
    return parser_for(*position(where)[:2])


def examples_in(path):
    """The parsers pass over braces, so those can stay in the text."""
    examples = []
    for row in path.read_text(encoding="utf-8").splitlines():
        where, marked, *labels = row.split("\t")
        marked = re.sub(r"\{[^}]*\}", lambda talk: talk[0].replace("\\n", "}\\n{"), marked).replace(
            "\\n", "\n"
        )
        request = take_apart(marked)
        texts = [text for kind, text in request.parts if kind == "orders"]
        kinds = {kind for kind, _ in request.parts}
        if len(texts) != 1 or request.games or not kinds <= {"orders", "ready"}:
            continue
        # The host takes out the sign-offs that it knows. Half are left in, to teach the network the others.
        is_whole = len(examples) % 2 or "ready" not in kinds
        parser = parser_in(where)
        message = parser.message_in(marked if is_whole else texts[0])
        tokens, target = parser.tokens_in(message), []
        if labels:
            meanings = labels[0].replace("\\n", "\n").split(" | ")
            target = _target(where, meanings[0], tokens)
            if is_whole and all(meaning.endswith(FINISHED) for meaning in meanings):
                target.append(FINISHED)
        examples.append(Example(tokens, [False, *_in_braces(message)], target))
    return examples


def _in_braces(message):
    before = (message.text[: word.start + 1].rpartition("\n")[2] for word in message.words)
    return [text.rfind("{") > text.rfind("}") for text in before]


def _target(where, label, tokens):
    if label in ("ASK", "REFUSE"):
        return [UNSURE]
    if label in (NOTHING, QUESTION):
        return [label]
    saved = position(where)[2]
    target = Target(label, tokens, partial(_effect, where, ()))
    if saved and target.orders and target.wanted:
        target.effect = partial(_effect, where, saved)
        return target.words_of(changes_to(saved, target))
    return target.words_of(target.cut_down())


@lru_cache(maxsize=20_000)
def _effect(where, draft, orders):
    parser = parser_in(where)
    found = parser.after(draft, orders)
    return None if found.any_refused or (orders and not found.answers) else [parser.effect(found.draft)]
