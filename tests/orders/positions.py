"""The positions in which the corpora's orders are read. Each is a view and the draft that is already saved."""

from functools import cache
from pathlib import Path

from engine.dice import KeyedDice
from engine.fortress.case_position import Start, starting_state
from engine.fortress.game import Fortress
from engine.fortress.parser import reading
from engine.fortress.state import Options
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.parser import orders, setup
from engine.foxtrot.state import Order, Platoon

FOXTROT, FORTRESS = Foxtrot(), Fortress()
# Orders that an earlier message saved, for the corpora that change them. Each name starts with its board's.
SAVED = dict(row.split("\t") for row in Path(__file__).with_name("saved_orders.txt").read_text().splitlines())

_MIDDLES = {
    "blue": {"A": 905, "B": 1011, "C": 816, "D": 311, "E": 608},
    "red": {"A": 2205, "B": 2211, "C": 2215, "D": 2911},
}
_MELEE = {"blue": {"A": 1407, "B": 1212, "D": 1517}, "red": {"A": 1906, "C": 1811, "D": 2010, "E": 2416}}
_UNDER_WAY = {
    "A": Order(1306, "strategic", "column", "evade"),
    "C": Order(1611, "tactical", "box", "engage_at_will"),
    "E": Order(1818, "strategic", "line", "return_fire"),
}


def _foxtrot(scenario, side, turn, layout=_MIDDLES, standing=()):
    position = FOXTROT.start(FOXTROT.settle({"scenario": scenario}, KeyedDice.seeded(0)), None)
    position.turn = turn
    for owner, middles in layout.items() if turn else ():
        for letter, middle in middles.items():
            spots = [spot for spot in (middle - 1, middle, middle + 1) if position.board.is_open(spot)]
            order = standing[letter] if owner == side and letter in standing else Order()
            position.companies[owner].platoons[letter] = Platoon(dict(enumerate(spots, 1)), order)
    return FOXTROT, FOXTROT.view(position, side), ()


_REBEL_TURN = {
    "rebel": {
        "Fresno": "2 partisans", "Bakersfield": "1 partisan", "Phoenix": "2 partisans", "Omaha": "1 partisan",
        "San Francisco": "1 partisan", "Salt Lake City": "1 partisan", "Cincinnati": "1 partisan",
        "Seattle": "1 partisan", "Houston": "1 partisan",
    },
    "government": {
        "Los Angeles": "1 mobile, 1 infantry", "San Diego": "1 infantry", "Portland": "1 mobile",
        "Dallas": "2 hovertanks", "Kansas City": "2 infantry", "Indianapolis": "1 blue infantry",
        "Washington": "2 blue infantry", "Denver": "1 infantry, 1 helicopter",
    },
}  # fmt: skip
_GOVERNMENT_TURN = {
    "government": {
        "New York": "2 blue infantry", "Washington": "2 blue infantry", "Chicago": "2 blue infantry",
        "Los Angeles": "2 blue infantry", "Philadelphia": "1 infantry, 1 helicopter",
        "Pittsburgh": "1 infantry, 1 mobile", "Detroit": "1 infantry, 1 bomber",
        "St. Louis": "1 hovertank, 1 helicopter", "Kansas City": "2 mobile", "Dallas": "1 infantry, 1 hovertank",
        "Denver": "1 infantry, 1 hovertank", "Atlanta": "1 infantry, 1 hovertank",
        "San Francisco": "1 infantry, 1 bomber", "Phoenix": "2 infantry",
    },
    "rebel": dict.fromkeys(
        ("Boston", "Cleveland", "Memphis", "San Diego", "San Antonio", "New Orleans", "Minneapolis", "Tampa"),
        "1 partisan",
    ),
}  # fmt: skip
_LATE_GAME = {
    "rebel": {
        "Buffalo": "2 partisans, 1 mobile", "Pittsburgh": "3 partisans", "Kanawha": "1 partisan, 1 hovertank",
        "Nashville": "2 infantry", "New Orleans": "2 partisans, 1 helicopter", "Minneapolis": "1 partisan",
        "Wichita": "2 partisans", "Portland": "1 partisan", "Savannah": "3 partisans",
    },
    "government": {
        "Cleveland": "1 infantry", "Philadelphia": "2 blue infantry, 1 hovertank", "Washington": "3 infantry, 1 bomber",
        "Atlanta": "2 mobile, 1 helicopter", "Houston": "2 hovertanks", "Kansas City": "1 blue infantry",
        "Milwaukee": "2 infantry, 1 mobile", "Seattle": "2 blue infantry", "Memphis": "1 helicopter, 1 infantry",
    },
}  # fmt: skip
_ATTACKS = (
    "attack Boston with 2 blue infantry from New York, 1 helicopter from Philadelphia\n"
    "attack San Antonio with 1 infantry, 1 hovertank from Dallas\n"
    "attack Memphis with 1 hovertank, 1 helicopter from St. Louis\n"
    "attack San Diego with 2 blue infantry from Los Angeles, 2 infantry from Phoenix"
)


