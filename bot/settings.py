"""The operator's settings, from the environment or a .env file."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

from dotenv import dotenv_values

from engine.text import WESTERN_ENCODINGS, decoded

USUAL_PORT = 8310  # of the board in the browser
LOG_LEVELS = ("INFO", "WARNING", "ERROR")
MOST_BYTES, _LONGEST_LINE = 64 * 1024, 4096
NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_PATH",
    "LOG_LEVEL",
    "BACKUP_HOURS",
    "BACKUPS_KEPT",
    "HEALTH_PORT",
    "HEALTH_HOST",
    "PUBLIC_URL",
    "WEB_PORT",
    "WEB_HOST",
)
# python-dotenv reads only NAME=value, but files in use also have `set NAME=`, `$env:NAME =` and `Name:`.
_SETTING = re.compile(
    r"(?im)^(?:[^\S\n]|`)*(?:set |export |\$env:)?([a-z][a-z_ -]{0,38}[a-z])[^\S\n]*[=:](.*)"
)


class BadSetting(ValueError):
    """The message is for the operator."""


@dataclass(frozen=True)
class Web:
    """Where the board in the browser is reached, and where the bot listens for it."""

    url: str
    address: str
    port: int


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str
    backup_hours: float = 24
    backups_kept: int = 7
    health_address: tuple[str, int] | None = None
    unknown: tuple[tuple[str, str | None], ...] = ()  # names that are not read, and what each may have meant
    web: Web | None = None

    @property
    def warnings(self) -> list[str]:
        return [
            f"{name} is not a setting, so it is ignored. "
            + (f"Did you mean {meant}?" if meant else "The settings are in .env.example.")
            for name, meant in self.unknown
        ]


def _as_dotenv_line(setting: re.Match[str]) -> str:
    name, value = re.sub("[ -]", "_", setting[1].upper()), setting[2].strip()
    if value.startswith('"'):  # a backslash is part of a Windows path, and no escape
        value = value.replace("\\", "\\\\")
    return f"{name}={value}"


def _read(env_file: Path) -> dict[str, str | None]:
    try:
        with env_file.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadSetting(f"Cannot read {env_file}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise BadSetting(f"{env_file} is larger than {MOST_BYTES // 1024} KB. Start again from .env.example.")
    # A wrong guess at the encoding of DATABASE_PATH would start an empty database, so the choice is narrow.
    text = decoded(data, WESTERN_ENCODINGS).replace("\u200b", "")
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        raise BadSetting(f"{env_file} has a line of over {_LONGEST_LINE:,} characters. See .env.example.")
    return dotenv_values(stream=io.StringIO(_SETTING.sub(_as_dotenv_line, text)))


def _database(typed: str) -> Path:
    with suppress(RuntimeError, ValueError):  # a home folder that does not exist
        if typed.isprintable():
            return Path(typed or "sealed-orders.sqlite3").expanduser()
    raise BadSetting(
        "DATABASE_PATH is not a path on this machine. Write it like DATABASE_PATH=~/games.sqlite3."
    )


def _number(name: str, typed: str, least: int, most: int, example: str, whole: bool = True) -> float:
    with suppress(ValueError):
        number = int(typed) if whole else float(typed)
        if least <= number <= most:
            return number
    raise BadSetting(f"{name} must be a number from {least} to {most}, like {name}={example}.")


def _public_url(typed: str) -> str:
    found = re.fullmatch(
        r"(?i)<?(https?://)?([a-z0-9][a-z0-9.-]*(?::[0-9]{1,5})?)((?:/[\w.~-]+)*)/?>?", typed, re.ASCII
    )
    if not found or len(typed) > 200 or int(found[2].partition(":")[2] or 0) > 65535:
        raise BadSetting("PUBLIC_URL must be a web address, like PUBLIC_URL=https://games.example.org.")
    return f"{found[1] or 'https://'}{found[2]}".lower() + f"{found[3]}/"


def _unknown(saved: dict[str, str | None]) -> Iterator[tuple[str, str | None]]:
    """The environment holds much that is not ours, so there only near misses count."""
    for name, value in saved.items():
        if (
            name not in NAMES and value is not None and re.fullmatch("[A-Z_]+", name)
        ):  # and so is no pasted token
            containing = (known for known in NAMES if name.rpartition("_")[2] in known.split("_"))
            yield name, next(chain(get_close_matches(name, NAMES, 1, 0.7), containing), None)
    for name in os.environ.keys() - NAMES:
        for meant in get_close_matches(name.upper(), NAMES, 1, 0.88):
            yield name, meant


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    saved = _read(env_file) if env_file.is_file() else {}

    def value(name: str) -> str:
        return (os.environ.get(name) or saved.get(name) or "").strip().strip("“”‘’\"'`")

    level = value("LOG_LEVEL").upper() or "INFO"
    if level not in LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, like LOG_LEVEL=INFO.")
    token = value("DISCORD_TOKEN").removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadSetting(
            "DISCORD_TOKEN has a space or an odd character in it. Paste just the token after the =."
        )
    port = int(_number("HEALTH_PORT", value("HEALTH_PORT") or "0", 0, 65535, "9310"))
    web = None
    if value("PUBLIC_URL"):
        web_port = int(_number("WEB_PORT", value("WEB_PORT") or str(USUAL_PORT), 1, 65535, str(USUAL_PORT)))
        web = Web(_public_url(value("PUBLIC_URL")), value("WEB_HOST") or "127.0.0.1", web_port)
    return Settings(
        token,
        _database(value("DATABASE_PATH")),
        level,
        _number("BACKUP_HOURS", value("BACKUP_HOURS") or "24", 0, 8760, "24", whole=False),
        int(_number("BACKUPS_KEPT", value("BACKUPS_KEPT") or "7", 1, 1000, "7")),
        (value("HEALTH_HOST") or "127.0.0.1", port) if port else None,
        tuple(_unknown(saved)),
        web,
    )
