"""The exact odds of one fight (rule 5.5)."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from engine.aids import percent, sides_of_fight
from engine.foxtrot.combat import DIE, lead_destroyed, modifier
from engine.foxtrot.parser.words import LEXICON, with_shorthand_spelt
from engine.foxtrot.scenario.values import COMPANY_SIZE
from engine.foxtrot.state import COMBAT_NAMES, Combat, Speed
from engine.parsing.sentences import EMPTY
from engine.protocol import SettingError
from engine.text import counted, quoted

EXAMPLE = "Write it like `2 halt and engage v 1 strategic`."


@dataclass(frozen=True)
class Group:
    count: int = 1
    combat: Combat = "engage_at_will"
    speed: Speed = "tactical"

    def __str__(self) -> str:
        bonus = modifier(self.combat, self.speed)
        return f"{counted(self.count, 'tank')}, {self.speed}, {COMBAT_NAMES[self.combat]} ({bonus:+d})"


def _best(groups: list[Group]) -> Counter[tuple[int, int | None]]:
    """How many ways the dice give each best total, with the best among the tanks that fire."""
    ways: Counter[tuple[int, int | None]] = Counter({(-DIE, None): 1})
    for group in (each for each in groups for _ in range(each.count)):
        before, ways = ways, Counter()
        for (best, fire), count in before.items():
            for total in (die + modifier(group.combat, group.speed) for die in range(1, DIE + 1)):
                firing = fire if group.combat == "evade" else total if fire is None else max(fire, total)
                ways[max(best, total), firing] += count
    return ways


def chances(first: list[Group], second: list[Group]) -> tuple[Fraction, Fraction]:
    """That the first side's lead is destroyed, and that the second's is."""
    ours, theirs = _best(first), _best(second)

    def lost(own: Counter[tuple[int, int | None]], enemy: Counter[tuple[int, int | None]]) -> Fraction:
        ways = sum(
            here * there
            for (best, _), here in own.items()
            for (_, fire), there in enemy.items()
            if lead_destroyed([best], [] if fire is None else [fire])
        )
        return Fraction(ways, own.total() * enemy.total())

    return lost(ours, theirs), lost(theirs, ours)


def _side(text: str) -> list[Group]:
    groups = []
    for count, words in re.findall(r"(\d*)(\D*)", re.sub(r"(?i)\btanks?\b", " ", text).strip())[:-1] or [
        ("", "")
    ]:
        words = re.sub(r"(?i)\bhalt(?:ed|ing)?\W*$", "halt and engage", re.sub(r"(?i)\bmoving\b", " ", words))
        said = [
            word
            for word in LEXICON.words(with_shorthand_spelt(words))
            if word.kind not in (*EMPTY, "at", "go", "hold")
        ]
        parts = {word.kind: word.value for word in said}
        if len(parts) < len({(word.kind, word.value) for word in said}) or parts.keys() - {
            "speed",
            "combat",
            "formation",
        }:
            raise SettingError(
                f"I can't read {quoted(words, 40)} as tanks, a speed or a parameter. {EXAMPLE}"
            )
        groups.append(
            Group(int(count[:4] or 1), **{key: parts[key] for key in ("combat", "speed") if key in parts})
        )
    if not all(group.count for group in groups) or sum(group.count for group in groups) > COMPANY_SIZE:
        raise SettingError(f"A side has 1 to {COMPANY_SIZE} tanks. {EXAMPLE}")
    return groups


def answer(text: str) -> str:
    first, second = map(_side, sides_of_fight(text, EXAMPLE))
    own, enemy = chances(first, second)
    return "\n".join(
        [
            f"**You:** {' and '.join(map(str, first))}",
            f"**Enemy:** {' and '.join(map(str, second))}",
            f"Enemy tank lost **{percent(float(enemy))}** · nobody {percent(float(1 - own - enemy))} · "
            f"your tank lost **{percent(float(own))}**",
            "-# Exact. One fight destroys one tank at most.",
        ]
    )
