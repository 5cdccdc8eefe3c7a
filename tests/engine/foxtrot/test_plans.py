"""Waypoints and facing, typed and tapped."""

from engine.dice import KeyedDice
from engine.foxtrot.aids.aids import FoxtrotAids
from tests.orders.positions import position, tapped

GAME, VIEW, _ = position("hill")
AIDS = FoxtrotAids(GAME)


def after(text, turns):
    """Blue's view and draft when the order has run with no further word from the player."""
    view, draft = VIEW, GAME.read(VIEW, (), text).draft
    for _ in range(turns):
        now = AIDS.for_this_step(view, draft)
        state = GAME.resolve(view.position, {"blue": now, "red": ()}, KeyedDice.seeded(0), None).state
        view = GAME.view(state, "blue")
        draft = AIDS.carried_over(view, tuple(line for line in draft if line not in now)).draft
    return view, draft


def test_a_leg_starts_only_when_the_last_has_been_reached():
    assert after("D 0911 then 0614", 1)[1] == ("D: then 0614",)
    assert after("D 0911 then 0614", 2)[1] == ("D: 0614 tactical line halt and engage",)
    view, draft = after("D 0911 then 0614", 4)
    assert 614 in view.platoons["D"].tanks.values() and draft == ()


def test_a_new_target_replaces_the_plan():
    planned = GAME.read(VIEW, (), "D 0911 then 0614").draft
    assert GAME.read(VIEW, planned, "D 0511").draft == ("D: 0511 tactical line halt and engage",)
    assert GAME.read(VIEW, planned, "D box").draft[1:] == ("D: then 0614",)


def test_a_line_with_a_facing_does_not_swing_round_on_a_sideways_move():
    def columns(text):
        return {spot // 100 for spot in after(text, 2)[0].platoons["D"].tanks.values()}

    assert columns("D 0314 line facing east") == {3}
    assert len(columns("D 0314 line")) == 3


def test_waypoints_and_facing_can_be_tapped():
    draft = GAME.read(VIEW, (), "D 0911").draft
    assert (
        tapped(AIDS, VIEW, draft, "D", "Waypoint", "The Hill")
        == GAME.read(VIEW, (), "D 0911 then hill").draft
    )
    assert (
        tapped(AIDS, VIEW, draft, "D", "Facing", "North") == GAME.read(VIEW, (), "D 0911 facing north").draft
    )
