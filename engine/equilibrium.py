"""Solving a small game of simultaneous choices, by regret matching."""

from collections.abc import Sequence
from operator import mul

Mixture = list[float]  # a chance for each choice

_ROUNDS = 60


def solve(table: Sequence[Sequence[float]], habits: Sequence[float] = ()) -> tuple[Mixture, Mixture]:
    """How to choose a row, and how the enemy will choose a column. The table holds what the row's player gains.

    `habits` are chances, adding up to less than 1, that the enemy picks each column without thinking.
    """
    columns = list(zip(*table, strict=True))
    fixed = [*habits, *[0.0] * (len(columns) - len(habits))]
    own, enemy = _Learner(len(table)), _Learner(len(columns))

    def with_habits(mixture: Mixture) -> Mixture:
        return [habit + (1 - sum(fixed)) * chance for habit, chance in zip(fixed, mixture, strict=True)]

    for number in range(1, _ROUNDS + 1):
        theirs = with_habits(enemy.mixture)
        own.learn([sum(map(mul, row, theirs)) for row in table], number)
        enemy.learn([-sum(map(mul, column, own.mixture)) for column in columns], number)
    return _scaled(own.total), with_habits(_scaled(enemy.total))


class _Learner:
    def __init__(self, choices: int) -> None:
        self.regrets, self.total = [0.0] * choices, [0.0] * choices
        self.mixture = _scaled(self.regrets)

    def learn(self, gains: Sequence[float], weight: int) -> None:
        """Lean toward the choices that would have gained more. Later rounds weigh more in the total."""
        gained = sum(map(mul, gains, self.mixture))
        self.regrets = [
            max(regret + gain - gained, 0) for regret, gain in zip(self.regrets, gains, strict=True)
        ]
        self.mixture = _scaled(self.regrets)
        self.total = [total + weight * chance for total, chance in zip(self.total, self.mixture, strict=True)]


def _scaled(weights: Sequence[float]) -> Mixture:
    whole = sum(weights)
    return [weight / whole if whole else 1 / len(weights) for weight in weights]


def drawn(mixture: Mixture, chance: float, least: float = 0) -> int:
    """The choice that a number from 0 to 1 falls on. Any choice rarer than `least` is left out."""
    kept = _scaled([each if each >= min(least, max(mixture)) else 0 for each in mixture])
    for index, each in enumerate(kept):
        chance -= each
        if chance < 0:
            return index
    return kept.index(max(kept))
