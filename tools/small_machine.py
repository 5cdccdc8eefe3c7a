"""Measure what a club's machine needs, and what one user can do to another, with the real process.

    python -m tools.small_machine

Linux only. It takes about six minutes, and prints the figures for docs/performance.md.
"""

import asyncio
import itertools
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import aiosqlite

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.seating import lobby
from db.database import Database
from tools.benchmark import row
from tools.load import sent_at
from tools.loopback import CHANNEL, GUILD, Loopback
from tools.loopback_interactions import command, filled_in
from tools.payloads import BOT, dm_channel
from tools.processes import children, megabytes
from tools.storage import long_fortress_game

ANN, FLOODER, LONG_GAME = 10, 14, 1
_BATTLE = (
    "{} hovertanks, 5 bombers, 5 helicopters, {} mobile, 5 infantry"
    " v 1 partisan, 1 infantry, 1 hovertank, 1 mobile, 1 helicopter in a city"
)
_A_MINUTE = 110  # just within the limit for one user


async def until(condition, seconds=120):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Club:
    def __init__(self, folder):
        self.path, self.discord = folder / "games.sqlite3", Loopback()
        self.held, self.peak = [], 0

    def row(self, work, most, measured, unit):
        digits = 0 if unit == "MB" else 2
        self.held.append(row(work, f"{most} {unit}", f"{measured:.{digits}f} {unit}", measured <= most))

    async def seed(self):
        host = await Host.open(self.path, CATALOG)
        await long_fortress_game(host, Place(GUILD, CHANNEL))
        async with host.db.transaction() as tx:
            await tx.run("UPDATE posts SET done = 1")
        people, place = (
            (Person(user_id, f"Player {user_id}") for user_id in itertools.count(ANN)),
            Place(GUILD, CHANNEL),
        )
        self.games = []
        for kind in ("foxtrot", "fortress"):
            self.games.append(
                await lobby.create(
                    host, next(people), place, kind, {"scenario": "slugfest"} if kind == "foxtrot" else {}
                )
            )
            await lobby.join(host, next(people), self.games[-1])
        self.games.append(await lobby.create(host, next(people), place, "fortress", {}, computer="veteran"))
        await host.close()
        connection = await aiosqlite.connect(f"{self.path.as_uri()}?mode=ro", uri=True, isolation_level=None)
        self.reader = Host(Database(connection), CATALOG, time.time, bytes)

    def memory(self):
        return sum(map(megabytes, (self.process.pid, *children(self.process.pid))))

    async def watch_memory(self):
        while True:
            self.peak = max(self.peak, self.memory())
            await asyncio.sleep(0.02)

    async def answer_to(self, user_id, text):
        sent, channel = await self.discord.send_dm(user_id, text), self.discord.messages[dm_channel(user_id)]
        await until(lambda: channel[-1]["author"] == BOT)
        return sent, channel[-1]

    async def ask(self, user_id, data):
        entry = await self.discord.interact(user_id, GUILD, CHANNEL, data)
        await until(lambda: entry["messages"])
        return entry["answered"] - entry["sent"]

    async def play(self, game_id, steps):
        """As fast as the bot answers. Players look at the whole board at each step."""
        while (table := await self.reader.read_table(game_id)).step.number < steps and not table.over:
            for seat in (seat for seat in table.awaited if not seat.computer):
                await self.ask(seat.user_id, command("game board", game=str(game_id)))
                if text := table.rules.recruit(table.view(seat.side)):
                    await self.answer_to(seat.user_id, text)
                await self.discord.send_dm(seat.user_id, "ready")
            while (await self.reader.read_table(game_id)).step.id == table.step.id:  # noqa: ASYNC110
                await asyncio.sleep(0.3)

    async def bystander(self, number):
        """How long Ann's order takes to be saved, and to be answered with its preview."""
        text = f"all to {2 + number // 10:02d}{5 + number % 10:02d}"  # there are no craters this far west
        answering = asyncio.create_task(self.answer_to(ANN, text))
        began = time.time()
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as connection:
            stored = "SELECT 1 FROM inbox WHERE user_id = ? AND text = ?"
            await until(lambda: connection.execute(stored, (ANN, text)).fetchone())
        saved = time.time() - began
        sent, card = await answering
        return saved, sent_at(card) - sent_at(sent) if "preview.png" in card["files"] else float("inf")

    async def floods(self):
        """Each is a minute's allowance sent at once, while Ann gives five orders."""
        game, long_game = self.games[2], str(LONG_GAME)
        step = (await self.reader.read_table(game)).step.id
        nonsense = "\n".join(f"move 2 tanks from Dalas{n} to Huston then attack it" for n in range(80))
        kinds = {
            "`/odds` for 30 attackers": lambda n: command(
                "odds", fight=_BATTLE.format(5 + n % 6, 10 - n % 6)
            ),
            "replays, checks and exports": lambda n: command(
                f"game {('replay', 'verify', 'export')[n % 3]}", game=long_game
            ),
            "whole boards": lambda n: command("game board", game=long_game, turn=n % 26),
            "forms of 4,000 characters": lambda n: filled_in(
                f"so:write:{game}:{step}:0:", f"{n}\n{nonsense}"[:4000]
            ),
        }
        orders = itertools.count()
        for user_id, (name, make) in zip((30, 31, 32, FLOODER), kinds.items(), strict=True):
            flood = [await self.discord.interact(user_id, GUILD, CHANNEL, make(n)) for n in range(_A_MINUTE)]
            saved, previewed = zip(*[await self.bystander(next(orders)) for _ in range(5)], strict=True)
            self.row(f"Slowest save of another's order, during {name}", 1, max(saved), "s")
            self.row("Its preview", 5, max(previewed), "s")
            await until(lambda flood=flood: all(entry["messages"] for entry in flood), 300)

    async def run(self):
        await self.seed()
        try:
            return await self.measure()
        finally:
            await self.reader.close()  # or its thread would keep this process alive

    async def measure(self):
        print("| Work | Target | Measured |\n|---|---|---|")
        async with self.discord.serving():
            self.process = await self.discord.launch(self.path)
            await self.process.stderr.readuntil(b"Connected as")
            log, watching = (
                asyncio.create_task(self.process.stderr.read()),
                asyncio.create_task(self.watch_memory()),
            )
            await self.answer_to(ANN, "good morning, this may take me a while")  # which loads the network
            await asyncio.gather(
                *(self.play(game_id, steps) for game_id, steps in zip(self.games, (4, 12, 12), strict=True))
            )
            self.row("Peak memory, with three games at full speed", 300, self.peak, "MB")
            replay = command("game replay", game=str(LONG_GAME))
            self.row("Replay of a 26-turn Fortress game", 10, await self.ask(ANN, replay), "s")
            self.row("Peak memory meanwhile", 400, self.peak, "MB")
            self.row("The same replay again", 1, await self.ask(ANN + 1, replay), "s")
            await asyncio.sleep(100)
            self.row("Memory after 100 s of quiet", 120, self.memory(), "MB")
            self.row("A preview from idle, when a worker must start", 5, (await self.bystander(20))[1], "s")
            await self.floods()
            watching.cancel()
            began = time.time()
            self.process.terminate()
            await self.process.wait()
            self.row("Stopping after SIGTERM", 10, time.time() - began, "s")
        errors = [line for line in (await log).decode().splitlines() if " ERROR " in line]
        print(*errors, sep="\n", file=sys.stderr)
        return all(self.held) and not errors


def main():
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(Club(Path(folder)).run())


if __name__ == "__main__":
    sys.exit(main())
