"""The words in a message that are meant for the host, not for the game."""

import re
from dataclasses import dataclass

from engine.text import closest, plain_lines

_SPELLINGS = {
    "ready": "ready|done|commit|end turn",
    "undo": "undo",
    "clear": "clear|clear all|clear orders|start again",
    "status": "status|show|show me|orders|show orders|my orders|draft|board|map|briefing|hand|my hand|cards|my cards",
    "help": "help|rules|hi|hello",
    "suggest": "suggest|suggestion|hint",
    "resign": "resign|i resign",
}
_KEYWORDS = {words: keyword for keyword, spellings in _SPELLINGS.items() for words in spellings.split("|")}
_CHAT = (
    r"(?:ok|okay|yes|yep|no|wait|sorry|oops|actually|and|then|yet|now|thanks|please|i'?m|i am|we'?re|all)\b"
)
_READY = re.compile(
    rf"(?:\b{_CHAT}[\s,!]+){{0,4}}\b(not |un-?)?ready\b(?!.made)(?:[\s,!]+(?!all\b){_CHAT}){{0,4}}[\s,;.:!]*",
    re.IGNORECASE,
)
_GAME = re.compile(r"(?:game\s*#?|g#?|#)\s?([1-9][0-9]{0,8})(?![\w-])[\s:;,.-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """A message, taken apart."""

    games: tuple[int, ...]  # those it names
    # In order: ("orders", text), ("misspelt", word), or a keyword and no text. Buttons and computer players
    # also give ("replace", text), ("choose", index) and ("lesson", how many orders were saved then).
    parts: tuple[tuple[str, str], ...]

    def has(self, keyword: str) -> bool:
        return any(kind == keyword for kind, _ in self.parts)

    @property
    def changes_anything(self) -> bool:
        return any(kind not in ("status", "help", "resign", "suggest") for kind, _ in self.parts)


def take_apart(text: str) -> Request:
    games: list[int] = []
    parts: list[tuple[str, str]] = []
    for line in plain_lines(text):
        if named := _GAME.match(line):
            games.append(int(named[1]))
            line = line[named.end() :]
        for kind, words in _parts_of(line):
            if kind == "orders" and parts and parts[-1][0] == "orders":
                parts[-1] = (kind, f"{parts[-1][1]}\n{words}")
            else:
                parts.append((kind, words))
    return Request(tuple(dict.fromkeys(games)), tuple(parts))


def _parts_of(line: str) -> list[tuple[str, str]]:
    word = line.lower().strip(" .!?/")
    if word in _KEYWORDS:
        return [(_KEYWORDS[word], "")]
    if len(word) < 7 and closest(word, ["ready"]):
        return [("misspelt", word)]
    parts = []
    # `ready` counts at either end of a line or between stops, and `not ready` anywhere.
    if (found := _READY.search(line)) and (found[1] or _stands_alone(line, found)):
        parts = [("unready" if found[1] else "ready", "")]
        line = f"{line[: found.start()]} {line[found.end() :]}"
    line = line.strip(" ,;")
    return [("orders", line), *parts] if line else parts


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    before = line[: found.start()].lower().split()[-1:]
    conditional = before in (["when"], ["if"], ["almost"], ["nearly"], ["be"], ["you"], ["quite"], ["get"])
    return not conditional and (found.end() == len(line) or found[0].rstrip()[-1] in ",;.:!")
