"""Reading scenario files, refusing bad ones, and playing on whatever is accepted."""

import random
import re
from pathlib import Path

import pytest

from bot.games import CATALOG
from bot.host.seating.scenarios import file_as_settings
from engine import selfplay
from engine.aids import Menu
from engine.dice import KeyedDice
from engine.foxtrot.scenario import library
from engine.protocol import SCENARIO_FILE, SettingError

FOXTROT, DICE = CATALOG["foxtrot"], KeyedDice.seeded(0)
RULES = FOXTROT.rules
CONVOY = """\
game = "foxtrot"
title = "Convoy"
about = "Red’s “old” depot – hold it."
map = "three-passes"  # a comment
turn_limit = 12
points_to_win = 8

[rules]
fog = false
range = 5

[blue]
tanks = 24
deploy = ["0101-0621"]
briefing = "Go north."

[red]
tanks = 12
deploy = ["2308-2714", "2801-3102"]

[[red.reinforcements]]
turn = 4
tanks = 8
at = "3111"

[[objective]]
kind = "hold"
name = "north depot"
at = "2511"

[[objective]]
kind = "hold"
name = "south depot"
at = "0919"
"""


def settled(text, **asked):
    return RULES.settle({SCENARIO_FILE: text, **asked}, DICE)


def faults(text):
    with pytest.raises(SettingError) as refusal:
        settled(text)
    return str(refusal.value).splitlines()[1:]


def on_turn_one(text, **asked):
    return next(
        selfplay.steps(
            FOXTROT.players, {SCENARIO_FILE: text, **asked}, dict.fromkeys(("blue", "red"), "recruit"), ""
        )
    ).state


@pytest.mark.parametrize(
    "saved",
    [
        CONVOY.encode("utf-8-sig"),
        CONVOY.encode("utf-16"),
        CONVOY.replace("\n", "\r\n").encode("cp1252"),
        CONVOY.replace("\n", "\r").encode(),
        f"```toml\n{CONVOY}```".encode(),
        re.sub(r'"([^"\n]*)"', r"“\1”", CONVOY).encode(),
        CONVOY.replace('"', "'").encode(),
        CONVOY.replace('"', "").encode(),
        CONVOY.replace(" = ", "\xa0=\xa0").replace("0101-0621", "0621 – 0101").encode(),
        re.sub(r"(?m)^(\w+) =", lambda key: f"  {key[1].replace('_', ' ').title()}:", CONVOY).encode(),
        CONVOY.replace("[[objective]]", "[Objectives]")
        .replace("false", "No")
        .replace("= 12", '= "12"')
        .encode(),
        CONVOY.replace(
            '["2308-2714", "2801-3102"]', '[\n  "2308-2714", # the depot\n  "2801-3102",\n]'
        ).encode(),
    ],
    ids=range(12),
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert RULES.settle(file_as_settings(saved), DICE) == settled(CONVOY)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('title = "Convoy"\n', "", "`title`: is missing"),
        (
            "three-passes",
            "three-pases",
            "Line 4, `map`: can't be `three-pases`. Did you mean `three-passes`?",
        ),
        ("range = 5", "range = 5\nsight = 4", "Line 11, `rules.sight`: must be a whole number from 5 to 30"),
        ("range = 5", "tactical = 9", "`rules.tactical`: must be a whole number from 1 to 8"),
        ("range = 5", "at_limit = 'red'", "It belongs at the top of the file"),
        ("range = 5", "range = 5\nrange = 6", "Line 11, `rules.range`: is given twice"),
        ('"Go north."', '"Go north.', "Line 15, `blue.briefing`: I can't read its value"),
        ("tanks = 12", "tanks = 33", "Line 18, `red.tanks`: gives Red 41 with its reinforcements"),
        ('"0101-0621"', '"0101-0203"', "Line 14, `blue.deploy`: has room to deploy only 6 of Blue's 24"),
        ('"0101-0621"', '"0101-2308"', "`red.deploy`: overlaps Blue's area, at 2308"),
        ('"0101-0621"', '"0101-0640"', "0640 is off the board"),
        ("turn = 4", "turn = 13", "Line 22, `red.reinforcements[1].turn`: is after the turn limit"),
        (
            '"2511"',
            '"1101"',
            "Line 29, `objective[1].at`: 1101 is a crater. The nearest hex that tanks can reach is `1",
        ),
        ('"2511"', '"red post"', "Add `post = true` under `[red]`"),
        ("south depot", "North Depot", "`objective[2].name`: is the name of another objective"),
        ("south depot", "column", "already means something else in an order"),
        ("south depot", "@everyone", "must be plain words"),
        ('"hold"\nname = "north', '"hodl"\nname = "north', "Did you mean `hold`?"),
        (
            '"hold"\nname = "north',
            '"capture"\nname = "north',
            "is where Red deploys, so it would win at once",
        ),
        ('"hold"\nname = "north', '"carry"\nside = "blue"\nname = "north', "`objective[1].to`: is missing"),
        ("points_to_win = 8", "points_to_win = 25", "12 turns give 24 points at most"),
        ("turn_limit = 12\npoints_to_win = 8", "", "scores points that are no way to win"),
        ("turn_limit = 12", "at_limit = 'red'", "`at_limit`: is no way to win without a limit"),
    ],
)
def test_each_fault_is_named_once(old, new, fault):
    (told,) = faults(CONVOY.replace(old, new))
    assert fault in told


