"""What each of the networks' edits does to saved orders. No network is asked."""

import random

import pytest

from engine.parsing.edits import ACTIONS, TO
from engine.parsing.guesses import guess_at
from tests.orders.positions import SAVED, parser_for, position

pytestmark = pytest.mark.usefixtures("only_the_parser")


def words_in(written):
    return tuple(word.replace("_", " ") if not word.isupper() else word for word in written.split())


def guess_for(where, written):
    game, view, saved = position(where)
    return guess_at(parser_for(game, view), saved, {words_in(written): 1})


def effect_of(where, orders):
    game, view, saved = position(where)
    parser = parser_for(game, view)
    reading = parser.after(saved, orders)
    assert not reading.any_refused and reading.draft != saved
    return parser.effect(reading.draft)


@pytest.mark.parametrize(
    ("where", "written", "meant"),
    [
        ("hill-saved", "DROP A 1208", "A 1005 then hill"),
        ("hill-saved", "DROP A first", "A 1208 then hill"),
        ("hill-saved", "DROP A C", "cancel A, C"),
        ("hill-saved", "KEEP B", "cancel A, C, D"),
        ("hill-saved", "END_AT A 1208", "A 1005 then 1208"),
        ("hill-saved", "ONLY A last", "A hill"),
        ("hill-saved", "CHANGE 1005 TO 1006 ; A box", "A 1006 then 1208 then hill; A box"),
        ("hill-saved", "CHANGE C TO south 1", "C 1215"),
        ("hill-saved", "CHANGE A last TO box", "A 1005 then 1208; A then hill box"),
        ("hill-saved", "ADD B TO 1210 then 1410", "B 1210 then 1410 then hill"),
        ("hill-saved", "COPY A TO D", "D 1005 then 1208 then hill"),
        ("hill-saved", "COPY C TO E all ; DROP C", "cancel C; E 1214 box return fire"),
        ("flag-saved", "DROP B facing", "B 1811"),
        ("flag-saved", "CHANGE B TO facing north", "B 1811 facing north"),
        ("hill-saved", "ADD B TO 1310", "B 1310 then hill"),
        ("hill-saved", "AFTER A 1208 TO 1409", "A 1005 then 1208 then 1409 then hill"),
        ("hill-saved", "EXCHANGE B C", "B 1214; C hill"),
        ("flag-saved", "REVERSE C", "C 1315 then 1817"),
        ("flag-saved", "ADD A home TO 1617", "A 1405 then enemy cp then 1617 then own cp"),
        ("flag-saved", "CHANGE 1811 TO 1812", "B 1812 facing west"),
        ("melee", "CHANGE C TO north 1", "C 1610"),
        ("melee", "COPY A TO C speed formation", "C strategic column"),
        ("melee", "EXCHANGE A C combat", "A engage at will; C evade"),
        ("hill-saved", "EXCHANGE A C last", "A 1005 then 1208 then 1214; C hill"),
        ("deploy-saved", "CHANGE A TO forward 1", "A: 0601 0602 0603 0604 0605 0606 0607 0608 0609"),
        ("deploy-saved", "CHANGE 0210 TO 0411", "C: 0411 0310 0410 0211 0311 0312 in box"),
        ("deploy-saved-2", "ADD D TO 0620", "D: 0617 0618 0619 0620"),
        ("deploy-saved-2", "DROP 0619", "D: 0617 0618"),
        ("deploy-saved-2", "DROP A TO north 2", "A: 0603 0604 0605 0606"),
        ("deploy-saved-2", "CHANGE D TO 4", "D: 0417 0418 0419"),
        ("deploy-saved-2", "CHANGE D TO box", "D: 0617 0618 0619 in box"),
        ("deploy-saved-2", "COPY D TO C ; DROP D", "remove D; C: 0617 0618 0619"),
        ("rebel-saved", "DROP Los_Angeles", "remove 3"),
        ("rebel-saved", "DROP all move", "remove 4, 5"),
        ("rebel-saved", "DROP line_4 ; DROP line_6", "remove 4, 6"),
        (
            "rebel-saved",
            "DROP 1 Fresno",
            "remove 3; attack Los Angeles with 1 from Fresno, 1 from Bakersfield",
        ),
        ("rebel-saved", "ONLY Fresno", "remove 3; attack Los Angeles from Fresno"),
        ("rebel-saved", "KEEP play 22 , Cleveland", "remove 1, 3, 5, 6"),
        ("rebel-saved", "CHANGE Cincinnati TO Indianapolis", "remove 4; attack Indianapolis from Cincinnati"),
        ("rebel-saved", "CHANGE play 1 TO Fresno", "remove 1; play 1 in Fresno"),
        ("government-saved", "KEEP Cleveland TO attack", "remove 3, 5"),
        ("government-saved", "CHANGE Chicago TO 2", "remove 2; reinforce 2 blue in Chicago"),
        ("government-saved", "CHANGE Dallas TO Houston", "remove 5; move all from Dallas to Houston"),
        (
            "government-saved",
            "ADD Cleveland TO infantry Pittsburgh",
            "attack Cleveland with 1 infantry from Pittsburgh",
        ),
        (
            "government-saved-3",
            "CHANGE helicopter Blue_4 TO bomber",
            "remove 1; reinforce 3 infantry, 1 bomber in B4",
        ),
        ("government-saved-3", "DROP line_2", "remove 2, 3"),
        ("government-saved-3", "DROP line_3", "remove 3"),
        (
            "government-saved-3",
            "DROP helicopter Memphis",
            "remove 2, 3; attack Memphis with 1 hovertank from St. Louis, maximum firepower;"
            " then move 1 hovertank from St. Louis to Memphis",
        ),
        ("second", "DROP San_Diego", "remove 4, 5"),
    ],
)
def test_an_edit_changes_what_it_describes_and_nothing_else(where, written, meant):
    assert [each.effect for each in guess_for(where, written).meanings] == [effect_of(where, meant)]


