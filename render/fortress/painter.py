"""The whole picture: the map with its header and legend, or a close-up."""

from collections.abc import Mapping, Sequence
from functools import cache

from PIL import Image, ImageDraw

from engine.fortress.components import CITIES, KINDS, SECTORS, SPACES, Code
from engine.fortress.events import Events
from engine.fortress.parser.words import words_in
from engine.fortress.state import SIDES, Colour, Position, View
from engine.fortress.wording import cities_needed, name, score, stack, step_label
from engine.protocol import Choice, SettingError
from engine.text import closest, counted, listed, quoted, slug
from render.canvas import (
    FRAME,
    GOLD,
    INK,
    MUTED,
    PAPER,
    WHITE,
    arrow,
    blend,
    drawable_name,
    finish,
    finish_parts,
    shortened,
    stamp,
    write,
)
from render.fortress import sprites
from render.fortress.field import ATTACK, field
from render.fortress.ground import SECTOR_COLOURS, stripes
from render.fortress.layout import HEIGHT, WIDTH, bounds
from render.fortress.scene import action_in, scene
from render.protocol import Part, Picture

_HEADER, _LEGEND, _CAPTION = 230, 270, 70


class FortressPainter:
    def board(self, view: View, events: Events | None, names: Mapping[str, str], place: str = "") -> Picture:
        if place:
            return _close_up(view.position, place)
        parts, alt = self.parts(view, events, names)
        return finish_parts(parts, alt, inks=(*sprites.INKS, ATTACK, *sprites.REBEL.values()))

    def parts(self, view: View, events: Events | None, names: Mapping[str, str]) -> tuple[list[Part], str]:
        position = view.position
        header = Image.new("RGB", (WIDTH, _HEADER), FRAME)
        _header(header, position, names)
        parts = [
            (header, (0, 0)),
            (field(position), (0, _HEADER)),
            (_legend(position.rebel_colour), (0, _HEADER + HEIGHT)),
        ]
        return parts, _alt(position)

    def scene(self, view: View, events: Events | None, place: str = "") -> Picture:
        position = view.position
        action = _spaces_meant(place)[1] if place else action_in(position)
        return finish(scene(position, action), _alt(position), "scene.png", quick=True)

    def overview(self, view: View, events: Events | None) -> Image.Image:
        return scene(view.position, action_in(view.position), whole_map=True)

    def places(self, view: View) -> Sequence[Choice]:
        sectors = [Choice(f"The {sector.title()} sector", sector) for sector in SECTORS]
        return [
            *sectors,
            *(
                Choice(f"{name(code)} ({code})", name(code))
                for code in sorted(SPACES, key=lambda c: (c not in CITIES, name(c)))
            ),
        ]


def _alt(position: Position) -> str:
    held = listed([name(code) for code in CITIES if code in position.rebel_holds]) or "no city"
    armies = ", ".join(f"{side} {len(position.units_of(side))}" for side in SIDES)
    return f"Map of the United States. {_title(position)}. {score(position)}. The rebel holds {held}. Units: {armies}."


def _title(position: Position) -> str:
    if not position.outcome:
        return f"Next: {step_label(position)}"
    winner = position.outcome.winner
    return f"{winner.title() + ' wins' if winner else 'Drawn'} on turn {position.turn}"


def _spaces_meant(place: str) -> tuple[str, list[Code]]:
    sector = slug(place).removeprefix("the-").removesuffix("-sector")
    if sector in SECTORS:
        territories = [code for code, space in SPACES.items() if space.sector == sector]
        zones = [
            code for code, space in SPACES.items() if space.zone and set(space.borders) & set(territories)
        ]
        return f"The {sector.title()}", territories + zones
    words = words_in(place[:60])[1]
    if len(words) == 1 and words[0].sort == "place":
        return f"Around {name(words[0].value)}", [words[0].value, *SPACES[words[0].value].borders]
    guess = closest(sector, SECTORS) or (words[0].value if words and words[0].sort == "unknown" else None)
    hint = f"Did you mean {guess}?" if guess else "Name a territory, like `Denver`, or a sector, like `west`."
    raise SettingError(f"There is no place called {quoted(place, 40)}. {hint}")


