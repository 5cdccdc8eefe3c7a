"""Typed messages: finding the game and the turn that each is for, and asking when in doubt."""

import re
from dataclasses import dataclass, replace

from bot.host.core import finding, visible
from bot.host.core.host import Host
from bot.host.core.keywords import take_apart
from bot.host.core.notices import Button, Notice, Refused, game_button
from bot.host.core.people import Place
from bot.host.core.views import SeatView
from bot.host.inbound import correspondence, lookups
from bot.host.messages import guide, pictures
from bot.host.messages.turn_card import Occasion
from bot.host.play import cards, computer, endings, questions, replies, turns
from bot.host.play.submit import Submission, held_letter, submit
from db import inbox, posts
from db.inbox import Letter
from engine.protocol import SettingError
from engine.text import MAX_ORDERS, quoted

TOO_LONG = (
    f"That is more than {MAX_ORDERS:,} characters, so I have not read it. Your saved orders are unchanged."
)
REPLY_TO_A_DISPATCH = (
    "That replies to a dispatch, so I have neither saved it as orders nor sent it on. To answer a dispatch, press its "
    "**Reply** button or use `/dispatch`. To give orders, send them again as a plain message."
)


@dataclass(frozen=True)
class TypedMessage:
    """A DM, or the text of a form."""

    user_id: int
    message_id: int | None  # the front's own, by which an edit or a repeat is known
    text: str
    sent_at: float
    game_id: int | None = None  # given by a reply or a form
    step_id: int | None = None


async def receive(host: Host, message: TypedMessage, problem: str = "") -> tuple[Notice | None, int | None]:
    """Answer a message or an edit of one, and say which game it was for.

    A version that was answered before gets None. `problem` is why its text could not be had.
    """
    letter = Letter(
        message.user_id, message.message_id, message.text, message.sent_at, message.game_id, message.step_id
    )
    if len(letter.text) > MAX_ORDERS:
        letter, problem = replace(letter, text=letter.text[:MAX_ORDERS]), TOO_LONG
    note = ""
    async with host.db.snapshot() as tx:
        earlier = await inbox.latest_version(tx, letter.message_id) if letter.message_id else None
    if earlier and earlier.message_id:
        if earlier.text == letter.text:
            return None, None
        async with host.db.transaction() as tx:
            await inbox.release_versions(tx, earlier.message_id)
        letter = replace(letter, game_id=earlier.game_id, step_id=earlier.step_id)
        if earlier.step_id:
            note = f"-# An edit adds orders. Any others from its old text are still saved in game #{earlier.game_id}."
    try:
        if problem:
            raise Refused(problem)
        return await _route(host, letter, note)
    except Refused as refusal:
        await _keep(
            host, replace(letter, step_id=None) if correspondence.is_correspondence(letter.text) else letter
        )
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
        try:
            await finding.visible(host, letter.user_id, Place(), request.games[0])
        except Refused as unknown:
            hint = "If you meant some other number, send it again without the `#`."
            raise Refused(f"{unknown.notice.text} {hint}") from None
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
    if correspondence.is_correspondence(letter.text):
        # With no step, so that it is not among the typed orders that an umpire can read.
        await _keep(host, replace(letter, step_id=None))
        return await correspondence.write_from_a_dm(host, letter.user_id, letter.game_id, letter.text)
    request = take_apart(letter.text)
    if not request.changes_anything:
        await turns.advance(host, letter.game_id)
        await _keep(host, letter)
        if request.has("suggest"):
            return await computer.suggest(host, letter.user_id, letter.game_id)
        if request.has("resign"):
            return await endings.resign(host, letter.user_id, letter.game_id, sure=False)
        if request.has("briefing"):
            return await lookups.briefing(host, letter.user_id, letter.game_id)
        if place := dict(request.parts).get("zoom"):
            return await _close_up(host, letter.user_id, letter.game_id, place)
        return await lookups.status(host, letter.user_id, letter.game_id)
    step_id = confirmed_for or letter.step_id
    result = await submit(host, Submission(letter.game_id, letter.user_id, request, step_id, letter))
    match result.status:
        case "duplicate":
            raise Refused("I have dealt with that message already.")
        case "locked":
            raise Refused(f"The orders for {result.view.phase.label} are locked, so I have not changed them.")
        case "stale":
            return await _ask_if_still_wanted(host, result.view, letter)
    return await replies.to_submission(host, result, note)


async def _close_up(host: Host, user_id: int, game_id: int, place: str) -> Notice:
    """Drawn here, and so cached, because only drawing it shows whether there is such a place."""
    notice = await lookups.board(host, user_id, game_id, place)
    assert notice.board
    try:
        await pictures.draw(host, notice.board)
    except SettingError as error:
        raise Refused(str(error)) from None
    return notice


async def _ask_if_still_wanted(host: Host, view: SeatView, letter: Letter) -> Notice:
    held, label = await _keep(host, letter, held=True), view.phase.label
    question = (
        f"{quoted(letter.text, 200)} was written before **{label}** of game #{view.game.id} opened, "
        "so I have not saved it. Do you want it for this turn?"
    )
    use = game_button(view.game, f"Use for {label}", "confirm", held, "main")
    return Notice(question, (use, game_button(view.game, "Discard", "discard", held)))


async def decide(host: Host, user_id: int, button: Button) -> Notice:
    """The player's answer about a held message."""
    letter = await held_letter(host, button.value)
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


async def answer(host: Host, user_id: int, button: Button) -> Notice:
    """A tap on one of a question's options, which is as good as typing it."""
    return await _deliver(host, await questions.chosen(host, user_id, button), button.step)


async def recap(host: Host, message_id: int, begun: bool = False) -> Notice | None:
    """For a message that was dealt with, but whose answer never reached the player, or was only `begun`."""
    async with host.db.transaction() as tx:
        letter = await inbox.latest_version(tx, message_id)
        waiting = await posts.waiting(tx, letter.game_id) if letter and letter.game_id else []
    if letter and letter.game_id and letter.step_id and not letter.held:
        table = await host.read_table(letter.game_id)
        if (seat := table.seat_of(letter.user_id)) and table.game.status == "playing":
            current = table.step.id == letter.step_id
            if not current and any(post.seat_id == seat.id for post in waiting):
                return None  # the next card is on its way, and says all that there is
            then = "Check that nothing is missing below." if current else "That turn is over."
            if not begun or (current and not table.game.locked):
                note = f"I read your last message, but my answer was lost. {then}"
                return await cards.card(host, visible.to_seat(table, seat), Occasion(note=note))
    if begun or letter is None:
        return None
    return Notice("My answer to your last message was lost. Send `show` to see what is saved.")
