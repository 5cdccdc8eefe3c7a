"""Previews and films. Each follows its message, so that no answer or result waits for one."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

import discord
from msgspec import structs

from bot.chat.dress import as_files, drawn_extras
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.host import CHORES, Host, giving_way, log, log_failure
from bot.host.notices import Attachment, BoardRef, Notice

Attach = Callable[[list[discord.File]], Awaitable[object]]

# The seconds after which each kind is no longer worth drawing. The shortest-lived go first.
_FRESH_FOR = {"preview": 30, "film": 120, "close-up": 120}
_MOST_WAITING = 256


def set_aside(notice: Notice) -> tuple[Notice, tuple[BoardRef, ...]]:
    """A notice without the pictures that can wait, and those pictures."""
    later = tuple(ref for ref in (notice.board, *notice.extras) if ref and ref.kind in _FRESH_FOR)
    extras = tuple(ref for ref in notice.extras if ref not in later)
    board = None if notice.board in later else notice.board
    return structs.replace(notice, board=board, extras=extras), later


@dataclass(frozen=True)
class _Job:
    pictures: tuple[BoardRef, ...]
    attach: Attach
    since: float = field(default_factory=time.monotonic)

    @property
    def fresh_for(self) -> int:
        return _FRESH_FOR[self.pictures[0].kind]


class Illustrator:
    """Nothing here is stored: after a restart, or a long wait, the message stays as it is."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._waiting: dict[Hashable, _Job] = {}
        self._drawing: dict[Hashable, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, reader: int, pictures: tuple[BoardRef, ...], attach: Attach) -> None:
        """A reader's newer preview of a step replaces one that is not yet shown."""
        if not pictures:
            return
        key = (reader, pictures[0].step) if pictures[0].kind == "preview" else object()
        self._waiting.pop(key, None)
        self._drawing.pop(key, None)
        self._waiting[key] = _Job(pictures, attach)
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[
                min(self._waiting, key=lambda k: self._waiting[k].since + self._waiting[k].fresh_for)
            ]
        self._tasks = {task for task in self._tasks if not task.done()}
        if len(self._tasks) < max(1, self.host.illustrators.workers):
            with giving_way(CHORES):
                self._tasks.add(asyncio.create_task(self._work()))

    def add_to(
        self, message: discord.Message, notice: Notice, reader: int = 0, reply: Attach | None = None
    ) -> None:
        """Add what was set aside from a notice to its last message, or if that may not be edited, to a reply."""

        async def attach(files: list[discord.File]) -> None:
            if not notice.attested:
                await message.edit(attachments=[*message.attachments, *files])
            elif reply:
                await reply(files)
            else:
                await message.reply(files=files, silent=True)

        self.add(reader, set_aside(notice)[1], attach)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _work(self) -> None:
        while self._waiting:
            # The newest first, since its reader is the likeliest to be still looking.
            key = min(reversed(self._waiting), key=lambda key: self._waiting[key].fresh_for)
            job = self._drawing[key] = self._waiting.pop(key)
            fresh = time.monotonic() - job.since < job.fresh_for
            drawn = await drawn_extras(self.host, job.pictures) if fresh else []
            if self._drawing.get(key) is job:
                del self._drawing[key]
                await _attach(job, drawn)


async def _attach(job: _Job, drawn: list[Attachment]) -> None:
    try:
        if drawn:
            await job.attach(as_files(drawn))
    except TRANSPORT_ERRORS as error:
        log.info("A picture could not be added to its message (%s)", type(error).__name__)
    except Exception as error:
        log_failure("adding a picture", error)
