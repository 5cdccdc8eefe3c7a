"""Rule 2.2: which tanks of a platoon are linked."""

from functools import cache

from engine.foxtrot.hexes import Hex, neighbours


@cache
def in_link(spot: Hex) -> frozenset[Hex]:
    """The hexes within two, where a tank leaves no gap wider than one hex."""
    return frozenset(far for near in neighbours(spot) for far in (near, *neighbours(near)))


def groups(tanks: dict[int, Hex]) -> list[dict[int, Hex]]:
    """The linked groups of a platoon, in the order of their lowest-numbered tanks."""
    left, in_order = set(tanks.values()), sorted(tanks.items())
    found: list[dict[int, Hex]] = []
    for _, first in in_order:
        if first in left:
            left.remove(first)
            group = [first]
            for spot in group:
                if not left:
                    break
                linked = left & in_link(spot)
                left -= linked
                group += linked
            if len(group) == len(tanks):
                return [dict(in_order)]
            found.append({number: spot for number, spot in in_order if spot in group})
    return found