def test_all_faults_come_together_in_the_order_of_their_lines():
    text = (
        CONVOY.replace("turn = 4", "turn = soon").replace("2511", "1101").replace("fog = false", "fog maybe")
    )
    assert [fault.partition(":")[0] for fault in faults(text)] == [
        "Line 9",
        "Line 22, `red.reinforcements[1].turn`",
        "Line 29, `objective[1].at`",
    ]


def test_an_objective_must_be_in_reach():
    rows = ["." * 25] * 17
    rows[7:10] = ["." * 11 + pattern + "." * 11 for pattern in ("OOO", "O.O", "OOO")]
    walled = (
        'title = "T"\nground = """\n'
        + "\n".join(rows)
        + '\n"""\n[[objective]]\nkind = "capture"\nname = "keep"\nat = "1309"'
    )
    assert [fault.partition(". ")[0] for fault in faults(walled)] == [
        "Line 24, `objective[1].at`: craters cut off 1309, so it is unreachable"
    ]
    assert faults(walled.replace("O.O", "O?O"))[0].startswith("Line 11, `ground`: `?` in column 13")
    far = (
        'title = "T"\nturn_limit = 3\n[[objective]]\nkind = "exit"\nside = "blue"\nedge = "east"\ncount = 30'
    )
    too_far, too_many = faults(far)
    assert "unreachable in 3 turns: it takes 4" in too_far and "more than Blue's 24 tanks" in too_many


def test_damaged_files_are_refused_or_played_and_never_crash():
    rng, lines, accepted = random.Random(1), CONVOY.splitlines(), 0
    junk = [
        "",
        "[",
        '"""',
        "x = [[1]]",
        "[blue.tanks]",
        "[[blue]]",
        "objective = 3",
        "at = {a = 1}",
        "ground = 5",
    ]
    junk += ["tanks = 1e999", "deploy = []", "post = 3111", "kind = 'exit'", "red.reinforcements.turn = 1"]
    junk += ["tanks = 0", "name = ''"]
    for _ in range(300):
        damaged = list(lines)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(lines))] = rng.choice(rng.choice([junk, lines]))
        try:
            accepted += on_turn_one("\n".join(damaged)).turn
        except SettingError as refusal:
            assert str(refusal).startswith("I can't use that scenario.\n")
    assert 10 < accepted < 280


