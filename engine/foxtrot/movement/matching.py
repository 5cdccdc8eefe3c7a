"""Which tank takes which place in a formation.

Written here rather than taken from a library because replays depend on how ties fall,
and no library promises to break them the same way in its next version.
"""

from collections.abc import Sequence
from operator import sub

_UNSEEN = 2**60


def cheapest_matching(costs: Sequence[Sequence[int]]) -> list[int]:
    """For each column of a square table, its row in the matching of least total cost (Hungarian method)."""
    size = len(costs)
    row_price, column_price = [0] * size, [0] * size
    row_of, column_of = [-1] * size, [-1] * size
    priced = False  # columns are free of charge until two rows want the same one
    for first in range(size):
        reach = list(map(sub, costs[first], column_price) if priced else costs[first])
        column = reach.index(spent := min(reach))
        if row_of[column] < 0:
            row_of[column], column_of[first], row_price[first] = first, column, spent
            continue
        came_from, unseen, seen, priced = [first] * size, list(range(size)), [], True
        while (row := row_of[column]) >= 0:
            unseen.remove(column)
            seen.append(column)
            line, base = costs[row], spent - row_price[row]
            spent = _UNSEEN  # one pass lowers each column's reach and finds the least
            for other in unseen:
                cost = base + line[other] - column_price[other]
                if cost < reach[other]:
                    reach[other], came_from[other] = cost, row
                else:
                    cost = reach[other]
                if cost < spent:
                    column, spent = other, cost
        row_price[first] += spent
        for passed in seen:
            row_price[row_of[passed]] += spent - reach[passed]
            column_price[passed] -= spent - reach[passed]
        while column >= 0:
            row = row_of[column] = came_from[column]
            column_of[row], column = column, column_of[row]
    return row_of
