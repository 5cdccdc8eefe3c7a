"""Who is asking, and where."""

from dataclasses import dataclass

from engine.players import LEVELS, Level


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    roles: frozenset[int] = frozenset()  # in the server where they are acting
    manager: bool = False  # of that server
    handle: str = ""  # a username, which nobody else has


@dataclass(frozen=True)
class Place:
    """Where something was asked. A DM has no server."""

    guild_id: int | None = None
    channel_id: int = 0


def computer_player(level: Level) -> Person:
    """Its id is stored, so the order of the levels must not change."""
    return Person(-1 - LEVELS.index(level), f"Computer {level}")
