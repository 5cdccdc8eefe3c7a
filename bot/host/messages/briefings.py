"""What one player is told in private. Everything here is built from what their seat may know."""

from collections.abc import Sequence

from bot.host.core.names import side_and_team, side_name, waited_for
from bot.host.core.notices import BoardRef, Button, Notice, game_button, lines, link_to, name_of, paragraphs
from bot.host.core.views import SeatView
from bot.host.messages import announcements, clock_wording
from bot.host.messages.answers import answered
from engine.players import Lesson
from engine.protocol import Answer
from engine.text import counted, listed


def _heading(view: SeatView, title: str) -> str:
    against = listed(
        [side_and_team(view, other) for other in view.others(view.reader) if other in view.captains]
    )
    setting = f"{view.description.name}. You are **{side_name(view, view.reader)}**, against {against}"
    if not view.private:
        setting += f", in {link_to(view.game.id)}"
    return lines(f"## Game #{view.game.id} · {title}", setting)


def _news(view: SeatView) -> str:
    if view.events is None or view.private:  # a private game's whole report has just been sent
        return ""
    summary = view.rules.report(view.position, view.events).summary
    return lines(f"**Last result:** {summary}", view.phase.standing)


def _board(view: SeatView) -> BoardRef:
    return BoardRef(view.step_id, view.reader.side)


def lesson_for(view: SeatView) -> Lesson:
    tutorial = view.hosted.players.tutorial
    assert tutorial
    return tutorial.lesson(view.position, view.orders)


def _lesson(view: SeatView) -> tuple[str, list[Button]]:
    if not view.terms.tutorial or view.is_ready:
        return "", []
    lesson = lesson_for(view)
    if not lesson.example:
        return f"🎓 {lesson.text}", []
    text = f"🎓 {lesson.text}\nSend this, or press **Try It**:\n```\n{lesson.example}\n```"
    return text, [game_button(view.game, "Try It", "lesson", len(view.orders), "main")]


def roster(view: SeatView) -> str:
    """Who does what on the reader's side, or nothing for a side of one."""
    team = view.team(view.reader)
    if len(team) == 1:
        return ""
    roles = []
    for seat in (seat for seat in team if seat.user_id):
        notes = view.commanded_by(seat)
        if seat == team[0]:
            notes.insert(0, "captain")
        if seat in view.ready:
            notes.append("ready")
        name = "**you**" if seat == view.reader else name_of(seat.id)
        roles.append(f"{name} ({', '.join(notes)})" if notes else name)
    if not view.hosted.aids.part_names:
        how = "You share one hand and one set of orders. The captain presses Ready."
    elif view.reader == team[0]:
        how = "`/team assign` gives out commands. You can order any of them, and `/team cover` for someone absent."
    else:
        how = "You order your own command, and see your teammates' orders."
    return lines(f"👥 **Your team:** {listed(roles)}", f"-# {how}")


def prompt(
    view: SeatView, *, by_dm: bool = True, several: bool = False, note: str = "", reminder: str = ""
) -> Notice:
    """The call to act, with the board. `several` is for a player who is in other games too."""
    which_game = ""
    if several:
        which_game = (
            f"-# You are in several games: start your message with #{view.game.id}, or reply to this one."
        )
    if view.terms.tutorial:
        lesson, buttons = _lesson(view)
        text = paragraphs(f"## Tutorial · {view.phase.label}", note, lesson, which_game)
        return Notice(text, (*buttons, *controls(view)), _board(view))
    briefing, example, closing = view.briefing, "", ""
    if briefing.example:
        typing = "reply here with your orders" if by_dm else "type with Give Orders"
        example = f"Press **Order by Tapping**, or {typing}, for example:\n```\n{briefing.example}\n```"
    if view.orders or view.is_ready:
        closing = _saved_orders(view)
    elif view.acts:
        closing = "Then press **Ready** or send `ready`."
    text = paragraphs(
        _heading(view, view.phase.label),
        note or _news(view),
        reminder,
        roster(view),
        briefing.text,
        lines(example, closing, clock_wording.waiting(view), which_game),
    )
    if view.game.locked:
        return Notice(text, (), _board(view))
    choices = [
        game_button(view.game, choice.label, "choose", index) for index, choice in enumerate(briefing.choices)
    ]
    return Notice(text, (*choices, *controls(view)), _board(view))


