import pytest

from tests.harness import ILLUSTRATED, running


@pytest.fixture
async def world(tmp_path):
    async with running(tmp_path / "games.sqlite3") as world:
        yield world


@pytest.fixture
async def thread(world):
    """The thread of a game between Ann and Bob that is on turn 1."""
    thread = await world.start()
    await world.play_step()
    return thread


@pytest.fixture
def uma(world):
    """A moderator who plays in no game."""
    return world.moderator()


@pytest.fixture
async def studio(tmp_path):
    """A world with previews, films and charts."""
    async with running(tmp_path / "games.sqlite3", ILLUSTRATED) as world:
        yield world
