"""Damaged, outsized and oddly saved input. tools/fuzz.py runs the same readers for longer."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.adjudicate import judge
from bot.games import CATALOG
from bot.host.proof import record
from bot.settings import BadSetting, load_settings
from engine.protocol import CaseError
from tools import fuzz


def test_a_short_fuzz_crashes_no_reader(tmp_path):
    results = {name: fuzz.fuzz(reader, 40, seed=0) for name, reader in fuzz.readers(tmp_path).items()}
    assert {name: crashes for name, (crashes, _, _) in results.items() if crashes} == {}
    assert all(0 < results[name][2] < 40 for name in ("maps", "cases", "exports")), "some refused, some read"


def test_the_fuzzer_reports_a_crash():
    crashes, _, _ = fuzz.fuzz(fuzz.Reader(int, ["12"], 10), 20, seed=0)
    assert [place.split()[0] for place in crashes] == ["ValueError"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 30_000 + "a = 1", "nested too deeply"),
        ("[expect." + "a." * 200 + "a]", "nested too deeply"),
        ("a = " + "[" * 200_000, "nested too deeply"),
        ("#" * 300_000, "larger than 256 KB"),
    ],
    ids=len,
)
def test_an_outsized_case_file_is_refused(tmp_path, text, cause):
    (tmp_path / "case.toml").write_text(f'game = "foxtrot"\n{text}')
    with pytest.raises(CaseError, match=cause):
        judge(tmp_path / "case.toml", CATALOG)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1, "steps": ' + "[" * 10**5, "nested too deeply"),
        ('{"format": 2, "new": 1}', "newer version"),
    ],
    ids=len,
)
def test_a_record_that_cannot_be_read_says_why(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(record.RecordError, match=cause):
        record.read(tmp_path / "game.json")


def settings_from(tmp_path, monkeypatch, text, encoding="utf-8"):
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").write_text(text, encoding=encoding)
    return load_settings(tmp_path / ".env")


@pytest.mark.parametrize(
    "form", ["{}: {}", "set {}={}", '$env:{} = "{}"', '{}="{}"', "\xa0{}\xa0=\xa0{}\xa0", "{}={} # mine"]
)
def test_settings_as_people_write_them(tmp_path, monkeypatch, form):
    lines = form.format("DISCORD_TOKEN", "a.b.c"), form.format("Database_Path", r"C:\new\table.db")
    settings = settings_from(tmp_path, monkeypatch, "\r\n".join(lines))
    assert (settings.token, settings.database) == ("a.b.c", Path(r"C:\new\table.db"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "form", ["{}", "```\n{}\n```", "```{}```", "export {}", "{}\n# DATABASE_PATH=old.db"]
)
def test_a_path_with_an_accent_names_the_same_database(tmp_path, monkeypatch, form, encoding):
    text = form.format("DATABASE_PATH=/home/Thaís/a.db")
    assert settings_from(tmp_path, monkeypatch, text, encoding).database == Path("/home/Thaís/a.db")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("DATABASE_PATH=~nobody-here/a", "not a path"),
        ("DATABASE_PATH=a\0b", "not a path"),
        ("#" * 70_000, "64 KB"),
        ("A=b" + " " * 60_000, "a line of over 4,096"),
    ],
    ids=len,
)
def test_bad_settings_are_explained(tmp_path, monkeypatch, text, cause):
    with pytest.raises(BadSetting, match=cause):
        settings_from(tmp_path, monkeypatch, text)


def test_reports_print_where_there_are_no_emoji(tmp_path):
    command = [sys.executable, "-c", "from bot.cli import app; app(['play'])"]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        input=b"quit\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert done.returncode == 0 and b"You are ? Blue" in done.stdout
