"""What is kept about people apart from their seats, and the showing and erasing of all personal data."""

from dataclasses import dataclass
from typing import Any

from db.database import Transaction

UMPIRE, LOOKED = ":umpire", ":looked"  # an insider's other roles are the keys of sides
ERASED = ":erased"  # belongs to nobody, and marks an ended game whose players are no longer all known
REPLACED = ":replaced"  # likewise, and marks a game in which a seat changed hands
_MARK_ERASED = f"INSERT OR IGNORE INTO insiders SELECT game_id, 0, '{ERASED}', '' FROM"
_ENDED = "(SELECT status FROM games WHERE games.id = game_id) IN ('finished', 'cancelled')"


@dataclass(frozen=True)
class Insider:
    user_id: int
    role: str
    name: str | None


async def insiders(tx: Transaction, game_id: int) -> list[Insider]:
    sql = (
        "SELECT insiders.user_id, role, CASE WHEN insiders.name NOT NULL THEN coalesce(shown.name, insiders.name) END"
        " FROM insiders CROSS JOIN games ON id = game_id"
        " LEFT JOIN shown_names shown ON shown.guild_id = games.guild_id AND shown.user_id = insiders.user_id"
        " WHERE game_id = ?"
    )
    return await tx.all(Insider, sql, game_id)


async def add_insider(tx: Transaction, game_id: int, insider: Insider) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO insiders VALUES (?, ?, ?, ?)",
        game_id,
        insider.user_id,
        insider.role,
        insider.name,
    )


async def umpire_of(tx: Transaction, game_id: int) -> Insider | None:
    return next((each for each in await insiders(tx, game_id) if each.role == UMPIRE and each.name), None)


async def drop_umpire(tx: Transaction, game_id: int) -> None:
    """They may have been sent secrets, so they still can never take a seat."""
    await tx.run(
        f"UPDATE OR REPLACE insiders SET role = '{LOOKED}' WHERE game_id = ? AND role = '{UMPIRE}'", game_id
    )


async def drop_erased_insiders(tx: Transaction, game_id: int) -> None:
    await tx.run(
        f"{_MARK_ERASED} insiders WHERE game_id = ? AND name IS NULL AND role NOT LIKE ':%'", game_id
    )
    await tx.run("DELETE FROM insiders WHERE game_id = ? AND name IS NULL", game_id)


async def barred(tx: Transaction, guild_id: int, user_id: int) -> bool:
    return bool(await tx.one(int, "SELECT 1 FROM bars WHERE user_id = ? AND guild_id = ?", user_id, guild_id))


async def set_barred(tx: Transaction, guild_id: int, user_id: int, on: bool) -> None:
    adding, removing = (
        "INSERT OR IGNORE INTO bars VALUES (?, ?)",
        "DELETE FROM bars WHERE user_id = ? AND guild_id = ?",
    )
    await tx.run(adding if on else removing, user_id, guild_id)


async def blocks(tx: Transaction, user_id: int, other_id: int) -> bool:
    sql = "SELECT 1 FROM blocks WHERE user_id = ? AND blocked_id = ?"
    return bool(await tx.one(int, sql, user_id, other_id))


async def set_blocked(tx: Transaction, user_id: int, other_id: int, on: bool) -> None:
    adding, removing = (
        "INSERT OR IGNORE INTO blocks VALUES (?, ?)",
        "DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?",
    )
    await tx.run(adding if on else removing, user_id, other_id)


async def note_if_stranger(tx: Transaction, user_id: int) -> None:
    """Call it before someone is given a part in a game that they did not ask for."""
    await tx.run(
        "INSERT OR IGNORE INTO strangers SELECT ?1 WHERE NOT ("
        "EXISTS (SELECT 1 FROM holders WHERE user_id = ?1 AND joined) OR EXISTS (SELECT 1 FROM acts WHERE user_id = ?1)"
        " OR EXISTS (SELECT 1 FROM correspondents WHERE user_id = ?1))",
        user_id,
    )


async def is_stranger(tx: Transaction, user_id: int) -> bool:
    return bool(await tx.one(int, "SELECT 1 FROM strangers WHERE user_id = ?", user_id))


async def no_longer_stranger(tx: Transaction, user_id: int) -> None:
    await tx.run("DELETE FROM strangers WHERE user_id = ?", user_id)


@dataclass(frozen=True)
class Preferences:
    full_text: bool = False
    quiet: bool = False


async def preferences(tx: Transaction, user_id: int) -> Preferences:
    sql = "SELECT full_text, quiet FROM preferences WHERE user_id = ?"
    return await tx.one(Preferences, sql, user_id) or Preferences()


