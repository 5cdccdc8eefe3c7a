"""Terms and clocks in words. All of it is public."""

from bot.host.notices import lines, umpire_of, when
from bot.host.table import Table
from bot.host.timing.clock import LATE, MOST_MISSES, SILENCE
from bot.host.timing.pace import Terms, span

FATES = {
    "substitute": "the seat opens for a substitute",
    "forfeit": "the game is forfeited",
    "caretaker": "the computer looks after the seat",
}


def policy(terms: Terms) -> str:
    if not terms.pace.seconds:
        return f"After {span(SILENCE)} of silence, the other side may claim the win."
    return (
        f"A late player gets {span(terms.pace.grace)} of grace, then their saved or standing orders run. "
        f"After {MOST_MISSES} missed turns in a row, {FATES[terms.missed]}."
    )


def terms_of(table: Table) -> str:
    umpired = f"**Umpire:** {umpire_of(table.game.id)} reads the locked orders before they run."
    alone = not table.terms.pace.seconds and any(seat.computer for seat in table.seats)
    return lines(
        f"**Pace:** {table.terms.pace}. {policy(table.terms) if not alone else ''}".strip(),
        umpired if table.terms.umpired else "",
        "**Suggest:** players may ask the computer to draft their orders." if table.terms.suggest else "",
    )


def waiting(table: Table) -> str:
    """What the clock says now, or nothing if it has nothing to say."""
    clock = table.clock
    if table.game.status != "playing":
        return ""
    if clock.pause and clock.pause.by == "removal":
        return "⏸️ Paused, because I was removed from this game's server."
    if clock.pause:
        orders = "The locked orders wait." if table.game.locked else "Orders can be saved, but none run."
        return f"⏸️ Paused until {when(clock.pause.until)}. {orders}"
    if table.game.halted:
        return "⚠️ Halted by a fault in the bot. An umpire can retry it or roll it back."
    if clock.review_until:
        return f"⚖️ The orders wait for the umpire, until {when(clock.review_until)} at the latest."
    if clock.vacant:
        until = when(min(clock.vacant.values()))
        return f"🪑 The clock is stopped while a seat is open. If nobody takes it, it is forfeited {until}."
    if table.game.locked or not clock.due:
        return ""
    if LATE in clock.told.values():
        return (
            f"⏰ The deadline has passed. The grace period ends {when(clock.due + table.terms.pace.grace)}."
        )
    return f"⏰ Orders are due {when(clock.due)}."
