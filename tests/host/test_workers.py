"""All that the host hands to other processes can be sent there and back."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor

import pytest

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import BoardRef, Button
from bot.host.core.people import Person, Place
from bot.host.core.workers import Workers
from bot.host.inbound import lookups, mail, panel
from bot.host.messages import drawing, pictures
from bot.host.play import turns
from bot.host.proof import export, replay_page
from bot.host.seating import lobby, maps
from engine.protocol import SettingError


async def test_a_turn_of_each_game_through_the_workers(tmp_path):
    host = await Host.open(tmp_path / "games.sqlite3", CATALOG)
    host.start_workers()
    try:
        for hosted in (CATALOG["foxtrot"], CATALOG["fortress"]):
            game_id = await lobby.create(host, Person(1, "Ann"), Place(1, 1), hosted.rules.about.key, {})
            await lobby.join(host, Person(2, "Bob"), game_id)
            assert (await panel.tap(host, 1, Button("", "panel", game_id))).buttons
            table = await host.read_table(game_id)
            for seat in table.awaited:
                for text in (hosted.rules.recruit(table.view(seat.side)), "ready"):
                    await mail.receive(
                        host, mail.TypedMessage(seat.user_id, None, f"#{game_id}\n{text}", host.now())
                    )
            await turns.advance(host, game_id)
            status = await lookups.status(host, 2, game_id)
            assert (await host.read_table(game_id)).step.number == 1 and (
                await pictures.draw(host, status.board)
            ).data
            with pytest.raises(SettingError, match="nowhere"):
                await pictures.draw(host, BoardRef(status.board.step, place="nowhere"))
        assert await pictures.draw(host, BoardRef(status.board.step, "rebel", kind="preview"))
        assert (await maps.show(host, Place(), CATALOG["foxtrot"], "7")).files and (
            await replay_page.page(host, 1)
        ).files
        assert "❌" not in (await export.check(host, 1)).text
    finally:
        await host.close()


async def test_a_workers_failure_is_logged_with_its_place_but_not_its_words(caplog):
    workers = Workers(1)
    with pytest.raises(TypeError) as raised:
        await workers.run(drawing.evenly, "attack at dawn", "two")
    workers.close()
    log_failure("testing", raised.value)
    assert "in evenly" in caplog.text and "not supported" not in caplog.text


async def test_work_is_done_even_when_no_process_can_be_started(monkeypatch):
    def refuse(*arguments):
        raise BlockingIOError

    monkeypatch.setattr(ProcessPoolExecutor, "submit", refuse)
    assert await Workers(1).run(os.getpid) == os.getpid()


async def test_a_killed_worker_is_replaced():
    workers = Workers(1)
    os.kill(first := await workers.run(os.getpid), signal.SIGKILL)
    assert await workers.run(os.getpid) not in (first, os.getpid())
    workers.close()
