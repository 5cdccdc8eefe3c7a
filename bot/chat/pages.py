"""A notice as Discord messages: within its limits, with users' text kept as text."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.chat.custom_ids import custom_id
from bot.host.community import standings
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import Attachment, BoardRef, Button, Notice
from bot.host.messages import drawing, marks, pictures
from engine.protocol import SettingError

PAGE = 2000
CARD_COLOUR = 0xE0B040
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def size(text: str) -> int:
    """Emoji may count as two characters, so they are counted that way."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", errors="ignore") + "…"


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
)
_CARD_STYLE = replace(_STYLE, ping=_STYLE.name)  # phones show mentions in embeds as bare numbers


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


@dataclass
class Page:
    """One message."""

    content: str
    called: list[int] = field(default_factory=list)
    embed: discord.Embed | None = None
    buttons: tuple[Button, ...] = ()
    picture: Attachment | None = None
    files: tuple[Attachment, ...] = ()  # after the picture

    def arguments(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.called if f"<@{user_id}>" in self.content]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=users or False, replied_user=False
        )
        arguments: dict[str, Any] = {"content": self.content, "allowed_mentions": mentions}
        if self.embed:
            arguments["embed"] = self.embed
        if self.buttons:
            arguments["view"] = _view(self.buttons)
        files = (self.picture, *self.files) if self.picture else self.files
        if files:
            arguments["files"] = as_files(files)
        return arguments


def as_files(attachments: Iterable[Attachment]) -> list[discord.File]:
    return [discord.File(io.BytesIO(each.data), each.name, description=each.about) for each in attachments]


def _view(buttons: tuple[Button, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        if button.options:
            options = [
                discord.SelectOption(label=clipped(label, 100), value=token)
                for label, token in button.options
            ]
            view.add_item(
                discord.ui.Select(
                    custom_id=custom_id(button),
                    placeholder=clipped(button.label, 150),
                    options=options,
                    row=button.row,
                )
            )
        else:
            view.add_item(
                discord.ui.Button(
                    label=clipped(button.label, 80),
                    custom_id=custom_id(button),
                    style=_STYLES[button.tone],
                    row=button.row,
                )
            )
    view.stop()  # presses are read from their ids, so discord.py need not remember the view
    return view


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


async def pages_of(host: Host, notice: Notice) -> list[Page]:
    """The last page carries the pictures and the buttons."""
    text, called = await marks.filled_in(host, notice.text, _CARD_STYLE if notice.title else _STYLE)
    picture = None
    try:
        picture = await pictures.draw(host, notice.board) if notice.board else None
    except Exception as error:
        if isinstance(error, SettingError) or could_not_save(error):
            raise
        log_failure("drawing a board", error)  # the words matter more than the picture
        text += "\n-# I could not draw the board."
    if notice.title:
        card = discord.Embed(title=notice.title, description=text, colour=CARD_COLOUR)
        pages = [Page(" ".join(f"<@{user_id}>" for user_id in called), called, card)]
    else:
        pages = [Page(content, called) for content in split(text)]
    pages[-1] = replace(
        pages[-1],
        buttons=notice.buttons,
        picture=picture,
        files=(*await drawn_extras(host, notice.extras, notice.standings), *notice.files),
    )
    return pages
