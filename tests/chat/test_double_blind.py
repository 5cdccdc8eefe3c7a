"""Double-blind games through the real bot."""

from tests.chat.test_secrecy import LOOKS, seen
from tests.harness import ILLUSTRATED, files_of, running, text_of, with_words, words

FAR_NORTH = "A: 12 at 3004 in box\nB: 12 at 2704 in box"
FAR_SOUTH = "E: 5 at 3019 in line\nC: 19 at 2818 in box"


async def all_that_others_get(path, deployment, orders):
    async with running(path, ILLUSTRATED) as world:
        thread, cat = await world.start(fog=True, pace="1 day"), world.player("Cat")
        await cat.slash("game follow", game="1")
        await world.ann.dm("balanced\nready")
        await world.bob.dm(f"{deployment}\nready")
        await world.ann.dm("B hill\nready until contact")
        await world.bob.dm(f"{orders}\nready")
        shown = seen(
            world, (await world.ann.dm("A attack enemy B\nC 3004\nwhere is the enemy?\nzoom 3004")).messages
        )
        for reader in (world.ann, cat):
            for command in (*LOOKS, "game replay"):
                shown += seen(world, (await reader.slash(command)).messages)
            shown += seen(world, (await reader.slash("game board", text=True)).messages)
            shown += [await reader.complete("game board", "zoom")]
            for button in ("What I Saw", "Film", "Proof"):
                shown += seen(world, (await reader.press(thread.last_message, button)).messages)
            shown += seen(world, reader.dms)
        shown += seen(world, world.channel.history() + thread.history())
        return shown, [each.getMessage() for each in world.log.records], seen(world, world.bob.dms)


async def test_nothing_that_others_get_depends_on_tanks_that_they_have_not_seen(tmp_path):
    *north, red_north = await all_that_others_get(tmp_path / "n.sqlite3", FAR_NORTH, "A 3110 evade")
    *south, red_south = await all_that_others_get(tmp_path / "s.sqlite3", FAR_SOUTH, "C 2715 column\nE 3121")
    assert north == south and red_north != red_south


async def play_out(world):
    while not (await world.table()).over:
        await world.play_step()


async def test_a_whole_game_ends_with_the_reveal(studio):
    world, thread = studio, await studio.start(fog=True, settings="turn_limit=4")
    assert "Double-blind" in text_of(world.channel.history())
    for _ in range(4):
        await world.play_step()
    result = thread.last_message
    pictures = {world.picture(message) for message in (result, world.ann.card, world.bob.card)}
    assert (
        len(pictures) == 3 and "In sight:" in words(world.ann.card) and "ordered" not in words(world.ann.card)
    )
    assert (
        "Red A" not in files_of(world.ann.card)[0].description
        and "Contacts" in files_of(world.ann.card)[0].description
    )
    account = await world.ann.press(result, "What I Saw")
    assert "Blue's orders" in account and "Fights" in account and "Red's orders" not in account
    assert files_of((await world.bob.press(result, "Film")).last)
    assert "Only the players see more" in await world.player("Cat").press(result, "Film")
    early = await world.record()
    assert all(
        step["state"] is None and not any(r["salt"] for r in step["receipts"]) for step in early["steps"]
    )
    assert "✅" in await world.ann.slash("game verify")

    await play_out(world)
    reveal = thread.last_message
    assert "The fog lifts" in words(reveal) and "the truth beside" in files_of(reveal)[0].description
    assert "Red's orders" in await world.ann.press(result, "What I Saw")
    assert all(
        step["state"] and all(r["salt"] for r in step["receipts"]) for step in (await world.record())["steps"]
    )
    proof = words(result).rpartition("Proof ")[2][:64]
    verdict = await world.ann.slash("game verify", game="1", receipt=proof)
    assert verdict.text.startswith("✅") and "secret" not in verdict.text.replace("looked at secrets", "")


async def test_spectators_can_follow_late(world):
    thread, cat = await world.start(fog=True, settings="fog_delay=2"), world.player("Cat")
    assert "2 turns late, and the players can read it too" in text_of(world.channel.history())
    for _ in range(2):
        await world.play_step()
    assert "Red A" not in files_of(thread.last_message)[0].description
    await world.play_step()
    await world.play_step()
    assert "as it stood after turn 1" in words(thread.last_message)
    assert "Red A" in files_of(thread.last_message)[0].description
    late = await cat.slash("game board", text=True)
    assert "After turn 1" in late and "**Red A**" in late and "Engage at Will" not in late
    assert "hides every tank" in await cat.slash("game board", text=True, turn=2)


async def test_an_umpire_sees_everything_and_is_announced_once(world, uma):
    thread = await world.start(fog=True)
    await world.play_step()
    await world.play_step()
    for _ in range(2):
        board = await uma.slash("umpire board", thread, text=True, turn=1)
        assert "**Red A**" in board and "**Blue A**" in board and "Red's orders" in board
    assert len(with_words(thread, "sees through the fog")) == 1
    assert "Moved" not in await uma.slash(
        "umpire edit", thread, changes="move red A to 2902; add crater at 1409", reason="test"
    )
    public = (
        text_of(thread.history())
        + (await world.ann.slash("game log")).text
        + text_of(world.ann.dms)
        + str(await world.record())
    )
    assert "move Red A to 2902" in text_of(world.bob.dms)
    assert "2902" not in public and "Added a crater at 1409" in public
    await uma.slash("umpire substitute", thread, side="red", reason="away")
    assert "You are **" not in await uma.press(with_words(thread, "substitute")[-1], "Take")
    assert (await world.table()).seat_of(uma.user.id) is None


async def test_substitutes_deadlines_and_rollbacks_keep_the_fog(world, uma):
    thread, cat = await world.start(fog=True, pace="1 day"), world.player("Cat")
    for _ in range(3):
        await world.play_step()
    await uma.slash("umpire substitute", thread, side="red", reason="away")
    await cat.press(with_words(thread, "substitute")[-1], "Take")
    assert "Blue A" not in files_of(cat.card)[0].description and "Red A" in files_of(cat.card)[0].description
    assert "Red A" not in await world.bob.slash("game board", game="1", text=True)
    await world.skip(2 * 86400)
    assert (await world.table()).phase.turn > 3
    await uma.slash("umpire rollback", thread, turn="2", reason="again")
    assert "will remember" in text_of(thread.history())
    assert not any("Red A" in file.description for message in thread.history() for file in files_of(message))
    await uma.confirm("umpire end", thread, result="blue", reason="done")
    assert (await world.ann.slash("game verify", game="1")).text.startswith(
        "⚠️"
    )  # it was not decided on the board
    assert "❌" not in await world.ann.slash("game verify", game="1")


async def test_a_team_plays_the_computer_in_fog(world):
    await world.open_lobby(world.ann, scenario="ambush", computer="veteran", teams="2v1")
    await world.bob.press(world.channel.last_message, "Join")
    await world.ann.dm("balanced\nready")
    while not (table := await world.table()).over:
        player = world.ann if table.awaited[0].user_id == world.ann.user.id else world.bob
        await player.dm("all exit strategic evade" if player is world.ann else "show")
        await player.dm("ready")
    assert "👁️" in words(world.bob.card) and "ordered" not in text_of(world.bob.dms)
    assert (await world.ann.slash("game verify", game="1")).text.startswith("✅")