_SECOND_MOVES = (
    "move 1 helicopter, 2 blue infantry from New York to Boston\n"
    "move 1 helicopter, 1 hovertank from St. Louis to Memphis\n"
    "move 1 infantry, 1 hovertank from Dallas to San Antonio\n"
    "move 2 blue infantry from Los Angeles to San Diego\n"
    "move 2 infantry from Phoenix to San Diego"
)


class Sixes:
    """Every attacker hits, and no defender does."""

    def roll(self, sides, stream):
        return 6 if stream == "government" else 2


def _state(units, **start):
    dead = {"hovertank": 2, "helicopter": 1}
    return starting_state(Options(), Start(dead=dead, **start), units, KeyedDice.seeded(0))


def government_turn():
    return _state(_GOVERNMENT_TURN, side="government")


def _second_move():
    state = government_turn()
    draft = FORTRESS.read(FORTRESS.view(state, "government"), (), _ATTACKS).draft
    state = FORTRESS.resolve(state, {"government": draft}, Sixes(), KeyedDice.seeded(0)).state
    view = FORTRESS.view(state, "government")
    return FORTRESS, view, FORTRESS.read(view, (), _SECOND_MOVES).draft


def parser_for(game, view):
    if game is not FOXTROT:
        return reading.parser_for(view)
    return (orders if view.position.turn else setup).parser_for(view)


@cache
def position(name):
    """The game, the view and the saved draft."""
    if name in SAVED:
        game, view, _ = position(name.partition("-saved")[0])
        return game, view, parser_for(game, view).after((), SAVED[name]).draft
    dice = KeyedDice.seeded(0)
    match name:
        case "hill":
            return _foxtrot("king-of-the-hill", "blue", 2)
        case "flag":
            return _foxtrot("capture-the-flag", "red", 2)
        case "deploy":
            return _foxtrot("king-of-the-hill", "blue", 0)
        case "rebel":
            state = _state(_REBEL_TURN, turn=3, rebel_hand=[1, 5, 11, 12, 22, 28])
            return FORTRESS, FORTRESS.view(state, "rebel"), ()
        case "government":
            return FORTRESS, FORTRESS.view(government_turn(), "government"), ()
        case "melee":
            return _foxtrot("one-flag", "red", 6, _MELEE, _UNDER_WAY)
        case "uprising":
            state = _state(_LATE_GAME, turn=8, rebel_hand=[2, 8, 15, 17, 25, 29])
            return FORTRESS, FORTRESS.view(state, "rebel"), ()
        case "crackdown":
            return FORTRESS, FORTRESS.view(_state(_LATE_GAME, turn=8, side="government"), "government"), ()
        case "second":
            return _second_move()
    assert name == "set-up"
    return FORTRESS, FORTRESS.view(FORTRESS.start(FORTRESS.settle({}, dice), dice), "government"), ()


def tapped(aids, view, draft, *labels):
    """The draft after choosing these labels from the game's menu."""
    menu = aids.menu(view, draft)
    for label in labels:
        (pick,) = (pick for pick in menu.picks if pick.label == label)
        menu = pick.then if isinstance(pick.then, str) else pick.then()
    return aids.rules.read(view, draft, menu).draft
