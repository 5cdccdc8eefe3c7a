"""Loading a table from the database, and saving its progress."""

from bot.host.core.alarms import next_alarm
from bot.host.core.catalog import Catalog
from bot.host.core.rights import no_such_game
from bot.host.core.table import Table, to_json
from db import games, steps
from db.database import Transaction


async def load_table(tx: Transaction, catalog: Catalog, game_id: int) -> Table:
    game = await games.get(tx, game_id)
    if game is None:
        raise no_such_game(game_id)
    step = await steps.get(tx, game.step_id) if game.step_id else None
    drafts = await steps.drafts(tx, step.id) if step else []
    seats = await games.seats(tx, game_id)
    return Table(catalog[game.kind], game, seats, step, {draft.seat_id: draft for draft in drafts})


async def save_table(tx: Transaction, table: Table) -> None:
    """Store the game's progress and clock, and when it next needs attention. Drafts are saved as they change."""
    game, alarm = table.game, next_alarm(table)
    game.terms, game.clock = to_json(table.terms), to_json(table.clock)
    game.wake_at = alarm[0] if alarm else None
    if table.computers_to_move:
        game.wake_at = 0  # so that a restart finds it
    game.held = bool(table.clock.pause or table.clock.review_until)
    await games.save_progress(tx, game)
