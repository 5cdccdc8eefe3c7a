"""/league."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, human, person, place
from bot.chat.interactions import umpire as as_umpire
from bot.chat.permissions import check_home
from bot.chat.slash.completions import REVIEWS, Completions, Text
from bot.chat.slash.umpire import OVERSIGHT, Delay, Reason
from bot.host.community import league_rulings, leagues, standings
from bot.host.core.notices import Notice
from bot.host.inbound import confirmations
from bot.host.seating.umpired import Oversight
from bot.host.umpire import authority, setup
from engine.settings import parse_settings

IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False)
_WHY = "Why. It is posted."


def league_commands(responder: Responder) -> app_commands.Group:
    host, complete = responder.host, Completions(responder)
    group = app_commands.Group(
        name="league", description="Round robins and knockouts", allowed_contexts=IN_SERVERS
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
        pace="Time for each turn, like 1 day or Mon/Thu 7pm New York",
        umpire="Who umpires its games",
        **OVERSIGHT,
    )
    @app_commands.choices(
        format=[
            app_commands.Choice(name=each.replace("-", " "), value=each) for each in leagues.MOST_ENTRANTS
        ]
    )
    @app_commands.choices(review=REVIEWS)
    @app_commands.autocomplete(game=complete.kind, pace=complete.pace)
    async def new(
        interaction: Interaction,
        name: app_commands.Range[str, 1, 60],
        format: str,
        game: Text | None = None,
        scenarios: Text | None = None,
        settings: Text | None = None,
        pace: Text | None = None,
        umpire: discord.User | None = None,
        review: str | None = None,
        talk_to_enemy: bool | None = None,
        dispatch_delay: Delay | None = None,
    ) -> None:
        async def work() -> Notice:
            await authority.server_of(host, as_umpire(interaction))
            check_home(interaction, home := await setup.home(host, place(interaction)))
            plan = leagues.LeaguePlan(
                name,
                format,
                game,
                scenarios or "",
                parse_settings(settings or ""),
                pace,
                human(umpire),
                Oversight(review, talk_to_enemy, dispatch_delay),
            )
            return await leagues.create(host, as_umpire(interaction), home, plan)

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
            partial(confirmations.withdraw, host, as_umpire(interaction, reason), member_id=who),
        )

    @command("Umpires: close sign-ups and start the first round")
    async def start(interaction: Interaction, league: Text | None = None) -> None:
        await act(interaction, league, partial(leagues.start, host, as_umpire(interaction)))

    @command("Umpires: call off a league and its running games", reason=_WHY)
    async def cancel(interaction: Interaction, reason: Reason, league: Text | None = None) -> None:
        await act(
            interaction, league, partial(confirmations.cancel_league, host, as_umpire(interaction, reason))
        )

    @command(
        "Umpires: give an entrant's place, points and games to someone else",
        leaving="Who drops out",
        member="Who takes over",
        reason=_WHY,
    )
    async def replace(
        interaction: Interaction,
        leaving: discord.User,
        member: discord.User,
        reason: Reason,
        league: Text | None = None,
    ) -> None:
        async def work(league_id: int) -> Notice:
            newcomer = human(member)
            assert newcomer
            return await league_rulings.replace_entrant(
                host, as_umpire(interaction, reason), league_id, leaving.id, newcomer
            )

        await act(interaction, league, work)

    @command(
        "Umpires: stop every game's clock", length="Up to 30 days, like 1 week, or until 4 Jan", reason=_WHY
    )
    async def pause(
        interaction: Interaction, reason: Reason, length: Text | None = None, league: Text | None = None
    ) -> None:
        await act(
            interaction,
            league,
            partial(league_rulings.pause, host, as_umpire(interaction, reason), length=length),
        )

    @command("Umpires: end the league's pause", reason=_WHY)
    async def resume(interaction: Interaction, reason: Reason, league: Text | None = None) -> None:
        await act(interaction, league, partial(league_rulings.resume, host, as_umpire(interaction, reason)))

    @command("Umpires: give or take points", member="Whose", points="Like 2, or -1", reason=_WHY)
    async def points(
        interaction: Interaction,
        member: discord.User,
        points: int,
        reason: Reason,
        league: Text | None = None,
    ) -> None:
        umpire = as_umpire(interaction, reason)
        await act(
            interaction,
            league,
            partial(league_rulings.adjust_points, host, umpire, member_id=member.id, points=points),
        )

    @command("Umpires: move a league and its games to another channel", channel="Where to", reason=_WHY)
    async def move(
        interaction: Interaction, channel: discord.TextChannel, reason: Reason, league: Text | None = None
    ) -> None:
        async def work(league_id: int) -> Notice:
            await authority.server_of(host, as_umpire(interaction))
            check_home(interaction, channel.id)
            return await league_rulings.move(host, as_umpire(interaction, reason), league_id, channel.id)

        await act(interaction, league, work)

    @command(
        "Umpires: give a league's games an umpire", member="Who; you, if left out", reason=_WHY, **OVERSIGHT
    )
    @app_commands.choices(review=REVIEWS)
    async def umpire(
        interaction: Interaction,
        reason: Reason,
        member: discord.User | None = None,
        review: str | None = None,
        talk_to_enemy: bool | None = None,
        dispatch_delay: Delay | None = None,
        league: Text | None = None,
    ) -> None:
        async def work(league_id: int) -> Notice:
            oversight = Oversight(review, talk_to_enemy, dispatch_delay)
            return await league_rulings.appoint(
                host, as_umpire(interaction, reason), league_id, human(member), oversight
            )

        await act(interaction, league, work)

    @command("The table or the bracket, with a spreadsheet", name="standings")
    async def show(interaction: Interaction, league: Text | None = None) -> None:
        await act(interaction, league, partial(standings.page, host, place(interaction)))

    return group
