"""Whether a turn costs the host more as games and turns pile up. It prints a table of docs/performance.md.

python -m tools.growth
"""

import asyncio
import itertools
import tempfile
import time
from pathlib import Path
from statistics import median

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.inbound import mail
from bot.host.messages import delivery, marks
from bot.host.messages.marks import PLAIN
from bot.host.play import turns
from bot.host.seating import lobby
from bot.host.timing import deadlines
from tools import crowd
from tools.benchmark import FOXTROT, Turn, played

_MESSAGES = itertools.count(1)


async def with_one_game(path):
    host = await Host.open(path, CATALOG)
    await lobby.create(
        host, Person(1, "Ann"), Place(1, 1), "foxtrot", {"scenario": "slugfest", "stalemate": "off"}
    )
    await lobby.join(host, Person(2, "Bob"), 1)
    await play_turn(host, "balanced")
    return host


async def add_games(host, numbers):
    turn = Turn(FOXTROT, next(played(FOXTROT, {}, 0)).state)
    async with host.db.transaction() as tx:
        for number in numbers:
            await crowd.seat(host, tx, number, turn, guilds=2500)


async def play_turn(host, text="all hold"):
    """All that a turn does but draw and send, with one round of polling."""
    for user_id in (1, 2):
        await mail.receive(
            host, mail.TypedMessage(user_id, next(_MESSAGES), f"{text}\nready", host.now() + 1)
        )
    assert await turns.games_locked(host) == [1]
    await turns.advance(host, 1)
    assert await delivery.games_waiting(host) == [1]
    assert await deadlines.games_overdue(host) == await deadlines.games_owed(host) == []
    while outgoing := await delivery.next_for(host, 1):
        await marks.filled_in(host, outgoing.notice.text, PLAIN)
        await outgoing.page_sent(last=True)


async def steps_of_turn(host):
    """The instructions that SQLite carries out, which unlike a time are the same on every run."""
    counted = []
    await host.db._connection.set_progress_handler(lambda: counted.append(1), 1)
    await play_turn(host)
    await host.db._connection.set_progress_handler(None, 1)
    return len(counted)


async def main(folder):
    hosts = {}
    for games, turn in ((1000, 10), (1000, 100), (10_000, 10)):
        host = await with_one_game(folder / f"{games}-{turn}.sqlite3")
        await add_games(host, range(games - 1))
        for _ in range(turn - 1):
            await play_turn(host)
        hosts[f"From turn {turn}, among {games:,} games"] = host, await steps_of_turn(host), []
    for _ in range(25):  # in rotation, so that the machine's moods fall on all alike
        for host, _, times in hosts.values():
            start = time.perf_counter()
            await play_turn(host)
            times.append(1000 * (time.perf_counter() - start))
    print("| A turn | SQLite instructions | Median of 25 |\n|---|---|---|")
    for title, (host, steps, times) in hosts.items():
        print(f"| {title} | {steps:,} | {median(times):.0f} ms |")
        await host.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
