"""The commands for teams and ratings."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, person, place
from bot.chat.slash.completions import Completions, Text
from bot.chat.slash.leagues import league_commands
from bot.host.community import captaincy, ratings
from bot.host.core import finding
from bot.host.core.notices import Notice


def add_community_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    @tree.command(description="This server's ratings")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(game="Which game")
    @app_commands.autocomplete(game=complete.kind)
    async def leaderboard(interaction: Interaction, game: Text | None = None) -> None:
        await responder.answer(
            interaction,
            lambda: ratings.leaderboard(
                host, place(interaction), [host.catalog.named(game)] if game else host.catalog
            ),
        )

    @tree.command(description="A member's ratings, record and missed turns")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(member="Who; you, if left out")
    async def profile(interaction: Interaction, member: discord.User | None = None) -> None:
        await responder.answer(
            interaction,
            partial(ratings.profile, host, place(interaction), person(member or interaction.user)),
        )

    tree.add_command(_team(responder))
    tree.add_command(league_commands(responder))


def _team(responder: Responder) -> app_commands.Group:
    host, complete = responder.host, Completions(responder)
    group = app_commands.Group(name="team", description="For a team's captain")

    async def act(
        interaction: Interaction, game: str | None, work: Callable[[int], Awaitable[Notice]]
    ) -> None:
        await responder.act(
            interaction,
            partial(finding.meant, host, interaction.user.id, place(interaction), game, "status"),
            work,
        )

    @group.command(description="Give a teammate the command of some platoons")
    @app_commands.describe(member="Who", platoons="Like A or B C", game="Which game")
    @app_commands.autocomplete(game=complete.game)
    async def assign(
        interaction: Interaction, member: discord.User, platoons: Text, game: Text | None = None
    ) -> None:
        await act(
            interaction,
            game,
            partial(captaincy.assign, host, interaction.user.id, member_id=member.id, typed=platoons),
        )

    @group.command(description="Mark an absent teammate ready this turn. Give their orders first.")
    @app_commands.describe(member="Who", game="Which game")
    @app_commands.autocomplete(game=complete.game)
    async def cover(interaction: Interaction, member: discord.User, game: Text | None = None) -> None:
        await act(interaction, game, partial(captaincy.cover, host, interaction.user.id, member_id=member.id))

    return group
