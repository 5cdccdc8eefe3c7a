"""Cutting a card's words down until it fits a phone's screen. All that is cut stays a tap away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from textwrap import wrap

from bot.host.core.blocks import Block, Divider, Note
from bot.host.core.notices import MARK, Button

# As measured on a card 275 pixels wide: the letters in a row of text, and its height.
_TEXT_ROW, _SMALL_ROW = (34, 22), (40, 19)
_DIVIDER, _BUTTON_ROW, _WIDTH = 17, 44, 283
_FEWEST_ORDERS = 5


@dataclass(frozen=True)
class Cuts:
    no_prompt: bool = False
    small_news: bool = False
    small_orders: bool = False
    short_news: bool = False
    no_news: bool = False
    hidden_orders: int = 0  # counted from the first
    no_outlook: bool = False  # nor the score
    no_menu: bool = False


def ever_deeper(orders: int, keep_news: bool, asking: bool = False) -> Iterator[Cuts]:
    cuts = Cuts()
    yield cuts
    yield (cuts := replace(cuts, no_prompt=True))
    yield (cuts := replace(cuts, small_news=True))
    yield (cuts := replace(cuts, small_orders=True))
    if not keep_news:
        yield (cuts := replace(cuts, short_news=True))
        yield (cuts := replace(cuts, no_news=True))
    for hidden in range(2, orders - _FEWEST_ORDERS + 1):
        yield (cuts := replace(cuts, hidden_orders=hidden))
    if asking:  # a question, or the answer to one, matters more just now
        yield (cuts := replace(cuts, no_outlook=True))
    if cuts.hidden_orders:  # the list is cut short already, so it may as well be shorter
        for hidden in range(cuts.hidden_orders + 1, orders - 1):
            yield (cuts := replace(cuts, hidden_orders=hidden))
    if asking:
        yield replace(cuts, no_menu=True)
    elif not keep_news:
        yield replace(cuts, no_outlook=True)


def height(blocks: Iterable[Block], buttons: Sequence[Button]) -> int:
    """About how many pixels they take."""
    return sum(map(_height_of, blocks)) + _BUTTON_ROW * _rows_of(buttons)


@lru_cache(maxsize=256)  # each cut measures the same blocks again
def _height_of(block: Block) -> int:
    if isinstance(block, Divider):
        return _DIVIDER
    letters, pixels = _SMALL_ROW if isinstance(block, Note) else _TEXT_ROW
    shown = re.sub(r"[*`~]", "", MARK.sub("in 23 hours", block.text))
    return pixels * sum(len(wrap(line, letters)) for line in shown.split("\n"))


def _rows_of(buttons: Sequence[Button]) -> int:
    """A row that is too wide for the screen wraps."""
    rows, used, last = 0, 0, None
    for button in buttons:
        width = _WIDTH if button.options else 32 + round(7.6 * len(button.label))
        if button.row != last or used + width > _WIDTH:
            rows, used = rows + 1, 0
        used, last = used + width, button.row
    return rows
