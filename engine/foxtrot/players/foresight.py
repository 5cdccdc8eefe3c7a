"""Choosing a strategy, by playing each out for several turns against those that the enemy might follow.

The worse ones are dropped after each round of trials, and variations on the best take their places.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, pvariance

from engine.equilibrium import solve
from engine.foxtrot.players.outline import Stage
from engine.foxtrot.players.playout import TURNS, Playout, Strategy
from engine.foxtrot.players.strategies import Strategies
from engine.foxtrot.players.value import Judge

_ROUNDS = ((0.3, 2), (0.3, 3), (0.2, 2), (0.2, 1))  # each one's share of the work, and how many it keeps
_PROOF = 1.2  # standard errors, by which another strategy must do better than the usual one
_SURPRISE = 0.6  # how far one more trial might be from the rest


def best_strategy(
    stage: Stage, orders_known: bool, fresh_dice: Callable[[], Sequence[float]], work: int
) -> Strategy:
    own, enemy = (Strategies(stage.position, side) for side in stage.sides)
    if not stage.scenario.objectives or not work:
        return own.usual
    trials = _Trials(stage, _guesses(enemy, orders_known), fresh_dice)
    candidates, until = own.for_the_company(), stage.work + work
    for number, (share, kept) in enumerate(_ROUNDS):
        worth = trials.worths(candidates, stage.work + share * work)
        rivals = sorted((each for each in worth if each != own.usual), key=worth.__getitem__, reverse=True)
        candidates = [own.usual, *rivals[:kept]]
        if number == 0:
            candidates = list(dict.fromkeys([*candidates, *own.variations(own.usual)]))
        if stage.work >= until or (number and worth[own.usual] == max(worth.values())):
            break  # any work that is saved goes on this turn's orders
    best = max(worth, key=worth.__getitem__)
    return best if worth[best] - _PROOF * trials.error(best, own.usual) > worth[own.usual] else own.usual


def _guesses(enemy: Strategies, orders_known: bool) -> dict[Strategy, float]:
    """What the enemy might do, and the chance that it does so whatever is best for it."""
    guesses = [(enemy.hurried(), 0.1), (enemy.usual, 0.1)]
    if orders_known:
        guesses = [(enemy.going_on(), 0.35), (enemy.standing_orders(), 0.35), *guesses]
    habits: dict[Strategy, float] = defaultdict(float)
    for strategy, habit in guesses:
        habits[strategy] += habit
    return dict(list(habits.items())[:3])


class _Trials:
    """Every strategy's first trial is on the same dice, and so is its second."""

    def __init__(
        self, stage: Stage, guesses: dict[Strategy, float], fresh_dice: Callable[[], Sequence[float]]
    ) -> None:
        self.stage, self.guesses, self.fresh_dice = stage, guesses, fresh_dice
        self.judge = Judge(stage.position, stage.sides[0], ahead=TURNS)
        self.mixture: list[float] = []  # the enemy's
        self.dice: dict[int, Sequence[float]] = {}
        self.results: dict[Strategy, list[list[float]]] = defaultdict(list)  # by trial, and then by guess

    def worths(self, candidates: list[Strategy], until: float) -> dict[Strategy, float]:
        """Against the enemy's best mixture. Any that there was no time to try are left out."""
        while self.stage.work < until or not all(self.results[each] for each in candidates[:2]):
            self._try(min(candidates, key=lambda each: len(self.results[each])))
        tried = [each for each in candidates if self.results[each]]
        table = [[fmean(column) for column in zip(*self.results[each], strict=True)] for each in tried]
        _, self.mixture = solve(table, list(self.guesses.values()))
        self.stage.work += 1500
        return {each: self._mixed(row) for each, row in zip(tried, table, strict=True)}

    def _mixed(self, row: Sequence[float]) -> float:
        return sum(share * result for share, result in zip(self.mixture, row, strict=True))

    def error(self, first: Strategy, second: Strategy) -> float:
        """The standard error of the gap between two. A few trials can agree by luck, so one that does not is added."""
        pairs = zip(self.results[first], self.results[second], strict=False)
        gaps = [self._mixed(ours) - self._mixed(theirs) for ours, theirs in pairs]
        return sqrt(len(gaps) * pvariance(gaps) + _SURPRISE**2) / len(gaps)

    def _try(self, strategy: Strategy) -> None:
        number, row = len(self.results[strategy]), []
        for seat, guess in enumerate(self.guesses, number * len(self.guesses)):
            if seat not in self.dice:
                self.dice[seat] = self.fresh_dice()
            row.append(Playout(self.stage, (*strategy, *guess), self.dice[seat]).play(self.judge))
        self.results[strategy].append(row)
