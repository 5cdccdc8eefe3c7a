"""The words of an order (rules 3.1, 3.5 and 3.6), and what a run of them asks for."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from engine.foxtrot.hexes import label
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import COMBAT_NAMES
from engine.text import closest, quoted
from sealed_orders_compat.foxtrot_tokens import MOVE_VERBS, Refusal, Token, unknown

Parts = dict[str, Any]  # some of target, speed, formation and combat; a named target is still its name

_MEANINGS: dict[tuple[str, str], str] = {
    (
        "target",
        "hold",
    ): "hold|holds|holding|hold position|hold positions|hold ground|stay|stay put|stop|wait|stand",
    ("target", "hill"): "hill|hold hill|hold the hill",
    ("target", "flag"): "flag",
    ("target", "exit"): "exit|east edge|off map|off board",
    (
        "target",
        "enemy cp",
    ): "enemy cp|enemy command post|enemy base|enemy hq|their cp|enemy's cp|enemy's command post",
    ("target", "own cp"): "own cp|own command post|own base|own hq|our cp|my cp|home|our own cp|my own cp",
    ("speed", "tactical"): "tactical|tactically|tac|tact|slow|slowly",
    ("speed", "strategic"): "strategic|strategically|strat|str|fast|quickly",
    ("formation", "line"): "line|line abreast",
    ("formation", "column"): "column|col",
    ("formation", "box"): "box",
    ("combat", "engage_at_will"): "engage at will|engage|fire at will|at will|eaw|ew",
    ("combat", "halt_and_engage"): "halt and engage|halt engage|halt then engage|stop and engage|hae|he",
    ("combat", "return_fire"): "return fire|returning fire|rf",
    ("combat", "halt_and_return_fire"): "halt and return fire|halt return fire|halt and return|halt return|"
    "stop and return fire|halt and rf|halt rf|harf|hrf|hr",
    ("combat", "evade"): "evade|evade engagement|evading|evasive|evasion|avoid combat",
}
PHRASES = {
    tuple(words.split()): meaning
    for meaning, spellings in _MEANINGS.items()
    for words in spellings.split("|")
}
FILLER = frozenset(
    [
        "a",
        "advance",
        "and",
        "as",
        "at",
        "attack",
        "capture",
        "combat",
        "do",
        "drive",
        "for",
        "form",
        "formation",
        "forming",
        "get",
        "go",
        "hex",
        "head",
        "in",
        "into",
        "march",
        "move",
        "moves",
        "moving",
        "on",
        "onto",
        "order",
        "orders",
        "please",
        "pls",
        "plz",
        "thanks",
        "thx",
        "now",
        "ok",
        "okay",
        "pace",
        "send",
        "use",
        "using",
        "guard",
        "defend",
        "proceed",
        "speed",
        "take",
        "target",
        "the",
        "then",
        "to",
        "toward",
        "towards",
        "up",
        "with",
    ]
)
_NEGATIONS = frozenset(
    [
        "not",
        "no",
        "don't",
        "dont",
        "never",
        "without",
        "except",
        "avoid",
        "cannot",
        "can't",
        "won't",
        "unless",
        "if",
    ]
)
_FIGHTING = ("shoot", "fight", "fir", "engag", "attack", "contact")
_UNCLEAR = {
    ("halt",): ("`halt` could mean stay put (`hold`) or Halt and Engage.", "halt and engage"),
    ("hold", "fire"): ("`hold fire` could mean `return fire` or `evade`.", ""),
    ("cp",): ("Say which command post: `enemy cp` or `own cp`.", "enemy cp"),
    ("command", "post"): ("Say which command post: `enemy cp` or `own cp`.", ""),
    ("fire",): ("`fire` could mean `engage` or `return fire`.", ""),
}
_WORDS = sorted(
    {word for phrase in PHRASES for word in phrase if len(word) > 2} | {"move", "formation", "platoon"}
)
_LONGEST = max(map(len, PHRASES))
_PLURALS = {"target": "targets", "speed": "speeds", "formation": "formations", "combat": "combat parameters"}


def parts_of(tokens: Sequence[Token]) -> Parts:
    """What an order asks for, in any order of words. Raises Refusal rather than guess."""
    words = [token for token in tokens if token.kind != "mark" or token.text == "and"]
    # A comma ends these words: `stop, and return fire` is two parts, where `stop and return fire` is one.
    alone = {word for word, after in pairwise(tokens) if word.text in ("stop", "hold") and after.text == ","}
    parts: Parts = {}
    index = 0
    while index < len(words):
        token = words[index]
        size, meaning = (1, PHRASES[token.text,]) if token in alone else _meaning_at(words, index)
        index += size
        if meaning:
            part, value = meaning
            if parts.setdefault(part, value) != value:
                both = f"{_spoken(parts[part])} and {_spoken(value)}"
                raise Refusal(
                    f"It has two {_PLURALS[part]}, {both}. Give one.",
                    " " if size == 1 else "",
                    token,
                    whole=True,
                )
    if not parts:
        raise Refusal("It gives no target, speed, formation or combat parameter.")
    return parts


def _meaning_at(words: Sequence[Token], index: int) -> tuple[int, tuple[str, Any] | None]:
    token = words[index]
    ahead = tuple(word.text for word in words[index : index + _LONGEST])
    for size in range(len(ahead), 0, -1):
        if ahead[:size] in _UNCLEAR:
            raise Refusal(*_UNCLEAR[ahead[:size]], at=token, whole=True)
        if ahead[:size] == ("return",) and ahead[1:2] in (("to",), ("home",)):
            return 1, None
        if ahead[:size] in PHRASES:
            return size, PHRASES[ahead[:size]]
    if token.hex is not None:
        return 1, ("target", token.hex)
    if len(ahead) > 1 and all(word.isdecimal() and len(word) == 2 for word in ahead[:2]):
        return 2, ("target", int(ahead[0] + ahead[1]))
    if token.text in FILLER:
        return 1, None
    raise _not_a_word(token, ahead)


def _not_a_word(token: Token, ahead: tuple[str, ...]) -> Refusal:
    if token.text in ("except", "but", "apart", "excluding", "besides"):
        return Refusal(
            "I can't leave platoons out. Name the ones you mean, like `A, B and D: hold`.",
            at=token,
            whole=True,
        )
    if len(token.text) == 1 and token.text.upper() in LETTERS:
        return Refusal(
            f"It mentions {token.text.upper()} Platoon too. Give each platoon's order on its own line.",
            at=token,
        )
    if token.text in _NEGATIONS:
        about_orders = (
            token.text in ("if", "unless")
            or any(word in _WORDS or word in FILLER for word in ahead[1:2])
            or any(word.startswith(_FIGHTING) for word in ahead[1:])
        )
        reason = (
            f"I can't follow an order with {quoted(token.text)} in it. Say only what the platoon should do"
        )
        staying = any(word in (*MOVE_VERBS, "moving") for word in ahead[1:2])
        advice = "to stay put, use `hold`" if staying else "to avoid fighting, use `evade` or `return fire`"
        return Refusal(f"{reason}; {advice}.", at=token, whole=about_orders)
    if token.kind == "tank":
        return Refusal("Orders go to a whole platoon, not one tank.", token.text[0].upper(), token)
    if token.kind == "number":
        return Refusal(f"{quoted(token.text, 20)} is not a hex. Give column then row, like `0804`.", at=token)
    if token.text == "return":
        return Refusal("`return` could mean `return fire` or a move back.", "return fire", token)
    if token.kind == "slip":
        return unknown(token, token.text.replace("o", "0"), "")
    suggestion = None if token.text in _WORDS else closest(token.text, _WORDS)
    return unknown(token, suggestion, "An order has a hex, a speed, a formation and a combat parameter.")


def _spoken(value: Any) -> str:
    return label(value) if isinstance(value, int) else str(COMBAT_NAMES.get(value, value))
