"""Answers to the simple questions that a player asks between orders."""

from collections.abc import Sequence

from engine.foxtrot.aids.forecast import arrival, journeys, under_fire
from engine.foxtrot.board import enemy_of
from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.fog.account import known
from engine.foxtrot.fog.lookout import ground_seen
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, distance, label
from engine.foxtrot.masks import has
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.ready_made import READY_MADE, described
from engine.foxtrot.sight import in_sight
from engine.foxtrot.state import View
from engine.foxtrot.targets import objectives, place_name
from engine.foxtrot.wording import describe_plan, force_in_words, objective, standing, tank_name
from engine.parsing.faq import Faq
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind
from engine.protocol import Draft
from engine.text import counted

_FAQ = Faq("engine.foxtrot.parser")


def what_if(view: View, draft: Draft, letters: Sequence[str]) -> str:
    """What the platoons would do under a draft that is not saved."""
    trips, drafted = journeys(view, draft), drafted_in(draft)
    told = ["That is a question, so I have not saved it. If you ordered it:"]
    for letter in letters:
        order, legs = drafted[letter].order or view.platoons[letter].order, drafted[letter].legs
        outlook = f". Unopposed, it {arrival(trips[letter])}" if trips[letter].moving else ""
        told.append(f"**{letter}** {describe_plan(view.position, view.own, order, legs)}{outlook}.")
    return "\n".join(told)


def about_the_rules(view: View, question: str, placed: int = 0) -> str:
    """Nothing if it is not one of the usual questions. `placed` is how many tanks a deployment has so far."""
    position, rules, scenario = view.position, view.position.rules, view.position.definition
    carry = scenario.carry_of(view.own)
    conditions = {
        "set-up": not position.turn and view.force.tanks,
        "fog": position.fogged,
        "holding scores": scenario.holds,
        "a platoon carries": carry and carry.by == "platoon",
        "a tank carries": carry and carry.by == "tank",
    }
    facts: dict[str, object] = {
        "side": view.own.title(),
        "objective": objective(view),
        "standing": standing(position),
        "example": f"{min(view.platoons, default='A')} {label(position.board.open_centre)}",
        **{
            name: counted(getattr(rules, name), "hex", "hexes") for name in ("range", "tactical", "strategic")
        },
    }
    if conditions["set-up"]:
        facts |= {"force": force_in_words(view), "tanks": view.force.tanks, "placed": placed}
        facts["deployments"] = "\n".join(f"• `{name}`: {described(view, name)}" for name in READY_MADE)
    return _FAQ.answer(question, facts, [name for name, holds in conditions.items() if holds])


def about_the_board(view: View, draft: Draft, words: Sequence[Word]) -> str:
    """Nothing if the question names nothing on it."""
    said = {part for word in words for part in word.text.split()}
    named = [word for word in of_kind(words, "ordered", "enemy", "friend", "unclear") if word.value.isalpha()]
    hexes = [hex_in(word) for word in of_kind(words, "hex")]
    if len(hexes) == 2 and not of_kind(words, "or") and all(map(view.position.board.contains, hexes)):
        return _between(view, *hexes)
    named = named if view.position.turn else []
    platoons = [
        _platoon(view, draft, letter, word.kind == "enemy") for word in named for letter in word.value
    ]
    if hexes or platoons:
        return "\n".join([*(_hex(view, spot) for spot in hexes[:1]), *platoons])
    if view.position.fogged and said & {"fog", "see", "seen", "contact", "contacts"}:
        return known(view.position, view.own)
    if of_kind(words, "theirs", "side") and said & {"where", "wheres", "many", "which"}:
        letters = view.position.named_platoons(enemy_of(view.own))
        enemies = [_platoon(view, draft, letter, True) for letter in letters]
        return "\n".join(enemies) or known(view.position, view.own)
    if of_kind(words, "place"):
        return objective(view)
    if said & {"where", "many"} and said & {"tanks", "platoons"}:
        return "\n".join(_platoon(view, draft, letter, False) for letter in view.platoons)
    return ""


def _between(view: View, start: Hex, end: Hex) -> str:
    steps = counted(distance(start, end), "hex", "hexes")
    sight = "a clear line" if in_sight(start, end, view.position.board.craters) else "a crater"
    return f"{label(start)} and {label(end)} are {steps} apart, with {sight} between them."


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


def _hex(view: View, spot: Hex) -> str:
    board = view.position.board
    if not board.is_open(spot):
        return f"{label(spot)} is {'a crater' if board.contains(spot) else 'off the board'}."
    tanks = [tank for side in view.position.companies for tank, at in view.position.tanks(side) if at == spot]
    if tanks:
        return f"{label(spot)} is open ground, with {tank_name(tanks[0])} on it."
    unseen = view.position.fogged and not has(ground_seen(view.position, view.own), spot)
    told = f"{label(spot)} is open ground{', which none of your tanks can see' if unseen else ''}."
    return f"{told} An enemy could fire on it from where it stands." if has(under_fire(view), spot) else told
