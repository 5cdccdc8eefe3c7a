"""The record of a game as a file: its format, and reading one."""

import gzip
import hashlib
import json
import zlib
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.protocol import Draft
from engine.text import decoded, unfenced

FORMAT = 1
MOST_BYTES = 64 * 2**20

Status = Literal["playing", "finished", "cancelled"]


class RecordError(ValueError):
    """A file that is no record. The message is for whoever supplied it."""


class Entry(Struct, forbid_unknown_fields=True):
    """In each part of a record, null stands for what is still secret or does not apply."""


class SeatEntry(Entry):
    id: int
    side: str
    name: str | None


class ReceiptEntry(Entry):
    seat: int
    kind: Literal["ready", "missed", "waiting", "umpire"]
    hash: str
    salt: str | None
    orders: Draft | None


class StepEntry(Entry):
    """A position, what led to it, and the seal and receipts for playing on from it."""

    name: str
    cause: Literal["start", "play", "edit", "rollback", "restore"]
    previous: str | None
    rules_version: int
    orders: dict[str, Draft] | None
    dice_from: str | None
    events: Any
    edit: tuple[str, ...] | None
    repeats: str | None
    state: Any
    view: Any  # the public's, in place of a state that is secret
    seal: str
    key: str | None
    shuffle_seal: str | None
    shuffle_key: str | None
    receipts: list[ReceiptEntry]


class ActEntry(Entry):
    """An umpire's act or, with the kind "order", who gave an order."""

    at: str
    step: str | None
    kind: str
    umpire: str | None
    told: str
    reason: str | None
    secret: str | None


class Record(Entry):
    format: int
    game: int
    kind: str
    settings: dict[str, str]
    status: Status
    winner: str | None
    ending: str
    seats: list[SeatEntry]
    steps: list[StepEntry]
    log: list[ActEntry]
    fingerprint: str = ""

    def own_fingerprint(self) -> str:
        """Of the content, so that re-saving or re-indenting the file does not change it."""
        content = {key: value for key, value in msgspec.to_builtins(self).items() if key != "fingerprint"}
        return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


class _Heading(Struct):
    format: int


def read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            zipped = file.peek(2)[:2] == b"\x1f\x8b"
            data = (gzip.GzipFile(fileobj=file) if zipped else file).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise RecordError(
            f"cannot be read: {getattr(error, 'strerror', None) or 'the archive is damaged'}."
        ) from None
    if len(data) > MOST_BYTES:
        raise RecordError(f"is larger than {MOST_BYTES // 2**20} MB.")
    text = unfenced(decoded(data))
    try:
        msgspec.json.decode(text, type=msgspec.Raw)  # builds nothing, so rubbish is refused quickly
        if msgspec.json.decode(text, type=_Heading).format > FORMAT:
            raise RecordError("was made by a newer version of Sealed Orders. Upgrade, then try again.")
        return msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        raise RecordError(
            f"is not a game's record ({cause}). Use the file from `/game export`, unchanged."
        ) from None
