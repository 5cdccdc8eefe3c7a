"""A step told so that someone who has not read the rules can follow it."""

from collections import Counter
from collections.abc import Sequence

from engine.fortress import story
from engine.fortress.combat import KILL
from engine.fortress.components import CARDS, SPACES, Kind
from engine.fortress.events import (
    AnyEvent,
    Captured,
    CardGained,
    CardPlayed,
    Converted,
    Events,
    Fought,
    Lost,
    ModeChanged,
    Moved,
    Placed,
    Shot,
    Struck,
)
from engine.fortress.state import Position, enemy_of
from engine.fortress.story import losses
from engine.fortress.wording import BADGES, by_place, card_text, name, shortfall, tally, units
from engine.protocol import Report
from engine.text import counted, listed


def report(position: Position, events: Events) -> Report:
    items = events.items
    fighting = next((index for index, event in enumerate(items) if isinstance(event, Fought)), len(items))
    before = [
        _section(
            "Set-up" if position.turn <= 1 and story.sets_up(items) else "Reinforcements and cards",
            _arrivals(items),
        ),
        _section("Modes", _modes(items)),
        _section("First movement", _moves(items, "first")),
    ]
    battles = _battles(items[fighting:])
    after = [_section("Second movement", _moves(items, "second")), _section("End of turn", _endings(items))]
    attacks = _section("Attacks", [_attack(event) for event in items if isinstance(event, Fought)])
    idle = f"The {events.side} made no moves."
    return Report(
        _summary(position.log),
        _joined(*before, *battles, *after) or idle,
        story.headline(position, events),
        story.story(items, events.side),
        _joined(*before, attacks, *after) or idle,
        _joined(*(_strike(event) for event in items if isinstance(event, Struck)), *battles),
    )


def _joined(*sections: str) -> str:
    return "\n\n".join(filter(None, sections))


def _attack(battle: Fought) -> str:
    firepower = ", with maximum firepower" if battle.firepower else ""
    return f"• {name(battle.at)}: {'; '.join(by_place(battle.attackers, 'from'))}{firepower}"


def _strike(strike: Struck) -> str:
    result = "it succeeds" if strike.die <= 2 else "no effect"
    if strike.lost:
        result = f"it fails and costs {counted(strike.lost, 'card')}"
    return f"🎲 Strike: rolled **{strike.die}**, {result}."


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"**{title}**", *lines]) if lines else ""


def _gain(gain: CardGained) -> str:
    why = {
        "set-up": "to start with",
        "city": f"for taking {name(gain.at)}",
        "firepower": "because the government used maximum firepower",
        "roll": f"because a green unit rolled {gain.die}",
        "strike": "from the strike",
    }[gain.why]
    return (
        f"🃏 The {gain.side} {'gains' if gain.drawn else 'would gain'} a "
        f"card {why}{'' if gain.drawn else ', but none is left'}."
    )


def _arrivals(items: Sequence[AnyEvent]) -> list[str]:
    placed = [piece for event in items if isinstance(event, Placed) for piece in event.pieces]
    lines = [f"• {line}" for line in by_place(placed)]
    for event in items:
        if isinstance(event, Converted):
            lines.append(f"• {tally(event.kinds)} left the reserve to make special operations")
        elif isinstance(event, CardPlayed):
            card = CARDS[event.card]
            short = f" Placed {note}." if (note := shortfall(card, len(event.placed))) else ""

            done = [f"destroyed {line}" for line in by_place(event.destroyed)] + by_place(event.placed)
            lines += [
                f"🃏 **{card.title}**{': ' if done else ''}{'; '.join(done)}",
                f"-# {card_text(card, event.side)}{short}",
            ]
            if card.airlift:
                lines += _moves(items, "airlift")
        elif isinstance(event, Struck):
            lines.append(_strike(event))
        elif isinstance(event, CardGained) and event.why in ("set-up", "strike"):
            lines.append(_gain(event))
    if taken := [name(event.at) for event in items if isinstance(event, Captured) and event.by_card]:
        lines.append(f"🚩 Taken by placing units there: {listed(taken)}.")
    return lines


def _modes(items: Sequence[AnyEvent]) -> list[str]:
    return [
        f"• {line} went {'covert' if covert else 'open'}"
        for covert in (True, False)
        for line in by_place(e.piece for e in items if isinstance(e, ModeChanged) and e.covert == covert)
    ]


def _moves(items: Sequence[AnyEvent], leg: str) -> list[str]:
    routes: dict[tuple[str, str], Counter[tuple[Kind, bool]]] = {}
    for event in items:
        if isinstance(event, Moved) and event.leg == leg:
            routes.setdefault((event.start, event.end), Counter())[event.kind, event.covert] += 1
    return [
        f"• {name(start)} → {name(end)}: {', '.join(units(count, *unit) for unit, count in moved.items())}"
        for (start, end), moved in routes.items()
    ]


