"""Playing on without the player: the next leg of a plan, and what should bring the player back."""

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.drafts import Drafted, applied, draft_of, drafted_in
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import distance
from engine.foxtrot.state import Position, View
from engine.foxtrot.victory import QUIET_TURNS
from engine.protocol import Draft
from engine.text import listed


def has_arrived(position: Position, side: Side, letter: str) -> bool:
    """Whether a platoon has done all that its order can do."""
    platoon = position.companies[side].platoons[letter]
    aim = position.aim_of(platoon.order)
    if position.bears_flag(side, letter) and platoon.order.target == "flag":
        return True
    if aim is None:
        return platoon.order.target is None
    if aim in platoon.tanks.values():
        return True
    # A friend that got there first keeps the hex itself (rule 4.3).
    return aim in dict(position.tanks(side)).values() and bool(platoon.march.posts)


def next_legs(view: View, plan: Draft) -> Draft:
    """The plan a turn later. A platoon that has arrived takes its next leg as this turn's order."""
    platoons = {}
    for letter, drafted in drafted_in(plan).items():
        if drafted.legs and (platoon := view.platoons.get(letter)):
            platoons[letter] = Drafted(None, drafted.legs)
            if not platoon.consolidating and has_arrived(view.position, view.own, letter):
                platoons[letter] = Drafted(applied(platoon.order, drafted.legs[0]), drafted.legs[1:])
    return draft_of(platoons)


def _near(view: View) -> int:
    """An enemy this near could open fire next turn."""
    return view.position.rules.range + view.position.rules.tactical


def _in_contact(view: View) -> set[str]:
    enemies = [spot for _, spot in view.position.tanks(enemy_of(view.own))]
    return {
        tank.letter
        for tank, spot in view.position.tanks(view.own)
        if any(distance(spot, enemy) <= _near(view) for enemy in enemies)
    }


def interruption(before: View, events: Events, after: View, draft: Draft) -> str:
    """Why a player who is ready until contact must look again. `draft` is what the new turn opens with."""
    side, position = after.own, after.position
    if events.fights:
        return "there was fighting"
    if met := sorted(_in_contact(after) - _in_contact(before)):
        return f"the enemy is within {_near(after)} hexes of {listed(met)}"
    if any(not was for glimpses in (events.glimpses or {}).get(side, ()) for was, _ in glimpses):
        return "an enemy came into sight"
    if position.quiet == QUIET_TURNS - 2:
        return "time will soon be called on this stalemate (rule 7.9)"
    enemy_held = before.position.spots(enemy_of(side))
    for feat in events.feats:
        if feat.kind == "arrived":
            return "reinforcements have arrived"
        if feat.tank.side != side and not (feat.kind == "scored" and feat.at in enemy_held):
            return "the enemy has reached an objective"
    if events.tallies and events.tallies[enemy_of(side)].points:
        return "the enemy has scored"
    arrived = [
        conduct.letter
        for conduct in events.conduct
        if conduct.side == side and conduct.order.target and conduct.letter in after.platoons
        if has_arrived(position, side, conduct.letter) and conduct.letter not in drafted_in(draft)
        if conduct.fresh or not has_arrived(before.position, side, conduct.letter)
    ]
    return f"{listed(arrived)} arrived" if arrived else ""
