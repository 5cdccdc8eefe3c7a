"""What keeps the bot quick when it is busy. tools/load.py measures how quick."""

import asyncio
import re
import time

import aiohttp

from bot.chat.pacer import Pacer
from bot.host.core.tasks import TaskPool
from bot.host.inbound import bookmarks
from db.priority import POSTS, giving_way
from tests.harness import files_of, words
from tools.loopback import TOKEN, Loopback


def requests_since(world, start):
    return [(request.method, request.path) for request in world.env.http_requests[start:]]


async def test_no_message_with_a_proof_or_a_receipt_is_edited(world):
    thread = await world.start()
    await world.play_step()
    await world.ann.dm("a 1211 ready")
    await world.ann.more("Receipt")
    await world.ann.dm("b 1212")
    await world.bob.dm("ready")
    sworn = [m for m in (*thread.history(), *world.ann.dms) if re.search(r"[0-9a-f]{64}", words(m))]
    assert len(sworn) == 4 and not any(message.edited_at for message in sworn)


async def test_a_card_keeps_its_plain_picture_when_a_preview_would_have_to_wait(studio, monkeypatch):
    await studio.start()
    monkeypatch.setattr(type(studio.host.workers), "behind", True)
    assert files_of((await studio.ann.dm("balanced")).last)[0].filename == "scene.png"


async def test_a_turns_board_is_drawn_once_for_the_thread_and_both_players(world, thread, monkeypatch):
    painter, drawn = world.catalog["foxtrot"].painter, []
    monkeypatch.setattr(painter, "scene", lambda *a, scene=painter.scene: drawn.append(a) or scene(*a))
    await world.play_step()
    assert len(drawn) == 1 and all(
        files_of(last) for last in (thread.last_message, world.ann.dms[-1], world.bob.dms[-1])
    )


async def test_dms_are_caught_up_for_the_nearest_deadline_first(world):
    cat, dan = world.player("Cat"), world.player("Dan")
    await world.start(pace="3 days")
    await world.start(cat, dan, pace="1 hour")
    assert await bookmarks.players_to_catch_up(world.host) == [
        each.user.id for each in (cat, dan, world.ann, world.bob)
    ]


async def test_a_live_dm_does_not_move_the_bookmark(world, thread):
    before = await bookmarks.bookmark(world.host, world.ann.user.id)
    await world.ann.dm("a 0804")
    assert await bookmarks.bookmark(world.host, world.ann.user.id) == before


async def test_a_dm_channel_that_discord_no_longer_knows_is_opened_afresh(world, thread):
    async with world.host.db.transaction() as tx:
        await tx.run("UPDATE correspondents SET channel_id = 5 WHERE user_id = ?", world.ann.user.id)
    await world.play_step()
    assert "Turn 2" in words(world.ann.dms[-1])
    assert (
        await bookmarks.bookmark(world.host, world.ann.user.id)
    ).channel_id == world.ann.user.dm_channel.id


async def test_requests_keep_under_fifty_a_second_and_answers_overtake_posts():
    arrived = []

    async def note(request, handle):
        arrived.append(request.query["kind"])
        return await handle(request)

    async with (
        Loopback(note).serving() as discord,
        aiohttp.ClientSession(trace_configs=[Pacer().trace]) as session,
    ):

        async def ask(kind, patience):
            with giving_way(patience):
                url, headers = (
                    f"{discord.address}/api/users/@me?kind={kind}",
                    {"Authorization": f"Bot {TOKEN}"},
                )
                (await session.get(url, headers=headers)).release()

        start = time.monotonic()
        await asyncio.gather(*(ask("post", POSTS) for _ in range(25)), ask("answer", 0))
    assert time.monotonic() - start > 25 / 50 and arrived.index("answer") < 12


async def test_a_game_that_is_stuck_holds_up_none_that_come_later():
    done, gate = [], asyncio.Event()

    async def work(game_id):
        if game_id == 1:
            await gate.wait()
        done.append(game_id)

    pool = TaskPool(work, at_once=2)
    for games in ([1, 2], [1, 3]):
        pool.add(games)
        await asyncio.sleep(0)
    assert done == [2, 3]
    gate.set()
    await pool.finish()
    assert done == [2, 3, 1]


async def test_server_commands_are_not_offered_in_dms(world):
    contexts = {c.name: c.to_dict(world.env.bot.tree)["contexts"] for c in world.env.bot.tree.get_commands()}
    assert {name for name in contexts if contexts[name] == [0]} == {
        "umpire",
        "league",
        "leaderboard",
        "profile",
    }
