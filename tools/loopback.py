"""A stand-in for Discord on 127.0.0.1, and the real bot process run against it."""

import asyncio
import json
import os
import re
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

from tools.gateway import Gateway

TOKEN = "good.token"
BOT = {"id": "1", "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "42", "name": "x", "description": "", "icon": None, "bot_public": True, "flags": 0}
GUILD, CHANNEL = 100, 101
_REDIRECT = """
import discord, yarl
discord.http.Route.BASE = "{0}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{0}/gateway")
"""
_SERVE = "from bot.cli import app; app([])"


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

    def __init__(self, interfere=None, guilds=None, shards=1):
        self.interfere = interfere
        self.messages = defaultdict(list)  # by channel
        self.threads, self.nonces = set(), {}
        self.address, self._last_id = "", 0
        self.gateway = Gateway(guilds or {GUILD: CHANNEL}, shards, {"user": BOT, "application": APPLICATION})
        self.interactions = {}  # when each was sent, acknowledged and answered
        self._processes = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**24)
        messages = "/api/channels/{channel}/messages"
        application = APPLICATION | {"bot_require_code_grant": False, "owner": BOT, "verify_key": ""}
        app.add_routes(
            [
                web.get("/gateway", self.gateway.connect),
                web.get("/api/users/@me", self._always(lambda: BOT)),
                web.get("/api/oauth2/applications/@me", self._always(lambda: application)),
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
                web.patch(messages + "/{message}", self._edit),
                web.post(messages + "/{message}/threads", self._open_thread),
                web.post("/api/interactions/{id}/{token}/callback", self._acknowledge),
                web.post("/api/webhooks/42/{token}", self._follow_up),
                web.patch("/api/webhooks/42/{token}/messages/{message}", self._follow_up),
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

    async def launch(self, database: Path, token=TOKEN, folder=None, first="", command=None):
        """The real process, with its log on stderr. `first` is code to run before it, unless it is a `command`."""
        folder, redirect = folder or database.parent, _REDIRECT.format(self.address)
        settings = {"DISCORD_TOKEN": token, "DATABASE_PATH": str(database), "LOG_LEVEL": "INFO"}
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
        if request.path.startswith(("/gateway", "/api/interactions", "/api/webhooks")):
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

    def _new_id(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - 1420070400000) << 22)
        return self._last_id

    def _store(self, channel_id, author, body, files=()):
        message = {
            "id": str(self._new_id()),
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
        self.messages[channel_id].append(message)
        return message

    async def send_dm(self, user_id, text):
        """A user writes to the bot, whether or not it is there to hear."""
        message = self._store(dm_channel(user_id), user(user_id), {"content": text})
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
        body, files = await _body_of(request)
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
        body, files = await _body_of(request)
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

    async def drop_gateway(self, resumable):
        await self.gateway.shards[0].drop(resumable)

    async def interact(self, user_id, guild_id, channel_id, data):
        """A slash command, or with a `custom_id` a pressed button. Gives its entry in `interactions`."""
        token = str(self._new_id())
        member = {"user": user(user_id), "roles": [], "flags": 0, "permissions": "0", "joined_at": None}
        channel = {
            "id": str(channel_id),
            "type": 0,
            "name": "war-room",
            "position": 0,
            "guild_id": str(guild_id),
        }
        self.interactions[token] = {"sent": time.time()}
        await self.gateway.shard_of(guild_id).dispatch(
            "INTERACTION_CREATE",
            {
                "id": token,
                "token": token,
                "type": 3 if "custom_id" in data else 2,
                "data": data,
                "member": member,
            }
            | {"application_id": "42", "version": 1, "guild_id": str(guild_id), "channel": channel}
            | {"attachment_size_limit": 10 * 2**20},
        )
        return self.interactions[token]

    async def _acknowledge(self, request):
        token, kind = request.match_info["token"], (await _body_of(request))[0]["type"]
        self.interactions[token].setdefault("acknowledged", time.time())
        return answer({"interaction": {"id": token, "type": 2}, "resource": {"type": kind}})

    async def _follow_up(self, request):
        message = self._store(0, BOT, *await _body_of(request))
        self.interactions[request.match_info["token"]].setdefault("answered", time.time())
        return answer(message)


async def _body_of(request):
    """A request's JSON, and the names of its files."""
    if not request.content_type.startswith("multipart"):
        return await request.json(), []
    data = await request.read()  # `post` would write each file to the disk that the bot is using
    body = re.search(rb'name="payload_json".*?\r\n\r\n(.*?)\r\n--', data, re.DOTALL)
    return json.loads(body[1]), [name.decode() for name in re.findall(rb'\]"; filename="(.*?)"', data)]


def _within(components):
    for component in components:
        yield component
        yield from _within(component.get("components", ()))


def words(message):
    """All the text that a message shows."""
    return "\n".join(
        filter(None, [message["content"], *(c.get("content") for c in _within(message["components"]))])
    )
