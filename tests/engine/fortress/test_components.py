from collections import Counter

import pytest

from engine.fortress.components import (
    CARDS,
    CITIES,
    SPACES,
    TERRITORIES,
    ZONES,
    BadData,
    load_board,
    load_deck,
    load_units,
    read_data,
)
from engine.fortress.geography import territories_in, walk
from engine.fortress.parser.words import words_in

NAMED_CITIES = {
    "west": "Seattle, Portland, San Francisco, Los Angeles, San Diego, Salt Lake City",
    "rockies": "Denver",
    "plains": "Minneapolis, Milwaukee, Chicago, Detroit, Indianapolis, Cleveland, Kansas City, St. Louis",
    "south": "Phoenix, San Antonio, Dallas, Houston, New Orleans, Memphis",
    "east": "Boston, New York, Buffalo, Philadelphia, Pittsburgh, Washington, Atlanta, Tampa, Miami",
}


def test_the_board_has_the_base_games_shape():
    land = [SPACES[code] for code in TERRITORIES]
    assert Counter(s.sector for s in land) == {
        "west": 21,
        "rockies": 13,
        "plains": 20,
        "south": 20,
        "east": 22,
    }
    features = Counter(feature for space in land for feature in space.features)
    assert features == {"city": 30, "mountain": 31, "oil": 5, "mineral": 6, "agricultural": 17}
    assert {(SPACES[c].sector, SPACES[c].name) for c in CITIES} == {
        (sector, name) for sector, names in NAMED_CITIES.items() for name in names.split(", ")
    }
    assert {c for c in CITIES if "mountain" in SPACES[c].features} == {"SEA", "DEN", "PIT", "ATL"}
    assert all("mountain" in space.features for space in land if space.sector == "rockies")
    assert 4 <= sum(code in TERRITORIES for space in land for code in space.borders) / len(land) <= 5


def test_the_land_and_each_sector_are_connected():
    assert set(walk(["SEA"], TERRITORIES.__contains__)) == set(TERRITORIES)
    for sector in NAMED_CITIES:
        codes = [code for code in TERRITORIES if SPACES[code].sector == sector]
        assert set(walk(codes[:1], codes.__contains__)) == set(codes)


def test_zones_form_three_chains_of_six():
    assert len(ZONES) == 18
    for code in ZONES:
        links = {f"{code[0]}{n}" for n in (int(code[1]) - 1, int(code[1]) + 1) if 1 <= n <= 6}
        assert set(SPACES[code].borders) & set(ZONES) == links
        assert 1 <= len(set(SPACES[code].borders) - links) <= 3
    ends = {"Y1": "SEA", "Y6": "SDG", "B1": "PHX", "B6": "HOU", "R1": "WAS", "R6": "MIA"}
    assert all(city in SPACES[zone].borders for zone, city in ends.items())


@pytest.mark.parametrize(
    "pair", ["DET PIT", "DET CHI", "DET MIL", "SAG NWD", "NYC BUF", "WAS NYC", "HOU ABI"]
)
def test_no_false_neighbours(pair):
    one, other = pair.split()
    assert other not in SPACES[one].borders


def test_every_name_and_code_reads_as_its_own_place():
    for code, space in SPACES.items():
        for name in (code, space.name, *space.also):
            assert [(word.sort, word.value) for word in words_in(name.lower())[1]] == [("place", code)]


def test_the_deck_has_the_stated_mix():
    placed = sum((Counter(card.place) for card in CARDS.values()), Counter())
    assert len(CARDS) == 29
    assert placed == {
        "partisan": 48,
        "infantry": 12,
        "mobile": 7,
        "hovertank": 10,
        "helicopter": 7,
        "bomber": 2,
    }
    assert [card.destroy.count for card in CARDS.values() if card.destroy] == [1, 2, 2, 2, 2, 4]
    assert all(territories_in(card.where) for card in CARDS.values())


@pytest.mark.parametrize(
    ("file", "spoil", "told"),
    [
        ("board", lambda data: data["DEN"]["borders"].append("MIA"), "DEN: it borders MIA"),
        ("board", lambda data: data["DEN"].update(sector="north"), "DEN: Invalid enum"),
        ("board", lambda data: data["DEN"].update(name="Dallas"), "also a name of"),
        (
            "board",
            lambda data: data.update(ISL={"name": "Isle", "sector": "east", "borders": []}),
            "cannot be reached",
        ),
        ("units", lambda data: data["bomber"].update(die=7), "bomber"),
        ("units", lambda data: data["bomber"].update(set_up=9), "more are set up"),
        ("units", lambda data: data.pop("bomber"), "exactly these units"),
        ("deck", lambda data: data["card"][0].update(where={"at": "TUL"}), "TUL is not the code of a city"),
        ("deck", lambda data: data["card"][0].pop("place"), "does nothing"),
    ],
)
def test_bad_data_is_refused_by_name(file, spoil, told):
    data = read_data(f"{file}.toml")
    spoil(data)
    with pytest.raises(BadData, match=told):
        {"board": load_board, "units": load_units, "deck": lambda data: load_deck(data, SPACES)}[file](data)
