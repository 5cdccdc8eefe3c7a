"""The legs of a platoon's plan, as they were typed."""

from dataclasses import dataclass, field
from typing import Any

from engine.foxtrot.parser.places import Place
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

HOLD = Place("hold")
MANNERS = ("speed", "formation", "combat")
PLACES = ("target", "measured", "hint", "bearing")  # the surest first


@dataclass
class Leg:
    """One order of a plan. A part with several values is in doubt."""

    places: list[Word] = field(default_factory=list)
    manners: dict[str, list[Any]] = field(default_factory=dict)
    holds: bool = False
    combats: tuple[str, ...] = ()  # what words like "hold fire" could mean, if nothing clearer is said

    @property
    def targets(self) -> list[Place]:
        """A hex or a named place outranks a distance, that outranks a platoon, and so on."""
        for kind in PLACES:
            if found := of_kind(self.places, kind):
                return [word.value for word in found]
        return [HOLD] if self.holds else []


def joined(given: list[Leg], waypoints: list[Leg], doubts: list[str]) -> list[Leg]:
    """Tidy the plan: `then` may only lead to another part of the same order, or to nothing."""
    legs = [given[0]]
    if waypoints and any(leg.places for leg in given[1:]):  # "south through 1217, then the hill"
        legs[0].places = [word for word in legs[0].places if word.kind != "bearing"]
    for leg in given[1:]:
        last = legs[-1]
        clash = any(last.manners.get(part, values) != values for part, values in leg.manners.items())
        if leg.places and (last.targets or (len(legs) == 1 and not last.manners and not waypoints)):
            legs.append(leg)
        elif not leg.places and (clash or (leg.manners and not (last.targets or last.manners))):
            legs.append(Leg([], leg.manners, holds=True))
        else:
            last.places += leg.places
            last.manners |= leg.manners
            last.holds |= leg.holds
    if waypoints and not legs[0].targets:
        doubts.append("It gives a waypoint, but no target after it.")
        legs = [leg for leg in legs if leg.manners or leg.targets]
    legs = [*waypoints, *legs]
    # Manners that are given once are for the whole march. A facing is for where it ends.
    with_manners = [leg for leg in legs if leg.manners]
    if with_manners and legs[0].targets and (waypoints or with_manners == [legs[-1]]):
        source = with_manners[0]
        for part in MANNERS:
            if part in source.manners and source.places:
                legs[0].manners[part] = source.manners.pop(part)
    return legs
