"""What each button does. A button carries all that it needs, so it outlives any restart."""

import asyncio
from dataclasses import dataclass

from bot.host import (
    briefings,
    computer,
    endings,
    guide,
    lobby,
    lookups,
    mail,
    orders,
    panel,
    privacy,
    replay,
    turns,
)
from bot.host.community import buttons as community
from bot.host.host import Host, Person, Place
from bot.host.keywords import Request, take_apart
from bot.host.notices import Button, Notice, Refused
from bot.host.proof import export
from bot.host.table import Table
from bot.host.timing import absences, deadlines, pauses
from bot.host.umpire import forms, log
from bot.host.umpire.authority import Umpire
from db.games import Seat


@dataclass(frozen=True)
class Form:
    """A blank for typing orders into."""

    game: int
    step: int
    title: str
    example: str


async def form(host: Host, user_id: int, game_id: int) -> Form:
    table = await host.look_at(game_id)
    # In a thread and not a worker, which could be busy: a form must open within three seconds.
    example = (await asyncio.to_thread(table.briefing, table.player(user_id))).example
    return Form(game_id, table.step.id, f"Game #{game_id} · {table.phase.label}", example)


async def press(host: Host, person: Person, button: Button, place: Place | None = None) -> Notice:
    """Every button but those that open a form."""
    user_id, game_id = person.id, button.game
    if button.action.startswith("u-"):
        return await forms.press(host, Umpire(person, place or Place()), button, {})
    if button.action in community.ACTIONS:
        return await community.press(host, person, button, place or Place())
    match button.action:
        case "join":
            return await lobby.join(host, person, game_id, place, button.value)
        case "decline" | "block":
            return await endings.decline(host, user_id, game_id, block=button.action == "block")
        case "take-seat":
            return await absences.take_seat(host, person, place or Place(), game_id, button.value)
        case "caretaker":
            return await absences.call_caretaker(host, user_id, game_id, button.value)
        case "suggest":
            return await computer.suggest(host, user_id, game_id, button.step)
        case "panel" | "menu":
            return await panel.tap(host, user_id, button)
        case "replay":
            return await replay.page(host, game_id)
        case "claim":
            return await deadlines.claim(host, user_id, game_id)
        case "pause":
            return await pauses.ask(host, user_id, game_id, agreed=button.value)
        case "no-pause":
            return await pauses.refuse(host, user_id, game_id)
        case "resume":
            return await pauses.end_agreed(host, user_id, game_id)
        case "log":
            return await log.of_game(host, game_id)
        case "export":
            return await export.export(host, game_id)
        case "verify":
            return await export.check(host, game_id)
        case "erase":
            return await privacy.erase(host, user_id, sure=bool(button.value))
        case "cancel":
            return await endings.cancel(host, user_id, game_id, sure=bool(button.value))
        case "resign":
            return await endings.resign(host, user_id, game_id, sure=bool(button.value))
        case "draw":
            return await endings.draw(host, user_id, game_id, accepting=bool(button.value))
        case "no-draw":
            return await endings.refuse_draw(host, user_id, game_id)
        case "file" | "confirm" | "discard":
            return await mail.decide(host, user_id, button)
        case "status":
            return await lookups.status(host, user_id, game_id)
        case "board":
            return await lookups.board(host, user_id, game_id)
        case "report":
            return await lookups.report(host, game_id)
        case "rules":
            hosted = host.catalog.named(button.kind) if button.kind else (await host.look_at(game_id)).hosted
            topics = list(hosted.rules.about.topics)
            return guide.rules_page(hosted, topics[button.value % len(topics)])
    return await _change_draft(host, user_id, button)


async def _change_draft(host: Host, user_id: int, button: Button) -> Notice:
    await turns.advance(host, button.game)
    async with host.table(button.game) as table:
        seat = table.player(user_id)
        if table.game.locked:
            return briefings.receipt(table, seat)
        if button.step != table.step.id:
            return briefings.receipt(
                table, seat, note="That button is from an earlier turn, so I have changed nothing."
            )
        if button.action == "undo" and button.value != len(table.lines(seat)):
            return briefings.receipt(
                table, seat, note="Your orders have changed since then, so I have undone nothing."
            )
        answer = await orders.save(host, table, seat, _request(table, seat, button))
    return await answer()


def _request(table: Table, seat: Seat, button: Button) -> Request:
    if button.action == "lesson":
        fresh = button.value == len(table.lines(seat))
        return take_apart(briefings.lesson_for(table, seat).example if fresh else "")
    if button.action != "choose":
        return Request((), ((button.action, ""),))
    choices = table.briefing(seat).choices
    if button.value >= len(choices):
        raise Refused("That choice is no longer on offer. `/game status` shows what is.")
    return take_apart(choices[button.value].text)
