"""Playing the computer in a terminal: the same host, with its posts printed and its boards saved."""

import asyncio
import re
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from textwrap import indent

from bot.host.admin import preferences
from bot.host.core.blocks import Block, Example, Heading, blocks_in
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.notices import BoardRef, Notice
from bot.host.core.people import Person
from bot.host.inbound import lookups, mail
from bot.host.messages import delivery, marks, pictures
from bot.host.messages.marks import PLAIN
from bot.host.play import driver
from bot.host.play.endings import resign
from bot.host.seating import lobby
from engine.players import Level
from engine.protocol import Settings
from engine.text import slug, unescaped

YOU = Person(1, "You")
HELP = """\
Type orders, a line at a time, and then ready. Other words:
  suggest  the computer drafts your orders     undo, clear  take orders back
  show     your saved orders; also briefing    rules        how the game goes
  resign   give up                             quit         leave; the game is not kept"""
_REWORDED = {
    r"Press its button or send": "Type",
    r"For a close-up.*": "",
    r"(?<!\\)\*+": "",
    r"`/rules`": "`rules`",
}


def laid_out(blocks: Iterable[Block]) -> str:
    """A terminal has no buttons, so the line that points to them is left out."""
    lines = []
    for block in blocks:
        text = block.text
        for pattern, words in _REWORDED.items():
            text = re.sub(pattern, words, text)
        text = unescaped(text)
        if isinstance(block, Heading):
            lines += [text, "-" * len(text)]
        elif not text.startswith("👉"):
            lines.append(indent(text, "    ") if isinstance(block, Example) else text)
    return "\n".join(lines).strip()


def plain(text: str) -> str:
    return laid_out(blocks_in(text))


class Terminal:
    def __init__(self, host: Host, out: Path, say: Callable[[str], None]) -> None:
        self.host, self.out, self.say = host, out, say
        self.boards = 0
        out.mkdir(parents=True, exist_ok=True)
        for old in out.glob("board-[0-9][0-9][0-9].png"):
            old.unlink()

    async def show(self, notice: Notice) -> None:
        self.say(f"\n{(await marks.filled_in(self.host, laid_out(notice.content), PLAIN))[0]}")
        board = notice.board
        if board and board.kind == "scene":  # a computer's screen has room for the whole board
            board = BoardRef(board.step, board.side)
        if board and (picture := await pictures.draw(self.host, board)):
            path = self.out / f"board-{self.boards:03d}.png"
            for each in (path, self.out / "latest.png"):
                each.write_bytes(picture.data)
            self.boards += 1
            self.say(f"{'Preview' if board.kind == 'preview' else 'Board'}: {path}")

    async def catch_up(self, game_id: int) -> bool:
        """Play on until it is the person's move. False if the game has stopped."""
        await driver.play_on(self.host, game_id, partial(self._show_posts, game_id))
        table = await self.host.read_table(game_id)
        return not (table.over or table.game.halted)

    async def _show_posts(self, game_id: int) -> None:
        while item := await delivery.next_for(self.host, game_id):
            tag = item.notice.card
            if not (item.notice.only_a_film or (tag and tag.in_place)):
                await self.show(item.notice)
            if tag and item.notice.tone == "main":  # it is the player's move
                await self.show(await lookups.briefing(self.host, YOU.id, game_id))
            await item.page_sent(last=True)

    async def answer(self, game_id: int, line: str) -> None:
        word = line.strip(" /.!?").lower()
        if word == "help" or line.strip() == "?":
            self.say(HELP)
        elif word.split()[:1] == ["rules"]:
            topics = (await self.host.read_table(game_id)).rules.about.topics
            asked = slug(word.removeprefix("rules"))
            page = topics[next((topic for topic in topics if topic.startswith(asked)), next(iter(topics)))]
            self.say(f"{plain(page)}\n\nFor more, type `rules` and one of: {', '.join(topics)}.")
        elif word in ("resign", "i resign"):
            await self.show(await resign(self.host, YOU.id, game_id, sure=True))
        elif word:
            notice, _ = await mail.receive(self.host, mail.TypedMessage(YOU.id, None, line, self.host.now()))
            assert notice
            await self.show(notice)


def play(
    catalog: Catalog,
    kind: str | None,
    asked: Settings,
    side: str | None,
    level: Level,
    out: Path,
    ask: Callable[[], str],
    say: Callable[[str], None],
) -> None:
    """`ask` is called with no event loop running, so that Ctrl-C at the prompt works at once."""
    with tempfile.TemporaryDirectory() as scratch, asyncio.Runner() as runner:
        host = runner.run(Host.open(Path(scratch) / "play.sqlite3", catalog))
        try:
            runner.run(preferences.choose(host, YOU.id, full_text=True))
            game_id = runner.run(lobby.create_private(host, YOU, kind, asked, side, level))
            terminal, host.fault_folder = Terminal(host, out, say), out
            say(f"{HELP}\nThe newest picture is always {out / 'latest.png'}.")
            while runner.run(terminal.catch_up(game_id)):
                if (line := ask()).strip().lower() in ("quit", "q", "/quit"):
                    break
                runner.run(terminal.answer(game_id, line))
        except (EOFError, KeyboardInterrupt):
            say("")
        finally:
            runner.run(host.close())
