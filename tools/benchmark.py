"""Time turns and pictures against their targets, and print the table of docs/performance.md.

python -m tools.benchmark
"""

import io
import sys
import time
from contextlib import suppress
from itertools import islice, pairwise
from statistics import median

from PIL import Image

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice
from engine.foxtrot import map_files
from engine.foxtrot.maps import generate

FOXTROT, FORTRESS = CATALOG["foxtrot"], CATALOG["fortress"]
REPEATS, ROUNDS = 5, 25
LARGEST = map_files.WIDTHS[-1], map_files.HEIGHTS[-1]


def timed(work, repeats=REPEATS):
    """The median of some runs, in milliseconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


class Turn:
    """A position between recruits, with their orders locked."""

    def __init__(self, hosted, state):
        self.hosted, self.state, rules = hosted, state, hosted.rules
        acting = rules.phase(rules.view(state, None)).acting
        self.drafts = {side.key: () for side in rules.about.sides} | {
            side: selfplay.draft_by(hosted.players, "recruit", rules.view(state, side), KeyedDice(b""))
            for side in acting
        }
        self.names = {side.key: f"Player {number}" for number, side in enumerate(rules.about.sides)}

    def resolve(self):
        return self.hosted.rules.resolve(self.state, self.drafts, KeyedDice.seeded(1), KeyedDice.seeded(2))

    def board(self):
        result = self.resolve()
        return self.hosted.painter.board(
            self.hosted.rules.view(result.state, None), result.events, self.names
        )

    def scene(self):
        result = self.resolve()
        return self.hosted.painter.scene(self.hosted.rules.view(result.state, None), result.events)

    def film(self, result):
        before, after = (self.hosted.rules.view(state, None) for state in (self.state, result.state))
        return self.hosted.studio.film(before, result.events, after)


def played(hosted, asked, seed):
    levels = {side.key: "recruit" for side in hosted.rules.about.sides}
    return selfplay.steps(hosted.players, asked, levels, str(seed))


def first_contact(seed, size=()):
    """The turn of a Slugfest in which two whole companies first fight, on the generated map of this seed."""
    ground = " ".join(map_files.written(generate(seed, *size)))
    results = played(FOXTROT, {"scenario": "slugfest", "map": f"map-{seed}", "ground": ground}, seed)
    return next(Turn(FOXTROT, before.state) for before, after in pairwise(results) if after.events.fights)


def fortress_turns():
    states = [result.state for seed in range(3) for result in islice(played(FORTRESS, {}, seed), 2, 22)]
    return [Turn(FORTRESS, s) for s in states if s.position.stage == "orders" and not s.position.outcome]


def forget_maps():
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.startswith("engine.foxtrot") else ():
            with suppress(AttributeError):
                value.cache_clear()


def bare_encode(picture):
    image = Image.open(io.BytesIO(picture.png)).convert("RGB")
    return timed(
        lambda: image.quantize(256, Image.Quantize.FASTOCTREE).save(io.BytesIO(), "PNG", compress_level=1)
    )


def row(work, target, measured, holds):
    print(f"| {work} | {target} | {measured}{'' if holds else ' **(missed)**'} |", flush=True)
    return holds


def pace_of_machine():
    return timed(lambda: sum(number * number for number in range(200_000)), 1)


def turns(title, target, samples):
    # In rounds, so that a slow spell of the machine falls on every sample and on the floor alike.
    rounds = [[pace_of_machine(), *(timed(turn.resolve, 1) for turn in samples)] for _ in range(ROUNDS)]
    floor, *each = map(median, zip(*rounds, strict=True))
    took = median(each)
    return row(
        title,
        f"{target} ms",
        f"{took:.1f} ms, where a bare loop of 200,000 squares took {floor:.1f}",
        took <= target,
    )


def cold_turns(samples):
    took = max(timed(turn.resolve, 1) for turn in samples if not forget_maps())
    return row("The same with every cache empty, slowest", "100 ms", f"{took:.0f} ms", took <= 100)


def boards(title, samples):
    runs = [(picture := turn.board(), timed(turn.board), bare_encode(picture)) for turn in samples]
    took, floor = (median(run[index] for run in runs) for index in (1, 2))
    size = max(len(picture.png) for picture, _, _ in runs) / 1000
    measured = f"{took:.0f} ms, {took / floor:.2f} times the floor of {floor:.0f} ms; {size:.0f} KB"
    return row(
        f"{title}: locked orders to board",
        "2 times the floor; 400 KB",
        measured,
        took <= 2 * floor and size < 400,
    )


def films(samples):
    runs = [(turn, turn.resolve()) for turn in samples]
    size = max(len(turn.film(result).webp) for turn, result in runs) / 1000
    took = median(timed(lambda run=run: run[0].film(run[1]), 3) for run in runs)
    return row(
        "Foxtrot animation", "400 ms; 1 MB", f"{took:.0f} ms; {size:.0f} KB", took <= 400 and size < 1000
    )


def growth(standard):
    largest = [first_contact(seed, LARGEST) for seed in range(len(standard))]
    terrain = standard[0].state.terrain
    area = LARGEST[0] * LARGEST[1] / (terrain.width * terrain.height)
    ratios = {
        name: median(timed(getattr(turn, work)) for turn in largest)
        / median(timed(getattr(turn, work)) for turn in standard)
        for name, work in (("turn", "resolve"), ("turn and board", "board"))
    }
    measured = "; ".join(f"{name} {ratio:.1f} times" for name, ratio in ratios.items())
    return row(
        "Largest map against the standard",
        f"{area:.1f} times, as the area",
        measured,
        max(ratios.values()) <= area,
    )


def main():
    contacts, fortress = [first_contact(seed) for seed in range(15)], fortress_turns()
    print("| Work | Target | Measured |\n|---|---|---|")
    held = [
        turns("Foxtrot turn, 48 tanks in contact", 15, contacts),
        cold_turns(contacts),
        boards("Foxtrot", contacts),
        boards("Fortress", fortress[::4]),
        films(contacts),
        turns("Fortress turn", 10, fortress),
        growth(contacts[:5]),
    ]
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
