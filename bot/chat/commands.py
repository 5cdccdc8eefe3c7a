"""The slash commands. Each only finds its arguments and calls the host."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.dress import clipped
from bot.chat.interactions import Desk, person, place
from bot.host import buttons, finding, guide, lobby, lookups
from bot.host.host import Place
from bot.host.notices import Action, Button, Notice, Refused, link_to
from engine.protocol import About, Choice, SettingError
from engine.settings import parse_settings
from engine.text import listed

INVITE_PERMISSIONS = discord.Permissions(309237763072)
_WHICH = "Which game. Leave it out in the game's thread, or if you have only one."

Choices = list[app_commands.Choice[str]]
Text = app_commands.Range[str, 1, 200]


def _offer(choices: Iterable[Choice], typed: str = "") -> Choices:
    matching = [
        choice for choice in choices if typed.strip().lower() in f"{choice.label} {choice.text}".lower()
    ]
    return [
        app_commands.Choice(name=clipped(c.label, 100), value=c.text[:100])
        for c in matching[: finding.MOST_CHOICES]
    ]


def _home_for_game(interaction: Interaction) -> Place:
    """The channel for a new game's card, once it is known that the bot can work there."""
    channel: Any = interaction.channel
    if interaction.guild_id is None:
        return Place()
    if not isinstance(channel, discord.TextChannel):
        raise Refused("Start a game in an ordinary text channel, so that it can have its own thread.")
    needed = [
        name
        for name, wanted in INVITE_PERMISSIONS
        if wanted and not getattr(interaction.app_permissions, name)
    ]
    if needed:
        names = listed(
            [
                f"**{name.replace('read_messages', 'view_channel').replace('_', ' ').title()}**"
                for name in needed
            ]
        )
        raise Refused(
            f"I can't run a game in this channel without {names}. Ask a moderator, or try another channel."
        )
    return Place(interaction.guild_id, channel.id)


