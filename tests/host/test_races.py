"""Things done at the same moment, which simcord cannot stage."""

import asyncio
import sqlite3

import pytest

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.notices import Refused, game_button
from bot.host.core.people import Person, Place
from bot.host.inbound import buttons, mail
from bot.host.messages import delivery, outbox
from bot.host.play import turns
from bot.host.seating import lobby
from db import steps

ANN, BOB, CAT = Person(1, "Ann"), Person(2, "Bob"), Person(3, "Cat")


@pytest.fixture
async def host(tmp_path):
    host = await Host.open(tmp_path / "games.sqlite3", CATALOG)
    await lobby.create(host, ANN, Place(1, 1), None, {})
    yield host
    await host.close()


@pytest.fixture
async def table(host):
    await lobby.join(host, BOB, 1)
    for person in (ANN, BOB):
        await mail.receive(host, mail.TypedMessage(person.id, None, "balanced", host.now()))
    return await host.read_table(1)


async def posted(host):
    texts = []
    while outgoing := await delivery.next_for(host, 1):
        texts.append(outgoing.notice.text)
        await outgoing.page_sent(last=True)
    return "\n".join(texts)


async def test_both_players_pressing_ready_together_resolve_one_turn(host, table):
    async def ready(person):
        await buttons.press(host, person, game_button(table.game, "", "ready"))
        await turns.advance(host, 1)

    await asyncio.gather(*(ready(person) for person in (ANN, BOB) * 4))
    after = await host.read_table(1)
    assert after.step.number == 1 and len(after.awaited) == 2
    assert (await posted(host)).count("Set-up: Both companies deploy") == 1


async def test_two_people_joining_together_get_one_seat(host):
    results = await asyncio.gather(lobby.join(host, BOB, 1), lobby.join(host, CAT, 1), return_exceptions=True)
    assert [isinstance(result, Refused) for result in results] == [False, True]


async def test_a_stranger_with_a_players_button_is_refused(host, table):
    for action in ("ready", "unready", "choose", "undo", "resign", "draw", "cancel"):
        with pytest.raises(Refused):
            await buttons.press(host, CAT, game_button(table.game, "", action, 1))
    assert (await host.read_table(1)).drafts == table.drafts


async def test_the_database_refuses_a_step_stored_twice(host, table):
    with pytest.raises(sqlite3.IntegrityError):
        async with host.db.transaction() as tx:
            await steps.add(tx, table.step)


async def test_a_turn_is_stored_whole_or_not_at_all(host, table, monkeypatch):
    async def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    for person in (ANN, BOB):
        await buttons.press(host, person, game_button(table.game, "", "ready"))
    await posted(host)
    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr(outbox, "to_seat", full_disk)
        await turns.advance(host, 1)
    assert (await host.read_table(1)).step.number == 0 and await posted(host) == ""
    await turns.advance(host, 1)
    assert (await host.read_table(1)).step.number == 1
