"""What one player is told in private. Everything here is built from that seat's view."""

from collections.abc import Sequence

from bot.host import announcements
from bot.host.community import teams
from bot.host.notices import BoardRef, Button, Notice, lines, link_to, paragraphs
from bot.host.table import Table
from bot.host.timing import wording
from db.games import Seat
from engine.players import Lesson
from engine.protocol import Answer, Review
from engine.text import counted, listed, quoted

_MOST_REFUSALS = 12
_MOST_UNDERSTOOD = 60


def _heading(table: Table, seat: Seat, title: str) -> str:
    against = listed([table.whole_side(other) for other in table.others(seat) if other in table.captains])
    return lines(
        f"## Game #{table.game.id} · {title}",
        f"{table.billing.name}. You are **{table.side_name(seat)}**, against {against}"
        + (f", in {link_to(table.game.id)}" if not table.private else ""),
    )


def _news(table: Table, seat: Seat) -> str:
    events = table.events_at(table.step)
    if events is None or table.private:  # a private game's whole report has just been sent
        return ""
    return lines(
        f"**Last result:** {table.rules.report(table.view(seat.side), events).summary}", table.phase.standing
    )


def lesson_for(table: Table, seat: Seat) -> Lesson:
    tutorial = table.hosted.players.tutorial
    assert tutorial
    return tutorial.lesson(table.view(seat.side), table.lines(seat))


def _lesson(table: Table, seat: Seat) -> tuple[str, list[Button]]:
    if not table.terms.tutorial or table.draft(seat).ready:
        return "", []
    lesson = lesson_for(table, seat)
    practice = f"Send this, or press **Try It**:\n```\n{lesson.example}\n```" if lesson.example else ""
    button = table.button("Try It", "lesson", len(table.lines(seat)), "main")
    return lines(f"🎓 {lesson.text}", practice), [button] if lesson.example else []


def _several(table: Table) -> str:
    return f"-# You are in several games: start your message with #{table.game.id}, or reply to this one."


def prompt(table: Table, seat: Seat, *, by_dm: bool = True, several: bool = False, note: str = "") -> Notice:
    """The call to act, with the board."""
    if table.terms.tutorial:
        lesson, buttons = _lesson(table, seat)
        text = paragraphs(
            f"## Tutorial · {table.phase.label}", note, lesson, _several(table) if several else ""
        )
        return Notice(
            text,
            (*buttons, *controls(table, seat, table.review(seat))),
            BoardRef(table.step.id, seat.side),
        )
    briefing = table.briefing(seat)
    how = "Press **Order by Tapping**, or " + (
        "reply here with your orders" if by_dm else "type with Give Orders"
    )
    example = f"{how}, for example:\n```\n{briefing.example}\n```" if briefing.example else ""
    review = table.review(seat)
    started = table.lines(seat) or table.draft(seat).ready
    closing = (
        _saved_orders(table, seat, review)
        if started
        else ("Then press **Ready** or send `ready`." if table.acts(seat) else "")
    )
    text = paragraphs(
        _heading(table, seat, table.phase.label),
        note or _news(table, seat),
        teams.roster(table, seat),
        briefing.text,
        lines(example, closing, wording.waiting(table), _several(table) if several else ""),
    )
    choices = [table.button(choice.label, "choose", index) for index, choice in enumerate(briefing.choices)]
    choices *= not table.game.locked
    return Notice(text, (*choices, *controls(table, seat, review)), BoardRef(table.step.id, seat.side))


def game_over(table: Table, seat: Seat, played_out: bool) -> Notice:
    if table.game.status == "cancelled":
        return announcements.ended(table)
    if table.terms.tutorial and (tutorial := table.hosted.players.tutorial):
        text = paragraphs(
            "## Tutorial complete",
            announcements.result(table) if table.game.winner else "",
            f"🎓 Win or lose, you now know enough to play. {tutorial.farewell}",
            f"For a real game, type `/game new game:{table.game.kind} computer:recruit` in a server, or "
            "challenge a friend.",
        )
        return Notice(text, board=BoardRef(table.step.id, seat.side))
    title = "A draw" if not table.game.winner else "You won" if table.game.winner == seat.side else "You lost"
    text = paragraphs(
        _heading(table, seat, title), _news(table, seat) if played_out else "", announcements.result(table)
    )
    return Notice(text, board=BoardRef(table.step.id, seat.side) if played_out else None)


