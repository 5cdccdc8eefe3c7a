"""A turn costs the database the same however many games and turns it holds."""

import pytest

from tools.growth import add_games, steps_of_turn, with_one_game


@pytest.fixture
async def host(tmp_path):
    host = await with_one_game(tmp_path / "games.sqlite3")
    yield host
    await host.close()


async def test_a_turn_costs_the_same_at_turn_10_and_turn_100(host):
    costs = [await steps_of_turn(host) for _ in range(100)]
    assert (await host.read_table(1)).phase.turn == 101 and 0 < costs[99] == costs[9]


async def test_a_turn_costs_the_same_among_ten_times_the_games(host):
    costs = []
    for numbers in (range(20), range(20, 200)):
        await add_games(host, numbers)
        await steps_of_turn(host)
        costs.append(await steps_of_turn(host))
    assert 0 < costs[0] == costs[1]
