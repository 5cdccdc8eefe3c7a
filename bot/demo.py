"""A whole game with no Discord: two simple players, the real host, and posts written to files."""

import itertools
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.host.core import visible
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.notices import BoardRef
from bot.host.core.people import Person, Place
from bot.host.core.table import Table
from bot.host.inbound import details, mail
from bot.host.messages import announcements, delivery, marks, pictures
from bot.host.messages.marks import PLAIN
from bot.host.play import driver
from bot.host.seating import lobby
from engine.dice import KeyedDice
from engine.protocol import Settings

TURN_LIMIT = 20  # simple players can wear at each other for ever
_OUR_FILES = re.compile(r"board-\d{3}\.png|reports\.md|orders\.md")


class Stuck(Exception):
    """The rules failed, or refused their own simple player's orders."""


async def play_demo(
    catalog: Catalog, out: Path, kind: str | None, asked: Settings, seed: int, on_step: Callable[[str], None]
) -> str:
    """Play to the end, leaving boards, reports and orders in `out`. Gives the result."""
    dice = KeyedDice.seeded(seed)
    with tempfile.TemporaryDirectory() as scratch:
        host = await Host.open(
            Path(scratch) / "demo.sqlite3",
            catalog,
            new_key=lambda: bytes(dice.roll(256, "keys") - 1 for _ in range(32)),
            new_salt=lambda: bytes(dice.roll(256, "salts") - 1 for _ in range(32)),
        )
        try:
            players = [Person(number, f"Recruit {number}") for number in (1, 2)]
            host.fault_folder = out
            rules = catalog.named(kind).rules
            own_limit = rules.describe(rules.settle(asked, KeyedDice(b""))).bounded
            if rules.about.has_setting("turn_limit") and not own_limit:
                asked = {"turn_limit": str(TURN_LIMIT), **asked}
            game_id = await lobby.create(host, players[0], Place(1, 1), kind, asked)
            record = _Record(host, out)
            await lobby.join(host, players[1], game_id)
            await record.collect(game_id)
            while True:
                table = await host.read_table(game_id)
                if table.game.status != "playing":
                    return (await marks.filled_in(host, announcements.result(visible.game(table)), PLAIN))[0]
                on_step(table.phase.label)
                await _give_orders(host, table, record)
                await driver.play_on(host, game_id, partial(record.collect, game_id))
                if (await host.read_table(game_id)).step.id == table.step.id:
                    raise Stuck(
                        f"The game is stuck at {table.phase.label}. See any error above, and {out / 'orders.md'}."
                    )
        finally:
            await host.close()


async def _give_orders(host: Host, table: Table, record: "_Record") -> None:
    for seat in table.awaited:
        for text in (table.rules.recruit(table.view(seat.side)) or "clear", "ready"):
            answer, _ = await mail.receive(host, mail.TypedMessage(seat.user_id or 0, None, text, host.now()))
            assert answer
            await record.add("orders.md", f"**{seat.name} sends:**\n```\n{text}\n```\n{answer.text}")


class _Record:
    def __init__(self, host: Host, out: Path) -> None:
        self.host, self.out = host, out
        self.boards = itertools.count()
        out.mkdir(parents=True, exist_ok=True)
        for old in out.iterdir():
            if _OUR_FILES.fullmatch(old.name):
                old.unlink()

    async def add(self, name: str, text: str) -> None:
        text, _ = await marks.filled_in(self.host, text, PLAIN)
        # Discord's small print and single line breaks, in ordinary Markdown.
        text = re.sub(r"(?m)^-# (.*)", r"<sub>\1</sub>", text).replace("\n", "  \n")
        with (self.out / name).open("a", encoding="utf-8") as file:
            file.write(f"{text}\n\n")

    async def collect(self, game_id: int) -> None:
        """Write out the waiting posts: public ones as reports, and DMs beside the orders that answer them."""
        while item := await delivery.next_for(self.host, game_id):
            post, notice = item.post, item.notice
            if post.audience != "card" and not notice.only_a_film:
                await self.add("reports.md" if post.audience == "thread" else "orders.md", notice.text)
            for button in notice.buttons:  # a file has no buttons, so it gets what is behind them
                if button.action in ("orders", "dice"):
                    await self.add("reports.md", (await details.press(self.host, button)).text)
            if post.audience == "thread" and notice.board:
                name = f"board-{next(self.boards):03d}.png"
                picture = await pictures.draw(self.host, BoardRef(notice.board.step, notice.board.side))
                assert picture
                (self.out / name).write_bytes(picture.data)
                await self.add("reports.md", f"![{picture.about}]({name})")
            await item.page_sent(last=True)
