"""The exact odds of a battle, found by putting every face of every die through rule 7's own code."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from engine.aids import percent, sides_of_fight
from engine.fortress.combat import Battle
from engine.fortress.components import SPACES, Kind
from engine.fortress.events import Terrain
from engine.fortress.parser.words import words_in
from engine.fortress.state import STACK, Options, Side, Unit, enemy_of
from engine.fortress.wording import tally
from engine.protocol import SettingError
from engine.text import quoted

EXAMPLE = "Write it like `2 hovertanks, 1 bomber v 2 partisans in a city`."
MOST_ATTACKERS = 30


@dataclass(frozen=True)
class Match:
    side: Side  # attacking
    attackers: tuple[Kind, ...]
    defenders: tuple[Kind, ...]
    terrain: Terrain
    can_retreat: bool = True
    hit_first: tuple[
        Kind, ...
    ] = ()  # the attacker's standing order. The defender's is secret, so it has none
    top_face_only: bool = False
    options: Options = field(default_factory=Options)

    def battle(self, firepower: bool) -> Battle:
        attackers = [Unit(n, self.side, kind, "") for n, kind in enumerate(self.attackers)]
        defenders = [Unit(-1 - n, enemy_of(self.side), kind, "") for n, kind in enumerate(self.defenders)]
        hit_first: Mapping[Side, Sequence[Kind]] = {self.side: self.hit_first}
        return Battle(
            self.terrain,
            attackers,
            defenders,
            firepower,
            hit_first,
            lambda _: "away" if self.can_retreat else None,
            options=self.options,
        )


@dataclass
class Odds:
    clears: float = 0
    attackers_lost: float = 0
    defenders_lost: float = 0
    cards: float = 0  # that the rebel gains


class _Face:
    def __init__(self, face: int) -> None:
        self.face = face

    def roll(self, sides: int, stream: str) -> int:
        return self.face


@lru_cache(maxsize=512)
def odds(match: Match, firepower: bool) -> Odds:
    start = match.battle(firepower)
    found, states = Odds(cards=float(start.firepower)), [(start, 1.0)]
    for unit in start.order_of_fire:
        merged: dict[object, tuple[Battle, float]] = {}
        for battle, chance in states:
            for after, share in _after_shot(battle, unit):
                for victim in after.destroyed:
                    if victim.side == match.side:
                        found.attackers_lost += chance * share
                    else:
                        found.defenders_lost += chance * share
                found.cards += chance * share * len(after.card_rolls(match.top_face_only))
                key = tuple(each.id for each in (*after.attackers, *after.defenders)), after.combined_arms
                merged[key] = after, merged.get(key, (after, 0.0))[1] + chance * share
        states = list(merged.values())
    found.clears = sum(chance for battle, chance in states if not battle.defenders)
    return found


def _after_shot(battle: Battle, unit: Unit) -> list[tuple[Battle, float]]:
    """The battle after each face of the unit's die, holding only that shot and its victim."""
    faces = battle.die_of(unit) if battle.may_fire(unit) else 0
    results = []
    for face in range(1, max(faces, 1) + 1):
        after = copy(battle)
        after.attackers, after.defenders = list(battle.attackers), list(battle.defenders)
        after.shots, after.destroyed, after.disengaged = [], [], []
        if faces:
            after.fire(unit, _Face(face))
        results.append((after, 1 / max(faces, 1)))
    return results


def told(match: Match, firepower: bool | None = None) -> list[str]:
    """A line without maximum firepower and, if green units take part, one with it."""
    lines = []
    for boosted in (False, True) if match.battle(True).firepower else (False,):
        result = odds(match, boosted)
        heading = ("With" if match.side == "government" else "Against") + " maximum firepower"
        heading = f"{heading}{' (as ordered)' if firepower else ''}: clears" if boosted else "Clears"
        cards = f", cards to the rebel {result.cards:.1f}" if result.cards else ""
        lines.append(
            f"{heading} **{percent(result.clears)}**; on average attackers lose {result.attackers_lost:.1f}, "
            f"defenders {result.defenders_lost:.1f}{cards}"
        )
    return lines


_NOISE = re.compile(
    r"(?i)\b(?:(?:rebel|government|gov)(?:'?s)?"
    r"|(?:in )?(?:an? |the )?(?<!kansas )(?<!lake )(?<!york )(?:city|mountains?|open(?: ground)?))\b"
)


def _force(text: str, most: int) -> tuple[tuple[Kind, ...], Terrain | None]:
    kinds: list[Kind] = []
    count, terrain = 1, None
    for word in words_in(f"the {_NOISE.sub(' ', text)}")[1]:
        if word.sort == "number":
            count = int(word.value)
        elif word.sort == "unit":
            kinds += [word.value] * min(count, most + 1)
            count = 1
        elif word.sort == "place":
            terrain = SPACES[word.value].terrain
        elif word.sort == "unknown":
            guess = f" Did you mean {word.value}?" if word.value else ""
            raise SettingError(f"I don't know {quoted(word.text, 40)}.{guess} {EXAMPLE}")
    if not 1 <= len(kinds) <= most:
        raise SettingError(
            f"Name the units on both sides: up to {MOST_ATTACKERS} attackers and {STACK} defenders. {EXAMPLE}"
        )
    return tuple(kinds), terrain


def answer(text: str) -> str:
    first, second = sides_of_fight(text, EXAMPLE)
    (attackers, _), (defenders, terrain) = _force(first, MOST_ATTACKERS), _force(second, STACK)
    loyal: set[Kind] = {"blue infantry", "special operations"}
    rebel = (
        "partisan" in attackers
        or loyal & set(defenders)
        or "rebel" in first.lower()
        or "gov" in second.lower()
    )
    rebels, troops = (attackers, defenders) if rebel else (defenders, attackers)
    if "partisan" in troops or loyal & set(rebels):
        raise SettingError(
            f"Partisans are the rebel's, and blue infantry and special operations the government's. {EXAMPLE}"
        )
    ground: Terrain = terrain or (
        "city" if "cit" in text.lower() else "mountain" if "mountain" in text.lower() else "open"
    )
    match = Match("rebel" if rebel else "government", attackers, defenders, ground)
    where = {"open": "in the open", "city": "in a city", "mountain": "in mountains"}[ground]
    return "\n".join(
        [
            f"The {match.side} attacks with **{tally(attackers)}** against **{tally(defenders)}** {where}.",
            *told(match),
            "-# Exact, if defenders have room to retreat and both sides use the default targets. Losses "
            "and cards are averages.",
        ]
    )
