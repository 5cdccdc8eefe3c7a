"""Fit a game's value weights to self-play, and write them to its `weights.toml`.

    python -m tools.fit_value foxtrot|fortress GAMES

It is a logistic regression of who won on the terms of every position. Each weight is held near its present value
unless the games say otherwise, since a term that steers play may hardly predict a result. Run it again to go further.
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from engine import selfplay
from engine.fortress.players import value as fortress
from engine.foxtrot.board import enemy_of
from engine.foxtrot.players import chances as foxtrot
from engine.foxtrot.scenario.library import STOCK
from tools import duels, scripts

LEEWAY = {"foxtrot": 0.25, "fortress": 0.6}  # how far a weight may be expected to move, as a share of itself


def fixtures(game):
    if game == "fortress":
        pairs = [(name, "veteran", None) for name in ("standard", "balanced", "short")]
    else:
        pairs = [
            (name, rival, None) for name in STOCK if name != "ambush" for rival in ("veteran", "recruit")
        ]
        for rival, (_, names, side) in scripts.SCRIPTS.items():
            pairs += [(name, rival, side and enemy_of(side)) for name in names if name in STOCK]
    for number, (name, rival, side) in enumerate(cycle(pairs)):
        *_, (_, fixture) = duels.match(
            game, {"scenario": name}, "veteran", rival, 1 + number % 6, side, f"fit {number}"
        )
        yield fixture


def samples(fixture):
    """Each position's terms, whether the first side won, and how much the sample counts."""
    rows = []
    for step in selfplay.steps(duels.Entrants(fixture.game), fixture.settings, fixture.players, fixture.seed):
        position = step.state if fixture.game == "foxtrot" else step.state.position
        if position.outcome:
            won = {None: 0.5, "blue": 1, "rebel": 1}.get(position.outcome.winner, 0)
            return [
                (terms, won, min(1, 4 / len(rows))) for terms in rows
            ]  # one game's positions are much alike
        if fixture.game == "foxtrot":
            rows.append(foxtrot.terms_of(position, "blue"))
        elif position.stage == "orders":
            rows.append(fortress.terms_of(position))
    return []


def chance(weights, terms):
    return 1 / (1 + math.exp(-max(-30, min(30, sum(weights[name] * each for name, each in terms.items())))))


def loss(weights, rows):
    likelihoods = (
        (won * (p := chance(weights, terms)) + (1 - won) * (1 - p), weight) for terms, won, weight in rows
    )
    return -sum(weight * math.log(max(p, 1e-9)) for p, weight in likelihoods) / sum(
        weight for *_, weight in rows
    )


def fitted(start, rows, leeway):
    """By Newton's method, on one weight at a time."""
    weights, odds = (
        dict(start),
        [sum(start[name] * each for name, each in terms.items()) for terms, *_ in rows],
    )
    for name in list(start) * 150:
        stiffness = 1 / (leeway * abs(start[name]) or 3) ** 2
        slope, curve = stiffness * (weights[name] - start[name]), stiffness
        present = [
            (index, terms[name], won, weight)
            for index, (terms, won, weight) in enumerate(rows)
            if terms.get(name)
        ]
        for index, each, won, weight in present:
            p = 1 / (1 + math.exp(-max(-30, min(30, odds[index]))))
            slope, curve = (
                slope + weight * (p - won) * each,
                curve + weight * max(p * (1 - p), 0.05) * each * each,
            )
        weights[name] -= slope / curve
        for index, each, *_ in present:
            odds[index] -= slope / curve * each
    return weights


def main(game, games):
    start = (foxtrot if game == "foxtrot" else fortress).WEIGHTS
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(samples, islice(fixtures(game), games)))
    held_out = [row for rows in played[::5] for row in rows]
    trial = fitted(start, [row for n, rows in enumerate(played) if n % 5 for row in rows], LEEWAY[game])
    before, after = loss(start, held_out), loss(trial, held_out)
    print(f"Log loss on a fifth of the games, held out: {before:.3f} before, {after:.3f} after")
    weights = fitted(start, [row for rows in played for row in rows], LEEWAY[game])
    lines = [
        "# Written by tools/fit_value.py.",
        *(f"{name} = {weight:.3f}" for name, weight in weights.items()),
    ]
    Path(f"engine/{game}/players/weights.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
