"""A game can hide some of its events, and then no reader is given more than it allows."""

import json
from dataclasses import replace

import pytest
from msgspec import structs

from bot.host.core.catalog import Catalog, Hosted
from bot.host.core.people import Person
from bot.host.seating import lobby
from tests.blotto import Blotto, BlottoPainter
from tests.harness import files_of, running, text_of


class BlindBlotto(Blotto):
    """A side learns who took each field, but sees only its own troops."""

    def view_events(self, state, events, side):
        troops = {owner: split if owner == side else [-1] * 3 for owner, split in events.troops.items()}
        return structs.replace(events, troops=troops)


class TellingPainter(BlottoPainter):
    def board(self, view, events, names, place=""):
        return replace(super().board(view, events, names, place), alt=f"Troops {events and events.troops}")


@pytest.fixture
async def world(tmp_path):
    async with running(tmp_path / "games.sqlite3", Catalog(Hosted(BlindBlotto(), TellingPainter()))) as world:
        yield world


def all_of(messages):
    return text_of(messages) + "".join(file.description for m in messages for file in files_of(m))


async def test_posts_pictures_reports_and_files_hold_only_what_their_reader_saw(world):
    thread = await world.start()
    await world.ann.dm("7 2 1\nready")
    await world.bob.dm("5 5 0\nready")
    ann, bob = all_of(world.ann.dms[-1:]), all_of(world.bob.dms[-1:])
    assert "7 against -1" in ann and "[7, 2, 1]" in ann and "[5, 5, 0]" not in ann
    assert "-1 against 5" in bob and "[5, 5, 0]" in bob and "[7, 2, 1]" not in bob
    cat = world.player("Cat")
    page = world.picture((await cat.slash("game replay")).last).decode()
    report = all_of((await cat.slash("game report")).messages)
    for public in (all_of(thread.history()), report, page):
        assert "-1 against -1" in public and "7 against" not in public and "[7, 2, 1]" not in public
    assert "[7, 2, 1]" not in json.dumps(await world.record())
    assert "holds up" in await cat.slash("game verify")


async def test_the_record_of_a_finished_game_has_every_event_and_verifies(world):
    await world.start()
    for _ in range(2):
        await world.ann.dm("7 2 1\nready")
        await world.bob.dm("5 5 0\nready")
    assert (await world.record())["steps"][1]["events"]["troops"] == {"north": [7, 2, 1], "south": [5, 5, 0]}
    assert "holds up" in await world.ann.slash("game verify")


async def test_a_private_games_report_is_its_players_own(world):
    await lobby.create_private(world.host, Person(world.ann.user.id, "Ann"), None, {}, None, "recruit")
    await world.wait()
    assert "7 against -1" in await world.ann.dm("7 2 1\nready")
