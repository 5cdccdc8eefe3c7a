"""Runs inside the bot under load, and notes what cannot be seen from outside. It changes no behaviour."""

import asyncio
import atexit
import json
import time
from contextlib import asynccontextmanager
from pathlib import Path

from db import inbox
from db.database import Database

_TICK = 0.005


def install():
    stored, stalls, unsaved, watchers = {}, [], [], []
    save, transaction = inbox.save, Database.transaction

    async def watch():
        while True:
            start = time.perf_counter()
            await asyncio.sleep(_TICK)
            if (late := time.perf_counter() - start - _TICK) > 0.005:
                stalls.append((time.time(), late))

    async def noted_save(tx, letter):
        unsaved.append(letter.message_id)
        return await save(tx, letter)

    @asynccontextmanager
    async def noted_transaction(database, **options):
        if not watchers:
            watchers.append(asyncio.create_task(watch()))
        async with transaction(database, **options) as tx:
            yield tx
        while unsaved:
            stored.setdefault(unsaved.pop(), time.time())

    inbox.save, Database.transaction = noted_save, noted_transaction
    atexit.register(lambda: Path("probe.json").write_text(json.dumps({"stored": stored, "stalls": stalls})))
