"""The /umpire commands. Anyone can type them: the host checks the right each time."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, person, place, umpire
from bot.chat.permissions import check_home, missing_for
from bot.chat.slash.completions import Completions, Text
from bot.host.admin import channels
from bot.host.community import ratings
from bot.host.core import finding
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused
from bot.host.umpire import authority, history, log, overview, review, rulings, setup, timekeeping
from bot.host.umpire.authority import Umpire

Reason = app_commands.Range[str, 1, 300]
LongText = app_commands.Range[str, 1, 4000]
Work = Callable[[Host, Umpire, int], Awaitable[Notice]]
_WHY = "Why. It is posted, and kept in the log."


def add_umpire_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    group = app_commands.Group(
        name="umpire",
        description="For moderators: set up the server and step into games",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )
    tree.add_command(group)
    _on_the_server(group, responder)
    _on_a_game(group, responder)


def _on_the_server(group: app_commands.Group, responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    @group.command(name="setup", description="See or change this server's settings, and check my permissions")
    @app_commands.describe(
        role="The role that umpires have",
        channel="Where new games are posted",
        pace="The usual time for a turn, like 1 day",
        missed="What usually follows three missed turns in a row",
        creators="Only this role may start games",
        clear="Unset one of these",
        reason=_WHY,
    )
    @app_commands.autocomplete(pace=complete.pace, missed=complete.missed)
    @app_commands.choices(clear=[app_commands.Choice(name=name, value=name) for name in setup.CLEARABLE])
    async def set_up(
        interaction: Interaction,
        role: discord.Role | None = None,
        channel: discord.TextChannel | None = None,
        pace: Text | None = None,
        missed: Text | None = None,
        creators: discord.Role | None = None,
        clear: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        async def work() -> Notice:
            role_id, channel_id, creators_id = (
                each.id if each else None for each in (role, channel, creators)
            )
            wishes = setup.Wishes(role_id, channel_id, creators_id, pace, missed, clear)
            server = await setup.change(host, umpire(interaction, reason), wishes)
            await channels.retry_posts(host, server.guild_id)
            home = (
                server.channel_id
                or getattr(interaction.channel, "parent_id", None)
                or place(interaction).channel_id
            )
            try:
                return setup.summary(server, home, missing_for(interaction, home))
            except Refused:
                return setup.summary(server, home, None)

        await responder.answer(interaction, work)
        await responder.follow_up(None)

    @group.command(name="overview", description="Every open game, and who is late")
    async def all_games(interaction: Interaction) -> None:
        await responder.answer(interaction, partial(overview.overview, host, umpire(interaction)))

    @group.command(name="log", description="Set-up changes and bars on this server")
    async def server_log(interaction: Interaction) -> None:
        await responder.answer(interaction, partial(log.of_server, host, place(interaction)))

    def barring(name: str, description: str) -> None:
        @group.command(name=name, description=description)
        @app_commands.describe(member="Who", reason=_WHY)
        async def command(interaction: Interaction, member: discord.User, reason: Reason) -> None:
            await responder.answer(
                interaction,
                partial(setup.bar, host, umpire(interaction, reason), person(member), name == "bar"),
            )
            await responder.follow_up(None)

    barring("bar", "Bar a member from starting or joining games")
    barring("unbar", "Lift a bar")


def _on_a_game(group: app_commands.Group, responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    def command(description: str, **options: str) -> Callable[[Any], Any]:
        def register(function: Any) -> Any:
            function = app_commands.describe(
                game="Which game. Leave it out in its thread.", reason=_WHY, **options
            )(function)
            return group.command(description=description)(
                app_commands.autocomplete(game=complete.game)(function)
            )

        return register

    async def act(interaction: Interaction, game: str | None, reason: str, work: Work) -> None:
        async def which() -> int:
            await authority.server_of(host, umpire(interaction))
            return await finding.umpired(host, interaction.user.id, place(interaction), game)

        await responder.act(interaction, which, partial(work, host, umpire(interaction, reason)))

    @command("Stop a game's clock", length="For how long, up to 30 days")
    async def pause(
        interaction: Interaction, reason: Reason, game: Text | None = None, length: Text | None = None
    ) -> None:
        await act(interaction, game, reason, partial(timekeeping.pause, length=length))

    @command("End a pause, or retry a halted game")
    async def resume(interaction: Interaction, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, timekeeping.resume)

    @command("Give more time for this turn", length="How much, like 12 hours")
    async def extend(
        interaction: Interaction, length: Text, reason: Reason, game: Text | None = None
    ) -> None:
        await act(interaction, game, reason, partial(timekeeping.extend, length=length))

    @command("Resolve the turn now, with the orders as they stand")
    async def resolve(interaction: Interaction, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, timekeeping.resolve)

    @command(
        "Change a game's pace",
        pace="Time for each turn, like 2 days",
        missed="What follows three missed turns",
    )
    @app_commands.autocomplete(pace=complete.pace, missed=complete.missed)
    async def pace(
        interaction: Interaction,
        reason: Reason,
        game: Text | None = None,
        pace: Text | None = None,
        missed: Text | None = None,
    ) -> None:
        await act(interaction, game, reason, partial(timekeeping.set_pace, pace=pace, missed=missed))

    @command(
        "Replace a player",
        side="Whose seat",
        member="Who takes it. Leave it out to open the seat to anyone.",
        computer="Let the computer look after the seat",
    )
    @app_commands.autocomplete(side=complete.seat)
    async def substitute(
        interaction: Interaction,
        side: Text,
        reason: Reason,
        game: Text | None = None,
        member: discord.Member | None = None,
        computer: bool = False,
    ) -> None:
        async def work(host: Host, umpire: Umpire, game_id: int) -> Notice:
            if member and member.bot:
                raise Refused("Bots can't take a seat. Name a person, or leave the member out.")
            return await rulings.substitute(
                host, umpire, game_id, side, person(member) if member else None, computer
            )

        await act(interaction, game, reason, work)

    @command("End a game with a result, or change its result", result="A side, draw, or cancel")
    @app_commands.autocomplete(result=complete.result)
    async def end(interaction: Interaction, result: Text, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, partial(rulings.end, result=result))

    @command("Say whether a game counts for the ratings", rated="Whether it counts")
    async def rate(interaction: Interaction, rated: bool, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, partial(ratings.rule, rated=rated))

    @command("Move a game to another channel", channel="Where to")
    async def move(
        interaction: Interaction, channel: discord.TextChannel, reason: Reason, game: Text | None = None
    ) -> None:
        async def work(host: Host, umpire: Umpire, game_id: int) -> Notice:
            check_home(interaction, channel.id)
            return await rulings.move(host, umpire, game_id, channel.id)

        await act(interaction, game, reason, work)

    @command("Edit the position", changes="Like: remove red A2; move blue B to 0905. Type help for more.")
    async def edit(
        interaction: Interaction, changes: LongText, reason: Reason, game: Text | None = None
    ) -> None:
        await act(interaction, game, reason, partial(history.edit, text=changes))

    @command("Go back to the start of a turn", turn="Which turn")
    @app_commands.autocomplete(turn=complete.stop)
    async def rollback(
        interaction: Interaction, turn: Text, reason: Reason, game: Text | None = None
    ) -> None:
        await act(interaction, game, reason, partial(history.rollback, to=turn))

    @command("See this turn's secret orders. The players are told that you looked.")
    async def orders(interaction: Interaction, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, review.look)

    @command(
        "Change a side's locked orders",
        side="Whose",
        orders="As the player would type them, with ; between lines",
    )
    @app_commands.autocomplete(side=complete.seat)
    async def rewrite(
        interaction: Interaction, side: Text, orders: LongText, reason: Reason, game: Text | None = None
    ) -> None:
        await act(interaction, game, reason, partial(review.rewrite, side=side, text=orders))
