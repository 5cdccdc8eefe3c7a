"""Rate limits, through discord.py's real transport and against the stand-in."""

import asyncio
import time
from contextlib import asynccontextmanager

import discord
import pytest
from aiohttp import web

from bot.chat.pacer import Pacer
from tools.loopback import TOKEN, Loopback
from tools.payloads import answer

VIA = {"Via": "1.1 loopback"}


@pytest.fixture
def connected(monkeypatch):
    @asynccontextmanager
    async def connect(respond):
        """Gives the client, its pacer, and when each request about a channel arrived."""
        arrived, pacer = [], Pacer()

        async def interfere(request, handle):
            if "/channels" not in request.path:
                return await handle(request)
            arrived.append(time.monotonic())
            refusal = respond(len(arrived))
            return await handle(request) if refusal is None else refusal

        client = discord.Client(
            intents=discord.Intents.none(), http_trace=pacer.trace, max_ratelimit_timeout=30
        )
        async with Loopback(interfere).serving() as stand_in, client:
            monkeypatch.setattr(discord.http.Route, "BASE", f"{stand_in.address}/api")
            await client.login(TOKEN)
            yield client, pacer, arrived

    return connect


def read(client, channel_id):
    return client.http.logs_from(channel_id, 100, after=1)


async def started(requests, seconds=0.3):
    tasks = [asyncio.ensure_future(request) for request in requests]
    await asyncio.wait(tasks, timeout=seconds)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.mark.parametrize(
    "refusal",
    [
        lambda: answer({"retry_after": 64, "global": True}, 429, **VIA),
        lambda: web.Response(status=429, text="<html>Error 1015</html>", headers={"Retry-After": "64"}),
    ],
    ids=["Discord", "Cloudflare"],
)
async def test_a_long_global_limit_stops_every_request(connected, refusal):
    async with connected(lambda count: refusal()) as (client, pacer, arrived):
        with pytest.raises((discord.RateLimited, discord.HTTPException)):
            await read(client, 1)
        await started(read(client, channel_id) for channel_id in range(2, 30))
        assert len(arrived) == 1 and 55 < pacer.held_for <= 64


async def test_a_long_limit_on_one_route_is_waited_out_while_others_go_on(connected):
    refusal = answer({"retry_after": 64, "global": False}, 429, **VIA)
    async with connected(lambda count: refusal if count == 1 else None) as (client, _, arrived):
        for _ in range(3):
            with pytest.raises(discord.RateLimited):
                await read(client, 1)
        assert await read(client, 2) == [] and len(arrived) == 2


async def test_refusals_use_up_a_budget_and_a_run_of_them_is_logged(connected, caplog, monkeypatch):
    monkeypatch.setattr("bot.chat.pacer._BURST_OF_REFUSALS", 20)
    async with connected(lambda count: answer({"code": 20026}, 403)) as (client, _, arrived):
        for channel_id in range(30):
            with pytest.raises(discord.Forbidden):
                await read(client, channel_id)
    assert arrived[-1] - arrived[0] > (30 - 20 - 1) / 5
    assert "20 requests in a row" in caplog.text and "slowing down" in caplog.text


async def test_new_dm_channels_are_opened_one_a_second_after_the_first_four(connected):
    async with connected(lambda count: None) as (client, _, arrived):
        await asyncio.gather(*(client.create_dm(discord.Object(user_id)) for user_id in range(2, 8)))
    assert len(arrived) == 6 and arrived[-1] - arrived[0] > 1.8
