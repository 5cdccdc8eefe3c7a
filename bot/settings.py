"""The operator's settings, from the environment or a .env file."""

import io
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from engine.text import WESTERN_ENCODINGS, decoded

LOG_LEVELS = ("INFO", "WARNING", "ERROR")
MOST_BYTES, _LONGEST_LINE = 64 * 1024, 4096
# python-dotenv reads only NAME=value, but files in use also have `set NAME=`, `$env:NAME =` and `Name:`.
_SETTING = re.compile(
    r"(?im)^(?:[^\S\n]|`)*(?:set |export |\$env:)?(DISCORD_TOKEN|DATABASE_PATH|LOG_LEVEL)[^\S\n]*[=:](.*)"
)


class BadSetting(ValueError):
    """The message is for the operator."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str


def _as_dotenv_line(setting: re.Match[str]) -> str:
    name, value = setting[1].upper(), setting[2].strip()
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
    return Settings(token, _database(value("DATABASE_PATH")), level)
