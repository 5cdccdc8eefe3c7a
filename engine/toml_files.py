"""A TOML file that someone wrote by hand: read forgivingly, with every fault noted under its key and line."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from engine.text import closest, listed, quoted, slug, unfenced

Key = tuple[str | int, ...]  # a number is a place in a list, from 0

_MOST_FAULTS = 20
_DEEPEST = 8
# Phones and word processors curl quotation marks and slip in odd spaces.
_ODD_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\u200b": None, "\ufeff": None})
_STRAIGHTENED = str.maketrans("“”„«»‘’", '"""""' + "''")
_HEADER = re.compile(r"\s*(?P<list>\[?)\[(?P<name>[\w .\"'-]+)\]\]?\s*(?:#.*)?")
_ASSIGNMENT = re.compile(r"\s*(?P<name>[\w .\"'-]{1,80})[=:]\s*(?P<value>.*)", re.DOTALL)
_QUOTED = re.compile(r"""["“”„«‘'](?P<words>.*)["“”»’']\s*(?:#.*)?""")
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass
class Faults:
    lines: dict[Key, int] = field(default_factory=dict)  # where each key was written
    found: list[tuple[int, Key, str]] = field(default_factory=list)

    def add(self, key: Key, cause: str) -> None:
        """A key that is missing is put on the line of its table."""
        written = (
            self.lines[key[:length]] for length in range(len(key), 0, -1) if key[:length] in self.lines
        )
        if (fault := (next(written, 0), key, cause)) not in self.found:
            self.found.append(fault)

    def under(self, *key: str | int) -> bool:
        """Whether there is a fault in this key, or in any that it holds."""
        return any(at[: len(key)] == key for _, at, _ in self.found)

    def told(self) -> list[str]:
        told = []
        for line, key, cause in sorted(self.found, key=lambda fault: fault[0])[:_MOST_FAULTS]:
            where = [f"Line {line}" if line else "", quoted(dotted(key), 50) if key else ""]
            told.append(f"{', '.join(filter(None, where)) or 'The file'}: {cause}")
        if len(self.found) > _MOST_FAULTS:
            told.append(f"And {len(self.found) - _MOST_FAULTS} more.")
        return told


def dotted(key: Key) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")


def load(text: str, lists: Collection[str]) -> tuple[dict[str, Any], Faults]:
    """The file's tables, without any line that cannot be read. `lists` are the tables that can be repeated."""
    tables: dict[str, Any] = {}
    faults, section = Faults(), Key()
    for number, statement in _statements(text):
        if header := _HEADER.fullmatch(statement):
            section = _open_table(tables, _parts(header["name"]), lists)
            faults.lines.setdefault(section, number)
        elif assignment := _ASSIGNMENT.fullmatch(statement):
            key = (*section, *_parts(assignment["name"]))
            if cause := _assign(tables, key, assignment["value"]):
                faults.found.append((number, key, cause))
            faults.lines.setdefault(key, number)
        else:
            cause = f"I can't read {quoted(statement, 40)}. A line is like `key = 12`, `[table]` or `# a comment`."
            faults.found.append((number, (), cause))
    return tables, faults


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each header or assignment, with the number of its first line. A long text or list takes several."""
    statement, first = "", 0
    text = re.sub('[“”„"]{3}', '"""', unfenced(text).translate(_ODD_SPACES))
    for number, line in enumerate(text.split("\n"), 1):
        if statement:
            statement += f"\n{line}"
        elif line.strip() and not line.lstrip().startswith(("#", "//")):
            statement, first = line, number
        if statement and not _goes_on(statement, line):
            yield first, statement
            statement = ""
    if statement:
        yield first, statement


def _goes_on(statement: str, last_line: str) -> bool:
    value = statement.partition("=")[2].lstrip()
    if value[:3] in ('"""', "'''"):
        return value.count(value[:3]) < 2
    return value.startswith("[") and not re.search(r"\]\s*(?:#.*)?$", last_line)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(slug(part).replace("-", "_") for part in name.split(".")[:_DEEPEST])


def _open_table(tables: dict[str, Any], parts: tuple[str, ...], lists: Collection[str]) -> Key:
    *outer, last = parts
    name = next((each for each in lists if each.removesuffix("s") == last.removesuffix("s")), None)
    if name is None or (parent := _table_at(tables, tuple(outer))) is None:
        return parts
    entries = parent.setdefault(name, [])
    if not isinstance(entries, list):
        return parts
    entries.append({})
    return (*outer, name, len(entries) - 1)


def _table_at(tables: dict[str, Any], key: Key) -> dict[str, Any] | None:
    """None if something other than a table is there already."""
    inner: Any = tables
    for part in key:
        if isinstance(part, int):
            inner = inner[part]
        elif isinstance(inner, dict):
            inner = inner.setdefault(part, {})
        else:
            return None
    return inner if isinstance(inner, dict) else None


