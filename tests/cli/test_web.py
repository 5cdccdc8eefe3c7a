"""`play --web` as a real process, and the settings of the board that `serve` offers."""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import Request, urlopen

import pytest

from bot.settings import BadSetting, Web, load_settings

COMMAND = [sys.executable, "-c", "from bot.cli import app; app()", "play", "--web", "--no-browser"]


def ask(address, what, secret="", **body):
    request = Request(
        f"{address}api/{what}", json.dumps(body).encode(), {"Authorization": f"Bearer {secret}"}
    )
    with urlopen(request, timeout=60) as response:
        return json.load(response)


@contextmanager
def playing(folder, *options):
    words = [*COMMAND, "--port", "0", "--out", str(folder), *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            yield address, ask(address, "seats")["seats"][0]["secret"]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)


def test_the_game_is_kept_for_next_time_and_a_busy_port_is_explained(tmp_path):
    with playing(tmp_path, "--scenario", "one flag", "--side", "red") as (address, secret):
        saved = ask(address, "act", secret, step=1, kind="type", text="pincer")["desk"]
        port = address.split(":")[2].strip("/")
        second = subprocess.run(
            [*COMMAND, "--port", port, "--out", tmp_path / "b"], capture_output=True, text=True
        )
        assert second.returncode == 2 and "Choose another, like --port" in second.stderr
    with playing(tmp_path) as (address, secret):
        again = ask(address, "desk", secret)
    assert "Red" in again["seat"] and again["drafted"]["orders"] == saved["drafted"]["orders"] != []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://games.example.org", "https://games.example.org/"),
        ("Games.Example.org/", "https://games.example.org/"),
        ('"<HTTPS://example.org:8443/War/>"', "https://example.org:8443/War/"),
    ],
)
def test_a_public_address_as_people_write_it(tmp_path, typed, meant):
    (tmp_path / ".env").write_text(f"PUBLIC_URL={typed}")
    assert load_settings(tmp_path / ".env").web == Web(meant, "127.0.0.1", 8310)


@pytest.mark.parametrize(
    "typed", ["ftp://example.org", "https://", "https://a.org/?x=1", "a.org:99999", "my site"]
)
def test_a_bad_public_address_is_refused_with_an_example(tmp_path, typed):
    (tmp_path / ".env").write_text(f"PUBLIC_URL={typed}")
    with pytest.raises(BadSetting, match="like PUBLIC_URL=https"):
        load_settings(tmp_path / ".env")
