"""A step's moves, battles and captures."""

from msgspec import structs
from PIL import Image, ImageDraw

from engine.fortress.components import Code
from engine.fortress.events import Captured, CardPlayed, Events, Fought, Moved, Placed
from engine.fortress.state import Position
from engine.fortress.wording import name, step_label
from engine.text import counted, listed
from render.canvas import INK, WHITE, Point, arrow, short_of, stamp, write
from render.fortress import sprites
from render.fortress.field import ATTACK, field
from render.fortress.layout import SHAPES
from render.fortress.layout import WIDTH as MAP_WIDTH
from render.protocol import Film
from render.reel import CAPTION, Frame, caption, captioned, eased, reel, scaled

_SCALE = 1000 / MAP_WIDTH
_TWEENS = 6


def _at(code: Code) -> Point:
    x, y = SHAPES[code].label
    return x * _SCALE, y * _SCALE + CAPTION


class _Stage:
    def __init__(self, before: Position, events: Events) -> None:
        self.position, self.events, self.title = (
            structs.replace(before.copy(), log=[]),
            events,
            step_label(before),
        )

    def map(self, position: Position) -> Image.Image:
        return captioned(scaled(field(structs.replace(position, log=[])), _SCALE))

    def frame(self, ground: Image.Image, words: str) -> Image.Image:
        image = ground.copy()
        caption(image, self.title, words)
        return image

    def place(self) -> None:
        for event in self.events.items:
            for piece in (
                event.pieces
                if isinstance(event, Placed)
                else event.placed
                if isinstance(event, CardPlayed)
                else ()
            ):
                self.position.add(event.side, piece.kind, piece.at)

    def lift(self, moves: list[Moved]) -> list[tuple[Moved, list[Code]]]:
        """Take the movers off the map, and give each one's path."""
        paths: list[tuple[Moved, list[Code]]] = []
        for move in moves:
            going_on = next(
                (
                    path
                    for first, path in paths
                    if (first.kind, path[-1]) == (move.kind, move.start) and first.leg != move.leg
                ),
                None,
            )
            waiting = next(
                (u for u in self.position.units_of(move.side, move.start) if u.kind == move.kind), None
            )
            if waiting:
                self.position.units.remove(waiting)
                paths.append((move, [move.start, move.end]))
            elif going_on:
                going_on.append(move.end)
        return paths

    def moving(
        self, ground: Image.Image, paths: list[tuple[Moved, list[Code]]], share: float, words: str
    ) -> Image.Image:
        image = self.frame(ground, words)
        draw, counters = ImageDraw.Draw(image), []
        for index, (move, path) in enumerate(paths):
            leg = min(int(share * (len(path) - 1)), len(path) - 2)
            x, y = eased(_at(path[leg]), _at(path[leg + 1]), share * (len(path) - 1) - leg)
            for colour, width in (
                (WHITE, 6),
                (sprites.side_colour(move.side, self.position.rebel_colour), 3),
            ):
                draw.line([*map(_at, path[: leg + 1]), (x, y)], colour, width)
            counter = sprites.counter(move.side, move.kind, move.covert, self.position.rebel_colour)
            counters.append((scaled(counter, 0.62), (x + 9 * (index % 3 - 1), y)))
        for counter, point in counters:
            stamp(image, counter, point)
        return image


def film(before: Position, events: Events, after: Position) -> Film | None:
    moves = [event for event in events.items if isinstance(event, Moved)]
    battles = [event for event in events.items if isinstance(event, Fought)]
    captures = [event.at for event in events.items if isinstance(event, Captured)]
    if not (moves or battles or captures):
        return None
    stage = _Stage(before, events)
    stage.place()
    paths = stage.lift(moves)
    ground, end = stage.map(stage.position), stage.map(after)
    frames: list[Frame] = [(stage.moving(ground, paths, 0, "start"), 700)]
    frames += [
        (stage.moving(ground, paths, step / _TWEENS, "moves"), 140) for step in range(1, _TWEENS + 1) if paths
    ]
    if battles:
        image = stage.moving(ground, paths, 1, counted(len(battles), "battle"))
        for start, at in {
            (piece.at, battle.at) for battle in battles for piece in battle.attackers if piece.at != battle.at
        }:
            arrow(image, [_at(start), short_of(_at(start), _at(at), 12)], ATTACK, 7)
        frames.append((image, 600))
        image = image.copy()
        for battle in battles:
            stamp(image, sprites.burst(), _at(battle.at))
        frames.append((image, 600))
    last = stage.frame(end, f"{counted(len(captures), 'space')} captured" if captures else "end")
    labels = [(battle.at, "held" if battle.defenders_left else "cleared") for battle in battles] + [
        (code, "captured") for code in captures
    ]
    for code, word in dict(labels).items():
        write(last, (_at(code)[0], _at(code)[1] + 22), word, 21, INK, halo=WHITE)
    frames += [(Image.blend(frames[-1][0], last, 0.5), 140), (last, 2400)]
    parts = {
        "Battles for": [name(battle.at) for battle in battles],
        "Captured:": [name(code) for code in captures],
    }
    told = [f"{words} {listed(places)}." for words, places in parts.items() if places]
    return reel(
        frames, " ".join([f"Animation of {stage.title}: {counted(len(paths), 'unit')} moved.", *told])
    )