def _assign(tables: dict[str, Any], key: Key, written: str) -> str:
    """Gives the fault, if there is one."""
    table = _table_at(tables, key[:-1])
    if table is None or key[-1] in table:
        return "is given twice. Take one out."
    for attempt in _readings(written):
        try:
            parsed = tomllib.loads(f"value = {attempt}")
        except (ValueError, RecursionError):
            continue
        if len(parsed) == 1:
            table[str(key[-1])] = parsed["value"]
            return ""
    return (
        'I can\'t read its value. Close every quotation mark and bracket, like `"text"` or `["0101-0621"]`.'
    )


def _readings(written: str) -> Iterator[str]:
    """A value as it is written, and then as it was probably meant."""
    if written.count("{") > 100:  # inline tables with long keys take tomllib minutes
        return
    yield written
    if words := _QUOTED.fullmatch(written):
        yield json.dumps(words["words"], ensure_ascii=False)
    elif written.startswith("["):
        yield written.translate(_STRAIGHTENED)
        yield json.dumps(
            re.findall(r"[^\s,][^,]*", written.partition("#")[0].strip("[] ")), ensure_ascii=False
        )
    elif (bare := re.split(r"\s#(?!\d)", written)[0].strip()) and bare[0].isalnum():
        yield json.dumps(bare, ensure_ascii=False)


class Table:
    """One table's values, each checked as it is asked for. A bad value is noted, and gives the default."""

    def __init__(self, values: Mapping[str, Any], faults: Faults, key: Key = ()) -> None:
        self.values = {slug(name).replace("-", "_"): value for name, value in values.items()}
        self.faults, self.key = faults, key
        self._asked: list[str] = []

    def fault(self, name: str, cause: str) -> None:
        self.faults.add((*self.key, name), cause)

    def get(self, name: str, example: str = "") -> Any:
        """None if it is not there. With an example of its value, it must be."""
        self._asked.append(name)
        misspelt = closest(name, set(self.values) - set(self._asked))
        if example and name not in self.values and not (misspelt or self.faults.under(*self.key, name)):
            self.fault(name, f"is missing. Add a line like `{name} = {example}`.")
        return self.values.get(name)

    def number(self, name: str, least: int, most: int, example: int, needed: bool = False) -> int | None:
        value = self.get(name, str(example) if needed else "")
        if value is None:
            return None
        digits = str(value).strip().removesuffix(".0")
        if digits.isdecimal() and len(digits) < 9 and least <= int(digits) <= most:
            return int(digits)
        self.fault(name, f"must be a whole number from {least} to {most}, like `{name} = {example}`.")
        return None

    def text(self, name: str, most: int, example: str = "") -> str:
        """Without control characters, or spaces at the ends of its lines."""
        value = self.get(name, example and f'"{example}"')
        if value is None:
            return ""
        if isinstance(value, list | dict | bool):
            self.fault(name, f'must be text, like `{name} = "{example or "some words"}"`.')
            return ""
        lines = (
            "".join(filter(str.isprintable, " ".join(line.split())))
            for line in normalize("NFC", str(value)).splitlines()
        )
        text = "\n".join(filter(None, lines))
        if len(text) > most or (example and not text):
            self.fault(name, f"has {len(text):,} characters, and can have 1 to {most:,}.")
        return text[:most]

    def choice(self, name: str, known: Collection[str], needed: bool = False) -> str | None:
        value = self.get(name, f'"{next(iter(known))}"' if needed else "")
        if value is None or slug(str(value)) in known:
            return None if value is None else slug(str(value))
        self.fault(name, f"can't be {quoted(str(value), 30)}. {_hint(slug(str(value)), known)}")
        return None

    def switch(self, name: str) -> bool:
        value = self.get(name)
        if value is not None and slug(str(value)) not in _SWITCHES:
            self.fault(name, f"must be true or false, like `{name} = true`.")
        return _SWITCHES.get(slug(str(value)), False)

    def table(self, name: str) -> "Table":
        value = self.get(name)
        if value is not None and not isinstance(value, dict):
            self.fault(name, f"must be a table. Put `[{name}]` on a line of its own, with its keys under it.")
        return Table(value if isinstance(value, dict) else {}, self.faults, (*self.key, name))

    def tables(self, name: str, most: int) -> list["Table"]:
        value, key = self.get(name) or [], (*self.key, name)
        entries = [value] if isinstance(value, dict) else value
        if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
            self.fault(name, f"must be tables. Start each with `[[{dotted(key)}]]` on a line of its own.")
            return []
        if len(entries) > most:
            self.faults.add((*key, most), f"is one too many. There can be {most}.")
        return [Table(entry, self.faults, (*key, index)) for index, entry in enumerate(entries[:most])]

    def refuse_the_rest(self, elsewhere: Mapping[str, str] | None = None) -> None:
        """Notes each key that nothing asked for. `elsewhere` says where some keys belong instead."""
        known = list(dict.fromkeys(self._asked))
        for name in self.values:
            if name not in known:
                home = (elsewhere or {}).get(name)
                self.fault(
                    name, f"is not a key here. {f'It belongs {home}.' if home else _hint(name, known)}"
                )


def _hint(typed: str, known: Collection[str]) -> str:
    if guess := closest(typed, known):
        return f"Did you mean `{guess}`?"
    return f"It can be {listed([f'`{each}`' for each in known], 'or')}."
