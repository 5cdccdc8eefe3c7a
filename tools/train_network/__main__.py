"""Fit the networks that read orders, to every message in tests/orders but those that are held out.

uv run --with torch --with transformers python -m tools.train_network [--afresh] [--epochs 20]
"""

import argparse
import random
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch

from engine.parsing.network import NETWORKS, fitted
from tests.orders.scoring import HERE
from tools.train_network.batches import Batches, tables_for
from tools.train_network.english import words_and_vectors
from tools.train_network.examples import examples_in
from tools.train_network.model import Model

NETWORK = Path(__file__).parents[2] / "engine/parsing/network.npz"
_RATE, _WARM_UP = 3e-3, 0.03  # the second is a share of the whole run
_TALK_WEIGHT = 0.3
_HELD_OUT = ("unseen", "latest", "contrary")


def fit(examples, tables, options, seed):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    batches = Batches(examples, tables, random.Random(seed))
    model = Model(len(tables.facts), tables.vectors.shape[1], len(tables.vocabulary))
    if not options.afresh:
        model.carry_on_from(fitted()[seed], tables)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    for epoch in range(options.epochs):
        groups, total = batches.shuffled(), 0
        for index, group in enumerate(groups):
            done = (epoch + index / len(groups)) / options.epochs
            optimiser.param_groups[0]["lr"] = _RATE * min(done / _WARM_UP, 1 - done)
            orders_loss, talk_loss = model(batches.tensors(group))
            optimiser.zero_grad()
            ((orders_loss + _TALK_WEIGHT * talk_loss) / 50).backward()  # about as many as a batch holds
            torch.nn.utils.clip_grad_norm_(model.parameters(), 3)
            optimiser.step()
            total += orders_loss.item()
        print(f"Epoch {epoch + 1} of {options.epochs}: loss {total / sum(map(len, groups)):.2f}", flush=True)
    return {
        f"{seed} {name}": tensor.numpy().astype(np.float16) for name, tensor in model.state_dict().items()
    }


def save(fits, tables):
    lists = {name: "\t".join(getattr(tables, name)) for name in ("facts", "english", "vocabulary")}
    weights = {name: array for each in fits for name, array in each.items()}
    np.savez_compressed(NETWORK, vectors=tables.vectors, **lists, **weights)


def _english(afresh):
    return words_and_vectors() if afresh else (fitted()[0].tables.english, fitted()[0].tables.vectors)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument(
        "--afresh", action="store_true", help="start from nothing, not the fitted networks"
    )
    arguments.add_argument("--epochs", type=int, default=20)
    options = arguments.parse_args()
    paths = [path for path in sorted(HERE.rglob("*.tsv")) if path.parent.name not in _HELD_OUT]
    with Pool() as pool:
        examples = [example for found in pool.map(examples_in, paths, 1) for example in found]
        tables = tables_for(examples, *_english(options.afresh))
        save(pool.map(partial(fit, examples, tables, options), range(NETWORKS), 1), tables)


if __name__ == "__main__":
    main()
