"""What the channel is told. Everything here is built from the public view."""

from bot.host.notices import BoardRef, Button, Notice, lines, link_to, name_of, paragraphs, ping
from bot.host.table import Table
from db.games import Seat
from db.steps import Step
from engine.dice import commitment
from engine.text import listed

_PUBLIC = "-# This thread is public. Text typed here is not read as orders."


def card(table: Table) -> Notice:
    game, about, billing = table.game, table.rules.about, table.billing
    seats = []
    for seat in table.seats:
        holder = (
            name_of(seat.id) if seat.joined else f"kept for {name_of(seat.id)}" if seat.user_id else "*open*"
        )
        seats.append(f"**{table.side_name(seat)}:** {holder}")
    invited = [seat for seat in table.seats if seat.user_id and not seat.joined]
    state = {
        "lobby": f"{listed([ping(seat.id) for seat in invited])}: you are challenged. Press Join to play."
        if invited
        else "Press Join to play. You don't need to know the rules.",
        "playing": f"Being played in {link_to(game.id)}",
        "finished": result(table),
        "cancelled": "Cancelled.",
    }
    buttons = [table.button("Rules", "rules")]
    if game.status == "lobby":
        buttons = [table.button("Join", "join", tone="go"), *buttons, table.button("Cancel", "cancel")]
    text = paragraphs(
        lines(f"**{billing.name}.** {billing.goal}", " · ".join(billing.details)),
        lines(*seats),
        state[game.status],
    )
    return Notice(text, tuple(buttons), title=f"Game #{game.id} · {about.title}")


def result(table: Table) -> str:
    winners = [table.who(seat) for seat in table.seats if seat.side == table.game.winner]
    verdict = f"🏆 **Victory for {listed(winners)}.**" if winners else "🤝 **A draw.**"
    return f"{verdict} {table.game.ending}"


def play_buttons(table: Table) -> tuple[Button, ...]:
    if table.game.status != "playing":
        return ()
    return (
        table.button("Give Orders", "write", tone="main"),
        table.button("My Briefing", "status"),
        table.button("Rules", "rules"),
    )


def _what_next(table: Table) -> str:
    who = listed([name_of(seat.id) for seat in table.awaited])
    return f"**Next: {table.phase.label}.** {who}: send me your orders by DM or press Give Orders, then press Ready."


def _seal(table: Table) -> str:
    return f"-# Seal on the next dice: {commitment(table.step.dice_key)}"


def _shuffle_key(table: Table) -> str:
    return f"-# Shuffle key: {table.game.shuffle_key.hex()}" if table.rules.about.shuffles else ""


def opening(table: Table) -> Notice:
    about, billing = table.rules.about, table.billing
    players = " against ".join(f"{table.side_name(seat)} {ping(seat.id)}" for seat in table.seats)
    shuffles = f"-# Seal on the shuffles: {commitment(table.game.shuffle_key)}" if about.shuffles else ""
    text = paragraphs(
        lines(f"## {about.title}: {billing.name}", players, billing.goal),
        lines(_what_next(table), _PUBLIC, f"-# {about.credit}", _seal(table), shuffles),
    )
    return Notice(text, play_buttons(table), BoardRef(table.step.id))


def told(table: Table, before: Step, after: Step) -> str:
    """The report of the step that led from one position to the next."""
    rules = table.rules
    played = rules.phase(rules.view(table.state_at(before), None))
    view = rules.view(table.state_at(after), None)
    report = rules.report(view, table.events_at(after))
    return paragraphs(f"## {played.label}: results\n{report.text}", f"**{rules.phase(view).standing}**")


def results(table: Table, before: Step) -> Notice:
    key = f"-# Key to these dice: {before.dice_key.hex()}"
    if table.game.status == "playing":
        closing = lines(_what_next(table), _PUBLIC, key, _seal(table))
    else:
        closing = lines(result(table), "Play again with `/game new`.", key, _shuffle_key(table))
    return Notice(
        paragraphs(told(table, before, table.step), closing), play_buttons(table), BoardRef(table.step.id)
    )


def ended(table: Table) -> Notice:
    """The end of a game that was not played out."""
    if table.game.status == "cancelled":
        return Notice(f"Game #{table.game.id} is cancelled. {table.game.ending}")
    return Notice(lines(result(table), "Play again with `/game new`.", _shuffle_key(table)))


def readiness(table: Table, seat: Seat) -> Notice:
    if not table.draft(seat).ready:
        return Notice(f"↩️ {table.who(seat)} is no longer ready.")
    waiting = listed([table.who(other) for other in table.awaited])
    return Notice(f"✅ {table.who(seat)} is ready. Waiting for {waiting}.")


def unreachable(table: Table, seat: Seat) -> Notice:
    text = (
        f"{ping(seat.id)}, it is your move ({table.phase.label}), but I can't DM you. You can play without DMs: "
        "**My Briefing** shows what to do, and **Give Orders** or `/orders` takes your orders. Only you see either."
    )
    return Notice(text, play_buttons(table)[:2])


def halted(table: Table) -> Notice:
    return Notice(
        f"⚠️ A fault in the bot stopped me from resolving {table.phase.label}. Your orders are saved and still secret. "
        "Please tell whoever runs the bot: I will try again when it restarts."
    )
