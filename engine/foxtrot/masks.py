"""Sets of hexes as the bits of one integer, which makes route finding cheap.

Hex 804 is bit 804. Other modules combine masks with `|` (either), `&` (both) and `& ~` (without), and use the
named operations here for everything else, so this is the only place that shifts bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from engine.foxtrot.hexes import LIMIT, Hex, Vector

Mask = int

EVERYWHERE: Mask = ~0
_COLUMN = 100  # the bits from a hex to the same row of the next column


def only(spot: Hex) -> Mask:
    return 1 << spot


def mask_of(spots: Iterable[Hex]) -> Mask:
    mask = 0
    for spot in spots:
        mask |= 1 << spot
    return mask


def union(masks: Iterable[Mask]) -> Mask:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def block(columns: range, rows: range) -> Mask:
    """Every hex in these columns and rows."""
    one_column = mask_of(rows)
    return union(one_column << _COLUMN * column for column in columns)


def has(mask: Mask, spot: Hex) -> bool:
    return mask >> spot & 1 == 1


def count(mask: Mask) -> int:
    return mask.bit_count()


def lowest(mask: Mask) -> Hex:
    return highest(mask & -mask)


def highest(mask: Mask) -> Hex:
    return mask.bit_length() - 1


def members(mask: Mask) -> Iterator[Hex]:
    """From the highest number to the lowest."""
    while mask:
        spot = mask.bit_length() - 1
        yield spot
        mask ^= 1 << spot


_EVEN_COLUMNS = block(range(0, LIMIT, 2), range(LIMIT))


def widened(mask: Mask) -> Mask:
    """These hexes and all their neighbours. Bits off the board may be set too, and mean nothing."""
    raised = mask | mask >> 1
    beside = raised << _COLUMN | raised >> _COLUMN
    # In an even column a hex's neighbours are on its row and the one above; in an odd one, a row lower.
    even = beside & _EVEN_COLUMNS
    return raised | even | (raised | (beside ^ even)) << 1


def within(steps: int, spot: Hex) -> Mask:
    """The hexes this near one, whatever the ground. Some of them may be off the board."""
    return _moved(*_disc(steps, spot // 100 % 2), spot)


def covered_by(shape: tuple[Vector, ...], anchor: Hex) -> Mask:
    """The hexes at these offsets from one, which must keep within 49 rows. Some may be off the board."""
    return _moved(*_stencil(shape, anchor // 100 % 2), anchor)


def _moved(pattern: Mask, middle: Hex, to: Hex) -> Mask:
    """A pattern that was drawn round one hex, round another. Both are in odd columns, or both in even."""
    return pattern << to - middle if to > middle else pattern >> middle - to


@cache
def _disc(steps: int, odd_column: int) -> tuple[Mask, Hex]:
    disc = 1 << (middle := 100 * (steps + (steps + odd_column) % 2) + 50)
    for _ in range(steps):
        disc = widened(disc)
    return disc, middle


@lru_cache(maxsize=2048)
def _stencil(shape: tuple[Vector, ...], odd_column: int) -> tuple[Mask, Hex]:
    middle = 50 - _COLUMN * min(across for across, _ in shape)
    half_row = 0 if odd_column else 1
    return mask_of(middle + _COLUMN * across + (down + half_row) // 2 for across, down in shape), middle


def ripples(start: Mask, until: Mask, *grounds: Mask) -> list[Mask]:
    """The hexes 0, 1, 2... steps from `start`, until all of `until` is reached or nothing more can be.

    The walk keeps to the first ground, and uses each later one only when it can get no further.
    """
    rings, reached = [start], start
    for ground in grounds:
        if until & reached == until:
            break
        front, unreached = reached, ground & ~reached
        beyond = until & (ground | reached) != until
        while (beyond or until & unreached) and (front := widened(front) & unreached):
            rings.append(front)
            unreached ^= front
        reached |= ground ^ unreached
    return rings


def ring_of(rings: list[Mask], spot: Hex) -> int | None:
    bit = 1 << spot
    return next((steps for steps, ring in enumerate(rings) if ring & bit), None)


class ManyRipples:
    """`ripples` from each of several hexes, all at once. It is several times quicker than one after another.

    The few columns that matter are packed into a short strip of bits, and one integer holds a copy of the strip
    for each start. `ground` must lie within one column of the starts and ends, on a board of this `height`.
    """

    def __init__(self, starts: Sequence[Hex], ends: Sequence[Hex], ground: Mask, height: int) -> None:
        columns = range(min(*starts, *ends) // _COLUMN - 1, max(*starts, *ends) // _COLUMN + 2)
        self._stride = height + 2  # the bits in a packed column, with a margin
        self._strip = (len(columns) + 1) * self._stride
        self._bit = _packed_bits(self._stride)
        self._origin = self._bit[columns[0] * _COLUMN]
        self._rings: list[int] = []
        # Most walks are as long as the distance, so only the others are noted.
        self.detours: dict[tuple[int, Hex], int] = {}  # steps, by the index of the start and by the end
        self.unfinished: list[int] = []  # the indexes of the starts that do not reach every end
        self._search(
            starts, ends, self._packed(ground, columns, height), self._packed(EVERYWHERE, columns, height)
        )

    def in_ring(self, start_index: int, steps: int, spots: Iterable[Hex]) -> list[Hex]:
        """Those of the hexes that are exactly so many steps from one of the starts."""
        ring, offset = self._rings[steps], start_index * self._strip - self._origin
        return [spot for spot in spots if ring >> offset + self._bit[spot] & 1]

    def _packed(self, mask: Mask, columns: range, height: int) -> int:
        rows, strip = (1 << height + 1) - 2, 0
        for column in columns:
            top = column * _COLUMN
            strip |= (mask >> top & rows) << self._bit[top] - self._origin
        return strip

    def _widened(self, bits: int) -> int:
        """A hexagon is three strokes, one along each pair of its sides."""
        bits |= bits << 1
        bits |= bits << self._stride - 1
        return bits | bits >> self._stride

    def _search(self, starts: Sequence[Hex], ends: Sequence[Hex], ground: int, board: int) -> None:
        strip, bit, origin = self._strip, self._bit, self._origin
        offsets = range(0, len(starts) * strip, strip)
        copies = mask_of(offsets)  # multiplying a strip by this copies it for each start
        end_at = {bit[end] - origin: end for end in ends}
        front = mask_of(offset + bit[start] - origin for offset, start in zip(offsets, starts, strict=True))
        sought, unreached, board = mask_of(end_at) * copies, ground * copies & ~front, board * copies
        # A second search ignores the ground. An end that it reached a step sooner took a detour.
        as_the_crow_flies, a_step_sooner = front, 0
        while front and sought:
            for late in members(front & sought & a_step_sooner):
                self.detours[late // strip, end_at[late % strip]] = len(self._rings)
            self._rings.append(front)
            sought &= ~front
            front = self._widened(front) & unreached
            unreached &= ~front
            a_step_sooner, as_the_crow_flies = as_the_crow_flies, self._widened(as_the_crow_flies) & board
        self.unfinished = sorted({missed // strip for missed in members(sought)})


@cache
def _packed_bits(stride: int) -> list[int]:
    """Each hex's bit. Columns slide up one more place in every two, so a step is the same shift everywhere."""
    return [column * stride + row - (column + 1) // 2 for column in range(LIMIT) for row in range(_COLUMN)]
