"""Answering a player's run of quick messages with one card, when many people are typing at once.

Each card costs two requests: one to send it, and one to shrink the last.
"""

import asyncio
import time
from collections import deque

Reader = tuple[int, int]  # a user and a game

# So many typists in so many seconds would use nearly half of the requests that Discord allows.
BUSY_TYPISTS, _WINDOW = 20, 2.0
LULL = 3.0  # seconds without a message that end a burst


class Bursts:
    def __init__(self) -> None:
        self._latest: dict[Reader, int] = {}  # the last message whose answer is still to be sent
        self._recent: deque[tuple[float, int]] = deque()  # when each user typed

    def typed(self, reader: Reader, message_id: int) -> None:
        now = time.monotonic()
        self._latest[reader] = message_id
        self._recent.append((now, reader[0]))
        while self._recent[0][0] < now - _WINDOW:
            self._recent.popleft()

    async def wait_if_busy(self) -> bool:
        """Give the player time to send more. False if there was no need."""
        if len({user_id for _, user_id in self._recent}) < BUSY_TYPISTS:
            return False
        await asyncio.sleep(LULL)
        return True

    def is_overtaken(self, reader: Reader, message_id: int) -> bool:
        """Whether a later message has come. Ask once for each message, when its turn to be answered comes."""
        if self._latest.get(reader) != message_id:
            return True
        del self._latest[reader]
        return False
