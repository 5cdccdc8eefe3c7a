"""The parser and the networks, and who is believed when. The networks were fitted to none of these lines."""

import pytest

from engine.parsing.guesses import Opinion
from tests.orders.positions import position
from tests.orders.scoring import assert_understood, parser_for, play


@pytest.mark.parametrize(
    ("where", "typed", "meant", "unknown"),
    [
        (
            "uprising",
            "have the Savannah partisans saunter into Tampa",
            "move 3 from Savannah to Tampa",
            "saunter",
        ),
        ("crackdown", "conjure 2 hovertanks in Red 3", "reinforce 2 hovertanks in Red 3", "conjure"),
        (
            "second",
            "Bloviate the Dallas infantry to Houston. The tank goes into San Antonio.",
            "move 1 infantry from Dallas to Houston",
            "bloviate",
        ),
    ],
)
def test_the_network_reads_past_an_unknown_word_and_the_answer_names_it(where, typed, meant, unknown):
    assert_understood(where, typed, meant)
    assert f"I passed over `{unknown}`" in play(where, typed)[2][-1].understood


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        (
            "hill",
            "top platoon goes to 1206 and the bottom platoon goes to 1214 both of them in a box to be safe",
            "A 1206 box; C 1214 box",
        ),
        (
            "crackdown",
            "Keep one blue infantry in Philadelphia and march the other one to New York",
            "move 1 blue infantry from Philadelphia to New York",
        ),
    ],
)
def test_when_they_differ_nothing_is_saved_and_the_meaning_is_a_button(where, typed, meant):
    draft, _, (question,), _ = play(where, typed)
    assert draft == () and play(where, meant)[0] in [play(where, each.text)[0] for each in question.options]


@pytest.mark.parametrize(
    ("where", "typed", "cause"),
    [
        ("hill", "kindly waddle B past the hill", "To go past it"),
        ("hill", "would you please get B off the hill as soon as it can go, old bean", "what to leave"),
        ("hill", "kindly waddle B to 1208 unless he is there first", "can't depend"),
        ("hill", "A waddles to 1202", "crater"),
        ("government", "schlep the Dallas tank over to Narnia", "I don't know"),
    ],
)
def test_the_network_does_not_overrule_a_real_doubt(where, typed, cause):
    draft, _, (refusal,), _ = play(where, typed)
    assert draft == () and cause in refusal.refused


@pytest.mark.parametrize("strange", ["nonsense", "Narnia", "the forest", "to the moon"])
def test_no_target_is_made_up_for_a_platoon_that_is_sent_somewhere_unknown(strange):
    draft, _, answers, _ = play("hill", f"A 0805\nB {strange}")
    assert not any(line.startswith("B") for line in draft) and answers[-1].refused


def test_chat_that_puzzles_the_parser_gets_no_refusal():
    assert play("hill", "Back in ten, the kettle has boiled over")[:3] == ((), False, [])


def test_it_points_at_a_hex_without_being_told_which():
    parser = parser_for(*position("hill")[:2])
    found = []
    for spot in ("1208", "2719"):
        tokens = parser.tokens_in((), parser.message_in(f"please hurry B over to {spot}"))
        (wording, chance), *_ = Opinion(tokens).wordings().items()
        assert wording == ("B", spot, "strategic")
        found.append(chance)
    assert found[0] == pytest.approx(found[1], abs=1e-4)


def test_a_button_names_only_the_orders_in_which_the_meanings_differ():
    typed = "top platoon goes to 1206 and the bottom platoon goes to 1214 both of them in a box to be safe"
    (question,) = play("hill", typed)[2]
    assert all("C: 1214 box" in each.text and "C:" not in each.label for each in question.options)
    assert len({each.label for each in question.options}) == len(question.options) > 1


def test_a_button_that_cancels_some_orders_and_gives_others_is_not_asked_about_again():
    before = play("hill", "A 1206; B hill; C 1214")[0]
    after = play("hill", "D 0911 strategic column evade; E 1108 box then 1310")[0]
    orders = parser_for(*position("hill")[:2]).change(before, after)
    assert play("hill", orders, before)[0] == after
