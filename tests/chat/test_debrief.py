"""The debrief after a game, and the ace as an opponent."""

import pytest

from tests.chat.test_double_blind import play_out
from tests.harness import files_of, labels, words


@pytest.mark.parametrize(
    "options",
    [
        {"settings": "turn_limit=4"},
        {"settings": "turn_limit=4", "fog": True},
        {"game": "fortress", "settings": "turn_limit=2"},
    ],
)
async def test_a_player_is_shown_the_turns_that_decided_the_game(studio, options):
    world = studio
    await world.start(**options)
    assert "still going" in await world.ann.slash("game debrief")
    await play_out(world)
    debrief = await world.ann.press(world.ann.dms[-1], "Debrief")
    assert (
        1 <= debrief.text.count("your chance went") == debrief.text.count("The ace would have ordered") <= 3
    )
    assert "verage" in debrief
    if "game" in options:  # once is enough, since the ace takes seconds
        assert debrief.text == (await world.ann.slash("game debrief")).text
    assert files_of((await world.ann.press(debrief.last, labels(debrief.last)[0])).last)
    assert "for the players" in await world.player("Cat").slash("game debrief", game="1")


async def test_the_ace_takes_a_seat_and_moves(world):
    await world.ann.slash("game new", computer="ace")
    await world.play_step()
    await world.play_step()
    assert (await world.table()).phase.turn == 2 and "Red ordered" in words(world.ann.card)
    assert [seat.name for seat in (await world.table()).seats][1] == "Computer ace"
