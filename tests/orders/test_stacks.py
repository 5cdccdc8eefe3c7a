"""Which of a mixed stack's units an order takes. No network is asked."""

import re

import pytest

from tests.orders.positions import parser_for, position


def read(where, typed):
    return parser_for(*position(where)[:2]).after((), typed)


@pytest.mark.parametrize(
    ("where", "typed", "units"),
    [
        ("sweep", "the air from Bend attack Portland", "1 bomber, 2 helicopters from Bend"),
        ("sweep", "Bend's aircraft attack Portland", "1 bomber, 2 helicopters from Bend"),
        ("sweep", "attack Portland with ground units from Bend", "1 infantry from Bend"),
        ("sweep", "attack Portland from Bend except the air", "1 infantry from Bend"),
        ("sweep", "the guy in Bend attacks Portland", "1 infantry from Bend"),
        ("sweep", "attack Chicago with the greens from Milwaukee", "2 infantry from Milwaukee"),
        ("curfew", "all Dallas units but the hovertank attack Houston", "2 helicopters from Dallas"),
        ("mutiny", "all of Seattle but one to Cascades", "2 partisans from Seattle"),
        ("government", "the foot soldier in Dallas attacks San Antonio", "1 infantry from Dallas"),
        ("government", "move the truck from Kansas City to Ozarks", "1 mobile from Kansas City"),
        ("crackdown", "attack Pittsburgh with 3 soldiers from Washington", "3 infantry from Washington"),
        (
            "revolt",
            "move the chopper and a guy from Reno to Sierra",
            "1 helicopter, 1 partisan from Reno",
        ),
        ("revolt", "attack Amarillo with the irregulars from Dallas", "1 partisan from Dallas"),
    ],
)
def test_a_class_of_unit_takes_only_its_own(where, typed, units):
    (line,) = read(where, typed).draft
    assert re.fullmatch(rf"(attack .* with|move) {units}( to .*)?", line)


def test_a_class_that_is_not_there_is_named_in_the_refusal():
    (refusal,) = read("crackdown", "attack Portland with the air from Seattle").answers
    assert refusal.refused.startswith("You have no air units in Seattle.")


@pytest.mark.parametrize(
    ("where", "typed", "choices"),
    [
        ("crackdown", "attack Pittsburgh with 3 from Washington", ["3 infantry", "1 bomber, 2 infantry"]),
        ("government", "move 1 from Dallas to Houston", ["1 infantry", "1 hovertank"]),
        ("revolt", "move a guy from Dallas to Houston", ["1 partisan", "1 infantry"]),
    ],
)
def test_a_count_that_leaves_a_choice_is_asked_about(where, typed, choices):
    reading = read(where, typed)
    (question,) = reading.answers
    assert reading.draft == () and len(question.options) == len(choices)
    assert all(any(f" {choice} from" in option.text for option in question.options) for choice in choices)


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        (
            "government",
            "move 2 from Dallas to Houston",
            "move 1 infantry, 1 hovertank from Dallas to Houston",
        ),
        ("government", "move 1 from Dallas to Laredo", "move 1 hovertank from Dallas to Laredo"),
    ],
)
def test_a_count_that_leaves_no_choice_is_not(where, typed, meant):
    reading = read(where, typed)
    assert not reading.any_refused and reading.draft == read(where, meant).draft