@pytest.mark.parametrize(
    ("where", "written", "meanings"),
    [
        ("hill-saved", "DROP A waypoint", ["A 1208 then hill", "A 1005 then hill"]),
        ("government-saved", "DROP attack", ["remove 3", "remove 4", "remove 5"]),
        (
            "government-saved",
            "DROP 1 Dallas",
            [f"remove 5; attack San Antonio with 1 {kind} from Dallas" for kind in ("hovertank", "infantry")],
        ),
    ],
)
def test_an_edit_that_fits_several_parts_shares_its_chance_among_them(where, written, meanings):
    found = guess_for(where, written).meanings
    assert [each.effect for each in found] == [effect_of(where, meant) for meant in meanings]
    assert {each.chance for each in found} == {1 / len(meanings)}


@pytest.mark.parametrize(
    ("where", "written"),
    [
        ("hill-saved", "DROP B 1208"),
        ("hill-saved", "CHANGE 1005 TO 1007"),
        ("deploy-saved", "CHANGE A TO east 3"),
        ("rebel-saved", "DROP Seattle"),
        ("rebel-saved", "CHANGE Fresno TO 3"),
        ("government-saved", "CHANGE Chicago TO Yellow_1"),
    ],
)
def test_an_edit_that_fits_nothing_or_breaks_a_rule_has_no_meaning(where, written):
    assert guess_for(where, written).meanings == []


@pytest.mark.parametrize(
    ("where", "earlier", "written", "meant"),
    [
        ("rebel", "strike; retreat toward Fresno", "DROP line_2", "strike"),
        (
            "set-up",
            "place 1 bomber in Denver; place 2 mobile in Detroit",
            "EXCHANGE Denver , Detroit",
            "place 1 bomber in Detroit; place 2 mobile in Denver",
        ),
        (
            "uprising",
            "play 29: 2 partisans from Savannah to Minneapolis, 1 hovertank from Kanawha to Buffalo",
            "CHANGE hovertank TO Portland ; DROP 1 Savannah ; ADD play 29 TO Nashville Wichita",
            "play 29: 1 from SAV to Minneapolis, 1 hovertank from Kanawha to Portland, 2 from Nashville to Wichita",
        ),
        (
            "uprising",
            "play 25: destroy 1 infantry in Cleveland",
            "ADD play 25 TO bomber",
            "play 25: destroy 1 infantry in Cleveland, 1 bomber in Washington",
        ),
        (
            "government",
            "reinforce 1 special ops in Red 4 using 2 infantry",
            "CHANGE infantry TO mobile",
            "reinforce 1 special ops in Red 4 using 2 mobile",
        ),
        ("sweep", "attack Portland from Bend", "DROP air", "attack Portland with 1 infantry from Bend"),
        (
            "rebel",
            "play 11: destroy 1 hovertank in Dallas, place 3 partisans in Tulsa",
            "CHANGE play 11 TO Laredo",
            "play 11: destroy 1 hovertank in Dallas, place 3 partisans in Laredo",
        ),
    ],
)
def test_an_edit_leaves_just_these_orders(where, earlier, written, meant):
    parser = parser_for(*position(where)[:2])
    (meaning,) = guess_at(parser, parser.after((), earlier).draft, {words_in(written): 1}).meanings
    assert meaning.effect == parser.effect(parser.after((), meant).draft)


def test_a_change_to_one_line_keeps_the_standing_orders():
    game, view, saved = position("rebel-saved")
    parser = parser_for(game, view)
    saved = parser.after(saved, "retreat toward Fresno").draft
    (meaning,) = guess_at(parser, saved, {("DROP", "all"): 1}).meanings
    assert meaning.reading.draft == ("retreat toward Fresno",)


@pytest.mark.parametrize("where", [*list(SAVED)[:20], "second", "hill", "set-up"])
def test_whatever_a_network_writes_each_meaning_is_a_button_that_gives_it(where):
    game, view, saved = position(where)
    parser, chance = parser_for(game, view), random.Random(0)
    own = [token.name for token in parser.tokens_in(saved, parser.message_in("\n".join(saved))) if token.name]
    odd = [
        "all",
        "first",
        "last",
        "line",
        "play",
        "attack",
        "north",
        "hill",
        "box",
        "0",
        "1",
        "2",
        "123456",
        "9999",
        ",",
    ]
    found = 0
    for _ in range(60):
        subject, new = (chance.choices(own + odd, k=chance.randrange(3)) for _ in "12")
        words = (chance.choice(ACTIONS), *subject, TO, *new)
        for meaning in guess_at(parser, saved, {words: 1}).meanings:
            again = parser.after(saved, parser.change(saved, meaning.reading.draft))
            assert parser.effect(again.draft) == meaning.effect and not again.any_refused, words
            found += 1
    assert found or not saved
