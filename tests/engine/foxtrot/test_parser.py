import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import KeyedDice
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.maps import STOCK_MAPS
from engine.foxtrot.parser.setup import placements_in
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.scenario.library import SCENARIOS
from engine.foxtrot.state import Order

GAME = Foxtrot()
SAMPLES = [
    "A Platoon: Move to hex 0804 tactically in line formation, engage at will",
    "B Platoon: Move to hex 2213 strategically in box formation, evade engagement.",
    "C Platoon: Move to hex 1016 tactically in column formation, return fire",
]
MEANT = {
    "A": Order(804, "tactical", "line", "engage_at_will"),
    "B": Order(2213, "strategic", "box", "evade"),
    "C": Order(1016, "tactical", "column", "return_fire"),
}


def at_setup(side="blue", **settings):
    return GAME.view(GAME.start(GAME.settle(settings, KeyedDice.seeded(0)), None), side)


def on_turn_one(side="blue", **settings):
    position = at_setup(**settings).position
    drafts = {s: GAME.read(GAME.view(position, s), (), "pincer").draft for s in ("blue", "red")}
    return GAME.view(GAME.resolve(position, drafts, None, None).state, side)


VIEW = on_turn_one()


def read(text, draft=()):
    reading = GAME.read(VIEW, draft, text)
    return orders_in(reading.draft), [answer for answer in reading.answers if answer.refused]


@pytest.mark.parametrize("joint", ["\n", " ", ". ", "; ", "\r\n", "\n\n", ", "])
def test_the_samples_however_they_are_joined(joint):
    assert read(joint.join(SAMPLES)) == (MEANT, [])


@pytest.mark.parametrize("width", range(1, 90, 2))
def test_the_samples_wrapped_anywhere(width):
    assert read(textwrap.fill(" ".join(SAMPLES), width, break_long_words=False)) == (MEANT, [])


@pytest.mark.parametrize(
    "text",
    [
        "a 0804 tac line engage",
        "pls a 0804 tac line engage thx",
        "A: engage, line, tactical, 804",
        "PLATOON A: 08-04 ENGAGE AT WILL",
        "a 08–04 engage",
        "A (8,4) eaw",
        "A 08 04 engage",
        "A0804 engage",
        "A → 0804 engage",
        "Ａ： ０８０４ engage",
        "• A: 0804 engage",
        "1. A: 0804 engage",
        "> **A Platoon:** _0804_, ||engage||",
        "```\nA: 0804 engage\n```",
        "```text\nA: 0804 engage\n```",
        "`A: 0804 engage`",
        "“A: 0804 engage”",
        "'A: 0804 engage'",
        "A\u00a00804\u200b engage 👍",
        "move A to 0804 in a line and engage",
        "0804 engage A",
        "\x1b[32mA 0804 engage\x1b[0m",
        "A 0804 engage\n~~B 0905~~",
        "🅰️ 0804 engage",
        "Send A to 0804 now, engage",
        "A Platoon:\n- move to 0804\n- engage",
    ],
)
def test_ways_of_typing_one_order(text):
    assert read(text) == ({"A": MEANT["A"]}, [])


@pytest.mark.parametrize(
    ("text", "letters"),
    [("all hill", "ABCDE"), ("A & C: hill", "AC"), ("a, b and e hill", "ABE"), ("platoons B-D hill", "BCD")],
)
def test_several_platoons_at_once(text, letters):
    orders, refused = read(text)
    assert {letter: order.target for letter, order in orders.items()} == dict.fromkeys(letters, 1611)
    assert not refused


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("B: 0805 0905", "two targets"),
        ("B: 0805 tac strat", "two speeds"),
        ("B: 0805 engage evade", "two combat parameters"),
        ("B: hold fire", "could mean"),
        ("B: 1202", "is a crater"),
        ("B: 4405", "off the board"),
        ("B: 12", "is not a hex"),
        ("B: exit", "not a target"),
        ("B:", "Where should B go"),
        ("B2: 0805", "whole platoon"),
        ("F: 0805", "no F Platoon"),
        ("B: 0805 line\ncolumn", "two formations"),
        ("B: 0805\n0905", "two targets"),
        ("Do not\nmove B to 0805", "can't follow"),
        ("B hill, evade with D", "what D has to do with it"),
        ("move to 0905", "names no platoon"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause_and_costs_nothing_else(bad, cause):
    orders, (refusal,) = read(f"{SAMPLES[0]}\n{bad}\n{SAMPLES[2]}")
    assert orders == {"A": MEANT["A"], "C": MEANT["C"]}
    assert cause in refusal.refused
    retried, refused_again = read(refusal.suggestion or refusal.example)
    assert retried and not refused_again


@pytest.mark.parametrize(
    "text",
    [
        "B: 0905 at a strategic speed in box",
        "B: 0905 strategic, a box formation",
        "B: 0905 fast, use a box formation",
    ],
)
def test_the_word_a_is_not_always_a_platoon(text):
    assert read(text) == ({"B": Order(905, "strategic", "box")}, [])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("B: 0805 lien", "B 0805 line"),
        ("B: don’t move", "B hold"),
        ("B: halt", "B hold"),
        ("B: O805", "B 0805"),
        ("B: 0805\ndo not engage", "B 0805 evade"),
        ("B 0805\n🚫 engage", "B 0805 evade"),
        ("B 0805 no fighting", "B 0805 evade"),
        ("B 0805 behind D, fast evade", "B 0805 strategic evade"),
        ("B hill before he gets there", "B hill"),
        ("everyone except B hill", "A, C, D, E hill"),
        ("all but platoon B: hill", "A, C, D, E hill"),
        ("all platoons apart from D go to the hill", "A, B, C, E hill"),
        ("A 0804 line\n🇧 evade", "A 0804 line; B evade"),
        ("A hill\n// B 0905", "A hill"),
        ("good luck", ""),
    ],
)
def test_loose_words_mean_the_same_as_strict_ones(text, meant):
    assert read(text) == (read(meant)[0], [])


