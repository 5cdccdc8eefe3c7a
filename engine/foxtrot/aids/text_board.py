"""All that the picture of the board shows, in words."""

from itertools import groupby

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.fog.account import known
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.scenario.summary import area_in_words, changed_rules
from engine.foxtrot.scenario.values import with_the
from engine.foxtrot.state import CONTACT, Position
from engine.foxtrot.wording import capitalised, describe_order, standing
from engine.text import counted, literal


def text_board(position: Position) -> str:
    board, scenario = position.board, position.definition
    lines = [
        f"{literal(scenario.title)}. {literal(scenario.goal)}",
        *(f"{rule}." for rule in changed_rules(scenario.rules)),
        f"{position.terrain.name}: {board.width} columns from west to east, and {board.height} rows from north to "
        "south. A hex is its column then its row. Even columns sit half a hex further south.",
        *_places(position),
        standing(position) if position.turn else "Nobody has deployed yet.",
    ]
    for side in SIDES:
        lines += [_platoon(position, side, letter) for letter in position.named_platoons(side)]
    if position.fogged and position.turn:
        lines.append(known(position, position.viewer) if position.viewer else "The fog hides every tank.")
    lines.append("**Craters**" if board.craters else "There are no craters.")
    for column, spots in groupby(sorted(board.craters), key=lambda spot: spot // 100):
        rows = [str(spot % 100) for spot in spots]
        lines.append(f"Column {column}: {'rows' if len(rows) > 1 else 'row'} {', '.join(rows)}.")
    return "\n".join(lines)


def _places(position: Position) -> list[str]:
    scenario, centre = position.definition, position.board.centre
    named = {each.at: each.name for each in scenario.sites if each.name}
    which = f", which is {with_the(named.pop(centre))}," if centre in named else ""
    lines = [f"The centre{which} is {label(centre)}."]
    lines += [f"{capitalised(with_the(name))} is {label(spot)}." for spot, name in named.items()]
    for side in SIDES:
        force, name = scenario.force(side), side.title()
        if force.post:
            lines.append(f"{name}'s command post is {label(force.post)}.")
        if position.turn == 0 and force.tanks:
            lines.append(f"{name} sets up in {area_in_words(force, position.board)}.")
        lines += [
            f"{name}'s {wave.letter} will arrive at {label(wave.at)}." for wave in position.to_come(side)
        ]
    return lines


def _platoon(position: Position, side: Side, letter: str) -> str:
    platoon = position.companies[side].platoons[letter]
    gaps = [
        (distance(own, spot), label(spot) if tank.letter == CONTACT else tank.name)
        for own in platoon.tanks.values()
        for tank, spot in position.tanks(enemy_of(side))
    ]
    notes = " Consolidating." if platoon.consolidating else ""
    if platoon.has_flag:
        notes += " Has the flag."
    if gaps:
        notes += f" Nearest enemy: {min(gaps)[1]}, {counted(min(gaps)[0], 'hex', 'hexes')} away."
    order = describe_order(position, side, platoon.order).replace("→", "to").replace(" ·", ",")
    tanks = ", ".join(f"{letter}{number} at {label(spot)}" for number, spot in sorted(platoon.tanks.items()))
    return f"**{side.title()} {letter}**, {counted(len(platoon.tanks), 'tank')}: {order}.{notes} {tanks}."
