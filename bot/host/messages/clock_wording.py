"""Terms and clocks in words. All of it is public."""

from bot.host.core.clock import LATE, MOST_MISSES, SILENCE
from bot.host.core.notices import lines, mark, umpire_of, when
from bot.host.core.pace import span
from bot.host.core.terms import Terms
from bot.host.core.views import GameView
from engine.text import counted

FATES = {
    "substitute": "the seat opens for a substitute",
    "forfeit": "the game is forfeited",
    "caretaker": "the computer looks after the seat",
}
REVIEWS = {
    "always": " reads the locked orders before they run.",
    "flagged": " reads the locked orders if a line was refused, or a player asks with `/game review`.",
    "never": ". The orders run without review.",
}


def policy(terms: Terms) -> str:
    if not terms.pace.seconds:
        return f"After {span(SILENCE)} of silence, the other side may claim the win."
    return (
        f"A late player gets {span(terms.pace.grace)} of grace, then their saved or standing orders run. "
        f"After {MOST_MISSES} missed turns in a row, {FATES[terms.missed]}."
    )


def terms_of(view: GameView) -> str:
    terms = view.terms
    told = [f"**Pace:** {terms.pace}."]
    if terms.pace.seconds or not any(seat.computer for seat in view.seats):  # a computer claims no wins
        told[0] += f" {policy(terms)}"
    if terms.umpired:
        told.append(f"**Umpire:** {umpire_of(view.game.id)}{REVIEWS[terms.review]}")
    if terms.talk_to_enemy:
        told.append("**Dispatches:** the sides may write to each other.")
    if terms.dispatch_delay:
        told.append(f"**Delay:** a dispatch between players takes {counted(terms.dispatch_delay, 'turn')}.")
    if terms.suggest:
        told.append("**Suggest:** players may ask the computer to draft their orders.")
    return lines(*told)


def waiting(view: GameView, briefly: bool = False) -> str:
    """What the clock says now, or nothing if it has nothing to say."""
    clock = view.clock
    if view.game.status != "playing":
        return ""
    if clock.pause and clock.pause.by == "removal":
        return "⏸️ Paused, because I was removed from this game's server."
    if clock.pause:
        orders = "The locked orders wait." if view.game.locked else "Orders can be saved, but none run."
        return f"⏸️ Paused until {when(clock.pause.until)}. {orders}"
    if view.game.halted:
        return "⚠️ Halted by a fault in the bot. An umpire can retry it or roll it back."
    if clock.review_until:
        return f"⚖️ The orders wait for the umpire, until {when(clock.review_until)} at the latest."
    if clock.vacant:
        until = when(min(clock.vacant.values()))
        return f"🪑 The clock is stopped while a seat is open. If nobody takes it, it is forfeited {until}."
    if view.game.locked or not clock.due:
        return ""
    if LATE in clock.told.values():
        return f"⏰ The deadline has passed. The grace period ends {when(clock.grace_ends(view.terms.pace))}."
    return f"⏰ Orders are due {mark('from', int(clock.due)) if briefly else when(clock.due)}."
