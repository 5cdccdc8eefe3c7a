"""Settings and map files, as people write and save them."""

import pytest

from bot.games import CATALOG
from engine.dice import KeyedDice
from engine.foxtrot import map_files
from engine.foxtrot.maps import generate
from engine.settings import parse_settings


def settled(game, typed):
    return CATALOG[game].rules.settle(parse_settings(typed), KeyedDice(b""))


@pytest.mark.parametrize(("typed", "scenario"), [("KotH", "king-of-the-hill"), ("ctf", "capture-the-flag")])
def test_a_scenario_by_its_initials(typed, scenario):
    assert settled("foxtrot", f"scenario={typed}")["scenario"] == scenario


@pytest.mark.parametrize(
    "typed", ["special ops off", "Special Operations: OFF", "no spec ops", "without special ops"]
)
def test_a_switch_in_words(typed):
    settings = settled("fortress", f"turn limit 9, {typed}")
    assert (settings["special_ops"], settings["turn_limit"]) == ("off", "9")


def numbered(rows):
    return [["", *map(str, range(1, len(rows[0]) + 1))], *([str(n), *row] for n, row in enumerate(rows, 1))]


SHEETS = {
    "commas": lambda rows: [",".join(row) for row in rows],
    "semicolons and quotes": lambda rows: ["sep=;", *(";".join(f'"{cell}"' for cell in row) for row in rows)],
    "empty cells": lambda rows: ["\t".join(row).replace(".", "") for row in rows],
    "spare rows and columns": lambda rows: [*(",".join(row) + ",,," for row in rows), "," * 34],
    "numbered": lambda rows: [",".join(row).replace(".", "") for row in numbered(rows)],
    "a title": lambda rows: ["Our map" + "," * 30, *(",".join(row) for row in rows)],
    "one column": lambda rows: [f'"{row}",,' for row in rows],
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_map_as_a_spreadsheet_saves_it(sheet):
    terrain = generate(3)
    text = "\r\n".join(SHEETS[sheet](map_files.written(terrain)))
    assert map_files.written(map_files.read("own", text)) == map_files.written(terrain)
