"""Where a draft would take each platoon if the enemy did nothing and stood nowhere."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from engine.foxtrot.board import enemy_of
from engine.foxtrot.drafts import drafted_in, orders_in
from engine.foxtrot.events import Conduct
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import Mask, has
from engine.foxtrot.plans import has_arrived, next_legs
from engine.foxtrot.state import View
from engine.foxtrot.turn import march_unopposed
from engine.protocol import Draft
from engine.text import counted, listed

HORIZON = 9  # turns


@dataclass
class Journey:
    ends: dict[int, Hex]  # where its tanks stand after this turn
    moving: bool
    route: list[Hex] = field(default_factory=list)  # its guide's, all the way
    this_turn: int = 0  # how much of the route it covers now
    turns: int | None = None  # to arrive, if within the horizon
    hindrance: str = ""  # how a friend holds it up, if one does


def under_fire(view: View) -> Mask:
    """The hexes that the enemy could fire on from where it stands now."""
    position = view.position
    return (
        position.board.in_view(position.spots(enemy_of(view.own)), position.rules.range) & position.board.open
    )


def journeys(view: View, draft: Draft) -> dict[str, Journey]:
    """The last is kept, since the words, the odds and the picture of one draft all ask for it."""
    return _journeys(msgspec.json.encode(view), draft)


@lru_cache(maxsize=1)
def _journeys(encoded_view: bytes, draft: Draft) -> dict[str, Journey]:
    view = msgspec.json.decode(encoded_view, type=View)
    side, position = view.own, view.position
    found: dict[str, Journey] = {}
    for turn in range(1, HORIZON + 1):
        position, events = march_unopposed(position, side, orders_in(draft))
        draft = next_legs(View(position, side), draft)
        for conduct in events.conduct:
            platoon = position.companies[side].platoons.get(conduct.letter)
            journey = found.setdefault(
                conduct.letter,
                Journey(
                    dict(platoon.tanks) if platoon else {},
                    conduct.order.target is not None or conduct.letter in drafted_in(draft),
                ),
            )
            if journey.turns is None:
                journey.route = list(dict.fromkeys([*journey.route, *conduct.track]))
                journey.this_turn = len(journey.route) if turn == 1 else journey.this_turn
                journey.hindrance = journey.hindrance or _hindrance(conduct)
                done = not platoon or has_arrived(position, side, conduct.letter)
                journey.turns = turn if done and conduct.letter not in drafted_in(draft) else None
        if all(journey.turns for journey in found.values()):
            break
    return found


def _hindrance(conduct: Conduct) -> str:
    if conduct.order.target is None:
        return ""
    if "friends" in conduct.delays:
        return "will wait for another platoon"
    return "will stop beside a friend on the target" if "occupied" in conduct.delays else ""


def arrival(journey: Journey) -> str:
    if journey.turns is None:
        return f"takes over {HORIZON} turns"
    return "arrives this turn" if journey.turns == 1 else f"arrives in {journey.turns} turns"


def forecast(view: View, draft: Draft) -> str:
    if not view.position.turn:
        return ""
    danger, told = under_fire(view), []
    for letter, journey in journeys(view, draft).items():
        when = arrival(journey)
        exposed = sum(has(danger, spot) for spot in journey.ends.values())
        fire = f", {counted(exposed, 'tank')} in enemy range" if exposed else ""
        hindered = f", and {journey.hindrance}" if journey.hindrance else ""
        if journey.moving or exposed:
            told.append(f"**{letter}** {when if journey.moving else 'holds'}{fire}{hindered}")
    return "\n".join(["🔭 **If unopposed**", *(f"-# {line}" for line in told)]) if told else ""


def outlook(view: View, draft: Draft) -> str:
    """The forecast, with platoons that fare alike told together."""
    if not view.position.turn:
        return ""
    trips, danger, orders = journeys(view, draft), under_fire(view), orders_in(draft)
    alike: dict[str, list[str]] = {}
    for letter, journey in trips.items():
        if journey.moving:
            alike.setdefault(arrival(journey), []).append(letter)
    for letter, journey in trips.items():
        if journey.hindrance:
            alike.setdefault(journey.hindrance, []).append(letter)
        order = orders.get(letter, view.platoons[letter].order)
        hasty = journey.moving and order.speed == "strategic" and order.combat != "evade"
        if hasty and any(has(danger, spot) for spot in journey.route[: journey.this_turn]):
            alike.setdefault("will run into range at **-2** to hit", []).append(letter)
    sentences = []
    for words, letters in alike.items():
        verb, _, rest = words.partition(" ")
        sentences.append(f"{listed(letters)} {verb.removesuffix('s') if letters[1:] else verb} {rest}.")
    return f"🔭 {' '.join(sentences)}" if sentences else ""
