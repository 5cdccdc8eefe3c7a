"""Ordering by tapping. Each button carries the choices made so far, so the card keeps no state."""

from dataclasses import replace

from bot.host.core import rights, visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Button, Notice
from bot.host.core.views import SeatView
from bot.host.messages import turn_card
from bot.host.messages.turn_card import Occasion
from bot.host.play import cards, replies, turns
from bot.host.play.submit import Submission, submit
from engine.aids import Menu, Reached, walk

GONE = "That choice is no longer on offer, so I have changed nothing."


def _walk(view: SeatView, path: list[str]) -> Reached:
    reached = walk(cards.first_menu(view), path)
    return (
        replace(reached, end=cards.without_ways_on(reached.end)) if isinstance(reached.end, Menu) else reached
    )


async def seat_view(host: Host, user_id: int, game_id: int) -> SeatView:
    table = await host.read_table(game_id)
    return visible.to_seat(table, rights.player(table, user_id))


async def tap(host: Host, user_id: int, button: Button, chosen: str = "") -> Notice:
    """The card after a press, or after `chosen` was picked from a list."""
    await turns.advance(host, button.game)
    view = await seat_view(host, user_id, button.game)
    path = [token for token in (*button.path.split("_"), chosen) if token]
    page = button.value if button.action == "menu" else 0
    if view.game.locked or not path:
        return await cards.card(host, view, Occasion(page=page))
    if button.step == view.step_id:
        reached = await host.workers.run(_walk, view, path)
        if isinstance(reached.end, Menu):
            return turn_card.submenu(view, reached, page)
        if reached.end is not None:
            request = Request((), (("orders", reached.end),))
            result = await submit(host, Submission(button.game, user_id, request, button.step))
            return await replies.to_submission(host, result, "" if result.status == "saved" else GONE)
    return await cards.card(host, view, Occasion(note=GONE))


async def more(host: Host, user_id: int, game_id: int) -> Notice:
    view = await seat_view(host, user_id, game_id)
    return turn_card.more(view, await host.workers.run(view.rules.review, view.position, view.orders))