def game_over(view: SeatView, played_out: bool) -> Notice:
    """For a game that has a result."""
    winner = view.game.winner
    if view.terms.tutorial and (tutorial := view.hosted.players.tutorial):
        text = paragraphs(
            "## Tutorial complete",
            announcements.result(view) if winner else "",
            f"🎓 Win or lose, you now know enough to play. {tutorial.farewell}",
            f"For a real game, type `/game new game:{view.game.kind} computer:recruit` in a server, or "
            "challenge a friend.",
        )
        return Notice(text, board=_board(view))
    title = {None: "A draw", view.reader.side: "You won"}.get(winner, "You lost")
    if not played_out:
        return Notice(paragraphs(_heading(view, title), announcements.result(view)))
    return Notice(
        paragraphs(_heading(view, title), _news(view), announcements.result(view)), board=_board(view)
    )


def controls(view: SeatView) -> list[Button]:
    game = view.game
    if game.locked:
        return []
    buttons = [
        game_button(game, "Order by Tapping", "panel", tone="main"),
        game_button(game, "Give Orders", "write"),
    ]
    if view.terms.suggest and view.acts and not view.is_ready:
        buttons.append(game_button(game, "Suggest", "suggest"))
    if view.orders:
        buttons.append(game_button(game, "Undo", "undo", len(view.orders)))
    if view.is_ready:
        buttons.append(game_button(game, "Not Ready", "unready"))
    elif view.acts and not view.review.blocker:
        buttons.append(game_button(game, "Ready", "ready", tone="go"))
        if view.hosted.aids.can_stay_ready(view.position) and not view.terms.tutorial:
            buttons.append(game_button(game, "Ready Until Contact", "stay-ready"))
    return buttons


def _state_of_orders(view: SeatView) -> str:
    waiting = waited_for(view)
    if view.game.locked:
        state = (
            "🔒 **You are ready, and the orders are locked.**"
            if view.acts
            else "🔒 **The orders are locked.**"
        )
        return state if view.game.held or view.game.halted else f"{state} The result is on its way."
    if view.is_ready and view.ready_for:
        return (
            f"✅ **You are ready until contact**, for up to {counted(view.ready_for, 'turn')}. "
            f"Waiting for {waiting or 'the pause to end'}. Send `not ready` to stop."
        )
    if view.is_ready:
        waiting = waiting or "the pause to end"
        return f"✅ **You are ready.** Waiting for {waiting}. You can still change your orders until then."
    if view.to_move and not view.acts:
        return f"Waiting for {waiting}. You need not press Ready."
    if not view.acts:
        return f"It is {waiting or 'the other side'} to move."
    if view.review.blocker:
        return f"⏳ **Not ready yet.** {view.review.blocker}"
    return "⏳ **Not ready yet.** Press **Ready** or send `ready` when you have finished."


def _saved_orders(view: SeatView, forecast: str = "") -> str:
    review = view.review
    orders = lines("**Saved orders**", *(f"-# {line}" for line in review.lines)) if review.lines else ""
    warnings = [f"⚠️ {warning}" for warning in review.warnings]
    return paragraphs(orders, forecast, lines(*warnings, _state_of_orders(view)))


def confirmation(
    view: SeatView, answers: Sequence[Answer] = (), note: str = "", receipt: str = "", forecast: str = ""
) -> Notice:
    """The answer to orders: what became of each line, what is now saved, and what to do next."""
    lesson, buttons = _lesson(view)
    small_print = f"-# Your receipt: {receipt}" if receipt and not view.private else ""
    text = paragraphs(
        lines(f"**Game #{view.game.id} · {view.phase.label}**", *answered(answers), note),
        lines(_saved_orders(view, forecast), clock_wording.waiting(view), small_print),
        lesson,
    )
    return Notice(text, (*buttons, *controls(view)), attested=bool(receipt))
