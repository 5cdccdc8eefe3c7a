"""A step or a turn in a headline and a few sentences, for the public or for one side."""

from collections.abc import Sequence

from engine.fortress.components import CARDS, SPACES, Code, Kind
from engine.fortress.events import (
    AnyEvent,
    Captured,
    CardGained,
    CardPlayed,
    Events,
    Fought,
    Lost,
    Moved,
    Placed,
    Struck,
)
from engine.fortress.state import Position, Side, View, enemy_of
from engine.fortress.wording import by_place, name
from engine.text import counted, listed

_MOST_NAMED = 3


def sets_up(items: Sequence[AnyEvent]) -> bool:
    return any(isinstance(event, Placed) and event.why == "set-up" for event in items)


def losses(items: Sequence[AnyEvent], side: Side) -> list[Kind]:
    lost = []
    for event in items:
        if isinstance(event, Lost) and event.side == side:
            lost.append(event.piece.kind)
        elif isinstance(event, CardPlayed) and event.side != side:
            lost += [piece.kind for piece in event.destroyed]
        elif isinstance(event, Fought):
            fatal = [
                s for s in event.shots if s.result == "kill" or (s.result == "retreat" and s.fled_to is None)
            ]
            lost += [shot.victim for shot in fatal if shot.victim and shot.side != side]
    return lost


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"])


def _taken(items: Sequence[AnyEvent], cities: bool) -> list[Code]:
    return [event.at for event in items if isinstance(event, Captured) and SPACES[event.at].city == cities]


def headline(position: Position, events: Events) -> str:
    if position.outcome:
        return f"The {position.outcome.winner} wins" if position.outcome.winner else "A draw"
    items = events.items
    battles = [event for event in items if isinstance(event, Fought)]
    if sets_up(items):
        return "The uprising begins" if events.side == "rebel" else "The garrisons are posted"
    if cities := _taken(items, cities=True):
        return f"{name(cities[0])} falls" if len(cities) == 1 else f"{len(cities)} cities fall"
    if len(battles) == 1:
        return f"{name(battles[0].at)} {'holds' if battles[0].defenders_left else 'is cleared'}"
    if battles:
        return f"{sum(not each.defenders_left for each in battles)} of {len(battles)} attacks succeed"
    return "No city changes hands"


def story(items: Sequence[AnyEvent], side: Side, reader: Side | None = None) -> str:
    """What `side` did. It is "you" to a reader on that side."""
    subject = "You" if side == reader else f"The {side}"
    if sets_up(items):
        pieces = [piece for event in items if isinstance(event, Placed) for piece in event.pieces]
        places = list(dict.fromkeys(name(piece.at) for piece in pieces))
        return f"{subject} placed {counted(len(pieces), 'unit')} in {_some(places)}."
    sentences: list[str] = []
    for deeds in (_preparations(items), _battles(items), _gains(items)):
        if deeds:
            sentences.append(f"{'It' if sentences and side != reader else subject} {listed(deeds)}.")
    if not sentences:
        moves = sum(isinstance(event, Moved) for event in items)
        moved = f"made {counted(moves, 'move')}" if moves else "stood still"
        return f"{subject} {moved}, and took no ground."
    return " ".join(sentences)


def _preparations(items: Sequence[AnyEvent]) -> list[str]:
    deeds = []
    if arrived := sum(len(event.pieces) for event in items if isinstance(event, Placed)):
        deeds.append(f"brought in {counted(arrived, 'unit')}")
    if cards := [event for event in items if isinstance(event, CardPlayed)]:
        titles = [CARDS[event.card].title for event in cards]
        killed = by_place(piece for event in cards for piece in event.destroyed)
        played = f"played {listed(titles) if len(titles) <= 2 else f'{len(titles)} cards'}"
        if len(killed) > 1:
            pieces = [piece for event in cards for piece in event.destroyed]
            killed = [
                f"{counted(len(pieces), 'unit')} in {_some(list(dict.fromkeys(name(p.at) for p in pieces)))}"
            ]
        deeds.append(f"{played}, destroying {killed[0]}" if killed else played)
    for strike in (event for event in items if isinstance(event, Struck)):
        gained = sum(isinstance(each, CardGained) and each.why == "strike" and each.drawn for each in items)
        result = f"gaining {counted(gained, 'card')}" if gained else "to no effect"
        if strike.lost:
            result = f"losing {counted(strike.lost, 'card')}"
        deeds.append(f"rolled {strike.die} for a strike, {result}")
    return deeds


def _battles(items: Sequence[AnyEvent]) -> list[str]:
    battles = [event for event in items if isinstance(event, Fought)]
    if not battles:
        return []
    cleared = [name(battle.at) for battle in battles if not battle.defenders_left]
    held = [name(battle.at) for battle in battles if battle.defenders_left]
    results = [f"cleared {_some(cleared)}"] if cleared else []
    if held:
        results.append(f"failed at {_some(held)}")
    own, theirs = (len(losses(battles, side)) for side in (battles[0].side, enemy_of(battles[0].side)))
    destroyed = counted(theirs, "unit") if theirs else "nothing"
    return [f"{', but '.join(results)}, destroying {destroyed} and losing {own or 'none'}"]


def _gains(items: Sequence[AnyEvent]) -> list[str]:
    cities, others = ([name(code) for code in _taken(items, kind)] for kind in (True, False))
    deeds = []
    if cities and others:
        deeds.append(f"took {_some(cities)} (plus {counted(len(others), 'other space')})")
    elif cities or others:
        deeds.append(f"took {_some(cities or others)}")
    for why, words in (("supply", "for lack of supply"), ("stranded", "left among the enemy")):
        if lost := sum(isinstance(event, Lost) and event.why == why for event in items):
            deeds.append(f"lost {counted(lost, 'unit')} {words}")
    return deeds


def news(before: View | None, events: Events, after: View) -> str:
    """The whole turn so far, and which cards have just left or joined the reader's own hand."""
    told = story(after.position.log, events.side, after.own)
    if before is None:
        return told
    played = {event.card for event in events.items if isinstance(event, CardPlayed)}
    had, has = set(before.secrets.hand) - played, set(after.secrets.hand)
    for words, cards in (("The strike cost you", had - has), ("You drew", has - had)):
        if cards:
            told += f"\n🃏 {words} {_some([CARDS[card].title for card in sorted(cards)])}."
    return told
