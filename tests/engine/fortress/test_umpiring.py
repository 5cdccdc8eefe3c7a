import msgspec
import pytest

from engine.dice import KeyedDice
from engine.fortress.components import CARDS
from engine.fortress.drafts import plan_for
from engine.fortress.ending import finish_turn
from engine.fortress.events import Captured, Lost
from engine.fortress.umpiring import FortressUmpiring
from engine.umpiring import EditError
from tools.random_fortress import GAME, check, random_game

UMPIRE = FortressUmpiring(GAME)
CARD_DICE = "cards"


def public(state):
    return msgspec.json.decode(msgspec.json.encode(GAME.view(state, None)))


@pytest.fixture(scope="module")
def played():
    return [(seed, number, *step) for seed in (1, 2) for number, step in enumerate(random_game(seed, 4))]


@pytest.fixture(scope="module")
def state():
    state = GAME.start(GAME.settle({}, None), KeyedDice.seeded(0))
    for side in ("government", "rebel"):
        draft = UMPIRE.missed_orders(GAME.view(state, side), ())
        state = GAME.resolve(state, {side: draft}, None, KeyedDice.seeded(0)).state
    return edited(state, "add government 2 infantry in Fargo; add rebel 2 partisans in Seattle").state


def edited(state, text):
    return UMPIRE.edit(state, text, KeyedDice.seeded(CARD_DICE))


def test_the_public_events_show_every_die_and_account_for_every_piece(played):
    rolled = 0
    for seed, number, before, _, result in played:
        dice = KeyedDice.seeded(f"{seed} {number}")
        for stream, sides, die in UMPIRE.rolls(result.events):
            assert dice.roll(sides, stream) == die
            rolled += 1
        after = public(result.state)
        assert UMPIRE.follows(public(before), result.events, after)
        after["position"]["units"].pop()
        assert not UMPIRE.follows(public(before), result.events, after)
    assert rolled > 20


def test_a_missed_second_movement_enters_and_withdraws_even_from_a_cleared_draft(played):
    captures = 0
    for *_, result in played:
        view = GAME.view(result.state, result.state.position.side)
        if view.position.stage == "second":
            drafted, missed = (
                finish_turn(plan_for(view, draft))
                for draft in (GAME.opening_draft(view), UMPIRE.missed_orders(view, ()))
            )
            assert {e for e in drafted if isinstance(e, Captured)} <= set(missed)
            assert {e for e in missed if isinstance(e, Lost) and e.why == "stranded"} <= set(drafted)
            captures += sum(isinstance(event, Captured) for event in missed)
    assert captures


def test_a_missed_set_up_keeps_standing_orders_and_an_overstacked_turn_is_cut_short(state):
    view = GAME.view(GAME.start(GAME.settle({}, None), KeyedDice.seeded(0)), "government")
    draft = UMPIRE.missed_orders(
        view, GAME.read(view, (), "place 2 infantry in Denver\ntarget mobile first").draft
    )
    assert not GAME.review(view, draft).blocker and any("mobile first" in line for line in draft)
    view = GAME.view(
        edited(state, "add rebel 3 partisans in Seattle; add rebel 1 partisan in Portland").state, "rebel"
    )
    draft = GAME.read(view, (), "strike\nmove 1 partisan from Portland to Seattle").draft
    assert GAME.review(view, draft).blocker and UMPIRE.missed_orders(view, draft) == draft[:1]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Add Rebel 2 covert partisans to Fargo", "add rebel 2 covert partisans in Fargo"),
        ("add 1 bomber for the govt in Y1.", "add government 1 bomber in Yellow 1"),
        ("remove the government’s infantry from Fargo", "remove government 1 infantry from Fargo"),
        ("move rebel two partisans Seattle Portland", "move rebel 2 partisans from Seattle to Portland"),
        ("move rebel partisan to Portland from Seattle", "move rebel 1 partisan from Seattle to Portland"),
        ("control Portland: rebels", "control Portland rebel"),
        ("deal government 2 cards", "deal government 2"),
        ("discard rebel 1", "discard rebel 1"),
        (f"give government {CARDS[3].title}", "give government card 3"),
        ("take card 3", "take card 3"),
    ],
)
def test_an_edit_keeps_the_piece_counts_and_replays_from_its_canonical_line(state, typed, line):
    stored = msgspec.json.encode(state)
    result = edited(state, typed)
    assert [change.line for change in result.changes] == [line]
    assert msgspec.json.encode(state) == stored != msgspec.json.encode(result.state)
    assert edited(state, line).state == result.state
    result.state.position.stage = "second"  # an umpire may leave a unit out of supply
    check(state, result.state)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("add rebel 1 partisan in Fargo", "has units in Fargo"),
        ("add rebel 4 partisans in Seattle", "holds 5"),
        ("add rebel 1 partisan in Y1", "never enter"),
        ("add government 1 partisan in Fargo", "has no partisans"),
        ("add government 1 covert bomber in Fargo", "can be covert"),
        ("add government 1 special operations in Fargo", "have only 0"),
        ("add 1 infantry in Fargo", "Say whose"),
        ("add rebel 1 partisan in Seatle", "Did you mean Seattle"),
        ("remove rebel 3 partisans in Seattle", "has 2 partisans"),
        ("move rebel 1 partisan to Portland", "where from"),
        ("control Fargo rebel", "has units in Fargo"),
        ("control Y1 rebel", "only while"),
        ("give rebel card 99", "Name one card"),
        ("give rebel airlift", "never holds"),
        ("deal rebel 1; fly away", "`fly away`: Start with"),
        (";", "1 to 40 changes"),
    ],
)
def test_a_bad_edit_names_its_cause(state, typed, cause):
    with pytest.raises(EditError, match=cause):
        edited(state, typed)


def test_naming_a_card_tells_the_umpire_nothing_about_where_it_is(state):
    told = {edited(state, f"give government card {card}").changes[0].told for card in CARDS}
    assert told == {"Gave the government a chosen card."}


def test_a_reshuffle_changes_only_the_order_of_the_deck(state):
    after = UMPIRE.reshuffled(state, KeyedDice.seeded("new"))
    assert after.deck != state.deck and sorted(after.deck) == sorted(state.deck)
    assert (after.secrets, after.discards, after.position) == (state.secrets, state.discards, state.position)
