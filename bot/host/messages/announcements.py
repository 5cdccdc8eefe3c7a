"""What the channel is told. Everything here is built from what anyone may know."""

from collections.abc import Sequence

from bot.host.core.names import side_and_player, side_and_team, side_name, side_title, waited_for
from bot.host.core.notices import (
    BoardRef,
    Button,
    Notice,
    game_button,
    lines,
    link_to,
    name_of,
    paragraphs,
    ping,
)
from bot.host.core.views import GameView, StepView, TurnView
from bot.host.messages import clock_wording
from db.games import Seat
from engine.protocol import AnyRules
from engine.text import listed

_PUBLIC = "-# This thread is public. Text typed here is not read as orders."


def card(view: GameView) -> Notice:
    description = view.description
    text = paragraphs(
        lines(f"**{description.name}.** {description.goal}", " · ".join(description.details)),
        lines(*(_side_on_card(view, captain) for captain in view.captains)),
        "" if view.over else clock_wording.terms_of(view),
        _state_on_card(view),
    )
    return Notice(text, tuple(_card_buttons(view)), title=f"Game #{view.game.id} · {view.rules.about.title}")


def _side_on_card(view: GameView, captain: Seat) -> str:
    shown = [
        seat for seat in view.team(captain) if seat == captain or seat.user_id or view.game.status == "lobby"
    ]
    return f"**{side_name(view, captain)}:** {', '.join(_holder(view, seat) for seat in shown)}"


def _holder(view: GameView, seat: Seat) -> str:
    if seat.id in view.clock.vacant:
        holder = "*open to a substitute*"
    elif seat.joined or view.over:
        holder = name_of(seat.id)
    elif seat.user_id:
        holder = f"kept for {name_of(seat.id)}"
    else:
        holder = "*open*"
    if seat.id in view.clock.caretaken:
        holder += ", as caretaker"
    if len(view.team(seat)) > 1 and seat in view.captains:
        holder += " (captain)"
    return holder


def _invited(view: GameView) -> list[Seat]:
    return [seat for seat in view.seats if seat.user_id and not seat.joined]


def _state_on_card(view: GameView) -> str:
    match view.game.status:
        case "playing":
            return f"Being played in {link_to(view.game.id)}"
        case "finished":
            return result(view)
        case "cancelled":
            return f"Cancelled. {view.game.ending}"
    if invited := _invited(view):
        return f"{listed([ping(seat.id) for seat in invited])}: you are challenged. Press Join to play."
    return "Press Join to play. You don't need to know the rules."


def _card_buttons(view: GameView) -> list[Button]:
    game = view.game
    rules = game_button(game, "Rules", "rules")
    if game.status == "playing":
        return [rules, *open_seats(view), game_button(game, "Follow", "follow", 1)]
    if game.status != "lobby":
        return [rules]
    buttons = _join_buttons(view)
    if _invited(view):
        buttons += [game_button(game, "Decline", "decline"), game_button(game, "Block", "block")]
    return [*buttons, rules, game_button(game, "Cancel", "cancel")]


def _join_buttons(view: GameView) -> list[Button]:
    sides, free = view.rules.about.sides, {seat.side for seat in view.seats if not seat.user_id}
    if len(view.seats) == len(sides) or not free:
        return [game_button(view.game, "Join", "join", tone="go")]
    return [
        game_button(view.game, f"Join {side.name}", "join", n, "go")
        for n, side in enumerate(sides, 1)
        if side.key in free or any(not s.joined and s.side == side.key for s in view.seats)
    ]


def seat_button(view: GameView, seat: Seat) -> Button:
    return game_button(view.game, f"Take {side_title(view, seat)}'s Seat", "take-seat", seat.id, "go")


def open_seats(view: GameView) -> list[Button]:
    clock = view.clock
    return [
        seat_button(view, seat)
        for seat in view.seats
        if seat.id in clock.vacant or seat.id in clock.caretaken
    ]


def result(view: GameView) -> str:
    winners = [side_and_team(view, seat) for seat in view.captains if seat.side == view.game.winner]
    verdict = f"🏆 **Victory for {listed(winners)}.**" if winners else "🤝 **A draw.**"
    return f"{verdict} {view.game.ending}"


def play_buttons(view: GameView) -> tuple[Button, ...]:
    if view.game.status != "playing":
        return (
            game_button(view.game, "Rematch", "rematch", tone="go"),
            game_button(view.game, "Replay", "replay"),
            game_button(view.game, "Verify", "verify"),
            game_button(view.game, "Export", "export"),
        )
    return (
        game_button(view.game, "Order by Tapping", "panel", tone="main"),
        game_button(view.game, "Give Orders", "write"),
        game_button(view.game, "My Briefing", "status"),
        game_button(view.game, "Rules", "rules"),
    )


def _what_next(view: TurnView) -> str:
    people = [seat for seat in view.awaited if not seat.computer]
    if not people:
        return f"**Next: {view.phase.label}.** The computer is thinking."
    who = listed([name_of(seat.id) if seat.user_id else side_title(view, seat) for seat in people])
    return lines(
        f"**Next: {view.phase.label}.** {who}: give your orders by DM or with the buttons, then press Ready.",
        clock_wording.waiting(view),
    )


def _seal(view: TurnView) -> str:
    return f"-# Seal on the next dice: {view.dice_seal}"


