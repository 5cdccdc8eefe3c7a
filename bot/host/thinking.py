"""Where computer players think."""

from typing import Any

from bot.host.workers import Workers
from engine.dice import KeyedDice
from engine.players import AnyPlayers, Level


class Thinkers(Workers):
    async def orders(self, players: AnyPlayers, level: Level, view: Any, seed: bytes) -> str:
        """Only the view and a seed of its own reach the player."""
        return await self.run(players.orders, level, view, KeyedDice(seed))
