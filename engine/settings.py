"""Checking the settings of a new game, for any game."""

import re
from collections.abc import Collection

from engine.protocol import SCENARIO_FILE, About, Choice, SettingError, Settings
from engine.text import closest, listed, quoted, slug

ON_OFF = (Choice("on", "on"), Choice("off", "off"))


def parse_settings(typed: str) -> dict[str, str]:
    """`turn_limit=15, min exit: 6` as a table."""
    pair = r"([^\W\d][\w -]*?)\s*(?:[=:]\s*([\w-]+)|\s(\d+|(?i:on|off|yes|no))\b)"
    typed = re.sub(r"(?i)(^|[,;])\s*(?:no|without)\s+([^\W\d][\w -]*?)\s*(?=[,;.]|$)", r"\1\2=off", typed)
    if re.sub(r"[\s,;.]", "", re.sub(pair, "", typed)):
        raise SettingError(f"I can't read the settings {quoted(typed)}. Write them like `turn_limit=15`.")
    return {slug(name).replace("-", "_"): value or number for name, value, number in re.findall(pair, typed)}


def asked_for(typed: str | None, **options: str | None) -> dict[str, str]:
    """Typed settings, together with those that have options of their own and were given."""
    return parse_settings(typed or "") | {key: value for key, value in options.items() if value}


def check_keys(about: About, asked: Settings) -> None:
    known = [option.key for option in about.options]
    if SCENARIO_FILE in asked:
        raise SettingError(f"{about.title} takes no scenario files. Name one of its own scenarios.")
    for key in asked:
        if key not in known:
            hint = (
                f"Did you mean `{guess}`?" if (guess := closest(key, known)) else f"It has {_shown(known)}."
            )
            raise SettingError(f"{about.title} has no setting {quoted(key, 40)}. {hint}")


def one_of(what: str, typed: str, known: Collection[str]) -> str:
    if slug(typed) in known:
        return slug(typed)
    begun = [name for name in known if len(typed) > 2 and name.startswith(slug(typed))]
    begun = begun or [
        name for name in known if "-" in name and _initials(name) == slug(typed).replace("-", "")
    ]
    if len(begun) == 1:
        return begun[0]
    hint = (
        f"Did you mean `{guess}`?"
        if (guess := closest(slug(typed), known))
        else f"There are {_shown(known)}."
    )
    raise SettingError(f"There is no {what} called {quoted(typed, 40)}. {hint}")


def _initials(name: str) -> str:
    return "".join(word[:1] for word in name.split("-"))


def whole_number(key: str, typed: str, least: int, most: int, example: int) -> int:
    if not (typed.strip().isdecimal() and len(typed) < 9 and least <= int(typed) <= most):
        raise SettingError(f"`{key}` must be a number from {least} to {most}, like `{key}={example}`.")
    return int(typed)


def switch(key: str, typed: str) -> str:
    for value, spellings in (("on", ("on", "yes", "true", "1")), ("off", ("off", "no", "false", "0"))):
        if slug(typed) in spellings:
            return value
    raise SettingError(f"`{key}` must be on or off, like `{key}=off`.")


def _shown(names: Collection[str]) -> str:
    return listed([f"`{name}`" for name in names]) or "none"