def test_a_later_message_changes_only_what_it_names():
    draft = GAME.read(VIEW, (), "\n".join(SAMPLES)).draft
    assert read("b line", draft)[0] == MEANT | {"B": Order(2213, "strategic", "line", "evade")}


WORDS = (
    "a b f all platoon 0804 804 08-04 99 9999999 hold halt and engage "
    "return fire not line box : , . \n - # * at in 6 remove"
)


@given(
    st.one_of(st.text(max_size=200), st.lists(st.sampled_from([*WORDS.split(" "), "²", "٣٣٣"])).map(" ".join))
)
def test_any_text_is_answered_and_its_draft_reads_back_unchanged(text):
    for view in (VIEW, at_setup()):
        reading = GAME.read(view, (), text)
        assert all(bool(answer.understood) != bool(answer.refused) for answer in reading.answers)
        if not GAME.review(view, reading.draft).blocker:
            assert GAME.read(view, (), "\n".join(reading.draft)).draft == reading.draft


@pytest.mark.parametrize("side", ["blue", "red"])
@pytest.mark.parametrize("ground", [*STOCK_MAPS, "3", "4"])
def test_ready_made_deployments_and_the_example_are_complete(side, ground):
    view = at_setup(side, map=ground)
    for text in [*READY_MADE, GAME.briefing(view).example]:
        reading = GAME.read(view, (), text)
        assert not reading.any_refused and not GAME.review(view, reading.draft).blocker
        spots = [spot for placement in placements_in(reading.draft).values() for spot in placement.spots]
        assert view.position.board.command_post(side) in spots


@pytest.mark.parametrize("side", ["blue", "red"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_example_orders_are_legal(side, scenario):
    view = on_turn_one(side, scenario=scenario)
    reading = GAME.read(view, (), GAME.briefing(view).example)
    assert len(reading.draft) == 2 and not reading.any_refused


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: 6 at 0905", "outside your set-up columns"),
        ("A: 25 at 0405", "only 24"),
        ("A: 6", "does not say where"),
        ("A: 3 at 0405 0406", "lists 2 hexes"),
        ("A: 0405 0405", "twice"),
        ("A: 0405 tactical", "This is set-up"),
        ("A: 2 at 0405\nB: 2 at 0405", "already has a tank"),
    ],
)
def test_bad_deployments(text, cause):
    answer = GAME.read(at_setup(), (), text).answers[-1]
    assert cause in answer.refused
    assert not GAME.read(at_setup(), (), answer.suggestion or answer.example).any_refused


def test_a_deployment_must_add_up():
    view = at_setup()
    draft = GAME.read(view, (), "A: 20 at 0411 in line").draft
    assert "Place 4 more" in GAME.review(view, draft).blocker
    draft = GAME.read(view, draft, "B: 5 at 0111 box").draft
    assert "placed 25" in GAME.review(view, draft).blocker
    assert not GAME.review(view, GAME.read(view, draft, "remove B\nC: four tanks at 0111").draft).blocker


def test_a_typed_deployment_can_replace_a_ready_made_one():
    view = at_setup()
    reading = GAME.read(
        view, GAME.read(view, (), "balanced").draft, "A: 14 at 0611\nB: 4 at 0305\nC: 3 at 0317"
    )
    assert not reading.any_refused and not GAME.review(view, reading.draft).blocker


@pytest.mark.parametrize("joint", [" ", "\n"])
@pytest.mark.parametrize(
    "caveat",
    ["don't shoot", "without firing", "hold fire", "unless outnumbered", "if it is safe"],
)
def test_a_caveat_refuses_its_order_even_from_the_next_line(joint, caveat):
    orders, refused = read(f"A: 0804{joint}{caveat}")
    assert not orders and len(refused) == 1


@pytest.mark.parametrize(
    ("text", "target", "combat"),
    [
        ("A: hold, fire at will", None, "engage_at_will"),
        ("A: stop, and return fire", None, "return_fire"),
        ("A: stop and return fire", 804, "halt_and_return_fire"),
    ],
)
def test_a_comma_after_stop_or_hold_makes_it_the_target(text, target, combat):
    assert read(text, GAME.read(VIEW, (), "A: 0804").draft) == ({"A": Order(target, combat=combat)}, [])


@pytest.mark.parametrize(("scenario", "place"), [("king-of-the-hill", "hill"), ("one-flag", "flag")])
def test_a_named_place_under_a_crater_is_refused(scenario, place):
    case = {"scenario": scenario, "craters": ["1611"], "blue": {"A": ["1411"]}, "red": {"A": ["3101"]}}
    (turn,) = GAME.adjudicate(case | {"turn": [{"blue": f"A: {place}"}]}).result["turns"]
    assert "1611 is a crater" in turn["refused"][0]["reason"] and turn["hexes"]["blue"]["A"] == ["1411"]
