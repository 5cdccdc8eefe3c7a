"""Questions about games. The answers go only to the person who asked."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from bot.host.core import finding, rights, visible
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.names import lineup, readiness, side_and_player
from bot.host.core.notices import (
    BoardRef,
    Button,
    Notice,
    Refused,
    game_button,
    lines,
    link_to,
    name_of,
    paragraphs,
)
from bot.host.core.people import Place
from bot.host.core.table import Table
from bot.host.core.views import GameView, TurnView
from bot.host.core.workers import Workers
from bot.host.messages import announcements, clock_wording, guide
from bot.host.play import cards, receipts, replies
from bot.host.umpire.authority import Umpire, lock_as_umpire, note_sight_of_the_board
from db import games, steps
from db import receipts as stored_receipts
from db.steps import Step
from engine.protocol import TRUTH, Choice, SettingError
from engine.text import listed

_MOST_LISTED = 60


async def game_list(host: Host, user_id: int, place: Place) -> Notice:
    tables = await finding.listed_for(host, user_id, place, _MOST_LISTED + 1)
    sections: dict[str, list[str]] = {"Your games": [], "Other games here": [], "Your finished games": []}
    for table in tables[:_MOST_LISTED]:
        own = "Your finished games" if table.game.status == "finished" else "Your games"
        sections[own if table.seat_of(user_id) else "Other games here"].append(
            _entry(visible.to_anyone(table), user_id)
        )
    text = paragraphs(*(lines(f"**{title}**", *entries) for title, entries in sections.items() if entries))
    more = f"-# Only the first {_MOST_LISTED} are shown." if len(tables) > _MOST_LISTED else ""
    return Notice(lines(text, more) or "There are no games yet. Start one with `/game new`.")


def _entry(view: GameView, user_id: int) -> str:
    game = view.game
    if isinstance(view, TurnView):
        awaited = ["**you**" if seat.user_id == user_id else name_of(seat.id) for seat in view.awaited]
        state = f"{view.phase.label}, " + (f"waiting for {listed(awaited)}" if awaited else "orders locked")
        if view.clock.pause:
            state += ", paused"
        if view.clock.vacant:
            state += ", **needs a substitute**"
    elif game.status == "finished":
        state = next((f"{name_of(seat.id)} won" for seat in view.seats if seat.side == game.winner), "drawn")
    else:
        state = "waiting for a player"
    return f"**#{game.id}** {view.description.name} · {lineup(view)} · {state} · {link_to(game.id)}"


async def open_games(host: Host, place: Place) -> Notice:
    if place.guild_id is None:
        raise Refused("Ask in a server, and I list its open games.")
    async with host.db.transaction() as tx:
        found = await games.in_guild(tx, place.guild_id, -1)
    entries: list[tuple[str, Button]] = []
    for table in [await host.read_table(game.id) for game in found]:
        game_id = table.game.id
        about = f"**#{game_id}** {table.description.name} · {lineup(table)} · {table.terms.pace} · {link_to(game_id)}"
        for button in announcements.open_seats(visible.game(table)):
            entries.append(
                (
                    f"{about} · **needs a substitute** at {table.phase.label}",
                    structs.replace(button, label=f"#{table.game.id}: {button.label}"),
                )
            )
        if table.game.status == "lobby" and any(not seat.user_id for seat in table.seats):
            entries.append((about, game_button(table.game, f"Join #{table.game.id}", "join", tone="go")))
    shown = entries[: finding.MOST_CHOICES]
    if not shown:
        return Notice("No game here needs a player. Start one with `/game new`.")
    return Notice(
        lines("**Games that need a player**", *(text for text, _ in shown)),
        tuple(button for _, button in shown),
    )


async def status(host: Host, user_id: int, game_id: int) -> Notice:
    """A player's own card. Anyone else sees only who is ready."""
    table = await host.read_table(game_id)
    if table.game.status != "playing":
        return announcements.card(visible.game(table))
    if seat := table.seat_of(user_id):
        return await cards.card(host, visible.to_seat(table, seat))
    view = visible.turn(table)
    seats = [f"{side_and_player(view, seat)}: {readiness(view, seat)}" for seat in view.seats]
    heading = f"**Game #{game_id} · {view.description.name} · {view.phase.label}** in {link_to(game_id)}"
    text = lines(heading, view.phase.standing, *seats, clock_wording.waiting(view))
    return Notice(text, tuple(announcements.open_seats(view)))


async def briefing(host: Host, user_id: int, game_id: int) -> Notice:
    table = await host.read_table(game_id)
    return await replies.briefing(host, visible.to_seat(table, rights.player(table, user_id)))


