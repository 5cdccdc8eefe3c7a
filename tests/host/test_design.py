from pathlib import Path

from bot.games import CATALOG

ROOT = Path(__file__).parents[2]


def test_the_host_and_the_database_name_no_game():
    names = [hosted.rules.about.key for hosted in CATALOG]
    files = [
        path
        for folder in ("db", "bot/host")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".sql")
    ]
    assert len(files) > 10
    assert [
        path.name for path in files if any(name in path.read_text(encoding="utf-8").lower() for name in names)
    ] == []
