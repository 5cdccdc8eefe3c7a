"""The commands for teams, ratings and leagues."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, person, place, umpire
from bot.chat.permissions import check_home
from bot.chat.slash.completions import Completions, Text
from bot.chat.slash.umpire import Reason
from bot.host.community import captaincy, leagues, ratings, standings
from bot.host.core import finding
from bot.host.core.notices import Notice
from bot.host.umpire import authority, setup
from engine.settings import parse_settings

_IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False)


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
    tree.add_command(_league(responder))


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


def _league(responder: Responder) -> app_commands.Group:
    host, complete = responder.host, Completions(responder)
    group = app_commands.Group(
        name="league", description="Round robins and knockouts", allowed_contexts=_IN_SERVERS
    )

    def command(description: str, name: str = "", **options: str) -> Callable[[Any], Any]:
        def register(function: Any) -> Any:
            function = app_commands.describe(league="Which league, if there are several", **options)(function)
            return group.command(name=name or function.__name__, description=description)(
                app_commands.autocomplete(league=complete.league)(function)
            )

        return register

    async def act(
        interaction: Interaction, typed: str | None, work: Callable[[int], Awaitable[Notice]]
    ) -> None:
        async def answer() -> Notice:
            return await work(await leagues.meant(host, place(interaction), typed))

        await responder.answer(interaction, answer)
        await responder.courier.sweep_server(interaction.guild_id)

    @group.command(description="Umpires: open a league for sign-ups")
    @app_commands.describe(
        name="What it is called",
        format="Everyone plays everyone, or losers drop out",
        game="Which game",
        scenarios="One for each round in turn, like slugfest, assault",
        settings="Other settings, like map=caldera, turn_limit=15",
        pace="Time for each turn, like 1 day",
    )
    @app_commands.choices(
        format=[
            app_commands.Choice(name=each.replace("-", " "), value=each) for each in leagues.MOST_ENTRANTS
        ]
    )
    @app_commands.autocomplete(game=complete.kind, pace=complete.pace)
    async def new(
        interaction: Interaction,
        name: app_commands.Range[str, 1, 60],
        format: str,
        game: Text | None = None,
        scenarios: Text | None = None,
        settings: Text | None = None,
        pace: Text | None = None,
    ) -> None:
        async def work() -> Notice:
            await authority.server_of(host, umpire(interaction))
            check_home(interaction, home := await setup.home(host, place(interaction)))
            plan = leagues.LeaguePlan(
                name, format, game, scenarios or "", parse_settings(settings or ""), pace
            )
            return await leagues.create(host, umpire(interaction), home, plan)

        await responder.answer(interaction, work)
        await responder.follow_up(None)

    @command("Sign up")
    async def join(interaction: Interaction, league: Text | None = None) -> None:
        await act(
            interaction, league, partial(leagues.join, host, person(interaction.user), place(interaction))
        )

    @command("Leave a league. Umpires can name a member.", member="Umpires: who", reason="Umpires: why")
    async def withdraw(
        interaction: Interaction,
        league: Text | None = None,
        member: discord.User | None = None,
        reason: Reason | None = None,
    ) -> None:
        who = (member or interaction.user).id
        await act(
            interaction,
            league,
            partial(leagues.withdraw_entrant, host, umpire(interaction, reason), member_id=who, sure=False),
        )

    @command("Umpires: close sign-ups and start the first round")
    async def start(interaction: Interaction, league: Text | None = None) -> None:
        await act(interaction, league, partial(leagues.start, host, umpire(interaction)))

    @command("Umpires: call off a league and its running games", reason="Why. It is posted.")
    async def cancel(interaction: Interaction, reason: Reason, league: Text | None = None) -> None:
        await act(interaction, league, partial(leagues.cancel, host, umpire(interaction, reason)))

    @command("The table or the bracket, with a spreadsheet", name="standings")
    async def show(interaction: Interaction, league: Text | None = None) -> None:
        await act(interaction, league, partial(standings.page, host, place(interaction)))

    return group
