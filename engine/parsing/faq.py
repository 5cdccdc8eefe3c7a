"""Short answers to the questions that players ask most. `faq.toml` explains the files that hold them."""

import re
from collections.abc import Collection, Mapping
from importlib.resources import files

import msgspec


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    cues: str
    answer: str
    when: str = ""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    question: list[_Entry]
    terms: dict[str, str] = {}


def _load(package: str) -> _File:
    return msgspec.toml.decode((files(package) / "faq.toml").read_bytes(), type=_File)


class Faq:
    def __init__(self, package: str) -> None:
        """A game's own answers, and then those that every game shares."""
        own, shared = _load(package), _load("engine.parsing")
        self.entries = own.question + shared.question
        self._terms = shared.terms | own.terms

    def answer(self, question: str, facts: Mapping[str, object], conditions: Collection[str]) -> str:
        """The first that fits, with its gaps filled from `facts`. Nothing if none does."""
        asked = " ".join(re.findall(r"\w+", question.lower().replace("'", "")))
        for entry in self.entries:
            cues = (cue.split() for cue in re.split(r"[,\n]", entry.cues) if cue.strip())
            if entry.when in ("", *conditions) and any(self._fits(cue, asked) for cue in cues):
                return entry.answer.format_map(facts)
        return ""

    def _fits(self, cue: list[str], asked: str) -> bool:
        return all(any(_has(asked, word) for word in self._spellings(part)) for part in cue)

    def _spellings(self, part: str) -> list[str]:
        return [word for name in part.split("/") for word in self._terms.get(name, name).split("/")]


def _has(asked: str, word: str) -> bool:
    wanted = word.replace("_", " ")
    return f" {wanted.removesuffix('*')}" in f" {asked}" if "*" in wanted else f" {wanted} " in f" {asked} "
