"""Faults that users of other game hosts have reported. Each has a test, here or as named.

- a turn resolved twice: host/test_races.py, and test_restarts.py
- a secret leaked by an announcement, by history or by an error report: test_secrecy.py, and test_restarts.py
- a deadline lost on restart: test_deadlines.py
- buttons dead after restart: test_restarts.py
- "all hold" counted as no orders: test_orders.py, and here against a deadline
- repeated taps stacking extensions: test_umpire_desk.py
- a playing moderator stalling their own game: test_umpire_rights.py
- a crash in the resolver retried for ever: test_mishaps.py
- colour as the only cue: render/test_foxtrot_board.py and render/test_fortress_board.py
"""

from dataclasses import replace

from bot.games import CATALOG
from bot.host.core.pace import DAY
from tests.harness import with_words, words


async def test_an_order_lock_survives_a_restart(world, uma):
    await world.start(umpire=uma.member)
    await world.play_step()
    await world.restart()
    assert "are locked, so I have not changed them" in await world.ann.dm("pincer")


async def test_one_closed_dm_does_not_hang_the_start(world):
    world.ann.close_dms()
    thread = await world.start()
    assert "Set-up" in words(world.bob.dms[-1]) and "can't DM you" in words(thread.last_message)


async def test_a_report_over_2000_characters_arrives_whole(world, thread, monkeypatch):
    rules = type(CATALOG["foxtrot"].rules)
    real, story = rules.report, [f"Line {number} of a long battle." for number in range(200)]
    monkeypatch.setattr(rules, "report", lambda *given: replace(real(*given), orders="\n".join(story)))
    await world.play_step()
    answer = await world.unveiled(thread)
    assert [line for line in answer.text.splitlines() if "long battle" in line] == story
    assert len(answer.messages) >= 3


async def test_phone_punctuation_and_capitals_are_read(world, thread):
    await world.ann.dm("a 0804 tactical line")
    plain = (await world.table()).orders
    await world.ann.dm("clear")
    assert "You are ready" in await world.ann.dm(
        "“A Platoon\u00a0— Move To 0804, Tactical, Line.” I’m Ready!"
    )
    assert (await world.table()).orders == plain


async def test_a_rules_fix_does_not_break_a_running_game(world, thread, monkeypatch):
    await world.ann.dm("a 0804 ready")
    rules = CATALOG["foxtrot"].rules
    monkeypatch.setattr(
        type(rules), "about", replace(rules.about, rules_version=rules.about.rules_version + 1)
    )
    await world.restart()
    await world.bob.dm("ready")
    assert "Set-up: results" in await world.ann.slash("game report", turn=0) and with_words(
        thread, "**Turn 1: "
    )
    answer = await world.ann.slash("game verify")
    assert "holds up" in answer and "1 position" in answer and "under older rules" in answer


async def test_a_button_acts_on_its_own_game_and_not_the_players_other(world, thread):
    await world.start()
    await world.play_step(2)
    first = await world.ann.dm("#1 a 0804")
    await world.ann.dm("#2 a 0905")
    await world.ann.press(first.last, "Ready")
    assert [len((await world.table(game)).awaited) for game in (1, 2)] == [1, 2]


async def test_all_hold_is_not_a_missed_turn(world):
    await world.start(pace="1 day")
    await world.play_step()
    await world.ann.dm("all hold")
    for _ in range(2):
        await world.skip(DAY + 10)
    table = await world.table()
    assert table.phase.turn == 2 and list(table.clock.misses) == [table.seat_of(world.bob.user.id).id]
