import os

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since many tests spend part of their time waiting on the bot."""
    return (os.cpu_count() or 1) + 1
