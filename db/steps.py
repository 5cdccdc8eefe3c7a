"""The history of each game, and the drafts for its open step."""

import zlib
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any

from db.database import Transaction


@dataclass(frozen=True)
class Step:
    id: int
    game_id: int
    revision: int
    number: int
    previous_id: int | None
    rules_version: int
    turn: int
    orders: str | None
    events: str | None
    state: str
    dice_key: bytes
    opened_at: float
    cause: str = "play"
    shuffle_key: bytes = b""
    dice_from: int | None = None
    copy_of: int | None = None
    repeats: int | None = None
    edit: str | None = None

    @property
    def name(self) -> str:
        return f"{self.revision}.{self.number}"


@dataclass(frozen=True)
class DraftRow:
    seat_id: int
    lines: str = "[]"
    ready: bool = False
    warned: bool = False
    earlier: str = "[]"
    ready_for: int = (
        0  # for how many steps, from this one, the seat is ready unless something happens to its side
    )


_COLUMNS = [column.name for column in fields(Step)]
_STEPS = f"SELECT {', '.join(_COLUMNS)} FROM steps"
_PACKED, _LONGEST_PLAIN = ("events", "state"), 3000
# Buttons carry a step's id, so after a restore those of the lost steps are skipped.
LAST_LOST_ID = "last_lost_step"
_NEXT_ID = (
    "1 + max(coalesce((SELECT max(id) FROM steps), 0),"
    f" coalesce((SELECT CAST(value AS INTEGER) FROM facts WHERE name = '{LAST_LOST_ID}'), 0))"
)


def _packed(text: str | None) -> str | bytes | None:
    """Positions and events are most of a game's size, and long ones shrink to a tenth."""
    return zlib.compress(text.encode()) if text and len(text) > _LONGEST_PLAIN else text


def _unpacked(*row: Any) -> Step:
    values = dict(zip(_COLUMNS, row, strict=True))
    for column in _PACKED:
        if isinstance(values[column], bytes):
            values[column] = zlib.decompress(values[column]).decode()
    return Step(**values)


async def add(tx: Transaction, step: Step) -> int:
    """Fails if the step is there already, so no turn can be resolved twice. The step's own id is ignored."""
    marks = ", ".join("?" * len(_COLUMNS[1:]))
    values = asdict(step) | {column: _packed(getattr(step, column)) for column in _PACKED}
    return await tx.run(
        f"INSERT INTO steps ({', '.join(_COLUMNS)}) VALUES ({_NEXT_ID}, {marks})",
        *(values[column] for column in _COLUMNS[1:]),
    )


async def get(tx: Transaction, step_id: int) -> Step | None:
    return await tx.one(_unpacked, f"{_STEPS} WHERE id = ?", step_id)


_CHAIN = (
    "WITH RECURSIVE chain (link) AS (VALUES (?)"
    " UNION ALL SELECT previous_id FROM steps JOIN chain ON id = link WHERE turn >= ?)"
)


async def line(tx: Transaction, step_id: int, from_turn: int = 0) -> list[Step]:
    """The steps that led to this one, in order, leaving out any that were rolled back.

    It starts at the last step before the events of `from_turn`.
    """
    return await tx.all(_unpacked, f"{_CHAIN} {_STEPS} WHERE id IN chain ORDER BY id", step_id, from_turn)


async def ids_in_line(tx: Transaction, step_id: int) -> list[int]:
    """The id of each step in `line`."""
    return await tx.all(int, f"{_CHAIN} SELECT id FROM steps WHERE id IN chain ORDER BY id", step_id, 0)


async def of_game(tx: Transaction, game_id: int) -> list[Step]:
    return await tx.all(_unpacked, f"{_STEPS} WHERE game_id = ? ORDER BY id", game_id)


async def dice_keys(tx: Transaction, game_id: int) -> dict[int, bytes]:
    return dict(await tx.all(lambda *row: row, "SELECT id, dice_key FROM steps WHERE game_id = ?", game_id))


async def carried_out(tx: Transaction, game_id: int) -> set[int]:
    """The steps whose orders have been played."""
    return set(
        await tx.all(int, "SELECT previous_id FROM steps WHERE game_id = ? AND cause = 'play'", game_id)
    )


async def drafts(tx: Transaction, step_id: int) -> list[DraftRow]:
    return await tx.all(
        DraftRow,
        "SELECT seat_id, lines, ready, warned, earlier, ready_for FROM drafts WHERE step_id = ?",
        step_id,
    )


async def save_draft(tx: Transaction, step_id: int, draft: DraftRow) -> None:
    await tx.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", step_id, *astuple(draft))


async def forget_undos(tx: Transaction, step_id: int) -> None:
    """Once a step is closed, nothing goes back through its drafts."""
    await tx.run("UPDATE drafts SET earlier = '[]' WHERE step_id = ?", step_id)


async def closed_in(tx: Transaction, game_id: int) -> list[int]:
    sql = "SELECT id FROM steps WHERE game_id = ?1 AND id != (SELECT step_id FROM games WHERE id = ?1)"
    return await tx.all(int, sql, game_id)
