"""The computer as opponent, caretaker, adviser and teacher."""

import pytest

from bot.games import CATALOG
from bot.host.core.pace import DAY
from bot.host.play import computer
from tests.harness import labels, text_of, with_words, words


async def follow_suggestions(world, game_id=1):
    answer = await world.ann.dm("suggest")
    assert "The computer suggests" in answer and not (await world.table(game_id)).game.locked
    await world.ann.press(answer.last, "Ready")


@pytest.mark.parametrize(
    ("game", "side"),
    [("foxtrot", "blue"), ("foxtrot", "red"), ("fortress", "government"), ("fortress", "rebel")],
)
async def test_one_person_plays_a_whole_game_alone(world, game, side):
    assert "has begun" in await world.ann.slash(
        "game new", game=game, side=side, computer="Veteran", settings="turn_limit=1"
    )
    while not (await world.table()).over:
        await follow_suggestions(world)
    (thread,) = world.channel.threads
    assert "Computer veteran" in text_of(world.channel.history()) and "<@-" not in text_of(thread.history())
    assert "holds up" in await world.ann.slash("game verify")


async def test_the_computer_moves_after_a_restart_and_is_never_late(world, monkeypatch):
    async def asleep(*_):
        return False

    with monkeypatch.context() as patch:
        patch.setattr(computer, "play", asleep)
        await world.ann.slash("game new", game="fortress", side="rebel", computer="recruit", pace="1 day")
        await world.skip(3 * DAY)
    await world.restart()
    table = await world.table()
    assert table.phase.acting == ("rebel",) and not table.clock.misses


async def test_a_computer_that_fails_halts_only_its_game(world, monkeypatch):
    monkeypatch.setattr(CATALOG["foxtrot"].players_type, "veteran", lambda *_: "nonsense")
    world.errors_expected = 1
    await world.ann.slash("game new", computer="veteran")
    await world.bob.slash("game new", computer="recruit")
    await world.bob.dm("balanced ready")
    await world.wait(20)
    failed, other = await world.table(1), await world.table(2)
    assert failed.game.halted and failed.phase.turn == 0
    assert not other.game.halted and other.phase.turn == 1 and not other.computers_to_move


async def test_the_computer_agrees_to_a_pause_but_not_a_draw(world):
    assert "Did you mean `veteran`" in await world.ann.slash("game new", computer="vetran")
    assert "not both" in await world.ann.slash("game new", computer="recruit", opponent=world.bob.user)
    await world.ann.slash("game new", computer="random")
    assert "never agrees" in await world.ann.slash("game draw")
    assert "is paused" in await world.ann.slash("game pause")


async def test_suggest_is_a_setting_and_undo_restores_the_players_own_orders(world, thread):
    assert "without suggestions" in await world.ann.dm("suggest") and "Suggest" not in labels(
        world.bob.dms[-1]
    )
    await world.start(suggest=True)
    assert "**Suggest:**" in text_of([world.channel.last_message]) + text_of(world.channel.history())
    own = await world.ann.dm("#2 pincer ready")
    mine = (await world.table(2)).orders["blue"]
    await world.ann.dm("#2 suggest")
    table = await world.table(2)
    assert table.orders["blue"] != mine and len(table.awaited) == 2 and "Not Ready" in labels(own.last)
    await world.ann.dm("#2 undo")
    assert (await world.table(2)).orders["blue"] == mine


async def test_a_caretaker_plays_an_abandoned_seat_until_its_player_returns(world):
    thread = await world.start(pace="1 day", missed="caretaker")
    for _ in range(3):
        await world.ann.dm(f"{await world.recruit_orders(world.ann)}\nready")
        await world.skip(DAY + 10)
        await world.skip(DAY / 4)
    (news,) = with_words(thread, "The computer is looking after")
    assert (await world.table()).phase.turn == 3 and "The computer has taken" in words(world.bob.dms[-1])
    assert "You are **🔻 Red**" in await world.bob.press(news, "Take")
    assert len((await world.table()).awaited) == 2


async def test_the_waiting_player_or_an_umpire_can_call_a_caretaker(world, thread, uma):
    await uma.slash("umpire substitute", thread, side="red", reason="conduct")
    offer = thread.last_message
    assert "not playing" in await world.player("Cat").press(offer, "Let the Computer")
    await world.ann.press(offer, "Let the Computer")
    assert "only an umpire can" in await world.bob.press(offer, "Take")
    await world.ann.dm("ready")
    assert (await world.table()).phase.turn == 2
    assert "no person would be left" in await uma.slash(
        "umpire substitute", thread, side="blue", computer=True, reason="x"
    )


@pytest.mark.parametrize(
    ("side", "ideas"),
    [
        ("blue", ["Deploying", "Speed", "Fighting", "Formations", "Holding on"]),
        ("rebel", ["The uprising", "Cards", "Taking cities", "Keep going"]),
        ("government", ["The garrisons", "Reinforcements", "Battles", "The second move"]),
    ],
)
async def test_a_tutorial_is_won_in_dms_by_buttons_alone(world, side, ideas):
    await world.ann.slash_in_dm("tutorial", side=side)
    told = ""
    while not (await world.table()).over:
        told += words(card := world.ann.card)
        assert "❌" not in await world.ann.press(card, "Try It" if "Try It" in labels(card) else "Ready")
    assert sorted(ideas, key=lambda idea: told.index(f"🎓 **{idea}")) == ideas
    assert "You won" in words(world.ann.dms[-1]) and not world.channel.history()


async def test_a_first_order_is_two_taps_from_the_tutorial_command(world):
    await world.ann.slash("tutorial")
    for _ in range(2):
        await world.ann.press(world.ann.card, "Try It")
    table = await world.table()
    assert table.phase.turn == 1 and table.orders["blue"]


async def test_a_tutorial_works_with_dms_closed_and_replaces_the_last(world):
    world.ann.close_dms()
    await world.ann.slash("tutorial")
    lesson = await world.ann.press((await world.ann.slash("tutorial")).last, "Show Lesson")
    assert "Speed" in await world.ann.press(lesson.last, "Try It") and (await world.table(1)).over


async def test_a_suggestion_keeps_standing_orders(world):
    await world.ann.slash("game new", game="fortress", computer="recruit")
    await world.ann.dm("retreat toward Denver")
    assert "retreat toward Denver" in await world.ann.dm("suggest")
