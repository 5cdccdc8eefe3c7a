"""Games between any two players, on all cores. A player is a level, a script's name, or `first_release`."""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from bot.games import CATALOG
from engine import selfplay
from engine.players import LEVELS, Players
from tools import scripts

MAPS = ("dust-bowl", "three-passes", "caldera")


class Entrants(Players):
    """A game's own players, and the scripts too. It notes how long each level thinks."""

    def __init__(self, game):
        super().__init__(CATALOG[game].rules)
        self.game, self.seconds = game, {}

    def orders(self, level, view, dice):
        if level == "first_release":
            return scripts.first_release(view, dice)
        if level not in LEVELS:
            return scripts.SCRIPTS[level][0](view)
        start = time.process_time()
        text = CATALOG[self.game].players.orders(level, view, dice)
        self.seconds.setdefault(level, []).append(time.process_time() - start)
        return text


@dataclass
class Game:
    game: str
    settings: dict
    players: dict  # by side
    seed: str

    def play(self):
        """The winning side or None, the turns, and the seconds of each level's decisions."""
        entrants = Entrants(self.game)
        return *selfplay.play(entrants, self.settings, self.players, self.seed), entrants.seconds


def match(game, settings, first, second, games, side=None, seed=1):
    """The games of a match. `first` plays this side, or else each in turn. Foxtrot goes round the stock maps."""
    sides = [each.key for each in CATALOG[game].rules.about.sides]
    rotates = game == "foxtrot" and "definition" not in CATALOG[game].rules.settle(settings, None)
    for number in range(games):
        own = side or sides[number % 2]
        ground = {"map": MAPS[number % len(MAPS)]} if rotates else {}
        players = {each: first if each == own else second for each in sides}
        yield own, Game(game, ground | settings, players, f"{seed} {settings} {second} {number}")


def played(*matches):
    """For each match as it ends: the first player's wins, the draws, and every game's result."""
    with ProcessPoolExecutor() as pool:
        waiting = [[(own, pool.submit(game.play)) for own, game in each] for each in matches]
        for games in waiting:
            results = [(own, *future.result()) for own, future in games]
            wins = sum(own == winner for own, winner, *_ in results)
            yield wins, sum(winner is None for _, winner, *_ in results), results
