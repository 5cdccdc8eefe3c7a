"""The operator's settings, from the environment or a .env file."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from engine.text import decoded

LOG_LEVELS = ("INFO", "WARNING", "ERROR")


class BadSetting(ValueError):
    """The message is for the operator."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    try:
        text = decoded(env_file.read_bytes()) if env_file.is_file() else ""
    except OSError as error:
        raise BadSetting(f"Cannot read {env_file}: {error.strerror}.") from None
    saved = {name.upper(): value or "" for name, value in dotenv_values(stream=io.StringIO(text)).items()}

    def value(name: str) -> str:
        return (os.environ.get(name) or saved.get(name, "")).strip().strip("“”‘’\"'")

    level = value("LOG_LEVEL").upper() or "INFO"
    if level not in LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, like LOG_LEVEL=INFO.")
    token = value("DISCORD_TOKEN").removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadSetting(
            "DISCORD_TOKEN has a space or an odd character in it. Paste just the token after the =."
        )
    return Settings(token, Path(value("DATABASE_PATH") or "sealed-orders.sqlite3").expanduser(), level)
