"""Which tank takes which place in a formation.

Written here rather than taken from a library because replays depend on how ties fall,
and no library promises to break them the same way in its next version.
"""

from collections.abc import Sequence

_UNSEEN = 1 << 60


def cheapest_matching(costs: Sequence[Sequence[int]]) -> list[int]:
    """For each column of a square table, its row in the matching of least total cost (Hungarian method)."""
    size = len(costs)
    row_price, column_price = [0] * size, [0] * size
    row_of, column_of = [-1] * size, [-1] * size
    for first in range(size):
        reach, came_from = [_UNSEEN] * size, [first] * size
        unseen, seen = list(range(size)), []
        row, spent = first, 0
        while row >= 0:
            line, base = costs[row], spent - row_price[row]
            for column in unseen:
                cost = base + line[column] - column_price[column]
                if cost < reach[column]:
                    reach[column], came_from[column] = cost, row
            column = min(unseen, key=reach.__getitem__)
            unseen.remove(column)
            seen.append(column)
            row, spent = row_of[column], reach[column]
        row_price[first] += spent
        for passed in seen[:-1]:
            row_price[row_of[passed]] += spent - reach[passed]
            column_price[passed] -= spent - reach[passed]
        while column >= 0:
            row = row_of[column] = came_from[column]
            column_of[row], column = column, column_of[row]
    return row_of
