"""Messages about orders that an earlier message saved. The networks were fitted to none of these lines."""

import pytest

from tests.orders.positions import position
from tests.orders.scoring import effect, parser_for, play

BOSTON = "attack Boston from New York"
MEMPHIS = "attack Memphis from St. Louis, advance 1 hovertank"
TWO_LANDINGS = "reinforce 1 bomber in Y1\nreinforce 2 hovertanks in Y2"
ROUTE = "A 1005 then 1208 then hill"


def after(where, earlier, typed):
    before = play(where, earlier)[0]
    assert before
    draft, _, answers, _ = play(where, typed, before)
    return before, draft, answers


@pytest.mark.parametrize(
    ("where", "earlier", "typed", "meant"),
    [
        ("hill", "A 1305 then 1509", "A 1510 instead of 1509", "A 1305 then 1510"),
        ("hill", ROUTE, "A's second stop should be 1209", "A 1005 then 1209 then hill"),
        ("hill", "A 1206", "cancel A; cancel B; cancel C", "cancel A"),
        ("deploy", "A: 9 at 0505 in line", "drop 0509 from A", "A: 0501 0502 0503 0504 0505 0506 0507 0508"),
        ("deploy", "A: 0617 0618", "D: 0310-0312", "D: 0310 0311 0312"),
        ("deploy", "A: 0617 0618", "D: 0310-0312-0314", "D: 0310 0312 0314"),
        ("deploy", "D: 0617 0618", "add 0619 to D", "D: 0617 0618 0619"),
        ("melee", "A 1708", "leave c alone its fine, d to 1809", "D 1809"),
        ("deploy", "B: 9 at 0516 in line", "B: box", "B: 9 at 0516 in box"),
        ("deploy", "B: 9 at 0516 in line", "B: 7", "B: 7 at 0516 in line"),
        (
            "government",
            "attack Cleveland",
            "remove the mobile from the Cleveland attack",
            "remove 1; attack Cleveland with all from Detroit, 1 infantry from Pittsburgh",
        ),
        (
            "government",
            "attack Cleveland",
            "cancel the bomber in the Cleveland attack",
            "remove 1; attack Cleveland with 1 infantry from Detroit, all from Pittsburgh",
        ),
        ("rebel", "go covert in Phoenix", "only 1", "remove 1; go covert with 1 in Phoenix"),
        ("second", "", "cancel everything except Boston", "remove 2, 3, 4, 5"),
        ("rebel", "play 5 in Aspen", "aspen -> pueblo", "remove 1; play 5 in Pueblo"),
        ("hill", "A 1305 then 1509", "copy A's route to E", "E 1305 then 1509"),
        ("hill", "D 1008", "D: strategic\nD: then 1012", "D 1008 then 1012; D strategic"),
        ("hill", "A 1206 facing east", "A to 1207, same facing", "A 1207 facing east"),
        (
            "government",
            "attack Memphis from St. Louis",
            "no wait, without the helicopter",
            "remove 1; attack Memphis with 1 hovertank from St. Louis",
        ),
        ("government", BOSTON, "make that 1", "remove 1; attack Boston with 1 blue from New York"),
        ("government", MEMPHIS, "nobody advances", "remove 2; keep 1 helicopter, 1 hovertank in St. Louis"),
        (
            "rebel",
            "play 1: 2 partisans in Reno, 1 helicopter in Elko",
            "not Elko, Boise",
            "remove 1; play 1: 2 partisans in Reno, 1 helicopter in Boise",
        ),
    ],
)
def test_a_change_is_made_and_the_rest_of_the_order_stays(where, earlier, typed, meant):
    before, draft, answers = after(where, earlier, typed)
    game, view, _ = position(where)
    wanted = parser_for(game, view).after(before, meant).draft
    assert not any(answer.refused for answer in answers)
    assert effect(game, view, draft) == effect(game, view, wanted) != effect(game, view, before)


