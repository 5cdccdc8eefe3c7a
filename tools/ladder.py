"""Measure the computer players and the balance of each scenario, and print the tables of docs/balance.md.

    python -m tools.ladder [--scale 0.5] [even] [levels] [uneven] [aces] [veterans] [mirrors]

With no part named it plays the first four, which take about an hour on two cores.
"""

import argparse
import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from bot.games import CATALOG
from bot.selfplay import share
from engine.foxtrot.scenario.library import STOCK
from tools.duels import match, played
from tools.mirror import SYMMETRIC, has_an_image
from tools.scripts import SCRIPTS

UNEVEN, FORTRESS = ("assault", "breakthrough", "balanced"), ("standard", "balanced", "short")
TARGET = 0.75  # of its games against each script
seconds = defaultdict(list)  # of every decision, by game and level


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def game_of(scenario):
    return "fortress" if scenario in FORTRESS else "foxtrot"


def table(fixtures, games, seed=1):
    """The wins in each fixture, which is a scenario, a player, its side or None for each in turn, and its rival."""
    row("Scenario", "Player", "Side", "Rival", "Wins", "Share", "Draws", "Median turns")
    matches = [
        match(game_of(scenario), {"scenario": scenario}, player, rival, games, side, seed)
        for scenario, player, side, rival in fixtures
    ]
    won = {}
    for fixture, (wins, draws, results) in zip(fixtures, played(*matches), strict=True):
        scenario, player, side, rival = fixture
        turns = statistics.median(turns for _, _, turns, _ in results)
        figures = f"{wins} of {games}", share(wins, games), draws, f"{turns:g}"
        row(scenario, player, side or "each", rival, *figures)
        won[fixture] = wins
        for *_, thinking in results:
            for level, times in thinking.items():
                seconds[game_of(scenario), level] += times
    return won


def in_all(won, games):
    wins, total = sum(won.values()), games * len(won)
    print(f"In all, {wins} of {total}: {share(wins, total)}\n")


def even(games):
    """The ace against each script. A few games can go badly by luck, so a match under target is played again."""
    fixtures = [
        (name, "ace", None, script)
        for name in SYMMETRIC
        for script, (_, names, _) in SCRIPTS.items()
        if name in names
    ]
    won = table(fixtures, games)
    in_all(won, games)
    table([fixture for fixture, wins in won.items() if wins < TARGET * games], 3 * games, seed=2)


def levels(games):
    """The ace against the first release's veteran, and against the recruit."""
    in_all(table([(name, "ace", None, "first_release") for name in SYMMETRIC], games), games)
    others = [("standard", "first_release"), ("breakthrough", "recruit"), ("one-flag", "recruit")]
    table([(name, "ace", None, rival) for name, rival in others], 4 * games)


def uneven(games):
    """On each side, the ace and each script against the veteran. Then the ace against those scripts."""
    compared, met = [], []
    for name in UNEVEN:
        sides = [side.key for side in CATALOG[game_of(name)].rules.about.sides]
        for side, other in (sides, sides[::-1]):
            scripts = [
                script for script, (_, names, own) in SCRIPTS.items() if name in names and own != other
            ]
            compared += [(name, player, side, "veteran") for player in ("ace", *scripts)]
            met += [(name, "ace", other, script) for script in scripts]
    table(compared, 2 * games)
    table(met, games)


def aces(games):
    table([("breakthrough", "ace", "blue", "ace")], 5 * games)
    table([("balanced", "ace", "rebel", "ace"), ("short", "ace", "rebel", "ace")], 10 * games)


def veterans(games):
    fixtures = [(name, "veteran", "blue", "veteran") for name in STOCK if name not in SYMMETRIC]
    table(fixtures + [(name, "veteran", "rebel", "veteran") for name in FORTRESS], 4 * games)


def mirrors(games):
    settings = [{"scenario": name} for name in SYMMETRIC for _ in range(games)]
    with ProcessPoolExecutor() as pool:
        images = sum(pool.map(has_an_image, settings, map(str, range(len(settings)))))
    print(f"{images} of {len(settings)} games have an exact mirror image")


def main():
    parts = {part.__name__: part for part in (even, levels, uneven, aces, veterans, mirrors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["even", "levels", "uneven", "aces"])
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    for name in options.parts:
        print(f"\n## {name}")
        parts[name](2 * max(round(3 * options.scale), 1))
    row("Game", "Level", "Decisions", "Median", "Slowest")
    for (game, level), times in sorted(seconds.items()):
        row(game, level, len(times), f"{statistics.median(times):.2f} s", f"{max(times):.2f} s")


if __name__ == "__main__":
    main()
