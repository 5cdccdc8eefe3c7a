"""A game's menu as one message of buttons and lists."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from msgspec import structs

from bot.host.core.notices import Button, Notice, game_button, lines, paragraphs
from bot.host.core.views import SeatView
from engine.aids import Menu, Pick

_ROWS = 4  # of choices; Discord has five, and the last is for getting about
_IN_ROW, _IN_LIST, _SHORT = 5, 25, 22
_LONGEST_PATH = 62  # what a custom id has room for
_MOST_TEXT = 1700


def main_menu(view: SeatView, menu: Menu, answer: Notice, page: int = 0) -> Notice:
    """The first menu, under an answer about the saved orders and above that answer's buttons."""
    controls = [
        structs.replace(button, in_panel=button.action != "write")  # a form cannot change the panel
        for button in answer.buttons
        if button.action != "panel"
    ]
    return Notice(_text(answer.text, menu), _buttons(view, menu, [], page, controls), answer.board)


def submenu(view: SeatView, menu: Menu, path: list[str], page: int = 0) -> Notice:
    controls = [_leading_to(view, "◀ Back", path[:-1])]
    if len(path) > 1:
        controls.append(_leading_to(view, "Main Menu", []))
    heading = f"**Game #{view.game.id} · {view.phase.label}**"
    return Notice(_text(heading, menu), _buttons(view, menu, path, page, controls))


def _leading_to(view: SeatView, label: str, path: list[str], page: int = 0) -> Button:
    return structs.replace(game_button(view.game, label, "menu", page), path="_".join(path))


def _buttons(
    view: SeatView, menu: Menu, path: list[str], page: int, controls: list[Button]
) -> tuple[Button, ...]:
    rows = list(_rows(view, menu, path))
    pages = max(1, ceil(len(rows) / _ROWS))
    page %= pages
    if pages > 1:
        controls = [*controls, _leading_to(view, f"More ({page + 1} of {pages}) ▶", path, page + 1)]
    shown = [*rows[page * _ROWS : (page + 1) * _ROWS], controls[-_IN_ROW:]]
    return tuple(structs.replace(button, row=number) for number, row in enumerate(shown) for button in row)


def _rows(view: SeatView, menu: Menu, path: list[str]) -> Iterator[list[Button]]:
    lists_so_far = 0  # each list needs an id of its own
    for title, picks in menu.groups.items():
        picks = [pick for pick in picks if len("_".join([*path, pick.token])) <= _LONGEST_PATH]
        if not picks:
            continue
        if len(picks) <= _IN_ROW and all(len(pick.label) <= _SHORT for pick in picks):
            yield [_leading_to(view, pick.label, [*path, pick.token]) for pick in picks]
            continue
        parts = _even_parts(picks)
        for part in parts:
            first, last = (pick.label.partition(" (")[0] for pick in (part[0], part[-1]))
            label = f"{title}: {first} to {last}" if len(parts) > 1 else title
            lists_so_far += 1
            listing = game_button(view.game, label, "pick", lists_so_far)
            options = tuple((pick.label, pick.token) for pick in part)
            yield [structs.replace(listing, path="_".join(path), options=options)]


def _even_parts(picks: list[Pick]) -> list[list[Pick]]:
    count = ceil(len(picks) / _IN_LIST)
    cuts = [number * len(picks) // count for number in range(count + 1)]
    return [picks[start:end] for start, end in pairwise(cuts)]


def _text(text: str, menu: Menu) -> str:
    """The panel is one message, so a long draft loses its earliest lines of small print."""
    kept, note = text.split("\n"), ""
    while len("\n".join(kept)) > _MOST_TEXT:
        note = "-# Some lines are left out. `/game status` shows them all."
        kept.pop(next((n for n, line in enumerate(kept) if line.startswith("-# ")), len(kept) // 2))
    return paragraphs(lines("\n".join(kept), note), f"👉 {menu.prompt}")
