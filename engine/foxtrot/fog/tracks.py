"""Rule 9.3: the enemy's moves that a side saw in a turn."""

from dataclasses import dataclass

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex
from engine.foxtrot.links import groups


@dataclass
class Track:
    """One contact, for as long as it stayed in sight."""

    spots: list[Hex]
    fate: str = "in sight"  # or destroyed, or lost


def tracks(events: Events, side: Side) -> list[Track]:
    wrecks = {
        (fight.impulse, fight.rolls_of(enemy_of(side))[0].at)
        for fight in events.fights
        if fight.destroyed and fight.destroyed.side != side
    }
    ended: list[Track] = []
    open_at: dict[Hex, Track] = {}
    for impulse, glimpses in enumerate(events.glimpses[side] if events.glimpses else ()):
        before, open_at = open_at, {}
        for was, now in glimpses:
            track = before.pop(was, None) or Track([])
            track.spots += [now] if now not in track.spots[-1:] else []
            if (impulse, now) in wrecks:
                ended.append(Track(track.spots, "destroyed"))
            else:
                open_at[now] = track
        ended += [Track(track.spots, "lost") for track in before.values()]
    return [*ended, *open_at.values()]


def bunched(found: list[Track]) -> list[list[Track]]:
    """Those that ended close together, the largest bunch first."""
    bunches = groups(dict(enumerate({track.spots[-1] for track in found})))
    together = [[track for track in found if track.spots[-1] in bunch.values()] for bunch in bunches]
    return sorted(together, key=lambda bunch: (-len(bunch), min(track.spots[-1] for track in bunch)))
