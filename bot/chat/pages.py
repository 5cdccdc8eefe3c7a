"""A notice as Discord messages: within its limits, with users' text kept as text."""

import re
from collections.abc import Iterable

from bot.chat.layout import DIVIDER, Page, size
from bot.host.community import standings
from bot.host.core.blocks import Block, Divider, Heading, prose
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import Attachment, BoardRef, Notice
from bot.host.messages import drawing, marks, pictures
from engine.protocol import SettingError

PAGE = 2000
_MOST_IN_CARD = 3900  # of Discord's 4,000 for all of a message's components


def as_text(name: str) -> str:
    """A name in which no Markdown, mention or link takes effect."""
    printable = "".join(char for char in name if char.isprintable())
    return re.sub(r"([\\*_~`|<>\[\]()#:-])", r"\\\1", printable).replace("@", "@\u200b")


_STYLE = marks.Style(
    name=lambda seat: as_text(seat.name or ""),
    ping=lambda seat: f"<@{seat.user_id}>",
    link=lambda game: f"<#{game.thread_id or game.channel_id}>",
    text=as_text,
    time="<t:{0}:f> (<t:{0}:R>)".format,
    role="<@&{}>".format,
    channel="<#{}>".format,
    from_now="<t:{}:R>".format,
)


def split(text: str) -> list[str]:
    """Pages that break between paragraphs where they can, and otherwise between lines."""
    pages = [""]
    for paragraph in text.split("\n\n"):
        pieces = [paragraph] if size(paragraph) <= PAGE else paragraph.split("\n")
        for index, piece in enumerate(pieces):
            joined = pages[-1] + ("\n" if index else "\n\n") + piece if pages[-1] else piece
            if size(joined) <= PAGE:
                pages[-1] = joined
            else:
                width = PAGE if size(piece) <= PAGE else PAGE // 2
                pages += [piece[start : start + width] for start in range(0, len(piece), width)]
    return [page.strip() for page in pages if page.strip()]


async def drawn_extras(host: Host, refs: Iterable[BoardRef], league_id: int = 0) -> list[Attachment]:
    """The pictures that a message can do without, so one that fails is left out."""
    found = []
    for ref in refs:
        try:
            if picture := await pictures.draw(host, ref):
                found.append(picture)
        except Exception as error:
            log_failure(f"drawing a {ref.kind}", error)
    try:
        if league_id:
            found.append(drawing.attached(await standings.picture(host, league_id)))
    except Exception as error:
        log_failure("drawing a league", error)
    return found


def _markdown(blocks: Iterable[Block], boxed: bool) -> str:
    lines = []
    for block in blocks:
        if isinstance(block, Divider):
            lines.append(DIVIDER)
        else:
            lines.append(f"**{block.text}**" if boxed and isinstance(block, Heading) else prose([block]))
    return "\n".join(lines)


async def pages_of(host: Host, notice: Notice) -> list[Page]:
    """A notice with a heading is a card, in a box. The last page carries the pictures and the buttons."""
    blocks = notice.content
    boxed = bool(notice.title or notice.blocks) and any(isinstance(block, Heading) for block in blocks[:1])
    text, called = await marks.filled_in(host, _markdown(blocks, boxed), _STYLE)
    picture = None
    try:
        picture = await pictures.draw(host, notice.board) if notice.board else None
    except Exception as error:
        if isinstance(error, SettingError) or could_not_save(error):
            raise
        log_failure("drawing a board", error)  # the words matter more than the picture
        text += "\n-# I could not draw the board."
    heading, _, body = text.partition("\n") if boxed else ("", "", text)
    contents = [body] if boxed and size(text) <= _MOST_IN_CARD else split(body)
    *earlier, last = [Page(content, called) for content in contents]
    last.heading, last.box = heading, notice.tone if boxed else None
    last.buttons, last.picture = notice.buttons, picture
    last.files = (*await drawn_extras(host, notice.extras, notice.standings), *notice.files)
    return [*earlier, last]
