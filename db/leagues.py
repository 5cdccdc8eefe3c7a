"""Leagues, their entrants and their games."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass
class League:
    id: int
    guild_id: int
    channel_id: int
    name: str
    kind: str
    format: str
    rotation: str
    terms: str
    status: str = "signing-up"
    champion: int | None = None
    stale: bool = False


@dataclass
class Entrant:
    id: int
    league_id: int
    user_id: int | None
    name: str | None
    seed: int = 0
    withdrawn: bool = False


@dataclass(frozen=True)
class Fixture:
    round: int
    leg: int
    first: int
    second: int
    game_id: int
    status: str = "playing"
    winner: str | None = None


async def _save(tx: Transaction, table: str, row: League | Entrant) -> None:
    """A row with no id yet is given one."""
    values = astuple(row)[1:]
    row.id = await tx.run(
        f"INSERT OR REPLACE INTO {table} VALUES (?{', ?' * len(values)})", row.id or None, *values
    )


async def save(tx: Transaction, league: League) -> None:
    await _save(tx, "leagues", league)


async def get(tx: Transaction, league_id: int) -> League | None:
    return await tx.one(League, "SELECT * FROM leagues WHERE id = ?", league_id)


async def in_guild(tx: Transaction, guild_id: int) -> list[League]:
    """Newest first."""
    return await tx.all(
        League,
        "SELECT * FROM leagues WHERE guild_id = ? AND status != 'cancelled' ORDER BY id DESC",
        guild_id,
    )


async def stale(tx: Transaction) -> list[int]:
    return await tx.all(int, "SELECT id FROM leagues WHERE stale")


async def save_entrant(tx: Transaction, entrant: Entrant) -> None:
    await _save(tx, "entrants", entrant)


async def drop_entrant(tx: Transaction, entrant_id: int) -> None:
    await tx.run("DELETE FROM entrants WHERE id = ?", entrant_id)


async def entrants(tx: Transaction, league_id: int) -> list[Entrant]:
    return await tx.all(Entrant, "SELECT * FROM entrants WHERE league_id = ? ORDER BY seed, id", league_id)


async def entrant(tx: Transaction, entrant_id: int) -> Entrant | None:
    return await tx.one(Entrant, "SELECT * FROM entrants WHERE id = ?", entrant_id)


async def fixtures(tx: Transaction, league_id: int) -> list[Fixture]:
    return await tx.all(
        Fixture,
        "SELECT round, leg, first, second, game_id, status, winner FROM fixtures JOIN games ON id = game_id"
        " WHERE league_id = ? ORDER BY game_id",
        league_id,
    )


async def add_fixture(tx: Transaction, league_id: int, fixture: Fixture) -> None:
    await tx.run("INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, ?)", league_id, *astuple(fixture)[:5])


async def drop_fixture(tx: Transaction, game_id: int) -> None:
    await tx.run("DELETE FROM fixtures WHERE game_id = ?", game_id)


async def is_fixture(tx: Transaction, game_id: int) -> bool:
    return bool(await tx.one(int, "SELECT 1 FROM fixtures WHERE game_id = ?", game_id))
