"""Links, limits, and what each browser may be sent."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from yarl import URL

from bot.host.seating import links
from bot.web import guards
from tests.harness import GAMES
from tests.web.board import Tab, tab_of, text_in, with_board

REQUESTS = ("desk", "menu", "guide", "survey", "account", "picture", "film", "try", "paint", "wait", "act")


@pytest.fixture
async def world(tmp_path):
    async with with_board(tmp_path / "games.sqlite3", GAMES) as world:
        await world.start(side="blue")
        yield world


async def status_of(tab):
    return (await tab.post("desk"))[0]


async def test_a_link_is_stored_only_as_a_hash_and_expires(world):
    tab = await tab_of(world.ann)
    with closing(sqlite3.connect(world.path)) as database:
        assert tab.secret not in "".join(database.iterdump())
    for what in REQUESTS:
        assert (await Tab(world, f"{tab.address}#{tab.secret[:-1]}").post(what))[0] == 401
    world.env.backend.advance_clock(links.LASTS - 60)
    assert await status_of(tab) == 200
    world.env.backend.advance_clock(120)
    assert await status_of(tab) == 401


async def test_a_link_stays_dead_when_its_seat_comes_back(world):
    old, other, uma = await tab_of(world.ann), await tab_of(world.bob), world.moderator()
    waiting = asyncio.create_task(old.post("wait", {"stamp": (await old.ask("desk"))["stamp"]}))
    cat = world.player("Cat")
    await uma.confirm("umpire substitute", game="1", side="blue", member=cat.member, reason="away")
    assert (await waiting)[0] == 401
    await uma.confirm("umpire substitute", game="1", side="blue", member=world.ann.member, reason="back")
    assert (await world.table()).seat_of(world.ann.user.id)
    assert [await status_of(tab) for tab in (old, other, await tab_of(world.ann))] == [401, 200, 200]


async def test_a_link_reaches_only_its_own_game_and_a_spectators_gives_no_orders(world):
    tab, onlooker = await tab_of(world.ann), await tab_of(world.player("Cat"))
    await world.start(world.player("Dee"), world.player("Eve"))
    for what in ("account", "picture", "film"):
        assert (await tab.post(what, {"step": (await world.table(2)).step.id}))[0] == 409
    order = {"step": (await world.table()).step.id, "kind": "type", "text": "balanced", "guess": []}
    for what in ("act", "menu", "try"):
        assert (await onlooker.post(what, order))[0] == 409
    assert (await tab.post("act", order | {"text": "#2 balanced"}))[0] == 409
    assert "now over" in text_in((await tab.ask("act", **order | {"step": 99}))["outcome"]["told"])
    assert not any((await world.table()).orders.values())


async def test_other_sites_and_bad_requests_are_refused(world):
    tab = await tab_of(world.ann)
    assert (await tab.post("desk", Origin=tab.address.rstrip("/")))[0] == 200
    for headers in ({"Origin": "https://example.org"}, {"Origin": "null"}, {"Host": "example.org"}):
        assert (await tab.post("desk", **headers))[0] == 403
    for body in ({"path": 5}, {"path": ["x"] * 41}, {"step": -1}, {"step": 10**30}, [1]):
        assert (await tab.post("account", body))[0] == 400
    assert (await tab.post("act", {"text": "x" * guards.MOST_BYTES}))[0] == 413
    assert (await tab.post("paint", {"title": "", "strokes": [["crater", "9999"]]}))[0] == 409
    for path, status in (
        ("", 200),
        ("main.js", 200),
        ("api.py", 404),
        ("..%2fapi.py", 404),
        ("api/desk", 405),
    ):
        async with world.client.get(URL(tab.address + path, encoded=True)) as response:
            assert response.status == status
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert response.headers["Referrer-Policy"] == "no-referrer"


async def test_one_user_is_limited_and_holds_up_no_other(world, monkeypatch):
    tab, other = await tab_of(world.ann), await tab_of(world.bob)
    stamp = (await tab.ask("desk"))["stamp"]
    waits = [asyncio.create_task(tab.post("wait", {"stamp": stamp})) for _ in range(guards.MOST_AT_ONCE + 1)]
    assert (await next(asyncio.as_completed(waits)))[0] == 429 and await status_of(other) == 200
    for task in waits:
        task.cancel()
    monkeypatch.setattr(guards, "EACH_SECOND", 0.01)
    flooder = await tab_of(world.player("Cat"))
    statuses = [(await flooder.post("wait"))[0] for _ in range(guards.BURST + 1)]
    assert statuses == [200] * guards.BURST + [429]


async def test_connections_are_limited_and_a_silent_or_garbled_one_is_dropped_unlogged(world, monkeypatch):
    port, secret = URL(world.host.public_url).port, (await tab_of(world.ann)).secret
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"POST /api/desk HTTP/1.1\r\nAuthorization Bearer {secret}\r\n\r\n".encode())
    assert b" 400 " in await reader.read()
    writer.close()
    assert not any(secret in f"{record.getMessage()} {record.exc_info}" for record in world.log.records)
    for limit, value in (("SECONDS_TO_ASK", 0.05), ("MOST_CONNECTIONS", 0)):
        with monkeypatch.context() as patch:
            patch.setattr(guards, limit, value)
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            assert await asyncio.wait_for(reader.read(), 5) == b""
            writer.close()


async def test_a_page_that_is_closed_midway_does_not_interrupt_its_job(world, monkeypatch):
    tab, run = await tab_of(world.ann), world.host.workers.run
    begun, released, finished = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def slowly(*job):
        begun.set()
        await released.wait()
        finished.set()
        return await run(*job)

    monkeypatch.setattr(world.host.workers, "run", slowly)
    request = asyncio.create_task(tab.post("desk"))
    await begun.wait()
    request.cancel()
    assert await tab.ask("wait") == {"changed": True}  # by now the server has seen it go
    released.set()
    await asyncio.wait_for(finished.wait(), 5)


async def every_response(tab):
    """To each kind of request, for each step, and for each first choice."""
    desk = await tab.ask("desk")
    steps, first = desk["steps"], desk["drafted"]["first"] or {"groups": {}}
    tokens = [
        option["token"] for options in first["groups"].values() for option in options if option.get("opens")
    ]
    asked = {
        "desk": [{}],
        "menu": [{"path": [token]} for token in tokens[:4]] or [{}],
        "guide": [{}],
        "survey": [{}],
        "account": [{"step": step} for step in steps],
        "picture": [{"step": steps[-1], "for_orders": each} for each in (True, False)],
        "film": [{"step": steps[-1]}],
        "try": [{"guess": [], "draw": True}, {"guess": [], "play": True}],
        "paint": [{"title": "", "strokes": []}],
        "wait": [{}],
        "act": [{"step": steps[-1], "kind": "type", "text": "where is the enemy?\nA 2811"}],
    }
    assert tuple(asked) == REQUESTS
    return [(what, await tab.post(what, body)) for what, bodies in asked.items() for body in bodies]


async def seen_by_each(path, options, messages):
    async with with_board(path) as world:
        await world.start(**options)
        for who, text in messages:
            if who:
                assert "❌" not in await getattr(world, who).dm(text)
            else:
                await world.play_step()
        others = [await every_response(await tab_of(each)) for each in (world.bob, world.player("Cat"))]
        return others, (await (await tab_of(world.ann)).ask("desk"))["drafted"]


FOG = {"side": "blue", "fog": True, "scenario": "slugfest"}
SECRETS = {
    "a deployment": ({"side": "blue"}, lambda secret: [("ann", secret)], "balanced", "A: 24 at 0411 in box"),
    "tanks in the fog": (
        FOG,
        lambda secret: [
            ("ann", f"{secret}\nready"),
            ("bob", "balanced\nready"),
            ("ann", "A 0305\nready"),
            ("bob", "ready"),
        ],
        "balanced",
        "A: 24 at 0411 in box",
    ),
    "standing orders": (
        {"game": "fortress", "side": "government"},
        lambda secret: [(None, ""), (None, ""), ("ann", secret)],
        "retreat toward Denver",
        "hit partisans first",
    ),
}


@pytest.mark.parametrize("name", SECRETS)
async def test_a_secret_changes_no_byte_that_another_browser_is_sent(tmp_path, name):
    options, script, *secrets = SECRETS[name]
    (others, own), (others_again, own_again) = [
        await seen_by_each(tmp_path / f"{number}.sqlite3", options, script(secret))
        for number, secret in enumerate(secrets)
    ]
    assert own != own_again
    assert others == others_again
    assert {status for responses in others for _, (status, _) in responses} <= {200, 409}


async def test_a_page_is_not_woken_by_the_enemys_drafting(world):
    tab = await tab_of(world.ann)
    news = asyncio.create_task(tab.ask("wait", stamp=(await tab.ask("desk"))["stamp"]))
    await world.bob.dm("balanced")
    await tab.ask("guide")
    assert not news.done()
    await world.bob.dm("ready")
    assert await news == {"changed": True}
