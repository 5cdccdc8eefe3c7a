"""Talk is set aside, and a message that could be read two ways is asked about. No corpus has these lines."""

import pytest

from tests.orders.positions import position
from tests.orders.scoring import effect, play


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("hill", "E is wasted back there, so send it to 1109", "E 1109"),
        ("hill", "C to 1315 so that it can watch his C", "C 1315"),
        ("hill", "B makes a dash for the hill", "B hill strategic"),
        ("hill", "push C on to 1213", "C 1213"),
        ("hill", "A 1206 and E 1108 both in box", "A 1206 box; E 1108 box"),
        ("hill", "the northern platoon to 1305", "A 1305"),
        ("hill", "the platoon at 0816 goes to 1116", "C 1116"),
        ("hill", "A 1208, C 1313. No, swap those", "A 1313; C 1208"),
        ("deploy", "B: 9 tanks in line at 0511", "B: 9 at 0511 in line"),
        ("deploy", "two equal platoons: A at 0406, B at 0416", "A: 12 at 0406; B: 12 at 0416"),
        ("rebel", "Portland looks weak to me, so attack it from Seattle", "attack Portland from Seattle"),
        ("rebel", "play 12. Keep the other cards", "play 12"),
        ("government", "2 tanks in Y1, no attacks this turn", "reinforce 2 hovertanks in Y1"),
        ("government", "Dallas tank to Houston, infantry stays", "move 1 hovertank from Dallas to Houston"),
        (
            "government",
            "2 mobile from KC to Ozarks, then attack Memphis with them and the St Louis heli",
            "move 2 mobile from KC to Ozarks; attack Memphis with 2 mobile from Ozarks, 1 helicopter from St Louis",
        ),
    ],
)
def test_understood(where, typed, meant):
    game, view, _ = position(where)
    draft, _, answers, _ = play(where, typed)
    assert [answer.refused for answer in answers if answer.refused] == []
    assert effect(game, view, draft) == effect(game, view, play(where, meant)[0])


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("deploy", "A at 0505"),
        ("hill", "move B up 3"),
        ("hill", "swap those"),
        ("second", "leave the helicopter behind"),
        ("second", "hold some back"),
    ],
)
def test_asked_about_and_not_guessed(where, typed):
    draft, _, answers, _ = play(where, typed)
    assert draft == position(where)[2] and all(answer.refused for answer in answers) and answers


def test_who_stays_after_two_attacks_is_asked():
    question = play("government", "attack Boston and attack Memphis, nobody advances")[2][-1]
    everywhere, last = (option.text for option in question.options)
    assert "New York" in everywhere and "New York" not in last


def test_a_doubt_in_prose_holds_the_rest_back_and_one_tap_saves_it_all():
    draft, _, (question,), _ = play("hill", "I want A at 1206 and I want B at 1202")
    assert draft == () and "crater" in question.refused
    fixed, only_the_rest = (play("hill", option.text)[0] for option in question.options)
    assert fixed == play("hill", "A 1206; B 1201")[0] and only_the_rest == play("hill", "A 1206")[0]


def test_the_lines_of_a_list_stand_alone():
    assert play("hill", "A 1206\nB 1202")[0] == play("hill", "A 1206")[0]


def test_talk_is_quoted_so_that_a_lost_order_can_be_seen():
    game, view, _ = position("hill")
    assert "wasted" in " ".join(game.read(view, (), "E is wasted back there, so send it to 1109").chat)
