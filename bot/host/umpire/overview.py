"""What an umpire sees of a server's games. All of it is public."""

from bot.host.core import finding, visible
from bot.host.core.host import Host
from bot.host.core.names import lineup, readiness, side_and_player
from bot.host.core.notices import Notice, game_button, lines, link_to, name_of, paragraphs, when
from bot.host.core.views import GameView, TurnView
from bot.host.messages import clock_wording
from bot.host.umpire import authority
from bot.host.umpire.authority import Umpire
from db import games, leagues
from engine.text import counted, listed

_MOST_SHOWN = 50


def _state(view: GameView, now: float) -> tuple[int, str]:
    """How soon a game needs an umpire, lowest first, and why."""
    game, clock = view.game, view.clock
    if not isinstance(view, TurnView):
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
    if late := [seat for seat in view.awaited if clock.since and clock.due_from(seat.id) <= now]:
        since = when(min(clock.due_from(seat.id) for seat in late))
        return 4, f"⏰ **late: {listed([name_of(seat.id) for seat in late])}**, due {since}"
    awaited = listed([name_of(seat.id) for seat in view.awaited]) or "the result"
    return 5, f"waiting for {awaited}" + (f", due {when(clock.due)}" if clock.due else "")


async def overview(host: Host, umpire: Umpire) -> Notice:
    server = await authority.server_of(host, umpire)
    async with host.db.transaction() as tx:
        open_games = await games.in_guild(tx, server.guild_id, -1)
    views = [visible.to_anyone(await host.read_table(game.id)) for game in open_games]
    if not views:
        return Notice("There are no open games on this server.")
    ranked = sorted(
        ((*_state(view, host.now()), view) for view in views), key=lambda row: (row[0], row[2].game.id)
    )
    entries, buttons = [], []
    for _, state, view in ranked[:_MOST_SHOWN]:
        own = await authority.plays_in(host, view, umpire.person.id)
        async with host.db.snapshot() as tx:
            own_league = await leagues.plays_in_league_of(tx, view.game.id, umpire.person.id)
        players = lineup(view)
        stage = f"{view.phase.label}, " if isinstance(view, TurnView) else ""
        entries.append(
            lines(
                f"**#{view.game.id}** {view.description.name} · {players} · {link_to(view.game.id)}",
                f"{stage}{state}"
                + (" (your own game)" if own else " (your own league)" if own_league else ""),
            )
        )
        if isinstance(view, TurnView) and not (own or own_league):
            buttons.append(game_button(view.game, f"#{view.game.id}", "u-desk"))
    note = "-# The most urgent come first." + (" Press a number to act on that game." if buttons else "")
    if len(views) > _MOST_SHOWN:
        note += f" Only {_MOST_SHOWN} are shown."
    text = paragraphs(lines(f"## {counted(len(views), 'open game')}", note), *entries)
    return Notice(text, tuple(buttons[: finding.MOST_CHOICES]))


async def game_page(host: Host, umpire: Umpire, game_id: int) -> Notice:
    """One game, with a button for each quick act."""
    async with authority.lock_as_umpire(host, umpire, game_id) as table:
        view = visible.turn(table)
    clock, game, seats = view.clock, view.game, []
    for seat in view.seats:
        seats.append(f"{side_and_player(view, seat)}: {readiness(view, seat)}")
        if seat.id in clock.misses:
            seats[-1] += f", {counted(clock.misses[seat.id], 'turn')} missed in a row"
    if clock.pause or game.halted:
        buttons = [game_button(view.game, "Resume" if clock.pause else "Retry", "u-resume", tone="go")]
    else:
        buttons = [
            game_button(view.game, "Pause", "u-pause"),
            game_button(view.game, "Extend", "u-extend", int(clock.extended)),
            game_button(view.game, "Resolve Now", "u-resolve"),
        ]
    look = (
        game_button(view.game, "Review Orders", "u-review")
        if clock.review_until
        else game_button(view.game, "See Orders", "u-look")
    )
    text = lines(
        f"**Game #{game_id} · {view.description.name} · {view.phase.label}** in {link_to(game_id)}",
        *seats,
        f"Pace: {view.terms.pace}.",
        clock_wording.waiting(view),
        "-# Each act is posted with your reason. `/umpire` also has substitute, edit, rollback, pace, move and end.",
    )
    return Notice(
        text,
        (*buttons, look, game_button(view.game, "See All", "u-view"), game_button(view.game, "Log", "log")),
    )
