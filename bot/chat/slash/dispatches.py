"""/dispatch and /notes."""

from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.chat.interactions import Responder, person, place
from bot.chat.slash.completions import Completions, Text
from bot.host.core import finding
from bot.host.core.notices import Refused
from bot.host.inbound import correspondence

Message = app_commands.Range[str, 1, 1000]
_WHICH = "Which game. Leave it out in the game's thread, or if you have only one."


def add_dispatch_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    async def meant(interaction: Interaction, typed: str | None) -> int:
        try:
            return await finding.meant(host, interaction.user.id, place(interaction), typed, "write")
        except Refused as refusal:
            if typed:
                raise
            # Its buttons could not carry the words.
            raise Refused(
                "Say which game with the `game` option, like `12`, or use this in its thread."
            ) from refusal

    @tree.command(description="Write to the umpire, your team or the enemy. Umpires write to players.")
    @app_commands.describe(
        to="Who reads it", text="It is not an order", game=_WHICH, delay="Turns until it arrives"
    )
    @app_commands.autocomplete(to=complete.recipient, game=complete.game)
    async def dispatch(
        interaction: Interaction,
        to: Text,
        text: Message,
        game: Text | None = None,
        delay: app_commands.Range[int, 0, 20] = 0,
    ) -> None:
        write = partial(
            correspondence.write,
            host,
            person(interaction.user),
            place(interaction),
            to=to,
            text=text,
            delay=delay,
        )
        await responder.act(interaction, partial(meant, interaction, game), write)

    @tree.command(description="Your private notes on a game")
    @app_commands.describe(text="A note to add", game=_WHICH, clear="Delete the notes that you have")
    @app_commands.autocomplete(game=complete.game)
    async def notes(
        interaction: Interaction, text: Message | None = None, game: Text | None = None, clear: bool = False
    ) -> None:
        keep = partial(correspondence.notes, host, interaction.user.id, text=text, clear=clear)
        await responder.act(interaction, partial(meant, interaction, game), keep)
