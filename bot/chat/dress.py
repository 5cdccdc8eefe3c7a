"""A notice as Discord messages: within its limits, with users' text kept as text."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, get_args

import discord

from bot.host import outbox, pictures
from bot.host.community import standings
from bot.host.host import Host, StorageFault, log_failure
from bot.host.notices import Action, Attachment, BoardRef, Button, Notice
from bot.host.outbox import Game, Seat
from engine.protocol import SettingError

PAGE = 2000
CARD_COLOUR = 0xE0B040
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
_CUSTOM_ID = re.compile(r"so:([a-z-]+):([0-9]{1,15}):([0-9]{1,15}):([0-9]{1,15}):(\w*)")


def custom_id(button: Button) -> str:
    return f"so:{button.action}:{button.game}:{button.step}:{button.value}:{button.kind}"


def button_from(identifier: str) -> Button | None:
    found = _CUSTOM_ID.fullmatch(identifier)
    if not found or found[1] not in get_args(Action):
        return None
    action: Any = found[1]
    return Button("", action, int(found[2]), int(found[3]), int(found[4]), kind=found[5])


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


def _link(game: Game) -> str:
    return f"<#{game.thread_id or game.channel_id}>"


def _name(seat: Seat) -> str:
    return as_text(seat.name or "")


_STYLE = outbox.Style(
    _name,
    lambda seat: f"<@{seat.user_id}>",
    _link,
    as_text,
    "<t:{0}:f> (<t:{0}:R>)".format,
    "<@&{}>".format,
    "<#{}>".format,
)
_CARD_STYLE = replace(_STYLE, ping=_name)  # phones show mentions in embeds as bare numbers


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
    picture: outbox.Picture | None = None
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
        files = [*([_attached(self.picture)] if self.picture else []), *self.files]
        if files:
            arguments["files"] = as_files(files)
        return arguments


def as_files(attachments: Iterable[Attachment]) -> list[discord.File]:
    return [discord.File(io.BytesIO(each.data), each.name, description=each.about) for each in attachments]


def _attached(picture: outbox.Picture) -> Attachment:
    return Attachment(picture.name, picture.alt, picture.png)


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


async def drawn_extras(host: Host, refs: Iterable[BoardRef]) -> list[Attachment]:
    found = []
    for ref in refs:
        try:
            if picture := await (
                standings.picture(host, ref.step) if ref.kind == "league" else pictures.make(host, ref)
            ):
                found.append(_attached(picture))
        except Exception as error:
            log_failure(f"drawing a {ref.kind}", error)
    return found


async def pages_of(host: Host, notice: Notice) -> list[Page]:
    """The last page carries the pictures and the buttons."""
    text, called = await outbox.filled_in(host, notice.text, _CARD_STYLE if notice.title else _STYLE)
    picture = None
    try:
        picture = await outbox.draw(host, notice.board) if notice.board else None
    except (SettingError, StorageFault):
        raise
    except Exception as error:  # the words matter more than the picture
        log_failure("drawing a board", error)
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
        files=(*await drawn_extras(host, notice.extras), *notice.files),
    )
    return pages
