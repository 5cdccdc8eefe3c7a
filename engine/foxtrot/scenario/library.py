"""The scenarios that come with the game. Each is a file in `stock`."""

from functools import cache, lru_cache
from importlib.resources import files as package_files

from msgspec import structs

from engine.foxtrot.board import HEIGHT, WIDTH, Terrain
from engine.foxtrot.scenario import files
from engine.foxtrot.scenario.values import Exit, Scenario

# David Masad's. A stored game holds only the name of one of these, so their files must never change a result.
AUTHORS = (
    "slugfest", "regular-battle", "assault", "breakthrough", "king-of-the-hill", "capture-the-flag", "one-flag",
)  # fmt: skip
OURS = ("ambush", "fighting-retreat", "relief", "three-towers")


@cache
def text_of(name: str) -> str:
    return (package_files("engine.foxtrot.scenario") / "stock" / f"{name}.toml").read_text(encoding="utf-8")


def _read(name: str, width: int = WIDTH, height: int = HEIGHT) -> Scenario:
    return files.read(*files.tables_in(text_of(name)), Terrain("", (), width, height)).scenario


@lru_cache(maxsize=256)
def authors(name: str, width: int, height: int, min_exit: int) -> Scenario:
    """One of the author's, on a board of this size."""
    return with_min_exit(_read(name, width, height), min_exit)


def with_min_exit(scenario: Scenario, count: int) -> Scenario:
    objectives = (
        structs.replace(each, count=count) if isinstance(each, Exit) else each for each in scenario.objectives
    )
    return structs.replace(scenario, objectives=tuple(objectives))


SCENARIOS = {name: _read(name) for name in AUTHORS}
STOCK = SCENARIOS | {name: _read(name) for name in OURS}
