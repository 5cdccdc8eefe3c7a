"""Test each taste of the Fortress computer's usual styles, and print how a side does with more of it.

    python -m tools.tune_styles GAMES

In each game, every taste of both sides is halved or doubled at random, and each side plays its first plan untried.
All the games then count toward every taste. With 700 games, a gap of 8 points is more than luck.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from statistics import fmean

from bot.games import CATALOG
from engine import selfplay
from engine.fortress.players import placing, search
from engine.fortress.players.styles import USUAL
from engine.players import Players


class Stylists(Players):
    def __init__(self, styles):
        super().__init__(CATALOG["fortress"].rules)
        self.styles = styles

    def orders(self, level, view, dice):
        style = self.styles[view.own]
        if view.position.stage == "set-up":
            return placing.deployment(view, dice, style)
        return "\n".join(search.first_thought(view, dice, style)) or "pass"


def tastes(side):
    """Patience is a share, and with twice as much a side would keep every card."""
    numbers = {name: value for name, value in asdict(USUAL[side]).items() if type(value) is float and value}
    return {name: value for name, value in numbers.items() if name != "patience"}


def play(seed):
    """Each side's style, and the side that won."""
    whim = random.Random(seed)
    styles = {
        side: replace(usual, **{name: value * whim.choice((0.5, 2)) for name, value in tastes(side).items()})
        for side, usual in USUAL.items()
    }
    winner, _ = selfplay.play(Stylists(styles), {}, dict.fromkeys(styles, "veteran"), f"styles {seed}")
    return styles, winner


def main(games):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(play, range(games)))
    print("| Side | Taste | Now | Wins with half | With double |\n|---|---|---|---|---|")
    for side in USUAL:
        for name, value in tastes(side).items():
            wins = {False: [], True: []}
            for styles, winner in results:
                wins[getattr(styles[side], name) > value].append(winner == side)
            print(f"| {side} | {name} | {value:g} | {fmean(wins[False]):.0%} | {fmean(wins[True]):.0%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]))
