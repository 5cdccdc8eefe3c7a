"""How much each player may hold a game up: by asking for pauses, and by losing their seat and coming back."""

from bot.host.core.notices import Refused
from bot.host.core.pace import DAY, MINUTE, span
from bot.host.core.table import Table
from db import leagues
from db.database import Transaction
from db.games import Seat

PAUSES = 14 * DAY  # in a game, or in all of a league's games together
RETURNS = 2


async def pause_within(tx: Transaction, table: Table, seat: Seat, wanted: int, usual: int) -> int:
    """The length of the pause that a player asks for. Raises Refused if they have not that much left."""
    entrant = await leagues.entrant_in(tx, table.game.id, seat.user_id or 0)
    left = int(PAUSES - (entrant.paused if entrant else table.clock.paused.get(seat.id, 0)))
    rule = f"Each player can ask for {span(PAUSES)} of pauses in a {'league' if entrant else 'game'}"
    if left < MINUTE:
        raise Refused(f"{rule}, and you have used yours. An umpire can still pause it.")
    if wanted > left + MINUTE:
        raise Refused(f"{rule}, and you have {span(left)} left. Ask for that, or ask an umpire.")
    return wanted or min(usual, left)


async def charge_pause(tx: Transaction, table: Table, now: float) -> None:
    """When a pause ends, so that only the time that it lasted counts."""
    pause = table.clock.pause
    if not (pause and (seat := table.seat(pause.asked_by))):
        return
    ended = min(now, pause.until)
    if entrant := await leagues.entrant_in(tx, table.game.id, seat.user_id or 0):
        # Both games of a match may have been paused for the same days.
        entrant.paused += max(0, ended - max(pause.since, entrant.paused_to))
        entrant.paused_to = max(ended, entrant.paused_to)
        await leagues.save_entrant(tx, entrant)
    else:
        table.clock.paused[seat.id] = table.clock.paused.get(seat.id, 0) + ended - pause.since


def may_return(table: Table, seat: Seat) -> bool:
    """Notes that a player has missed too many turns again."""
    lapses = table.clock.lapses[seat.id] = table.clock.lapses.get(seat.id, 0) + 1
    return lapses <= RETURNS
