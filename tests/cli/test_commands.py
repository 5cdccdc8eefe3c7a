import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.games import CATALOG
from bot.settings import load_settings
from bot.terminal import plain

CASE = """\
game = "foxtrot"
scenario = "slugfest"
craters = ["1210"]
[settings]
[blue]
A = ["0803"]
[red]
A = ["0810"]
[[turn]]
blue = "A Platoon: Move to hex 0815 tactically in line formation, halt and engage"
red = "A: hold, return fire"
blue_dice = [6]
red_dice = [6]
"""
TURN = {
    "orders": {
        "blue": {
            "A": {"target": "0815", "speed": "tactical", "formation": "line", "combat": "halt_and_engage"}
        },
        "red": {"A": {"target": None, "speed": "tactical", "formation": "line", "combat": "return_fire"}},
    },
    "refused": [],
    "fights": [
        {
            "impulse": 6,
            "rolls": [
                {"side": "blue", "tank": "A1", "die": 6, "modifier": 1},
                {"side": "red", "tank": "A1", "die": 6, "modifier": 0},
            ],
            "destroyed": {"side": "red", "tank": "A1"},
        }
    ],
    "tanks": {"blue": {"A1": "0806"}, "red": {}},
    "consolidating": {"blue": [], "red": []},
    "score": {"blue": 0, "red": 0},
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


def adjudicate(tmp_path, content, *options):
    (tmp_path / "case.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return run("adjudicate", "case.toml", *options)


@pytest.mark.parametrize(
    "content",
    [
        CASE,
        CASE.replace("\n", "\r\n").encode("utf-8-sig"),
        CASE.encode("utf-16"),
        f"```toml\n{CASE}```\n",
        CASE.replace('["0803"]', "[“08-03”]")
        .replace("[blue]\nA", "[Blue]\na")
        .replace("slugfest", "Slugfest"),
        CASE.replace('["0803"]', "[803]"),
    ],
)
def test_adjudicate_prints_the_public_format(tmp_path, content):
    result = json.loads(adjudicate(tmp_path, content, "--json").stdout)
    assert result["winner"] == "blue"
    assert [{key: turn[key] for key in TURN} for turn in result["turns"]] == [TURN]


def test_adjudicate_reports_and_draws(tmp_path):
    result = adjudicate(tmp_path, CASE.replace("hold,", "hold, line, box,"), "--png-dir", "boards")
    assert result.exit_code == 0 and "two formations" in result.stdout and "A1 6+1=7" in result.stdout
    assert Image.open(tmp_path / "boards" / "turn-01.png").width > 1800


def test_a_case_that_expects_otherwise_fails(tmp_path):
    result = adjudicate(tmp_path, CASE + '[expect]\nwinner = "red"')
    assert result.exit_code == 1 and "winner: expected 'red', got 'blue'" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('game = "foxtrot"', "", "game: is missing"),
        ('"foxtrot"', '"chess"', "game: There is no game"),
        ('"slugfest"', '"picnic"', "scenario: 'picnic' is not one of"),
        ('["1210"]', '["0803"]', "blue.A: 0803 is a crater"),
        ('["1210"]', '["9999"]', "craters: 9999 is off the board"),
        ('["0810"]', '["0803"]', "red.A: 0803 already has a tank"),
        ('["0810"]', "[8.10]", "red.A: '8.1' is not a hex"),
        ('["0810"]', '[["0810"]]', "is not a hex"),
        ("[settings]", "expect = 3", "expect: expected a table"),
        ('["0810"]', '["north"]', "red.A: 'north' is not a hex"),
        ('["0810"]', '"0810"', "red.A: expected a list"),
        ('A = ["0810"]', 'Z = ["0810"]', "red.Z: platoons are named"),
        ('A = ["0810"]', "", "red: needs at least one platoon"),
        ("blue_dice = [6]", "blue_dice = [11]", "turn[1].blue_dice[1]: expected"),
        ("blue_dice", "bleu_dice", "turn[1].bleu_dice: is not a key"),
        ("[settings]", "[settings]\nturn_limit = 0", "settings.turn_limit"),
        ("[settings]", "[settings", "not valid TOML"),
        ("[settings]", "x = " + "[" * 5000, "nested too deeply"),
        ("[settings]", "#" * 300_000, "larger than 256 KB"),
        ("hold, return fire", "x" * 8001, "turn[1].red: expected"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_used_gets_one_line(tmp_path, old, new, told):
    result = adjudicate(tmp_path, CASE.replace(old, new))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert told in result.stderr


def test_with_no_token_it_plays_a_demonstration(tmp_path):
    result = run()
    assert result.exit_code == 0
    assert all(words in result.stdout for words in ("Victory for", "reports.md", "Reset Token"))
    reports = (tmp_path / "demo" / "reports.md").read_text(encoding="utf-8")
    boards = sorted((tmp_path / "demo").glob("board-*.png"))
    assert len(boards) > 3 and all(board.name in reports for board in boards)


BATTLE = """\
game = "fortress"
[battle]
terrain = "open"
attacker = "government"
government = ["hovertank"]
rebel = ["partisan"]
maximum_firepower = true
government_dice = [8]
rebel_dice = [3]
"""


def test_adjudicate_prints_a_battle_in_the_public_format(tmp_path):
    assert json.loads(adjudicate(tmp_path, BATTLE, "--json").stdout) == {
        "shots": [
            {"side": "rebel", "unit": "partisan", "sides": 8, "die": 3, "modifier": 0, "result": "miss"},
            {
                "side": "government",
                "unit": "hovertank",
                "sides": 10,
                "die": 8,
                "modifier": 0,
                "result": "kill",
            },
        ],
        "destroyed": {"government": [], "rebel": ["partisan"]},
        "rebel_cards": 2,
    }


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"open"', '"swamp"', "battle.terrain"),
        (
            '["hovertank"]',
            '["hovertnak"]',
            "battle.government: 'hovertnak' is not a unit; did you mean hovertank",
        ),
        ('["hovertank"]', '["partisan"]', "the government has no partisan"),
        ('["partisan"]', "[]", "battle.rebel"),
        ("[3]", "[9]", "battle.rebel_dice: a d8 cannot roll 9"),
    ],
)
def test_a_battle_that_cannot_be_used_gets_one_line(tmp_path, old, new, told):
    result = adjudicate(tmp_path, BATTLE.replace(old, new))
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1) and told in result.stderr