def _close_up(position: Position, place: str) -> Picture:
    title, codes = _spaces_meant(place)
    left, top, right, bottom = bounds(codes, margin=40)
    part = field(position, with_codes=True).crop(
        (max(left, 0), max(top, 0), min(right, WIDTH), min(bottom, HEIGHT))
    )
    image = Image.new("RGB", (part.width, part.height + _CAPTION), FRAME)
    image.paste(part, (0, _CAPTION))
    write(image, (image.width / 2, _CAPTION / 2), shortened(title, 40, image.width - 20), 40, PAPER)
    told = []
    for code in codes:
        present = [f"{side} {stack(units)}" for side in SIDES if (units := position.units_of(side, code))]
        if present or position.holder(code) == "rebel":
            told.append(f"{name(code)}: {'; '.join(present) or 'rebel, empty'}.")
    return finish(image, " ".join([f"{title}.", *told, "The rest is the government's, and empty."]))


def _header(image: Image.Image, position: Position, names: Mapping[str, str]) -> None:
    middle, rebel = WIDTH / 2, sprites.REBEL[position.rebel_colour]
    write(image, (middle, 58), _title(position), 72, GOLD if position.outcome else PAPER)
    write(
        image,
        (middle, 190),
        f"Rebel cities: {position.rebel_cities} ({cities_needed(position)} to win)",
        54,
        PAPER,
    )
    draw = ImageDraw.Draw(image)
    for index in range(cities_needed(position)):
        x = middle + (index - cities_needed(position) / 2) * 52
        draw.rounded_rectangle(
            (x + 3, 112, x + 49, 148), 6, rebel if index < position.rebel_cities else None, MUTED, 2
        )
    for side, edge, inward, anchor in ((SIDES[0], 0, 1, "lm"), (SIDES[1], WIDTH, -1, "rm")):
        token = sprites.counter(side, "hovertank" if inward > 0 else "partisan", False, position.rebel_colour)
        stamp(image, token.resize((104, 104), Image.Resampling.LANCZOS), (edge + inward * 100, 116))
        player = drawable_name(names.get(side, ""), "")
        heading = shortened(f"{side.title()} · {player}" if player else side.title(), 66, middle - 800)
        write(
            image,
            (edge + inward * 180, 78),
            heading,
            66,
            blend(sprites.side_colour(side, position.rebel_colour), WHITE, 0.5),
            anchor,
        )
        forces = (
            f"{counted(len(position.units_of(side)), 'unit')} · "
            f"{counted(position.hand_sizes.get(side, 0), 'card')}"
        )
        write(image, (edge + inward * 180, 158), forces, 58, PAPER, anchor)


def _swatch(fill: tuple[int, int, int], symbol: Image.Image | None = None) -> Image.Image:
    swatch = Image.new("RGBA", (44, 40), fill)
    if symbol:
        stamp(swatch, symbol, (22, 20))
    return swatch.convert("RGB").convert("RGBA")


def _sample_arrow(colour: tuple[int, int, int]) -> Image.Image:
    image = Image.new("RGBA", (50, 42))
    arrow(image, [(8, 21), (46, 21)], colour, 9)
    return image


@cache
def _legend(rebel: Colour) -> Image.Image:
    land = SECTOR_COLOURS["west"]
    units = [
        (sprites.counter("rebel" if kind == "partisan" else "government", kind, False, rebel), kind)
        for kind in KINDS
    ]
    rows = [
        [*units, (sprites.counter("rebel", "partisan", True, rebel), "covert")],
        [
            (stripes((44, 40), rebel).convert("RGBA"), "rebel ground"),
            (sprites.plate(44, sprites.REBEL[rebel], True), "rebel city"),
            (sprites.plate(44, blend(sprites.GREEN, INK, 0.2), False), "government city"),
            (_swatch(land, sprites.peak(land)), "mountains"),
            (_swatch(land, sprites.resource("oil")), "oil"),
            (_swatch(land, sprites.resource("mineral")), "mineral"),
            (_swatch(land, sprites.resource("agricultural")), "agricultural"),
        ],
        [
            (_sample_arrow(sprites.GREEN), "move"),
            (_sample_arrow(ATTACK), "attack"),
            (sprites.burst().resize((44, 44), Image.Resampling.LANCZOS), "battle"),
            (sprites.cross(44), "card's kill"),
            *((_swatch(colour), sector.title()) for sector, colour in SECTOR_COLOURS.items()),
        ],
    ]
    image = Image.new("RGB", (WIDTH, _LEGEND), FRAME)
    for index, row in enumerate(rows):
        x, y = 50.0, 52 + 82 * index
        for icon, words in row:
            stamp(
                image,
                icon.resize((icon.width * 3 // 2, icon.height * 3 // 2), Image.Resampling.LANCZOS),
                (x + 32, y),
            )
            x += 122 + write(image, (x + 80, y), words, 49, MUTED, "lm", bold=False)
    write(image, (WIDTH - 50, 52 + 82 * 2), "Rebel units are round", 49, MUTED, "rm", bold=False)
    return image
