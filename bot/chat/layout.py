"""One Discord message, laid out in components, and what can be read back from one."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Any

import discord
from discord import ui

from bot.chat.custom_ids import button_from, custom_id
from bot.host.core.notices import Attachment, Button, Tone

DIVIDER = "\ue002"  # stands in a page's text where a line is drawn
CARD_COLOUR = 0xE0B040
_ACCENTS: dict[Tone, int] = {"plain": CARD_COLOUR, "main": 0x5865F2, "go": 0x2E9E5B, "danger": 0xD83C3E}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
_IN_ROW = 5
_FIRST_MARKER = 1000  # Discord numbers components from 1 where we do not


def size(text: str) -> int:
    """Emoji may count as two characters, so they are counted that way."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", errors="ignore") + "…"


@dataclass
class Page:
    content: str
    called: list[int] = field(default_factory=list)
    buttons: tuple[Button, ...] = ()
    picture: Attachment | None = None
    files: tuple[Attachment, ...] = ()  # after the picture
    heading: str = ""  # above the picture
    box: Tone | None = None  # a card is in a box with a coloured edge
    marker: int = 0

    def arguments(self) -> dict[str, Any]:
        """For sending it."""
        users = [discord.Object(user_id) for user_id in self.called if f"<@{user_id}>" in self.content]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=users or False, replied_user=False
        )
        arguments: dict[str, Any] = {"view": self._view(), "allowed_mentions": mentions}
        if self._attachments:
            arguments["files"] = as_files(self._attachments)
        return arguments

    def edit_arguments(self) -> dict[str, Any]:
        """For putting it in place of a message, which an earlier release may have sent as text."""
        arguments = self.arguments()
        files = arguments.pop("files", [])
        return arguments | {"attachments": files, "content": None, "embeds": []}

    def without_files(self) -> "Page":
        what = "picture" if self.picture else "file"
        note = f"-# Discord would not take the {what}. `/game board text:True` gives the board in words."
        return replace(self, content=f"{self.content}\n{note}", picture=None, files=())

    @property
    def _attachments(self) -> tuple[Attachment, ...]:
        return (self.picture, *self.files) if self.picture else self.files

    def _view(self) -> ui.LayoutView:
        images = [each for each in self._attachments if each.name.endswith((".png", ".webp"))]
        gallery: list[ui.Item[Any]] = [  # one for each, since Discord crops pictures that share a gallery
            ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{each.name}", description=each.about))
            for each in images
        ]
        words: list[ui.Item[Any]] = []
        for section in filter(None, map(str.strip, self.content.split(DIVIDER))):
            words += [ui.Separator(), ui.TextDisplay(section)] if words else [ui.TextDisplay(section)]
        items = [ui.TextDisplay(self.heading), *gallery, *words] if self.heading else [*words, *gallery]
        items += [ui.File(f"attachment://{each.name}") for each in self._attachments if each not in images]
        items += [ui.ActionRow(*map(_control, row)) for row in _rows(self.buttons)]
        if self.box:
            items = [ui.Container(*items, accent_colour=_ACCENTS[self.box])]
        items[0].id = self.marker or None
        view = ui.LayoutView(timeout=None)
        for item in items:
            view.add_item(item)
        view.stop()  # presses are read from their ids, so discord.py need not remember the view
        return view


def as_files(attachments: Iterable[Attachment]) -> list[discord.File]:
    return [discord.File(io.BytesIO(each.data), each.name, description=each.about) for each in attachments]


def _rows(buttons: Iterable[Button]) -> list[list[Button]]:
    """A list has a row to itself."""
    rows: list[list[Button]] = []
    for button in buttons:
        last = rows[-1] if rows else []
        if (
            last
            and len(last) < _IN_ROW
            and last[0].row == button.row
            and not (button.options or last[0].options)
        ):
            last.append(button)
        else:
            rows.append([button])
    return rows


def _control(button: Button) -> ui.Item[Any]:
    if button.url:
        return ui.Button(label=button.label, url=button.url)
    if not button.options:
        return ui.Button(
            label=clipped(button.label, 80), custom_id=custom_id(button), style=_STYLES[button.tone]
        )
    options = [
        discord.SelectOption(label=clipped(label, 100), value=token, description=clipped(about, 100) or None)
        for (label, token), about in zip(button.options, chain(button.details, repeat("")), strict=False)
    ]
    return ui.Select(custom_id=custom_id(button), placeholder=clipped(button.label, 150), options=options)


def marker_for(post_id: int, page: int) -> int:
    """The id of a post's first component, by which it is known in a channel. Discord allows 31 bits."""
    return _FIRST_MARKER + (16 * post_id + page % 16) % (2**31 - _FIRST_MARKER)


def marker_of(message: discord.Message) -> int:
    first = getattr(next(iter(message.components), None), "id", None) or 0
    return first if first >= _FIRST_MARKER else 0


def _within(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from _within(getattr(component, "children", ()))


def buttons_of(message: discord.Message) -> list[Button]:
    identifiers = [getattr(item, "custom_id", None) or "" for item in _within(message.components)]
    return [button for identifier in identifiers if (button := button_from(identifier))]
