"""Autocomplete for the slash commands."""

from collections.abc import Iterable
from contextlib import suppress

from discord import Interaction, app_commands

from bot.chat.interactions import Responder, place
from bot.chat.layout import clipped
from bot.host.community import leagues
from bot.host.core import finding
from bot.host.core.names import side_title
from bot.host.core.notices import Refused
from bot.host.core.time_words import PACES, read_pace
from bot.host.inbound import correspondence, lookups
from bot.host.messages import guide
from bot.host.seating import maps, scenarios
from bot.host.umpire import history, rulings, seats
from engine.protocol import About, Choice, SettingError

Choices = list[app_commands.Choice[str]]
Text = app_commands.Range[str, 1, 200]
_MISSED = (
    Choice("Open the seat to a substitute", "substitute"),
    Choice("Forfeit the game", "forfeit"),
    Choice("Let the computer look after the seat", "caretaker"),
)
_LEVELS = (
    Choice("Recruit: heads for the objective", "recruit"),
    Choice("Veteran: thinks ahead", "veteran"),
    Choice("Ace: thinks ten times as hard", "ace"),
    Choice("Random: any legal orders", "random"),
)


REVIEWS = [
    app_commands.Choice(name="Every turn", value="always"),
    app_commands.Choice(name="Turns with a refused line, or when a player asks", value="flagged"),
    app_commands.Choice(name="None", value="never"),
]


def _offer(choices: Iterable[Choice], typed: str = "") -> Choices:
    matching = [
        choice for choice in choices if typed.strip().lower() in f"{choice.label} {choice.text}".lower()
    ]
    return [
        app_commands.Choice(name=clipped(c.label, 100), value=c.text[:100])
        for c in matching[: finding.MOST_CHOICES]
    ]


class Completions:
    """Autocomplete. It offers only what the person asking may see."""

    def __init__(self, responder: Responder) -> None:
        self.host = responder.host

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
        hosted = self.host.catalog[self._about(interaction).key]
        own = await scenarios.choices(self.host, place(interaction), hosted)
        return [*_offer(own, typed), *self._option(interaction, "scenario", typed)][: finding.MOST_CHOICES]

    async def map(self, interaction: Interaction, typed: str) -> Choices:
        own = await maps.choices(
            self.host, place(interaction), self.host.catalog[self._about(interaction).key]
        )
        return [*_offer(own, typed), *self._option(interaction, "map", typed)][: finding.MOST_CHOICES]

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
        return _offer(guide.topics(self._about(interaction)), typed)

    async def pupil(self, interaction: Interaction, typed: str) -> Choices:
        sides = [
            Choice(f"{side.title()}, in {hosted.rules.about.title}", side)
            for hosted in self.host.catalog
            for side in hosted.players.tutorials
        ]
        return _offer(sides, typed)

    async def game(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(await finding.suggestions(self.host, interaction.user.id, place(interaction), typed))

    async def zoom(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(Refused):
            named = interaction.namespace.game
            game_id = await finding.meant(self.host, interaction.user.id, place(interaction), named, "board")
            return _offer(await lookups.places(self.host, game_id, interaction.user.id), typed)
        return []

    async def pace(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(SettingError):  # show how what they typed is understood
            return _offer([Choice(str(read_pace(typed)), typed)])
        return _offer(PACES, typed) or _offer(PACES)

    async def computer(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(_LEVELS, typed)

    async def league(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(await leagues.choices(self.host, place(interaction)), typed)

    async def missed(self, interaction: Interaction, typed: str) -> Choices:
        return _offer(_MISSED, typed)

    async def _umpired(self, interaction: Interaction) -> int:
        return await finding.umpired(
            self.host, interaction.user.id, place(interaction), interaction.namespace.game
        )

    async def seat(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(Refused):
            table = await self.host.read_table(await self._umpired(interaction))
            return _offer(
                (Choice(f"{side_title(table, s)} ({s.name or 'open seat'})", s.side) for s in table.captains),
                typed,
            )
        return []

    async def any_seat(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(Refused):
            return _offer(seats.choices(await self.host.read_table(await self._umpired(interaction))), typed)
        return []

    async def recipient(self, interaction: Interaction, typed: str) -> Choices:
        user_id = interaction.user.id
        with suppress(Refused):
            game_id = await finding.meant(
                self.host, user_id, place(interaction), interaction.namespace.game, "dispatches"
            )
            return _offer(await correspondence.choices(self.host, user_id, game_id), typed)
        return []

    async def result(self, interaction: Interaction, typed: str) -> Choices:
        wins = [Choice(f"A win for {seat.name}", seat.value) for seat in await self.seat(interaction, "")]
        return _offer([*wins, Choice("A draw", rulings.DRAW), Choice("No result", rulings.NO_RESULT)], typed)

    async def stop(self, interaction: Interaction, typed: str) -> Choices:
        with suppress(Refused):
            return _offer(await history.stops(self.host, await self._umpired(interaction)), typed)
        return []
