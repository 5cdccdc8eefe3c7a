"""Choosing a turn's orders, after Gray, Lerer, Bakhtin and Brown's equilibrium search (arXiv 2010.02923).

Each side starts with a few plans. They are all played against each other on common dice, and the table is solved.
Each side then improves a plan against the other's mixture, one platoon at a time, and the table grows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from engine.dice import Dice, pick
from engine.equilibrium import Mixture, drawn, solve
from engine.foxtrot.board import Side
from engine.foxtrot.players.first_turn import advance_in_line, is_a_march, opens_evenly
from engine.foxtrot.players.foresight import best_strategy
from engine.foxtrot.players.outline import CHANCES, ENEMY, OWN, Stage
from engine.foxtrot.players.repertoire import Repertoire
from engine.foxtrot.players.sketch import Plan, Sketch
from engine.foxtrot.state import Order, Position
from engine.players import chance

# The chance that the enemy follows each of the first guesses at its plan, whatever is best for it.
# One that is dug in tends to stay so.
_HABITS, _DUG_IN = (0.4, 0.2, 0.1), (0.8, 0.0, 0.05)
_DOUBT = 0.02  # a change that falls this far behind gets no more trials
_WORTHWHILE = 0.015  # the least mean gain for which a change is kept
_LUCK = 0.15  # and it must gain this share of the gap between its best and worst trials as well
_RAREST = 0.15  # a plan that the mixture plays less often is probably there by luck


@dataclass(frozen=True)
class Budget:
    work: int  # in about microseconds, counted and not timed
    foresight: int  # the part of that which goes on choosing a strategy
    rounds: int
    panel: int  # the enemy plans and dice that a change must do well against
    final_trials: int


@dataclass(frozen=True)
class _Trial:
    other: Plan  # the other side's
    dice: Sequence[float]
    worth: float


VETERAN = Budget(80_000, foresight=30_000, rounds=1, panel=2, final_trials=0)
ACE = Budget(1_300_000, foresight=400_000, rounds=2, panel=3, final_trials=3)


def choose(
    position: Position, side: Side, dice: Dice, budget: Budget, fogged: bool = False
) -> dict[str, Order]:
    """In fog, and before the first turn, the enemy's standing orders tell nothing."""
    if opens_evenly(position):
        budget = replace(budget, foresight=0)
    return _Search(
        Stage(position, side), dice, budget, orders_known=position.turn > 1 and not fogged
    ).orders()


