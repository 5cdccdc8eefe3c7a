"""The real process, against a small stand-in for Discord on this machine."""

import asyncio
import json
import os
import signal
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

USER = {"id": "1", "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "42", "name": "x", "description": "", "icon": None, "bot_public": True, "flags": 0}
LAUNCH = """
import sys, discord, yarl
discord.http.Route.BASE = sys.argv[1] + "/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
from bot.cli import app
app([])
"""


async def api(request):
    if request.headers.get("Authorization") != "Bot good.token":
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)
    answers = {
        "users/@me": USER,
        "oauth2/applications/@me": APPLICATION
        | {"bot_require_code_grant": False, "owner": USER, "verify_key": ""},
        "applications/42/commands": [],
        "gateway/bot": {"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": {}},
    }
    return web.Response(
        body=json.dumps(answers[request.match_info["path"]]).encode(), content_type="application/json"
    )


async def gateway(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
    async for message in socket:
        if message.json()["op"] == 2:
            ready = {
                "user": USER,
                "guilds": [],
                "session_id": "s",
                "shard": [0, 1],
                "application": APPLICATION,
            }
            ready["resume_gateway_url"] = f"ws://{request.host}/gateway"
            await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
    return socket


@pytest.fixture
async def launch(tmp_path):
    app = web.Application()
    app.add_routes([web.route("*", "/api/{path:.*}", api), web.get("/gateway", gateway)])
    processes = []

    async def launch(token):
        environment = os.environ | {
            "DISCORD_TOKEN": token,
            "DATABASE_PATH": "data/games.sqlite3",
            "LOG_LEVEL": "",
        }
        address = f"http://127.0.0.1:{server.port}"
        processes.append(
            await asyncio.create_subprocess_exec(
                sys.executable,
                "-c",
                LAUNCH,
                address,
                cwd=tmp_path,
                env=environment,
                stderr=asyncio.subprocess.PIPE,
            )
        )
        return processes[-1]

    async with TestServer(app, host="127.0.0.1") as server:
        yield launch
        for process in processes:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def test_with_a_token_it_serves_logs_the_invite_and_stops_cleanly(launch, tmp_path):
    process = await launch("good.token")
    log = (await asyncio.wait_for(process.stderr.readuntil(b"Connected as Umpire"), 60)).decode()
    process.send_signal(signal.SIGTERM)
    log += (await asyncio.wait_for(process.communicate(), 60))[1].decode()
    assert "client_id=42&scope=bot+applications.commands&permissions=309237763072" in log
    assert process.returncode == 0 and "good.token" not in log and "Traceback" not in log
    assert (tmp_path / "data" / "games.sqlite3").exists()


async def test_a_rejected_token_is_explained(launch):
    process = await launch("bad.token")
    log = (await asyncio.wait_for(process.communicate(), 60))[1].decode()
    assert process.returncode == 1 and "Discord rejected the token" in log
    assert "bad.token" not in log and "Traceback" not in log
