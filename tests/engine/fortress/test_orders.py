import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import KeyedDice
from engine.fortress.aids.aids import FortressAids
from engine.fortress.case_position import Start, starting_state
from engine.fortress.components import CARDS, KINDS
from engine.fortress.deployments import READY_MADE
from engine.fortress.game import Fortress
from engine.fortress.state import SIDES, Options

GAME = Fortress()
UNITS = {
    "government": {
        "Pueblo": "2 hovertanks, 1 infantry",
        "Dallas": "1 bomber, 2 infantry",
        "Casper": "1 infantry",
        "Reno": "1 mobile",
        "Midland": "1 mobile",
        "Y1": "1 infantry",
    },
    "rebel": {
        "Denver": "2 partisans, 1 infantry",
        "Boise": "2 partisans, 1 mobile",
        "Bismarck": "1 infantry",
    },
}


def view(side="government", acting=None, **start):
    state = starting_state(Options(), Start(side=acting or side, **start), UNITS, KeyedDice.seeded(0))
    return GAME.view(state, side)


def read(text, draft=(), seen=None):
    reading = GAME.read(seen or view(), draft, text)
    return list(reading.draft), [answer for answer in reading.answers if answer.refused]


ATTACK = "attack Denver with 2 hovertanks from Pueblo"
MOVE = "move 1 bomber from Dallas to Houston"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (ATTACK, ATTACK),
        ("ATK den w/ two tanks from pue", ATTACK),
        ("• **Attack “Denver”** with hovertanks", ATTACK),
        ("attack Denver with\n2 hovertanks\nfrom Pueblo.", ATTACK),
        ("2 tanks from Pueblo attack Denver", ATTACK),
        ("move 2 hovertanks Pueblo to Denver", ATTACK),
        ("attack Denver:\n- 2 hovertanks from Pueblo", ATTACK),
        ("bomb Denver", "attack Denver with 1 bomber from Dallas"),
        (f"{ATTACK}, max firepower", f"{ATTACK}, maximum firepower"),
        ("move 1 bomber Dallas to Houston", MOVE),
        ("1 bomber DAL → HOU", MOVE),
        ("fly the bomber to hous", MOVE),
        ("```\nmove bomber dal hou\n```", MOVE),
        ("move to Houston 1 bomber from Dallas", MOVE),
        ("reinforce Y2 with 2 inf and a heli", "reinforce 2 infantry, 1 helicopter in Yellow 2"),
        ("Blue 3: 2 tanks", "reinforce 2 hovertanks in Blue 3"),
        ("reinforce 2 blue in saint louis", "reinforce 2 blue infantry in St. Louis"),
        ("hit helis, then tanks first", "target helicopters, hovertanks first"),
    ],
)
def test_ways_of_typing_an_order(text, meant):
    assert read(text) == ([meant], [])


def test_orders_run_together_on_one_line():
    assert read(f"{ATTACK}; {MOVE} and then move 1 infantry Dallas to Tulsa") == (
        [ATTACK, MOVE, "then move 1 infantry from Dallas to Tulsa"],
        [],
    )


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("move all except infantry from Dallas to Tulsa", "no unit to order"),
        ("move 3 infantry Dallas to Tulsa", "only 2"),
        ("move 1 helicopter Dallas to Tulsa", "no helicopters in Dallas"),
        ("move 1 infantry Dallas to Miami", "(rule 6.2)"),
        ("move 1 infantry from Dallas", "Which do you mean"),
        ("move 1 infantry to Aspen", "Say from where"),
        ("move 1 infantry Dallas to Tulsa to Wichita", "two destinations"),
        ("attack Tulsa", "already hold"),
        ("move 2 infantry from Dallas to Tulsa and Abilene", "two destinations"),
        ("reinforce 2 blue in Houston and Miami", "Which do you mean"),
        ("reinforce 1 covert special ops in Y1", "arrive open"),
        ("play 4", "not in your hand"),
        ("remove 9", "no line 9"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause_and_costs_nothing_else(bad, cause):
    draft, (refusal,) = read(f"{ATTACK}\n{bad}\n{MOVE}")
    assert draft == [ATTACK, MOVE]
    assert cause in refusal.refused and (refusal.suggestion or refusal.example)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "move 1 partisan Boise to Elko and then\nmove 2 partisans Denver to Aspen",
            ["move 1 partisan from Boise to Elko", "then move 2 partisans from Denver to Aspen"],
        ),
        ("play 8\nin Tulsa", ["play 8 Bayou Militia: place 4 partisans in Tulsa"]),
        (
            "play 25:\n1 infantry in Dallas",
            ["play 25 Blackout: destroy 1 infantry in Dallas"],
        ),
    ],
)
def test_line_breaks_fall_where_the_writer_meant(text, meant):
    assert read(text, seen=view("rebel", rebel_hand=[8, 25])) == (meant, [])


