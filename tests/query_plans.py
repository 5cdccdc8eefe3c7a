"""A check that no statement reads a whole table."""

import re

from db.database import Transaction

_PLANNED = {}
# The roll call reads each server once at the start, a chain is one game's own steps, and a sequence has a row a table.
_MAY_SCAN = re.compile(r"SCAN (CONSTANT ROW|sqlite_sequence|chain|servers$|\(subquery)")


async def scans(connection, sql, values):
    """The whole tables that a statement would read. A partial index holds only what is waiting or running."""
    if sql not in _PLANNED:
        partial = await connection.execute_fetchall(
            "SELECT name FROM sqlite_master WHERE type = 'index' AND sql LIKE '% WHERE %'"
        )
        plan = [row[3] for row in await connection.execute_fetchall(f"EXPLAIN QUERY PLAN {sql}", values)]
        _PLANNED[sql] = [
            step
            for step in plan
            if (step.startswith("SCAN") or "AUTOMATIC" in step) and (step.split()[-1],) not in partial
            if not _MAY_SCAN.match(step) or ("servers" in step and "WHERE" in sql)
            if "dm_cards GROUP BY" not in sql  # cards that a crash left whole are looked for at the start
        ]
    return _PLANNED[sql]


def planned(strict):
    """A transaction that notes any statement which scans a table."""

    class Planned(Transaction):
        async def run(self, sql, *values):
            strict.check(not (found := await scans(self._connection, sql, values)), f"{found} in {sql}")
            return await super().run(sql, *values)

        async def all(self, make, sql, *values):
            strict.check(not (found := await scans(self._connection, sql, values)), f"{found} in {sql}")
            return await super().all(make, sql, *values)

    return Planned
