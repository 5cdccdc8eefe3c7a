"""A game's menus as plain data. The page keeps only the path of choices that it has made."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from bot.host.board.words import Words
from bot.host.core.views import SeatView
from bot.host.play import team_orders
from engine.aids import Menu, Shade, follow


class Option(Struct, omit_defaults=True):
    label: str
    token: str
    about: str = ""
    at: tuple[str, ...] = ()
    shade: Shade = ""
    chosen: bool = False
    opens: bool = False  # it leads to another menu, and gives no order


@dataclass(frozen=True)
class ShownMenu:
    path: tuple[str, ...]
    prompt: Words
    groups: dict[str, list[Option]]
    held: tuple[str, ...]


def first_menu(view: SeatView) -> Menu:
    return team_orders.own_choices(view, view.hosted.pointing.menu(view.position, view.orders))


def shown(first: Menu, path: Sequence[str]) -> ShownMenu:
    """The menu at this path, or the first if it is no longer there."""
    menu = follow(first, path)
    if not isinstance(menu, Menu):
        menu, path = first, ()
    groups = {
        title: [
            Option(pick.label, pick.token, pick.about, pick.at, pick.shade, pick.chosen, callable(pick.then))
            for pick in picks
        ]
        for title, picks in menu.groups.items()
        if picks
    }
    return ShownMenu(tuple(path), Words(menu.prompt), groups, menu.held)


def order_at(first: Menu, path: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The order at this path, if there is one, and the path of the menu to open after it."""
    end: Menu | str | None = first
    after: tuple[str, ...] = ()
    for depth, token in enumerate(path):
        if not isinstance(end, Menu):
            return "", ()
        if end.stays:
            after = tuple(path[:depth])
        end = follow(end, [token])
    return (end, after) if isinstance(end, str) else ("", ())
