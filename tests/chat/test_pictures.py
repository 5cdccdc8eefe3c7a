"""Previews, films, replays, boards in words, odds and maps, as a player meets them."""

import io
import re
import subprocess

import pytest
from PIL import Image

from tests.harness import files_of, with_words


def names(message):
    return [file.filename for file in files_of(message)]


async def test_a_foxtrot_draft_is_previewed_and_its_result_filmed(studio):
    thread = await studio.start(settings="turn_limit=2")
    await studio.play_step()
    assert names(studio.ann.card) == ["scene.png"]
    answer = await studio.ann.dm("b 2411 strategic")
    assert names(answer.last) == ["preview.png"] and "B arrives in 3 turns" in answer
    for _ in range(2):
        await studio.play_step()
    (result,), (ending,) = with_words(thread, "Victory"), with_words(thread, "from start to finish")
    shown = await studio.player("Cat").press(result, "Film")
    assert "Turn 2 of 2" in shown and "Blue" in shown
    film = studio.picture(shown.last, "replay.webp")
    assert len(film) < 1_000_000 and Image.open(io.BytesIO(film)).n_frames > 10
    assert names(ending) == ["film.webp", "chart.png"] and "Blue: 24," in files_of(ending)[1].description
    assert Image.open(io.BytesIO(studio.picture(ending))).n_frames == 3


async def test_a_fortress_draft_is_previewed_with_its_odds_and_its_result_filmed(studio):
    thread = await studio.start(game="fortress")
    await studio.ann.dm("nationwide ready")
    await studio.bob.dm("scattered ready")
    answer = await studio.bob.dm("attack Los Angeles\ntake Seattle")
    assert (
        "Attacks: Los Angeles" in files_of(answer.last)[0].description
        and "Chance to clear: Los Angeles" in answer
    )
    assert "🎲 **Los Angeles.** Clears" in await studio.bob.dm("briefing")
    await studio.bob.press(answer.last, "Ready")
    await studio.bob.dm("ready")
    assert names(thread.last_message) == ["scene.png"]
    film = await studio.bob.press(thread.last_message, "Film")
    assert "Captured: Seattle" in files_of(film.last)[0].description
    answer = await studio.ann.dm("move 1 bomber from Salt Lake City to Boise")
    assert "Moves: Salt Lake City to Boise" in files_of(answer.last)[0].description


async def test_a_past_board_a_close_up_of_it_and_the_board_in_words(world, thread):
    for _ in range(2):
        await world.play_step()
    past = await world.ann.slash("game board", turn=1, zoom="The Hill")
    assert files_of(past.last)[0].description.startswith("Close-up of 1611") and "After turn 1" in past
    assert "turns 0 (the set-up) to 2" in await world.ann.slash("game board", turn=9)
    words, position = await world.ann.slash("game board", text=True), (await world.table()).state
    assert all(
        f"{tank.name} at {spot:04d}" in words
        for side in ("blue", "red")
        for tank, spot in position.tanks(side)
    )
    assert "Column 12: rows 2, 3" in words and not files_of(words.last)
    assert "leave out `text`" not in words
    assert "leave out `text`" in await world.ann.slash("game board", text=True, zoom="The Hill")


async def test_the_fortress_board_in_words_has_every_space(world):
    await world.start(game="fortress")
    await world.play_step()
    words = await world.bob.slash("game board", text=True)
    assert words.text.count("Borders") == 114 and re.search(
        r"Denver, city.*Government: 1 infantry, 1 bomber. Borders", words.text
    )


@pytest.mark.parametrize(
    ("fight", "told"),
    [
        ("1 halt and engage v 1", "Enemy tank lost **55%** · nobody 9% · your tank lost **36%**"),
        ("3 Tanks VS. 1 tank", "Enemy tank lost **70%**"),
        ("2 Hovertanks, 1 bomber against 2 partisans in Denver", "With maximum firepower: clears"),
        ("1 partisan v 1 infantry in the mountains", "The rebel attacks"),
        ("Two tanks halt vs one moving", "Enemy tank lost **72%**"),
        ("2:1", "Enemy tank lost **62%**"),
        ("3 hovertanks vs Denver", "Name the units on both sides"),
        ("2 tanks", "I need two sides"),
        ("99 v 1", "1 to 24 tanks"),
    ],
)
async def test_odds(world, fight, told):
    assert told in await world.ann.slash("odds", fight=fight)


async def replay_page(world, tmp_path):
    await world.start(world.player('<img src=x onerror="document.title=1">&'), world.bob)
    mallory = (await world.table()).seats[0]
    await world.moderator().slash("umpire resolve", game="1", reason="go")
    await world.bob.dm("a 2511")
    (tmp_path / "replay.html").write_bytes(world.picture((await world.bob.slash("game replay")).last))
    return mallory.name, tmp_path / "replay.html"


async def test_the_replay_page_needs_nothing_else_and_holds_no_secret(world, tmp_path):
    name, page = await replay_page(world, tmp_path)
    html = page.read_text()
    assert (
        name not in html
        and "&lt;img src=x" in html
        and not re.search(r"https?:|2511", re.sub(r"base64,[^\"]*", "", html))
    )
    assert html.count("<section>") == 2 and (await world.table()).step.dice_key.hex() not in html


async def test_the_replay_page_steps_in_chromium(world, tmp_path):
    _, page = await replay_page(world, tmp_path)
    probe = """<script>onload = () => {
        const seen = () => [...document.querySelectorAll("section:not([hidden]) h2")].map(h => h.textContent);
        const before = seen();
        document.getElementById("next").click();
        const drawn = [...document.images].map(image => image.naturalWidth > 0);
        const name = document.querySelector("bdi").textContent;
        document.body.dataset.probe = [before, seen(), drawn, name.length].join("|");
    }</script>"""
    page.write_text(page.read_text() + probe)
    words = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path}/profile",
        "--dump-dom",
        page.as_uri(),
    ]
    dom = subprocess.run(words, capture_output=True, text=True, timeout=120, check=True).stdout  # noqa: ASYNC221
    assert 'data-probe="The start|Set-up|true,true|39"' in dom and "<title>Game #1" in dom


async def test_a_server_adds_its_own_map_and_plays_on_it(world, uma):
    stock = await world.ann.slash("map", name="Caldera")
    text = world.picture(stock.last, "caldera.txt").decode().replace(".", "O", 1)
    file = ("Iron Valley.txt", text.replace("\n", "  \r\n\r\n").encode("utf-16"))
    assert "Only umpires" in await world.ann.slash("map", file=file)
    assert "already means" in await uma.slash("map", name="caldera", file=file)
    assert "up to 64 KB" in await uma.slash("map", file=("big.txt", b"." * 70_000))
    assert "`/game new map:iron-valley`" in await uma.slash("map", file=file) and with_words(
        world.channel, "added the map"
    )
    assert await world.ann.complete("game new", "map", "iron") == ["iron-valley"]
    await world.start(map="Iron Valley")
    await uma.slash("map", name="iron-valley", remove=True)
    await world.play_step()
    assert 101 in (await world.table()).state.terrain.craters and "holds up" in await world.ann.slash(
        "game verify"
    )
    assert "no map called" in await world.ann.slash("game new", map="iron-valley")
