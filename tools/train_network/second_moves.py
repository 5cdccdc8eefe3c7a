"""A second move's label lists every move that is to stand. The network is taught only the changes to the draft."""

from itertools import combinations, product

from tools.train_network.targets import SPACE, UNIT

_MOST_CHANGES = 4


def changes_to(drafted, target):
    """A few orders, made of the names that were typed, that turn the draft into the target's, or None."""
    moves = target.orders
    if _distance(target, []) == 0:
        return []
    new = [wording for move in moves if move not in drafted for wording in target.shortened(move)]
    candidates = [*_removals(target), *_stays(target), *new, *(f"only {move}" for move in new)]
    return _greedily(target, [], candidates) or _greedily(
        target, ["pass"], [wording for move in moves for wording in target.shortened(move)]
    )


def _greedily(target, chosen, candidates):
    while left := _distance(target, chosen):
        best = min(candidates, key=lambda each: _distance(target, [*chosen, each]), default="")
        if len(chosen) > _MOST_CHANGES or _distance(target, [*chosen, best]) >= left:
            return None
        chosen = [*chosen, best]
    # In the order in which they were typed.
    in_order = sorted(chosen, key=target.first_named_in)
    return chosen if _distance(target, in_order) else in_order


def _distance(target, orders):
    """Twice the number of units that would end in the wrong place."""
    effect = target.effect("; ".join(orders))
    if effect is None:
        return float("inf")
    got, wanted = effect[0][0], target.wanted[0][0]
    return (got - wanted).total() + (wanted - got).total()


def _held(target):
    return list(dict.fromkeys(token.name for token in target.tokens if "own units there" in token.facts))


def _removals(target):
    spaces = [name for name in target.names if SPACE.fullmatch(name)]
    lines = [name for name in target.names if name.isdecimal()]
    says_line = any(token.facts[0] == "line" or "verb remove" in token.facts for token in target.tokens)
    removals = [f"cancel {space}" for space in spaces] + [f"remove {line}" for line in lines if says_line]
    destinations = [space for space in spaces if space not in _held(target)]
    for kept, size in product((destinations[:5], lines[:5]), (1, 2, 3, 4)):
        removals += [f"keep only {', '.join(some)}" for some in combinations(kept, size)]
    return removals


def _stays(target):
    spaces = [f"in {name}" for name in _held(target)]
    units = [name for name in target.names if UNIT.fullmatch(name)]
    return [
        " ".join([*filter(None, parts), "stays"])
        for parts in product(("", "1"), [*units, ""], [*spaces, ""])
        if any(parts[1:])
    ]
