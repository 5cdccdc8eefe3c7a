"""The stand-in's gateway: a session for each shard, which can be dropped and resumed."""

import time
from contextlib import suppress

from aiohttp import web


class Shard:
    def __init__(self):
        self.socket, self.session, self.events, self.live = None, 0, [], False

    async def dispatch(self, name, data):
        self.events.append({"op": 0, "s": len(self.events) + 1, "t": name, "d": data})
        if self.live:
            with suppress(ConnectionError):
                await self.socket.send_json(self.events[-1])

    async def drop(self, resumable):
        self.live, self.session = False, self.session + (not resumable)
        if self.socket:
            await self.socket.close(code=4000)


class Gateway:
    """`guilds` gives each server's one channel. `ready` is what every session is first told."""

    def __init__(self, guilds, shards, ready):
        self.guilds, self.ready = guilds, ready
        self.shards = [Shard() for _ in range(shards)]
        self.url, self.first_connected = "", None
        self.mishaps = []  # for the next connections: a status to answer, or "hang up" before HELLO

    def shard_of(self, guild_id):
        return self.shards[(guild_id >> 22) % len(self.shards)]

    async def connect(self, request):
        self.first_connected = self.first_connected or time.time()
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, int):
            return web.Response(status=mishap)
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            if mishap:
                await socket.close(code=4000)
                return socket
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for message in socket:
                if message.type is web.WSMsgType.TEXT:
                    frame = message.json()
                    if frame["op"] == 1:
                        await socket.send_json({"op": 11})
                    elif frame["op"] in (2, 6):
                        await (self._identify if frame["op"] == 2 else self._resume)(socket, frame["d"])
        return socket

    async def _identify(self, socket, data):
        number = data["shard"][0]
        shard = self.shards[number]
        shard.socket, shard.live, shard.session, shard.events = socket, True, shard.session + 1, []
        own = [guild_id for guild_id in self.guilds if self.shard_of(guild_id) is shard]
        session = {
            "session_id": f"{number} {shard.session}",
            "resume_gateway_url": self.url,
            "shard": data["shard"],
        }
        unavailable = [{"id": str(guild_id), "unavailable": True} for guild_id in own]
        await shard.dispatch("READY", self.ready | session | {"guilds": unavailable})
        for guild_id in own:
            channel = {"id": str(self.guilds[guild_id]), "type": 0, "name": "war-room", "position": 0}
            await shard.dispatch(
                "GUILD_CREATE",
                {"id": str(guild_id), "unavailable": False, "name": "Test", "channels": [channel]},
            )

    async def _resume(self, socket, data):
        number, session = map(int, data["session_id"].split())
        shard, sent = self.shards[number], data["seq"]
        if session != shard.session:
            await socket.send_json({"op": 9, "d": False})
            return
        while sent < len(shard.events):
            await socket.send_json(shard.events[sent])
            sent += 1
        shard.socket, shard.live = socket, True
        await shard.dispatch("RESUMED", {})