class _Search:
    def __init__(self, stage: Stage, dice: Dice, budget: Budget, orders_known: bool) -> None:
        self.stage, self.dice, self.budget = stage, dice, budget
        chances = [chance(dice) for _ in range(CHANCES)]
        self._chances = chances + chances
        strategy = best_strategy(stage, orders_known, self._fresh_dice, budget.foresight)
        own, enemy = Repertoire(stage, stage.sides[OWN], strategy), Repertoire(stage, stage.sides[ENEMY])
        self.sides, self.errands = (own, enemy), own.errands()
        likely = [enemy.orders_for(enemy.strategies.hurried()), enemy.planned]
        guesses = [*enemy.habits(), *likely] if orders_known else [*likely[::-1], *enemy.habits()[::2]]
        self.plans = [
            list(dict.fromkeys(own.plan(each) for each in own.openings()[: 3 * budget.rounds])),
            [enemy.plan(each) for each in guesses[: 2 + 2 * budget.rounds]],
        ]
        at_rest = all(not any(course.moves) for course in self.plans[ENEMY][0])
        self.habits = _DUG_IN if at_rest and orders_known else _HABITS
        self._table: dict[tuple[Plan, Plan], float] = {}
        self._table_dice = self._fresh_dice()

    def _fresh_dice(self) -> Sequence[float]:
        start = self.dice.roll(CHANCES, "trials")
        return self._chances[start : start + CHANCES]

    def _play(self, own: Plan, enemy: Plan, dice: Sequence[float]) -> float:
        return Sketch(self.stage, (*own, *enemy), dice, self.errands).play()

    def orders(self) -> dict[str, Order]:
        budget, own = self.budget, self.sides[OWN]
        if is_a_march(own):
            return advance_in_line(own)
        searching = 0.88 * budget.work if budget.final_trials else budget.work
        turns = [*[OWN, ENEMY] * (budget.rounds - 1), OWN]
        for done, side in enumerate(turns):
            share = (searching - self.stage.work) / (len(turns) - done)
            self._improve(side, self._solved(), self.stage.work + share * (0.5 if side == ENEMY else 1))
        mixture = self._played_off() if budget.final_trials else self._solved()[OWN]
        plan = self.plans[OWN][drawn(mixture, chance(self.dice), _RAREST)]
        return {
            letter: course.order or own.platoons[letter].order
            for letter, course in zip(own.platoons, plan, strict=True)
            if letter in own.free
        }

    def _solved(self) -> tuple[Mixture, Mixture]:
        for ours in self.plans[OWN]:
            for theirs in self.plans[ENEMY]:
                if (ours, theirs) not in self._table:
                    self._table[ours, theirs] = self._play(ours, theirs, self._table_dice)
        self.stage.work += 2000
        return solve(
            [[self._table[ours, theirs] for theirs in self.plans[ENEMY]] for ours in self.plans[OWN]],
            self.habits,
        )

    def _improve(self, side: int, mixtures: tuple[Mixture, Mixture], until: float) -> None:
        """Change one platoon's order at a time, keeping each change that does better against the other side."""
        repertoire, size = self.sides[side], self.budget.panel
        if not repertoire.free:
            return
        others = [self.plans[1 - side][drawn(mixtures[1 - side], (n + 0.5) / size)] for n in range(size)]
        best = self.plans[side][mixtures[side].index(max(mixtures[side]))]
        panel = self._panel(side, best, others)
        letters = [
            *repertoire.free,
            *(each for each in repertoire.free * 2 if repertoire.is_in_the_front(each)),
        ]
        alternatives = {letter: repertoire.alternatives(letter) for letter in repertoire.free}
        while self.stage.work < until:
            letter = pick(letters, self.dice, "trials")
            index = list(repertoire.platoons).index(letter)
            course = repertoire.course(letter, pick(alternatives[letter], self.dice, "trials"))
            rough = (*best[:index], course, *best[index + 1 :])
            if course.does_as(best[index]):
                self.stage.work += 20
            elif self._if_better(side, rough, panel):
                # Of so many changes, some suit the dice by luck. So it must win again, on new ones.
                plan = repertoire.plan(repertoire.orders_in(rough))
                panel = self._panel(side, best, others)
                if better := self._if_better(side, plan, panel):
                    best, panel = plan, better
        if best not in self.plans[side]:
            self.plans[side].append(best)

    def _trial(self, side: int, plan: Plan, other: Plan, dice: Sequence[float]) -> _Trial:
        worth = self._play(plan, other, dice) if side == OWN else -self._play(other, plan, dice)
        return _Trial(other, dice, worth)

    def _panel(self, side: int, plan: Plan, others: list[Plan]) -> list[_Trial]:
        return [self._trial(side, plan, other, self._fresh_dice()) for other in others]

    def _if_better(self, side: int, plan: Plan, panel: list[_Trial]) -> list[_Trial] | None:
        """This plan's trials, if it beats the panel's plan on the same dice, and by more than luck would."""
        first, trials, gains = self.dice.roll(len(panel), "trials"), [], []
        for old in (*panel[first:], *panel[:first]):
            trials.append(self._trial(side, plan, old.other, old.dice))
            gains.append(trials[-1].worth - old.worth)
            if sum(gains) < -_DOUBT:
                return None
        return trials if fmean(gains) > _WORTHWHILE + _LUCK * (max(gains) - min(gains)) else None

    def _played_off(self) -> Mixture:
        """The likeliest plans again, on new dice."""
        ours, theirs = self._solved()
        improved = len(self.plans[OWN]) - self.budget.rounds
        rows = [row for row, share in enumerate(ours) if share > 0.02 or row >= improved or not row]
        columns = [column for column, share in enumerate(theirs) if share > 0.02 or column < len(self.habits)]
        own = [self.plans[OWN][row] for row in rows]
        enemy = [self.plans[ENEMY][column] for column in columns]
        trials = [self._fresh_dice() for _ in range(self.budget.final_trials)]
        table = [[sum(self._play(a, b, dice) for dice in trials) for b in enemy] for a in own]
        shares = dict(zip(rows, solve(table, self.habits)[0], strict=True))
        return [shares.get(row, 0.0) for row in range(len(ours))]
