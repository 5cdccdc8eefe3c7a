"""Posts that a release had not sent yet, and the buttons that it had sent, work after an upgrade."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.custom_ids import button_from, custom_id
from bot.chat.pages import pages_of
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.inbound import buttons, panel
from bot.host.messages import delivery
from tests.harness import GAMES

HERE = Path(__file__).parent
ANN, SERVER = Person(1, "Ann"), Place(10, 20)


@pytest.fixture
async def host(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
        connection.executescript((HERE / "unsent-posts.sql").read_text(encoding="utf-8"))
    host = await Host.open(tmp_path / "games.sqlite3", GAMES, lambda: 1767000060)
    yield host
    await host.close()


async def test_unsent_posts_go_out_as_they_would_have(host):
    sent = []
    for game_id in sorted(await delivery.games_waiting(host)):
        while outgoing := await delivery.next_for(host, game_id):
            for page in await pages_of(host, outgoing.notice):
                sent.append(
                    {
                        "text": page.content,
                        "buttons": [custom_id(button) for button in page.buttons],
                        "files": [file.filename for file in page.arguments().get("files", ())],
                    }
                )
            await outgoing.page_sent(last=True)
    expected = (HERE / "unsent-posts.jsonl").read_text(encoding="utf-8").splitlines()
    assert sent == [json.loads(line) for line in expected]


@pytest.mark.parametrize(
    ("identifier", "answer"),
    [
        ("so:l-join:0:2:0:", "You are in"),
        ("so:l-show:0:1:0:", "Round 1 of 1"),
        ("so:l-leave:0:1:0:", "Withdraw?"),
        ("so:rules:0:0:5:fortress", "Fortress America: supply"),
        ("so:menu:1:2:0:A_hill", "How should **A** move"),
        ("so:undo:1:2:1:panel", "Took back"),
        ("so:ready:1:2:0:", "You are ready"),
        ("so:ready:1:1:0:", "from an earlier turn"),
    ],
)
async def test_an_old_button_does_what_it_did(host, identifier, answer):
    button = button_from(identifier)
    assert custom_id(button) == identifier and button.in_panel == identifier.endswith(":panel")
    assert answer in (await buttons.press(host, ANN, button, SERVER)).text


async def test_an_old_list_does_what_it_did(host):
    answer = await panel.tap(host, ANN.id, button_from("so:pick:1:2:1:A"), "eA")
    assert "How should **A** move" in answer.text
