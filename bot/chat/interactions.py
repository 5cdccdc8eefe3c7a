"""Answering slash commands, buttons and the orders form. Every answer is private."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.chat.courier import Courier
from bot.chat.dress import button_from, clipped, custom_id, pages_of
from bot.host import buttons, mail
from bot.host.host import Host, Person, Place, log, log_failure
from bot.host.notices import Button, Notice, Refused
from engine.protocol import SettingError

_FAILED = "Something went wrong on my side. `/game status` shows what is saved. Please try again."


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name)


def place(interaction: discord.Interaction) -> Place:
    return Place(interaction.guild_id, interaction.channel_id or 0)


class Desk:
    def __init__(self, host: Host, courier: Courier) -> None:
        self.host, self.courier = host, courier

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction, defer: bool = True) -> AsyncIterator[None]:
        """Acknowledge at once, then turn any refusal or failure into a reply. A form cannot follow a defer."""
        try:
            if defer:
                await interaction.response.defer(ephemeral=interaction.guild_id is not None, thinking=True)
            try:
                yield
            except Refused as refusal:
                await self.reply(interaction, refusal.notice)
            except SettingError as error:
                await self.reply(interaction, Notice(str(error)))
            except discord.HTTPException:
                raise
            except Exception as error:
                log_failure("answering an interaction", error)
                await self.reply(interaction, Notice(_FAILED))
        except discord.HTTPException as error:
            log.warning("Could not answer an interaction (status %s, code %s)", error.status, error.code)

    async def reply(self, interaction: discord.Interaction, notice: Notice) -> None:
        # In a DM the answer is an ordinary message, which stays; in a server only its reader sees it.
        private = interaction.guild_id is not None
        for page in await pages_of(self.host, notice):
            if interaction.response.is_done():
                await interaction.followup.send(ephemeral=private, **page.arguments())
            else:
                await interaction.response.send_message(ephemeral=private, **page.arguments())

    async def open_form(self, interaction: discord.Interaction, game_id: int) -> None:
        form = await buttons.form(self.host, interaction.user.id, game_id)
        modal = discord.ui.Modal(
            title=clipped(form.title, 45), custom_id=custom_id(Button("", "write", form.game, form.step))
        )
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="orders",
            style=discord.TextStyle.paragraph,
            placeholder=clipped(form.example, 100) or None,
            required=False,
            max_length=4000,
        )
        hint = "End with “ready” when you have finished. Leave it empty to see your briefing."
        modal.add_item(discord.ui.Label(text="Your secret orders", description=hint, component=field))
        modal.stop()  # like a button, it is read from its id, and so survives a restart
        await interaction.response.send_modal(modal)

    async def take(self, interaction: discord.Interaction) -> None:
        """A pressed button or a filled-in form."""
        data: Any = interaction.data or {}
        button = button_from(data.get("custom_id", ""))
        filled_in = interaction.type is discord.InteractionType.modal_submit
        opens_form = bool(button and button.action == "write" and not filled_in)
        game_id = button.game if button else None
        async with self.answering(interaction, defer=not opens_form):
            if button is None:
                raise Refused("I don't know that button. `/game status` has fresh ones.")
            if opens_form:
                await self.open_form(interaction, button.game)
            elif filled_in:
                letter = mail.Letter(
                    interaction.user.id, None, _typed(data), self.host.now(), button.game, button.step
                )
                notice, game_id = await mail.receive(self.host, letter)
                assert notice
                await self.reply(interaction, notice)
            else:
                await self.reply(
                    interaction, await buttons.press(self.host, person(interaction.user), button)
                )
        if game_id:
            await self.courier.attend(game_id)


def _typed(data: Any) -> str:
    return str(data["components"][0]["component"].get("value") or "")