def test_line_numbers_hold_for_a_whole_message():
    draft, _ = read(f"target mobile first\n{ATTACK}\n{MOVE}")
    assert read("remove 1\nremove 2", tuple(draft)) == ([MOVE], [])


def test_a_count_at_the_end_of_a_line_belongs_to_that_line():
    _, questions = read("Boise to Elko 1\nDenver to Aspen 2", seen=view("rebel"))  # both stacks are mixed
    assert [question.suggestion for question in questions] == [
        "move 1 partisan from Boise to Elko",
        "move 2 partisans from Denver to Aspen",
    ]


def test_answers_say_what_the_wording_does_not():
    seen = view("rebel", rebel_hand=[9])
    answers = GAME.read(
        seen,
        (),
        "play 9\ngo covert in Denver\nmove 1 partisan Denver to Pueblo\ntake Aspen with 1 partisan from Denver",
    ).answers
    assert "2 of 4" in answers[0].understood and "captures nothing" in answers[2].understood
    assert answers[3].refused


def test_slips_are_mended_and_named():
    (answer,) = GAME.read(view(), (), "Atack Denvr with 2 hovertanks from Peublo").answers
    assert answer.understood.startswith(ATTACK) and "`Peublo` as pueblo" in answer.understood
    assert read("mvoe 1 infantry Dalas to San Antonoi") == (
        ["move 1 infantry from Dallas to San Antonio"],
        [],
    )


@pytest.mark.parametrize("text", ["good luck", "don't attack Denver", "should I attack Denver?"])
def test_chat_a_denial_and_a_question_order_nothing(text):
    assert read(text) == ([], [])


def test_orders_can_come_in_any_order_but_cannot_spoil_each_other():
    seen = view("rebel")
    draft, _ = read("move 2 partisans from Boise to Elko", seen=seen)
    draft, _ = read("go covert in Boise", tuple(draft), seen)
    assert (
        GAME.review(seen, tuple(draft)).lines[0].startswith("(1) move 2 covert partisans from Boise to Elko")
    )
    draft, _ = read("attack Pueblo with 2 partisans from Denver", seen=seen)
    assert "spoil line 1" in read("go covert in Denver", tuple(draft), seen)[1][0].refused
    draft, _ = read("reinforce 1 mobile in B6\nmove 1 mobile from B6 to Houston")
    assert "spoil line 2" in read("remove 1", tuple(draft))[1][0].refused
    assert read("remove 1, 2", tuple(draft)) == ([], [])


def test_out_of_turn_only_standing_orders_are_for_this_step():
    seen = view(acting="rebel")
    draft, refused = read(f"{MOVE}\nretreat toward Dallas\nretreat toward Miami", seen=seen)
    assert (draft, refused) == ([MOVE, "retreat toward Miami"], [])
    assert FortressAids(GAME).for_this_step(seen, tuple(draft)) == ("retreat toward Miami",)


@pytest.mark.parametrize(
    ("side", "card"), [(s, c) for s in SIDES for c in CARDS if s != "rebel" or not CARDS[c].airlift]
)
def test_every_card_has_a_sensible_play_that_reads_back(side, card):
    cities = ["Detroit", "Buffalo", "Chicago", "Minneapolis"] * (side == "rebel")
    seen = view(side, dead=dict.fromkeys(KINDS, 5), rebel_holds=cities, **{f"{side}_hand": [card]})
    draft, refused = read(f"play {CARDS[card].title}", seen=seen)
    assert refused == [] and read(draft[0], seen=seen) == (draft, [])


