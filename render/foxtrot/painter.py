"""The whole picture: the field, with its rulers, header and legend."""

from collections.abc import Mapping, Sequence

from PIL import Image

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.fog.account import known
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.parser.words import hex_named
from engine.foxtrot.scenario.values import Carry, with_the
from engine.foxtrot.state import Position, View
from engine.foxtrot.wording import capitalised, standing
from engine.protocol import Choice, SettingError
from engine.text import counted, quoted, slug
from render.canvas import (
    FRAME,
    GOLD,
    MUTED,
    PAPER,
    arrow,
    drawable_name,
    finish,
    finish_parts,
    font,
    joined,
    shortened,
    stamp,
    write,
)
from render.foxtrot import sprites
from render.foxtrot.field import field
from render.foxtrot.ground import COLUMN, HALF_ROW, RADIUS, centre
from render.foxtrot.marks import landmarks
from render.foxtrot.scene import drawn, scene, whole_field
from render.protocol import Part, Picture

_RULER, _HEADER, LEGEND = 54, 140, 84
_CLOSE_COLUMNS, _CLOSE_ROWS = 13, 9


class FoxtrotPainter:
    def board(self, view: View, events: Events | None, names: Mapping[str, str], place: str = "") -> Picture:
        if not place:
            return finish_parts(*self.parts(view, events, names))
        position = view.position
        board, spot = position.board, _hex_named(position, place)
        first_column = max(1, min(spot // 100 - _CLOSE_COLUMNS // 2, board.width - _CLOSE_COLUMNS + 1))
        first_row = max(1, min(spot % 100 - _CLOSE_ROWS // 2, board.height - _CLOSE_ROWS + 1))
        columns = range(first_column, first_column + _CLOSE_COLUMNS)
        rows = range(first_row, first_row + _CLOSE_ROWS)
        image = framed(field(position, events), columns, rows, 0, 0)
        return finish(image, f"Close-up of {label(spot)}. {_alt(position, events)}")

    def parts(self, view: View, events: Events | None, names: Mapping[str, str]) -> tuple[list[Part], str]:
        position = view.position
        columns, rows = range(1, position.board.width + 1), range(1, position.board.height + 1)
        parts = _with_rulers(field(position, events), columns, rows, _HEADER, LEGEND)
        (north, _), (south, _), *_ = parts
        _header(north, position, events, names)
        _legend(south, position)
        return parts, _alt(position, events)

    def scene(self, view: View, events: Events | None, place: str = "") -> Picture:
        position = view.position
        image = scene(position, events, _hex_named(position, place) if place else None)
        return finish(image, _alt(position, events), "scene.png", quick=True)

    def overview(self, view: View, events: Events | None) -> Image.Image:
        return drawn(whole_field(view.position), events).image

    def places(self, view: View) -> Sequence[Choice]:
        position = view.position
        platoons = [
            Choice(f"{side.title()} {letter}", label(middles(platoon.tanks.values())[0]))
            for side in SIDES
            for letter, platoon in position.named_platoons(side).items()
        ]
        sites = [
            Choice(capitalised(with_the(each.name)), label(each.at))
            for each in position.definition.sites
            if each.name
        ]
        if position.flag and (flag := position.definition.flag):
            sites.append(Choice(capitalised(with_the(flag.name)), label(position.flag)))
        return [Choice("The centre", label(position.board.centre)), *sites, *platoons]


def _hex_named(position: Position, place: str) -> Hex:
    named = {
        slug(choice.label).removeprefix("the-"): int(choice.text)
        for choice in FoxtrotPainter().places(View(position, None))
    }
    if place_meant := {"hill": position.board.centre, "flag": position.flag, **named}.get(
        slug(place).removeprefix("the-")
    ):
        return place_meant
    spot = hex_named(place)
    if not spot or not position.board.contains(spot):
        raise SettingError(
            f"{quoted(place, 40)} is not a hex on this board. Give column then row, like `0804`, "
            f"or a place, like `{list(named)[-1].replace('-', ' ')}`."
        )
    return spot


def framed(ground: Image.Image, columns: range, rows: range, above: int, below: int) -> Image.Image:
    """Part of the field, with rulers on all four sides."""
    left, top = (columns[0] - 1) * COLUMN, (rows[0] - 1) * 2 * HALF_ROW
    part = ground.crop(
        (left, top, left + 2 * RADIUS + (len(columns) - 1) * COLUMN, top + (2 * len(rows) + 1) * HALF_ROW)
    )
    return joined(_with_rulers(part, columns, rows, above, below))


def _with_rulers(part: Image.Image, columns: range, rows: range, above: int, below: int) -> list[Part]:
    """The strips above and below come first."""
    left, top = (columns[0] - 1) * COLUMN, (rows[0] - 1) * 2 * HALF_ROW
    north, south = (
        Image.new("RGB", (part.width + 2 * _RULER, _RULER + more), FRAME) for more in (above, below)
    )
    west, east = (Image.new("RGB", (_RULER, part.height), FRAME) for _ in range(2))
    for column in columns:
        for strip, y in ((north, above + _RULER / 2), (south, _RULER / 2)):
            write(strip, (_RULER + centre(100 * column + 1)[0] - left, y), f"{column:02d}", 32, PAPER)
    for row in rows:
        for strip, column in ((west, columns[0]), (east, columns[-1])):
            write(strip, (_RULER / 2, centre(100 * column + row)[1] - top), f"{row:02d}", 32, PAPER)
    middle = [
        (west, (0, north.height)),
        (part, (_RULER, north.height)),
        (east, (_RULER + part.width, north.height)),
    ]
    return [(north, (0, 0)), (south, (0, north.height + part.height)), *middle]


def _title(position: Position, events: Events | None) -> str:
    if position.outcome:
        winner = position.outcome.winner
        return f"{winner.title() + ' wins' if winner else 'Drawn'} on turn {position.turn}"
    if events is None and position.turn > 1:
        return f"Before turn {position.turn}"
    if events is None or events.turn == 0:
        return "Deployed" if position.turn else "Set-up"
    return f"After turn {events.turn}" + (f" of {position.turn_limit}" if position.turn_limit else "")


def _score(position: Position, side: Side) -> str:
    company = position.companies[side]
    if position.turn == 0:
        return "deploying"
    parts = [counted(company.strength, "tank")]
    scenario = position.definition
    if scenario.holds_of(side):
        needed = scenario.points_to_win
        parts.append(f"{company.score} of {needed} points" if needed else counted(company.score, "point"))
    if scenario.exit_of(side):
        parts.append(f"{company.exited} through")
    return " · ".join(parts)


def _subtitle(position: Position) -> str:
    title = drawable_name(position.definition.title, "Exercise Foxtrot")
    if position.fogged and position.turn:
        return f"{title} · {f'{position.viewer.title()} sees this' if position.viewer else 'in fog'}"
    own_ground = slug(position.terrain.name) == slug(position.definition.title)
    return title if own_ground else f"{title} · {position.terrain.name}"


def _header(image: Image.Image, position: Position, events: Events | None, names: Mapping[str, str]) -> None:
    middle = image.width / 2
    write(image, (middle, 50), _title(position, events), 62, GOLD if position.outcome else PAPER)
    write(
        image,
        (middle, 108),
        shortened(_subtitle(position), 36, image.width - 1040),
        36,
        MUTED,
        bold=False,
    )
    for side, edge, inward, anchor in ((SIDES[0], 0, 1, "lm"), (SIDES[1], image.width, -1, "rm")):
        stamp(image, sprites.hull(side, 90 - 90 * inward), (edge + inward * 92, 76))
        stamp(image, sprites.turret(side, "", None), (edge + inward * 92, 76))
        name = drawable_name(names.get(side, ""), "")
        text = shortened(f"{side.title()} · {name}" if name else side.title(), 48, middle - 460)
        write(image, (edge + inward * 152, 50), text, 48, sprites.light(side), anchor)
        write(image, (edge + inward * 152, 106), _score(position, side), 42, PAPER, anchor)


def _legend(image: Image.Image, position: Position) -> None:
    move = Image.new("RGBA", (72, 64))
    arrow(move, [(10, 32), (66, 32)], sprites.COLOURS["blue"], 11)
    entries = [
        (move, "last move"),
        (sprites.target("blue"), "target"),
        (sprites.wreck("red"), "lost this turn"),
    ]
    scenario = position.definition
    entries = entries if position.turn and (position.viewer or not position.fogged) else []
    if position.viewer and position.turn:
        enemy = enemy_of(position.viewer)
        entries[:2] = [
            (sprites.contact(enemy), "in sight"),
            (sprites.sighting(enemy, position.turn - 1), "last seen"),
        ]
    if any(mark.name == "Hill" for mark in landmarks(position).values()):
        entries.append((sprites.hill(), "the Hill"))
    if scenario.command_posts:
        entries.append((sprites.command_post(scenario.command_posts[-1]), "command post"))
    if carry := next((each for each in scenario.objectives if isinstance(each, Carry)), None):
        entries.append((sprites.flag(), drawable_name(carry.name, "flag")))
    entries += [
        (sprites.chevron(side), f"{side.title()}'s way out") for side in SIDES if scenario.exit_of(side)
    ]
    waves = [(side, wave) for side in SIDES for wave in position.to_come(side)]
    entries += [(sprites.arrival(side, wave.tanks), f"on turn {wave.turn}") for side, wave in waves]
    legend(image, entries, "0804 = column 08, row 04")


def legend(image: Image.Image, entries: Sequence[tuple[Image.Image, str]], hint: str = "") -> None:
    x, y = float(_RULER), image.height - LEGEND / 2 - 4
    for icon, words in entries:
        if x + 76 + font(33, bold=False).getlength(words) > image.width:
            return
        stamp(image, icon, (x + 32, y))
        x += 106 + write(image, (x + 76, y), words, 33, MUTED, "lm", bold=False)
    if x + font(33, bold=False).getlength(hint) < image.width - _RULER:
        write(image, (image.width - _RULER, y), hint, 33, MUTED, "rm", bold=False)


def _alt(position: Position, events: Events | None) -> str:
    parts = [
        f"{position.definition.title} on the {position.terrain.name} map",
        _title(position, events),
    ]
    if position.turn:
        parts.append(standing(position))
    for side in SIDES:
        parts += [
            f"{side.title()} {letter}: {counted(len(p.tanks), 'tank')} around {label(middles(p.tanks.values())[0])}"
            for letter, p in position.named_platoons(side).items()
        ]
    if position.viewer and position.turn:
        parts.append(known(position, position.viewer).replace("**", "").replace("\n", " ").removesuffix("."))
    return ". ".join(parts) + "."
