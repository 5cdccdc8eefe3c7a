"""What keeps the bot quick when it is busy. tools/load.py measures how quick."""

import asyncio
import time

import aiohttp

from bot.chat.illustrator import Illustrator
from bot.chat.transport import Pacer
from bot.host.core.notices import BoardRef
from bot.host.core.tasks import TaskPool
from bot.host.inbound import bookmarks
from db.priority import POSTS, giving_way
from tools.loopback import TOKEN, Loopback


def requests_since(world, start):
    return [(request.method, request.path) for request in world.env.http_requests[start:]]


async def test_words_and_boards_go_first_and_other_pictures_are_added_to_them(studio):
    thread = await studio.start()
    await studio.play_step()
    start, dms = len(studio.env.http_requests), f"/channels/{studio.ann.user.dm_channel.id}/messages"
    answer = await studio.ann.dm("a 1211")
    assert requests_since(studio, start) == [("POST", dms), ("PATCH", f"{dms}/{answer.last.id}")]
    start = len(studio.env.http_requests)
    await studio.play_step()
    sent = requests_since(studio, start)
    assert sent[-1] == ("POST", f"/channels/{thread.id}/messages")
    assert [[file.filename for file in m.attachments] for m in thread.history()[-2:]] == [
        ["board.png"],
        ["replay.webp"],
    ]
    assert ("POST", "/users/@me/channels") not in sent


async def test_no_message_with_a_seal_or_a_receipt_is_edited(studio):
    thread = await studio.start()
    await studio.play_step()
    form = await studio.ann.press(thread.last_message, "Give Orders")
    answer = await studio.ann.fill_in(form, "a 1211 ready")
    (preview,) = answer.result.followups
    assert preview.attachments and preview.ephemeral and not answer.last.attachments
    await studio.ann.dm("b 1212")
    await studio.bob.dm("ready")
    assert (
        studio.ann.dms[-2].attachments[0].filename == "preview.png"
        and "Your receipt" in studio.ann.dms[-3].content
    )
    sworn = [
        m for m in (*thread.history(), *studio.ann.dms) if "Seal on" in m.content or "eceipt" in m.content
    ]
    patched = {path.rpartition("/")[2] for method, path in requests_since(studio, 0) if method == "PATCH"}
    assert len(sworn) > 5 and not patched & {str(message.id) for message in sworn}


async def test_only_a_readers_newest_preview_is_drawn_and_before_any_film(studio):
    await studio.start()
    for _ in range(2):
        await studio.play_step()
    illustrator, step, attached = Illustrator(studio.host), (await studio.table()).step.id, []

    def add(name, reader, ref):
        async def attach(files):
            attached.append(name)

        illustrator.add(reader, (ref,), attach)

    add("film", 0, BoardRef(step, kind="film"))
    for name, reader in (("Ann's first", 1), ("Bob's", 2), ("Ann's second", 1)):
        add(name, reader, BoardRef(step, "blue", kind="preview"))
    await illustrator.pool.finish()
    assert attached == ["Ann's second", "Bob's", "film"]


async def test_a_turns_board_is_drawn_once_for_the_thread_and_both_players(world, thread, monkeypatch):
    painter, drawn = world.catalog["foxtrot"].painter, []
    monkeypatch.setattr(painter, "board", lambda *a, board=painter.board: drawn.append(a) or board(*a))
    await world.play_step()
    assert len(drawn) == 1 and all(
        last.attachments for last in (thread.last_message, world.ann.dms[-1], world.bob.dms[-1])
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
    assert "Turn 2" in world.ann.dms[-1].content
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


async def test_a_preview_overtaken_while_it_is_drawn_is_not_shown(studio):
    await studio.start()
    illustrator, ref = (
        Illustrator(studio.host),
        BoardRef((await studio.table()).step.id, "blue", kind="preview"),
    )
    shown = []
    for name in ("old", "new"):
        illustrator.add(1, (ref,), lambda files, name=name: asyncio.to_thread(shown.append, name))
        await asyncio.sleep(0)
    await illustrator.pool.finish()
    assert shown == ["new"]


async def test_server_commands_are_not_offered_in_dms(world):
    contexts = {c.name: c.to_dict(world.env.bot.tree)["contexts"] for c in world.env.bot.tree.get_commands()}
    assert {name for name in contexts if contexts[name] == [0]} == {
        "umpire",
        "league",
        "leaderboard",
        "profile",
    }
