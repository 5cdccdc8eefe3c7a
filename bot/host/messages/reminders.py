"""Chasing a player who is late. A reminder goes to the thread if DMs are closed, so it holds no secret."""

from bot.host.core.clock import LATE, MOST_MISSES
from bot.host.core.notices import Notice, lines, link_to, when
from bot.host.core.views import TurnView
from bot.host.messages import announcements, clock_wording
from db.games import Seat
from engine.protocol import Phase


def what_runs(phase: Phase, whose: str) -> str:
    if phase.turn:
        return f"{whose} saved or standing orders run"
    return f"{whose} set-up is used if it is complete, or else a ready-made one"


def reminder(view: TurnView, seat: Seat) -> Notice:
    clock, late = view.clock, view.clock.told[seat.id] == LATE
    due = clock.due_from(seat.id)
    if not clock.due and all(other.computer for other in view.others(seat)):
        warning = (
            "If you have finished with this game, `/game resign` ends it. Otherwise it closes in a few weeks."
        )
    elif not clock.due:
        moment = "now" if late else f"from {when(due)}"
        warning = f"Once ready, the other side may claim the win {moment}, unless I hear from you."
    elif late:
        last_chance = clock.misses.get(seat.id, 0) + 1 >= MOST_MISSES
        fate = clock_wording.FATES[view.terms.missed]
        then = (
            f"If I have heard nothing by then, {fate}."
            if last_chance
            else f"Then {what_runs(view.phase, 'your')}."
        )
        warning = f"The deadline has passed. Your grace period ends {when(clock.grace_ends(view.terms.pace))}. {then}"
    else:
        warning = f"Your orders are due {when(due)}."
    text = lines(
        f"⏰ **Game #{view.game.id} · {view.phase.label}** in {link_to(view.game.id)}: you are not ready yet.",
        warning,
    )
    return Notice(text, announcements.ways_to_order(view), urgent=True)
