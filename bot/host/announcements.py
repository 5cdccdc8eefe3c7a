"""What the channel is told. Everything here is built from the public view."""

from collections.abc import Sequence

from bot.host import pictures
from bot.host.notices import BoardRef, Button, Notice, lines, link_to, name_of, paragraphs, ping
from bot.host.table import Table
from bot.host.timing import wording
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
            name_of(seat.id)
            if seat.joined or table.over
            else f"kept for {name_of(seat.id)}"
            if seat.user_id
            else "*open*"
        )
        if seat.id in table.clock.vacant:
            holder = "*open to a substitute*"
        if seat.id in table.clock.caretaken:
            holder += ", as caretaker"
        if len(table.team(seat)) > 1 and seat in table.captains:
            holder += " (captain)"
        if seat in table.captains:
            seats.append(f"**{table.side_name(seat)}:** {holder}")
        elif seat.user_id or game.status == "lobby":
            seats[-1] += f", {holder}"
    invited = [seat for seat in table.seats if seat.user_id and not seat.joined]
    state = {
        "lobby": f"{listed([ping(seat.id) for seat in invited])}: you are challenged. Press Join to play."
        if invited
        else "Press Join to play. You don't need to know the rules.",
        "playing": f"Being played in {link_to(game.id)}",
        "finished": result(table),
        "cancelled": f"Cancelled. {game.ending}",
    }
    buttons = [table.button("Rules", "rules")]
    if game.status == "lobby":
        answers = [table.button("Decline", "decline"), table.button("Block", "block")] if invited else []
        buttons = [
            *_join_buttons(table),
            *answers,
            *buttons,
            table.button("Cancel", "cancel"),
        ]
    buttons += [
        *open_seats(table),
        *([table.button("Follow", "follow", 1)] if game.status == "playing" else []),
    ]
    text = paragraphs(
        lines(f"**{billing.name}.** {billing.goal}", " · ".join(billing.details)),
        lines(*seats),
        wording.terms_of(table) if not table.over else "",
        state[game.status],
    )
    return Notice(text, tuple(buttons), title=f"Game #{game.id} · {about.title}")


def _join_buttons(table: Table) -> list[Button]:
    sides, free = table.rules.about.sides, {seat.side for seat in table.seats if not seat.user_id}
    if len(table.seats) == len(sides) or not free:
        return [table.button("Join", "join", tone="go")]
    return [
        table.button(f"Join {side.name}", "join", n, "go")
        for n, side in enumerate(sides, 1)
        if side.key in free or any(not s.joined and s.side == side.key for s in table.seats)
    ]


def open_seats(table: Table) -> list[Button]:
    clock = table.clock
    return [
        table.seat_button(seat)
        for seat in table.seats
        if seat.id in clock.vacant or seat.id in clock.caretaken
    ]


def result(table: Table) -> str:
    winners = [table.whole_side(seat) for seat in table.captains if seat.side == table.game.winner]
    verdict = f"🏆 **Victory for {listed(winners)}.**" if winners else "🤝 **A draw.**"
    return f"{verdict} {table.game.ending}"


def play_buttons(table: Table) -> tuple[Button, ...]:
    if table.game.status != "playing":
        return (
            table.button("Rematch", "rematch", tone="go"),
            table.button("Replay", "replay"),
            table.button("Verify", "verify"),
            table.button("Export", "export"),
        )
    return (
        table.button("Order by Tapping", "panel", tone="main"),
        table.button("Give Orders", "write"),
        table.button("My Briefing", "status"),
        table.button("Rules", "rules"),
    )


def _what_next(table: Table) -> str:
    people = [seat for seat in table.awaited if not seat.computer]
    if not people:
        return f"**Next: {table.phase.label}.** The computer is thinking."
    who = listed([name_of(seat.id) if seat.user_id else table.title_of(seat) for seat in people])
    return lines(
        f"**Next: {table.phase.label}.** {who}: give your orders by DM or with the buttons, then press Ready.",
        wording.waiting(table),
    )


def _seal(table: Table) -> str:
    return f"-# Seal on the next dice: {commitment(table.step.dice_key)}"


def _shuffle_seal(table: Table) -> str:
    return (
        f"-# Seal on the shuffles: {commitment(table.game.shuffle_key)}" if table.rules.about.shuffles else ""
    )


def _shuffle_key(table: Table) -> str:
    return f"-# Shuffle key: {table.game.shuffle_key.hex()}" if table.rules.about.shuffles else ""


