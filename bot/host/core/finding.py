"""Which game someone means."""

import re

from bot.host.core.host import Host
from bot.host.core.notices import Action, Button, Refused, game_button
from bot.host.core.people import Place
from bot.host.core.rights import no_such_game
from bot.host.core.storage import load_table
from bot.host.core.table import Table
from bot.host.core.views import GameView, TurnView
from bot.host.core.visible import to_anyone
from db import games
from db.games import Game
from engine.protocol import Choice
from engine.text import quoted, unescaped

MOST_CHOICES = 25
NO_GAME = (
    "You are not in a game just now. Start one with `/game new` in a server channel, or try `/tutorial`."
)


async def running_for(host: Host, user_id: int) -> list[Game]:
    async with host.db.snapshot() as tx:
        return await games.running_for(tx, user_id)


async def listed_for(host: Host, user_id: int, place: Place, limit: int = MOST_CHOICES) -> list[Table]:
    """The user's own open games, then this server's others, then the user's finished ones."""
    async with host.db.transaction() as tx:
        own = await games.of_user(tx, user_id)
        local = await games.in_guild(tx, place.guild_id, limit) if place.guild_id else []
        found = (
            [g for g in own if g.status in ("lobby", "playing")]
            + local
            + [g for g in own if g.status == "finished"]
        )
        return [
            await load_table(tx, host.catalog, game_id)
            for game_id in list(dict.fromkeys(g.id for g in found))[:limit]
        ]


def caption(view: GameView, user_id: int) -> str:
    """Plain text for a menu or a button."""
    names = [seat.name or "open seat" for seat in view.seats if seat.user_id != user_id]
    players = f"v {names[0]}" if len(names) == 1 else " v ".join(names)
    stage = view.phase.label if isinstance(view, TurnView) else view.game.status
    return f"#{view.game.id} {unescaped(view.description.name)}, {stage}, {players}"


async def suggestions(host: Host, user_id: int, place: Place, typed: str) -> list[Choice]:
    choices = [
        Choice(caption(to_anyone(table), user_id), str(table.game.id))
        for table in await listed_for(host, user_id, place)
    ]
    return [choice for choice in choices if typed.strip().lower() in choice.label.lower()]


async def buttons_for(
    host: Host, user_id: int, among: list[Game], action: Action, value: int = 0
) -> list[Button]:
    tables = [await host.read_table(game.id) for game in among[: MOST_CHOICES - 1]]
    return [game_button(table.game, caption(to_anyone(table), user_id), action, value) for table in tables]


async def visible(host: Host, user_id: int, place: Place, game_id: int) -> Table:
    """A game is for its players and its own server to see."""
    table = await host.read_table(game_id)
    if table.game.guild_id != place.guild_id and not table.seat_of(user_id):
        raise no_such_game(game_id)
    return table


async def umpired(host: Host, user_id: int, place: Place, typed: str | None) -> int:
    """The game that an umpire means. It is never guessed, since an act on the wrong one would do harm."""
    if typed:
        return await meant(host, user_id, place, typed, "u-desk")
    async with host.db.transaction() as tx:
        if here := await games.in_thread(tx, place.channel_id):
            return here.id
    raise Refused("Say which game with the `game` option, like `12`, or use this in the game's thread.")


async def meant(host: Host, user_id: int, place: Place, typed: str | None, action: Action) -> int:
    """The game that was named, or whose thread this is, or the only one that it could be."""
    if typed:
        number = re.match(r"\s*(?:game)?\s*#?\s*([0-9]{1,9})\b", typed, re.IGNORECASE)
        if not number:
            raise Refused(
                f"{quoted(typed, 40)} is not a game number. Pick one from the list, or type it like `12`."
            )
        return (await visible(host, user_id, place, int(number[1]))).game.id
    async with host.db.transaction() as tx:
        if here := await games.in_thread(tx, place.channel_id):
            return here.id
        own = await games.of_user(tx, user_id)
        local = await games.in_guild(tx, place.guild_id, MOST_CHOICES) if place.guild_id else []
    live = ("lobby", "playing") if action in ("cancel", "status") else ("playing",)
    candidates = [game for game in own if game.status in live]
    if action == "rematch":
        candidates = [game for game in own if game.status == "finished" and game.guild_id][:1]
    if action == "debrief":
        candidates = [game for game in own if game.status == "finished"][:1] or candidates
    if action == "follow":
        candidates = [game for game in local if game.status == "playing" and game not in own]
    if (
        action in ("status", "board", "report", "log", "export", "verify", "replay", "dispatches")
        and not candidates
    ):
        candidates = [game for game in local if game.status in live] or own[:1]
    if len(candidates) == 1:
        return candidates[0].id
    if not candidates:
        raise Refused(NO_GAME)
    raise Refused(
        "Which game do you mean?",
        *await buttons_for(host, user_id, candidates, action, int(action == "follow")),
    )