def controls(table: Table, seat: Seat, review: Review) -> list[Button]:
    buttons = [table.button("Order by Tapping", "panel", tone="main"), table.button("Give Orders", "write")]
    if table.game.locked:
        return []
    undo = [table.button("Undo", "undo", len(table.lines(seat)))] if table.lines(seat) else []
    if table.draft(seat).ready:
        return [*buttons, *undo, table.button("Not Ready", "unready")]
    if table.terms.suggest and table.acts(seat):
        buttons.append(table.button("Suggest", "suggest"))
    buttons += undo
    if table.acts(seat) and not review.blocker:
        buttons.append(table.button("Ready", "ready", tone="go"))
    return buttons


def _saved_orders(table: Table, seat: Seat, review: Review, forecast: str = "") -> str:
    waiting = table.waited_for
    if table.game.locked:
        state = (
            "🔒 **You are ready, and the orders are locked.**"
            if table.acts(seat)
            else "🔒 **The orders are locked.**"
        )
        if not table.game.held and not table.game.halted:
            state += " The result is on its way."
    elif table.draft(seat).ready:
        waiting = waiting or "the pause to end"
        state = f"✅ **You are ready.** Waiting for {waiting}. You can still change your orders until then."
    elif table.to_move(seat) and not table.acts(seat):
        state = f"Waiting for {waiting}. You need not press Ready."
    elif not table.acts(seat):
        state = f"It is {waiting or 'the other side'} to move."
    elif review.blocker:
        state = f"⏳ **Not ready yet.** {review.blocker}"
    else:
        state = "⏳ **Not ready yet.** Press **Ready** or send `ready` when you have finished."
    orders = lines("**Saved orders**" if review.lines else "", *(f"-# {line}" for line in review.lines))
    return paragraphs(orders, forecast, lines(*(f"⚠️ {warning}" for warning in review.warnings), state))


def receipt(
    table: Table,
    seat: Seat,
    answers: Sequence[Answer] = (),
    note: str = "",
    hashed: str = "",
    forecast: str = "",
) -> Notice:
    """The answer to orders: what became of each line, what is now saved, and what to do next."""
    heading = f"**Game #{table.game.id} · {table.phase.label}**"
    review = table.review(seat)
    lesson, buttons = _lesson(table, seat)
    footer = lines(
        wording.waiting(table), f"-# Your receipt: {hashed}" if hashed and not table.private else ""
    )
    text = paragraphs(
        lines(heading, *answered(answers), note),
        lines(_saved_orders(table, seat, review, forecast), footer),
        lesson,
    )
    return Notice(text, (*buttons, *controls(table, seat, review)), attested=bool(hashed))


def answered(answers: Sequence[Answer]) -> list[str]:
    told, counts = [], {True: 0, False: 0}
    for answer in answers:
        refused = bool(answer.refused)
        counts[refused] += 1
        if not refused and counts[refused] <= _MOST_UNDERSTOOD:
            told.append(f"✅ {answer.understood}")
        elif refused and counts[refused] <= _MOST_REFUSALS:
            hint, words = ("Try", answer.suggestion) if answer.suggestion else ("An example:", answer.example)
            suggestion = f" {hint} {quoted(words, 200)}" if words else ""
            told.append(f"❌ {quoted(answer.typed)}\n{answer.refused}{suggestion}")
    if (more := counts[False] - _MOST_UNDERSTOOD) > 0:
        told.append(f"✅ and {counted(more, 'more order')} understood.")
    if (more := counts[True] - _MOST_REFUSALS) > 0:
        told.append(f"❌ and {counted(more, 'more line')} refused.")
    return told
