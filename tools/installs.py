"""Install the project into clean environments outside the checkout, and use it there.

    python -m tools.installs

The tests do this with the wheel and a short game of Fortress America. Here that game is played in full, and a
`git+file://` URL of the last commit is tried too, with pip.
"""

import asyncio
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.seating import lobby
from tools.loopback import CHANNEL, GUILD, Loopback
from tools.open_pages import free_port
from tools.payloads import dm_channel, words

ROOT = Path(__file__).parents[1]
UV = shutil.which("uv") or str(ROOT / ".uv/bin/uv")


def run(*command, folder):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(folder):
    """Gives the installed command. The wheel is built from the sdist, so that is checked too."""
    run(UV, "build", "--out-dir", folder, ROOT, folder=folder)
    run(UV, "venv", "--python", sys.executable, "env", folder=folder)
    run(UV, "pip", "install", "--python", "env", *folder.glob("*.whl"), folder=folder)
    return folder / "env/bin/sealed-orders"


def from_git(folder):
    run(sys.executable, "-m", "venv", "env", folder=folder)
    run("env/bin/pip", "install", f"git+{ROOT.as_uri()}", folder=folder)
    return folder / "env/bin/sealed-orders"


def check_demo(command, folder, game, *options, result="Victory for"):
    assert result in run(command, "demo", "--game", game, "--out", game, *options, folder=folder)
    assert "❌" not in (folder / game / "orders.md").read_text(encoding="utf-8")
    assert len(list((folder / game).glob("board-*.png"))) > 3


async def check_serving(command, folder):
    """It makes its database, and on the next start sends a board of each game, answers a DM and serves the page."""
    path = folder / "games.sqlite3"
    async with Loopback().serving() as discord, asyncio.timeout(120):
        process = await discord.launch(path, command=(command, "serve"))
        await process.stderr.readuntil(b"To add the bot")
        process.kill()
        await process.wait()
        host = await Host.open(path, CATALOG)
        for user_id, hosted in enumerate((CATALOG["foxtrot"], CATALOG["fortress"]), 2):
            place = Place(GUILD, CHANNEL)
            await lobby.create(
                host, Person(user_id, "Ann"), place, hosted.rules.about.key, {}, computer="recruit"
            )
        await host.close()
        port = free_port()
        settings = {"PUBLIC_URL": "https://games.example.org", "WEB_PORT": str(port)}
        process = await discord.launch(path, command=(command, "serve"), **settings)
        for user_id in (2, 3):
            await discord.heard(dm_channel(user_id), lambda message: message["files"])
        await discord.send_dm(2, "balanced ready")
        await discord.heard(dm_channel(2), lambda message: "Turn 1" in words(message))
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/main.js") as script:
            assert script.status == 200 and "javascript" in script.content_type
        process.send_signal(signal.SIGTERM)
        log = (await process.communicate())[1].decode()
    assert process.returncode == 0 and "ERROR" not in log and "Traceback" not in log, log


if __name__ == "__main__":
    for install in (from_wheel, from_git):
        with tempfile.TemporaryDirectory() as scratch:
            installed = install(Path(scratch))
            for each in CATALOG:
                check_demo(installed, Path(scratch), each.rules.about.key)
            asyncio.run(check_serving(installed, Path(scratch)))
            print(f"{install.__name__}: both demos played, and it served")
