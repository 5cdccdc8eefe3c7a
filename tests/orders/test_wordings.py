"""Rarer words, spoken hexes and sign-offs. No corpus has these lines."""

import pytest

from bot.host.core.keywords import take_apart
from engine.fortress.parser.vocabulary import LEXICON as FORTRESS_WORDS
from engine.foxtrot.parser.dictation import with_hexes_in_figures
from engine.foxtrot.parser.words import LEXICON as FOXTROT_WORDS
from engine.parsing.lexicon import synonyms_in
from tests.orders.positions import position
from tests.orders.scoring import assert_understood, play


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("hill", "E trundles to 1109", "E 1109"),
        ("hill", "C to the hill, going round by 1216", "C hill via 1216"),
        ("government", "Red 4: bomber 2, mobile 1", "reinforce 2 bombers, 1 mobile in Red 4"),
        ("government", "the soldier in Denver to Casper", "move 1 infantry from Denver to Casper"),
        ("government", "land two foot in Red 4", "reinforce 2 infantry in Red 4"),
        ("hill", "E is galloping to 1208", "E 1208 strategic"),
        ("hill", "E 1208 at 8 hexes a turn", "E 1208 strategic"),
        ("hill", "E-0909-1210", "E 0909 then 1210"),
        ("hill", "(a) C to 1115\n(b) E to 0909", "C 1115; E 0909"),
        ("hill", "A and E to 1308, the former in box, the latter in column", "A 1308 box; E 1308 column"),
        ("hill", "D 0611. A 1206 and C 1214, each in box", "D 0611; A 1206 box; C 1214 box"),
        ("hill", "all, with the exception of B, form column", "all except B column"),
        ("hill", "make e a column", "E column"),
        ("hill", "E follows to 1009", "E 1009"),
        ("hill", "C advance 2 hexes to the south", "C south 2"),
        ("flag", "B to the enemy cp, then return", "B enemy cp then own cp"),
        ("deploy", "5 in a box at 0405, call them C", "C: 5 at 0405 in box"),
        ("deploy", "B: 0503 through 0505", "B: 0503 0504 0505"),
        ("deploy", "B gets ten at oh five twelve", "B: 10 at 0512"),
        ("rebel", "omaha guy 2 wichita", "move Omaha to Wichita"),
        ("rebel", "Of the two in Phoenix, 1 goes to Tucson", "move 1 partisan from Phoenix to Tucson"),
        ("rebel", "a) play 5\nb) strike", "play 5; strike"),
        ("rebel", "22 then strike", "play 22; strike"),
        ("rebel", "strike. Keeping all my cards", "strike"),
        (
            "government",
            "San Antonio is attacked from Dallas, max firepower",
            "attack San Antonio from Dallas, max firepower",
        ),
        (
            "government",
            "attack Memphis from St Louis and a bomber",
            "attack Memphis with all from STL and 1 bomber from DET",
        ),
        ("government", "The Denver garrison, infantry and tank, to Aspen", "move all from Denver to Aspen"),
        ("government", "buy 3 mobile and put them in Y2", "reinforce 3 mobile in Y2"),
        ("second", "Just the one infantry from Phoenix to San Diego", "just 1 from Phoenix to San Diego"),
        (
            "set-up",
            "Denver and Miami each get 1 mobile and 1 bomber",
            "1 mobile, 1 bomber in Denver; 1 mobile, 1 bomber in Miami",
        ),
    ],
)
def test_understood(where, typed, meant):
    assert_understood(where, typed, meant)


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("hill", "E 1208 at 6 hexes a turn"),
        ("hill", "E lay a minefield at 1009"),
        ("hill", "send the other one to 1109"),
        ("hill", "A retreat from the hill"),
        ("hill", "B get off the hill"),
        ("hill", "B go past the hill"),
        ("hill", "A to the other side of the hill"),
        ("hill", "A pivot north"),
        ("rebel", "abandon the attack on Los Angeles"),
        ("rebel", "table the attack on LA"),
        ("government", "draw 1 blue infantry from Chicago"),
        ("rebel", "play the one I like"),
    ],
)
def test_nothing_is_saved_on_a_guess(where, typed):
    draft, _, answers, _ = play(where, typed)
    assert draft == position(where)[2] and any(answer.refused for answer in answers)


def test_a_command_post_that_the_scenario_lacks_is_offered_as_a_hex():
    (question,) = play("hill", "E back to base")[2]
    assert [option.text for option in question.options] == ["E: 0311"]


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("one six zero five", "1605"),
        ("sixteen oh five", "1605"),
        ("Twenty-six eleven", "2611"),
        ("at four oh five", "at 0405"),
        ("two nineteen fourteen", "two 1914"),
        ("twenty four tanks", "twenty four tanks"),
        ("ten in a line", "ten in a line"),
    ],
)
def test_a_spoken_hex(spoken, written):
    assert with_hexes_in_figures(spoken) == written


@pytest.mark.parametrize(("game", "lexicon"), [("foxtrot", FOXTROT_WORDS), ("fortress", FORTRESS_WORDS)])
def test_every_synonym_stands_for_words_that_the_game_has(game, lexicon):
    synonyms = synonyms_in("engine.parsing") | synonyms_in(f"engine.{game}.parser")
    for usual in set(synonyms.values()):
        words = lexicon.words(" ".join(usual))
        assert not any(word.misspelt or (word.kind == "unknown" and word.text[1:]) for word in words), usual


def test_no_slip_is_taken_for_a_synonym():
    assert [word.kind for word in FOXTROT_WORDS.words("trundle trundel trumdle")] == ["go", "go", "unknown"]


@pytest.mark.parametrize(
    "sign_off",
    [
        "My orders are complete.",
        "Please resolve the turn",
        "Consider this final",
        "I have nothing further",
        "All set",
    ],
)
def test_a_sign_off_is_a_ready_and_leaves_nothing_behind(sign_off):
    assert take_apart(f"A hill. {sign_off}").parts == (("orders", "A hill."), ("ready", ""))


@pytest.mark.parametrize(
    "typed",
    [
        "don't resolve the turn",
        "Ping me before you close the turn.",
        "I will say when my orders are complete.",
        "is that move final?",
        "A 1208, all set to strategic",
        "make the hill my final target",
        "A to 1611 by eot",
        "A hill, I'll do B later and then submit my turn",
        "A hill. None of these are final",
        "As soon as the move is complete, face north",
        "That completes my moves. Attacks coming next",
        "Deployment completed, attacks to follow",
        "C wait at 0816, ready to proceed",
        "sorry, I wasn't ready",
        "A hill, yall aint ready",
        "A hill. Tell me when you're ready",
        "A hill. Lunch's ready",
        "A hill, and get C ready",
        "attack Boston. Attacks done",
        "I need a minute before I'm done",
    ],
)
def test_speaking_of_finishing_is_not_a_ready(typed):
    assert not take_apart(typed).has("ready")


@pytest.mark.parametrize("typed", ["A hill, were done", "A hill. Finally done", "stay ready until contact"])
def test_a_sign_off_that_only_resembles_such_talk_still_counts(typed):
    assert take_apart(typed).parts[-1][0] in ("ready", "stay-ready")


def test_a_line_is_searched_for_only_a_few_sign_offs():
    (_, left), ready = take_apart("done " * 50).parts
    assert ready == ("ready", "") and left.count("done") == 46
