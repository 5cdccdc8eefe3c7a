"""/settings: how much a player is told, and how loudly."""

from bot.host.core.blocks import Gap, Heading, Text
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice
from db import people
from db.people import Preferences

_FULL_TEXT, _QUIET = 1, 2  # a button's value is the sum of those that it turns on


async def show(host: Host, user_id: int) -> Notice:
    async with host.db.transaction() as tx:
        chosen = await people.preferences(tx, user_id)
    text = "**Text: brief.** A card tells each turn in a few lines, and the rest is a tap away."
    if chosen.full_text:
        text = "**Text: full.** You get every order and every die in words. This suits a screen reader."
    buzz = "**Notifications: one a turn,** when it is your move."
    if chosen.quiet:
        buzz = (
            "**Notifications: only reminders.** Cards arrive silently, and I notify you only if you are late."
        )
    buttons = (
        _button("Brief Text" if chosen.full_text else "Full Text", not chosen.full_text, chosen.quiet),
        _button(
            "Notify Each Turn" if chosen.quiet else "Fewer Notifications", chosen.full_text, not chosen.quiet
        ),
    )
    return Notice.of(Heading("Your settings"), Text(text), Gap(), Text(buzz), buttons=buttons)


def _button(label: str, full_text: bool, quiet: bool) -> Button:
    return Button(label, "setting", 0, value=(_FULL_TEXT if full_text else 0) + (_QUIET if quiet else 0))


async def choose(host: Host, user_id: int, full_text: bool, quiet: bool = False) -> None:
    async with host.db.transaction() as tx:
        await people.set_preferences(tx, user_id, Preferences(full_text, quiet))


async def press(host: Host, user_id: int, value: int) -> Notice:
    await choose(host, user_id, bool(value & _FULL_TEXT), bool(value & _QUIET))
    return await show(host, user_id)
