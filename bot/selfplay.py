"""Many games between computer players, on all cores."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from math import sqrt
from statistics import median

from msgspec import Struct

from bot.host.core.catalog import Hosted
from bot.host.core.workers import cores
from engine import selfplay
from engine.dice import KeyedDice
from engine.players import Level, level_named
from engine.protocol import SettingError, Settings
from engine.text import counted, quoted


class Tally(Struct):
    games: int
    draws: int
    wins: list[int]  # in the order that the players were named
    wins_by_side: dict[str, int]
    median_turns: float


def read_players(typed: str) -> tuple[Level, Level]:
    names = [
        word for word in typed.replace(",", " ").replace(";", " ").split() if word.lower() not in ("v", "vs")
    ]
    if len(names) != 2:
        raise SettingError(f"I can't read the players {quoted(typed, 40)}. Name two, like `veteran,recruit`.")
    return level_named(names[0]), level_named(names[1])


def run(
    hosted: Hosted,
    asked: Settings,
    players: tuple[Level, Level],
    games: int,
    seed: int,
    on_game: Callable[[], None] = lambda: None,
) -> Tally:
    """The players swap sides each game. The result does not depend on the number of cores."""
    hosted.rules.settle(asked, KeyedDice.seeded(seed))  # to refuse bad settings at once
    sides = [side.key for side in hosted.rules.about.sides]
    wins, by_side, lengths = Counter[int](), dict.fromkeys(sides, 0), []
    pool = ProcessPoolExecutor(min(cores(), games))
    try:
        seatings = {}
        for number in range(games):
            seating = sides[:: -1 if number % 2 else 1]
            levels = {side: players[seating.index(side)] for side in sides}
            seatings[pool.submit(selfplay.play, hosted.players, asked, levels, f"{seed} {number}")] = seating
        for game in as_completed(seatings):
            winner, turns = game.result()
            lengths.append(turns)
            if winner:
                wins[seatings[game].index(winner)] += 1
                by_side[winner] += 1
            on_game()
    finally:
        pool.shutdown(cancel_futures=True)
    return Tally(games, games - wins.total(), [wins[0], wins[1]], by_side, median(lengths))


def share(count: int, games: int) -> str:
    """A percentage with its 95% Wilson interval."""
    z, p = 1.96, count / games
    centre, half = p + z * z / (2 * games), z * sqrt(p * (1 - p) / games + z * z / (4 * games * games))
    low, high = (max(0, 100 * (centre + sign * half) / (1 + z * z / games)) for sign in (-1, 1))
    return f"{100 * p:.0f}% ({low:.0f}-{high:.0f})"


def report(tally: Tally, players: tuple[Level, Level]) -> str:
    rows = [
        *zip(players, tally.wins, strict=True),
        ("draws", tally.draws),
        *((f"as {side}", won) for side, won in tally.wins_by_side.items()),
    ]
    heading = (
        f"{counted(tally.games, 'game')}, median {tally.median_turns:g} turns. Wins, with 95% intervals:"
    )
    return "\n".join(
        [heading, *(f"  {name:14}{count:6}  {share(count, tally.games)}" for name, count in rows)]
    )
