"""Pictures that followed their message. A card now has its preview from the start, and a film is a tap away."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import count

import discord
from msgspec import structs

from bot.chat.layout import as_files
from bot.chat.pages import drawn_extras
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from bot.host.core.notices import Attachment, BoardRef, Notice
from bot.host.core.priority import in_background
from bot.host.core.tasks import TaskPool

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


@dataclass(frozen=True, eq=False)
class _Job:
    pictures: tuple[BoardRef, ...]
    attach: Attach
    number: int  # in order of arrival
    preview_of: tuple[int, int] | None  # its reader and its step
    since: float = field(default_factory=time.monotonic)

    @property
    def fresh_for(self) -> int:
        return _FRESH_FOR[self.pictures[0].kind]


class Illustrator:
    """Nothing here is stored: after a restart, or a long wait, the message stays as it is."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._arrivals = count()
        self._newest_previews: dict[tuple[int, int], _Job] = {}
        # Of each kind the newest goes first, since its reader is the likeliest to be still looking.
        self.pool: TaskPool[_Job] = TaskPool(
            self._draw, max(1, host.slow_workers.workers), rank=lambda job: (job.fresh_for, -job.number)
        )

    def add(self, reader: int, pictures: tuple[BoardRef, ...], attach: Attach) -> None:
        """A reader's newer preview of a step replaces one that is not yet shown."""
        if not pictures:
            return
        preview_of = (reader, pictures[0].step) if pictures[0].kind == "preview" else None
        job = _Job(pictures, attach, next(self._arrivals), preview_of)
        if preview_of:
            if older := self._newest_previews.get(preview_of):
                self._forget(older)
            self._newest_previews[preview_of] = job
        with in_background():
            self.pool.add([job])
        if len(waiting := self.pool.waiting) > _MOST_WAITING:
            self._forget(min(waiting, key=lambda job: job.since + job.fresh_for))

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
        self.pool.stop()

    def _forget(self, job: _Job) -> None:
        self.pool.discard(job)
        if job.preview_of:
            del self._newest_previews[job.preview_of]

    async def _draw(self, job: _Job) -> None:
        fresh = time.monotonic() - job.since < job.fresh_for
        drawn = await drawn_extras(self.host, job.pictures) if fresh else []
        overtaken = job.preview_of and self._newest_previews.get(job.preview_of) is not job
        if not overtaken:
            self._forget(job)
            await _attach(job, drawn)


async def _attach(job: _Job, drawn: list[Attachment]) -> None:
    try:
        if drawn:
            await job.attach(as_files(drawn))
    except TRANSPORT_ERRORS as error:
        log.info("A picture could not be added to its message (%s)", type(error).__name__)
    except Exception as error:
        log_failure("adding a picture", error)
