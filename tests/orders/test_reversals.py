"""Words that reverse, limit or reorder an order are followed or refused, and never passed over."""

import pytest

from engine.foxtrot.parser.words import lexicon_with
from engine.parsing.message import Message
from engine.parsing.withholding import withheld_in
from tests.orders.scoring import assert_understood, play


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("second", "don't pass", "everything else stays"),
        (
            "flag",
            "B to 1711, C to 1713, same speed for both, strategic",
            "B 1711 strategic; C 1713 strategic",
        ),
        ("deploy", "C 6 at 0211 in column, no make that box", "C 6 at 0211 in box"),
        ("government", "turn off automatic second move", "second move by hand"),
        ("flag", "A flag via 1505 then home via 1510", "A 1505 then enemy cp then 1510 then own cp"),
        ("hill", "A hill via 1005 then 1213 via 1412", "A 1005 then hill then 1412 then 1213"),
        ("flag", "C after the flag in box", "C flag box"),
        ("hill", "A 1509 after 1305", "A 1305 then 1509"),
        ("hill", "A 1208 next turn, hold for now", "A hold then 1208"),
        ("hill", "their B will go to 1811, my B hold", "B hold"),
        ("hill", "all hill. not D though", "A, B, C, E hill"),
        ("flag", "blue A is going for our flag, D hold", "D hold"),
        ("second", "nobody from Phoenix moves", "remove 5"),
        ("government", "2 tanks in Y1 not Y2", "reinforce 2 hovertanks in Y1"),
        (
            "uprising",
            "Everyone in Buffalo but the mobile moves to Scranton",
            "move 2 partisans from Buffalo to Scranton",
        ),
        ("rebel", "play 1 and 5 but not 11", "play 1; play 5"),
        ("rebel", "don't play 5, play 1", "play 1"),
        ("rebel", "save 12 for later and play the rest", "play all except 12"),
        ("rebel", "play everything, but keep 28", "play all except 28"),
        ("government", "attack Boston and Cleveland but not Memphis", "attack Boston; attack Cleveland"),
        (
            "government",
            "attack San Diego with one each from LA and Phoenix",
            "attack San Diego with 1 from LA, 1 from Phoenix",
        ),
        (
            "government",
            "attack Cleveland, leave the bomber out",
            "attack Cleveland with everything except the bomber",
        ),
        ("hill", "A 0909 facing east, no wait, west", "A 0909 facing west"),
        ("flag", "A get the flag and run back", "A flag then home"),
        (
            "rebel",
            "if Houston is attacked retreat to Laredo\nstatus\nretreat toward Dallas instead",
            "if Houston is attacked retreat to Dallas",
        ),
    ],
)
def test_followed(where, typed, meant):
    draft, _, answers, _ = play(where, typed)
    assert draft == play(where, meant)[0] and not any(answer.refused for answer in answers)


@pytest.mark.parametrize(
    ("where", "earlier", "typed"),
    [
        ("rebel", "", "go covert everywhere except Fresno"),
        ("rebel", "", "target infantry last"),
        ("rebel", "target infantry first", "don't target infantry first"),
        ("government", "", "defend with maximum firepower everywhere except Denver"),
        ("government", "", "second move automatic just this turn"),
        ("government", "", "attack Narnia"),
        ("government", "retreat toward Denver", "never retreat toward Denver"),
        ("hill", "", "A hill, not via 1005"),
        ("hill", "", "A 0909 line, don't face east"),
        ("hill", "", "A stay out of 1208"),
        ("hill", "", "A stop evading"),
        ("melee", "", "move the other lot forward a bit"),
        ("hill", "all hill", "except D"),
        ("hill", "A 1208", "same for B and C but in box"),
        ("deploy", "B 6 at 0416", "don't remove B"),
        ("second", "", "cancel one of the San Diego moves"),
        ("set-up", "nationwide", "nothing in Denver"),
        ("set-up", "2 infantry in Denver", "make it 3"),
        ("rebel", "play 1", "play 5 instead"),
        ("government", "attack Boston", "attack Cleveland instead"),
        ("government", "2 tanks in Y1", "reinforce 1 hovertank in Y1 instead"),
        ("hill", "C 1214", "send D to 1214 instead of C"),
        ("government", "attack Boston", "attack Memphis rather than Boston"),
        ("rebel", "play 1; play 5; play 11", "forget the first two"),
        ("second", "", "Boston stays"),
    ],
)
def test_refused(where, earlier, typed):
    before = play(where, earlier)[0]
    draft, _, answers, _ = play(where, typed, before)
    assert draft == before and any(answer.refused for answer in answers)


