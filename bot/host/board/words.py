"""Text for a page, which its front lays out."""

import re

from bot.host.core.host import Host
from bot.host.messages import marks
from engine.text import literal

TIME = re.compile("\ue003([0-9]{1,11})\ue003")  # in seconds, for the reader's own clock


class Words:
    """Prose, as the games and notices write it."""

    def __init__(self, text: str = "") -> None:
        self.text = text


_STYLE = marks.Style(
    name=lambda seat: literal(seat.name or ""),
    ping=lambda seat: literal(seat.name or ""),
    link=lambda game: "the game's thread",
    text=literal,
    time="\ue003{}\ue003".format,
    from_now="\ue003{}\ue003".format,
)


async def filled_in(host: Host, text: str) -> Words:
    return Words((await marks.filled_in(host, text, _STYLE))[0])
