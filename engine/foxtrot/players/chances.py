"""How a game stands, and how the dice have run."""

from collections.abc import Sequence

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.events import Events
from engine.foxtrot.players.outline import Outline, Stage, loss_chance
from engine.foxtrot.players.value import VICTORY, WEIGHTS, Judge, Terms, loose_flag_in
from engine.foxtrot.state import Position
from engine.players import how_lucky, payoff
from engine.text import counted


def terms_of(position: Position, side: Side) -> Terms:
    """The side's terms less its enemy's, in a whole position that has no result yet."""
    own, enemy = Outline(Stage(position, side)).armies()
    ours, theirs = Judge(position, side, ahead=0).terms(
        own, enemy, loose_flag_in(position), position.quiet or 0
    )
    return {name: ours.get(name, 0) - theirs.get(name, 0) for name in WEIGHTS}


def log_odds(position: Position, side: Side) -> float:
    if position.outcome:
        return VICTORY * payoff(position.outcome, side)
    return sum(WEIGHTS[name] * each for name, each in terms_of(position, side).items())


def risks(events: Events, side: Side) -> list[float]:
    """For each of the turn's fights, the chance that it cost the side a tank."""
    evading = {(each.side, each.letter) for each in events.conduct if each.combat == "evade"}
    return [
        loss_chance(
            tuple(roll.modifier for roll in fight.rolls_of(side)),
            tuple(roll.modifier for roll in fight.rolls_of(enemy_of(side)) if roll.tank[:2] not in evading),
        )
        for fight in events.fights
    ]


def luck(turns: Sequence[Events], side: Side) -> str:
    own, enemy = (
        [risk for events in turns for risk in risks(events, each)] for each in (side, enemy_of(side))
    )
    if not own:
        return ""
    lost, destroyed = (sum(events.losses(each) for events in turns) for each in (side, enemy_of(side)))
    variance = sum(ours + theirs - (theirs - ours) ** 2 for ours, theirs in zip(own, enemy, strict=True))
    verdict = how_lucky(destroyed - lost - sum(enemy) + sum(own), variance)
    return (
        f"In {counted(len(own), 'fight')} you destroyed {destroyed} and lost {lost}. "
        f"Average dice would have made that {sum(enemy):.1f} and {sum(own):.1f}, so yours were {verdict}."
    )
