"""Talk is set aside, and a message that could be read two ways is asked about. No corpus has these lines."""

import pytest

from bot.host.messages.answers import answered
from engine.protocol import Answer, Choice
from tests.orders.positions import position
from tests.orders.scoring import assert_understood, play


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
        ("hill", "E 1108 and D 0812, strategic", "E 1108 strategic; D 0812 strategic"),
        ("hill", "C to 1214, and D right behind them", "C 1214; D behind C"),
        ("hill", "E route: 0809, 1109, 1310", "E 0809 then 1109 then 1310"),
        ("hill", "C 0816 > 1116 > 1313 > hill", "C 1116 then 1313 then hill"),
        ("hill", "C covers the south from 1217", "C 1217"),
        ("hill", "C 1214. Scratch that, C 1215, box", "C 1215 box"),
        ("hill", "E return fire, the rest stay the same", "E return fire"),
        ("hill", "Unit | Hex | Speed\nE | 1009 | strat", "E 1009 strategic"),
        ("hill", "I am switching E to column", "E column"),
        ("deploy", "A (9) 0506\nB (15) 0515", "A: 9 at 0506; B: 15 at 0515"),
        (
            "rebel",
            "Leave one in Fresno and send the other to Sierra",
            "move 1 partisan from Fresno to Sierra",
        ),
        ("rebel", "play 22\nOmaha partisan to Wichita", "play 22; move Omaha to Wichita"),
        (
            "rebel",
            "play 5: partisans in Casper, tank in Aspen",
            "play 5: 3 partisans in Casper, 1 tank in Aspen",
        ),
        ("government", "Target: Boston\nForce: 1 blue (New York)", "attack Boston with 1 blue from New York"),
        ("government", "No attacks, just 2 blue in Miami", "reinforce 2 blue in Miami"),
        (
            "government",
            "Denver:\n1 tank to Casper\n1 infantry to Aspen",
            "Denver tank to Casper; Denver inf to Aspen",
        ),
        (
            "government",
            "Denver tank to Pueblo. No wait, send it to Casper",
            "move 1 hovertank from Denver to Casper",
        ),
        ("second", "keep just Memphis and San Diego, drop the rest", "remove 1, 3"),
        ("second", "Dallas holds, the rest as drafted", "remove 3"),
        ("hill", "Strategic: C 1416, E 1208", "C 1416 strategic; E 1208 strategic"),
        ("hill", "Left wing: E 1008", "E 1008"),
        ("hill", "C evade. C then heads for 1214", "C 1214 evade"),
        ("rebel", "strike, Omaha to Wichita. On second thought skip the strike", "move Omaha to Wichita"),
        ("second", "keep Memphis and San Antonio, drop the others", "remove 1, 4, 5"),
        ("rebel", "Fresno:\n1 to Sierra\nplay 22", "move 1 partisan from Fresno to Sierra; play 22"),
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
    assert_understood(where, typed, meant)


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("deploy", "A at 0505"),
        ("hill", "move B up 3"),
        ("hill", "swap those"),
        ("second", "leave the helicopter behind"),
        ("second", "hold some back"),
        ("second", "don't move this one"),
        ("hill", "E hold and move to 1009"),
        ("rebel", "take the empty cities"),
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
    assert "traffic" in " ".join(game.read(view, (), "Sorry, the traffic was awful. Send E to 1109").chat)


def test_an_attacker_that_does_not_advance_can_still_go_elsewhere():
    typed = "attack Memphis from St Louis, nobody advances\nthen move the St Louis helicopter to Chicago"
    draft, _, answers, _ = play("government", typed)
    assert len(draft) == 3 and not any(answer.refused for answer in answers)


def test_an_order_that_follows_a_refused_one_waits_for_it():
    draft, _, answers, _ = play("hill", "C 1202\nD behind C")
    assert draft == () and "depends on C's order" in answers[-1].refused


def test_a_change_of_mind_after_several_orders_is_shown_before_it_is_saved():
    draft, _, (question,), _ = play("hill", "A 1206 box, C 1214 column, E 1009. Actually make C strategic")
    (option,) = question.options
    assert (
        draft == ()
        and play("hill", option.text)[0] == play("hill", "A 1206 box; C 1214 column strat; E 1009")[0]
    )
    assert all(f"-# `{order}`" in answered([question])[0].splitlines() for order in option.text.split("; "))


def test_only_a_short_message_is_quoted_above_the_orders_that_it_is_asked_about():
    short, long = (
        Answer(
            typed, refused="Sure?", suggestion="A 1206; B 1411", options=(Choice("Yes", "A 1206; B 1411"),)
        )
        for typed in ("a 1206 b 1411", "a 1206 b 1411 " * 4)
    )
    assert answered([short])[0].startswith("❓ `a 1206 b 1411`\n") and answered([long])[0].startswith(
        "❓ Sure?"
    )


@pytest.mark.parametrize(
    ("typed", "keeps"),
    [("attacks: none", True), ("cards: none", True), ("moves: none", False), ("second move: none", False)],
)
def test_only_saying_no_moves_drops_the_drafted_second_move(typed, keeps):
    drafted = position("second")[2]
    assert drafted and play("second", typed)[0] == (drafted if keeps else ())


def test_options_of_several_orders_are_shown_by_what_they_share_and_how_they_differ():
    options = tuple(Choice("", text) for text in ("A hold; B 1411 box", "A hold; B 1411", "A hold"))
    shown = answered([Answer("a long message " * 4, refused="Which?", options=options)])[0]
    assert shown.splitlines() == ["❓ Which?", "-# `A hold`, with `B 1411 box`, `B 1411` or nothing more"]