@pytest.mark.parametrize(
    ("where", "earlier", "typed"),
    [
        ("government", BOSTON, "don't change the Boston attack"),
        ("government", BOSTON, "don't forget the Boston attack"),
        ("government", BOSTON, "don't let me forget the Boston attack"),
        ("government", BOSTON, "Boston is weak so that attack is safe"),
        ("government", BOSTON, "don't leave New York empty"),
        ("government", BOSTON, "don't retreat from New York"),
        ("government", MEMPHIS, "don't advance into Memphis"),
        ("government", MEMPHIS, "cancel the move to Memphis"),
        ("government", f"{BOSTON}\ntarget bombers first in New York", "cancel the New York targeting"),
        ("rebel", "move Cincinnati to Cleveland", "Cleveland is free"),
        ("uprising", "move Savannah to Tampa", "don't go covert in Savannah"),
        ("second", "", "the San Diego moves look right"),
        ("second", "", "Boston stays"),
        ("second", "", "cancel all but Boston"),
        ("government", MEMPHIS, "don't leave the helicopter out"),
        ("government", MEMPHIS, "the helicopter stays in the attack"),
        ("government", MEMPHIS, "I would never cancel the Memphis attack"),
        ("rebel", "move Cincinnati to Cleveland", "don't take back the Cleveland move"),
        ("rebel", "go covert in Phoenix", "Phoenix stays covert"),
        ("rebel", "play 5", "don't save 5"),
        ("uprising", "move 2 from Wichita to Denver", "don't move both to Denver"),
        ("hill", "B hill", "I refuse to cancel B"),
        ("hill", "A 1208", "leave A where it's going"),
        ("hill", "B hill", "B holds once it arrives"),
        ("hill", "B hill", "B sits tight afterwards"),
        ("hill", "B hill", "B holds next turn"),
        ("hill", "B 1310", "Second bound for Bravo: the hill."),
        ("hill", "B hill box", "cancel the formation for B"),
        ("hill", "B 1305 then 1509 then hill", "B box at the hill"),
        ("second", "", "the Boston move is good, cancel the rest"),
        ("hill", ROUTE, "cancel A's last leg"),
        ("hill", "A 1208\nB 1310", "A is good, cancel the rest"),
        ("deploy", "A: 9 at 0505 in line", "remove 2 tanks from A"),
        ("set-up", "nationwide", "glad I didn't pick heartland"),
        ("set-up", "place 2 mobile in Washington", "this is safer than nationwide"),
    ],
)
def test_an_order_that_is_only_mentioned_or_trimmed_is_not_taken_out(where, earlier, typed):
    before, draft, _ = after(where, earlier, typed)
    assert draft[:1] == before[:1] != ()


def test_a_question_about_a_change_shows_what_each_option_would_strike_out():
    before, draft, (question,) = after("government", TWO_LANDINGS, "scrap that reinforcement")
    assert draft == before and {(f"~~{line}~~",) for line in before} <= {
        each.changes for each in question.options
    }


def test_a_line_that_others_hang_on_is_offered_for_removal_with_them():
    before, draft, (refusal,) = after("government", f"{BOSTON}\n{MEMPHIS}", "remove 2")
    assert draft == before and play("government", refusal.suggestion, before)[0] == before[:1]


def test_a_change_that_is_not_understood_offers_no_new_order():
    before, draft, (refusal,) = after(
        "government", "attack Cleveland from Detroit", "one fewer unit against Cleveland"
    )
    assert draft == before and not any("Pittsburgh" in option.text for option in refusal.options)


def test_a_changed_plan_is_told_once():
    _, _, (answer,) = after("hill", ROUTE, "A's second stop should be 1209")
    assert "then 1209, then 1611" in answer.understood


def test_a_change_that_breaks_a_rule_is_refused_with_that_rule():
    before, draft, (refusal,) = after("hill", ROUTE, "change 1005 to 1007")
    assert draft == before and "1007 is a crater" in refusal.refused


@pytest.mark.parametrize(
    ("earlier", "typed"),
    [("reinforce 2 hovertanks in Y1", "remove 1 hovertank"), ("retreat toward Denver", "cancel the retreat")],
)
def test_an_order_that_still_stands_is_not_ticked_as_gone(earlier, typed):
    before, draft, answers = after("government", earlier, typed)
    assert draft != before or all(answer.refused for answer in answers)


def test_an_advance_that_is_ordered_twice_is_refused_the_second_time():
    before, draft, (refusal,) = after("government", "attack Memphis from St. Louis, then move in", "advance")
    assert draft == before and "second move already" in refusal.refused


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("flag-saved-3", "never mind the d order but send c at the enemy cp fast"),
    ],
)
def test_a_change_is_not_saved_without_the_cancelling_that_came_with_it(where, typed):
    draft, _, answers, _ = play(where, typed)
    assert draft == position(where)[2] and answers[0].options


def test_a_change_is_saved_whole_or_not_at_all():
    where = "government-saved"
    whole = play(where, "remove 3, 6; move 2 mobile from Kansas City to Tulsa")[0]
    assert play(where, "Mobiles to tulsa not st louis, and get rid of 3")[0] in (whole, position(where)[2])
