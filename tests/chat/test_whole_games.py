import io

import pytest
from PIL import Image

from engine.foxtrot.scenarios import SCENARIOS
from tests.harness import labels, text_of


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
    assert "Victory for" in thread.last_message.content
    assert "You won" in winner.dms[-1].content and "You lost" in loser.dms[-1].content
    assert "Victory for" in text_of(world.channel.history())
    boards = [message for message in thread.history() if message.attachments]
    assert len(boards) == steps + 1
    assert all("Give Orders" in labels(message) and "public" in message.content for message in boards[:-1])
    assert Image.open(io.BytesIO(world.picture(boards[-1]))).width > 1800