@pytest.mark.parametrize(
    ("order", "target"),
    [
        ("A to the North Depot", "2511"),
        ("a south dpeot", "0919"),
        ("A: south depot strat", "0919"),
        ("A 2 west of the north depot", "2311"),
    ],
)
def test_objectives_are_targets(order, target):
    reading = RULES.read(RULES.view(on_turn_one(CONVOY), "blue"), (), order)
    assert reading.draft[0].split()[1] == target


def test_part_of_a_name_is_asked_about_if_two_share_it():
    (answer,) = RULES.read(RULES.view(on_turn_one(CONVOY), "blue"), (), "A to the depot").answers
    assert "Which depot?" in answer.refused and [each.text for each in answer.options][:2] == [
        "A: 2511",
        "A: 0919",
    ]


NORTH_AND_SOUTH = """
title = "T"
turn_limit = 4
at_limit = "red"
points_to_win = 3
blue.deploy = ["0101-3104"]
red.deploy = ["0118-3121"]
objective = [
    { kind = "hold", name = "Supply Column", at = "0310" },
    { kind = "hold", name = "Checkpoint Charlie", at = "0510" },
    { kind = "hold", name = "Town Centre", at = "0710" },
    { kind = "hold", name = "St. Mary's Church", at = "2510" },
]
"""


@pytest.mark.parametrize(
    ("order", "line"),
    [
        ("A attack the column", "A: 0310 tactical line"),
        ("A to Charlie in column", "A: 0510 tactical column"),
        ("A to the centre", "A: 0710 tactical line"),
        ("A to St. Mary's Church", "A: 2510 tactical line"),
        ("A 2 hexes behind the church", "A: 2508 tactical line"),
    ],
)
def test_names_that_hold_words_of_orders_and_a_front_that_runs_east_to_west(order, line):
    (saved,) = RULES.read(RULES.view(on_turn_one(NORTH_AND_SOUTH), "blue"), (), order).draft
    assert saved.startswith(line)


def test_players_are_told_who_wins_at_the_limit():
    assert "Turn limit: 4, then Red wins" in RULES.describe(settled(NORTH_AND_SOUTH)).details
    assert "After 4 turns, Red wins." in RULES.briefing(RULES.view(on_turn_one(NORTH_AND_SOUTH), "blue")).text
    with pytest.raises(SettingError, match="arrive on turn 4"):
        settled(CONVOY, turn_limit="3")


def test_a_file_with_its_own_hexes_keeps_its_map_and_others_take_any():
    with pytest.raises(SettingError, match="map of its own"):
        settled(CONVOY, map="caldera")
    assert settled(library.text_of("one-flag"), map="caldera")["map"] == "caldera"


@pytest.mark.parametrize("name", library.AUTHORS)
def test_the_authors_scenarios_play_the_same_from_their_files(name):
    levels, asked = {"blue": "recruit", "red": "random"}, {"turn_limit": "6"}
    text = FOXTROT.aids.stock_scenario(name)
    by_name, by_file = (
        [
            (step.events, step.state.outcome)
            for step in selfplay.steps(FOXTROT.players, asked | which, levels, "1")
        ]
        for which in ({"scenario": name}, {SCENARIO_FILE: text})
    )
    assert by_name == by_file


def test_a_download_without_briefings_is_the_same_scenario():
    text = FOXTROT.aids.without_briefings(f"# Blue goes north.\n{CONVOY}")
    assert "north." not in text and settled(text) | {"briefing for blue": "Go north."} == settled(CONVOY)


def test_no_code_tests_a_scenarios_name():
    names = re.compile(r"\.scenario (?:==|!=|in) | in \w+\.scenario\b(?!\.)|match \w+\.scenario|SCENARIOS\[")
    assert names.search('if position.scenario == "assault":')
    files = [
        path
        for package in ("engine", "render")
        for path in (Path(__file__).parents[3] / package / "foxtrot").rglob("*.py")
    ]
    assert (
        len(files) > 50
        and [path.name for path in files if names.search(path.read_text(encoding="utf-8"))] == []
    )