def _battles(items: Sequence[AnyEvent]) -> list[str]:
    told: list[list[str]] = []
    for event in items:
        if isinstance(event, Fought):
            told.append(battle_lines(event))
        elif isinstance(event, CardGained):
            told[-1].append(_gain(event))
    return ["\n".join(lines) for lines in told]


def battle_lines(battle: Fought) -> list[str]:
    where = f" {'in' if battle.hunt else 'for'} {name(battle.at)}" if battle.at else ""
    attackers = (
        "; ".join(by_place(battle.attackers, "from"))
        if battle.at
        else tally(p.kind for p in battle.attackers)
    )
    notes = [f"{KILL} or more kills, and a 1 drives one enemy off."]
    if battle.terrain != "open" and any(shot.side == battle.side for shot in battle.shots):
        with_arms = (
            "Foot, mechanized and air together cancel the"
            if battle.combined_arms
            else "Attackers need 6 against the"
        )
        notes.append(f"{with_arms} {battle.terrain}{' defence' if battle.combined_arms else ''}.")
    if any(shot.first_firer for shot in battle.shots):
        notes.append("Partisans and special operations fire first.")
    if battle.firepower:
        notes.append("Maximum firepower: green dice are a size up.")
    if any(shot.modifier for shot in battle.shots):
        notes.append("Blue infantry add 1 against conventional units.")
    left = (
        f"{counted(battle.defenders_left, 'defender')} left."
        if battle.defenders_left
        else "No defender is left."
    )
    return [
        f"⚔️ **{'Hunt' if battle.hunt else 'Battle'}{where}**",
        f"{BADGES[battle.side]} {attackers} against {BADGES[enemy_of(battle.side)]} {tally(battle.defenders)}",
        f"-# {' '.join(notes)}",
        *map(_shot, battle.shots),
        left,
    ]


def _shot(shot: Shot) -> str:
    roll = (
        f"{shot.die}+{shot.modifier}=**{shot.die + shot.modifier}**" if shot.modifier else f"**{shot.die}**"
    )
    victim = units(1, shot.victim) if shot.victim else ""
    fled = f"forces {victim} back" + (f" to {name(shot.fled_to)}" if shot.fled_to else "")
    result = {
        "miss": "misses",
        "spare": "has nothing left to hit",
        "kill": f"💥 destroys {victim}",
        "disengage": f"makes {victim} disengage",
        "retreat": fled
        if shot.fled_to is not None
        else f"💥 destroys {victim}, which had nowhere to retreat",
    }[shot.result]
    return f"{BADGES[shot.side]} {shot.kind} d{shot.sides}: {roll}, {result}"


def _endings(items: Sequence[AnyEvent]) -> list[str]:
    lines = []
    taken = [
        f"**{name(e.at)}**" if SPACES[e.at].city else name(e.at)
        for e in items
        if isinstance(e, Captured) and not e.by_card
    ]
    if taken:
        lines.append(f"🚩 Captured: {listed(taken)}.")
    cities = [event for event in items if isinstance(event, CardGained) and event.why == "city"]
    if drawn := [name(gain.at) for gain in cities if gain.drawn]:
        lines.append(
            f"🃏 The {cities[0].side} gains {counted(len(drawn), 'card')} for taking {listed(drawn)}."
        )
    lines += [_gain(gain) for gain in cities if not gain.drawn]
    for why, words in (
        ("stranded", "Lost for staying among enemy defenders"),
        ("supply", "Lost for lack of supply"),
    ):
        if lost := by_place(event.piece for event in items if isinstance(event, Lost) and event.why == why):
            lines.append(f"💥 {words}: {'; '.join(lost)}.")
    return lines


def _summary(log: Sequence[AnyEvent]) -> str:
    """The whole turn so far, in a few lines."""
    if story.sets_up(log):
        return f"The {log[0].side} has set up."
    battles = [name(event.at) for event in log if isinstance(event, Fought)]
    taken = [event for event in log if isinstance(event, Captured)]
    cards = [CARDS[event.card].title for event in log if isinstance(event, CardPlayed)]
    parts = []
    if cards:
        parts.append(f"Cards played: {listed(cards)}.")
    if battles:
        parts.append(f"Fighting in {listed(battles)}.")
    parts += [f"The {side} lost {tally(lost)}." for side in BADGES if (lost := losses(log, side))]
    if taken:
        parts.append(f"The {taken[0].side} took {listed([name(event.at) for event in taken])}.")
    return " ".join(parts) or "No fighting, and nothing changed hands."
