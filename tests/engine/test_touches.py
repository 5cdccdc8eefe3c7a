"""How many touches an order takes, counting a list as two."""

import pytest

from engine.aids import follow
from engine.fortress.aids.aids import FortressAids
from engine.fortress.aids.move_menu import LISTS_OF_UNITS
from engine.fortress.components import SPACES, UNITS
from engine.fortress.wording import name
from engine.foxtrot.aids.aids import FoxtrotAids
from engine.foxtrot.hexes import distance
from engine.foxtrot.masks import members
from engine.foxtrot.parser.places import middle_of
from tests.orders.positions import position
from tests.orders.scoring import play


def first_menu(aids, where):
    game, view, draft = position(where)
    return aids(game).menu(view, draft)


@pytest.mark.parametrize("where", ["hill", "flag"])
def test_every_hex_within_a_tactical_move_is_a_column_and_a_row_away(where):
    view, menu = position(where)[1], first_menu(FoxtrotAids, where)
    for letter in view.platoons:
        targets, here = follow(menu, [letter]), middle_of(view, letter)
        columns = [pick.then() for pick in targets.groups["Column"] if pick.label.isdecimal()]
        offered = {int(pick.token) for rows in columns for pick in rows.picks}
        assert {spot for spot in members(view.position.board.open) if distance(here, spot) <= 4} <= offered


@pytest.mark.parametrize("where", ["rebel", "government"])
def test_every_ground_unit_goes_next_door_by_a_list_and_a_button(where):
    view, menu = position(where)[1], first_menu(FortressAids, where)
    screens = [pick.then() for title in LISTS_OF_UNITS for pick in menu.groups.get(title, ())]
    offered = {(pick.then,) for screen in screens for pick in screen.groups["One"]}
    ground = [unit for unit in view.position.units_of(view.own) if UNITS[unit.kind].unit_class != "air"]
    for unit in ground:
        for code in SPACES[unit.at].borders:
            draft = play(where, f"move 1 {unit.kind} from {name(unit.at)} to {name(code)}")[0]
            assert draft in offered or not draft or draft[0].startswith("attack")
    assert len(offered) > 3 * len(screens)


@pytest.mark.parametrize(
    ("aids", "where", "path", "order"),
    [
        (FoxtrotAids, "hill", ["B", "d02", "same"], "B: 1009"),
        (FortressAids, "government", ["DAL", "aHOU"], "move 1 infantry, 1 hovertank from Dallas to Houston"),
        (FortressAids, "rebel", ["OMA", "aDSM"], "move 1 partisan from Omaha to Des Moines"),
    ],
)
def test_a_choice_that_only_older_messages_offer_still_works(aids, where, path, order):
    assert follow(first_menu(aids, where), path) == order