class Completions:
    """Autocomplete. It offers only what the person asking may see."""

    def __init__(self, desk: Desk) -> None:
        self.host = desk.host

    def _about(self, interaction: Interaction) -> About:
        with suppress(SettingError):
            return self.host.catalog.named(interaction.namespace.game).rules.about
        return self.host.catalog.named(None).rules.about

    def _option(self, interaction: Interaction, key: str, typed: str) -> Choices:
        options = self._about(interaction).options
        return _offer((choice for option in options if option.key == key for choice in option.choices), typed)

    async def kind(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(
            (Choice(game.rules.about.title, game.rules.about.key) for game in self.host.catalog), typed
        )

    async def scenario(self, interaction: Interaction, typed: str) -> Choices:
        return self._option(interaction, "scenario", typed)

    async def map(self, interaction: Interaction, typed: str) -> Choices:
        return self._option(interaction, "map", typed)

    async def settings(self, interaction: Interaction, typed: str) -> Choices:
        done, _, last = typed.rpartition(",")
        before = f"{done}, " if done else ""
        choices = [
            Choice(
                f"{before}{option.key}={choice.text} ({option.about})", f"{before}{option.key}={choice.text}"
            )
            for option in self._about(interaction).options
            if option.key not in ("scenario", "map") and option.key not in done
            for choice in option.choices
        ]
        return _offer(choices, last)

    async def side(self, interaction: Interaction, typed: str) -> Choices:
        sides = [Choice(side.name, side.key) for side in self._about(interaction).sides]
        return _offer([*sides, Choice("Random", "random")], typed)

    async def topic(self, interaction: Interaction, typed: str) -> Choices:
        return _offer((Choice(topic.capitalize(), topic) for topic in self._about(interaction).topics), typed)

    async def game(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(await finding.suggestions(self.host, interaction.user.id, place(interaction), typed))

    async def zoom(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(Refused):
            named = interaction.namespace.game
            game_id = await finding.meant(self.host, interaction.user.id, place(interaction), named, "board")
            return _offer(await lookups.places(self.host, game_id), typed)
        return []


def add_commands(tree: app_commands.CommandTree[Any], desk: Desk) -> None:
    host, complete = desk.host, Completions(desk)
    group = app_commands.Group(name="game", description="Start, follow and end games")
    tree.add_command(group)

    async def meant(interaction: Interaction, typed: str | None, action: Action) -> int:
        return await finding.meant(host, interaction.user.id, place(interaction), typed, action)

    @group.command(description="Start a game: posts a card that your opponent can join")
    @app_commands.describe(
        game="Which game to play",
        scenario="How to win",
        map="The ground: a stock map, random, or a number",
        settings="Other settings, like turn_limit=15",
        opponent="Keep the other seat for this member",
        side="The side that you take",
    )
    @app_commands.autocomplete(
        game=complete.kind,
        scenario=complete.scenario,
        map=complete.map,
        settings=complete.settings,
        side=complete.side,
    )
    async def new(
        interaction: Interaction,
        game: Text | None = None,
        scenario: Text | None = None,
        map: Text | None = None,
        settings: Text | None = None,
        opponent: discord.User | None = None,
        side: Text | None = None,
    ) -> None:
        game_id = None
        async with desk.answering(interaction):
            if opponent and opponent.bot:
                raise Refused("Bots can't take a seat. Name a person, or leave the opponent out.")
            asked = parse_settings(settings or "") | {
                k: v for k, v in (("scenario", scenario), ("map", map)) if v
            }
            home, rival = _home_for_game(interaction), person(opponent) if opponent else None
            game_id = await lobby.create(host, person(interaction.user), home, game, asked, side, rival)
            text = f"Game #{game_id} is open in {link_to(game_id)}. I will DM you when your opponent joins."
            await desk.reply(interaction, Notice(text))
        if game_id:
            await desk.courier.attend(game_id)

    @group.command(name="list", description="Your games, and the others on this server")
    async def list_games(interaction: Interaction) -> None:
        async with desk.answering(interaction):
            await desk.reply(
                interaction, await lookups.game_list(host, interaction.user.id, place(interaction))
            )

    @group.command(description="The board as it stands, whole or close up")
    @app_commands.describe(game=_WHICH, zoom="A place to see close up")
    @app_commands.autocomplete(game=complete.game, zoom=complete.zoom)
    async def board(interaction: Interaction, game: Text | None = None, zoom: Text | None = None) -> None:
        async with desk.answering(interaction):
            game_id = await meant(interaction, game, "board")
            await desk.reply(interaction, await lookups.board(host, interaction.user.id, game_id, zoom or ""))

    @group.command(description="What happened in a turn")
    @app_commands.describe(game=_WHICH, turn="Which turn; the last if left out, and 0 for the set-up")
    @app_commands.autocomplete(game=complete.game)
    async def report(
        interaction: Interaction,
        game: Text | None = None,
        turn: app_commands.Range[int, 0, 9999] | None = None,
    ) -> None:
        async with desk.answering(interaction):
            await desk.reply(
                interaction, await lookups.report(host, await meant(interaction, game, "report"), turn)
            )

    def like_a_button(action: Action, description: str) -> None:
        @group.command(name=action, description=description)
        @app_commands.describe(game=_WHICH)
        @app_commands.autocomplete(game=complete.game)
        async def command(interaction: Interaction, game: Text | None = None) -> None:
            game_id = None
            async with desk.answering(interaction):
                game_id = await meant(interaction, game, action)
                await desk.reply(
                    interaction,
                    await buttons.press(host, person(interaction.user), Button("", action, game_id)),
                )
            if game_id:
                await desk.courier.attend(game_id)

    like_a_button("status", "Your briefing and saved orders, and who is ready")
    like_a_button("resign", "Give up a game")
    like_a_button("draw", "Offer a draw, or accept one")
    like_a_button("cancel", "Call off a game that has not got under way")

    @tree.command(description="Type your secret orders without a DM")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=complete.game)
    async def orders(interaction: Interaction, game: Text | None = None) -> None:
        async with desk.answering(interaction, defer=False):
            await desk.open_form(interaction, await meant(interaction, game, "write"))

    @tree.command(description="The rules, a short page at a time")
    @app_commands.describe(game="Which game's rules", topic="What about")
    @app_commands.autocomplete(game=complete.kind, topic=complete.topic)
    async def rules(interaction: Interaction, game: Text | None = None, topic: Text | None = None) -> None:
        async with desk.answering(interaction):
            hosted = host.catalog.named(game)
            with suppress(Refused):
                if not game:
                    hosted = (await host.look_at(await meant(interaction, None, "rules"))).hosted
            await desk.reply(interaction, guide.rules_page(hosted, topic))

    @tree.command(name="help", description="How to play here")
    async def help_page(interaction: Interaction) -> None:
        async with desk.answering(interaction):
            await desk.reply(interaction, guide.help_page())