async def set_preferences(tx: Transaction, user_id: int, chosen: Preferences) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", user_id, chosen.full_text, chosen.quiet
    )


# What each kind of row is called, its columns, and where a user's are found.
_PERSONAL = {
    "seats": ("game_id, side, name", "holders JOIN seats ON id = seat_id WHERE user_id = ?"),
    "messages": ("game_id, sent_at, text", "inbox WHERE user_id = ?"),
    "dm_channels": ("channel_id, read_to", "correspondents WHERE user_id = ?"),
    "other_roles_in_games": ("game_id, role, name", "insiders WHERE user_id = ?"),
    "acts_as_umpire": ("guild_id, game_id, at, kind, name, reason", "acts WHERE user_id = ?"),
    "acts_about_you": ("guild_id, game_id, at, kind, subject_name", "acts WHERE subject_id = ?"),
    "notices": ("game_id, due_at", "posts WHERE audience = 'user' AND address = ?"),
    "servers_set_up": ("guild_id", "servers WHERE contact_id = ?"),
    "members_blocked": ("blocked_id", "blocks WHERE user_id = ?"),
    "leagues": ("league_id, name, withdrawn", "entrants WHERE user_id = ?"),
    "games_followed": ("game_id", "follows WHERE user_id = ?"),
    "missed_turns": ("game_id", "misses WHERE user_id = ?"),
    "bars": ("guild_id", "bars WHERE user_id = ?"),
    "cards_in_dms": ("game_id, message_id, remains", "dm_cards WHERE user_id = ?"),
    "names": ("guild_id, name, handle", "members WHERE user_id = ?"),
    "dispatches_and_notes": ("game_id, at, audience, text", "dispatches WHERE author_id = ?"),
    "changes_to_orders": ("at, how, added, removed, refusals", "order_log WHERE user_id = ?"),
    "acts_to_confirm": ("at, act", "pending_acts WHERE user_id = ?"),
    "leagues_umpired": ("id", "leagues WHERE umpire_id = ?"),
    "named_by_someone_else": ("user_id", "strangers WHERE user_id = ?"),
    "links_to_the_map": ("game_id, expires_at", "links WHERE user_id = ?"),
    "preferences": ("full_text, quiet", "preferences WHERE user_id = ?"),
}
_ERASE = (
    f"{_MARK_ERASED} holders JOIN seats ON id = seat_id WHERE user_id = ?",
    f"{_MARK_ERASED} insiders WHERE user_id = ? AND role NOT LIKE ':%' AND {_ENDED}",
    *(
        f"DELETE FROM {table} WHERE user_id = ?"
        for table in (
            "holders",
            "inbox",
            "correspondents",
            "blocks",
            "follows",
            "misses",
            "dm_cards",
            "preferences",
            "strangers",
            "members",
            "pending_acts",
            "links",
        )
    ),
    f"DELETE FROM insiders WHERE user_id = ? AND {_ENDED}",
    "UPDATE insiders SET name = NULL WHERE user_id = ?",
    "UPDATE acts SET user_id = NULL, name = NULL, reason = NULL WHERE user_id = ?",
    "UPDATE acts SET subject_id = NULL, subject_name = NULL WHERE subject_id = ?",
    "DELETE FROM posts WHERE audience = 'user' AND address = ?",
    "UPDATE leagues SET stale = 1 WHERE id IN (SELECT league_id FROM entrants WHERE user_id = ?)",
    "UPDATE entrants SET user_id = NULL, name = NULL,"
    " withdrawn = withdrawn OR (SELECT status != 'finished' FROM leagues WHERE id = league_id) WHERE user_id = ?",
    "DELETE FROM dispatches WHERE author_id = ?",
    "UPDATE order_log SET user_id = NULL, name = NULL, refusals = NULL, letter_id = NULL WHERE user_id = ?",
    "UPDATE leagues SET umpire_id = NULL WHERE umpire_id = ?",
    "UPDATE servers SET contact_id = NULL WHERE contact_id = ?",
)


async def data_of(tx: Transaction, user_id: int) -> dict[str, list[dict[str, Any]]]:
    data = {}
    for name, (columns, source) in _PERSONAL.items():
        rows = await tx.all(lambda *row: row, f"SELECT {columns} FROM {source}", user_id)
        data[name] = [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
    return data


async def erase(tx: Transaction, user_id: int) -> None:
    """Bars and others' blocks stay, or erasing would lift them."""
    for statement in _ERASE:
        await tx.run(statement, user_id)
