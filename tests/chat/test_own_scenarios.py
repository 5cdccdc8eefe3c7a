"""A server's own scenarios through the real bot."""

from tests.chat.test_double_blind import play_out
from tests.engine.foxtrot.test_scenario_files import CONVOY
from tests.harness import files_of, text_of, words

FILE = ("convoy.toml", CONVOY.encode())


async def test_an_uploaded_scenario_is_played_to_its_end(world, uma):
    assert "Only umpires" in await world.ann.slash("scenario", file=FILE)
    added = await uma.slash("scenario", file=FILE)
    assert "/game new scenario:convoy" in added and "8 more on turn 4" in added
    assert [file.filename for file in files_of(added.last)] == ["scene.png", "convoy.toml"]
    assert (await world.ann.complete("game new", "scenario", "conv")) == ["convoy"]
    assert "`convoy`" in await world.ann.slash("scenario")
    thread = await world.start(scenario="Convoy")
    await uma.slash("scenario", name="convoy", remove=True)
    for _ in range(4):
        await world.play_step()
    assert "Your E brought on 8 fresh tanks" in words(world.bob.card) and "Range: 5" in words(
        world.channel.history()[1]
    )
    assert "→ south depot" in await world.ann.dm("all to the south depot")
    await uma.slash("umpire edit", thread, changes="move north depot to 2412; turn limit 9", reason="test")
    await world.restart()
    await play_out(world)
    assert (await world.ann.slash("game verify", game="1")).text.startswith("✅")
    assert "Go north." in text_of(world.ann.dms)
    assert "Go north" not in text_of([*world.bob.dms, *thread.history()]) + str(await world.record())


async def test_only_an_umpire_who_is_not_playing_it_downloads_the_briefings(world, uma):
    async def download(reader):
        return world.picture((await reader.slash("scenario", name="convoy")).last, "convoy.toml")

    await uma.slash("scenario", file=FILE)
    assert await download(uma) == FILE[1] and b"Go north" not in await download(world.ann)
    await world.start(world.ann, uma, scenario="convoy")
    assert b"Go north" not in await download(uma)


async def test_a_stock_file_can_be_sent_back_under_another_name(world, uma):
    stock = (
        "relief.toml",
        world.picture((await world.ann.slash("scenario", name="relief")).last, "relief.toml"),
    )
    assert "one of the stock scenarios" in await uma.slash("scenario", file=stock)
    assert "scenario:our-relief" in await uma.slash("scenario", name="Our Relief", file=stock)


async def test_a_bad_file_is_refused_and_the_old_one_is_kept(world, uma):
    await uma.slash("scenario", file=FILE)
    assert "Line 29, `objective[1].at`" in await uma.slash(
        "scenario", file=("c.toml", CONVOY.replace("2511", "1101").encode())
    )
    assert "up to 64 KB" in await uma.slash("scenario", file=("c.toml", b"#" * 70_000))
    assert "not plain text" in await uma.slash("scenario", file=("c.docx", b"PK\x03\x04" + bytes(40)))
    assert "takes no scenario files" in await uma.slash("scenario", file=FILE, game="fortress")
    assert world.picture((await uma.slash("scenario", name="convoy")).last, "convoy.toml") == FILE[1]


async def test_an_authors_words_stay_words(world, uma):
    nasty = "**@everyone** <@1> \ue000name:1\ue001 <b>"
    text = (
        CONVOY.replace("Convoy", nasty)
        .replace("Go north.", f"# {nasty}")
        .replace("hold it", "[x](https://a.b)")
    )
    await uma.slash("scenario", name="odd", file=("odd.toml", text.encode()))
    thread = await world.start(scenario="odd")
    shown = text_of([*world.channel.history(), *thread.history(), *world.ann.dms])
    assert "\\*\\*@\u200beveryone\\*\\* \\<@\u200b1> name:1" in shown
    shown = shown.replace(thread.name, "")  # Discord's own line about the thread, which has no Markdown
    assert [
        live for live in ("@everyone", "<@1>", "\n# ", "> # ", "[x](", "https://a") if live in shown
    ] == []
    assert "**@everyone**" in thread.name
    page = world.picture((await world.ann.slash("game replay")).last).decode()
    assert "name:1 &lt;b&gt;" in page and "name:1 <b>" not in page


async def test_a_league_plays_its_own_copy_in_fog(world, uma):
    await uma.slash("scenario", file=FILE)
    await uma.slash("league new", name="Cup", format="round-robin", scenarios="convoy", settings="fog=on")
    for player in (world.ann, world.bob):
        await player.slash("league join")
    await uma.slash("scenario", name="convoy", remove=True)
    await uma.slash("league start")
    table = await world.table()
    assert table.description.name == "Convoy" and table.description.blind
    assert "Go north." in text_of(world.ann.dms) and "Go north." in text_of(
        world.bob.dms
    )  # each plays Blue once
