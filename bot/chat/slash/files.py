"""The commands that show a map or a scenario, and keep a server's own."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, place, umpire
from bot.chat.slash.completions import Completions, Text
from bot.host.core.notices import Notice, Refused
from bot.host.seating import maps, scenarios


def add_file_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    @tree.command(name="map", description="See a map, or add this server's own")
    @app_commands.describe(
        name="A map, random, or a number",
        file="Umpires: a text file to keep under that name",
        remove="Umpires: delete this server's map of that name",
        game="Which game",
    )
    @app_commands.autocomplete(name=complete.map, game=complete.kind)
    async def map_page(
        interaction: Interaction,
        name: Text | None = None,
        file: discord.Attachment | None = None,
        remove: bool = False,
        game: Text | None = None,
    ) -> None:
        async def work() -> Notice:
            hosted = host.catalog.named(game)
            if remove:
                return await maps.remove(host, umpire(interaction), hosted, name or "")
            if file is None:
                return await maps.show(host, place(interaction), hosted, name)
            if file.size > maps.MOST_BYTES:
                raise Refused(maps.TOO_LARGE)
            return await maps.add(
                host,
                umpire(interaction),
                hosted,
                name or file.filename.rsplit(".", 1)[0],
                await file.read(),
            )

        await responder.answer(interaction, work)
        await responder.follow_up(None)

    @tree.command(description="See a scenario and get its file, or add this server's own")
    @app_commands.describe(
        name="Which scenario",
        file="Umpires: a scenario file to keep, under that name or its own title",
        remove="Umpires: delete this server's scenario of that name",
        game="Which game",
    )
    @app_commands.autocomplete(name=complete.scenario, game=complete.kind)
    async def scenario(
        interaction: Interaction,
        name: Text | None = None,
        file: discord.Attachment | None = None,
        remove: bool = False,
        game: Text | None = None,
    ) -> None:
        async def work() -> Notice:
            hosted, asker = host.catalog.named(game), umpire(interaction)
            if remove:
                return await scenarios.remove(host, asker, hosted, name or "")
            if file is None:
                return await (
                    scenarios.show(host, asker, hosted, name)
                    if name
                    else scenarios.index(host, asker.place, hosted)
                )
            if file.size > scenarios.MOST_BYTES:
                raise Refused(scenarios.TOO_LARGE)
            return await scenarios.add(host, asker, hosted, name or "", await file.read())

        await responder.answer(interaction, work)
        await responder.follow_up(None)
