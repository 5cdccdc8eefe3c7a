"""Questions about games. The answers go only to the person who asked."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise

from bot.host import announcements, briefings, finding, pictures
from bot.host.catalog import Hosted
from bot.host.host import Host, Place
from bot.host.notices import BoardRef, Notice, Refused, lines, link_to, name_of, paragraphs
from bot.host.table import Table
from bot.host.timing import wording
from db import steps
from db.steps import Step
from engine.protocol import Choice, SettingError
from engine.text import listed

_MOST_LISTED = 60


async def game_list(host: Host, user_id: int, place: Place) -> Notice:
    tables = await finding.within_reach(host, user_id, place, _MOST_LISTED + 1)
    sections: dict[str, list[str]] = {"Your games": [], "Other games here": [], "Your finished games": []}
    for table in tables[:_MOST_LISTED]:
        own = "Your finished games" if table.game.status == "finished" else "Your games"
        sections[own if table.seat_of(user_id) else "Other games here"].append(_entry(table, user_id))
    text = paragraphs(*(lines(f"**{title}**", *entries) for title, entries in sections.items() if entries))
    more = f"-# Only the first {_MOST_LISTED} are shown." if len(tables) > _MOST_LISTED else ""
    return Notice(lines(text, more) or "There are no games yet. Start one with `/game new`.")


def _entry(table: Table, user_id: int) -> str:
    game = table.game
    players = table.lineup
    if game.status == "playing":
        awaited = ["**you**" if seat.user_id == user_id else name_of(seat.id) for seat in table.awaited]
        state = f"{table.phase.label}, " + (f"waiting for {listed(awaited)}" if awaited else "orders locked")
        state += (", paused" if table.clock.pause else "") + (
            ", **needs a substitute**" if table.clock.vacant else ""
        )
    elif game.status == "finished":
        state = next((f"{name_of(seat.id)} won" for seat in table.seats if seat.side == game.winner), "drawn")
    else:
        state = "waiting for a player"
    return f"**#{game.id}** {table.billing.name} · {players} · {state} · {link_to(game.id)}"


async def status(host: Host, user_id: int, game_id: int) -> Notice:
    """A player's own briefing and draft. Anyone else sees only who is ready."""
    table = await host.look_at(game_id)
    if table.game.status != "playing":
        return announcements.card(table)
    if seat := table.seat_of(user_id):
        await host.study(table, seat, briefed=True)
        return briefings.prompt(table, seat, by_dm=False)
    readiness = [f"{table.who(seat)}: {table.readiness(seat)}" for seat in table.seats]
    heading = f"**Game #{game_id} · {table.billing.name} · {table.phase.label}** in {link_to(game_id)}"
    return Notice(
        lines(heading, table.phase.standing, *readiness, wording.waiting(table)),
        tuple(announcements.open_seats(table)),
    )


async def board(
    host: Host, user_id: int, game_id: int, place: str = "", turn: int | None = None, in_words: bool = False
) -> Notice:
    """The board now, or as it stood after a turn."""
    table = await host.look_at(game_id)
    seat, step = table.seat_of(user_id), table.step
    if turn is not None:
        step = (await _played_in(host, table, turn))[-1][1]
    view = table.rules.view(table.state_at(step), seat.side if seat else None)
    label = table.phase.label if turn is None else f"After turn {turn}" if turn else "After the set-up"
    heading = f"**Game #{game_id} · {label}**"
    if in_words:
        whole = "-# This is the whole board. For a close-up, leave out `text`." if place else ""
        return Notice(lines(heading, whole, table.hosted.aids.text_board(view)))
    return Notice(
        lines(heading, table.rules.phase(view).standing),
        board=BoardRef(step.id, seat.side if seat else None, place),
    )


async def odds(games: Sequence[Hosted], fight: str) -> Notice:
    """The answer of the first game that understands the question, or else each one's refusal."""
    refusals = []
    for hosted in games:
        try:
            return Notice(
                f"🎲 **{hosted.rules.about.title}**\n{await asyncio.to_thread(hosted.aids.odds, fight)}"
            )
        except SettingError as refusal:
            refusals.append(f"**{hosted.rules.about.title}:** {refusal}")
    raise Refused(lines(*refusals))


async def places(host: Host, game_id: int) -> list[Choice]:
    table = await host.look_at(game_id)
    return list(table.hosted.painter.places(table.view(None)))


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


async def report(host: Host, game_id: int, turn: int | None = None) -> Notice:
    """A turn's report again, by default the last."""
    table = await host.look_at(game_id)
    pairs = await _played_in(host, table, table.step.turn if turn is None else turn)
    text, last = (
        paragraphs(*(announcements.told(table, before, after) for before, after in pairs)),
        pairs[-1][1].id,
    )
    return Notice(
        text, announcements.play_buttons(table), BoardRef(last), extras=pictures.of_result(table, last)
    )
