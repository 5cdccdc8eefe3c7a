"""Who meets whom in a league, and how they stand. It is all worked out from the results so far, and stores nothing."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

WIN, DRAW = 2, 1
Points = tuple[int, int]  # of a game's first side, and of its second
GameKey = tuple[int, int, int, int]  # round, leg, and the entrants on the first and second sides
PLAYING: Points = (-1, -1)


@dataclass
class Match:
    round: int
    pair: tuple[int | None, int | None]  # None is a bye, or in a knockout someone still to be decided
    games: list[GameKey] = field(default_factory=list)  # those that it needs, whether or not they have begun
    scores: list[Points] = field(default_factory=list)  # of those decided, in the order of `pair`
    decided: bool = False
    winner: int | None = None

    @property
    def totals(self) -> Points:
        return sum(a for a, _ in self.scores), sum(b for _, b in self.scores)


@dataclass(frozen=True)
class Season:
    entrants: Sequence[int]  # by seed, best first
    withdrawn: Collection[int]
    results: dict[GameKey, Points]
    legs: Callable[[int], int]  # in each round
    adjustments: dict[int, int] = field(default_factory=dict)  # points given or taken by umpires

    def play(self, match: Match, legs: range) -> bool:
        """Add these legs to a match, swapping sides each time. False while any is undecided."""
        first, second = match.pair
        assert first and second
        for leg in legs:
            step = -1 if leg % 2 else 1
            sides = (first, second)[::step]
            key = match.round, leg, sides[0], sides[1]
            result = self.results.get(key)
            if result is None and {first, second} & set(self.withdrawn):  # a walkover
                first_points, second_points = (
                    0 if each in self.withdrawn else WIN for each in (first, second)
                )
                match.scores.append((first_points, second_points))
                continue
            match.games.append(key)
            if result not in (None, PLAYING):
                match.scores.append((result[::step][0], result[::step][1]))
        return len(match.scores) == legs.stop


def circle(entrants: Sequence[int]) -> list[list[tuple[int | None, int | None]]]:
    """Rounds in which everyone meets everyone once, and takes each side as evenly as can be."""
    ring: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    pivot, count, rounds = ring.pop(), len(ring), []
    for turn in range(count):
        pairs = [(ring[turn], pivot)[:: -1 if turn % 2 else 1]]
        pairs += [
            (ring[(turn + gap) % count], ring[(turn - gap) % count])[:: 1 if gap % 2 else -1]
            for gap in range(1, (count + 1) // 2)
        ]
        rounds.append([(pair[0], pair[1]) for pair in pairs])
    return rounds


def round_robin(season: Season) -> list[list[Match]]:
    rounds = [
        [Match(number, pair) for pair in pairs] for number, pairs in enumerate(circle(season.entrants), 1)
    ]
    for match in (match for matches in rounds for match in matches):
        match.decided = None in match.pair or season.play(match, range(season.legs(match.round)))
    return rounds


def draw(entrants: Sequence[int]) -> list[int | None]:
    """A bracket in which the best seeds get the byes, and meet as late as they can."""
    order = [0]
    while len(order) < len(entrants):
        order = [seed for each in order for seed in (each, 2 * len(order) - 1 - each)]
    return [entrants[seed] if seed < len(entrants) else None for seed in order]


def knockout(season: Season) -> list[list[Match]]:
    """A level match is played once more, and if it is still level the better seed goes through."""
    rounds: list[list[Match]] = []
    feeders = [Match(0, (entrant, None), decided=True, winner=entrant) for entrant in draw(season.entrants)]
    while len(feeders) > 1:
        number, matches = len(rounds) + 1, []
        for upper, lower in zip(feeders[::2], feeders[1::2], strict=True):
            pair = (upper.winner, lower.winner)[:: 1 if number % 2 else -1]
            matches.append(match := Match(number, (pair[0], pair[1])))
            if upper.decided and lower.decided:
                _settle(season, match)
        rounds.append(feeders := matches)
    return rounds


def _settle(season: Season, match: Match) -> None:
    present, legs = [each for each in match.pair if each], season.legs(match.round)
    if len(present) == 2:
        if not season.play(match, range(legs)) or (
            len(set(match.totals)) == 1 and not season.play(match, range(legs, 2 * legs))
        ):
            return
        points = dict(zip(present, match.totals, strict=True))
        present.sort(key=lambda each: (-points[each], season.entrants.index(each)))
    match.decided, match.winner = True, next(iter(present), None)


@dataclass
class Standing:
    entrant: int
    withdrawn: bool
    won: int = 0
    drawn: int = 0
    lost: int = 0
    head_to_head: int = 0
    adjustment: int = 0
    cancelled: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn + self.adjustment


def standings(season: Season, rounds: list[list[Match]]) -> list[Standing]:
    """By points, then points in the games between those level, then wins, then seed. The withdrawn come last."""
    rows = {entrant: Standing(entrant, entrant in season.withdrawn) for entrant in season.entrants}
    for entrant, points in season.adjustments.items():
        rows[entrant].adjustment = points
    for (_, _, *pair), points_each in season.results.items():
        for entrant in pair if points_each == (0, 0) else ():
            rows[entrant].cancelled += 1
    results = [
        (own, other, points)
        for match in (match for matches in rounds for match in matches)
        for score in match.scores
        if any(score)  # a cancelled game is no loss
        for own, other, points in zip(match.pair, match.pair[::-1], score, strict=True)
        if own
    ]
    for own, _, points in results:
        rows[own].won += points == WIN
        rows[own].drawn += points == DRAW
        rows[own].lost += points == 0
    for _, group in groupby(sorted(rows.values(), key=lambda row: row.points), key=lambda row: row.points):
        level = {row.entrant for row in group}
        for own, other, points in results:
            if own in level and other in level:
                rows[own].head_to_head += points
    return sorted(rows.values(), key=lambda row: (row.withdrawn, -row.points, -row.head_to_head, -row.won))
