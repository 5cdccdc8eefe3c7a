"""Discord's forms. Like a button, each is read from its id, and so survives a restart."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.chat.custom_ids import custom_id
from bot.chat.layout import clipped
from bot.host.core.notices import Button
from bot.host.inbound.buttons import Form
from bot.host.play import dispatches
from bot.host.umpire.forms import Field

_LONGEST_ON_ONE_LINE = 300


async def show_orders_form(interaction: discord.Interaction, form: Form) -> None:
    hint = "End with “ready” when you have finished. Leave it empty to see your card."
    field, button = (
        Field("orders", "Your secret orders", hint, 4000),
        Button("", "write", form.game, form.step),
    )
    await show(interaction, form.title, button, [field], required=False, example=form.example)


async def show_reply_form(interaction: discord.Interaction, button: Button) -> None:
    field = Field("text", "Your reply", "It is a message, and not an order.", dispatches.LONGEST)
    await show(interaction, f"Game #{button.game} · Dispatch", button, [field])


async def show(
    interaction: discord.Interaction,
    title: str,
    button: Button,
    fields: Iterable[Field],
    required: bool = True,
    example: str = "",
) -> None:
    modal = discord.ui.Modal(title=clipped(title, 45), custom_id=custom_id(button))
    for field in fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.key,
            style=discord.TextStyle.paragraph
            if field.most > _LONGEST_ON_ONE_LINE
            else discord.TextStyle.short,
            default=field.default or None,
            placeholder=clipped(example, 100) or None,
            required=required,
            max_length=field.most,
        )
        modal.add_item(discord.ui.Label(text=field.label, description=field.hint, component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


def typed_into(data: Any) -> dict[str, str]:
    fields = [label["component"] for label in data["components"]]
    return {field["custom_id"]: str(field.get("value") or "") for field in fields}
