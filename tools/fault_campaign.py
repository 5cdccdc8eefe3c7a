"""Play games through the real process while Discord, the disk and the process itself keep failing.

    python -m tools.fault_campaign --kills 200

Linux only. The seed fixes the schedule of faults; where in the bot's work each lands is up to the machine.
"""

import argparse
import asyncio
import json
import random
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import aiosqlite

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.play import proofs
from bot.host.proof.export import record_of
from bot.host.proof.verify import verify
from bot.host.seating import lobby
from db import steps
from db.database import Database
from tools.loopback import CHANNEL, GUILD, Loopback
from tools.loopback_interactions import command, filled_in, press
from tools.payloads import answer, buttons, dm_channel, words

FAULT_RATE = 0.12  # of requests
HTTP_FAULTS = ("429", "500", "503", "lost response", "503 after taking effect")
MISHAPS = ("full disk", "gateway dropped, resumed", "gateway dropped, session lost", None)
_INTERACTIONS = ("/api/interactions", "/api/webhooks")
_LOOKS = ("game status", "game list", "game report", "game board", "game log", "game export", "leaderboard")
_WAIT_FOR_ANSWER = 6  # seconds, after which a player presses again
_PATIENCE = 120  # seconds for everything to settle once the faults stop


class Campaign:
    def __init__(self, folder, seed, at_once):
        self.path, self.random, self.at_once = folder / "games.sqlite3", random.Random(seed), at_once
        self.schedule = random.Random(seed)
        self.discord = Loopback(self._interfere)
        self.counts, self.failures = Counter(), []
        self.stormy = True
        self.games, self.playing = [], []
        self.sent = {}  # the draft that each acting seat should have, by step and seat
        self.reader, self.connected = None, asyncio.Event()

    async def _interfere(self, request, handle):
        about_messages = request.path.startswith(("/api/channels", "/api/users/@me/channels", *_INTERACTIONS))
        if not self.stormy or not about_messages or self.random.random() > FAULT_RATE:
            return await handle(request)
        fault = self.random.choice(HTTP_FAULTS)
        self.counts[fault] += 1
        if fault == "429":
            return answer({"retry_after": 0.1, "global": False}, 429, Via="1.1 loopback")
        if fault in ("lost response", "503 after taking effect"):
            await handle(request)
        if fault == "lost response" and request.transport:
            request.transport.abort()
        return answer({"message": "Broken", "code": 0}, 500 if fault == "500" else 503)

    async def _top_up(self):
        """Start games while the bot is down, so that a few are always being played."""
        host = await Host.open(self.path, CATALOG)
        for _ in range(self.at_once - sum(not task.done() for task in self.playing)):
            number = len(self.games)
            first, second = (Person(2 * number + seat, f"Player {2 * number + seat}") for seat in (2, 3))
            kind = "fortress" if number % 3 == 1 else "foxtrot"
            game_id = await lobby.create(
                host, first, Place(GUILD, CHANNEL), kind, {"turn_limit": "6"}, pace="1 day"
            )
            await lobby.join(host, second, game_id)
            self.games.append(game_id)
            self.playing.append(asyncio.create_task(self._play(game_id)))
        await host.close()
        if not self.reader:
            connection = await aiosqlite.connect(
                f"{self.path.as_uri()}?mode=ro", uri=True, isolation_level=None
            )
            self.reader = Host(Database(connection), CATALOG, time.time, bytes)

    async def _heard(self, user_id, wanted):
        await self.discord.heard(dm_channel(user_id), wanted)

    async def _play(self, game_id):
        await asyncio.sleep(0.5)
        while self.stormy and not (table := await self.reader.read_table(game_id)).over:
            await asyncio.gather(
                *(self._give_orders(table, seat) for seat in table.awaited), asyncio.sleep(0.1)
            )

    async def _give_orders(self, table, seat):
        """Like a patient player: wait to be asked, and never send a DM twice.

        Discord does not keep a press for a bot that is away, so a player repeats one that gets no answer.
        """
        game_id, step_id, view = table.game.id, table.step.id, table.view(seat.side)
        more = f"so:more:{game_id}:{step_id}:"
        await self._heard(seat.user_id, lambda m: more in str(m["components"]) and m["files"])
        text = table.rules.recruit(view)
        draft = self.sent[step_id, seat.id] = list(table.rules.read(view, table.lines(seat), text).draft)
        await self._look_around(table, seat)
        if text:
            await self._send_orders(table, seat, text, more)
            async with self.reader.db.transaction() as tx:
                stored = {each.seat_id: json.loads(each.lines) for each in await steps.drafts(tx, step_id)}
            self.counts["orders acknowledged"] += 1
            if stored.get(seat.id) != draft:
                self.failures.append(f"game {game_id} step {step_id}: acknowledged, but not on disk")
        if self.random.random() < 0.5:
            await self.discord.send_dm(seat.user_id, "ready")
            while await self._is_awaited(table, seat):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        while await self._is_awaited(table, seat):
            await self._press_ready(table, seat)

    async def _is_awaited(self, table, seat):
        now = await self.reader.read_table(table.game.id)
        return now.step.id == table.step.id and seat in now.awaited

    async def _send_orders(self, table, seat, text, more):
        if table.lines(seat) or self.random.random() < 0.6:
            # Only an answer that carries this step's buttons counts: a late one to the last Ready does not.
            await self._answered(
                seat,
                text,
                lambda m: (
                    more in str(m["components"]) and not re.search("turn is over|an earlier turn", words(m))
                ),
            )
            return
        form = filled_in(f"so:write:{table.game.id}:{table.step.id}:0:", f"clear\n{text}")
        while more not in str(await self._interact("forms", seat.user_id, GUILD, CHANNEL, form)):  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def _press_ready(self, table, seat):
        ready = f"so:ready:{table.game.id}:{table.step.id}:"
        cards = [m for m in self.discord.messages[dm_channel(seat.user_id)] if ready in str(m["components"])]
        if cards:
            pressed = press(next(each for each in buttons(cards[-1]).values() if each.startswith(ready)))
            answers = await self._interact("presses", seat.user_id, None, None, pressed, cards[-1])
        else:
            answers = await self._interact("presses", seat.user_id, GUILD, CHANNEL, press(f"{ready}0:"))
        if any("You are ready" in words(message) for message in answers):
            self.counts["presses of Ready acknowledged"] += 1
            if await self._is_awaited(table, seat):
                self.failures.append(f"game {table.game.id}: Ready was acknowledged, but is not on disk")
        await asyncio.sleep(0.3)

    async def _look_around(self, table, seat):
        """A command, or a button of the last result. Neither may change anything."""
        thread = table.game.thread_id or CHANNEL
        details = [
            (custom_id, message)
            for message in self.discord.messages[thread][-1:]
            for label, custom_id in buttons(message).items()
            if label in ("Orders", "Dice", "Proof")
        ]
        if details and self.random.random() < 0.4:
            custom_id, message = self.random.choice(details)
            await self.discord.interact(seat.user_id, GUILD, thread, press(custom_id), message)
            self.counts["presses"] += 1
        else:
            await self.discord.interact(seat.user_id, GUILD, thread, command(self.random.choice(_LOOKS)))
            self.counts["commands"] += 1

    async def _interact(self, kind, *arguments):
        """Gives the messages of its answer, if one comes. One that the bot never acknowledged is void."""
        await self.connected.wait()
        self.counts[kind] += 1
        life, entry = self.counts["kill -9"], await self.discord.interact(*arguments)
        while not entry["messages"] and life == self.counts["kill -9"]:
            if time.time() > entry["sent"] + _WAIT_FOR_ANSWER * (5 if "acknowledged" in entry else 1):
                break
            await asyncio.sleep(0.05)
        return entry["messages"]

    async def _answered(self, seat, text, wanted):
        sent = int((await self.discord.send_dm(seat.user_id, text))["id"])
        await self._heard(seat.user_id, lambda message: int(message["id"]) > sent and wanted(message))

    async def _start(self):
        self.discord.nonces.clear()  # as after a long outage, so that only the bot's own care prevents repeats
        process = await self.discord.launch(self.path)
        await asyncio.wait_for(process.stderr.readuntil(b"Connected as"), 60)
        self.connected.set()
        return process, asyncio.create_task(process.stderr.read())

    async def _one_life(self, mishap):
        process, log = await self._start()
        await asyncio.sleep(self.schedule.uniform(0, 4))
        if mishap == "full disk":
            unlimited = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))  # every write now fails
            await asyncio.sleep(self.schedule.uniform(0.5, 2))
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, unlimited)
        elif mishap:
            await self.discord.drop_gateway(resumable="resumed" in mishap)
        if mishap:
            self.counts[mishap] += 1
            await asyncio.sleep(self.schedule.uniform(0, 6))
        if process.returncode is not None:
            self.failures.append(f"the bot exited by itself: {(await log).decode()[-600:]}")
        self.connected.clear()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        self.counts["kill -9"] += 1
        self._read_log(await log)

    def _read_log(self, log):
        for line in log.decode().splitlines():
            if "OperationalError" in line:
                self.counts["writes that failed"] += 1
            elif " ERROR " in line and "Attempting a reconnect" not in line:
                self.failures.append(f"logged: {line}")

    async def _unsettled(self):
        async with self.reader.db.transaction() as tx:
            waiting = "SELECT (SELECT count(*) FROM posts WHERE NOT done) + (SELECT count(*) FROM games WHERE locked)"
            shrinking = "SELECT count(*) - count(DISTINCT user_id || ' ' || game_id) FROM dm_cards"
            if await tx.one(int, waiting) or await tx.one(int, shrinking):
                return True
        return not all(task.done() for task in self.playing)

    async def _settle(self):
        self.stormy = False
        process, log = await self._start()
        give_up = time.monotonic() + _PATIENCE
        while await self._unsettled():
            if time.monotonic() > give_up:
                stuck = [game for game, task in zip(self.games, self.playing, strict=True) if not task.done()]
                self.failures.append(f"games {stuck} or a post stuck after the faults stopped")
                for seat in [seat for game in stuck for seat in (await self.reader.read_table(game)).awaited]:
                    last = [words(m) for m in self.discord.messages[dm_channel(seat.user_id)][-4:]]
                    self.failures.append(
                        f"game {seat.game_id} waits for {seat.side}, whose last DMs are {last}"
                    )
                break
            await asyncio.sleep(0.2)
        process.terminate()
        if await process.wait():
            self.failures.append("SIGTERM did not stop it cleanly")
        self._read_log(await log)

    async def _audit(self, game_id):
        table = await self.reader.read_table(game_id)
        async with self.reader.db.transaction() as tx:
            history = await steps.of_game(tx, game_id)
            pages = await tx.one(
                int, "SELECT sum(pages_sent) FROM posts WHERE game_id = ? AND audience = 'thread'", game_id
            )
        posted = self.discord.messages[table.game.thread_id]
        thread = [words(message) for message in posted]
        cards = [m for m in self.discord.messages[CHANNEL] if words(m).startswith(f"**Game #{game_id} ")]
        faults = verify(await record_of(self.reader, game_id), CATALOG).faults
        if (len(thread), len(cards)) != (pages, 1):
            faults.append(f"{len(thread)} messages for {pages} pages, and {len(cards)} cards")
        for seat in table.seats:
            dms = self.discord.messages[dm_channel(seat.user_id)]
            markers = Counter(m["components"][0].get("id") for m in dms if m["components"])
            if any(marker and times > 1 for marker, times in markers.items()):
                faults.append("a DM was posted twice")
            full = sum(bool(m["files"]) for m in dms)
            self.counts["DM channels left with more than one full card"] += full > 1
        for before, after in pairwise(history):
            self.counts["steps resolved"] += 1
            if (after.previous_id, after.number) != (before.id, before.number + 1):
                faults.append(f"step {before.name} was resolved twice")
            async with self.reader.db.transaction() as tx:
                proof = await proofs.of_step(tx, table, after)
            if (times := sum(proof.hash in text for text in thread)) != 1:
                faults.append(f"the report of step {before.name} was posted {times} times")
            for seat in (seat for seat in table.seats if seat.side in table.phase_at(before).acting):
                if json.loads(after.orders)[seat.side] != self.sent.get((before.id, seat.id)):
                    faults.append(f"step {before.name} ran without the orders that were sent")
        self.counts["games"] += 1
        self.counts["thread messages"] += len(thread)
        self.failures += [f"game {game_id}: {fault}" for fault in faults]

    async def run(self, kills):
        async with self.discord.serving():
            try:
                for life in range(kills):
                    await self._top_up()
                    await self._one_life(MISHAPS[life % len(MISHAPS)])
                await self._settle()
                for game_id in self.games:
                    await self._audit(game_id)
            finally:
                for task in self.playing:
                    task.cancel()
                results = await asyncio.gather(*self.playing, return_exceptions=True)
                self.failures += [repr(result) for result in results if isinstance(result, Exception)]
                if self.reader:
                    await self.reader.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=4, help="how many are played at once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder), options.seed, options.games)
        asyncio.run(campaign.run(options.kills))
    for name, count in sorted(campaign.counts.items()):
        print(f"{count:6}  {name}")
    print("\n".join(campaign.failures) or "No order lost, no step resolved twice, every report posted once.")
    sys.exit(bool(campaign.failures))


if __name__ == "__main__":
    main()
