"""A turn under fog, told to one side or to the public. It is given only their views."""

from engine.foxtrot import story
from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.fog.tracks import Track, bunched, tracks
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label, vector
from engine.foxtrot.links import groups
from engine.foxtrot.report import all_fights, consolidation, deployment, orders_of
from engine.foxtrot.state import Knowledge, Position, View, nearest_facing
from engine.protocol import Report
from engine.text import counted, listed

_SECRET = "Orders and dice stay secret until the game ends."
_MOST_ON_A_CARD = 3


def report(position: Position, events: Events) -> Report:
    side, headline = position.viewer, story.headline(position, events)
    if events.turn == 0:
        told = "Both companies are deployed, and each sees only what its own tanks see."
        whole = (
            "\n\n".join([deployment(position, side), known(position, side)]) if side else f"{told} {_SECRET}"
        )
        return Report(told, whole, headline, told, whole)
    told = " ".join(_sentences(position, events, side))
    if side is None:
        return Report(told, f"{told}\n{_SECRET}", headline, told)
    seen = "\n".join(["👁️ **What you saw**", *_what_was_seen(events, side)])
    orders, fights = f"{orders_of(position, events, side)}\n\n{seen}", all_fights(position, events)
    ending = "\n".join([told, *consolidation(position)])
    dice = fights if events.fights else ""
    return Report(told, f"{orders}\n\n{fights}\n\n{ending}", headline, told, f"{orders}\n\n{ending}", dice)


def news(view: View, events: Events) -> str:
    position, side = view.position, view.own
    sentences = _sentences(position, events, side) if events.turn else ["You see only what your tanks see."]
    sentences.append(story.held_up(position, events, side, "Your "))
    found = tracks(events, side)
    in_sight = [_told(bunch) for bunch in bunched([each for each in found if each.fate == "in sight"])]
    if _ends(found, "in sight") != set(
        _knowledge(position, side).contacts
    ):  # at set-up, or with reinforcements
        in_sight = _bunches(_knowledge(position, side).contacts)
    lost = [_told(bunch) for bunch in bunched([each for each in found if each.fate == "lost"])]
    if in_sight:
        more = ["and more"] if in_sight[_MOST_ON_A_CARD:] else []
        sighted = f"In sight: {'; '.join(in_sight[:_MOST_ON_A_CARD] + more)}"
    else:
        sighted = f"Lost sight of {lost[0]}" if lost else "No enemy is in sight"
    return f"{' '.join(filter(None, sentences))}\n-# 👁️ {sighted}."


def known(position: Position, side: Side) -> str:
    """All that a side knows of where the enemy is."""
    knowledge, hidden = _knowledge(position, side), position.companies[enemy_of(side)].hidden
    contacts = ", ".join(map(label, knowledge.contacts))
    lines = [f"**Contacts:** {contacts}." if contacts else "No enemy is in sight."]
    for turn in sorted({turn for _, turn in knowledge.sightings}, reverse=True):
        spots = ", ".join(label(spot) for spot, when in knowledge.sightings if when == turn)
        lines.append(f"**Last seen {f'in turn {turn}' if turn else 'at set-up'}:** {spots}.")
    if hidden and hidden.tanks:
        lines.append(f"{enemy_of(side).title()} has {counted(hidden.tanks, 'tank')} out of sight.")
    return "\n".join(lines)


def _knowledge(position: Position, side: Side) -> Knowledge:
    return position.companies[side].knows or Knowledge()


def _sentences(position: Position, events: Events, reader: Side | None) -> list[str]:
    assert events.tallies
    sentences = story.feats(position, events, reader)
    for side in SIDES:
        seen_to_score = any(feat.kind == "scored" and feat.tank.side == side for feat in events.feats)
        if (
            (points := events.tallies[side].points)
            and side != reader
            and (position.definition.holds[1:] or not seen_to_score)
        ):
            sentences.append(
                f"{side.title()} scored {counted(points, 'point')}{' in all' if seen_to_score else ''}."
            )
    if reader:
        sentences.append(story.losses_of(events, reader) or "Nobody fired.")
    elif any(map(events.losses, SIDES)):
        blue, red = (
            counted(events.losses(side), "tank") if events.losses(side) else "none" for side in SIDES
        )
        sentences.append(f"Blue lost {blue}, and Red lost {red}.")
    else:
        sentences.append("Neither side lost a tank.")
    return sentences + story.arrivals(events, reader)


def _what_was_seen(events: Events, side: Side) -> list[str]:
    found, lines = tracks(events, side), []
    for fate, words in (("in sight", "Still in sight"), ("lost", "Lost from sight")):
        if bunches := bunched([track for track in found if track.fate == fate]):
            lines.append(f"{words}: {'; '.join(map(_told, bunches))}.")
    if wrecks := sorted(_ends(found, "destroyed")):
        lines.append(f"Destroyed at {listed([label(spot) for spot in wrecks])}.")
    return lines or ["No enemy came into sight."]


def _ends(found: list[Track], fate: str) -> set[Hex]:
    return {track.spots[-1] for track in found if track.fate == fate}


def _around(spots: list[Hex]) -> str:
    return f"{counted(len(spots), 'tank')} {'around' if spots[1:] else 'at'} {label(middles(spots)[0])}"


def _bunches(spots: tuple[Hex, ...]) -> list[str]:
    return [_around(list(bunch.values())) for bunch in groups(dict(enumerate(spots)))]


def _told(bunch: list[Track]) -> str:
    moves = [vector(track.spots[0], track.spots[-1]) for track in bunch]
    way = sum(across for across, _ in moves), sum(down for _, down in moves)
    heading = f", moving {nearest_facing(way)}" if way != (0, 0) else ""
    return _around([track.spots[-1] for track in bunch]) + heading
