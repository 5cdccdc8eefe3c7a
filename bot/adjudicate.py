"""Reading a case file and having its game play it."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.host.core.catalog import Catalog, Hosted
from bot.host.play import faults
from engine.cases import differences
from engine.protocol import CaseError, Ruling, SettingError
from engine.text import decoded, slug, unfenced

MOST_BYTES = 256 * 1024
_MOST_DOTS = 250  # tomllib takes minutes over a key of thousands of parts
_DEEPEST = 32
# Phones and word processors curl quotation marks and slip in odd spaces.
_STRAIGHTENED = str.maketrans("“”„‘’\xa0\u200b", '"""\'\'  ')


@dataclass(frozen=True)
class Judgement:
    hosted: Hosted
    ruling: Ruling
    surprises: list[str]  # where the result departs from the file's `expect` table

    def write_boards(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for number, (view, events) in enumerate(self.ruling.boards, 1):
            (folder / f"turn-{number:02d}.png").write_bytes(self.hosted.painter.board(view, events, {}).png)


def judge(path: Path, catalog: Catalog, side: str | None = None) -> Judgement:
    """Raises CaseError if the file cannot be used. What a file expects is for its own `side`, and no other."""
    case = _read(path)
    if side and slug(side) != case.get("side"):
        case |= {"side": slug(side), "expect": {}}
    if not isinstance(case.get("game"), str) or not case["game"].strip():
        raise CaseError(
            "game",
            f'is missing or not text; start the file like game = "{catalog.named(None).rules.about.key}"',
        )
    try:
        hosted = catalog.named(case["game"])
    except SettingError as error:
        raise CaseError("game", str(error)) from None
    if not isinstance(case.get("expect", {}), dict):
        raise CaseError("expect", 'expected a table, like [expect] with winner = "draw" under it')
    if "snapshot" in case:
        ruling = faults.rerun_case(hosted, {"snapshot": case["snapshot"]})
    else:
        ruling = hosted.rules.adjudicate(case)
    return Judgement(hosted, ruling, differences(case.get("expect", {}), ruling.result))


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CaseError("file", f"cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise CaseError("file", f"is larger than {MOST_BYTES // 1024} KB")
    text = unfenced(decoded(data))
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise CaseError("file", f"is nested too deeply: a line has more than {_MOST_DOTS} dots")
    try:
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            tables = tomllib.loads(text.translate(_STRAIGHTENED))
        if _too_deep(tables):
            raise RecursionError
        return dict(_lowered(tables))
    except CaseError:
        raise
    except RecursionError:
        raise CaseError("file", "is nested too deeply") from None
    except ValueError as error:
        raise CaseError("file", f'is not valid TOML: {error}. Lines look like A = ["0803"]') from None


def _too_deep(tables: dict[str, Any]) -> bool:
    level: list[Any] = [tables]
    for _ in range(_DEEPEST):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [item for holder in holders for item in holder]
    return bool(level)


def _lowered(value: Any) -> Any:
    """Keys in any case mean the same. One-letter names and expected results are left as they are."""
    if isinstance(value, list):
        return [_lowered(item) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        name = key.lower() if len(key) > 1 else key
        if name in table:
            raise CaseError(name[:40], "is given twice")
        table[name] = item if name == "expect" else _lowered(item)
    return table