@pytest.mark.parametrize(
    ("where", "earlier", "typed"),
    [
        ("hill", "", "postpone the move of A to 1206"),
        ("deploy", "", "anything but spearhead"),
        ("uprising", "", "hold off on playing Airlift"),
        ("uprising", "", "taking Tampa can wait"),
        ("crackdown", "", "attack Pittsburgh, sparing the bomber"),
        ("crackdown", "attack Portland", "no need to cancel the attack on Portland"),
    ],
)
def test_what_is_denied_or_put_off_is_neither_saved_nor_offered(where, earlier, typed):
    before = play(where, earlier)[0]
    draft, _, (refusal,), _ = play(where, typed, before)
    assert draft == before and "I can't follow" in refusal.refused and not refusal.suggestion


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("hill", "I'd be mad to send C to 1214"),
        ("hill", "C to 1214 on turn 6"),
        ("deploy", "my opponent always picks balanced"),
        ("government", "Dallas attacks San Antonio in the next round"),
    ],
)
def test_an_order_that_is_only_spoken_of_is_not_saved(where, typed):
    assert play(where, typed)[0] == ()


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("hill", "C is to refrain from going to 1214"),
        ("hill", "I forbid E to enter 1109"),
        ("melee", "D should steer well clear of the flag"),
    ],
)
def test_a_prohibition_with_nothing_to_undo_is_chat(where, typed):
    assert play(where, typed) == ((), False, [], False)


def test_the_orders_beside_one_that_is_put_off_are_offered():
    draft, _, (refusal, question), _ = play("hill", "A 1206. Postpone sending B to the hill. C 1214")
    assert draft == () and refusal.typed == "Postpone sending B to the hill"
    assert [option.text for option in question.options] == ["A: 1206; C: 1214"]


def test_such_a_word_in_the_name_of_a_place_denies_nothing():
    assert withheld_in(Message("A: barred gate", lexicon_with(("barred gate",)))) is None
    assert withheld_in(Message("A: barred gate", lexicon_with(())))


def test_such_a_word_in_a_reason_denies_nothing():
    assert play("hill", "B to the hill to prevent him from scoring")[0] == play("hill", "B hill")[0]


@pytest.mark.parametrize("typed", ["all orders stand", "everything stays as is", "C stays on course"])
def test_leaving_things_as_they_are_stops_nobody(typed):
    before = play("melee", "C 1711")[0]
    draft, _, answers, _ = play("melee", typed, before)
    assert draft == before and not any(answer.refused for answer in answers)


def test_replacing_an_order_and_adding_one_have_different_buttons():
    (question,) = play("rebel", "play 5 instead", play("rebel", "play 1")[0])[2]
    assert [option.label.split(" ")[0] for option in question.options] == ["remove", "play"]


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("rebel", "play 11 next turn"),
        ("rebel", "strike next turn"),
        ("government", "attack Boston from New York next turn"),
        ("government", "if we lose, attack Boston from New York"),
        ("government", "if that fails, send the Kansas City mobiles to St. Louis"),
        ("government", "if Memphis holds, move Kansas City to Ozarks"),
    ],
)
def test_an_order_for_another_turn_or_for_a_lost_battle_is_not_saved_for_this_one(where, typed):
    draft, _, answers, _ = play(where, typed)
    assert draft == () and answers[0].refused


@pytest.mark.parametrize("when", ["at end of turn", "by end of turn", "by the end of turn"])
def test_the_end_of_the_turn_as_a_time_is_no_sign_off(when):
    assert not play("hill", f"B hill, I only need a tank there {when}")[1]
    assert play("hill", "B hill, end of turn")[1]


def test_both_is_not_every_platoon():
    before = play("melee", "C 1611 strategic; D 1512 strategic")[0]
    assert {line[0] for line in play("melee", "both slow pls", before)[0]} == {"C", "D"}


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("hill", "A 1206; A strategic; A then 1409", "A 1206 strategic then 1409"),
        ("hill", "A by 1208 then hill", "A 1208 then hill"),
        ("ambush", "19, 22, 26, strike", "play 19; play 22; play 26; strike"),
        ("muster", "D: 4 on my cp in box", "D: 4 at 2911 in box"),
        (
            "government",
            "attack Memphis from St Louis, advance 1 hovertank, maximum firepower",
            "attack Memphis from St Louis, maximum firepower; then move 1 hovertank from St Louis to Memphis",
        ),
    ],
)
def test_no_part_of_an_order_is_lost(where, typed, meant):
    assert_understood(where, typed, meant)
