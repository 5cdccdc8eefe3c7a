"""A stand-in for Discord on 127.0.0.1, and the real bot process run against it."""

import asyncio
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

from tools.gateway import Gateway
from tools.loopback_interactions import Interactions
from tools.payloads import BOT, answer, body_of, dm_channel, user

TOKEN = "good.token"
APPLICATION = {"id": "42", "name": "x", "description": "", "icon": None, "bot_public": True, "flags": 0}
GUILD, CHANNEL, OWNER = 100, 101, 7
_REDIRECT = """
import discord, yarl
discord.http.Route.BASE = "{0}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{0}/gateway")
"""
_SERVE = "from bot.cli import app; app([])"


class Loopback:
    """`interfere(request, handle)` may replace any answer, before or after the request takes effect."""

    def __init__(self, interfere=None, guilds=None, shards=1):
        self.interfere = interfere
        self.messages = defaultdict(list)  # by channel
        self.threads, self.nonces = set(), {}
        self.address, self._last_id = "", 0
        self.gateway = Gateway(guilds or {GUILD: CHANNEL}, shards, {"user": BOT, "application": APPLICATION})
        self.interactions = Interactions(self)
        self.application = APPLICATION | {
            "bot_require_code_grant": False,
            "owner": user(OWNER),
            "verify_key": "",
        }
        self.permissions, self.archived = 2**50 - 1 - 8, set()  # every permission but Administrator
        self._processes = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**24)
        messages = "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.connect),
                web.get("/api/users/@me", self._always(lambda: BOT)),
                web.get("/api/oauth2/applications/@me", self._always(lambda: self.application)),
                web.put("/api/applications/42/commands", self._always(list)),
                web.get(
                    "/api/gateway/bot",
                    self._always(
                        lambda: {
                            "url": self.gateway.url,
                            "shards": len(self.gateway.shards),
                            "session_start_limit": {},
                        }
                    ),
                ),
                web.post("/api/users/@me/channels", self._open_dm),
                web.get(messages, self._history),
                web.post(messages, self._post),
                web.get(messages + "/{message}", self._fetch),
                web.patch(messages + "/{message}", self._edit),
                web.post(messages + "/{message}/threads", self._open_thread),
                web.get("/api/channels/{channel}", self._channel),
                web.patch("/api/channels/{channel}", self._archive),
                web.get("/api/guilds/{guild}", self._always(self._guild)),
                web.get("/api/guilds/{guild}/members/{user}", self._member),
                *self.interactions.routes,
            ]
        )
        async with TestServer(app, host="127.0.0.1") as server:
            self.address = f"http://127.0.0.1:{server.port}"
            self.gateway.url = f"ws://127.0.0.1:{server.port}/gateway"
            try:
                yield self
            finally:
                for process in self._processes:
                    if process.returncode is None:
                        process.kill()
                        await process.wait()

    async def launch(self, database: Path, token=TOKEN, folder=None, first="", command=None, **settings):
        """The real process, with its log on stderr. `first` is code to run before it, unless it is a `command`."""
        folder, redirect = folder or database.parent, _REDIRECT.format(self.address)
        settings |= {"DISCORD_TOKEN": token, "DATABASE_PATH": str(database), "LOG_LEVEL": "INFO"}
        if command:
            (folder / "sitecustomize.py").write_text(redirect)
            settings["PYTHONPATH"] = str(folder)
        process = await asyncio.create_subprocess_exec(
            *(command or (sys.executable, "-c", first + redirect + _SERVE)),
            cwd=folder,
            env=os.environ | settings,
            stderr=asyncio.subprocess.PIPE,
        )
        self._processes.append(process)
        return process

    @web.middleware
    async def _guard(self, request, handler):
        if request.path.startswith("/gateway"):
            return await handler(request)
        needs_token = not request.path.startswith(("/api/interactions", "/api/webhooks"))
        if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await (self.interfere(request, handler) if self.interfere else handler(request))
        except ConnectionError:  # the bot was killed in mid-request
            return answer({}, 400)

    def _always(self, make):
        async def handler(request):
            return answer(make())

        return handler

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - 1420070400000) << 22)
        return self._last_id

    def store(self, channel_id, author, body, files=(), kept=True):
        message = {
            "id": str(self.new_id()),
            "channel_id": str(channel_id),
            "author": author,
            "content": (body.get("content") or "").strip(),
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            "attachments": [],  # Discord leaves out those that components show, and the bot sends no others
            "files": list(files),
            "flags": body.get("flags") or 0,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "type": 0,
            "replies_to": body.get("message_reference", {}).get("message_id"),
        }
        if kept:
            self.messages[channel_id].append(message)
        return message

    async def send_dm(self, user_id, text):
        """A user writes to the bot, whether or not it is there to hear."""
        message = self.store(dm_channel(user_id), user(user_id), {"content": text})
        await self.gateway.shards[0].dispatch("MESSAGE_CREATE", message)
        return message

    async def heard(self, channel_id, wanted):
        """Wait until the bot has sent such a message."""
        while not any(m["author"] == BOT and wanted(m) for m in self.messages[channel_id]):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def _open_dm(self, request):
        user_id = int((await request.json())["recipient_id"])
        return answer({"id": str(dm_channel(user_id)), "type": 1, "recipients": [user(user_id)]})

    async def _history(self, request):
        after, limit = int(request.query["after"]), int(request.query["limit"])
        later = [m for m in self.messages[int(request.match_info["channel"])] if int(m["id"]) > after]
        return answer(later[:limit][::-1])

    async def _post(self, request):
        body, files = await body_of(request)
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        message = self.nonces.get(nonce) or self.store(int(request.match_info["channel"]), BOT, body, files)
        if nonce:
            self.nonces[nonce] = message
        return answer(message)

    def _message(self, request):
        (message,) = (
            m
            for m in self.messages[int(request.match_info["channel"])]
            if m["id"] == request.match_info["message"]
        )
        return message

    async def _fetch(self, request):
        return answer(self._message(request))

    async def _edit(self, request):
        message = self._message(request)
        body, files = await body_of(request)
        message |= {"components": body.get("components") or [], "files": files}
        return answer(message)

    async def _open_thread(self, request):
        thread_id = request.match_info["message"]
        if thread_id in self.threads:
            return answer({"message": "A thread has already been created", "code": 160004}, 400)
        self.threads.add(thread_id)
        metadata = {
            "archived": False,
            "auto_archive_duration": 10080,
            "archive_timestamp": "2026-01-01T00:00:00+00:00",
        }
        return answer(
            {
                "id": thread_id,
                "type": 11,
                "name": "thread",
                "owner_id": "1",
                "parent_id": str(CHANNEL),
                "message_count": 0,
                "member_count": 0,
                "thread_metadata": metadata,
            }
        )

    async def _channel(self, request):
        if request.match_info["channel"] != str(CHANNEL):
            return answer({"message": "Unknown Channel", "code": 10003}, 404)
        return answer(
            {"id": str(CHANNEL), "type": 0, "name": "war-room", "position": 0, "guild_id": str(GUILD)}
        )

    async def _archive(self, request):
        self.archived.add(request.match_info["channel"])
        return answer({})

    def _guild(self):
        everyone = {"id": str(GUILD), "name": "@everyone", "permissions": str(self.permissions)}
        return {"id": str(GUILD), "name": "Test", "owner_id": str(OWNER), "roles": [everyone]}

    async def _member(self, request):
        return answer({"user": user(request.match_info["user"]), "roles": [], "flags": 0, "joined_at": None})

    async def drop_gateway(self, resumable):
        await self.gateway.shards[0].drop(resumable)

    async def interact(self, *arguments, **options):
        return await self.interactions.send(*arguments, **options)
