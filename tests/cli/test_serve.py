"""The real process, against a stand-in for Discord on this machine."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest

from tools.loopback import TOKEN, Loopback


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


@pytest.mark.skipif(sys.platform != "linux", reason="it fills the disk with prlimit")
async def test_a_short_fault_campaign(tmp_path):
    from tools.fault_campaign import Campaign

    campaign = Campaign(tmp_path, seed=1, at_once=2)
    await campaign.run(kills=3)
    assert not campaign.failures
    assert campaign.counts["kill -9"] == 3 and campaign.counts["steps resolved"] >= 1
