"""A turn told so that someone who has not read the rules can follow it."""

from engine.foxtrot import story
from engine.foxtrot.board import SIDES, Side
from engine.foxtrot.events import Conduct, Events, Fight, Roll
from engine.foxtrot.hexes import label
from engine.foxtrot.state import CONTACT, Position
from engine.foxtrot.wording import BADGES, describe_order, tank_name
from engine.protocol import Report
from engine.text import counted, listed

_MODIFIERS = {
    -2: "-2 moving strategically",
    3: "+3 evading (an evader never destroys)",
}


def report(position: Position, events: Events) -> Report:
    """`position` is as it stood after the turn."""
    headline, told = story.headline(position, events), story.story(position, events)
    if events.turn == 0:
        deployed = "\n\n".join(deployment(position, side) for side in SIDES)
        return Report("Both companies are deployed.", deployed, headline, told, deployed)
    news = _objectives(position, events) + consolidation(position)
    orders, fights = [orders_of(position, events, side) for side in SIDES], all_fights(position, events)
    return Report(
        "\n".join([_losses(events), *news]),
        "\n\n".join(filter(None, [*orders, fights, "\n".join(news)])),
        headline,
        told,
        "\n\n".join(filter(None, [*orders, "\n".join(news)])),
        fights if events.fights else "",
    )


def deployment(position: Position, side: Side) -> str:
    lines = [f"{BADGES[side]} **{side.title()}'s deployment**"]
    for letter, platoon in position.companies[side].platoons.items():
        spots = sorted(platoon.tanks.values())
        where = f"{label(spots[0])} to {label(spots[-1])}" if len(spots) > 1 else label(spots[0])
        lines.append(f"**{letter}** {counted(len(spots), 'tank')} in {platoon.order.formation}, {where}")
    return "\n".join(lines)


def orders_of(position: Position, events: Events, side: Side) -> str:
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
    return "\n".join(lines)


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
    allowed = position.rules.hexes_a_turn(conduct.speed)
    if moved >= allowed:
        return f"moved its full {counted(allowed, 'hex', 'hexes')}"
    fallback = "the game ended" if position.outcome else "it lost the tank on its target"
    return f"moved {moved} of {allowed} hexes: {listed(story.reasons(conduct)) or fallback}"


def all_fights(position: Position, events: Events) -> str:
    if not events.fights:
        reach = counted(position.rules.range, "hex", "hexes")
        return f"**No fights.** Tanks fire at up to {reach}, and not across craters."
    rolls = [roll for fight in events.fights for roll in fight.rolls]
    notes = [
        note for modifier, note in _MODIFIERS.items() if any(roll.modifier == modifier for roll in rolls)
    ]
    conduct = {(c.side, c.letter): c for c in events.conduct}
    reasons = {_why_plus_one(conduct.get(roll.tank[:2])) for roll in rolls if roll.modifier == 1}
    notes = [*sorted(reasons, reverse=True), *notes]
    lines = [
        "**Fights**",
        "-# Each tank rolls a d10. The side with the lower best total loses its first-named tank. "
        "A tank that is fired on rolls again, even with its shot spent (rule 5.5).",
    ]
    if notes:
        lines.append(f"-# Modifiers: {'; '.join(notes)}.")
    impulse = None
    for fight in events.fights:
        if fight.impulse != impulse:
            impulse = fight.impulse
            lines.append(f"*{impulse}/8 of the way through the turn*" if impulse else "*Before anyone moved*")
        lines.append(_fight(fight))
    return "\n".join([*lines, _losses(events)])


def _why_plus_one(conduct: Conduct | None) -> str:
    if conduct is None:  # the fog hides its order
        return "+1 for an enemy: halting, or evading at strategic speed"
    if conduct.combat == "evade":
        return "+1 evading at strategic speed (an evader never destroys)"
    return "+1 halting to fire"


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
    name = f"at {label(roll.at)}:" if roll.tank.letter == CONTACT else roll.tank.name
    return f"{name} {working}**{roll.total}**"


def _losses(events: Events) -> str:
    if not events.fights:
        return "No fights."
    told = []
    for side in SIDES:
        lost = sorted(f.destroyed for f in events.fights if f.destroyed and f.destroyed.side == side)
        names = [tank.name for tank in lost if tank.letter != CONTACT]
        told.append(f"{side.title()} lost {listed(names) or len(lost) or 'none'}")
    return f"{counted(len(events.fights), 'fight')}. {'; '.join(told)}."


def _objectives(position: Position, events: Events) -> list[str]:
    scenario, told = position.definition, []
    for feat in events.feats:
        tank, at, side = tank_name(feat.tank), label(feat.at), feat.tank.side
        match feat.kind:
            case "took_flag":
                told.append(f"🚩 {tank} picked up {story.the_flag(position)} at {at}.")
            case "dropped_flag":
                told.append(f"🚩 {tank} was lost, and {story.the_flag(position)} fell at {at}.")
            case "reached_post" if scenario.post_at(feat.at) and scenario.post_at(scenario.home_of(side)):
                told.append(
                    f"🚩 {tank} reached the enemy's command post. Its platoon must now get back to its own."
                )
            case "reached_post":
                home = label(scenario.home_of(side))
                told.append(
                    f"🚩 {tank} reached {scenario.name_at(feat.at)}. Its platoon must now get to {home}."
                )
            case "scored":
                points = next(
                    each.points for each in scenario.holds if each.at == feat.at and side in each.sides
                )
                worth = "a point" if points == 1 else f"{points} points"
                told.append(f"⛰️ {tank} held {scenario.name_at(feat.at)} and scores {worth}.")
    return told + [f"🆕 {sentence}" for sentence in story.arrivals(events, None)]


def consolidation(position: Position) -> list[str]:
    return [
        f"⚠️ {side.title()} {letter} is split by its losses. Next turn it takes no order and closes the gaps."
        for side in SIDES
        for letter, platoon in position.companies[side].platoons.items()
        if platoon.consolidating and not position.outcome
    ]
