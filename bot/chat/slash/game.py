"""/game, and the other commands for players."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.interactions import Responder, human, person, place
from bot.chat.slash.completions import Completions, Text
from bot.chat.slash.files import add_file_commands
from bot.host.admin import preferences, privacy
from bot.host.community import followers
from bot.host.core import admission, finding
from bot.host.core.catalog import Hosted
from bot.host.core.notices import Action, Button, Notice, Refused
from bot.host.core.teams import sizes
from bot.host.inbound import buttons, lookups
from bot.host.messages import guide
from bot.host.proof import export
from bot.host.seating import lobby, new_game
from bot.host.timing import pauses
from engine.players import level_named
from engine.settings import asked_for

_WHICH = "Which game. Leave it out in the game's thread, or if you have only one."


def add_commands(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    host, complete = responder.host, Completions(responder)
    group = app_commands.Group(name="game", description="Start, follow and end games")
    tree.add_command(group)

    async def meant(interaction: Interaction, typed: str | None, action: Action) -> int:
        return await finding.meant(host, interaction.user.id, place(interaction), typed, action)

    async def on_game(
        interaction: Interaction, typed: str | None, action: Action, work: Callable[[int], Awaitable[Notice]]
    ) -> None:
        await responder.act(interaction, partial(meant, interaction, typed, action), work)

    async def guided_choice(interaction: Interaction) -> Notice:
        await responder.home(interaction)
        return new_game.page(host)

    @group.command(description="Start a game. With no options, I ask a few questions.")
    @app_commands.describe(
        game="Which game to play",
        scenario="How to win",
        map="The ground: a stock map, random, or a number",
        settings="Other settings, like turn_limit=15",
        opponent="Keep the other seat for this member",
        computer="Play the computer, starting now",
        suggest="Allow the Suggest button. On by default only against the computer.",
        teams="Players on each side, up to five, like 3v3",
        side="The side that you take",
        pace="Time for each turn, like 10 minutes, 2 days or daily 18:00 London",
        missed="What happens after three missed turns in a row",
        umpire="An umpire who reviews the locked orders before they run",
        talk_to_enemy="Let the sides send each other dispatches",
        fog="Play double-blind: each side sees only what its own forces see",
    )
    @app_commands.autocomplete(
        game=complete.kind,
        scenario=complete.scenario,
        map=complete.map,
        settings=complete.settings,
        side=complete.side,
        pace=complete.pace,
        missed=complete.missed,
        computer=complete.computer,
    )
    async def new(
        interaction: Interaction,
        game: Text | None = None,
        scenario: Text | None = None,
        map: Text | None = None,
        settings: Text | None = None,
        opponent: discord.User | None = None,
        computer: Text | None = None,
        side: Text | None = None,
        pace: Text | None = None,
        missed: Text | None = None,
        umpire: discord.User | None = None,
        suggest: bool | None = None,
        teams: Text | None = None,
        talk_to_enemy: bool = False,
        fog: bool | None = None,
    ) -> None:
        if interaction.guild_id and not list(interaction.namespace):
            await responder.answer(interaction, partial(guided_choice, interaction))
            return
        if opponent == interaction.client.user:  # challenging the bot itself
            opponent, computer = None, computer or "veteran"

        async def create() -> int:
            rival, referee = human(opponent), human(umpire)
            asked = asked_for(settings, scenario=scenario, map=map, fog=None if fog is None else str(fog))
            home = await responder.home(interaction)
            return await lobby.create(
                host,
                person(interaction.user),
                home,
                game,
                asked,
                side,
                rival,
                pace=pace,
                missed=missed,
                umpire=referee,
                computer=level_named(computer) if computer else None,
                suggest=suggest,
                team_sizes=sizes(teams),
                talk_to_enemy=talk_to_enemy,
            )

        await responder.act(interaction, create, partial(lobby.opened, host))

    @group.command(name="list", description="Your games, and the others on this server")
    async def list_games(interaction: Interaction) -> None:
        await responder.answer(
            interaction, partial(lookups.game_list, host, interaction.user.id, place(interaction))
        )

    @group.command(description="The board, now or after any turn: whole, close up, or in words")
    @app_commands.describe(
        game=_WHICH,
        zoom="A place to see close up",
        turn="After which turn; 0 for the set-up",
        text="In words, for a screen reader",
    )
    @app_commands.autocomplete(game=complete.game, zoom=complete.zoom)
    async def board(
        interaction: Interaction,
        game: Text | None = None,
        zoom: Text | None = None,
        turn: app_commands.Range[int, 0, 9999] | None = None,
        text: bool = False,
    ) -> None:
        await on_game(
            interaction,
            game,
            "board",
            partial(lookups.board, host, interaction.user.id, place=zoom or "", turn=turn, in_words=text),
        )

    @group.command(description="What happened in a turn")
    @app_commands.describe(game=_WHICH, turn="Which turn; the last if left out, and 0 for the set-up")
    @app_commands.autocomplete(game=complete.game)
    async def report(
        interaction: Interaction,
        game: Text | None = None,
        turn: app_commands.Range[int, 0, 9999] | None = None,
    ) -> None:
        await on_game(
            interaction, game, "report", partial(lookups.report, host, turn=turn, user_id=interaction.user.id)
        )

    @group.command(description="Ask your opponent for a pause, or agree to theirs")
    @app_commands.describe(game=_WHICH, length="For how long, like 3 days, or until 4 Jan")
    @app_commands.autocomplete(game=complete.game)
    async def pause(interaction: Interaction, game: Text | None = None, length: Text | None = None) -> None:
        await on_game(
            interaction, game, "pause", partial(pauses.ask, host, interaction.user.id, length=length)
        )

    @group.command(description="Replay a game, and check that its dice and orders were not rigged")
    @app_commands.describe(game=_WHICH, receipt="Also look for a receipt of yours, or a result's proof")
    @app_commands.autocomplete(game=complete.game)
    async def verify(interaction: Interaction, game: Text | None = None, receipt: Text | None = None) -> None:
        await on_game(interaction, game, "verify", partial(export.check, host, receipt=receipt))

    def like_a_button(action: Action, description: str) -> None:
        @group.command(name=action, description=description)
        @app_commands.describe(game=_WHICH)
        @app_commands.autocomplete(game=complete.game)
        async def command(interaction: Interaction, game: Text | None = None) -> None:
            who, where = person(interaction.user), place(interaction)
            await on_game(
                interaction,
                game,
                action,
                lambda game_id: buttons.press(host, who, Button("", action, game_id), where),
            )

    like_a_button("status", "Your card: the board, your orders, and who is ready")
    like_a_button("resign", "Give up a game")
    like_a_button("draw", "Offer a draw, or accept one")
    like_a_button("cancel", "Call off a game that has not got under way")
    like_a_button("resume", "End a pause that the players agreed")
    like_a_button("claim", "Claim the win after seven silent days, in a game with no deadlines")
    like_a_button("replay", "A web page that steps through the game")
    like_a_button("debrief", "After a game: the turns that decided it, and how your dice ran")
    like_a_button("log", "What umpires have done in a game, and why")
    like_a_button("export", "A game's record, as a file that anyone can check")

    like_a_button("dispatches", "The dispatches that you have sent and had")
    like_a_button("review", "Ask the umpire to read this turn's orders before they run")
    like_a_button("rematch", "Play a finished game again, with the sides swapped")

    @group.command(description="Get each public result of a game by DM")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=complete.game)
    async def follow(interaction: Interaction, game: Text | None = None) -> None:
        await on_game(
            interaction,
            game,
            "follow",
            partial(followers.follow, host, interaction.user.id, place(interaction), on=True),
        )

    @group.command(name="open", description="Games on this server that need a player or a substitute")
    async def open_games(interaction: Interaction) -> None:
        await responder.answer(interaction, partial(lookups.open_games, host, place(interaction)))

    def blocking(name: str, description: str) -> None:
        @group.command(name=name, description=description)
        @app_commands.describe(member="Who")
        async def command(interaction: Interaction, member: discord.User) -> None:
            await responder.answer(
                interaction, partial(admission.block, host, interaction.user.id, member.id, name == "block")
            )

    blocking("block", "Stop someone from challenging you or joining your games")
    blocking("unblock", "Let someone challenge you and join your games again")

    @tree.command(description="Learn by playing: a short guided game in DMs")
    @app_commands.describe(game="Which game to learn", side="Which side to learn")
    @app_commands.autocomplete(game=complete.kind, side=complete.pupil)
    async def tutorial(interaction: Interaction, game: Text | None = None, side: Text | None = None) -> None:
        async def begun(game_id: int) -> Notice:
            return lobby.tutorial_begun(host, game_id)

        await responder.act(
            interaction, partial(lobby.start_tutorial, host, person(interaction.user), game, side), begun
        )

    @tree.command(description="Choose fuller text, for screen readers too, or fewer notifications")
    async def settings(interaction: Interaction) -> None:
        await responder.answer(interaction, partial(preferences.show, host, interaction.user.id))

    @tree.command(name="privacy", description="See what I keep about you, or delete it")
    async def privacy_page(interaction: Interaction) -> None:
        await responder.answer(interaction, partial(privacy.show, host, interaction.user.id))

    @tree.command(description="Type your secret orders without a DM")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=complete.game)
    async def orders(interaction: Interaction, game: Text | None = None) -> None:
        async with responder.answering(interaction, defer=False):
            responder.admit(interaction)
            await responder.open_form(interaction, await meant(interaction, game, "write"))

    async def game_in_mind(interaction: Interaction, typed: str | None) -> Hosted:
        """The kind of game that was named, or else the one being played."""
        with suppress(Refused):
            if not typed:
                return (await host.read_table(await meant(interaction, None, "rules"))).hosted
        return host.catalog.named(typed)

    @tree.command(description="The rules, a short page at a time")
    @app_commands.describe(game="Which game's rules", topic="What about, or a rule's number, or a card")
    @app_commands.autocomplete(game=complete.kind, topic=complete.topic)
    async def rules(interaction: Interaction, game: Text | None = None, topic: Text | None = None) -> None:
        async def work() -> Notice:
            return guide.rules_page(await game_in_mind(interaction, game), topic)

        await responder.answer(interaction, work)

    @tree.command(description="The exact odds of a fight or a battle")
    @app_commands.describe(
        fight="Like: 2 halt and engage v 1 strategic. Or: 3 hovertanks v 2 partisans in a city",
        game="Which game",
    )
    @app_commands.autocomplete(game=complete.kind)
    async def odds(interaction: Interaction, fight: Text, game: Text | None = None) -> None:
        async def work() -> Notice:
            likeliest = await game_in_mind(interaction, game)
            return await lookups.odds([likeliest, *(() if game else host.catalog)], fight, host.slow_workers)

        await responder.answer(interaction, work)

    add_file_commands(tree, responder)

    @tree.command(name="help", description="How to play here")
    async def help_page(interaction: Interaction) -> None:
        async def work() -> Notice:
            return guide.help_page()

        await responder.answer(interaction, work)
