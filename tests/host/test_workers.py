"""All that the host hands to other processes can be sent there and back."""

import asyncio
import os
import signal
import subprocess
import time

import pytest

from bot.games import CATALOG
from bot.host.admin import privacy
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import BoardRef, Button, Refused
from bot.host.core.people import Person, Place
from bot.host.core.workers import Workers, on_behalf_of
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
    def refuse(*arguments, **options):
        raise BlockingIOError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    assert await Workers(1).run(os.getpid) == os.getpid()


async def test_a_killed_worker_is_replaced():
    workers = Workers(1)
    os.kill(first := await workers.run(os.getpid), signal.SIGKILL)
    assert await workers.run(os.getpid) not in (first, os.getpid())
    workers.close()


async def asked(workers, user_id, finished, work=os.getpid, *arguments):
    with on_behalf_of(user_id):
        await workers.run(work, *arguments)
    finished.append(user_id)


async def test_a_bystander_waits_for_one_job_of_a_flood_and_is_not_shed():
    workers, finished = Workers(1), []
    flood = [asyncio.create_task(asked(workers, "flooder", finished)) for _ in range(20)]
    await asyncio.sleep(0)
    assert not workers.behind
    await asyncio.gather(asked(workers, "bystander", finished), *flood)
    workers.close()
    assert finished.index("bystander") == 1 and len(finished) == 21


async def test_a_user_over_their_limit_is_refused_and_nobody_else_is():
    workers, finished = Workers(1, most_each=2), []
    outcomes = await asyncio.gather(
        *(asked(workers, user, finished) for user in "aaab"), return_exceptions=True
    )
    await asked(workers, "a", finished)
    workers.close()
    assert [isinstance(each, Refused) for each in outcomes] == [False, False, True, False]


async def test_a_job_that_always_hangs_is_given_up_and_logged(caplog):
    workers = Workers(1, seconds=0.3)
    with pytest.raises(Refused):
        await workers.run(time.sleep, 60)
    assert caplog.text.count("hung for 0.3 s on sleep") == 2 and not workers.pool.running


async def test_workers_start_on_need_and_retire_when_idle():
    workers = Workers(2, idle_seconds=0)
    assert not workers.pool.running
    first = await asyncio.gather(*(workers.run(os.getpid) for _ in range(4)))
    assert len(set(first)) == workers.pool.running == 1
    workers.pool.retire_idle()
    assert not workers.pool.running and await workers.run(os.getpid) != first[0]
    workers.close()


async def test_a_replay_is_drawn_once_until_the_game_or_a_name_changes(tmp_path, monkeypatch):
    host, drawn = await Host.open(tmp_path / "games.sqlite3", CATALOG), []
    monkeypatch.setattr(replay_page, "_written", lambda view, *rest: drawn.append(view) or b"%d" % len(drawn))
    await lobby.join(
        host, Person(2, "Bob"), await lobby.create(host, Person(1, "Ann"), Place(1, 1), None, {})
    )
    pages = await asyncio.gather(*(replay_page.page(host, 1) for _ in range(3)))
    await privacy.erase(host, 2, sure=True)
    pages.append(await replay_page.page(host, 1))
    await host.close()
    assert [page.files[0].data for page in pages] == [b"1", b"1", b"1", b"2"]
