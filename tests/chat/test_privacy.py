"""A user's data, and a server's."""

import json

from bot.host.core.pace import DAY
from tests.harness import files_of, text_of, words


def on_disk(world):
    return b"".join(
        path.read_bytes() for path in world.path.parent.glob("games.sqlite3*") if path.suffix != ".lock"
    )


async def test_privacy_shows_then_deletes_a_users_data_and_history_still_verifies(world, uma):
    zed = world.player("Zebedee")
    assert "nothing about you" in await zed.slash("privacy")
    thread = await world.start(zed, world.ann)
    await zed.dm("balanced\nmy secret diary")
    await uma.slash("umpire resolve", thread, reason="go")
    await uma.slash("umpire bar", member=zed.user, reason="rude")
    page = await zed.slash("privacy")
    data = json.loads(world.picture(page.last))
    assert data["seats"][0]["name"] == "Zebedee" and "my secret diary" in data["messages"][0]["text"]
    question = await zed.press(page.last, "Delete")
    assert "You would resign 1 running game" in question and b"Zebedee" in on_disk(world)
    assert "Your data is deleted" in await zed.press(question.last, "Yes")
    await world.wait()
    assert b"Zebedee" not in on_disk(world) and b"secret diary" not in on_disk(world)
    assert "You won" in words(world.ann.dms[-1]) and "holds up" in await world.ann.slash("game verify")
    assert "barred" in await world.open_lobby(zed)


async def test_an_umpire_can_erase_their_name_and_reasons_but_not_their_acts(world, thread, uma):
    await uma.slash("umpire pause", thread, reason="my operation")
    await uma.press((await uma.press((await uma.slash("privacy")).last, "Delete")).last, "Yes")
    assert "**Umpire (erased)** paused" in await world.ann.slash("game log")
    assert b"my operation" not in on_disk(world)


async def test_removal_from_a_server_pauses_its_games_and_purges_them_after_thirty_days(world, thread):
    other = world.new_guild()
    await world.open_lobby(world.moderator("Eve", other, other.create_text_channel("elsewhere")))
    await world.ann.dm("a 0804 my secret diary")
    world.env.backend.remove_guild(world.guild.id)
    await world.wait()
    assert "I was removed from the server of game #1" in words(world.ann.dms[-1])
    await world.skip(29 * DAY)
    assert files_of((await world.ann.press(world.ann.dms[-1], "Export")).last)
    notice = world.bob.dms[-1]
    await world.skip(2 * DAY)
    assert "There is no game #1" in await world.bob.press(notice, "Export")
    assert b"secret diary" not in on_disk(world) and (await world.table(2)).seats[0].name == "Eve"


async def test_a_removal_while_the_bot_was_down_is_noticed(world, thread):
    async def meanwhile():
        world.env.backend.remove_guild(world.guild.id)

    await world.outage(60, meanwhile)
    assert "I was removed" in text_of(world.ann.dms)
