"""What an umpire sees of a server's games. All of it is public."""

from bot.host import finding
from bot.host.host import Host
from bot.host.notices import Notice, lines, link_to, name_of, paragraphs, when
from bot.host.table import Table
from bot.host.timing import wording
from bot.host.umpire import authority
from bot.host.umpire.authority import Umpire
from db import games
from engine.text import counted, listed

_MOST_SHOWN = 50


def _state(table: Table, now: float) -> tuple[int, str]:
    """How soon a game needs an umpire, lowest first, and why."""
    game, clock = table.game, table.clock
    if game.status == "lobby":
        return 7, "waiting for a player"
    if game.halted:
        return 0, "⚠️ **halted by a fault**"
    if clock.cut_off:
        return 1, "⚠️ **I can't post in its channel**"
    if clock.pause:
        return 6, f"⏸️ paused until {when(clock.pause.until)}"
    if clock.review_until:
        return 2, f"⚖️ **waits for review** until {when(clock.review_until)}"
    if clock.vacant:
        return 3, "🪑 **needs a substitute**"
    if late := [seat for seat in table.awaited if clock.since and clock.due_from(seat.id) <= now]:
        since = when(min(clock.due_from(seat.id) for seat in late))
        return 4, f"⏰ **late: {listed([name_of(seat.id) for seat in late])}**, due {since}"
    awaited = listed([name_of(seat.id) for seat in table.awaited]) or "the result"
    return 5, f"waiting for {awaited}" + (f", due {when(clock.due)}" if clock.due else "")


async def overview(host: Host, umpire: Umpire) -> Notice:
    server = await authority.server_of(host, umpire)
    async with host.db.transaction() as tx:
        open_games = await games.in_guild(tx, server.guild_id, -1)
    tables = [await host.look_at(game.id) for game in open_games]
    if not tables:
        return Notice("There are no open games on this server.")
    ranked = sorted(
        ((*_state(table, host.now()), table) for table in tables), key=lambda row: (row[0], row[2].game.id)
    )
    entries, buttons = [], []
    for _, state, table in ranked[:_MOST_SHOWN]:
        own = await authority.plays_in(host, table, umpire.person.id)
        players = table.lineup
        stage = f"{table.phase.label}, " if table.open_step else ""
        entries.append(
            lines(
                f"**#{table.game.id}** {table.billing.name} · {players} · {link_to(table.game.id)}",
                f"{stage}{state}" + (" (your own game)" if own else ""),
            )
        )
        if not own and bool(table.open_step):
            buttons.append(table.button(f"#{table.game.id}", "u-desk"))
    note = "-# The most urgent come first." + (" Press a number to act on that game." if buttons else "")
    if len(tables) > _MOST_SHOWN:
        note += f" Only {_MOST_SHOWN} are shown."
    text = paragraphs(lines(f"## {counted(len(tables), 'open game')}", note), *entries)
    return Notice(text, tuple(buttons[: finding.MOST_CHOICES]))


async def desk(host: Host, umpire: Umpire, game_id: int) -> Notice:
    """One game, with a button for each quick act."""
    async with authority.presiding(host, umpire, game_id) as table:
        clock, game = table.clock, table.game
    seats = [
        f"{table.who(seat)}: {table.readiness(seat)}"
        + (
            f", {counted(clock.misses.get(seat.id, 0), 'turn')} missed in a row"
            if seat.id in clock.misses
            else ""
        )
        for seat in table.seats
    ]
    if clock.pause or game.halted:
        buttons = [table.button("Resume" if clock.pause else "Retry", "u-resume", tone="go")]
    else:
        buttons = [
            table.button("Pause", "u-pause"),
            table.button("Extend", "u-extend", int(clock.extended)),
            table.button("Resolve Now", "u-resolve"),
        ]
    look = (
        table.button("Review Orders", "u-review")
        if clock.review_until
        else table.button("See Orders", "u-look")
    )
    text = lines(
        f"**Game #{game_id} · {table.billing.name} · {table.phase.label}** in {link_to(game_id)}",
        *seats,
        f"Pace: {table.terms.pace}.",
        wording.waiting(table),
        "-# Each act is posted with your reason. `/umpire` also has substitute, edit, rollback, pace, move and end.",
    )
    return Notice(text, (*buttons, look, table.button("Log", "log")))
