"""A game's numbered rules, read from its page of the manual so that the two never differ."""

import re
from pathlib import Path

from engine.protocol import Chapter

_MANUAL = Path(__file__).parents[1] / "docs"
_SOURCE_MARK = re.compile(r"\*\*\[[A-Z]\??\]\*\* ?")
_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")
_RULE = re.compile(r"^- \*\*(\d+\.\d+)\*\* ", re.MULTILINE)


def chapters_in(page: str) -> tuple[Chapter, ...]:
    text = _LINK.sub(r"\1", _SOURCE_MARK.sub("", (_MANUAL / page).read_text(encoding="utf-8")))
    chapters = []
    for section in text.split("\n## ")[1:]:
        title, _, body = section.partition("\n")
        preamble, *parts = _RULE.split(body)
        entries = {title.partition(".")[0]: preamble} if preamble.strip() else {}
        entries |= dict(zip(parts[::2], parts[1::2], strict=True))
        chapters.append(Chapter(title, {number: _unwrapped(words) for number, words in entries.items()}))
    return tuple(chapters)


def _unwrapped(text: str) -> str:
    paragraphs = text.strip().split("\n\n")
    return "\n".join(_table(each) if each.startswith("|") else " ".join(each.split()) for each in paragraphs)


def _table(text: str) -> str:
    """A line for each row, since a chat message cannot hold a table."""
    heading, _, *rows = ([cell.strip() for cell in row.strip("|").split("|")] for row in text.splitlines())
    lines = []
    for first, *cells in rows:
        named = [f"{name.lower()}: {cell}" for name, cell in zip(heading[1:], cells, strict=True)]
        lines.append(f"• **{first}:** {'; '.join(named if len(cells) > 1 else cells)}")
    return "\n".join(lines)
