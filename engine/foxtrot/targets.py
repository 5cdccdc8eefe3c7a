"""Rule 3.5: the places that a side can name in an order."""

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.scenario.values import with_the
from engine.foxtrot.state import Position, Target


def objectives(position: Position, side: Side) -> dict[str, Target]:
    """By the name that is typed. What the side is after comes first."""
    scenario = position.definition
    named: dict[str, Target] = {each.name.lower(): each.at for each in scenario.sites if each.name}
    if scenario.flag:
        named[scenario.flag.name.lower()] = "flag"
    if scenario.exit_of(side):
        named["exit"] = "exit"
    for name, owner in (("enemy cp", enemy_of(side)), ("own cp", side)):
        if post := scenario.force(owner).post:
            named[name] = post
    if (home := scenario.home_of(side)) and home not in named.values():
        named["home"] = home
    return named


def place_name(position: Position, name: str) -> str:
    """One of those names as a sentence has it: `the Hill`, or `enemy CP`."""
    scenario = position.definition
    for each in filter(None, [*scenario.sites, scenario.flag]):
        if name and each.name.lower() == name:
            return with_the(each.name)
    return name.replace(" cp", " CP")


def name_of(position: Position, side: Side, target: Target) -> str:
    """What to type for a target, or nothing if it has no name."""
    return next((name for name, each in objectives(position, side).items() if each == target), "")
