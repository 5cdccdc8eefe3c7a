"""Measure the computer players and the balance of each scenario, and print the figures of docs/balance.md.

python -m tools.ladder [ladder] [decisions] [balance] [symmetry]

The ladder takes tens of minutes.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from bot.games import CATALOG
from bot.selfplay import run, share
from engine import selfplay
from engine.foxtrot.scenario.library import SCENARIOS
from tools.mirror import SYMMETRIC, has_an_image

SEED = 1
UNEVEN = {"assault": 100, "breakthrough": 200}
FOXTROT, FORTRESS = CATALOG["foxtrot"], CATALOG["fortress"]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ladder():
    row("Game", "Games", "Against random", "Draws", "Against recruit", "Draws")
    totals = [0, 0, 0, 0]
    for hosted, scenario, games in [
        *((FOXTROT, name, 30) for name in SCENARIOS),
        (FORTRESS, "standard", 200),
        (FORTRESS, "balanced", 200),
    ]:
        counts = []
        for rival in ("random", "recruit"):
            tally = run(hosted, {"scenario": scenario}, ("veteran", rival), games, SEED)
            counts += [tally.wins[0], tally.draws]
        if scenario == "standard":
            row(
                "**Foxtrot, in all**", 210, share(totals[0], 210), totals[1], share(totals[2], 210), totals[3]
            )
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        row(scenario, games, share(counts[0], games), counts[1], share(counts[2], games), counts[3])
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{(used.ru_utime + used.ru_stime) / 60:.0f} minutes of processor time")


def decisions():
    for hosted, scenarios in ((FOXTROT, SCENARIOS), (FORTRESS, ["standard"] * 3)):
        times = []

        class Timed(hosted.players_type):
            def veteran(self, view, dice, times=times):
                start = time.process_time()
                orders = super().veteran(view, dice)
                times.append(time.process_time() - start)
                return orders

        levels = {side.key: "veteran" for side in hosted.rules.about.sides}
        for number, scenario in enumerate(scenarios):
            selfplay.play(Timed(hosted.rules), {"scenario": scenario}, levels, f"timed {number}")
        times.sort()
        row(hosted.rules.about.title, len(times), f"{times[len(times) // 2]:.2f} s", f"{times[-1]:.2f} s")


def balance():
    row("Scenario", "Games", "First side wins", "Second side wins", "Draws", "Median turns")
    foxtrot = [(FOXTROT, name, games) for name, games in UNEVEN.items()]
    for hosted, scenario, games in [(FORTRESS, "standard", 200), (FORTRESS, "balanced", 200), *foxtrot]:
        between_veterans(hosted, scenario, games, SEED)


def between_veterans(hosted, scenario, games, seed):
    tally = run(hosted, {"scenario": scenario}, ("veteran", "veteran"), games, seed)
    wins = (f"{won}: {share(won, games)}" for won in tally.wins_by_side.values())
    row(scenario, games, *wins, tally.draws, f"{tally.median_turns:g}")
    return tally


def symmetry():
    # A seed for each scenario: with one between them they would share dice, and their sum would not be a fair sample.
    tallies = [between_veterans(FOXTROT, name, 80, seed) for seed, name in enumerate(SYMMETRIC, 11)]
    games, blue = sum(each.games for each in tallies), sum(each.wins_by_side["blue"] for each in tallies)
    print(f"Blue won {share(blue, games)} of {games}")
    settings = [{"scenario": name} for name in SYMMETRIC for _ in range(8)]
    with ProcessPoolExecutor() as pool:
        images = sum(
            pool.map(has_an_image, settings, [f"{SEED} {number}" for number in range(len(settings))])
        )
    print(f"{images} of {len(settings)} games have an exact mirror image")


if __name__ == "__main__":
    for part in (ladder, decisions, balance, symmetry):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
