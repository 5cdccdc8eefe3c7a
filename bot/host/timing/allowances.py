"""How much each player may hold a game up: by asking for pauses, and by losing their seat and coming back."""

from bot.host.core.notices import Refused
from bot.host.core.pace import DAY, MINUTE, span
from bot.host.core.table import Table
from db import leagues
from db.database import Transaction
from db.games import Seat

PAUSES = 14 * DAY  # in a game, or in all of a league's games together
RETURNS = 2


async def pause_within(tx: Transaction, table: Table, seat: Seat, wanted: int, usual: int, now: float) -> int:
    """The length of the pause that a player asks for. Raises Refused if they have not that much left."""
    entrant = await leagues.entrant_in(tx, table.game.id, seat.user_id or 0)
    left = int(PAUSES - (entrant.paused if entrant else table.clock.paused.get(seat.id, 0)))
    if entrant:  # days for which their other game is paused are paid for already
        left += int(max(0, entrant.paused_to - now))
    rule = f"Each player can ask for {span(PAUSES)} of pauses in a {'league' if entrant else 'game'}"
    if left < MINUTE:
        raise Refused(f"{rule}, and you have used yours. An umpire can still pause it.")
    if wanted > left + MINUTE:
        raise Refused(f"{rule}, and you have {span(left)} left. Ask for that, or ask an umpire.")
    return wanted or min(usual, left)


async def charge_pause(tx: Transaction, table: Table, now: float) -> None:
    """Call it as a pause begins, with the time of its end, and again as it ends. Only the time that it lasts counts."""
    pause = table.clock.pause
    if not (pause and (seat := table.seat(pause.asked_by))):
        return
    ended = min(now, pause.until)
    if entrant := await leagues.entrant_in(tx, table.game.id, seat.user_id or 0):
        # Both games of a match may be paused for the same days, so the charge runs on from the last.
        if ended > entrant.paused_to or entrant.paused_to == pause.until:
            entrant.paused += ended - max(pause.since, entrant.paused_to)
            entrant.paused_to = ended
            await leagues.save_entrant(tx, entrant)
    else:
        table.clock.paused[seat.id] = (
            table.clock.paused.get(seat.id, 0) + ended - max(pause.since, pause.paid_to)
        )
        pause.paid_to = ended


def may_return(table: Table, seat: Seat) -> bool:
    """Notes that a player has missed too many turns again."""
    lapses = table.clock.lapses[seat.id] = table.clock.lapses.get(seat.id, 0) + 1
    return lapses <= RETURNS
