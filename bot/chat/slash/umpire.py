"""The /umpire commands. Anyone can type them: the host checks the right each time."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, human, person, place, umpire
from bot.chat.permissions import check_home, missing_for
from bot.chat.slash.completions import REVIEWS, Completions, Text
from bot.host.admin import channels
from bot.host.community import league_rulings, ratings
from bot.host.core import finding
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused
from bot.host.core.teams import sizes
from bot.host.inbound import confirmations, lookups
from bot.host.seating import umpired
from bot.host.seating.umpired import Oversight
from bot.host.umpire import authority, history, inquiries, log, overview, review, rulings, setup, timekeeping
from bot.host.umpire.authority import Umpire
from engine.settings import asked_for

Reason = app_commands.Range[str, 1, 300]
LongText = app_commands.Range[str, 1, 4000]
Work = Callable[[Host, Umpire, int], Awaitable[Notice]]
Delay = app_commands.Range[int, 0, 20]
OVERSIGHT = {
    "review": "Which turns wait for the umpire before they run",
    "talk_to_enemy": "Let the sides send each other dispatches",
    "dispatch_delay": "Turns that a dispatch between players takes",
}
_WHY = "Why. It is posted, and kept in the log."


def add_umpire_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    group = app_commands.Group(
        name="umpire",
        description="For moderators: set up the server and step into games",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )
    tree.add_command(group)
    _on_the_server(group, responder)
    _for_others(group, responder)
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


def _for_others(group: app_commands.Group, responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)

    @group.command(description="Set up a game for others, and be its umpire")
    @app_commands.describe(
        first="Who plays Blue, or the government. They must accept.",
        second="Who plays Red, or the rebel",
        game="Which game",
        scenario="How to win",
        map="The ground",
        settings="Other settings, like turn_limit=15",
        pace="Time for each turn, like 2 days or weekdays 18:00 London",
        missed="What follows three missed turns",
        teams="Players on each side, like 2v2",
        **OVERSIGHT,
    )
    @app_commands.choices(review=REVIEWS)
    @app_commands.autocomplete(
        game=complete.kind,
        scenario=complete.scenario,
        map=complete.map,
        settings=complete.settings,
        pace=complete.pace,
        missed=complete.missed,
    )
    async def new(
        interaction: Interaction,
        first: discord.User | None = None,
        second: discord.User | None = None,
        game: Text | None = None,
        scenario: Text | None = None,
        map: Text | None = None,
        settings: Text | None = None,
        pace: Text | None = None,
        missed: Text | None = None,
        teams: Text | None = None,
        review: str = "flagged",
        talk_to_enemy: bool | None = None,
        dispatch_delay: Delay | None = None,
    ) -> None:
        async def create() -> int:
            await authority.server_of(host, umpire(interaction))
            asked, players = asked_for(settings, scenario=scenario, map=map), (human(first), human(second))
            oversight = Oversight(review, talk_to_enemy, dispatch_delay)
            plan = umpired.GamePlan(game, asked, players, pace, missed, sizes(teams), oversight)
            return await umpired.create(host, umpire(interaction), await responder.home(interaction), plan)

        await responder.act(interaction, create, partial(umpired.created, host))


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

    @command("Stop a game's clock", length="Up to 30 days, like 3 days, or until 4 Jan")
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
        await act(interaction, game, reason, confirmations.resolve)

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
        side="Whose seat: a side, a seat from the list, or its player's name",
        member="Who takes it. Leave it out to open the seat to anyone.",
        computer="Let the computer look after the seat",
    )
    @app_commands.autocomplete(side=complete.any_seat)
    async def substitute(
        interaction: Interaction,
        side: Text,
        reason: Reason,
        game: Text | None = None,
        member: discord.Member | None = None,
        computer: bool = False,
    ) -> None:
        async def work(host: Host, umpire: Umpire, game_id: int) -> Notice:
            return await league_rulings.substitute(host, umpire, game_id, side, human(member), computer)

        await act(interaction, game, reason, work)
        await responder.courier.sweep_server(interaction.guild_id)  # in a league, other games change too

    @command(
        "Give a game an umpire, or change how it is umpired",
        member="Who; you, if left out",
        detach="Leave it with no umpire",
        **OVERSIGHT,
    )
    @app_commands.choices(review=REVIEWS)
    async def attach(
        interaction: Interaction,
        reason: Reason,
        game: Text | None = None,
        member: discord.User | None = None,
        review: str | None = None,
        talk_to_enemy: bool | None = None,
        dispatch_delay: Delay | None = None,
        detach: bool = False,
    ) -> None:
        async def work(host: Host, umpire: Umpire, game_id: int) -> Notice:
            oversight = Oversight(review, talk_to_enemy, dispatch_delay)
            return await umpired.attach(host, umpire, game_id, human(member), oversight, detach)

        await act(interaction, game, reason, work)

    @command("See both sides' hands, standing orders and dispatches. The players are told.")
    async def view(interaction: Interaction, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, inquiries.whole_view)

    @command(
        "See a double-blind game's whole board. The players are told the first time.",
        turn="As it stood after this turn, with the turn's account",
        zoom="A close-up of this hex or place",
        text="In words, for a screen reader",
    )
    async def board(
        interaction: Interaction,
        game: Text | None = None,
        turn: app_commands.Range[int, 0, 9999] | None = None,
        zoom: Text | None = None,
        text: bool = False,
        reason: Reason | None = None,
    ) -> None:
        await act(
            interaction,
            game,
            reason or "",
            partial(lookups.true_board, place=zoom or "", turn=turn, in_words=text),
        )

    @command("End a game with a result, or change its result", result="A side, draw, or cancel")
    @app_commands.autocomplete(result=complete.result)
    async def end(interaction: Interaction, result: Text, reason: Reason, game: Text | None = None) -> None:
        await act(interaction, game, reason, partial(confirmations.end, result=result))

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

    @command(
        "See who ordered what, and how it was read. The players are told.",
        turn="A past turn; the open one, if left out",
    )
    async def orders(
        interaction: Interaction, reason: Reason, game: Text | None = None, turn: Text | None = None
    ) -> None:
        await act(
            interaction, game, reason, partial(inquiries.past_turn, typed=turn) if turn else review.look
        )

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
