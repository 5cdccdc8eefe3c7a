"""What the channel is told. Everything here is built from what anyone may know."""

from collections.abc import Sequence

from msgspec import structs

from bot.host.core.blocks import Block, Divider, Heading, Note, Text, blocks_in
from bot.host.core.names import side_and_player, side_and_team, side_name, side_title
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
from engine.protocol import TRUTH, WHOLE_BOARD, AnyRules, Report
from engine.text import counted, listed

_PUBLIC = "This thread is public. Text typed here is not read as orders."

REWRITTEN = "⚖️ The umpire rewrote some of these orders."


def card(view: GameView) -> Notice:
    """A game's post in its channel. It is edited as the game goes on, and shows who is ready."""
    description = view.description
    turn = f"**{view.phase.label}** · " if isinstance(view, TurnView) else ""
    return Notice.of(
        Text(f"**{description.name}.** {description.goal}"),
        Note(" · ".join(description.details)),
        Text(_delay_warning(view)),
        Divider(),
        *(Text(_side_on_card(view, captain)) for captain in view.captains),
        Text(turn + _state_on_card(view)),
        Note("" if view.over else clock_wording.terms_of(view)),
        buttons=tuple(_card_buttons(view)),
        title=f"Game #{view.game.id} · {view.rules.about.title}",
    )


def _delay_warning(view: GameView) -> str:
    if view.over or not (delay := view.description.delay):
        return ""
    return (
        f"⚠️ The thread gets the whole board {counted(delay, 'turn')} late, and the players can read it too."
    )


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
    if isinstance(view, TurnView) and seat in view.acting:
        holder += " ✅ ready" if seat in view.ready else " ⏳ to move"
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
        how = "challenged" if any(seat.joined for seat in view.seats) else "invited by the umpire"
        return f"{listed([ping(seat.id) for seat in invited])}: you are {how}. Press Join to play."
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
        buttons.append(game_button(game, "Decline", "decline"))
        if any(seat.joined for seat in view.seats):
            buttons.append(game_button(game, "Block", "block"))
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
    return (game_button(view.game, "My Turn", "status", tone="main"), game_button(view.game, "Map", "board"))


def ways_to_order(view: GameView) -> tuple[Button, ...]:
    return game_button(view.game, "Order by Tapping", "panel", tone="main"), game_button(
        view.game, "Type Orders", "write"
    )


def _what_next(view: TurnView) -> list[Block]:
    people = [seat for seat in view.awaited if not seat.computer]
    who = listed([name_of(seat.id) if seat.user_id else side_title(view, seat) for seat in people])
    return [
        Note(f"Next: {view.phase.label}, for {who or 'the computer'}."),
        Note(clock_wording.waiting(view, briefly=True)),
    ]


def _shuffle_key(view: GameView) -> Note:
    return Note(
        f"Shuffle key: {view.game.shuffle_key.hex()}" if view.rules.about.shuffles and view.over else ""
    )


def _proof(view: GameView, proof: str) -> tuple[Note, Button]:
    return Note(f"Proof {proof}"), game_button(view.game, "Proof", "proof")


def _scene(view: TurnView) -> BoardRef:
    return BoardRef(view.step_id, TRUTH if view.over and view.description.blind else None, kind="scene")


def opening(view: TurnView, proof: str) -> Notice:
    about, description = view.rules.about, view.description
    players = " against ".join(
        f"{side_name(view, seat)} {listed([ping(each.id) for each in view.team(seat)])}"
        for seat in view.captains
    )
    small_print, parts = _proof(view, proof)
    return Notice.of(
        Heading(f"{about.title}: {description.name}"),
        Text(players),
        Text(description.goal),
        *_what_next(view),
        Note(_PUBLIC),
        Note(about.credit),
        small_print,
        buttons=(*ways_to_order(view), game_button(view.game, "Rules", "rules"), parts),
        board=_scene(view),
        attested=True,
        silent=True,  # each player gets a DM too
    )


def report(rules: AnyRules, before: StepView, after: StepView) -> str:
    """What happened between one step and the next, for whoever's views these are."""
    played = rules.phase(before.position).label
    told = rules.report(after.position, after.events).text
    return paragraphs(f"## {played}: results\n{told}", f"**{rules.phase(after.position).standing}**")


