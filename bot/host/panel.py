"""Ordering by tapping. Each button carries the choices made so far, so the panel keeps no state."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from bot.host import briefings, orders, turns
from bot.host.community import teams
from bot.host.host import Host
from bot.host.keywords import Request
from bot.host.notices import Button, Notice, lines, paragraphs
from bot.host.table import Table
from db.games import Seat
from engine.aids import Menu, Pick, follow

OWN = "panel"  # the `kind` of an ordinary button that is part of a panel
_ROWS = 4  # of choices; Discord has five, and the last is for getting about
_IN_ROW, _IN_LIST, _SHORT = 5, 25, 22
_LONGEST_PATH = 62  # what a custom id has room for
_MOST_TEXT = 1700


def _reach(table: Table, seat: Seat, path: list[str]) -> Menu | str | None:
    """Where a path leads. A menu comes without the ways on from it, which could not be sent from a worker."""
    start = teams.own_choices(table, seat, table.hosted.aids.menu(table.view(seat.side), table.lines(seat)))
    if not isinstance(reached := follow(start, path), Menu):
        return reached
    groups = {title: [replace(pick, then="") for pick in picks] for title, picks in reached.groups.items()}
    return Menu(reached.prompt, groups)


async def tap(host: Host, user_id: int, button: Button, chosen: str = "") -> Notice:
    """The panel after a press, or after `chosen` was picked from a list."""
    await turns.advance(host, button.game)
    path = [token for token in (*button.kind.split("_"), chosen) if token]
    table = await host.look_at(button.game)
    seat = table.player(user_id)
    if table.game.locked:
        return briefings.receipt(table, seat)
    stale = bool(path) and button.step != table.step.id
    reached = None if stale else await host.clerks.run(_reach, table, seat, path)
    if isinstance(reached, Menu):
        answer = None if path else await _as_saved(host, table, seat)
        return _shown(table, seat, reached, path, button.value if button.action == "menu" else 0, answer)
    answering: Callable[[], Awaitable[Notice]]
    async with host.table(button.game) as table:  # the menu was walked with the game unlocked
        seat = table.player(user_id)
        if reached is None or table.step.id != button.step or table.game.locked:
            answering = partial(
                _as_saved, host, table, seat, "That choice is no longer on offer, so I have changed nothing."
            )
        else:
            answering = await orders.save(host, table, seat, Request((), (("orders", reached),)))
    return await _around(host, table, seat, await answering())


async def _as_saved(host: Host, table: Table, seat: Seat, note: str = "") -> Notice:
    await host.study(table, seat)
    return briefings.receipt(table, seat, note=note, forecast=await orders.forecast(table, seat, host.clerks))


async def _around(host: Host, table: Table, seat: Seat, answer: Notice) -> Notice:
    start = None if table.game.locked else await host.clerks.run(_reach, table, seat, [])
    return _shown(table, seat, start, [], 0, answer) if isinstance(start, Menu) else answer


async def keep_open(host: Host, user_id: int, game_id: int, answer: Notice) -> Notice:
    """The answer to the panel's own Undo, Suggest or Ready, with the menu under it."""
    table = await host.look_at(game_id)
    return await _around(host, table, table.player(user_id), answer)


def _rows(table: Table, menu: Menu, path: list[str]) -> Iterator[list[Button]]:
    def button(pick: Pick) -> Button:
        return structs.replace(table.button(pick.label, "menu"), kind="_".join([*path, pick.token]))

    count = 0
    for title, picks in menu.groups.items():
        picks = [pick for pick in picks if len("_".join([*path, pick.token])) <= _LONGEST_PATH]
        if picks and len(picks) <= _IN_ROW and all(len(pick.label) <= _SHORT for pick in picks):
            yield [button(pick) for pick in picks]
            continue
        lists = -(-len(picks) // _IN_LIST)
        for part in (picks[n * len(picks) // lists : (n + 1) * len(picks) // lists] for n in range(lists)):
            first, last = (pick.label.partition(" (")[0] for pick in (part[0], part[-1]))
            count += 1
            listing = table.button(f"{title}: {first} to {last}" if lists > 1 else title, "pick", count)
            yield [
                structs.replace(listing, kind="_".join(path), options=tuple((p.label, p.token) for p in part))
            ]


def _shown(
    table: Table, seat: Seat, menu: Menu, path: list[str], page: int, answer: Notice | None = None
) -> Notice:
    rows = list(_rows(table, menu, path))
    pages = max(1, -(-len(rows) // _ROWS))
    page %= pages
    shown = rows[page * _ROWS : (page + 1) * _ROWS]
    if path:
        back = structs.replace(table.button("◀ Back", "menu"), kind="_".join(path[:-1]))
        last = [back, *([table.button("Main Menu", "menu")] if len(path) > 1 else [])]
        text = f"**Game #{table.game.id} · {table.phase.label}**"
    else:
        answer = answer or briefings.receipt(table, seat)
        last, text = (
            [
                structs.replace(button, kind=OWN if button.action != "write" else "")
                for button in answer.buttons
                if button.action != "panel"
            ][-_IN_ROW + (pages > 1) :],
            answer.text,
        )
    if pages > 1:
        last.append(
            structs.replace(
                table.button(f"More ({page + 1} of {pages}) ▶", "menu", page + 1), kind="_".join(path)
            )
        )
    buttons = tuple(structs.replace(button, row=n) for n, row in enumerate([*shown, last]) for button in row)
    return Notice(
        paragraphs(_within_a_message(text), f"👉 {menu.prompt}"), buttons, answer.board if answer else None
    )


def _within_a_message(text: str) -> str:
    """The panel is one message, so a long draft loses its earliest lines of small print."""
    kept, cut = text.split("\n"), False
    while len("\n".join(kept)) > _MOST_TEXT:
        cut = True
        kept.pop(next((n for n, line in enumerate(kept) if line.startswith("-# ")), len(kept) // 2))
    return lines("\n".join(kept), "-# Some lines are left out. `/game status` shows them all." if cut else "")
