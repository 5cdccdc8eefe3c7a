"""The position that a case file starts from."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.dice import Dice
from engine.fortress.components import CARDS, IRREGULAR, KINDS, Code, Count, Kind
from engine.fortress.parser.context import in_context
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.vocabulary import LEXICON
from engine.fortress.parser.words import words_in
from engine.fortress.state import SIDES, STACK, Options, Secrets, Side, State, enemy_of, may_enter
from engine.fortress.turn import new_game
from engine.fortress.wording import name
from engine.protocol import CaseError

Cards = list[Annotated[int, Meta(ge=1, le=len(CARDS))]]
_NOT_OF: dict[Side, tuple[Kind, ...]] = {
    "government": ("partisan",),
    "rebel": ("blue infantry", "special operations"),
}


class Start(Struct, forbid_unknown_fields=True):
    side: str = "rebel"
    turn: Annotated[int, Meta(ge=1)] = 1
    rebel_holds: list[str] = []
    government_hand: Cards = []
    rebel_hand: Cards = []
    deck: Cards | None = None
    discards: Cards = []
    reserve: dict[str, Count] = {}
    dead: dict[str, Count] = {}


def _named(typed: str, sort: str, key: str, example: str) -> Any:
    words = words_in(typed[:60])[1]
    if len(words) != 1 or words[0].sort != sort:
        guess = (
            f"did you mean {words[0].value}?"
            if words and words[0].sort == "unknown" and words[0].value
            else f"write it like {example}"
        )
        raise CaseError(key, f"{typed[:30]!r} is not a {sort}; {guess}")
    return words[0].value


def kind_named(typed: str, side: Side | None, key: str) -> Kind:
    kind: Kind = _named(typed, "unit", key, ", ".join(KINDS))
    if side and kind in _NOT_OF[side]:
        raise CaseError(key, f"the {side} has no {kind} units")
    return kind


def starting_state(
    options: Options, start: Start | None, units: Mapping[Side, Mapping[str, Any]], shuffles: Dice
) -> State:
    """With no position and no units, the game starts from set-up."""
    state = new_game(options, shuffles)
    if start is None and not any(units.values()):
        return state
    start, position = start or Start(), state.position
    side = next((side for side in SIDES if side == start.side.strip().lower()), None)
    if side is None:
        raise CaseError("position.side", f"{start.side[:30]!r} is not government or rebel")
    if options.turn_limit and start.turn > options.turn_limit:
        raise CaseError("position.turn", "is past the turn limit")
    position.side, position.turn, position.stage = side, start.turn, "orders"
    for typed in start.rebel_holds:
        position.give(_named(typed, "place", "position.rebel_holds", "Denver"), "rebel")
    for owner in SIDES:
        for place, listed in units[owner].items():
            key = f"{owner}.{place[:30]}"
            _put(state, owner, _named(place, "place", key, "Denver"), listed, key)
    position.release_zones()
    position.reserve |= {kind_named(k, "government", "position.reserve"): n for k, n in start.reserve.items()}
    position.dead = {kind_named(kind, None, "position.dead"): count for kind, count in start.dead.items()}
    _deal(state, start)
    return state


def _put(state: State, side: Side, code: Code, listed: Any, key: str) -> None:
    position = state.position
    text = listed[:200] if isinstance(listed, str) else ""
    words = in_context(LEXICON.words(text), text)
    readable = all(
        word.kind in ("number", "unit", "mode", "comma", "and", "filler", "newline", "stop")
        and word.value != 0
        and not word.misspelt
        for word in words
    )
    forces = forces_in(words) if readable else ()
    if not forces or not all(force.kind for force in forces):
        raise CaseError(key, 'expected units, like "2 infantry, 1 covert partisan"')
    for force in forces:
        kind = kind_named(str(force.kind), side, key)
        if not may_enter(kind, code) or (force.covert and kind not in IRREGULAR):
            raise CaseError(key, f"{kind} units cannot be {'covert' if force.covert else 'in a zone'}")
        if (force.count or 1) > position.room(side, code):
            raise CaseError(key, f"a space holds {STACK} units of a side")
        if not force.covert and (
            position.open_units(enemy_of(side), code)
            or (side == "government" and code in position.rebel_holds)
        ):
            raise CaseError(key, f"{name(code)} is the other side's, so open units cannot start there")
        for _ in range(force.count or 1):
            position.add(side, kind, code).covert = bool(force.covert)
        if not force.covert:
            position.give(code, side)


def _deal(state: State, start: Start) -> None:
    hands = {"government": start.government_hand, "rebel": start.rebel_hand}
    dealt = [*start.government_hand, *start.rebel_hand, *(start.deck or ()), *start.discards]
    if twice := [card for card in CARDS if dealt.count(card) > 1]:
        raise CaseError("position", f"card {twice[0]} is listed twice")
    state.deck = (
        [card for card in state.deck if card not in dealt] if start.deck is None else list(start.deck)
    )
    state.discards = list(start.discards)
    for side in SIDES:
        state.secrets[side] = Secrets(tuple(hands[side]))
        state.position.hand_sizes[side] = len(hands[side])