def _shuffle_seal(view: GameView) -> str:
    return f"-# Seal on the shuffles: {view.shuffle_seal}" if view.rules.about.shuffles else ""


def _shuffle_key(view: GameView) -> str:
    return f"-# Shuffle key: {view.game.shuffle_key.hex()}" if view.rules.about.shuffles else ""


def opening(view: TurnView) -> Notice:
    about, description = view.rules.about, view.description
    players = " against ".join(
        f"{side_name(view, seat)} {listed([ping(each.id) for each in view.team(seat)])}"
        for seat in view.captains
    )
    text = paragraphs(
        lines(f"## {about.title}: {description.name}", players, description.goal),
        lines(_what_next(view), _PUBLIC, f"-# {about.credit}", _seal(view), _shuffle_seal(view)),
    )
    return Notice(text, play_buttons(view), BoardRef(view.step_id))


def report(rules: AnyRules, before: StepView, after: StepView) -> str:
    """What happened between one step and the next, for whoever's views these are."""
    played = rules.phase(before.position).label
    told = rules.report(after.position, after.events).text
    return paragraphs(f"## {played}: results\n{told}", f"**{rules.phase(after.position).standing}**")


def result_pictures(view: GameView, step_id: int, side: str | None = None) -> tuple[BoardRef, ...]:
    if not view.hosted.studio:
        return ()
    return BoardRef(step_id, side, kind="film"), BoardRef(step_id, side, kind="close-up")


def locked(view: TurnView, hashes: Sequence[tuple[Seat, str]], note: str = "") -> Notice:
    footer = " · ".join(f"{side_title(view, seat)} {hashed}" for seat, hashed in hashes)
    text = lines(
        note, f"🔒 {view.phase.label}: orders locked.", clock_wording.waiting(view), f"-# Receipts: {footer}"
    )
    return Notice(
        text, (game_button(view.game, "Review Orders", "u-review"),) if view.clock.review_until else ()
    )


def reopened(view: TurnView, news: str, reshuffled: bool = False) -> Notice:
    """The board after an edit, a rollback or a restore."""
    closing = lines(_what_next(view), _seal(view), _shuffle_seal(view) if reshuffled else "")
    text = paragraphs(news, f"**{view.phase.standing}**", closing)
    return Notice(text, play_buttons(view), BoardRef(view.step_id))


def results(
    view: TurnView, told: str, dice_key: bytes, salts: str = "", same_dice: bool | None = None
) -> Notice:
    """`dice_key` is the one just used. `same_dice` is given for a step that was played before a rollback."""
    dice = ""
    if same_dice:
        dice = (
            "🎲 The position and orders were unchanged by the rollback, so these are the same dice as before."
        )
    elif same_dice is False:
        dice = "🎲 The orders differ from those before the rollback, so these are new dice."
    key = lines(dice, salts, f"-# Key to these dice: {dice_key.hex()}")
    if view.game.status == "playing":
        closing = lines(_what_next(view), key, _seal(view), _PUBLIC)
    else:
        closing = lines(result(view), "Play again with `/game new`.", key, _shuffle_key(view))
    return Notice(
        paragraphs(told, closing),
        play_buttons(view),
        BoardRef(view.step_id),
        extras=result_pictures(view, view.step_id),
        attested=True,
    )


def whole_game_film(view: TurnView) -> Notice | None:
    """For a finished game in which something happened."""
    if not (view.hosted.studio and view.game.status == "finished" and view.phase.turn):
        return None
    extras = BoardRef(view.step_id, kind="story"), BoardRef(view.step_id, kind="chart")
    return Notice(f"🎞️ **Game #{view.game.id} from start to finish**", play_buttons(view), extras=extras)


def ended(view: GameView) -> Notice:
    """The end of a game that was not played out."""
    if view.game.status == "cancelled":
        return Notice(f"Game #{view.game.id} is cancelled. {view.game.ending}")
    return Notice(lines(result(view), "Play again with `/game new`.", _shuffle_key(view)), play_buttons(view))


def returned(view: TurnView, seat: Seat) -> Notice:
    return Notice(
        lines(f"🪑 {side_and_player(view, seat)} is back, and keeps the seat.", clock_wording.waiting(view))
    )


def readiness(view: TurnView, seat: Seat) -> Notice:
    if seat not in view.ready:
        return Notice(f"↩️ {side_and_player(view, seat)} is no longer ready.")
    waiting = waited_for(view) or "the pause to end"
    return Notice(f"✅ {side_and_player(view, seat)} is ready. Waiting for {waiting}.")


def unreachable(view: TurnView, seat: Seat) -> Notice:
    text = (
        f"{ping(seat.id)}, it is your move ({view.phase.label}), but I can't DM you. You can play without DMs: "
        "**My Briefing** shows what to do, and **Give Orders** or `/orders` takes your orders. Only you see either."
    )
    return Notice(text, play_buttons(view)[:3])


def halted(view: GameView, for_good: bool = False) -> Notice:
    retry = "I have stopped trying by myself" if for_good else "I will try again when I restart"
    return Notice(
        "⚠️ A fault in the bot has halted this game. Your orders are saved and still secret, and no deadline runs. "
        f"I have told the umpire. {retry}, and an umpire can retry it, roll it back or end it."
    )
