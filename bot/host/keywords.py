"""The words in a message that are meant for the host, not for the game."""

import re
from dataclasses import dataclass

from engine.text import plain_lines

_SPELLINGS = {
    "ready": "ready|i'm ready|im ready|i am ready|done|commit|end turn",
    "unready": "not ready|unready|un-ready|i'm not ready|im not ready|i am not ready",
    "undo": "undo",
    "clear": "clear|clear all|clear orders|start again",
    "status": "status|show|orders|show orders|my orders|draft|board|map|briefing",
    "help": "help|rules|hi|hello",
    "resign": "resign|i resign",
}
_KEYWORDS = {words: keyword for keyword, spellings in _SPELLINGS.items() for words in spellings.split("|")}
_AT_END = re.compile(r"[\s,;.]+(?:and |then )?((?:i'?m |i am )?(?:not |un-?)?ready)[\s.!]*$", re.IGNORECASE)
_AT_START = re.compile(r"(ready)\s*[,;.:!]+\s*", re.IGNORECASE)
_GAME = re.compile(r"(?:game\s*#?|g#?|#)\s?([1-9][0-9]{0,8})(?![\w-])[\s:;,.-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """A message, taken apart."""

    game_id: int | None
    parts: tuple[tuple[str, str], ...]  # in order: ("orders", text), or a keyword and no text

    def has(self, keyword: str) -> bool:
        return any(kind == keyword for kind, _ in self.parts)

    @property
    def changes_anything(self) -> bool:
        return any(kind not in ("status", "help", "resign") for kind, _ in self.parts)


def take_apart(text: str) -> Request:
    game_id = None
    parts: list[tuple[str, str]] = []
    for index, line in enumerate(plain_lines(text)):
        named = _GAME.fullmatch(line) if index else _GAME.match(line)
        if named and game_id is None:
            game_id, line = int(named[1]), line[named.end() :]
        keyword = _KEYWORDS.get(line.lower().strip(" .!?/"))
        if not keyword and (found := _AT_END.search(line[-40:]) or _AT_START.match(line)):
            line = line.removeprefix(found[0]) if found.re is _AT_START else line.removesuffix(found[0])
            keyword = _KEYWORDS.get(found[1].lower(), "unready")
        elif keyword:
            line = ""
        if line and parts and parts[-1][0] == "orders":
            parts[-1] = ("orders", f"{parts[-1][1]}\n{line}")
        elif line:
            parts.append(("orders", line))
        if keyword:
            parts.append((keyword, ""))
    return Request(game_id, tuple(parts))
