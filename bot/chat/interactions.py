"""Answering slash commands, buttons and the orders form. Every answer is private."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat import modals
from bot.chat.courier import Courier
from bot.chat.custom_ids import button_from
from bot.chat.permissions import check_home
from bot.chat.replying import ASIDES, PAGE_TURNS, Expired, acknowledge, in_place, send
from bot.chat.traffic import MOST_A_MINUTE, Throttle
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.admin import privacy, renaming
from bot.host.core.errors import could_not_save
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Button, Notice, Refused
from bot.host.core.people import Person, Place
from bot.host.core.workers import on_behalf_of
from bot.host.inbound import buttons, community_buttons, correspondence, lookups, mail
from bot.host.messages import outbox
from bot.host.play import cards, replies
from bot.host.seating import lobby, new_game
from bot.host.umpire import forms, setup
from bot.host.umpire.authority import Umpire
from engine.protocol import SettingError

_FAILED = "Something went wrong on my side. `/game status` shows what is saved. Please try again."
_CANNOT_SAVE = "I can't save anything just now, so that was not done. Please try again later."


def person(user: discord.abc.User) -> Person:
    if not isinstance(user, discord.Member):
        return Person(user.id, user.display_name, handle=user.name)
    # As Discord sent them with the interaction. `roles` and `guild_permissions` go by a cache that may be stale.
    roles, permissions = frozenset([*user._roles, user.guild.id]), user.resolved_permissions
    if permissions is None:
        permissions = user.guild_permissions
    manager = permissions.manage_guild or permissions.administrator
    return Person(user.id, user.display_name, roles, manager, user.name)


def human(member: discord.User | discord.Member | None) -> Person | None:
    if member and member.bot:
        raise Refused("Bots can't take a seat, or umpire. Name a person, or leave that out.")
    return person(member) if member else None


def umpire(interaction: discord.Interaction, reason: str | None = None) -> Umpire:
    return Umpire(person(interaction.user), place(interaction), reason or "")


def place(interaction: discord.Interaction) -> Place:
    return Place(interaction.guild_id, interaction.channel_id or 0)


class Responder:
    def __init__(self, host: Host, courier: Courier) -> None:
        self.host, self.courier = host, courier
        self.throttle = Throttle(host.now)
        # Reads the DMs that a user's games have missed.
        self.read_missed: Callable[[int], Awaitable[bool]] | None = None

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction, defer: bool = True) -> AsyncIterator[None]:
        """Acknowledge at once, then turn any refusal or failure into a reply. A form cannot follow a defer."""
        if defer:
            await acknowledge(interaction)
        try:
            try:
                self.throttle.count(user_id := interaction.user.id)
                with self.courier.active_jobs.job(), on_behalf_of(user_id):
                    # What has not been acknowledged cannot wait.
                    async with self.throttle.slot(user_id, wait=bool(interaction.extras.get("acknowledged"))):
                        await self._note_people(interaction)
                        yield
            except Refused as refusal:
                await self.reply(interaction, refusal.notice)
            except SettingError as error:
                await self.reply(interaction, Notice(str(error)))
            except TRANSPORT_ERRORS:
                raise
            except Exception as error:
                if could_not_save(error):
                    log_failure("saving a change", error)
                    await self.reply(interaction, Notice(_CANNOT_SAVE))
                else:
                    log_failure("answering an interaction", error)
                    await self.reply(interaction, Notice(_FAILED))
        except TRANSPORT_ERRORS as error:
            log.warning(
                "Could not answer an interaction (%s, code %s)",
                type(error).__name__,
                getattr(error, "code", None),
            )

    async def _note_people(self, interaction: discord.Interaction) -> None:
        named = (value for _, value in interaction.namespace)
        members = [person(each) for each in (interaction.user, *named) if isinstance(each, discord.Member)]
        try:
            await privacy.heard_from(self.host, interaction.user.id)
            await renaming.seen(self.host, interaction.guild_id or 0, members)
        except Exception as error:
            if not could_not_save(error):
                raise

    def admit(self, interaction: discord.Interaction) -> None:
        if self.throttle.used(interaction.user.id) > MOST_A_MINUTE:
            raise Refused(
                f"I take up to {MOST_A_MINUTE} commands a minute from one person. Try again in a minute."
            )

    async def answer(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Notice]]) -> None:
        with suppress(Expired):
            async with self.answering(interaction):
                self.admit(interaction)
                await self.reply(interaction, await work())

    async def command_failed(self, interaction: discord.Interaction, error: Exception) -> None:
        """For a command that discord.py could not run, or that failed before it began to answer."""
        if isinstance(error, app_commands.TransformerError):
            text = (
                "I could not use one of those options. Pick it from the list that Discord offers as you type."
            )
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            text = "That command has changed. Restart Discord to get the new one, or see `/help`."
        else:
            log_failure("running a command", error.__cause__ or error)
            text = _FAILED
        with suppress(*TRANSPORT_ERRORS):
            await self.reply(interaction, Notice(text))

    async def act(
        self,
        interaction: discord.Interaction,
        which: Callable[[], Awaitable[int]],
        work: Callable[[int], Awaitable[Notice]],
    ) -> None:
        """Answer something that may change a game, then send what it has posted."""
        game_id = None

        async def answer() -> Notice:
            nonlocal game_id
            game_id = await which()
            return await work(game_id)

        await self.answer(interaction, answer)
        await self.follow_up(game_id)

    async def follow_up(self, game_id: int | None) -> None:
        for each in (game_id, outbox.NO_GAME) if game_id else (outbox.NO_GAME,):
            await self.courier.play_on(each)

    async def reply(self, interaction: discord.Interaction, notice: Notice) -> None:
        tag, user_id = notice.card, interaction.user.id
        await self._note_people(interaction)  # again, for anyone who has only just been given a part
        if await replies.overtaken(self.host, notice):
            assert tag
            if interaction.guild_id is None and interaction.extras.get("in place"):
                return  # the next card is on its way, and will shrink this one
            notice = await lookups.status(self.host, user_id, tag.game)
            notice = notice if interaction.guild_id else Notice("🔒 You are ready, and the orders have run.")
        elif tag and tag.changed and interaction.guild_id:
            await cards.changed_elsewhere(self.host, user_id, tag.game)
        await send(interaction, notice, self.courier.card_keeper)

    async def home(self, interaction: discord.Interaction) -> Place:
        """Where a game that is asked for here is posted. Raises Refused if I could not host it there."""
        home = Place(interaction.guild_id, await setup.home(self.host, place(interaction)))
        if home.guild_id:
            check_home(interaction, home.channel_id)
        return home

    async def open_form(self, interaction: discord.Interaction, game_id: int) -> None:
        await modals.show_orders_form(
            interaction, await buttons.form(self.host, interaction.user.id, game_id)
        )

    async def take(self, interaction: discord.Interaction) -> None:
        """A pressed button or a filled-in form."""
        with suppress(Expired):
            await self._take(interaction)

    async def _take(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        button = button_from(data.get("custom_id", ""))
        if button is None:
            async with self.answering(interaction):
                self.admit(interaction)
                raise Refused("I don't know that button. `/game status` has fresh ones.")
            return
        game_id: int | None = button.game
        filled_in = interaction.type is discord.InteractionType.modal_submit
        opens_form = button.action in ("write", "reply", *forms.WITH_FORMS) and not filled_in
        if not opens_form:
            await acknowledge(interaction, in_place(button), aside=button.action in ASIDES)
        async with self.answering(interaction, defer=False):
            self.admit(interaction)
            if self.read_missed and not opens_form:  # older orders go first
                await self.read_missed(interaction.user.id)
            if opens_form and button.action == "write":
                await self.open_form(interaction, button.game)
            elif opens_form and button.action == "reply":
                await modals.show_reply_form(interaction, button)
            elif opens_form:
                title, fields = await forms.form_for(self.host, umpire(interaction), button)
                await modals.show(interaction, title, button, fields)
            elif filled_in:
                notice, game_id = await self._filled_in(interaction, button, modals.typed_into(data))
                await self.reply(interaction, notice)
            else:
                notice = await self._pressed(interaction, button, next(iter(data.get("values", ())), ""))
                # A button that starts a game learns its number from the answer.
                game_id = game_id or next((each.game for each in notice.buttons), None)
                interaction.extras["turns the page"] = button.action in PAGE_TURNS
                await self.reply(interaction, notice)
        if game_id:
            await self.courier.play_on(game_id)
        if button.action in (*community_buttons.ACTIONS, "u-confirm"):
            await self.courier.sweep_server(interaction.guild_id)

    async def _pressed(self, interaction: discord.Interaction, button: Button, chosen: str) -> Notice:
        who = person(interaction.user)
        if button.action == "new" and not chosen:
            game_id = await new_game.start(self.host, who, await self.home(interaction), button.path)
            return await lobby.opened(self.host, game_id)
        return await buttons.press(self.host, who, button, place(interaction), chosen)

    async def _filled_in(
        self, interaction: discord.Interaction, button: Button, typed: dict[str, str]
    ) -> tuple[Notice, int | None]:
        """The answer, and the game that it was for: typed orders can name another."""
        if button.action == "reply":
            text = typed.get("text", "")
            return await correspondence.reply(
                self.host, interaction.user.id, button.game, button.value, text
            ), button.game
        if button.action != "write":
            return await forms.press(self.host, umpire(interaction), button, typed), button.game
        text = typed.get("orders", "")
        letter = mail.TypedMessage(interaction.user.id, None, text, self.host.now(), button.game, button.step)
        answer, game_id = await mail.receive(self.host, letter)
        assert answer
        return answer, game_id
