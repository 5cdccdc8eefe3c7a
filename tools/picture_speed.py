"""Time locked orders to a picture, beside the board of release cce5d96.

    git worktree add /some/folder cce5d96
    python -m tools.picture_speed /some/folder

The two take turns, so that a slow spell of the machine falls on both.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from tools.benchmark import row

ROUNDS = 3
# It runs in each checkout, on that checkout's own code.
_TIMER = """
import json
from tools.benchmark import first_contact, fortress_turns, timed
games = {"Foxtrot": [first_contact(seed) for seed in range(9)], "Fortress": fortress_turns()[::4]}
print(json.dumps({
    f"{game} {work}": [timed(getattr(turn, work)) for turn in turns]
    for game, turns in games.items() for work in ("board", "scene") if hasattr(turns[0], work)
}))
"""


def times_in(folder):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", _TIMER], cwd=folder, env=environment, capture_output=True, check=True
    )
    return {work: median(times) for work, times in json.loads(done.stdout).items()}


def main():
    rounds = [(times_in(sys.argv[1]), times_in(Path(__file__).parents[1])) for _ in range(ROUNDS)]
    print("| Locked orders to | Target | Measured |\n|---|---|---|")
    held = []
    for game in ("Foxtrot", "Fortress"):
        released = median(old[f"{game} board"] for old, _ in rounds)
        for work, title, target in (("scene", "the posted picture", 0.4), ("board", "the whole board", 0.7)):
            took = median(new[f"{game} {work}"] for _, new in rounds)
            measured = f"{took / released:.0%}: {took:.0f} ms against {released:.0f}"
            held.append(row(f"{game}: {title}", f"{target:.0%}", measured, took <= target * released))
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
