"""A turn in a headline and a few sentences, for the public or for one side."""

from collections import Counter
from itertools import pairwise

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Conduct, Events, Feat
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.scenario.values import Carry, with_the
from engine.foxtrot.state import CONTACT, Position, View
from engine.foxtrot.wording import SHORT_COMBAT, short_target
from engine.text import counted, listed

_DELAYS = {
    "halted": "halted to fight",
    "forming": "slowed to get into formation",
    "enemy": "enemy tanks were in the way",
    "friends": "waited for another platoon",
    "occupied": "a friendly platoon is on its target",
    "craters": "its tanks were held apart by craters",
}
_MOST_SENTENCES = 3


def reasons(conduct: Conduct) -> list[str]:
    """Why a platoon did not use all its moves, the commonest first."""
    return [_DELAYS[delay] for delay, _ in Counter(conduct.delays).most_common() if delay in _DELAYS]


def _losses(events: Events, side: Side) -> Counter[str]:
    """By platoon."""
    return Counter(f.destroyed.letter for f in events.fights if f.destroyed and f.destroyed.side == side)


def _just_arrived(events: Events, feat: Feat) -> bool:
    return any((feat.tank, feat.at) in moves for moves in events.moves)


def the_flag(position: Position) -> str:
    names = (each.name for each in position.definition.objectives if isinstance(each, Carry) and each.name)
    return with_the(next(names, "flag"))


def headline(position: Position, events: Events) -> str:
    if position.outcome:
        return f"{position.outcome.winner.title()} wins" if position.outcome.winner else "A draw"
    if events.turn == 0:
        return "Both companies deploy"
    if deeds := [feat for feat in events.feats if feat.kind != "arrived"]:
        feat = next(
            (each for each in deeds if each.kind == "scored" and _just_arrived(events, each)), deeds[-1]
        )
        place, flag = position.definition.name_at(feat.at), the_flag(position)
        deed = {
            "scored": f"takes {place}" if _just_arrived(events, feat) else f"holds {place}",
            "took_flag": f"takes {flag}",
            "dropped_flag": f"loses {flag}",
            "reached_post": f"takes {flag}",
            "exited": "breaks through",
        }[feat.kind]
        return f"{feat.tank.side.title()} {deed}"
    (fewer, _), (more, worst) = sorted((events.losses(side), side) for side in SIDES)
    if more > fewer:
        return f"{worst.title()} loses {counted(more, 'tank')} to {fewer or 'none'}"
    if more or events.fights:
        return f"Each side loses {counted(more, 'tank')}" if more else "Shots, but no losses"
    if events.feats:
        return f"{events.feats[-1].tank.side.title()} is reinforced"
    if events.tallies:
        return "No losses"
    return "No contact yet" if any(events.moves) else "All quiet"


def story(position: Position, events: Events) -> str:
    if events.turn == 0:
        return " ".join(_deployment(position, side) for side in SIDES)
    sentences = [*feats(position, events, None)[-2:], *_fighting(position, events), *arrivals(events, None)]
    if not events.fights:
        sentences += [_gap(position), _nearest_the_goal(position)]
    sentences += [held_up(position, events, side, f"{side.title()}'s ") for side in SIDES]
    told = [each for each in sentences if each][:_MOST_SENTENCES]
    return " ".join([*told[:1], *(_after(last, each) for last, each in pairwise(told))])


def _after(last: str, sentence: str) -> str:
    """A platoon that the last sentence was about becomes "It"."""
    side, letter, rest = sentence.split(" ", 2)
    return (
        f"It {rest}"
        if last.startswith(f"{side} {letter} ") and not rest.startswith("and") and len(letter) == 1
        else sentence
    )


def _nearest_the_goal(position: Position) -> str:
    holds = position.definition.holds
    goal = position.flag or (holds[0].at if len(holds) == 1 else None)
    if not goal or position.carrier:
        return ""
    gaps = [min((distance(spot, goal) for spot in position.spots(side)), default=0) for side in SIDES]
    prize = the_flag(position) if position.flag else position.definition.name_at(goal)
    return f"Blue is {counted(gaps[0], 'hex', 'hexes')} from {prize}, and Red {gaps[1]}." if all(gaps) else ""


def news(view: View, events: Events) -> str:
    """For one side: how it fared, and what the enemy ordered."""
    position, side, enemy = view.position, view.own, enemy_of(view.own)
    if events.turn == 0:
        return _deployment(position, enemy)
    sentences = [*feats(position, events, side), losses_of(events, side) or _gap(position)]
    sentences += [*arrivals(events, side), held_up(position, events, side, "Your ")]
    split = [letter for letter, p in position.companies[enemy].platoons.items() if p.consolidating]
    if split and not position.outcome:
        sentences.append(f"{enemy.title()}'s {listed(split)} must regroup this turn.")
    told, orders = " ".join(filter(None, sentences)), _orders(position, events, enemy)
    return f"{told}\n-# 👁️ {enemy.title()} ordered: {orders}" if orders else told


