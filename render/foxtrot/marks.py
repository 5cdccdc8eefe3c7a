"""What a scenario, and the fog, put on the board. The whole board and the scenes both draw these."""

from dataclasses import dataclass

from PIL import Image

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.fog.lookout import ground_seen
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import Mask, members
from engine.foxtrot.state import Position
from engine.foxtrot.wording import capitalised
from render.canvas import GOLD, Colour, drawable_name
from render.foxtrot import sprites
from render.foxtrot.ground import wash

HOME: dict[Side, Colour] = {"blue": (70, 170, 255), "red": (244, 100, 100)}
_CHEVRON_TURNS = {"east": 0, "north": 90, "west": 180, "south": 270}

Stamps = list[tuple[Image.Image, list[Hex]]]


@dataclass(frozen=True)
class Landmark:
    colour: Colour
    icon: Image.Image
    name: str
    self_evident: bool  # its icon, with the legend, says what it is


def landmarks(position: Position) -> dict[Hex, Landmark]:
    scenario, marks = position.definition, {}
    for side in SIDES:
        if home := scenario.home_of(side):
            marks[home] = Landmark(sprites.light(side), sprites.objective(), "Home", False)
    for side in scenario.command_posts:
        marks[scenario.force(side).post] = Landmark(
            sprites.light(side), sprites.command_post(side), "CP", True
        )
    for site in (each for each in scenario.sites if each.name):
        icon = sprites.hill() if "hill" in site.name.lower().split() else sprites.objective()
        name = drawable_name(capitalised(site.name), "Objective")
        marks[site.at] = Landmark(GOLD, icon, name, site.name == "Hill")
    return marks


def under_the_tanks(position: Position) -> Stamps:
    """Set-up areas, the ways out, and where reinforcements will arrive."""
    scenario, board, stamps = position.definition, position.board, Stamps()
    for side in SIDES:
        if position.turn == 0 and scenario.force(side).tanks:
            stamps.append((wash(HOME[side], 0.36), list(members(scenario.force(side).area(board)))))
        if way_out := scenario.exit_of(side):
            stamps.append(
                (sprites.chevron(side, _CHEVRON_TURNS[way_out.edge]), list(members(way_out.hexes(board))))
            )
        stamps += [(sprites.arrival(side, wave.tanks), [wave.at]) for wave in position.to_come(side)]
    return stamps


def unseen(position: Position) -> Mask:
    """The hexes to shade. Before set-up there is nothing to hide."""
    if not (position.fogged and position.turn):
        return 0
    return position.board.whole & ~(ground_seen(position, position.viewer) if position.viewer else 0)


def old_sightings(position: Position) -> Stamps:
    side = position.viewer
    if not (side and (known := position.companies[side].knows)):
        return []
    return [(sprites.sighting(enemy_of(side), turn), [spot]) for spot, turn in known.sightings]
