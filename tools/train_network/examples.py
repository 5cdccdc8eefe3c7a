"""The corpora's messages as the network's input, each with what it should write."""

import random
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

from bot.host.core.keywords import take_apart
from engine.parsing.guesses import FINISHED, NO_OPINION, NOTHING, QUESTION, UNSURE
from engine.parsing.tokens import Token
from tests.orders.positions import FOXTROT, SAVED, parser_for, position
from tools.train_network import fortress_edits, foxtrot_edits
from tools.train_network.targets import Target

_SHARE_OF_PLAIN_SETS = 0.25  # whose writers kept to the manual's words, and so teach less
_DRAFTS_BORROWED = 200  # of each board


@dataclass(frozen=True)
class Example:
    where: str
    tokens: list[Token]  # the stage and the words
    talk: list[bool]  # for each of those
    draft: list[Token]  # which follow them
    target: list[str]  # none for a message with no label
    share: float = 1  # of the epochs in which it is met
    later: "Example | None" = None  # the same message, after other orders were saved


def parser_in(where):
    return parser_for(*position(where)[:2])


def examples_in(path):
    """The parsers pass over braces, so those can stay in the text."""
    examples, share = [], 1 if path.parent.name in ("varied", "saved") else _SHARE_OF_PLAIN_SETS
    chance = random.Random(path.name)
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
        message = parser_in(where).message_in(marked if is_whole else texts[0])
        example = _unlabelled(where, message)
        if labels:
            meanings = labels[0].replace("\\n", "\n").split(" | ")
            target = _best_target(where, meanings, [*example.tokens, *example.draft])
            later = _where_it_means_the_same(where, target, chance)
            if is_whole and all(meaning.endswith(FINISHED) for meaning in meanings):
                target.append(FINISHED)
            later = later and replace(_unlabelled(later, message), target=target)
            example = replace(example, target=target, later=later)
        examples.append(replace(example, share=share))
    return examples


def _unlabelled(where, message):
    tokens, end = parser_in(where).tokens_in(position(where)[2], message), len(message.words) + 1
    return Example(where, tokens[:end], [False, *_in_braces(message)], tokens[end:], [])


def _best_target(where, meanings, tokens):
    targets = [_target(where, meaning, tokens) for meaning in meanings]
    return next((each for each in targets if each not in ([UNSURE], [NO_OPINION])), targets[0])


def _where_it_means_the_same(where, target, chance):
    """A position on the same board, whose saved orders these new ones leave alone."""
    if position(where)[2] or {UNSURE, NO_OPINION, "pass", "rest"} & set(target):
        return None
    later = chance.choice(_positions_after(where))
    if target in ([NOTHING], [QUESTION]):
        return later
    game, _, saved = position(later)
    reading = parser_in(where).after(saved, " ".join(target))
    is_alone = game is FOXTROT or set(saved) < set(reading.draft)
    return later if is_alone and not reading.any_refused else None


@cache
def _positions_after(board):
    return [name for name in SAVED if name.startswith(board)][:_DRAFTS_BORROWED]


def _in_braces(message):
    before = (message.text[: word.start + 1].rpartition("\n")[2] for word in message.words)
    return [text.rfind("{") > text.rfind("}") for text in before]


def _target(where, label, tokens):
    if label in ("ASK", "REFUSE"):
        return [UNSURE]
    if label in (NOTHING, QUESTION):
        return [label]
    game, _, saved = position(where)
    if saved or (game is FOXTROT and _copies(where, label.split("; "), tokens)):
        return _amendment(where, label, tokens)
    target = Target(label, tokens, partial(_effect, where, (), ""))
    return target.words_of(target.cut_down())


def _amendment(where, label, tokens):
    """Edits to the saved orders, and then new orders. If none can be found, the bot should ask."""
    saved, parser = position(where)[2], parser_in(where)
    orders = [each for each in re.split(r"; |\n", label) if not each.startswith(FINISHED)]
    wanted = parser.after(() if where == "second" else saved, "; ".join(orders)).draft
    if not orders or parser.effect(wanted) == parser.effect(saved):
        return [NOTHING]
    for edits, new in _attempts(where, orders, wanted, tokens):
        drafts = parser.edited(saved, edits) if edits else [saved]
        if len(drafts) != 1:
            continue
        after_the_edits = partial(_effect, where, saved, parser.change(saved, drafts[0]))
        target = Target("; ".join(new), tokens, after_the_edits)
        parts = [edit.words for edit in edits] + ([target.words_of(target.cut_down())] if new else [])
        if target.wanted == [parser.effect(wanted)] and [NO_OPINION] not in parts:
            return [word for part in parts for word in (";", *part)][1:]
    return [UNSURE]


def _attempts(where, orders, wanted, tokens):
    """Edits and orders that might give the wanted draft, the most natural first."""
    game, view, saved = position(where)
    if game is FOXTROT:
        search = foxtrot_edits.Search(
            parser_in(where), saved, wanted, tokens, is_set_up=not view.position.turn
        )
        edits, new = search.edits_and_orders(orders) if saved else ([], orders)
        yield from ((copies + edits, rest) for copies, rest in _copies(where, new, tokens))
        yield from ((edits, new), ([], orders))
        return
    new = [each for each in orders if not each.startswith("remove")]
    label_lines = dict(zip(range(len(wanted), 0, -1), reversed(new), strict=False))
    search = partial(fortress_edits.Search, view, saved, wanted, tokens)
    yield search(may_infer_units=False).edits_and_orders(label_lines)
    if new == orders and where != "second":
        yield [], orders
    if found := re.search(r"attack (.+) with .*, (nobody advances|advance .*)", orders[-1]):
        yield from (([], [f"{found[2]} into {found[1]}"]), ([], [found[2]]))
    yield search(may_infer_units=True).edits_and_orders(label_lines)


def _copies(where, orders, tokens):
    """Edits that copy one platoon's manners to another, with what is left of the orders. None, or one such pair."""
    _, view, saved = position(where)
    if not view.position.turn:
        return []
    edits, rest = foxtrot_edits.with_manners_copied(parser_in(where).effect(saved), orders, tokens)
    return [(edits, rest)] if edits else []


@lru_cache(maxsize=20_000)
def _effect(where, draft, first, orders):
    parser, orders = parser_in(where), "; ".join(filter(None, [first, orders]))
    found = parser.after(draft, orders)
    return None if found.any_refused or (orders and not found.answers) else [parser.effect(found.draft)]