def _deployment(position: Position, side: Side) -> str:
    sizes = [f"{letter} ({len(p.tanks)})" for letter, p in position.companies[side].platoons.items()]
    return f"{side.title()} fields {listed(sizes) or 'no tanks yet'}."


def losses_of(events: Events, side: Side) -> str:
    if not events.fights:
        return ""
    lost = counted(events.losses(side), "tank") if events.losses(side) else "no tanks"
    return f"You lost {lost}, and {enemy_of(side).title()} lost {events.losses(enemy_of(side)) or 'none'}."


def _whose(feat: Feat, reader: Side | None) -> str:
    side, letter, _ = feat.tank
    if letter == CONTACT:
        return side.title()
    return f"Your {letter}" if side == reader else f"{side.title()}'s {letter}"


def feats(position: Position, events: Events, reader: Side | None) -> list[str]:
    scenario, sentences = position.definition, []
    for feat in events.feats:
        side, who = feat.tank.side, _whose(feat, reader)
        alike = [each for each in events.feats if (each.kind, each.tank.side) == (feat.kind, side)]
        match feat.kind:
            case "exited":
                sentences.append(f"{counted(len(alike), f'{side.title()} tank')} left the map.")
            case "scored" if alike[1:]:
                places = listed([scenario.name_at(each.at) for each in alike])
                sentences.append(f"{'You' if side == reader else side.title()} scored for {places}.")
            case "scored":
                verb = "reached" if _just_arrived(events, feat) else "held"
                sentences.append(f"{who} {verb} {scenario.name_at(feat.at)} and scored.")
            case "took_flag":
                sentences.append(f"{who} picked up {the_flag(position)} at {label(feat.at)}.")
            case "dropped_flag":
                sentences.append(f"{who} lost {the_flag(position)} at {label(feat.at)}.")
            case "reached_post":
                prize = "the enemy's flag" if scenario.post_at(feat.at) else the_flag(position)
                sentences.append(f"{who} took {prize}, and must bring it home.")
    return list(dict.fromkeys(sentences))


def arrivals(events: Events, reader: Side | None) -> list[str]:
    arrived = Counter(_whose(feat, reader) for feat in events.feats if feat.kind == "arrived")
    return [f"{who} brought on {counted(tanks, 'fresh tank')}." for who, tanks in arrived.items()]


def _fighting(position: Position, events: Events) -> list[str]:
    """Each side's losses, and the platoon that bore most of them."""
    if not events.fights:
        return []
    sentences = []
    for side in SIDES:
        if not (losses := _losses(events, side)):
            continue
        ((letter, lost),) = losses.most_common(1)
        platoon = position.companies[side].platoons.get(letter)
        fate = f"lost {lost} of {lost + len(platoon.tanks)}" if platoon else "was wiped out"
        if len(losses) == 1:
            sentences.append(f"{side.title()}'s {letter} {fate}.")
        else:
            sentences.append(f"{side.title()} lost {losses.total()} tanks, and its {letter} {fate}.")
    return sentences or [f"{counted(len(events.fights), 'fight')} cost neither side a tank."]


def held_up(position: Position, events: Events, side: Side, whose: str) -> str:
    """The commonest reason why some of a side's platoons fell short of their targets."""
    stopped: dict[str, list[str]] = {}
    for conduct in events.conduct:
        platoon = position.companies[conduct.side].platoons.get(conduct.letter)
        if conduct.side != side or not platoon or conduct.consolidating or conduct.order.target is None:
            continue
        arrived = position.aim_of(conduct.order) in platoon.tanks.values()
        why = [reason for reason in reasons(conduct) if reason != _DELAYS["forming"]]  # too usual to be news
        if why and not arrived and len(conduct.track) <= position.rules.hexes_a_turn(conduct.speed):
            stopped.setdefault(why[0], []).append(conduct.letter)
    if not stopped:
        return ""
    reason, letters = max(stopped.items(), key=lambda each: len(each[1]))
    return f"{whose}{listed(letters)} fell short: {reason}."


def _gap(position: Position) -> str:
    gaps = [distance(blue, red) for _, blue in position.tanks("blue") for _, red in position.tanks("red")]
    return f"Nobody fired, and the sides are {counted(min(gaps), 'hex', 'hexes')} apart." if gaps else ""


def _orders(position: Position, events: Events, side: Side) -> str:
    alike: dict[str, list[str]] = {}
    for conduct in (each for each in events.conduct if each.side == side):
        order = conduct.order
        goal = "hold" if order.target is None else f"→ {short_target(position, side, order.target)}"
        speed = ", strategic" if conduct.speed == "strategic" else ""
        words = "regroup" if conduct.consolidating else f"{goal}{speed}, {SHORT_COMBAT[order.combat]}"
        alike.setdefault(words, []).append(conduct.letter)
    return "; ".join(f"{' '.join(letters)} {words}" for words, letters in alike.items())
