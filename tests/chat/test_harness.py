"""The strict harness can fail."""

import logging

import pytest

from tests.harness import running


async def test_a_logged_error_fails_the_test(tmp_path):
    with pytest.raises(AssertionError, match="unnoticed"):
        async with running(tmp_path / "games.sqlite3"):
            logging.getLogger("discord").error("unnoticed")


async def test_a_broken_limit_fails_the_test(tmp_path):
    with pytest.raises(AssertionError, match="nonce too long"):
        async with running(tmp_path / "games.sqlite3") as world:
            await world.env.bot.get_partial_messageable(world.channel.id).send("x", nonce="n" * 26)
