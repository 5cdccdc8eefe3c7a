"""JSON files for people to download."""

import asyncio
import gzip
from typing import Any

import msgspec

from bot.host.core.notices import Attachment

_LARGEST_PLAIN = 8 * 2**20  # Discord takes 10 MiB


async def json_file(stem: str, about: str, value: Any) -> Attachment:
    def make() -> Attachment:
        data = msgspec.json.encode(value)
        for form in (msgspec.json.format(data, indent=1), data):
            if len(form) <= _LARGEST_PLAIN:
                return Attachment(f"{stem}.json", about, form)
        return Attachment(f"{stem}.json.gz", about, gzip.compress(data))

    return await asyncio.to_thread(make)
