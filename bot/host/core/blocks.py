"""The parts that a notice is made of. Each front lays them out in its own way.

Within a block, words may have `**emphasis**` and `` `code` ``, as the games write them.
"""

import re
from collections.abc import Iterable

from msgspec import Struct


class _Block(Struct, frozen=True, tag=True):
    text: str = ""


class Heading(_Block, frozen=True):
    pass


class Text(_Block, frozen=True):
    pass


class Note(_Block, frozen=True):
    """Small print."""


class Example(_Block, frozen=True):
    """Something to copy."""


class Gap(_Block, frozen=True):
    """The space between paragraphs."""


class Divider(_Block, frozen=True):
    pass


Block = Heading | Text | Note | Example | Gap | Divider

_PIECE = re.compile(r"```\n(?P<example>.*?)\n```(?:\n|\Z)|(?P<line>[^\n]*)(?:\n|\Z)", re.DOTALL)


def blocks_in(text: str) -> list[Block]:
    """Prose, as the games and short notices write it."""
    blocks: list[Block] = []
    for piece in _PIECE.finditer(text):
        line = piece["line"]
        if line is None:
            blocks.append(Example(piece["example"]))
        elif line.startswith(("## ", "-# ")):
            blocks.append(Heading(line[3:]) if line[0] == "#" else Note(line[3:]))
        elif piece[0]:
            blocks.append(Text(line) if line else Gap())
    return blocks


def prose(blocks: Iterable[Block]) -> str:
    """The reverse of `blocks_in`."""
    lines = []
    for block in blocks:
        if isinstance(block, Example):
            lines.append(f"```\n{block.text}\n```")
        else:
            mark = {Heading: "## ", Note: "-# "}.get(type(block), "")
            lines += [mark + line for line in block.text.split("\n")]
    return "\n".join(lines)
