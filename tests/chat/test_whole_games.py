import io

import pytest
from PIL import Image

from engine.foxtrot.scenario.library import SCENARIOS
from tests.harness import files_of, labels, text_of, words


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_each_scenario_from_new_game_to_a_winner(world, scenario):
    thread = await world.start(scenario=scenario)
    steps = 0
    while (table := await world.table()).game.status == "playing":
        await world.play_step()
        steps += 1
        assert steps < 40
    winner, loser = (world.ann, world.bob) if table.game.winner == "blue" else (world.bob, world.ann)
    assert table.game.winner
    assert "Victory for" in words(thread.last_message)
    assert "You won" in words(winner.dms[-1]) and "You lost" in words(loser.dms[-1])
    assert "Victory for" in text_of(world.channel.history())
    boards = [message for message in thread.history() if files_of(message)]
    assert len(boards) == steps + 1
    assert all("My Turn" in labels(message) for message in boards[1:-1]) and "public" in words(boards[0])
    assert Image.open(io.BytesIO(world.picture((await world.ann.slash("game board")).last))).width > 1800
