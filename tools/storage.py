"""Measure how much a game stores, and how long a leaderboard takes on a server with 50,000 finished games.

python -m tools.storage
"""

import asyncio
import itertools
import random
import tempfile
import time
from pathlib import Path

from bot.games import CATALOG
from bot.host.community import ratings
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.inbound import mail
from bot.host.messages import delivery
from bot.host.play import turns
from bot.host.seating import lobby

PLACE, TURNS = Place(100, 101), 26


async def played(host, place, kind, asked, holds_back=lambda view, side: False):
    """A whole game, in which each player sends their orders a line at a time and every post is delivered."""
    game_id = await lobby.create(host, Person(2, "Ann"), place, kind, asked)
    await lobby.join(host, Person(3, "Bob"), game_id)
    while not (table := await host.read_table(game_id)).over:
        for seat in table.awaited:
            view = table.view(seat.side)
            orders = "" if holds_back(view, seat.side) else table.rules.recruit(view)
            for text in (*orders.splitlines(), "ready", "ready"):
                if (await host.read_table(game_id)).step.id == table.step.id:
                    await mail.receive(host, mail.TypedMessage(seat.user_id, None, text, host.now()))
                    await turns.advance(host, game_id)
        while outgoing := await delivery.next_for(host, game_id):
            await outgoing.page_sent(last=True)
    return table


async def long_fortress_game(host, place):
    """Between recruits. Whichever is close to winning gives no orders, so that the game lasts."""

    def holds_back(view, side):
        cities = view.position.rebel_cities
        return view.position.turn > 1 and (cities >= 12 if side == "rebel" else cities <= 8)

    keys = itertools.count()
    host.new_key = lambda: b"%032d" % next(keys)
    table = await played(host, place, "fortress", {"turn_limit": str(TURNS), "stalemate": "off"}, holds_back)
    if table.step.turn != TURNS:
        await host.close()
        raise SystemExit(f"The game ended on turn {table.step.turn}.")
    return table


async def size_of(folder, name, play):
    path = folder / f"{name}.sqlite3"
    await (await Host.open(path, CATALOG)).close()
    empty, host = path.stat().st_size, await Host.open(path, CATALOG)
    table = await play(host)
    await host.close()
    size = (path.stat().st_size - empty) / 10**6
    print(f"| {name}, {table.step.turn} turns and {table.step.number} steps | {size:.2f} MB |")


async def add_results(host, count, chance):
    async with host.db.transaction() as tx:
        for _ in range(count):
            game_id = await tx.run(
                "INSERT INTO games (kind, settings, status, guild_id, channel_id, shuffle_key, created_at, winner,"
                " ended_at) VALUES ('foxtrot', '{}', 'finished', ?, 0, x'', 0, ?, ?)",
                *(PLACE.guild_id, chance.choice(["blue", "red"]), time.time()),
            )
            for side, user_id in zip(("blue", "red"), chance.sample(range(1, 2001), 2), strict=True):
                seat_id = await tx.run("INSERT INTO seats (game_id, side) VALUES (?, ?)", game_id, side)
                await tx.run("INSERT INTO holders VALUES (?, ?, ?, 1)", seat_id, user_id, f"Player {user_id}")


async def leaderboard(folder):
    host, chance = await Host.open(folder / "ladder.sqlite3", CATALOG), random.Random(1)
    for count, when in ((50_000, "worked out afresh"), (10, "after ten more games")):
        await add_results(host, count, chance)
        began = time.perf_counter()
        await ratings.leaderboard(host, PLACE, CATALOG)
        print(
            f"| `/leaderboard` of 50,000 games and 2,000 players, {when} | {time.perf_counter() - began:.2f} s |"
        )
    await host.close()


async def main(folder):
    print("| What | Measured |\n|---|---|")
    await size_of(folder, "Foxtrot", lambda host: played(host, PLACE, "foxtrot", {}))
    await size_of(folder, "Fortress", lambda host: long_fortress_game(host, PLACE))
    await leaderboard(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
