"""Playing the computer in a terminal: the same host, with its posts printed and its boards saved."""

import asyncio
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.notices import Notice
from bot.host.core.people import Person
from bot.host.inbound import mail
from bot.host.messages import delivery, marks, pictures
from bot.host.messages.marks import PLAIN
from bot.host.play import driver
from bot.host.play.endings import resign
from bot.host.seating import lobby
from engine.players import Level
from engine.protocol import Settings
from engine.text import slug

YOU = Person(1, "You")
HELP = """\
Type orders, a line at a time, and then ready. Other words:
  suggest  the computer drafts your orders     undo, clear  take orders back
  show     your briefing and saved orders      rules        how the game goes
  resign   give up                             quit         leave; the game is not kept"""
_REWORDED = {
    r"Press \*\*Ready\*\*(?: or send `ready`)?": "Type ready",
    r"press \**Ready\**(?: or send `ready`)?": "type ready",
    r"Press its button or send": "Type",
    r"(?m)^-# For a close-up.*\n?": "",
    r"Press \*\*Order by Tapping\*\*, or .*?, for example": "Type your orders, for example",
    r"(?m)^(?:-#|##) |^```\n?|\*+": "",
    r"`/rules`": "`rules`",
}


def plain(text: str) -> str:
    for pattern, words in _REWORDED.items():
        text = re.sub(pattern, words, text)
    return text.strip()


class Terminal:
    def __init__(self, host: Host, out: Path, say: Callable[[str], None]) -> None:
        self.host, self.out, self.say = host, out, say
        self.boards = 0
        out.mkdir(parents=True, exist_ok=True)
        for old in out.glob("board-[0-9][0-9][0-9].png"):
            old.unlink()

    async def show(self, notice: Notice) -> None:
        self.say(f"\n{plain((await marks.filled_in(self.host, notice.text, PLAIN))[0])}")
        if notice.board and (picture := await pictures.draw(self.host, notice.board)):
            path = self.out / f"board-{self.boards:03d}.png"
            for each in (path, self.out / "latest.png"):
                each.write_bytes(picture.data)
            self.boards += 1
            self.say(f"{'Preview' if notice.board.kind == 'preview' else 'Board'}: {path}")

    async def catch_up(self, game_id: int) -> bool:
        """Play on until it is the person's move. False if the game has stopped."""
        await driver.play_on(self.host, game_id, partial(self._show_posts, game_id))
        table = await self.host.read_table(game_id)
        return not (table.over or table.game.halted)

    async def _show_posts(self, game_id: int) -> None:
        while item := await delivery.next_for(self.host, game_id):
            if not item.notice.only_a_film:
                await self.show(item.notice)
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
