"""A stand-in for Discord on 127.0.0.1, and the real bot process run against it."""

import asyncio
import json
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "good.token"
BOT = {"id": "1", "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "42", "name": "x", "description": "", "icon": None, "bot_public": True, "flags": 0}
GUILD, CHANNEL = 100, 101
_LAUNCH = """
import sys, discord, yarl
discord.http.Route.BASE = sys.argv[1] + "/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
from bot.cli import app
app([])
"""


def answer(body, status=200, **headers):
    # discord.py compares the content type exactly, so it must carry no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers
    )


def user(user_id):
    return {"id": str(user_id), "username": f"Player {user_id}", "discriminator": "0", "avatar": None}


def dm_channel(user_id):
    return 10**6 + user_id


class Loopback:
    """`interfere(request, handle)` may replace any answer, before or after the request takes effect."""

    def __init__(self, interfere=None):
        self.interfere = interfere
        self.messages = defaultdict(list)  # by channel
        self.threads, self.nonces = set(), {}
        self.socket, self.address, self._last_id = None, "", 0
        self._session, self._events, self._live = 0, [], False
        self._processes = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**24)
        messages = "/api/channels/{channel}/messages"
        application = APPLICATION | {"bot_require_code_grant": False, "owner": BOT, "verify_key": ""}
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._always(lambda: BOT)),
                web.get("/api/oauth2/applications/@me", self._always(lambda: application)),
                web.put("/api/applications/42/commands", self._always(list)),
                web.get(
                    "/api/gateway/bot",
                    self._always(lambda: {"url": self._gateway_url, "shards": 1, "session_start_limit": {}}),
                ),
                web.post("/api/users/@me/channels", self._open_dm),
                web.get(messages, self._history),
                web.post(messages, self._post),
                web.patch(messages + "/{message}", self._edit),
                web.post(messages + "/{message}/threads", self._open_thread),
            ]
        )
        async with TestServer(app, host="127.0.0.1") as server:
            self.address = f"http://127.0.0.1:{server.port}"
            try:
                yield self
            finally:
                for process in self._processes:
                    if process.returncode is None:
                        process.kill()
                        await process.wait()

    async def launch(self, database: Path, token=TOKEN, folder=None):
        """The real process, with its log on stderr."""
        settings = {"DISCORD_TOKEN": token, "DATABASE_PATH": str(database), "LOG_LEVEL": "INFO"}
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            _LAUNCH,
            self.address,
            cwd=folder or database.parent,
            env=os.environ | settings,
            stderr=asyncio.subprocess.PIPE,
        )
        self._processes.append(process)
        return process

    @property
    def _gateway_url(self):
        return f"{self.address.replace('http', 'ws')}/gateway"

    @web.middleware
    async def _guard(self, request, handler):
        if request.path == "/gateway":
            return await handler(request)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await (self.interfere(request, handler) if self.interfere else handler(request))
        except ConnectionError:  # the bot was killed in mid-request
            return answer({}, 400)

    def _always(self, make):
        async def handler(request):
            return answer(make())

        return handler

    def _store(self, channel_id, author, body, files=()):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - 1420070400000) << 22)
        attachments = [{"id": "1", "filename": name, "size": 1, "url": "", "proxy_url": ""} for name in files]
        message = {
            "id": str(self._last_id),
            "channel_id": str(channel_id),
            "author": author,
            "content": (body.get("content") or "").strip(),
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            "attachments": attachments,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "type": 0,
        }
        self.messages[channel_id].append(message)
        return message

    async def send_dm(self, user_id, text):
        """A user writes to the bot, whether or not it is there to hear."""
        message = self._store(dm_channel(user_id), user(user_id), {"content": text})
        await self._dispatch("MESSAGE_CREATE", message)
        return message

    async def _open_dm(self, request):
        user_id = int((await request.json())["recipient_id"])
        return answer({"id": str(dm_channel(user_id)), "type": 1, "recipients": [user(user_id)]})

    async def _history(self, request):
        after, limit = int(request.query["after"]), int(request.query["limit"])
        later = [m for m in self.messages[int(request.match_info["channel"])] if int(m["id"]) > after]
        return answer(later[:limit][::-1])

    async def _post(self, request):
        files = []
        if request.content_type.startswith("multipart"):
            form = await request.post()
            body, files = (
                json.loads(form["payload_json"]),
                [name for name in form if name.startswith("files")],
            )
        else:
            body = await request.json()
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        message = self.nonces.get(nonce) or self._store(int(request.match_info["channel"]), BOT, body, files)
        if nonce:
            self.nonces[nonce] = message
        return answer(message)

    async def _edit(self, request):
        (message,) = (
            m
            for m in self.messages[int(request.match_info["channel"])]
            if m["id"] == request.match_info["message"]
        )
        message["embeds"] = (await request.json())["embeds"]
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

    async def _dispatch(self, name, data):
        self._events.append({"op": 0, "s": len(self._events) + 1, "t": name, "d": data})
        if self._live:
            with suppress(ConnectionError):
                await self.socket.send_json(self._events[-1])

    async def drop_gateway(self, resumable):
        self._live, self._session = False, self._session + (not resumable)
        if self.socket:
            await self.socket.close(code=4000)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for message in socket:
                if message.type is web.WSMsgType.TEXT:
                    await self._hear(socket, message.json())
        return socket

    async def _hear(self, socket, frame):
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif frame["op"] == 2:
            self.socket, self._live, self._session, self._events = socket, True, self._session + 1, []
            guild = {"id": str(GUILD), "unavailable": True}
            ready = {"user": BOT, "guilds": [guild], "shard": [0, 1], "application": APPLICATION}
            await self._dispatch(
                "READY", ready | {"session_id": str(self._session), "resume_gateway_url": self._gateway_url}
            )
            channel = {"id": str(CHANNEL), "type": 0, "name": "war-room", "position": 0}
            await self._dispatch(
                "GUILD_CREATE", guild | {"unavailable": False, "name": "Test", "channels": [channel]}
            )
        elif frame["op"] == 6 and frame["d"]["session_id"] == str(self._session):
            sent = frame["d"]["seq"]
            while sent < len(self._events):
                await socket.send_json(self._events[sent])
                sent += 1
            self.socket, self._live = socket, True
            await self._dispatch("RESUMED", {})
        elif frame["op"] == 6:
            await socket.send_json({"op": 9, "d": False})
