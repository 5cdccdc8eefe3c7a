import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since many tests spend part of their time waiting on the bot."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish(session):
    """All that is imported by now lasts to the end, so looking through it for garbage only costs time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def only_the_parser(monkeypatch):
    """The computer cannot answer a question, and a tap must not raise one, so neither may reach the network."""
    monkeypatch.setattr("engine.parsing.network.fitted", lambda: pytest.fail("the network was asked"))
