"""A question gets the answer to what it asked, and saves nothing."""

import re

import pytest

from engine.dice import KeyedDice
from engine.parsing.faq import Faq
from tests.orders.positions import FORTRESS, FOXTROT, position
from tests.orders.scoring import play


@pytest.mark.parametrize(
    ("where", "asked", "answer"),
    [
        ("hill", "does it score if I only drive across the hill", "Passing over does not count"),
        ("hill", "wait am i red or blue", "You are **Blue**"),
        ("flag", "which side is mine?", "You are **Red**"),
        ("hill", "is 1408 a crater?", "1408 is a crater."),
        ("hill", "is 1811 safe?", "An enemy could fire on it"),
        ("hill", "can 1110 see 1112?", "2 hexes apart, with a crater between them"),
        ("hill", "how far can they shoot", "up to 4 hexes"),
        ("hill", "Can evading tanks be destroyed?", "can still be destroyed"),
        ("hill", "has Jo sent hers yet?", "who is ready"),
        ("hill", "can B reach the hill?", "If you ordered it"),
        (
            "flag",
            "If the tank that got there dies, does the platoon keep the flag?",
            "while it has a tank left",
        ),
        ("flag", "where even is their flag", "0311"),
        ("deploy", "which preset is best for a first game", "`balanced` is the simplest"),
        ("deploy", "will he see where I put them?", "secret until both are ready"),
        ("deploy", "must I use all five platoons", "any size"),
        ("rebel", "If I walk out of Seattle do I keep it?", "stays yours"),
        ("rebel", "can hidden partisans take a city?", "neither take nor defend"),
        ("rebel", "what's in the dead pile?", "2 hovertanks, 1 helicopter"),
        ("rebel", "which ones are the oil territories", "Bakersfield"),
        ("rebel", "what does 28 do?", "Sand in the Fuel"),
        ("government", "does max firepower give her a card even if I win?", "whoever wins"),
        ("government", "whats next to New Orleans", "It borders Birmingham"),
        ("government", "how many reinforcements do I get", "8 more units"),
        ("second", "do I get Boston if nobody moves in?", "does not take it"),
        ("second", "is advance after combat mandatory?", "does not take it"),
        ("rebel", "Say cards remaining in my hand", "Your cards"),
        ("uprising", "am i winning", "cities"),
        ("government", "how do i get more guys", "8 more units"),
        ("deploy-saved", "is that all 24?", "exactly 24 tanks, and have placed 24"),
        ("deploy", "why won't it let me ready up?", "have placed 0"),
        ("hill", "does facing give a bonus?", "no bonus"),
        ("uprising", "what does Airlift let me move?", "up to 5 of your units"),
        ("uprising", "does blackout happen before the battles", "Cards and reinforcements come first"),
        ("set-up", "whats left to place", "Still to place: 8 infantry"),
        ("set-up", "does it have to be exactly two in each place?", "Exactly two"),
    ],
)
def test_a_question_is_answered(where, asked, answer):
    draft, _, answers, (reply,) = play(where, asked)
    assert answer in reply.text and not answers and draft == position(where)[2]


@pytest.mark.parametrize("where", ["hill", "deploy", "government"])
def test_a_question_about_something_else_is_chat(where):
    game, view, _ = position(where)
    reading = game.read(view, (), "who took my sandwich?")
    assert reading.chat and not (reading.replies or reading.answers)


def test_an_answer_follows_the_rules_of_the_game_in_hand():
    def answer(scenario):
        state = FOXTROT.start(FOXTROT.settle({"scenario": scenario}, KeyedDice.seeded(0)), None)
        state.turn = 1
        return (
            FOXTROT.read(FOXTROT.view(state, "blue"), (), "what if the flag's carrier dies?").replies[0].text
        )

    assert "stays there" in answer("one-flag") and "keeps the flag" in answer("capture-the-flag")


@pytest.mark.parametrize(("game", "package"), [(FOXTROT, "foxtrot"), (FORTRESS, "fortress")])
def test_every_rule_that_an_answer_cites_exists(game, package):
    answers = " ".join(entry.answer for entry in Faq(f"engine.{package}.parser").entries)
    cited = set(re.findall(r"rule (\d+\.\d+)", answers))
    assert cited and cited <= {number for chapter in game.about.rulebook for number in chapter.entries}
