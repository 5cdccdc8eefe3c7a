"""The examples in the docs work."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.adjudicate import judge
from bot.games import CATALOG
from bot.host.core.keywords import take_apart
from engine import selfplay
from engine.dice import KeyedDice
from engine.fortress.components import CARDS
from engine.fortress.wording import card_text
from engine.protocol import SCENARIO_FILE, SettingError
from engine.text import slug
from tests.orders.scoring import play

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_foxtrot_orders():
    rules = CATALOG["foxtrot"].rules
    state = rules.start(rules.settle({}, KeyedDice.seeded(0)), None)
    view = rules.view(state, "blue")
    reading = rules.read(view, (), blocks("foxtrot-orders.md", "setup")[0])
    assert not reading.any_refused and not rules.review(view, reading.draft).blocker
    drafts = {side: rules.read(rules.view(state, side), (), "pincer").draft for side in ("blue", "red")}
    view = rules.view(rules.resolve(state, drafts, None, None).state, "blue")
    assert not rules.read(view, (), blocks("foxtrot-orders.md", "orders")[0]).any_refused
    refused = re.findall(
        r"^\| `((?:A|all).*?)` \|", (DOCS / "foxtrot-orders.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    assert refused and all(rules.read(view, (), order).draft == () for order in refused)


@pytest.mark.parametrize("case", blocks("case-files.md", "toml"), ids=len)
def test_case_files(tmp_path, case):
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    assert "[expect" in case and judge(tmp_path / "case.toml", CATALOG).surprises == []


@pytest.mark.parametrize("text", blocks("scenarios.md", "toml"), ids=len)
@pytest.mark.parametrize(("blue", "red"), [("recruit", "veteran"), ("veteran", "recruit")])
def test_scenario_files_can_be_played_out(text, blue, red):
    levels = {"blue": blue, "red": red}
    *_, last = selfplay.steps(CATALOG["foxtrot"].players, {SCENARIO_FILE: text}, levels, "docs")
    assert last.state.outcome and f'title = "{last.state.definition.title}"' in text


def test_a_scenarios_orders():
    scenario, (orders,) = tomllib.loads(blocks("scenarios.md", "toml")[0]), blocks("scenarios.md", "orders")
    case = {
        "scenario": scenario,
        "setup": {"blue": "balanced", "red": "balanced"},
        "turn": [{"blue": orders}],
    }
    given = CATALOG["foxtrot"].rules.adjudicate(case).result["turns"][0]["orders"]["blue"]
    assert (given["A"]["target"], given["B"]["target"]) == ("2011", "2009")


def test_a_faulty_scenario():
    (text,), (faults,) = blocks("scenarios.md", "faulty"), blocks("scenarios.md", "faults")
    with pytest.raises(SettingError) as refusal:
        CATALOG["foxtrot"].rules.settle({SCENARIO_FILE: text}, KeyedDice.seeded(0))
    assert str(refusal.value).splitlines()[1:] == faults.splitlines()


def test_fortress_orders():
    page = (DOCS / "fortress-orders.md").read_text(encoding="utf-8")
    steps = [{side: text} for side, text in re.findall(r"```(government|rebel)\n(.*?)```", page, re.DOTALL)]
    results = CATALOG["fortress"].rules.adjudicate({"step": steps}).result["steps"]
    assert [(step["refused"], step["blocked"]) for step in results] == [([], None)] * 4


def test_foxtrots_amendments():
    draft = play("hill", blocks("foxtrot-orders.md", "orders")[2])[0]
    for line in blocks("foxtrot-orders.md", "amendments")[0].splitlines():
        draft, _, answers, _ = play("hill", line, draft)
        assert not any(answer.refused for answer in answers), line
    meant = play(
        "hill", "A 1005 then hill; B 1306 then hill; D 0711 then 1012 then 1309 box; E 1306 then hill"
    )[0]
    assert sorted(draft) == sorted(meant)


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        (0, "remove 5, 7"),
        (
            1,
            "remove 5, 7; attack Pueblo with 1 infantry from Denver; then move 1 infantry from Denver to Pueblo",
        ),
        (2, "remove 6; move 1 helicopter from Memphis to Dallas"),
        (3, "remove 2; reinforce 1 blue infantry in San Francisco"),
    ],
)
def test_fortresss_amendments(row, meant):
    page = (DOCS / "fortress-orders.md").read_text(encoding="utf-8")
    *earlier, last = re.findall(r"```(government|rebel)\n(.*?)```", page, re.DOTALL)
    rules, dice = CATALOG["fortress"].rules, KeyedDice.seeded(0)
    state = rules.start(rules.settle({}, dice), dice)
    for side, text in earlier:
        state = rules.resolve(
            state, {side: rules.read(rules.view(state, side), (), text).draft}, dice, dice
        ).state
    view = rules.view(state, "government")
    saved = rules.read(view, (), last[1]).draft
    typed = re.findall(r"(?m)^\| `(.+?)` \|", page.partition("## Changing your orders")[2])[row]
    assert rules.read(view, saved, typed).draft == rules.read(view, saved, meant).draft != saved


def test_the_rules_page_lists_the_deck_as_it_is():
    page = (DOCS / "fortress-rules.md").read_text(encoding="utf-8")
    assert all(f"| {n} {card.title} | {card_text(card, 'rebel')} |" in page for n, card in CARDS.items())


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
def test_umpires_edits(game):
    hosted, dice = CATALOG[game], KeyedDice.seeded(0)
    rules = hosted.rules
    state = rules.start(rules.settle({}, dice), dice)
    while not rules.phase(rules.view(state, None)).turn:
        views = {side.key: rules.view(state, side.key) for side in rules.about.sides}
        drafts = {side: rules.read(view, (), rules.recruit(view)).draft for side, view in views.items()}
        state = rules.resolve(state, drafts, dice, dice).state
    (text,) = blocks("umpiring.md", f"{game}-edit")
    assert len(hosted.umpiring.edit(state, text, dice).changes) == text.count(";") + text.count("\n")


def test_odds():
    for game, fight in zip(
        ("foxtrot", "fortress"), blocks("playing.md", "odds")[0].splitlines(), strict=True
    ):
        assert "%" in CATALOG[game].aids.odds(fight)


def refusals(game, case):
    played = CATALOG[game].rules.adjudicate(case).result
    return [refusal for step in played.get("turns") or played["steps"] for refusal in step["refused"]]


def test_the_readmes_orders():
    (orders,), (government,) = (blocks("../README.md", language) for language in ("orders", "government"))
    (_, text), last = take_apart(orders).parts
    setup = {"blue": "balanced", "red": "balanced"}
    assert last[0] == "ready"
    assert not refusals("foxtrot", {"scenario": "king-of-the-hill", "setup": setup, "turn": [{"blue": text}]})
    units = {
        "government": {"Pueblo": "2 hovertanks", "Dallas": "1 bomber"},
        "rebel": {"Denver": "1 partisan"},
    }
    assert not refusals(
        "fortress", units | {"position": {"side": "government"}, "step": [{"government": government}]}
    )


def test_each_row_of_foxtrots_word_table_means_one_thing():
    page = (DOCS / "foxtrot-orders.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\|[^|`]*\| (`.*)", page)
    assert len(rows) == 11
    for row in rows:
        written, other = (re.findall(r"`(.+?)`", cell) for cell in row.split(" | "))
        meanings = [
            [
                play("flag", f"A: {word}", ("A: 1005 strategic box return fire",))[0]
                + play("flag", f"A: {word}")[0]
                for word in words
            ]
            for words in (written, other)
        ]
        assert all(meaning in meanings[0] for meaning in meanings[1]), row


def test_links_lead_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
            assert target.exists() and (not anchor or anchor in map(slug, headings)), (
                page.name,
                path,
                anchor,
            )