def opening(table: Table) -> Notice:
    about, billing = table.rules.about, table.billing
    players = " against ".join(
        f"{table.side_name(seat)} {listed([ping(each.id) for each in table.team(seat)])}"
        for seat in table.captains
    )
    text = paragraphs(
        lines(f"## {about.title}: {billing.name}", players, billing.goal),
        lines(_what_next(table), _PUBLIC, f"-# {about.credit}", _seal(table), _shuffle_seal(table)),
    )
    return Notice(text, play_buttons(table), BoardRef(table.step.id))


def told(table: Table, before: Step, after: Step) -> str:
    """The report of the step that led from one position to the next."""
    rules = table.rules
    played = table.phase_at(before)
    view = rules.view(table.state_at(after), None)
    report = rules.report(view, table.events_at(after))
    return paragraphs(f"## {played.label}: results\n{report.text}", f"**{rules.phase(view).standing}**")


def locked(table: Table, hashes: Sequence[tuple[Seat, str]], note: str = "") -> Notice:
    footer = " · ".join(f"{table.title_of(seat)} {hashed}" for seat, hashed in hashes)
    text = lines(
        note, f"🔒 {table.phase.label}: orders locked.", wording.waiting(table), f"-# Receipts: {footer}"
    )
    return Notice(text, (table.button("Review Orders", "u-review"),) if table.clock.review_until else ())


def reopened(table: Table, news: str, reshuffled: bool = False) -> Notice:
    """The board after an edit, a rollback or a restore."""
    closing = lines(_what_next(table), _seal(table), _shuffle_seal(table) if reshuffled else "")
    text = paragraphs(news, f"**{table.phase.standing}**", closing)
    return Notice(text, play_buttons(table), BoardRef(table.step.id))


def results(table: Table, before: Step, keyed: Step | None = None, salts: str = "") -> Notice:
    """`keyed` is the step whose key rolled the dice, if that is not `before`."""
    keyed = keyed or before
    kept = "🎲 The position and orders were unchanged by the rollback, so these are the same dice as before."
    fresh = "🎲 The orders differ from those before the rollback, so these are new dice."
    dice = (fresh if keyed.id == before.id else kept) if before.repeats else ""
    key = lines(dice, salts, f"-# Key to these dice: {keyed.dice_key.hex()}")
    if table.game.status == "playing":
        closing = lines(_what_next(table), key, _seal(table), _PUBLIC)
    else:
        closing = lines(result(table), "Play again with `/game new`.", key, _shuffle_key(table))
    return Notice(
        paragraphs(told(table, before, table.step), closing),
        play_buttons(table),
        BoardRef(table.step.id),
        extras=pictures.of_result(table, table.step.id),
        attested=True,
    )


def retrospect(table: Table) -> Notice | None:
    """For a finished game in which something happened."""
    if not (table.hosted.studio and table.game.status == "finished" and table.phase.turn):
        return None
    extras = BoardRef(table.step.id, kind="story"), BoardRef(table.step.id, kind="chart")
    return Notice(f"🎞️ **Game #{table.game.id} from start to finish**", play_buttons(table), extras=extras)


def ended(table: Table) -> Notice:
    """The end of a game that was not played out."""
    if table.game.status == "cancelled":
        return Notice(f"Game #{table.game.id} is cancelled. {table.game.ending}")
    return Notice(
        lines(result(table), "Play again with `/game new`.", _shuffle_key(table)), play_buttons(table)
    )


def returned(table: Table, seat: Seat) -> Notice:
    return Notice(lines(f"🪑 {table.who(seat)} is back, and keeps the seat.", wording.waiting(table)))


def readiness(table: Table, seat: Seat) -> Notice:
    if not table.draft(seat).ready:
        return Notice(f"↩️ {table.who(seat)} is no longer ready.")
    waiting = table.waited_for or "the pause to end"
    return Notice(f"✅ {table.who(seat)} is ready. Waiting for {waiting}.")


def unreachable(table: Table, seat: Seat) -> Notice:
    text = (
        f"{ping(seat.id)}, it is your move ({table.phase.label}), but I can't DM you. You can play without DMs: "
        "**My Briefing** shows what to do, and **Give Orders** or `/orders` takes your orders. Only you see either."
    )
    return Notice(text, play_buttons(table)[:3])


def halted(table: Table, for_good: bool = False) -> Notice:
    retry = "I have stopped trying by myself" if for_good else "I will try again when I restart"
    return Notice(
        "⚠️ A fault in the bot has halted this game. Your orders are saved and still secret, and no deadline runs. "
        f"I have told the umpire. {retry}, and an umpire can retry it, roll it back or end it."
    )
