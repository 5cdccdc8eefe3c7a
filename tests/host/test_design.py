from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_host_and_the_database_name_no_game():
    names = ["foxtrot", "fortress", "blotto"]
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
