"""Put the real process under load against the stand-in for Discord, and print the table of docs/performance.md.

    python -m tools.load [--games 10000] [--deadlines 1000] [--seconds 60] [--pages 500]

Linux only. It takes about eight minutes.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import signal
import sys
import tempfile
import time
from datetime import datetime
from itertools import cycle, zip_longest
from pathlib import Path

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.play.downtime import HEARTBEAT
from tools import crowd
from tools.benchmark import row
from tools.loopback import Loopback
from tools.loopback_interactions import command, press
from tools.open_pages import OpenPages
from tools.payloads import BOT, dm_channel, words
from tools.processes import children, megabytes
from tools.rate_limits import RateLimits

MESSAGES_A_SECOND, COMMANDS_A_SECOND = 20, 4
_PROBE = f"""
import sys; sys.path.append({str(Path(__file__).parents[1])!r})
from tools.load_probe import install; install()
"""
_SHARDS, _GAMES_IN_SERVER = 3, 4
_LEAD = 20  # seconds from the start to the first deadline, for the shards to connect


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def sent_at(message):
    return datetime.fromisoformat(message["timestamp"]).timestamp()


def processor_seconds(pid):
    """Of the bot and its workers, but for the nicest, whose pictures are left out when there is no time."""
    stats = [
        Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in (pid, *children(pid))
    ]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats if int(stat[16]) < 19) / os.sysconf(
        "SC_CLK_TCK"
    )


async def steadily(rate, actions):
    """Start each action on time, however the last has fared."""
    start = time.monotonic()
    for number, action in enumerate(actions):
        await asyncio.sleep(start + number / rate - time.monotonic())
        await action


class Load:
    def __init__(self, folder, games, deadlines, seconds, pages):
        self.path, self.count, self.deadlines, self.seconds = (
            folder / "games.sqlite3",
            games,
            deadlines,
            seconds,
        )
        self.guilds, self.random, self.limits = games // _GAMES_IN_SERVER, random.Random(1), RateLimits()
        self.discord = Loopback(self.limits, dict(map(crowd.guild_of, range(self.guilds))), _SHARDS)
        self.page_count, self.pages = pages, OpenPages()
        self.held, self.memory, self.asked = [], [], []

    def row(self, *cells):
        self.held.append(row(*cells))

    async def seed(self):
        """The deadlines are set as if the bot had just been stopped, so it adds the time until it is back."""
        turns, host = cycle(crowd.positions(self.deadlines // 2)), await Host.open(self.path, CATALOG)
        self.stopped, self.games = time.time(), []
        async with host.db.transaction() as tx:
            for number in range(self.count):
                due = (
                    self.stopped + _LEAD + 60 * number / max(self.deadlines, 1000)
                    if number < self.deadlines
                    else None
                )
                computer = not due and number % 7 == 0
                self.games.append(await crowd.seat(host, tx, number, next(turns), self.guilds, due, computer))
        await self.pages.open_for(host, self.random.sample(self.games, self.page_count))
        await host.remember(HEARTBEAT, repr(self.stopped))
        await host.close()

    def commands(self, games, going_on):
        while going_on():
            game = self.random.choice(games)
            panel = press(f"so:panel:{game.id}:{game.step_id}:0:")
            yield self.ask(
                game, self.random.choice([command("game status"), command("game list"), panel, panel])
            )

    async def ask(self, game, data):
        self.asked.append(
            await self.discord.interact(next(iter(game.orders)), game.guild_id, game.thread_id, data)
        )

    def boards(self, game):
        return [m for m in self.discord.messages[game.thread_id] if "scene.png" in m["files"]]

    async def storm(self, process):
        """All the deadlines fall within a minute, while others use commands and the bot is still reading old DMs."""
        due, done = self.games[: self.deadlines], False
        asking = asyncio.create_task(
            steadily(COMMANDS_A_SECOND, self.commands(self.games[self.deadlines :], lambda: not done))
        )
        while not done:
            await asyncio.sleep(5)
            posted = sum(bool(self.boards(game)) for game in due)
            self.memory.append((posted, megabytes(process.pid)))
            done = posted == len(due) or time.time() > self.first_deadline + 900
        await asking
        took = (
            max(sent_at(self.boards(game)[0]) if self.boards(game) else time.time() for game in due)
            - self.first_deadline
        )
        ordered = all(self.in_order(game) for game in due)
        self.row(
            f"{len(due):,} deadlines in a minute: first deadline to last board",
            "300 s, in order",
            f"{took:.0f} s, {'in' if ordered else 'out of'} order",
            took <= 300 and ordered,
        )
        await asyncio.sleep(5)
        slowest = max(self.waits("acknowledged"))
        self.row("Slowest acknowledgement of a command meanwhile", "3 s", f"{slowest:.2f} s", slowest < 3)
        self.row("Its whole answer, p99", "", f"{percentile(self.waits('answered'), 0.99):.1f} s", True)

    def in_order(self, game):
        marks = [
            word
            for m in self.discord.messages[game.thread_id]
            for word in ("not ready in time", "Proof")
            if word in words(m)
        ]
        return marks == ["not ready in time", "Proof"]

    def waits(self, until):
        return [each.get(until, float("inf")) - each["sent"] for each in self.asked]

    def messages(self, games):
        """Each player sends their orders in up to four messages, then `ready`. Forty games are under way at once."""
        for start in range(0, len(games), 40):
            scripts = [
                [
                    (user_id, text)
                    for user_id, lines in game.orders.items()
                    for text in (*filter(None, (*lines[:3], "\n".join(lines[3:]))), "ready")
                ]
                for game in games[start : start + 40]
            ]
            yield from filter(None, (message for batch in zip_longest(*scripts) for message in batch))

    async def rush(self, process):
        games = self.games[self.deadlines :][: 4 * self.seconds]
        script = list(self.messages(games))[: MESSAGES_A_SECOND * self.seconds]
        channels = {str(dm_channel(user_id)) for user_id, _ in script}
        while not all(("GET", channel) in self.limits.windows for channel in channels):  # noqa: ASYNC110
            await asyncio.sleep(1)  # until the bot has caught up with these players
        self.asked, self.letters = [], []
        self.rush_began = time.time()
        ends, worked, posts = (
            self.rush_began + self.seconds,
            processor_seconds(process.pid),
            self.limits.counts.copy(),
        )

        async def send(user_id, text):
            self.letters.append(await self.discord.send_dm(user_id, text))

        await asyncio.gather(
            steadily(MESSAGES_A_SECOND, (send(*message) for message in script)),
            steadily(COMMANDS_A_SECOND, self.commands(games, lambda: time.time() < ends)),
        )
        await asyncio.sleep(5)
        self.rush_ended, turns = time.time(), sum(len(self.boards(game)) for game in games)
        worked, sent = processor_seconds(process.pid) - worked, self.limits.counts - posts
        requests = (sent["POST"] + sent["PATCH"]) / turns
        cost = (
            f"{len(script) / turns:.0f} messages from players; {requests:.1f} requests, "
            f"of which {sent['POST'] / turns:.1f} "
            f"are new messages; {worked / turns:.2f} s of processor"
        )
        self.cost = f"Each of the rush's {turns} turns", "9 requests", cost, requests <= 9

    def reply_time(self, letter):
        later = (
            m for m in self.discord.messages[int(letter["channel_id"])] if int(m["id"]) > int(letter["id"])
        )
        return next((sent_at(m) for m in later if m["author"] == BOT), float("inf")) - sent_at(letter)

    def report(self, probe):
        def milliseconds(work, target, values):
            middle, high = (1000 * percentile(values, share) for share in (0.5, 0.99))
            self.row(
                f"{work}, p99",
                f"{target} ms" if target else "",
                f"{high:.0f} ms (median {middle:.0f})",
                high <= (target or high),
            )

        stored = [probe["stored"].get(m["id"], float("inf")) - sent_at(m) for m in self.letters]
        milliseconds(f"{MESSAGES_A_SECOND} order messages a second: stored", 50, stored)
        readys = [letter for letter in self.letters if letter["content"] == "ready"]
        milliseconds("Answered, with the rest of their burst", 0, list(map(self.reply_time, self.letters)))
        milliseconds("A Ready answered", 0, list(map(self.reply_time, readys)))
        milliseconds("Commands acknowledged meanwhile", 100, self.waits("acknowledged"))
        for when, since, until in (
            ("in that rush", self.rush_began, self.rush_ended),
            ("during the deadlines", self.first_deadline, self.rush_began),
        ):
            stall = 1000 * max((late for at, late in probe["stalls"] if since < at < until), default=0)
            self.row(f"Longest stall of the event loop {when}", "50 ms", f"{stall:.0f} ms", stall <= 50)

    async def run(self):
        await self.seed()
        gc.freeze()  # a pause of the stand-in's would be blamed on the bot
        print("| Work | Target | Measured |\n|---|---|---|")
        async with self.discord.serving():
            launched, process = (
                time.time(),
                await self.discord.launch(self.path, first=_PROBE, **self.pages.settings),
            )
            await process.stderr.readuntil(b"Connected as")
            self.first_deadline, log = time.time() + _LEAD, asyncio.create_task(process.stderr.read())
            took = self.discord.gateway.first_connected - launched
            self.row("Start-up to the first gateway connection", "5 s", f"{took:.1f} s", took < 5)
            reading = asyncio.create_task(self.pages.keep_open())
            await asyncio.sleep(_LEAD - 5)
            await self.storm(process)
            await self.rush(process)
            sizes = [
                next(size for posted, size in self.memory if posted >= share * self.deadlines)
                for share in (0.25, 0.5, 1)
            ]
            sizes, workers = [*sizes, megabytes(process.pid)], sum(map(megabytes, children(process.pid)))
            statuses, still_open = self.pages.statuses, reading.cancel() or not self.page_count
            process.send_signal(signal.SIGTERM)
            faults = (await log).decode().count(" ERROR ")
            await process.wait()
        self.report(json.loads(self.path.with_name("probe.json").read_text()))
        shown = ", ".join(f"{size:.0f}" for size in sizes)
        self.row(
            "Main process after a quarter, half and all of the deadlines, and the rush",
            "400 MB, flat",
            f"{shown} MB",
            max(sizes) < 400,
        )
        self.row("Its workers together", "", f"{workers:.0f} MB", True)
        counts = self.limits.counts
        self.row(
            "Requests refused by a rate limit; errors logged",
            "",
            f"{counts['refused']} of {counts['requests']:,}; {faults}",
            not faults,
        )
        failed = statuses.total() - statuses[200]
        self.row(
            f"Requests of {self.page_count} open pages that failed",
            "",
            f"{failed} of {statuses.total():,}",
            still_open and not failed,
        )
        self.row(*self.cost)
        logged = (await log).decode()
        if faults:
            print(logged[-3000:], file=sys.stderr)
        return all(self.held)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("games", 10_000), ("deadlines", 1000), ("seconds", 60), ("pages", 500)):
        parser.add_argument(f"--{name}", type=int, default=default)
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(Load(Path(folder), **vars(parser.parse_args())).run())


if __name__ == "__main__":
    sys.exit(main())
