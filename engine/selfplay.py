"""A whole game between computer players, with no host."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.dice import KeyedDice
from engine.players import AnyPlayers, Level
from engine.protocol import Draft, Resolution, Settings

MOST_TURNS = 100  # a game that goes on longer counts as a draw


class Blunder(Exception):
    """A computer player wrote orders that a person could not have committed."""


def draft_by(players: AnyPlayers, level: Level, view: Any, dice: KeyedDice) -> Draft:
    reading = players.rules.read(view, (), players.orders(level, view, dice))
    faults = [f"{answer.typed}: {answer.refused}" for answer in reading.answers if answer.refused]
    if fault := next(iter(faults), players.rules.review(view, reading.draft).blocker):
        raise Blunder(f"{level}: {fault}")
    return reading.draft


def steps(
    players: AnyPlayers, asked: Settings, levels: Mapping[str, Level], seed: str
) -> Iterator[Resolution[Any, Any]]:
    """Each step's result, until the game ends or runs too long. The same seed plays the same game."""
    rules, dice, shuffles = players.rules, KeyedDice.seeded(f"{seed} dice"), KeyedDice.seeded(f"{seed} cards")
    minds = {side: KeyedDice.seeded(f"{seed} {side}") for side in levels}
    state = rules.start(rules.settle(asked, dice), shuffles)
    while not (phase := rules.phase(rules.view(state, None))).outcome and phase.turn <= MOST_TURNS:
        drafts = {
            side: draft_by(players, level, rules.view(state, side), minds[side])
            if side in phase.acting
            else ()
            for side, level in levels.items()
        }
        result = rules.resolve(state, drafts, dice, shuffles)
        state = result.state
        yield result


def play(
    players: AnyPlayers, asked: Settings, levels: Mapping[str, Level], seed: str
) -> tuple[str | None, int]:
    """The side that won, if any, and the number of turns."""
    *_, last = steps(players, asked, levels, seed)
    phase = players.rules.phase(players.rules.view(last.state, None))
    return phase.outcome.winner if phase.outcome else None, min(phase.turn, MOST_TURNS)
