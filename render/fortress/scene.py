"""The map framed on the action: close enough to see each counter, or else with one badge for each stack."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from engine.fortress.components import CITIES, KINDS, SPACES, Code
from engine.fortress.events import Captured, CardPlayed, Events, Fought, Lost, Moved, Placed
from engine.fortress.state import Colour, Position, Unit
from render.canvas import GOLD, INK, PAPER, WHITE, Point, arrow, short_of, stamp
from render.fortress import sprites
from render.fortress.field import arrows_of, card_kills
from render.fortress.ground import SEA, ground, hard_mask, mask_of, rebel_ground
from render.fortress.layout import HEIGHT, SHAPES, WIDTH
from render.phone import Labeller, keyed, type_size
from render.reel import window

_SIZE = 990, 690  # of the picture. At a third of the size, the whole map fits in it.
_SHRINKS = 1, 2, 3
_MOST_NAMES = {1: 40, 2: 22, 3: 9}


@lru_cache(maxsize=3)
def _smaller_ground(shrink: int) -> Image.Image:
    return ground().reduce(shrink)


@lru_cache(maxsize=512)
def _rebel_ground(code: Code, rebel: Colour, shrink: int) -> tuple[Image.Image, Image.Image, Point]:
    patch, (left, top) = rebel_ground(code, rebel)
    if shrink == 1:
        return patch, hard_mask(code), (left, top)
    return patch.reduce(shrink), mask_of(code).reduce(shrink), (left / shrink, top / shrink)


def _framing(codes: Collection[Code]) -> tuple[int, tuple[int, int, int, int]]:
    """How many times smaller the map must be to show these spaces, and the part of that map to show."""
    xs, ys = zip(*(SHAPES[code].label for code in codes), strict=True)
    box = min(xs) - 130, min(ys) - 110, max(xs) + 130, max(ys) + 110
    fitting = [n for n in _SHRINKS if box[2] - box[0] <= n * _SIZE[0] and box[3] - box[1] <= n * _SIZE[1]]
    shrink = next(iter(fitting), _SHRINKS[-1])
    left, top, right, bottom = (edge / shrink for edge in box)
    return shrink, window((left, top, right, bottom), _SIZE, (WIDTH // shrink, HEIGHT // shrink))


def action_in(position: Position) -> list[Code]:
    """Where things happened in the last turn, the most important first."""
    log = position.log
    battles = [event.at for event in log if isinstance(event, Fought)]
    taken = [event.at for event in log if isinstance(event, Captured)]
    lost = [event.piece.at for event in log if isinstance(event, Lost)]
    placed = [piece.at for event in log if isinstance(event, CardPlayed) for piece in event.placed]
    placed += [piece.at for event in log if isinstance(event, Placed) for piece in event.pieces]
    moved = [code for event in log if isinstance(event, Moved) for code in (event.end, event.start)]
    notable = sorted([*battles, *taken], key=lambda code: not SPACES[code].city)
    return list(dict.fromkeys([*card_kills(position), *notable, *lost, *placed, *moved]))


class _Scene:
    def __init__(self, position: Position, action: Sequence[Code], whole_map: bool) -> None:
        self.position, self.action = position, action
        self.shrink, self.box = _framing(SPACES if whole_map or not action else action)
        self.image = _smaller_ground(self.shrink).crop(self.box) if self.shrink > 1 else ground(self.box)
        self.type = type_size(self.image.width)
        self.labels = Labeller(self.image, (0, 0, *self.image.size))
        self.shown = [code for code in SPACES if self._shows(code)]

    def at(self, code: Code) -> Point:
        x, y = SHAPES[code].label
        return x / self.shrink - self.box[0], y / self.shrink - self.box[1]

    def _shows(self, code: Code) -> bool:
        x, y = self.at(code)
        return 0 < x < self.image.width and 0 < y < self.image.height

    def control(self) -> None:
        position, draw = self.position, ImageDraw.Draw(self.image)
        for code in position.rebel_holds:
            patch, mask, (left, top) = _rebel_ground(code, position.rebel_colour, self.shrink)
            self.image.paste(patch, (round(left - self.box[0]), round(top - self.box[1])), mask)
        for city in CITIES:  # outlined, since cities are what the game is about
            colour = sprites.readable(sprites.side_colour(position.holder(city), position.rebel_colour))
            outline = [
                (x / self.shrink - self.box[0], y / self.shrink - self.box[1])
                for x, y in SHAPES[city].outline
            ]
            draw.line([*outline, outline[0]], colour, 8 - self.shrink)

    def moves(self) -> None:
        for start, end, colour in arrows_of(self.position):
            here, there = self.at(start), self.at(end)
            clear = 54 if self.shrink == 1 else 0.55 * self.type
            arrow(
                self.image,
                [short_of(there, here, clear / 2), short_of(here, there, clear)],
                colour,
                13 - 2 * self.shrink,
            )

    def stacks(self) -> None:
        position = self.position
        stacks: dict[Code, list[Unit]] = defaultdict(list)
        for unit in position.units:
            stacks[unit.at].append(unit)
        battles = {event.at for event in position.log if isinstance(event, Fought)}
        kills = card_kills(position)
        for code in self.shown:
            here = self._counters(stacks[code]) if self.shrink == 1 else self._badges(stacks[code])
            if code in battles:
                here.append(_burst(round(1.5 * self.type)))
            if code in kills:
                here.append(sprites.cross(round(1.4 * self.type)))
            self._arrange(code, here)

    def _counters(self, units: list[Unit]) -> list[Image.Image]:
        alike = [
            (u.side, u.kind, u.covert) for u in sorted(units, key=lambda u: (u.side, KINDS.index(u.kind)))
        ]
        if len(alike) > 6:
            return self._badges(units)
        return [sprites.counter(*unit, self.position.rebel_colour) for unit in alike]

    def _badges(self, units: list[Unit]) -> list[Image.Image]:
        """The rebel's partisans are counted apart from its other units."""
        looks = Counter(
            (u.side, "dark" if u.covert else "pale" if u.kind == "partisan" else "plain") for u in units
        )
        return [
            sprites.stack_badge(side, count, look, self.position.rebel_colour, self.type)
            for (side, look), count in sorted(looks.items())
        ]

    def _arrange(self, code: Code, here: list[Image.Image]) -> None:
        x, y = self.at(code)
        in_row, step = (3, 43) if self.shrink == 1 else (2, 1.1 * self.type)
        rows = [here[start : start + in_row] for start in range(0, len(here), in_row)]
        for down, row in enumerate(rows):
            for across, sprite in enumerate(row):
                spot = x + step * (across - (len(row) - 1) / 2), y + step * (down - (len(rows) - 1) / 2)
                stamp(self.image, sprite, spot)
                self.labels.reserve(spot, 0.8 * step, 0.8 * step)

    def warn(self, codes: Collection[Code], words: str) -> None:
        for code in codes:
            x, y = self.at(code)
            self.labels.name(
                words, [(x, y + rows * self.type) for rows in (1.1, -1.1, 2, -2)], self.type, GOLD, INK
            )

    def names(self) -> None:
        """As many as there is room for: where the action is, then cities, then the rest."""
        occupied = {unit.at for unit in self.position.units}
        others = sorted(self.shown, key=lambda code: (not SPACES[code].city, code not in occupied))
        wanted = [code for code in dict.fromkeys([*self.action, *others]) if code in self.shown]
        for code in wanted[: _MOST_NAMES[self.shrink]]:
            x, y = self.at(code)
            rows = (0, -1.05, 1.05, -1.3, 1.3, -1.9, 1.9) if self.shrink == 1 else (0, -1, 1)
            ink, halo = (PAPER, SEA) if SPACES[code].zone else (INK, WHITE)
            self.labels.name(
                SPACES[code].name, [(x, y + row * self.type) for row in rows], self.type, ink, halo
            )


@lru_cache(maxsize=4)
def _burst(size: int) -> Image.Image:
    return sprites.burst().resize((size, size), Image.Resampling.LANCZOS)


def scene(
    position: Position, action: Sequence[Code], cut_off: Collection[Code] = (), whole_map: bool = False
) -> Image.Image:
    picture = _Scene(position, action, whole_map)
    picture.control()
    picture.moves()
    picture.stacks()
    picture.warn(cut_off, "CUT OFF")
    picture.names()
    key = "Cities are outlined. Rebels are round, partisans white."
    return keyed(picture.image, f"{key} X: killed by a card." if card_kills(position) else key)


def biggest_battle(events: Events) -> Fought | None:
    battles = [event for event in events.items if isinstance(event, Fought)]
    return max(battles, key=lambda battle: len(battle.attackers) + len(battle.defenders), default=None)