@pytest.mark.parametrize("government", READY_MADE["government"])
@pytest.mark.parametrize("rebel", READY_MADE["rebel"])
def test_ready_made_deployments_are_complete(government, rebel):
    dice = KeyedDice.seeded(0)
    state = GAME.start(GAME.settle({}, dice), dice)
    for side, name in zip(SIDES, (government, rebel), strict=True):
        reading = GAME.read(GAME.view(state, side), (), f"use the {name} deployment")
        assert not reading.any_refused and not GAME.review(GAME.view(state, side), reading.draft).blocker
        state = GAME.resolve(state, {side: reading.draft}, dice, dice).state
    assert [len(state.position.units_of(side)) for side in SIDES] == [28, 10]


WORDS = (
    "move attack hunt play place strike remove go covert open all 0 "
    "1 2 8 29 999 infantry partisans blue Denver Pueblo"
)
WORDS += " Boise Y1 from to in via using then destroy airlift firepower target retreat defend never colour red \n ,"


@given(
    st.one_of(st.text(max_size=100), st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join))
)
def test_any_text_is_answered_and_its_draft_reads_back_unchanged(text):
    for seen in (view(government_hand=[29]), view("rebel", rebel_hand=[2, 8, 25])):
        reading = GAME.read(seen, (), text)
        assert all(bool(answer.understood) != bool(answer.refused) for answer in reading.answers)
        assert GAME.read(seen, (), "\n".join(reading.draft)).draft == reading.draft


def test_a_bare_attack_on_empty_ground_takes_the_units_that_border_it():
    units = {
        "government": {"Wichita": "1 helicopter", "Houston": "1 bomber"},
        "rebel": {"Boise": "1 partisan"},
    }
    state = starting_state(
        Options(), Start(side="government", rebel_holds=["Pueblo"]), units, KeyedDice.seeded(0)
    )
    assert read("attack Pueblo", seen=GAME.view(state, "government")) == (
        ["move 1 helicopter from Wichita to Pueblo"],
        [],
    )


def test_a_card_that_places_fewer_than_it_could_says_so():
    (answer,) = GAME.read(view("rebel", rebel_hand=[8]), (), "play 8: 3 partisans in Tulsa").answers
    assert "3 of 4: the rest are not available, or were given no place" in answer.understood


def test_a_cards_refusal_gives_its_real_limit():
    _, (refusal,) = read("play 26: destroy 1 bomber in Dallas", seen=view("rebel", rebel_hand=[26]))
    assert "It says: Destroy" in refusal.refused and "covert" not in refusal.refused


def test_orders_past_the_limit_of_a_message_are_refused_once():
    draft, (refusal,) = read("target tanks\n" * 150 + f"{MOVE}\n" * 50)
    assert len(draft) == 1 and "I read 150 orders in a message" in refusal.refused and refusal.typed == MOVE


@pytest.mark.parametrize(("typed", "place"), [("new orl", "New Orleans"), ("San Ant", "San Antonio")])
def test_the_start_of_a_two_word_name_is_enough(typed, place):
    assert read(f"move bomber dal to {typed} thx") == ([f"move 1 bomber from Dallas to {place}"], [])


def test_a_change_of_mode_says_which_earlier_lines_it_alters():
    seen = view("rebel")
    draft, _ = read("move 2 partisans from Boise to Elko\nmove 1 infantry from Bismarck to Fargo", seen=seen)
    (answer,) = GAME.read(seen, tuple(draft), "go covert in Boise").answers
    assert "changes line 1" in answer.understood and "captures nothing" in answer.understood
    assert "line 2" not in answer.understood
    assert "changes" not in GAME.read(seen, tuple(draft), "go covert in Denver").answers[0].understood


def test_a_line_may_come_before_the_one_it_needs_only_in_the_same_message():
    later = "then move 1 hovertank from Pueblo to Denver"
    assert read(f"{later}\n{ATTACK}") == ([ATTACK, later], [])
    assert read(later)[0] == []
