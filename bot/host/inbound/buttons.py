"""What each button does. A button carries all that it needs, so it outlives any restart."""

import asyncio
from dataclasses import dataclass

from bot.host.admin import preferences, privacy
from bot.host.core import finding, rights, visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Button, Notice
from bot.host.core.people import Person, Place
from bot.host.inbound import community_buttons, confirmations, correspondence, details, lookups, mail, panel
from bot.host.messages import guide
from bot.host.play import computer, endings, replies
from bot.host.play.submit import Submission, submit
from bot.host.proof import debrief, export, replay_page
from bot.host.seating import links, lobby, new_game
from bot.host.timing import absences, deadlines, pauses
from bot.host.umpire import forms, log
from bot.host.umpire.authority import Umpire

_GUIDES = ("help", "commands", "settings", "setting", "new", "tutorial", "rules", "topic", "chapter", "rule")


@dataclass(frozen=True)
class Form:
    """A blank for typing orders into."""

    game: int
    step: int
    title: str
    example: str


async def form(host: Host, user_id: int, game_id: int) -> Form:
    table = await host.read_table(game_id)
    view = visible.to_seat(table, rights.player(table, user_id))
    # In a thread and not a worker, which could be busy: a form must open within three seconds.
    briefing = await asyncio.to_thread(view.rules.briefing, view.position)
    return Form(game_id, view.step_id, f"Game #{game_id} · {view.phase.label}", briefing.example)


async def press(
    host: Host, person: Person, button: Button, place: Place | None = None, chosen: str = ""
) -> Notice:
    """Every button but those that open a form or start a game in a server. `chosen` is from a list."""
    user_id, game_id = person.id, button.game
    if button.action == "u-confirm":
        return await confirmations.confirmed(host, Umpire(person, place or Place()), button)
    if button.action.startswith("u-"):
        return await forms.press(host, Umpire(person, place or Place()), button, {})
    if button.action in community_buttons.ACTIONS:
        return await community_buttons.press(host, person, button, place or Place())
    if button.action in details.ACTIONS:
        return await details.press(host, button, user_id)
    if button.action in _GUIDES:
        return await _guide(host, person, button, chosen)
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
        case "panel" | "menu" | "pick":
            return await panel.tap(host, user_id, button, chosen)
        case "more":
            return await panel.more(host, user_id, game_id)
        case "briefing":
            return await lookups.briefing(host, user_id, game_id)
        case "receipt":
            return await details.receipt(host, user_id, game_id)
        case "words":
            return await lookups.board(host, user_id, game_id, in_words=True)
        case "dispatches":
            return await correspondence.log(host, user_id, game_id)
        case "review":
            return await correspondence.ask_for_review(host, user_id, game_id)
        case "replay":
            return await replay_page.page(host, game_id, user_id)
        case "open-map":
            await finding.visible(host, user_id, place or Place(), game_id)
            return await links.offer(host, user_id, game_id)
        case "debrief":
            return await debrief.debrief(host, user_id, game_id)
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
        case "answer":
            return await mail.answer(host, user_id, button)
        case "status":
            return await lookups.status(host, user_id, game_id)
        case "board":
            return await lookups.board(host, user_id, game_id)
        case "report":
            return await lookups.report(host, game_id, user_id=user_id)
    return await _change_draft(host, user_id, button)


async def _guide(host: Host, person: Person, button: Button, chosen: str) -> Notice:
    """The buttons that teach, and those that set something up."""
    hosted = (await host.read_table(button.game)).hosted if button.game else host.catalog.named(button.kind)
    match button.action:
        case "help":
            return guide.help_page()
        case "commands":
            return guide.commands_page()
        case "settings":
            return await preferences.show(host, person.id)
        case "setting":
            return await preferences.press(host, person.id, button.value)
        case "new":
            return new_game.page(host, button.path, button.value, chosen)
        case "tutorial":
            side = dict(enumerate(hosted.players.tutorials)).get(button.value)
            return lobby.tutorial_begun(host, await lobby.start_tutorial(host, person, button.kind, side))
        case "rule":
            return guide.rule_page(hosted, button.value)
        case "chapter":
            return guide.chapter_page(hosted, int(chosen))
    topics = list(hosted.rules.about.topics)
    return guide.rules_page(hosted, topics[button.value % len(topics)])


async def _change_draft(host: Host, user_id: int, button: Button) -> Notice:
    """Ready, Ready Until Contact, Not Ready, Undo, a ready-made choice, or a lesson's example."""
    request = Request((), ((button.action, str(button.value)),))
    order_count = button.value if button.action == "undo" else None
    result = await submit(
        host, Submission(button.game, user_id, request, button.step, order_count=order_count)
    )
    notes = {
        "stale": "That button is from an earlier turn, so I have changed nothing.",
        "overtaken": "Your orders have changed since then, so I have undone nothing.",
    }
    return await replies.to_submission(host, result, notes.get(result.status, ""))
