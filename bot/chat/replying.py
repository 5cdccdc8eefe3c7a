"""Acknowledging an interaction, and showing its answer: in place of what was pressed, or as a new message."""

from functools import partial

import discord

from bot.chat.card_keeper import CardKeeper
from bot.chat.layout import Page, marker_of
from bot.chat.pages import pages_of
from bot.chat.transport import TRANSPORT_ERRORS, tried_again, with_files_if_allowed
from bot.host.core.logs import log
from bot.host.core.notices import Button, Notice

# In a DM, these are shown as in a server: they go away when dismissed, so that the card stays last.
ASIDES = (
    "orders",
    "dice",
    "proof",
    "film",
    "board",
    "words",
    "report",
    "briefing",
    "rules",
    "rule",
    "settings",
    "dispatches",
)
PAGE_TURNS = ("topic", "chapter", "help", "commands", "setting", "new")
_ALREADY_ACKNOWLEDGED = 40060


class Expired(Exception):
    """An interaction could not be acknowledged. Discord tells its user so, and nothing has been done."""


def in_place(button: Button) -> bool:
    """A receipt is here so that it comes as a new message, and not as an edit of the one that says "thinking"."""
    return button.in_panel or button.action in ("menu", "pick", "more", "answer", "receipt", *PAGE_TURNS)


async def acknowledge(interaction: discord.Interaction, in_place: bool = False, aside: bool = False) -> None:
    try:
        private = aside or interaction.guild_id is not None
        await tried_again(
            partial(interaction.response.defer, ephemeral=private, thinking=not in_place), pause=0.1
        )
    except TRANSPORT_ERRORS as error:
        code = getattr(error, "code", None)
        if code != _ALREADY_ACKNOWLEDGED:  # which is what a retry after a lost reply is told
            log.warning("Could not acknowledge an interaction (%s, code %s)", type(error).__name__, code)
            raise Expired from None
    interaction.extras |= {"in place" if in_place else "thinking": True, "aside": aside, "acknowledged": True}


async def send(interaction: discord.Interaction, notice: Notice, keeper: CardKeeper) -> None:
    pages, tag, pressed = await pages_of(keeper.host, notice), notice.card, interaction.message
    replaces = bool(interaction.extras.get("in place") and (tag or interaction.extras.get("turns the page")))
    if interaction.guild_id or not tag:
        await _show(interaction, pages, replaces)
        return
    user_id = interaction.user.id
    async with keeper.locks[user_id, tag.game]:
        if keeper.has_moved_on(user_id, tag):
            await _show(interaction, await pages_of(keeper.host, tag.remains), replaces)
            return
        if replaces and pressed:
            replaces = not await keeper.is_outdated(user_id, tag.game, pressed.id)
            pages[-1].marker = marker_of(pressed) if replaces else 0
        if sent := await _show(interaction, pages, replaces):
            await keeper.shown(user_id, tag, sent)


async def _show(
    interaction: discord.Interaction, pages: list[Page], replaces: bool
) -> discord.Message | None:
    """Gives the last message, unless the interaction had not been acknowledged."""
    sent: discord.Message | None = None
    for page in pages[-1:] if replaces else pages:
        sent = await with_files_if_allowed(page, partial(_show_page, interaction, replaces))
    return sent


async def _show_page(interaction: discord.Interaction, replaces: bool, page: Page) -> discord.Message | None:
    if replaces or interaction.extras.get("thinking"):
        sent = await tried_again(lambda: interaction.edit_original_response(**page.edit_arguments()), pause=1)
        interaction.extras["thinking"] = False
        return sent
    private = interaction.guild_id is not None or bool(interaction.extras.get("aside"))
    if interaction.response.is_done() or interaction.extras.get("acknowledged"):
        return await interaction.followup.send(ephemeral=private, silent=True, wait=True, **page.arguments())
    await interaction.response.send_message(ephemeral=private, **page.arguments())
    return None