async def board(
    host: Host, user_id: int, game_id: int, place: str = "", turn: int | None = None, in_words: bool = False
) -> Notice:
    """The board now, or as it stood after a turn."""
    table = await host.read_table(game_id)
    seat = table.seat_of(user_id)
    if turn is None and not seat:
        async with host.db.transaction() as tx:
            late = await visible.late_step(tx, table)
        turn = late.turn if late else None
    step = table.step if turn is None else (await _played_in(host, table, turn))[-1][1]
    side = visible.through_fog(table, user_id, step.turn) or (seat.side if seat else None)
    notice = _board(table, step, side, turn, place, in_words)
    buttons = (game_button(table.game, "Open Map", "open-map"),) if host.public_url else ()
    return structs.replace(notice, buttons=buttons)


def _board(
    table: Table, step: Step, side: str | None, turn: int | None, place: str, in_words: bool
) -> Notice:
    view = visible.step(table.hosted, step, side).position
    label = table.phase.label if turn is None else f"After turn {turn}" if turn else "After the set-up"
    heading = f"**Game #{table.game.id} · {label}**"
    if in_words:
        whole = "-# This is the whole board. For a close-up, leave out `text`." if place else ""
        return Notice(lines(heading, whole, table.hosted.aids.text_board(view)))
    return Notice(lines(heading, table.rules.phase(view).standing), board=BoardRef(step.id, side, place))


async def true_board(
    host: Host, umpire: Umpire, game_id: int, place: str = "", turn: int | None = None, in_words: bool = False
) -> Notice:
    """For an umpire: the board with no fog on it, and the whole account of a past turn."""
    async with lock_as_umpire(host, umpire, game_id) as table:
        if not table.description.blind:
            raise Refused(f"Game #{game_id} has no fog, so `/game board` shows its whole board.")
        pairs = [] if turn is None else await _played_in(host, table, turn)
        async with host.db.transaction() as tx:
            await note_sight_of_the_board(host, tx, umpire, table)
    notice = _board(table, pairs[-1][1] if pairs else table.step, TRUTH, turn, place, in_words)
    accounts = (
        announcements.report(table.rules, *(visible.step(table.hosted, step, TRUTH) for step in pair))
        for pair in pairs
    )
    return structs.replace(notice, text=paragraphs(notice.text, *accounts))


async def odds(kinds: Sequence[Hosted], fight: str, workers: Workers | None = None) -> Notice:
    """The answer of the first game that understands the question, or else each one's refusal."""
    refusals = []
    for hosted in kinds:
        try:
            answer = await (workers or Workers()).run(hosted.aids.odds, fight)
            return Notice(f"🎲 **{hosted.rules.about.title}**\n{answer}")
        except SettingError as refusal:
            refusals.append(f"**{hosted.rules.about.title}:** {refusal}")
    raise Refused(lines(*refusals))


async def places(host: Host, game_id: int, user_id: int = 0) -> list[Choice]:
    table = await host.read_table(game_id)
    return list(table.hosted.painter.places(table.view(visible.through_fog(table, user_id, table.step.turn))))


async def _played_in(host: Host, table: Table, turn: int) -> list[tuple[Step, Step]]:
    """The steps of a turn, each with the one before."""
    async with host.db.transaction() as tx:
        line = await steps.line(tx, table.step.id, min(turn, table.step.turn))
    if not any(step.events for step in line):
        raise Refused(
            f"Nothing has happened in game #{table.game.id} yet: it is still at {table.phase.label}."
        )
    pairs = [(before, after) for before, after in pairwise(line) if after.events and after.turn == turn]
    if not pairs:
        raise Refused(f"Game #{table.game.id} has reports for turns 0 (the set-up) to {table.step.turn}.")
    return pairs


async def report(host: Host, game_id: int, turn: int | None = None, user_id: int = 0) -> Notice:
    """A turn's report again, by default the last."""
    table = await host.read_table(game_id)
    pairs = await _played_in(host, table, table.step.turn if turn is None else turn)
    side = visible.through_fog(table, user_id, pairs[-1][1].turn)
    reports = [
        announcements.report(table.rules, *(visible.step(table.hosted, step, side) for step in pair))
        for pair in pairs
    ]
    async with host.db.transaction() as tx:
        for index, (before, _) in enumerate(pairs):
            if any(each.kind == "umpire" for each in await stored_receipts.of_step(tx, before.id)):
                originals = await receipts.originals(tx, table, before.id)
                reports[index] = lines(reports[index], announcements.REWRITTEN, originals)
    last, text = pairs[-1][1].id, paragraphs(*reports)
    buttons = [Button("Proof", "proof", game_id, last), *guide.cited_rules(table.rules.about, text)]
    if table.hosted.studio and table.phase_at(pairs[-1][0]).turn:
        buttons.insert(0, Button("Film", "film", game_id, last))
    return Notice(text, tuple(buttons), BoardRef(last, side, kind="scene"))
