"""Discord's rate limits and its distance, as a `Loopback`'s `interfere`."""

import asyncio
import time
from collections import Counter, deque

from tools.payloads import answer

IN_A_SECOND = 50
IN_A_CHANNEL, CHANNEL_WINDOW = 5, 5.0
ROUND_TRIP = 0.05


class RateLimits:
    def __init__(self):
        self.recent, self.windows, self.counts = deque(), {}, Counter()

    async def __call__(self, request, handle):
        if "Authorization" not in request.headers:  # an answer to an interaction
            return await handle(request)
        now = time.monotonic()
        while self.recent and self.recent[0] <= now - 1:
            self.recent.popleft()
        if len(self.recent) >= IN_A_SECOND:
            return self._refusal(self.recent[0] + 1 - now, True)
        self.recent.append(now)
        self.counts.update(("requests", request.method))
        headers = {}
        if channel := request.match_info.get("channel"):
            ends, used = self.windows.get((request.method, channel), (0, 0))
            ends, used = (ends, used + 1) if ends > now else (now + CHANNEL_WINDOW, 1)
            self.windows[request.method, channel] = ends, used
            if used > IN_A_CHANNEL:
                return self._refusal(ends - now, False)
            facts = {
                "Bucket": request.method,
                "Limit": IN_A_CHANNEL,
                "Remaining": IN_A_CHANNEL - used,
                "Reset-After": ends - now,
            }
            headers = {f"X-RateLimit-{name}": str(value) for name, value in facts.items()}
        response = await handle(request)
        response.headers.update(headers)
        await asyncio.sleep(ROUND_TRIP)
        return response

    def _refusal(self, wait, overall):
        self.counts["refused"] += 1
        return answer({"retry_after": wait, "global": overall}, 429, Via="1.1 loopback")
