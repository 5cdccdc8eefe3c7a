"""The host's answers as JSON. Words go as runs of plain text, so nothing that a user wrote can become markup."""

from collections.abc import Iterator
from typing import Any

import msgspec
from aiohttp import web
from markdown_it import MarkdownIt

from bot.host.board.words import TIME, Words
from bot.host.core.blocks import Example, Gap, blocks_in

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
_WORTH_SQUEEZING = 2000


def _runs(line: str) -> Iterator[tuple[str, str]]:
    """Each is a style and its text."""
    styles = [""]
    for token in _MARKDOWN.parseInline(line)[0].children or ():
        if token.type == "code_inline":
            yield "code", token.content
        elif token.nesting:
            styles = [*styles, token.tag] if token.nesting > 0 else styles[:-1]
        else:
            for index, text in enumerate(TIME.split(token.content)):
                yield "time" if index % 2 else styles[-1], text


def _laid_out(words: Any) -> list[tuple[str, list[tuple[str, str]]]]:
    assert isinstance(words, Words)
    return [
        (
            type(block).__name__.lower(),
            [("", block.text)] if isinstance(block, Example) else list(_runs(block.text)),
        )
        for block in blocks_in(words.text)
        if block.text or isinstance(block, Gap)
    ]


def as_json(value: Any, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value, enc_hook=_laid_out)
    response = web.Response(body=body, status=status, content_type="application/json")
    if len(body) > _WORTH_SQUEEZING:
        response.enable_compression()
    return response


def refusal(status: int, words: Words | str) -> web.Response:
    return as_json({"error": Words(words) if isinstance(words, str) else words}, status)
