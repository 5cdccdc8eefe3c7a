from collections import Counter
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from bot.host.community import pairings
from bot.host.community.pairings import Season

RESULTS = [(2, 0), (0, 2), (1, 1), (0, 0)]


@given(st.integers(2, 16))
def test_everyone_meets_everyone_once_with_balanced_sides(count):
    entrants = list(range(1, count + 1))
    rounds = pairings.circle(entrants)
    assert all(sorted(filter(None, sum(pairs, ()))) == entrants for pairs in rounds)
    games = [pair for pairs in rounds for pair in pairs if None not in pair]
    assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(entrants, 2))
    first = Counter(pair[0] for pair in games)
    assert all(abs(2 * first[each] - (count - 1)) <= 1 for each in entrants)


def played_out(format, count, legs, chance, quitters):
    season = Season(list(range(1, count + 1)), set(), {}, lambda number: legs)
    while current := next((ms for ms in format(season) if not all(m.decided for m in ms)), None):
        due = [key for match in current for key in match.games if key not in season.results]
        assert due and not {who for key in due for who in key[2:]} & season.withdrawn
        season.results.update({key: chance.choice(RESULTS) for key in due})
        season.withdrawn.update(chance.sample(season.entrants, quitters))
    return season, format(season)


@given(st.integers(2, 32), st.integers(1, 2), st.randoms(use_true_random=False), st.integers(0, 1))
def test_a_knockout_ends_with_one_champion_and_gives_byes_to_the_best_seeds(count, legs, chance, quitters):
    season, rounds = played_out(pairings.knockout, count, legs, chance, quitters)
    byes = [match.winner for match in rounds[0] if None in match.pair]
    assert sorted(byes) == list(range(1, 2 ** len(rounds) - count + 1)) and rounds[-1][0].winner
    for earlier, later in pairwise(rounds):
        assert sorted(m.winner for m in earlier) == sorted(who for m in later for who in m.pair)
    if legs == 2:
        assert Counter(key[2] for key in season.results) == Counter(key[3] for key in season.results)


@given(st.integers(2, 9), st.integers(1, 2), st.randoms(use_true_random=False), st.integers(0, 1))
def test_a_round_robin_counts_every_game_and_ranks_by_points(count, legs, chance, quitters):
    season, rounds = played_out(pairings.round_robin, count, legs, chance, quitters)
    rows = pairings.standings(season, rounds)
    void = Counter(
        who for matches in rounds for m in matches for score in m.scores for who in m.pair if not any(score)
    )
    assert all(row.won + row.drawn + row.lost + void[row.entrant] == legs * (count - 1) for row in rows)
    assert [(row.withdrawn, -row.points) for row in rows] == sorted(
        (row.withdrawn, -row.points) for row in rows
    )


def test_a_tie_goes_to_the_winner_of_the_game_between_them():
    season = Season([1, 2, 3, 4], set(), {}, lambda number: 1)
    wins = {(2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)}
    for match in (match for matches in pairings.round_robin(season) for match in matches):
        season.results[match.games[0]] = (2, 0) if match.pair in wins else (0, 2)
    assert [row.entrant for row in pairings.standings(season, pairings.round_robin(season))] == [2, 1, 3, 4]
