"""Fit the weights in engine/parsing/evidence.toml, by logistic regression on tests/orders/unseen.

python -m tools.weigh_evidence
"""

from multiprocessing import Pool
from pathlib import Path

import numpy as np
import tomli_w

from bot.host.core.keywords import take_apart
from engine.parsing.evidence import signs_for
from engine.parsing.readings import Readings
from tests.orders.positions import parser_for, position
from tests.orders.scoring import HERE, labelled_effects, lines_in

WEIGHTS = Path(__file__).parents[1] / "engine/parsing/evidence.toml"
_SHRINKING = 2  # keeps the weight of a rare sign small
_STEPS = 15


def examples_in(line):
    """The signs for each meaning of a line, and whether that meaning is right."""
    game, view, saved = position(line.where)
    request, parser = take_apart(line.typed), parser_for(game, view)
    texts = [text for kind, text in request.parts if kind == "orders"]
    if len(texts) != 1 or request.games or request.has("clear"):
        return []
    both = Readings(parser, saved, parser.message_in(texts[0]))
    right = [effect for effect, _ in labelled_effects(line)]
    return [(signs_for(meaning, both), meaning.effect in right) for meaning in both.meanings]


def fit(signs, is_right):
    """By Newton's method."""
    weights = np.zeros(signs.shape[1])
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (chances - is_right) + _SHRINKING * weights
        curve = (signs.T * chances * (1 - chances)) @ signs + _SHRINKING * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    return weights


def main():
    lines = [line for path in sorted(HERE.glob("unseen/*.tsv")) for line in lines_in(path)]
    with Pool() as pool:
        signs, is_right = zip(
            *(each for found in pool.map(examples_in, lines) for each in found), strict=True
        )
    weights = fit(np.array([list(each.values()) for each in signs], float), np.array(is_right, float))
    table = tomli_w.dumps(dict(zip(signs[0], weights.round(2).tolist(), strict=True)))
    WEIGHTS.write_text(f"# Written by tools/weigh_evidence.py. evidence.py explains the signs.\n{table}")


if __name__ == "__main__":
    main()
