"""Typed messages: finding the game and the turn that each is for, and asking when in doubt."""

import re
from dataclasses import replace

from bot.host import briefings, computer, endings, finding, guide, lookups, orders, turns
from bot.host.host import Host, Place
from bot.host.keywords import take_apart
from bot.host.notices import Button, Notice, Refused
from bot.host.table import Table
from db import inbox
from db.inbox import Correspondent as Correspondent
from db.inbox import Letter as Letter
from engine.text import MAX_ORDERS, quoted

TOO_LONG = (
    f"That is more than {MAX_ORDERS:,} characters, so I have not read it. Your saved orders are unchanged."
)


async def receive(host: Host, letter: Letter, problem: str = "") -> tuple[Notice | None, int | None]:
    """Answer a message or an edit of one, and say which game it was for.

    A version that was answered before gets None. `problem` is why its text could not be had.
    """
    if len(letter.text) > MAX_ORDERS:
        letter, problem = replace(letter, text=letter.text[:MAX_ORDERS]), TOO_LONG
    note = ""
    if letter.message_id:
        async with host.db.transaction() as tx:
            earlier = await inbox.latest_version(tx, letter.message_id)
            if earlier and earlier.text == letter.text:
                return None, None
            if earlier:
                await inbox.release_versions(tx, letter.message_id)
                letter = replace(letter, game_id=earlier.game_id, step_id=earlier.step_id)
            if earlier and earlier.step_id:
                note = (
                    "-# An edit adds orders. Any others from its old text "
                    f"are still saved in game #{earlier.game_id}."
                )
    try:
        if problem:
            raise Refused(problem)
        return await _route(host, letter, note)
    except Refused as refusal:
        await _keep(host, letter)
        return refusal.notice, None


async def _keep(host: Host, letter: Letter, held: bool = False) -> int:
    async with host.db.transaction() as tx:
        return await inbox.save(tx, replace(letter, held=held))


async def _route(host: Host, letter: Letter, note: str) -> tuple[Notice, int | None]:
    request = take_apart(letter.text)
    if request.has("help") and not request.changes_anything:
        await _keep(host, letter)
        return guide.help_page(), None
    if len(request.games) > 1:
        raise Refused(
            "That names more than one game, so I have saved none of it. Send one message for each game."
        )
    letter = await _with_question_answered(host, letter)
    if request.games and request.games[0] != letter.game_id:
        await finding.visible(host, letter.user_id, Place(), request.games[0])
        letter = replace(letter, game_id=request.games[0], step_id=None)
    if letter.game_id is None:
        running = await finding.running_for(host, letter.user_id)
        if not running:
            raise Refused(finding.NO_GAME)
        if len(running) > 1:
            buttons = await finding.buttons_for(
                host, letter.user_id, running, "file", await _keep(host, letter, held=True)
            )
            question = (
                f"Which game is {quoted(letter.text, 60)} for? Nothing is saved until you choose.\n"
                f"-# To skip this question, start your message with the game's number, like #{running[0].id}."
            )
            return Notice(question, tuple(buttons)), None
        letter = replace(letter, game_id=running[0].id)
    return await _deliver(host, letter, note=note), letter.game_id


async def _with_question_answered(host: Host, letter: Letter) -> Letter:
    """A bare number after "Which game?" stands for the message that was asked about."""
    number = re.fullmatch(r"\s*(?:game)?\s*#?([0-9]{1,9})\W*", letter.text, re.IGNORECASE)
    if not number:
        return letter
    async with host.db.transaction() as tx:
        asked = await inbox.last_held(tx, letter.user_id)
    if not asked or asked.game_id:
        return letter
    await finding.visible(host, letter.user_id, Place(), int(number[1]))
    await _keep(host, letter)
    return replace(asked, game_id=int(number[1]))


async def _deliver(host: Host, letter: Letter, confirmed_for: int | None = None, note: str = "") -> Notice:
    assert letter.game_id
    request = take_apart(letter.text)
    await turns.advance(host, letter.game_id)
    if not request.changes_anything:
        await _keep(host, letter)
        if request.has("suggest"):
            return await computer.suggest(host, letter.user_id, letter.game_id)
        if request.has("resign"):
            return await endings.resign(host, letter.user_id, letter.game_id, sure=False)
        return await lookups.status(host, letter.user_id, letter.game_id)
    async with host.table(letter.game_id) as table:
        seat, step = table.player(letter.user_id), table.step
        if letter.id and not await _still_held(host, letter.id):
            raise Refused("I have dealt with that message already.")
        if table.game.locked:
            raise Refused(f"The orders for {table.phase.label} are locked, so I have not changed them.")
        in_time = letter.step_id == step.id if letter.step_id else letter.sent_at >= step.opened_at
        if not (in_time or confirmed_for == step.id):
            return await _ask_if_still_wanted(host, table, letter)
        answer = await orders.save(host, table, seat, request, letter, note)
    return await answer()


async def _ask_if_still_wanted(host: Host, table: Table, letter: Letter) -> Notice:
    held, label = await _keep(host, letter, held=True), table.phase.label
    question = (
        f"{quoted(letter.text, 200)} was written before **{label}** of game #{table.game.id} opened, "
        "so I have not saved it. Do you want it for this turn?"
    )
    use = table.button(f"Use for {label}", "confirm", held, "main")
    return Notice(question, (use, table.button("Discard", "discard", held)))


async def _still_held(host: Host, letter_id: int) -> Letter | None:
    async with host.db.transaction() as tx:
        letter = await inbox.get(tx, letter_id)
    return letter if letter and letter.held else None


async def decide(host: Host, user_id: int, button: Button) -> Notice:
    """The player's answer about a held message."""
    letter = await _still_held(host, button.value)
    if letter is None or letter.user_id != user_id:
        raise Refused(
            "That question was answered already, or replaced when you edited the message. `show` lists what is saved."
        )
    if button.action == "discard":
        await _keep(host, letter)
        return Notice("Discarded. Your saved orders are unchanged.")
    return await _deliver(
        host, replace(letter, game_id=button.game), button.step if button.action == "confirm" else None
    )


async def recap(host: Host, message_id: int, begun: bool = False) -> Notice | None:
    """For a message that was dealt with, but whose answer never reached the player, or was only `begun`."""
    async with host.db.transaction() as tx:
        letter = await inbox.latest_version(tx, message_id)
    if letter and letter.game_id and letter.step_id and not letter.held:
        table = await host.look_at(letter.game_id)
        if (seat := table.seat_of(letter.user_id)) and table.game.status == "playing":
            current = table.step.id == letter.step_id
            then = "Check that nothing is missing below." if current else "That turn is over."
            if not begun or (current and not table.game.locked):
                return briefings.receipt(
                    table, seat, note=f"I read your last message, but my answer was lost. {then}"
                )
    if begun or letter is None:
        return None
    return Notice("My answer to your last message was lost. Send `show` to see what is saved.")


async def players_to_catch_up(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await inbox.players(tx)


async def playing_with(host: Host, user_id: int) -> list[int]:
    async with host.db.transaction() as tx:
        return await inbox.playing_with(tx, user_id)


async def bookmark(host: Host, user_id: int) -> Correspondent | None:
    async with host.db.transaction() as tx:
        return await inbox.correspondent(tx, user_id)


async def mark_read(host: Host, user_id: int, message_id: int) -> None:
    async with host.db.transaction() as tx:
        await inbox.mark_read(tx, user_id, message_id)
