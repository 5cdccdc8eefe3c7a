"""Leagues, their entrants and their games."""

from dataclasses import astuple, dataclass

from db import members
from db.database import Transaction


@dataclass
class League:
    id: int
    guild_id: int
    channel_id: int  # 0 if it has been deleted
    name: str
    kind: str
    format: str
    rotation: str
    terms: str
    status: str = "signing-up"
    champion: int | None = None
    stale: bool = False
    umpire_id: int | None = None
    paused_until: float = 0


@dataclass
class Entrant:
    id: int
    league_id: int
    user_id: int | None
    name: str | None
    seed: int = 0
    withdrawn: bool = False
    adjustment: int = 0  # points given or taken by umpires
    paused: float = 0  # seconds of their allowance used
    paused_to: float = 0
    handle: str | None = None  # read from `members`, like the name


@dataclass(frozen=True)
class Fixture:
    round: int
    leg: int
    first: int
    second: int
    game_id: int
    status: str = "playing"
    winner: str | None = None
    known: str = ""  # the `result` that the league last saw
    corrected: bool = False

    @property
    def result(self) -> str:
        return "" if self.status == "playing" else self.winner or self.status


_ENTRANTS = (
    "SELECT entrants.id, league_id, entrants.user_id, coalesce(shown.name, entrants.name), seed, withdrawn,"
    " adjustment, paused, paused_to, handle FROM entrants CROSS JOIN leagues ON leagues.id = league_id"
    " LEFT JOIN shown_names shown ON shown.guild_id = leagues.guild_id AND shown.user_id = entrants.user_id"
)


async def _save(tx: Transaction, table: str, row: League | Entrant, values: tuple[object, ...]) -> None:
    """A row with no id yet is given one."""
    row.id = await tx.run(
        f"INSERT OR REPLACE INTO {table} VALUES (?{', ?' * len(values)})", row.id or None, *values
    )


async def save(tx: Transaction, league: League) -> None:
    await _save(tx, "leagues", league, astuple(league)[1:])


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
    await _save(tx, "entrants", entrant, astuple(entrant)[1:-1])
    if entrant.user_id and (league := await get(tx, entrant.league_id)):
        await members.meet(tx, league.guild_id, entrant.user_id, entrant.name or "")


async def drop_entrant(tx: Transaction, entrant_id: int) -> None:
    await tx.run("DELETE FROM entrants WHERE id = ?", entrant_id)


async def entrants(tx: Transaction, league_id: int) -> list[Entrant]:
    return await tx.all(Entrant, f"{_ENTRANTS} WHERE league_id = ? ORDER BY seed, entrants.id", league_id)


async def entrant(tx: Transaction, entrant_id: int) -> Entrant | None:
    return await tx.one(Entrant, f"{_ENTRANTS} WHERE entrants.id = ?", entrant_id)


async def fixtures(tx: Transaction, league_id: int) -> list[Fixture]:
    return await tx.all(
        Fixture,
        "SELECT round, leg, first, second, game_id, status, winner, known, corrected"
        " FROM fixtures JOIN games ON id = game_id WHERE league_id = ? ORDER BY game_id",
        league_id,
    )


async def add_fixture(tx: Transaction, league_id: int, fixture: Fixture) -> None:
    await tx.run("INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, ?, '', 0)", league_id, *astuple(fixture)[:5])


async def drop_fixture(tx: Transaction, game_id: int) -> None:
    await tx.run("DELETE FROM fixtures WHERE game_id = ?", game_id)


async def is_fixture(tx: Transaction, game_id: int) -> bool:
    return bool(await tx.one(int, "SELECT 1 FROM fixtures WHERE game_id = ?", game_id))


async def note_result(tx: Transaction, fixture: Fixture, corrected: bool) -> None:
    sql = "UPDATE fixtures SET known = ?, corrected = corrected OR ? WHERE game_id = ?"
    await tx.run(sql, fixture.result, corrected, fixture.game_id)


async def league_of(tx: Transaction, game_id: int) -> int | None:
    return await tx.one(int, "SELECT league_id FROM fixtures WHERE game_id = ?", game_id)


async def entrant_in(tx: Transaction, game_id: int, user_id: int) -> Entrant | None:
    """A user's entry in the league that a game belongs to."""
    sql = f"{_ENTRANTS} WHERE league_id = (SELECT league_id FROM fixtures WHERE game_id = ?) AND entrants.user_id = ?"
    return await tx.one(Entrant, sql, game_id, user_id)


async def players(tx: Transaction, league_id: int | None) -> set[int]:
    """Everyone who has entered a league or played in one of its games, even if they have since been replaced."""
    sql = (
        "SELECT user_id FROM entrants WHERE league_id = ?1"
        " UNION ALL SELECT user_id FROM fixtures CROSS JOIN seats USING (game_id) CROSS JOIN holders ON seat_id = id"
        " WHERE league_id = ?1 UNION ALL SELECT user_id FROM fixtures CROSS JOIN insiders USING (game_id)"
        " WHERE league_id = ?1 AND role NOT LIKE ':%'"
    )
    return set(await tx.all(lambda user_id: user_id or 0, sql, league_id))


async def plays_in_league_of(tx: Transaction, game_id: int, user_id: int) -> bool:
    return user_id in await players(tx, await league_of(tx, game_id))
