from tools import random_crowd


async def test_a_short_run_of_the_random_crowd(tmp_path):
    counts = await random_crowd.run(tmp_path / "games.sqlite3", seed=1, actions=250)
    assert counts["press"] > 50 and counts["command"] > 50 and counts["restart"] and counts["steps played"]