def test_serve_needs_a_token():
    result = run("serve")
    assert result.exit_code == 1 and "DISCORD_TOKEN is not set" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b", "discord_token = “a.b” ", "export DISCORD_TOKEN='Bot a.b'"]
)
def test_env_files_as_people_save_them(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f"{line}\r\nLOG_LEVEL=warning\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.log_level) == ("a.b", "WARNING")
    assert "a.b" not in repr(settings)


@pytest.mark.parametrize(("game", "side"), [("foxtrot", "red"), ("fortress", "rebel")])
def test_a_game_in_the_terminal(tmp_path, game, side):
    typed = "help\nnonsense\n/rules combat\n" + "suggest\nready\n" * 4
    result = CliRunner().invoke(
        app, ["play", "--game", game, "--side", side, "--settings", "turn_limit=1"], input=typed
    )
    assert result.exit_code == 0 and "Taken as chat" in result.output and "limit of 1 turn" in result.output
    assert "button" not in result.output and Image.open(tmp_path / "play" / "latest.png").width > 1000
    assert "`nonsense`" in result.output and "start to finish" not in result.output
    assert plain(CATALOG[game].rules.about.topics["combat"]) in result.output


def test_selfplay_swaps_sides_and_repeats_itself():
    words = (
        "selfplay",
        "--scenario",
        "Slugfest",
        "--players",
        "Random, recruit",
        "--games",
        "2",
        "--json",
    )
    tally = json.loads(run(*words).stdout)
    assert tally == json.loads(run(*words).stdout) and tally.pop("median_turns") > 1
    assert tally == {"games": 2, "draws": 0, "wins": [0, 2], "wins_by_side": {"blue": 1, "red": 1}}


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--players", "veteran"], "Name two"),
        (["--players", "veteran,expert"], "There are"),
        (["--scenario", "x"], "no scenario"),
    ],
)
def test_selfplay_refuses_bad_options(words, told):
    result = run("selfplay", *words)
    assert result.exit_code == 2 and told in result.output
