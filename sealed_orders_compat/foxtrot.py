"""Shortcuts that Foxtrot's planner no longer takes."""

from collections.abc import Iterable

from engine.foxtrot.hexes import Hex, Vector, neighbours, shifted
from engine.foxtrot.masks import Mask, has, mask_of


def all_shifted(spot: Hex, offsets: Iterable[Vector]) -> list[Hex]:
    return [shifted(spot, offset) for offset in offsets]


def footprint(anchor: Hex, shape: tuple[Vector, ...]) -> Mask:
    return mask_of(all_shifted(anchor, shape))


def stencils(shape: tuple[Vector, ...]) -> tuple[tuple[Mask, Mask], int]:
    middle = 50 - 100 * min(x for x, _ in shape)
    even, odd = (mask_of(middle + 100 * x + (y + lower) // 2 for x, y in shape) for lower in (1, 0))
    return (even, odd), middle


def ways_into(mask: Mask, spot: Hex) -> tuple[int, ...]:
    return tuple(sorted((near - spot for near in neighbours(spot) if has(mask, near)), reverse=True))