def random_scenario(rng):
    """Odd forces, areas, objectives and rules, on open ground."""
    areas = rng.sample(["0101-0808", "2401-3108", "0114-0821", "2414-3121", "1301-1906", "1316-1921"], 2)
    spots = iter(rng.sample(["1611", "1011", "2211", "1109", "2113", "1313", "1909", "0311", "2911"], 9))
    lines = [
        'title = "Odd"',
        'ground = """',
        *["." * 31] * 21,
        '"""',
        "turn_limit = 7",
        f"at_limit = {rng.choice(['score', 'red'])}",
    ]
    kinds = rng.sample(["hold", "hold", "capture", "exit", "carry"], rng.randint(0, 3))
    lines += ["points_to_win = 4"] if "hold" in kinds else []
    lines += [
        "[rules]",
        f"fog = {rng.random() < 0.5}",
        f"range = {rng.randint(2, 6)}",
        f"tactical = {rng.randint(1, 6)}",
    ]
    for side, area in zip(("blue", "red"), areas, strict=True):
        waves = rng.choice([0, 0, 1, 4])
        lines += [f"[{side}]", f"tanks = {rng.choice([0, 1, 7, 14][not waves :])}", f"deploy = {area}"]
        for _ in range(waves):
            lines += [
                f"[[{side}.reinforcements]]",
                f"turn = {rng.randint(1, 4)}",
                "tanks = 3",
                f"at = {area[:4]}",
            ]
    for kind, name in zip(kinds, ("farm", "Hill 203", "old mill"), strict=False):
        lines += ["[[objective]]", f"kind = {kind}", f"side = {rng.choice(['blue', 'red', 'both'])}"]
        if kind == "exit":
            lines += [f"edge = {rng.choice(['north', 'south', 'east', 'west'])}", "count = 1"]
        else:
            lines += [f"name = {name}", f"at = {next(spots)}"]
        lines += [f"to = {next(spots)}", f"by = {rng.choice(['tank', 'platoon'])}"] if kind == "carry" else []
    return "\n".join(lines)


def any_order(menu, rng):
    while isinstance(menu, Menu) and menu.picks:
        then = rng.choice(menu.picks).then
        menu = then if isinstance(then, str) else then()
    return menu if isinstance(menu, str) else ""


@pytest.mark.parametrize("seed", range(24))
def test_everything_works_from_the_data(seed):
    rng = random.Random(seed)
    levels = dict(zip(("blue", "red"), rng.sample(["random", "recruit", "veteran"], 2), strict=True))
    asked = {SCENARIO_FILE: random_scenario(rng)}
    before = RULES.start(RULES.settle(asked, DICE), DICE)
    for step in selfplay.steps(FOXTROT.players, asked, levels, str(seed)):
        side = rng.choice(["blue", "red"])
        view, events = RULES.view(before, side), RULES.view_events(step.state, step.events, side)
        reading = RULES.read(view, (), any_order(FOXTROT.aids.menu(view, ()), rng))
        assert not reading.any_refused and not RULES.read(view, (), RULES.briefing(view).example).any_refused
        RULES.read(
            view,
            (),
            "A charge\nB nearest enemy\nC attack enemy B\nall home\nwhere is the enemy?\nwhere is A?",
        )
        FOXTROT.aids.outlook(view, reading.draft)
        after = RULES.view(step.state, side)
        assert (
            RULES.report(after, events).text
            and FOXTROT.aids.news(view, events, after)
            and FOXTROT.aids.text_board(after)
        )
        if step.state.turn == 1 + seed % 4:
            assert (
                FOXTROT.studio.preview(view, reading.draft).png and FOXTROT.painter.scene(after, events).png
            )
        before = step.state
    assert before.outcome
