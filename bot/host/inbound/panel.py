"""Ordering by tapping. Each button carries the choices made so far, so the panel keeps no state."""

from dataclasses import replace

from bot.host.core import rights, visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Button, Notice
from bot.host.core.views import SeatView
from bot.host.messages import panel_layout
from bot.host.play import replies, team_orders, turns
from bot.host.play.submit import Submission, Submitted, submit
from engine.aids import Menu, follow

_GONE = "That choice is no longer on offer, so I have changed nothing."


def _follow(view: SeatView, path: list[str]) -> Menu | str | None:
    """Where a path leads. A menu comes without the ways on from it, which could not be sent from a worker."""
    start = team_orders.own_choices(view, view.hosted.aids.menu(view.position, view.orders))
    if not isinstance(reached := follow(start, path), Menu):
        return reached
    groups = {title: [replace(pick, then="") for pick in picks] for title, picks in reached.groups.items()}
    return Menu(reached.prompt, groups)


async def _view(host: Host, user_id: int, game_id: int) -> SeatView:
    table = await host.read_table(game_id)
    return visible.to_seat(table, rights.player(table, user_id))


async def tap(host: Host, user_id: int, button: Button, chosen: str = "") -> Notice:
    """The panel after a press, or after `chosen` was picked from a list."""
    await turns.advance(host, button.game)
    view = await _view(host, user_id, button.game)
    if view.game.locked:
        return await replies.to_submission(host, Submitted("locked", view))
    path = [token for token in (*button.path.split("_"), chosen) if token]
    stale = bool(path) and button.step != view.step_id
    reached = None if stale else await host.rules_workers.run(_follow, view, path)
    if isinstance(reached, Menu):
        page = button.value if button.action == "menu" else 0
        if path:
            return panel_layout.submenu(view, reached, path, page)
        return panel_layout.main_menu(view, reached, await replies.as_saved(host, view), page)
    if reached is not None:
        result = await submit(
            host, Submission(button.game, user_id, Request((), (("orders", reached),)), button.step)
        )
        view = result.view
        if result.status == "saved":
            return await _with_menu(host, view, await replies.to_submission(host, result))
    return await _with_menu(host, view, await replies.as_saved(host, view, _GONE))


async def keep_open(host: Host, user_id: int, game_id: int, answer: Notice) -> Notice:
    """The answer to the panel's own Undo, Suggest or Ready, with the menu under it."""
    return await _with_menu(host, await _view(host, user_id, game_id), answer)


async def _with_menu(host: Host, view: SeatView, answer: Notice) -> Notice:
    start = None if view.game.locked else await host.rules_workers.run(_follow, view, [])
    return panel_layout.main_menu(view, start, answer) if isinstance(start, Menu) else answer
