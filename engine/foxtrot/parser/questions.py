"""Answers to the simple questions that a player asks between orders."""

from collections.abc import Sequence

from engine.foxtrot.aids.forecast import arrival, journeys
from engine.foxtrot.board import enemy_of
from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.fog.account import known
from engine.foxtrot.fog.lookout import ground_seen
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import distance, label
from engine.foxtrot.masks import has
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.ready_made import READY_MADE, described
from engine.foxtrot.scenario.summary import changed_rules
from engine.foxtrot.state import View
from engine.foxtrot.targets import objectives, place_name
from engine.foxtrot.topics import TOPICS
from engine.foxtrot.wording import describe_plan, force_in_words, objective, standing, tank_name
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind
from engine.protocol import Draft
from engine.text import counted

_FIGHTING = ("range", "shoot", "fire", "fight", "hit", "dice", "roll", "odds", "bonus", "sight")
_MOVING = ("speed", "far", "formation", "formations", "craters", "crater", "move")
_GOAL = ("score", "winning", "points", "turns", "win", "goal", "objective", "supposed")


def what_if(view: View, draft: Draft, letters: Sequence[str]) -> str:
    """What the platoons would do under a draft that is not saved."""
    trips, drafted = journeys(view, draft), drafted_in(draft)
    told = ["That is a question, so I have not saved it. If you ordered it:"]
    for letter in letters:
        order, legs = drafted[letter].order or view.platoons[letter].order, drafted[letter].legs
        outlook = f". Unopposed, it {arrival(trips[letter])}" if trips[letter].moving else ""
        told.append(f"**{letter}** {describe_plan(view.position, view.own, order, legs)}{outlook}.")
    return "\n".join(told)


def answer(view: View, draft: Draft, words: Sequence[Word]) -> str:
    """Nothing if the question is not about the game."""
    said = {part for word in words for part in word.text.split()}
    named = [word for word in of_kind(words, "ordered", "enemy", "friend", "unclear") if word.value.isalpha()]
    if named:
        return "\n".join(
            _platoon(view, draft, letter, word.kind == "enemy") for word in named for letter in word.value
        )
    if hexes := of_kind(words, "hex"):
        return _hex(view, hex_in(hexes[0]))
    if of_kind(words, "combat", "either_way") or said.intersection(_FIGHTING):
        return _with_house_rules(view, TOPICS["combat"])
    if of_kind(words, "speed", "formation") or said.intersection(_MOVING):
        rules = view.position.rules
        speeds = f"{counted(rules.tactical, 'hex', 'hexes')} a turn, and strategic is {rules.strategic}"
        return f"Tactical speed is {speeds}, at -2 in a fight.\n{TOPICS['movement']}"
    if view.position.fogged and said & {"fog", "see", "seen", "contact", "contacts"}:
        return known(view.position, view.own)
    if of_kind(words, "theirs", "side") and said & {"where", "wheres", "many"}:
        letters = view.position.named_platoons(enemy_of(view.own))
        return "\n".join(_platoon(view, draft, letter, True) for letter in letters) or known(
            view.position, view.own
        )
    if of_kind(words, "place") or said.intersection(_GOAL):
        return f"{objective(view)}\n{standing(view.position)}"
    if of_kind(words, "platoon", "ordered") or said & {"tanks", "orders"}:
        return "\n".join(_platoon(view, draft, letter, False) for letter in view.platoons)
    return ""


def _with_house_rules(view: View, text: str) -> str:
    changed = ". ".join(changed_rules(view.position.rules))
    return f"{text}\n**In this game:** {changed}." if changed else text


def about_setting_up(view: View, words: Sequence[Word]) -> str:
    if hexes := of_kind(words, "hex"):
        return _hex(view, hex_in(hexes[0]))
    if not view.force.tanks:
        return "You have no tanks to set up. Press Ready."
    offered = [f"• `{name}`: {described(view, name)}" for name in READY_MADE]
    return "\n".join([f"Split your {force_in_words(view)}, or take one of these:", *offered])


def _platoon(view: View, draft: Draft, letter: str, enemy: bool) -> str:
    position, side = view.position, enemy_of(view.own) if enemy else view.own
    if enemy and position.fogged:
        return known(position, view.own)
    if not (platoon := position.companies[side].platoons.get(letter)):
        return f"{side.title()} has no {letter} Platoon on the board."
    middle = middles(platoon.tanks.values())[0]
    told = f"**{side.title()} {letter}** has {counted(len(platoon.tanks), 'tank')} around {label(middle)}"
    for name, target in objectives(position, side).items():
        if isinstance(target, int) and name != "own cp":
            place = "the enemy CP" if name == "enemy cp" else place_name(position, name)
            told += f", {counted(distance(middle, target), 'hex', 'hexes')} from {place}"
    gaps = [
        distance(own, spot) for own in platoon.tanks.values() for _, spot in position.tanks(enemy_of(side))
    ]
    told += f". Its nearest enemy is {min(gaps)} away, and range is {position.rules.range}." if gaps else "."
    if enemy:
        return told
    drafted = drafted_in(draft).get(letter, Drafted())
    return f"{told} Its order: {describe_plan(position, side, drafted.order or platoon.order, drafted.legs)}."


def _hex(view: View, spot: int) -> str:
    board = view.position.board
    if not board.is_open(spot):
        return f"{label(spot)} is {'a crater' if board.contains(spot) else 'off the board'}."
    tanks = [tank for side in view.position.companies for tank, at in view.position.tanks(side) if at == spot]
    if tanks:
        return f"{label(spot)} is open ground, with {tank_name(tanks[0])} on it."
    unseen = view.position.fogged and not has(ground_seen(view.position, view.own), spot)
    return f"{label(spot)} is open ground{', which none of your tanks can see' if unseen else ''}."
