"""A turn told so that someone who has not read the rules can follow it."""

from engine.foxtrot import story
from engine.foxtrot.board import SIDES
from engine.foxtrot.events import Conduct, Events, Fight, Roll
from engine.foxtrot.hexes import label
from engine.foxtrot.state import HEXES_A_TURN, Position
from engine.foxtrot.wording import BADGES, describe_order, tank_name
from engine.protocol import Report
from engine.text import counted, listed

_MODIFIERS = {
    1: "+1 halting to fire",
    -2: "-2 moving strategically",
    3: "+3 evading (an evader never destroys)",
}


def report(position: Position, events: Events) -> Report:
    """`position` is as it stood after the turn."""
    headline, told = story.headline(position, events), story.story(position, events)
    if events.turn == 0:
        deployed = _deployments(position)
        return Report("Both companies are deployed.", deployed, headline, told, deployed)
    news = _objectives(events) + _consolidation(position)
    orders, fights = _orders(position, events), _fights(events)
    return Report(
        "\n".join([_losses(events), *news]),
        "\n\n".join(filter(None, [*orders, fights, "\n".join(news)])),
        headline,
        told,
        "\n\n".join(filter(None, [*orders, "\n".join(news)])),
        fights if events.fights else "",
    )


def _deployments(position: Position) -> str:
    sections = []
    for side in SIDES:
        lines = [f"{BADGES[side]} **{side.title()}'s deployment**"]
        for letter, platoon in position.companies[side].platoons.items():
            spots = sorted(platoon.tanks.values())
            where = f"{label(spots[0])} to {label(spots[-1])}" if len(spots) > 1 else label(spots[0])
            lines.append(f"**{letter}** {counted(len(spots), 'tank')} in {platoon.order.formation}, {where}")
        sections.append("\n".join(lines))
    return "\n\n".join(sections)


def _orders(position: Position, events: Events) -> list[str]:
    sections = []
    for side in SIDES:
        lines = [f"{BADGES[side]} **{side.title()}'s orders**"]
        for conduct in (conduct for conduct in events.conduct if conduct.side == side):
            order = (
                "no order: consolidating"
                if conduct.consolidating
                else describe_order(position, side, conduct.order)
            )
            lines.append(f"**{conduct.letter}** {order}")
            if progress := _progress(position, events, conduct):
                lines.append(f"-# ↳ {progress}")
        sections.append("\n".join(lines))
    return sections


def _progress(position: Position, events: Events, conduct: Conduct) -> str:
    """How far the platoon got, and why no further."""
    name = (conduct.side, conduct.letter)
    platoon = position.companies[conduct.side].platoons.get(conduct.letter)
    left = sum(feat.kind == "exited" and feat.tank[:2] == name for feat in events.feats)
    stirred = any(tank[:2] == name for moves in events.moves for tank, _ in moves)
    moved = len(conduct.track) - 1
    if left:
        return f"{counted(left, 'tank')} left the map"
    if platoon is None:
        return "wiped out"
    if conduct.consolidating:
        halted = ", as it halted to fight" if "halted" in conduct.delays else ""
        return f"still split{halted}" if platoon.consolidating else "closed its gaps"
    if conduct.order.target is None:
        if not stirred:
            return ""
        return (
            "made way for another platoon"
            if platoon.march.settled and conduct.delays
            else "shifted into place"
        )
    if position.aim_of(conduct.order) in platoon.tanks.values():
        if moved:
            return f"moved {counted(moved, 'hex', 'hexes')} and reached its target"
        return "on its target, forming up" if stirred else "on its target"
    allowed = HEXES_A_TURN[conduct.speed]

    if moved >= allowed:
        return f"moved its full {allowed} hexes"
    fallback = "the game ended" if position.outcome else "it lost the tank on its target"
    return f"moved {moved} of {allowed} hexes: {listed(story.reasons(conduct)) or fallback}"


def _fights(events: Events) -> str:
    if not events.fights:
        return "**No fights.** Tanks fire at up to 4 hexes, and not across craters."
    used = {roll.modifier for fight in events.fights for roll in fight.rolls}
    notes = [note for modifier, note in _MODIFIERS.items() if modifier in used]
    conduct = {(c.side, c.letter): c for c in events.conduct}
    rolling = {roll.tank[:2] for fight in events.fights for roll in fight.rolls}
    if any(conduct[name].combat == "evade" and conduct[name].speed == "strategic" for name in rolling):
        notes.append("+1 evading at strategic speed (an evader never destroys)")
        if not any(conduct[name].speed == "tactical" and "halt" in conduct[name].combat for name in rolling):
            notes.remove(_MODIFIERS[1])
    lines = [
        "**Fights**",
        "-# Each tank rolls a d10. The side with the lower best total loses its first-named tank. "
        "A tank that is fired on rolls again, even with its shot spent (rule 5.5).",
    ]
    if notes:
        lines.append(f"-# Modifiers: {', '.join(notes)}.")
    impulse = None
    for fight in events.fights:
        if fight.impulse != impulse:
            impulse = fight.impulse
            lines.append(f"*{impulse}/8 of the way through the turn*" if impulse else "*Before anyone moved*")
        lines.append(_fight(fight))
    return "\n".join([*lines, _losses(events)])


def _fight(fight: Fight) -> str:
    sides = " v ".join(f"{BADGES[side]} {', '.join(map(_roll, fight.rolls_of(side)))}" for side in SIDES)
    if fight.destroyed:
        return f"{sides} → 💥 {tank_name(fight.destroyed)} at {label(fight.rolls_of(fight.destroyed.side)[0].at)}"
    best = {side: max(roll.total for roll in fight.rolls_of(side)) for side in SIDES}
    if best["blue"] == best["red"]:
        return f"{sides} → a tie, no loss"
    return f"{sides} → {tank_name(fight.rolls_of(max(SIDES, key=best.__getitem__))[0].tank)} evaded"


def _roll(roll: Roll) -> str:
    working = f"{roll.die}{roll.modifier:+d}=" if roll.modifier else ""
    return f"{roll.tank.name} {working}**{roll.total}**"


def _losses(events: Events) -> str:
    if not events.fights:
        return "No fights."
    lost = {
        side: sorted(f.destroyed for f in events.fights if f.destroyed and f.destroyed.side == side)
        for side in SIDES
    }
    told = (f"{s.title()} lost {listed([tank.name for tank in lost[s]]) or 'none'}" for s in SIDES)
    return f"{counted(len(events.fights), 'fight')}. {'; '.join(told)}."


def _objectives(events: Events) -> list[str]:
    told = {
        "took_flag": "🚩 {tank} picked up the flag at {at}.",
        "dropped_flag": "🚩 {tank} was destroyed, and the flag fell at {at}.",
        "reached_post": "🚩 {tank} reached the enemy's command post. Its platoon must now get back to its own.",
        "scored": "⛰️ {tank} held the Hill and scores a point.",
    }
    return [
        told[f.kind].format(tank=tank_name(f.tank), at=label(f.at)) for f in events.feats if f.kind in told
    ]


def _consolidation(position: Position) -> list[str]:
    return [
        f"⚠️ {side.title()} {letter} is split by its losses. Next turn it takes no order and closes the gaps."
        for side in SIDES
        for letter, platoon in position.companies[side].platoons.items()
        if platoon.consolidating and not position.outcome
    ]
