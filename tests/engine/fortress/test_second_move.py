"""Who advances after a battle, what the drafted second move leaves behind, and local standing orders."""

import pytest

from engine.dice import KeyedDice
from engine.fortress.aids.aids import FortressAids
from engine.fortress.components import SPACES
from tests.orders.positions import Sixes, government_turn, position, tapped

GAME, VIEW, _ = position("government")
AIDS = FortressAids(GAME)
ATTACK = "attack San Antonio with 1 infantry, 1 hovertank from Dallas"


def second_move(text):
    reading = GAME.read(VIEW, (), text)
    assert not reading.any_refused
    state = GAME.resolve(government_turn(), {"government": reading.draft}, Sixes(), KeyedDice.seeded(0)).state
    view = GAME.view(state, "government")
    return view, GAME.opening_draft(view)


def test_the_drafted_advance_leaves_a_garrison():
    assert second_move(ATTACK)[1] == ("move 1 hovertank from Dallas to San Antonio",)


@pytest.mark.parametrize("line_is_cut", [False, True])
def test_the_drafted_advance_stays_in_supply(line_is_cut):
    state = government_turn()
    board = state.position
    board.units, board.rebel_holds = [], sorted({"ABI", *SPACES["ABI"].borders} - {"DAL"})
    for _ in range(2):
        board.add("government", "bomber", "DAL")
    board.add("rebel", "infantry", "ABI")
    board.add("rebel", "partisan", "DAL" if line_is_cut else "SAT").covert = True
    orders = {"government": ("attack Abilene with 2 bombers from Dallas",)}
    after = GAME.resolve(state, orders, Sixes(), KeyedDice.seeded(0)).state
    assert not after.position.units_of("rebel", "ABI")
    assert after.secrets["government"].carried == (
        () if line_is_cut else ("move 1 bomber from Dallas to Abilene",)
    )


def test_the_player_says_who_advances():
    assert second_move(f"{ATTACK}, advance the infantry")[1] == (
        "move 1 infantry from Dallas to San Antonio",
    )
    assert second_move(f"{ATTACK}, nobody advances")[1] == ()


def test_a_drafted_move_gives_way_to_a_new_order_for_its_unit():
    view, draft = second_move(ATTACK)
    assert GAME.read(view, draft, "Dallas tank to Tulsa").draft == ("move 1 hovertank from Dallas to Tulsa",)


def test_the_second_move_runs_by_itself_only_when_asked():
    assert not AIDS.ready_at_once(*second_move(ATTACK))
    assert AIDS.ready_at_once(*second_move(f"{ATTACK}\nsecond move automatic"))


def test_a_standing_order_for_one_territory_leaves_the_general_one():
    draft = GAME.read(VIEW, (), "retreat toward Chicago\nif Dallas is attacked, retreat to Tulsa").draft
    assert draft == ("retreat toward Chicago", "retreat toward Tulsa when Dallas is attacked")


def test_all_of_it_can_be_tapped():
    draft = (ATTACK,)
    for labels, typed in [
        (("Other", "Who Advances", "San Antonio", "Nobody else advances"), "nobody advances"),
        (("Other", "Who Advances", "San Antonio", "Advance 1 infantry from Dallas"), "advance the infantry"),
        (("Other", "Standing Orders", "Automatic Second Move"), "second move automatic"),
        (
            ("Other", "Standing Orders", "For One Territory…", "Denver", "Always"),
            "defend Denver with maximum firepower",
        ),
    ]:
        assert draft != tapped(AIDS, VIEW, draft, *labels) == GAME.read(VIEW, draft, typed).draft
