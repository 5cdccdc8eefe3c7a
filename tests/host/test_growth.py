"""A turn costs the database the same however many games and turns it holds. The cost is SQLite's count of steps."""

import itertools

import pytest

from bot.host import lobby, mail, outbox, turns
from bot.host.host import Host, Person, Place
from bot.host.marks import PLAIN
from bot.host.timing import deadlines
from tests.harness import GAMES, counting_keys
from tools import crowd
from tools.benchmark import FOXTROT, Turn, played

MESSAGES = itertools.count(1)


@pytest.fixture
async def host(tmp_path):
    host = await Host.open(tmp_path / "games.sqlite3", GAMES, new_key=counting_keys())
    await lobby.create(host, Person(1, "Ann"), Place(1, 1), "foxtrot", {"scenario": "slugfest"})
    await lobby.join(host, Person(2, "Bob"), 1)
    await cost_of_turn(host, "balanced")
    yield host
    await host.close()


async def cost_of_turn(host, text="all hold"):
    counted = []
    await host.db._connection.set_progress_handler(lambda: counted.append(1), 1)
    for user_id in (1, 2):
        await mail.receive(host, mail.Letter(user_id, next(MESSAGES), f"{text}\nready", host.now() + 1))
    assert await turns.games_locked(host) == [1]
    await turns.advance(host, 1)
    assert await outbox.games_waiting(host) == [1] and await deadlines.games_overdue(host) == []
    while post := await outbox.next_post(host, 1):
        await outbox.filled_in(host, outbox.notice_of(post).text, PLAIN)
        await outbox.page_sent(host, post, last=True)
    await host.db._connection.set_progress_handler(None, 1)
    return len(counted)


async def test_a_turn_costs_the_same_at_turn_10_and_turn_100(host):
    costs = [await cost_of_turn(host) for _ in range(100)]
    assert (await host.look_at(1)).phase.turn == 101 and 0 < costs[99] == costs[9]


async def test_a_turn_costs_the_same_among_ten_times_the_games(host):
    turn, costs = Turn(FOXTROT, next(played(FOXTROT, {}, 0)).state), []
    for numbers in (range(20), range(20, 200)):
        async with host.db.transaction() as tx:
            for number in numbers:
                await crowd.seat(host, tx, number, turn, guilds=5)
        await cost_of_turn(host)
        costs.append(await cost_of_turn(host))
    assert 0 < costs[0] == costs[1]
