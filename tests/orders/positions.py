"""The positions in which the corpora's orders are read. Each is a view and the draft that is already saved."""

import tomllib
from functools import cache
from pathlib import Path

from engine.dice import KeyedDice
from engine.fortress.case_position import Start, starting_state
from engine.fortress.game import Fortress
from engine.fortress.parser import reading
from engine.fortress.state import SIDES, Options
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.parser import orders, setup
from engine.foxtrot.state import Order, Platoon

FOXTROT, FORTRESS = Foxtrot(), Fortress()
# Orders that an earlier message saved, for the corpora that change them. Each name starts with its board's.
SAVED = dict(row.split("\t") for row in Path(__file__).with_name("saved_orders.txt").read_text().splitlines())
BOARDS = tomllib.loads(Path(__file__).with_name("boards.toml").read_text())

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


def _foxtrot(board):
    position = FOXTROT.start(FOXTROT.settle({"scenario": board["scenario"]}, KeyedDice.seeded(0)), None)
    position.turn = board["turn"]
    for side, company in position.companies.items():
        for letter, (middle, size, *standing) in board.get(side, {}).items():
            top = middle - size // 2
            spots = filter(position.board.is_open, range(top, top + size))
            order = Order(standing[0] or None, *standing[1:]) if standing else Order()
            company.platoons[letter] = Platoon(dict(enumerate(spots, 1)), order)
    return FOXTROT, FOXTROT.view(position, board["side"]), ()


def _fortress_state(name):
    board = BOARDS["fortress"][name]
    units = BOARDS["fortress"][board.get("units_as_in", name)]
    dead = {"hovertank": 2, "helicopter": 1} | board.get("dead", {})
    start = Start(board["side"], board["turn"], rebel_hand=board.get("rebel_hand", []), dead=dead)
    return starting_state(Options(), start, {side: units[side] for side in SIDES}, KeyedDice.seeded(0))


def government_turn():
    return _fortress_state("government")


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
    if name in BOARDS["foxtrot"]:
        return _foxtrot(BOARDS["foxtrot"][name])
    if name in BOARDS["fortress"]:
        return FORTRESS, FORTRESS.view(_fortress_state(name), BOARDS["fortress"][name]["side"]), ()
    if name == "second":
        return _second_move()
    assert name == "set-up"
    dice = KeyedDice.seeded(0)
    return FORTRESS, FORTRESS.view(FORTRESS.start(FORTRESS.settle({}, dice), dice), "government"), ()


def tapped(aids, view, draft, *labels):
    """The draft after choosing these labels from the game's menu."""
    menu = aids.menu(view, draft)
    for label in labels:
        (pick,) = (pick for pick in menu.picks if pick.label == label)
        menu = pick.then if isinstance(pick.then, str) else pick.then()
    return aids.rules.read(view, draft, menu).draft