def locked(view: TurnView, hashes: Sequence[tuple[Seat, str]], note: str = "") -> Notice:
    """For orders that must wait before they run. Otherwise the result's proof covers the receipts."""
    footer = " · ".join(f"{side_title(view, seat)} {hashed}" for seat, hashed in hashes)
    return Notice.of(
        *blocks_in(note),
        Text(f"🔒 {view.phase.label}: orders locked."),
        Text(clock_wording.waiting(view)),
        Note(f"Receipts: {footer}"),
        buttons=(game_button(view.game, "Review Orders", "u-review"),) if view.clock.review_until else (),
        attested=True,
    )


def reopened(view: TurnView, news: str, proof: str) -> Notice:
    """The board after an edit, a rollback or a restore."""
    small_print, parts = _proof(view, proof)
    return Notice.of(
        *blocks_in(news),
        Text(view.phase.score or view.phase.standing),
        *_what_next(view),
        small_print,
        buttons=(*play_buttons(view), parts),
        board=_scene(view),
        attested=True,
    )


def results(
    view: TurnView,
    played: str,
    told: Report,
    proof: str,
    notes: Sequence[str] = (),
    moved: bool = True,
    late: int = 0,
) -> Notice:
    """The one post for a step. `played` is that step's label, and `notes` are of anything unusual about it.

    `late` is an earlier step, whose whole board is shown in place of this one's fog.
    """
    game, fogged = view.game, view.description.blind and not view.over
    small_print, parts = _proof(view, proof)
    details = [game_button(game, "What I Saw" if fogged else "Orders", "orders")]
    if told.dice:
        details.append(game_button(game, "Dice", "dice"))
    if view.hosted.studio and moved:
        details.append(game_button(game, "Film", "film"))
    rows = [[*details, parts], list(play_buttons(view))]
    return Notice.of(
        Heading(f"{played}: {told.headline or 'results'}"),
        *blocks_in(told.story or told.summary),
        Text(view.phase.score or view.phase.standing),
        *map(Note, notes),
        *([Text(result(view))] if view.over else _what_next(view)),
        small_print,
        _shuffle_key(view),
        buttons=tuple(structs.replace(button, row=n) for n, row in enumerate(rows) for button in row),
        board=BoardRef(late, WHOLE_BOARD, kind="scene") if late else _scene(view),
        attested=True,
    )


def shown_late(turn: int) -> str:
    return f"🌫️ The picture is the whole board as it stood after {f'turn {turn}' if turn else 'the set-up'}."


def rerolled(same_dice: bool) -> str:
    """For a step that was played once before a rollback."""
    if same_dice:
        return (
            "🎲 The position and orders were unchanged by the rollback, so these are the same dice as before."
        )
    return "🎲 The orders differ from those before the rollback, so these are new dice."


def whole_game_film(view: TurnView) -> Notice | None:
    """For a finished game in which something happened."""
    if not (view.hosted.studio and view.game.status == "finished" and view.phase.turn):
        return None
    extras = BoardRef(view.step_id, kind="story"), BoardRef(view.step_id, kind="chart")
    blocks: list[Block] = [Heading(f"🎞️ Game #{view.game.id} from start to finish")]
    if view.description.blind:
        blocks.append(Text("The fog lifts: here is the truth."))
    return Notice.of(*blocks, buttons=play_buttons(view), extras=extras)


def ended(view: GameView) -> Notice:
    """The end of a game that was not played out."""
    if view.game.status == "cancelled":
        return Notice(f"Game #{view.game.id} is cancelled. {view.game.ending}")
    return Notice.of(Text(result(view)), _shuffle_key(view), buttons=play_buttons(view))


def returned(view: TurnView, seat: Seat) -> Notice:
    return Notice(
        lines(f"🪑 {side_and_player(view, seat)} is back, and keeps the seat.", clock_wording.waiting(view))
    )


def unreachable(view: TurnView, seat: Seat, why: str = "I can't DM you") -> Notice:
    text = (
        f"{ping(seat.id)}, it is your move ({view.phase.label}), but {why}. You can play without DMs: "
        "use these buttons or `/orders`. Only you see what they show."
    )
    return Notice(text, ways_to_order(view))


def halted(view: GameView, for_good: bool = False) -> Notice:
    retry = "I have stopped trying by myself" if for_good else "I will try again when I restart"
    return Notice(
        "⚠️ A fault in the bot has halted this game. Your orders are saved and still secret, and no deadline runs. "
        f"{retry}, and an umpire can retry it, roll it back or end it."
    )
