"""The real process, against a stand-in for Discord on this machine."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import aiohttp
import pytest
from discord import Permissions

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.seating import lobby
from tools.loopback import CHANNEL, GUILD, OWNER, TOKEN, Loopback
from tools.payloads import answer, dm_channel, words
from tools.processes import children, megabytes

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc, or uses prlimit")


@pytest.fixture
async def launch(tmp_path):
    async with Loopback().serving() as discord:
        yield lambda token=TOKEN: discord.launch(Path("data/games.sqlite3"), token, tmp_path)


async def last_words(process):
    return (await asyncio.wait_for(process.communicate(), 60))[1].decode()


async def test_with_a_token_it_serves_alone_logs_the_invite_and_stops_cleanly(launch, tmp_path):
    process = await launch()
    log = (await asyncio.wait_for(process.stderr.readuntil(b"To add the bot"), 60)).decode()
    second = await launch()
    assert "Another Sealed Orders process" in await last_words(second) and second.returncode == 1
    log += (await asyncio.wait_for(process.stderr.readuntil(b"Connected as Umpire"), 60)).decode()
    process.send_signal(signal.SIGTERM)
    log += await last_words(process)
    assert "client_id=42&scope=bot+applications.commands&permissions=309237763072" in log
    assert process.returncode == 0 and TOKEN not in log and "Traceback" not in log and "ERROR" not in log
    assert (tmp_path / "data" / "games.sqlite3").exists()


async def test_a_rejected_token_is_explained(launch):
    process = await launch("bad.token")
    log = await last_words(process)
    assert process.returncode == 1 and "Discord rejected the token" in log
    assert "bad.token" not in log and "Traceback" not in log


@linux_only
async def test_a_short_fault_campaign(tmp_path):
    from tools.fault_campaign import Campaign

    campaign = Campaign(tmp_path, seed=1, at_once=2)
    await campaign.run(kills=3)
    assert not campaign.failures
    assert campaign.counts["kill -9"] == 3 and campaign.counts["steps resolved"] >= 1


async def logged(process, wanted):
    return (await asyncio.wait_for(process.stderr.readuntil(wanted.encode()), 90)).decode()


@pytest.fixture
async def serving(tmp_path):
    """The stand-in, and a way to start the bot with a game between users 2 and 3."""
    host = await Host.open(path := tmp_path / "games.sqlite3", CATALOG)
    await lobby.join(
        host, Person(3, "Bob"), await lobby.create(host, Person(2, "Ann"), Place(GUILD, CHANNEL), None, {})
    )
    await host.close()
    async with Loopback().serving() as discord:

        async def start(first="", **settings):
            process = await discord.launch(path, first=first, **settings)
            await asyncio.wait_for(discord.heard(dm_channel(2), lambda message: message["files"]), 90)
            return process

        yield discord, start


async def answer_to(discord, text):
    sent = int((await discord.send_dm(2, text))["id"])
    await asyncio.wait_for(discord.heard(dm_channel(2), lambda message: int(message["id"]) > sent), 90)
    return words(discord.messages[dm_channel(2)][-1])


async def test_it_outlives_a_failed_handshake_and_a_socket_closed_before_hello(serving):
    discord, start = serving
    process = await start()
    discord.gateway.mishaps = [503, "hang up"]
    await discord.drop_gateway(resumable=False)
    await logged(process, "Trying again in 2 s")
    assert "Not ready yet" in await answer_to(discord, "balanced") and process.returncode is None


@linux_only
async def test_a_hung_worker_is_replaced_and_does_not_delay_a_stop(serving):
    discord, start = serving
    impatient = "from bot.host.core.workers import Workers; Workers.__init__.__kwdefaults__['seconds'] = 8\n"
    process = await start(impatient)
    await answer_to(discord, "show")
    for worker in children(process.pid):
        os.kill(worker, signal.SIGSTOP)
    assert "Not ready yet" in await answer_to(discord, "balanced")
    await logged(process, "has been replaced")
    hung = children(process.pid)
    for worker in hung:
        os.kill(worker, signal.SIGSTOP)
    await discord.send_dm(2, "spearhead")
    await asyncio.sleep(0.3)
    process.terminate()
    assert "Stopped" in await last_words(process) and process.returncode == 0
    assert hung and not any(megabytes(worker) for worker in hung)


async def test_health_and_metrics_and_a_database_that_is_deleted_while_serving(
    serving, tmp_path, unused_tcp_port
):
    discord, start = serving
    process, address = await start(HEALTH_PORT=str(unused_tcp_port)), f"http://127.0.0.1:{unused_tcp_port}"
    await logged(process, "Connected as")
    await answer_to(discord, "balanced")
    async with aiohttp.ClientSession() as session:
        assert (await session.get(f"{address}/health")).status == 200
        assert "sealed_orders_open_games 1.0" in await (await session.get(f"{address}/metrics")).text()
        (tmp_path / "games.sqlite3").unlink()
        assert "can't save" in await answer_to(discord, "spearhead")
        unwell = await session.get(f"{address}/health")
        assert unwell.status == 503 and "deleted" in await unwell.text()
    await logged(process, "move that file")
    process.terminate()
    await last_words(process)
    next(tmp_path.glob("backups/*-rescued-*")).replace(tmp_path / "games.sqlite3")
    assert list(tmp_path.glob("backups/*-auto-*"))
    host = await Host.open(tmp_path / "games.sqlite3", CATALOG)
    assert (await host.read_table(1)).orders["blue"]
    await host.close()


async def doctor(discord, tmp_path, *options, token=TOKEN):
    words = ["doctor", "--online", *options]
    arguments = f"import sys; from bot.cli import app; sys.stdout = sys.stderr; app({words!r})"
    process = await discord.launch(
        tmp_path / "games.sqlite3", token, command=(sys.executable, "-c", arguments)
    )
    return await last_words(process), process.returncode


async def test_doctor_online_tries_all_that_a_game_needs(tmp_path):
    async with Loopback().serving() as discord:
        report, status = await doctor(
            discord, tmp_path, "--channel", f"https://discord.com/channels/{GUILD}/{CHANNEL}"
        )
    assert status == 0 and "FAULT" not in report and "Public Bot is on" in report, report
    assert discord.messages[CHANNEL][0]["files"] and discord.messages[dm_channel(OWNER)][0]["files"]
    assert discord.threads == discord.archived != set() and not discord.gateway.first_connected


async def test_doctor_online_names_each_fault(tmp_path):
    async def closed_dms(request, handle):
        closed = request.path == f"/api/channels/{dm_channel(9)}/messages"
        return answer({"message": "Cannot send", "code": 50007}, 403) if closed else await handle(request)

    async with Loopback(closed_dms).serving() as discord:
        discord.application |= {
            "bot_require_code_grant": True,
            "interactions_endpoint_url": "https://example.com",
        }
        discord.permissions -= Permissions(attach_files=True).value
        report, status = await doctor(discord, tmp_path, "--channel", str(CHANNEL), "--user", "<@9>")
        refused, _ = await doctor(discord, tmp_path, token="bad.token")
    assert status == 1 and "rejected the token" in refused and "bad.token" not in refused
    for fault in ("Code Grant", "Interactions Endpoint URL", "lacks Attach Files", "could not DM user 9"):
        assert fault in report
