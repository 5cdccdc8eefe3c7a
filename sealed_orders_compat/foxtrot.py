"""Shortcuts that Foxtrot's planner no longer takes."""

from collections.abc import Iterable

from engine.foxtrot.board import Board
from engine.foxtrot.hexes import Hex, Vector, label, neighbours, shifted
from engine.foxtrot.masks import Mask, has, mask_of
from engine.foxtrot.parser.places import why_not_open
from sealed_orders_compat.foxtrot_tokens import Refusal


def all_shifted(spot: Hex, offsets: Iterable[Vector]) -> list[Hex]:
    return [shifted(spot, offset) for offset in offsets]


def footprint(anchor: Hex, shape: tuple[Vector, ...]) -> Mask:
    return mask_of(all_shifted(anchor, shape))


def stencils(shape: tuple[Vector, ...]) -> tuple[tuple[Mask, Mask], int]:
    middle = 50 - 100 * min(x for x, _ in shape)
    even, odd = (mask_of(middle + 100 * x + (y + lower) // 2 for x, y in shape) for lower in (1, 0))
    return (even, odd), middle


def check_hex(board: Board, spot: Hex, among: Mask) -> None:
    if not board.is_open(spot):
        nearest = label(board.nearest(spot, among))
        raise Refusal(f"{why_not_open(board, spot)} The nearest open hex is {nearest}.", nearest)


def ways_into(mask: Mask, spot: Hex) -> tuple[int, ...]:
    return tuple(sorted((near - spot for near in neighbours(spot) if has(mask, near)), reverse=True))
