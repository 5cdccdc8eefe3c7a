"""A game's menu as rows of buttons and lists."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import ceil

from msgspec import structs

from bot.host.core.notices import Button, game_button
from bot.host.core.views import SeatView
from engine.aids import Menu, Pick

Rows = list[list[Button]]

_ROWS, _ROWS_WITH_GRID = 6, 8  # of choices on a page. Turning one would cost a grid the touch that it saves.
_IN_ROW, _IN_LIST = 5, 25
_MOST_BUTTONS, _SHORT = 10, 26  # a group with more picks, or longer labels, is a list
_LONGEST_PATH = 62  # what a custom id has room for


def in_rows(buttons: Sequence[Button]) -> Rows:
    return [list(buttons[start : start + _IN_ROW]) for start in range(0, len(buttons), _IN_ROW)]


def components(rows: Rows) -> int:
    return sum(1 + len(row) for row in rows)


def numbered(rows: Rows) -> tuple[Button, ...]:
    return tuple(structs.replace(button, row=number) for number, row in enumerate(rows) for button in row)


def leading_to(view: SeatView, label: str, path: Sequence[str], page: int = 0) -> Button:
    return structs.replace(game_button(view.game, label, "menu", page), path="_".join(path))


def page_of(
    view: SeatView,
    menu: Menu,
    path: Sequence[str],
    page: int,
    controls: list[Button],
    room: int,
    as_lists: Collection[str] = (),
) -> Rows:
    """As much of a menu as fits in so many components, above its controls. `as_lists` names groups."""
    rows = list(_rows(view, menu, path, as_lists))
    room -= components(in_rows(controls))
    most_rows = _ROWS_WITH_GRID if menu.spread else _ROWS
    if len(rows) > most_rows or components(rows) > room:
        room -= 2  # for a way to the next page
    pages: list[Rows] = [[]]
    for row in rows:
        if len(pages[-1]) == most_rows or components([*pages[-1], row]) > room:
            pages.append([])
        pages[-1].append(row)
    page %= len(pages)
    if len(pages) > 1:
        controls = [*controls, leading_to(view, f"More ({page + 1} of {len(pages)}) ▶", path, page + 1)]
    return [*pages[page], *in_rows(controls)]


def ever_shorter(
    view: SeatView, menu: Menu, path: Sequence[str], page: int, controls: list[Button], room: int
) -> Iterator[Rows]:
    """The page, then with its controls in its last row, and then with its wordiest buttons folded into lists."""
    yield page_of(view, menu, path, page, controls, room)
    wordiest = sorted(
        menu.groups,
        key=lambda title: (title in menu.spread, -sum(len(pick.label) for pick in menu.groups[title])),
    )
    for count in range(len(wordiest) + 1):
        rows = page_of(view, menu, path, page, controls, room, wordiest[:count])
        last = [button for row in rows[-2:] for button in row]
        shares = len(last) <= _IN_ROW and not any(button.options for button in last)
        yield [*rows[:-2], last] if shares else rows


def _rows(
    view: SeatView, menu: Menu, path: Sequence[str], as_lists: Collection[str]
) -> Iterator[list[Button]]:
    lists_so_far = 0  # each list needs an id of its own
    for title, picks in menu.groups.items():
        picks = [pick for pick in picks if len("_".join([*path, pick.token])) <= _LONGEST_PATH]
        are_short = all(len(pick.label) <= _SHORT and not pick.about for pick in picks)
        are_few = len(picks) <= (_IN_LIST if title in menu.spread else _MOST_BUTTONS)
        if not picks or (are_few and are_short and title not in as_lists):
            yield from in_rows([leading_to(view, pick.label, [*path, pick.token]) for pick in picks])
            continue
        parts = _even_parts(picks)
        for number, part in enumerate(parts, 1):
            label = f"{title} ({number} of {len(parts)})…" if parts[1:] else f"{title}…"
            lists_so_far += 1
            yield [
                structs.replace(
                    game_button(view.game, label, "pick", lists_so_far),
                    path="_".join(path),
                    options=tuple((pick.label, pick.token) for pick in part),
                    details=tuple(pick.about for pick in part),
                )
            ]


def _even_parts(picks: list[Pick]) -> list[list[Pick]]:
    count = ceil(len(picks) / _IN_LIST)
    cuts = [number * len(picks) // count for number in range(count + 1)]
    return [picks[start:end] for start, end in pairwise(cuts)]
