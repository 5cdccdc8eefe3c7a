"""A game as one web page that needs nothing else. It holds what its reader may see, and no more."""

import base64
import json
import tempfile
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import pairwise
from typing import IO

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Attachment, Notice
from bot.host.core.views import GameView, StepView
from bot.host.messages import announcements, drawing, pictures
from db import steps
from db.steps import Step
from engine.protocol import Draft
from engine.text import unescaped
from render.protocol import Still

_MOST_BOARDS, _MOST_LARGE_BOARDS = 56, 24  # so that the longest page takes seconds to draw
_BYTES_FOR_BOARDS = 6_000_000  # before base 64; Discord takes 10 MiB


@dataclass(frozen=True)
class _Published:
    """All that the reader may see of one step."""

    seen: StepView
    cause: str
    orders: dict[str, Draft]
    dice_key: str


async def page(host: Host, game_id: int, user_id: int = 0) -> Notice:
    table = await host.read_table(game_id)
    view, side = visible.game(table), visible.through_fog(table, user_id, table.step.turn)
    about = side, table.step.id, table.game.status, table.game.ending, *(seat.name for seat in view.seats)
    file = await host.replays.get(about, partial(_drawn_to_file, host, view, table.step.id, side))
    file.seek(0)
    html = file.read()
    return Notice(
        f"**Game #{game_id}, turn by turn.** Download it and open it in a browser. It works offline.",
        files=(Attachment(f"game-{game_id}.html", f"A replay of game {game_id}", html),),
    )


async def _drawn_to_file(host: Host, view: GameView, step_id: int, side: str | None) -> IO[bytes]:
    async with host.db.transaction() as tx:
        line = await steps.line(tx, step_id)
        keys = await steps.dice_keys(tx, view.game.id)
    drawn = await host.workers.run(_worth_a_board, view, line)
    shown = [step for step in line if step.id in drawn]
    width = 1500 if len(shown) <= _MOST_LARGE_BOARDS else 1000
    boards = await pictures.stills(host, view, shown, width, _BYTES_FOR_BOARDS // len(shown), side)
    by_step = {step.id: board for step, board in zip(shown, boards, strict=True)}
    html = await host.workers.run(_filtered_and_written, view, line, keys, by_step, side)
    file = tempfile.TemporaryFile()  # noqa: SIM115 - it is closed, and so deleted, when the cache drops it
    file.write(html)
    return file


def _filtered_and_written(
    view: GameView, line: list[Step], keys: dict[int, bytes], boards: dict[int, Still], side: str | None
) -> bytes:
    orders_public = view.over or view.open_book
    published = []
    for step in line:
        orders = json.loads(step.orders) if step.orders and orders_public else {}
        key = keys[step.dice_from or step.previous_id or 0].hex() if step.events else ""
        published.append(_Published(visible.step(view.hosted, step, side), step.cause, orders, key))
    return _written(view, published, boards)


def _worth_a_board(view: GameView, line: list[Step]) -> set[int]:
    """In a long game, only the steps that end a side's turn. Their boards show all of that turn."""
    if len(line) > _MOST_BOARDS:
        phases = [view.rules.phase(visible.step(view.hosted, step).position) for step in line]
        turns = [(phase.turn, phase.acting) for phase in phases]
        ends = [step for step, (was, now) in zip(line[1:-1], pairwise(turns), strict=False) if was != now]
        line = [line[0], *ends, line[-1]]
    return {step.id for step in drawing.evenly(line, _MOST_BOARDS)}


def _written(view: GameView, line: list[_Published], boards: dict[int, Still]) -> bytes:
    # Imported here, so that only a worker holds them in memory.
    from jinja2 import Environment
    from markdown_it import MarkdownIt

    frames = []
    for before, step in zip([None, *line], line, strict=False):
        frame: dict[str, object] = {
            "title": "The start" if step.cause == "start" else f"After an umpire's {step.cause}"
        }
        if board := boards.get(step.seen.id):
            frame |= {"image": base64.b64encode(board.webp).decode(), "alt": board.alt}
        if before and step.cause == "play":
            report = announcements.report(view.rules, before.seen, step.seen)
            frame |= {
                "title": view.rules.phase(before.seen.position).label,
                "report": [line for line in report.split("\n") if not line.startswith("## ")],
                "orders": step.orders,
                "key": step.dice_key,
            }
        frames.append(frame)
    template = (files("bot.host.proof") / "replay_page.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True)
        .from_string(template)
        .render(
            game=view.game,
            title=f"{view.rules.about.title}: {unescaped(view.description.name)}",
            credit=view.rules.about.credit,
            players=[(side_title(view, seat), seat.name or "no player") for seat in view.seats],
            frames=frames,
            markdown=MarkdownIt("zero").enable(["emphasis", "escape"]).renderInline,  # all else stays text
        )
        .encode()
    )
