"""A game as one web page that needs nothing else. It holds what is public, and no more."""

import base64
import json
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment
from markdown_it import MarkdownIt

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Attachment, Notice
from bot.host.core.views import GameView, StepView
from bot.host.messages import announcements, drawing
from db import steps
from db.steps import Step
from engine.protocol import Draft
from render import reel

_MOST_BOARDS = 100
_BYTES_FOR_BOARDS = 6_000_000  # before base 64; Discord takes 10 MiB
_MARKDOWN = MarkdownIt("zero").enable("emphasis")  # all else stays text


@dataclass(frozen=True)
class _Published:
    """All that is public of one step."""

    seen: StepView
    cause: str
    orders: dict[str, Draft]
    dice_key: str


async def page(host: Host, game_id: int) -> Notice:
    table = await host.read_table(game_id)
    async with host.db.transaction() as tx:
        line = await steps.line(tx, table.step.id)
        keys = {step.id: step.dice_key for step in await steps.of_game(tx, game_id)}
    html = await host.picture_workers.run(_filtered_and_written, visible.game(table), line, keys)
    return Notice(
        f"**Game #{game_id}, turn by turn.** Download it and open it in a browser. It works offline.",
        files=(Attachment(f"game-{game_id}.html", f"A replay of game {game_id}", html),),
    )


def _filtered_and_written(view: GameView, line: list[Step], keys: dict[int, bytes]) -> bytes:
    orders_public = view.over or view.hosted.umpiring.open_book
    published = []
    for step in line:
        orders = json.loads(step.orders) if step.orders and orders_public else {}
        key = keys[step.dice_from or step.previous_id or 0].hex() if step.events else ""
        published.append(_Published(visible.step(view.hosted, step), step.cause, orders, key))
    return _written(view, published)


def _written(view: GameView, line: list[_Published]) -> bytes:
    drawn, frames = {step.seen.id for step in drawing.evenly(line, _MOST_BOARDS)}, []
    for before, step in zip([None, *line], line, strict=False):
        frame: dict[str, object] = {
            "title": "The start" if step.cause == "start" else f"After an umpire's {step.cause}"
        }
        if step.seen.id in drawn:
            board, width = drawing.board(view, step.seen), 1500
            while len(image := reel.still(board, width)) > _BYTES_FOR_BOARDS / len(drawn):
                width = width * 4 // 5
            frame |= {"image": base64.b64encode(image).decode(), "alt": board.alt}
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
            title=f"{view.rules.about.title}: {view.description.name}",
            credit=view.rules.about.credit,
            players=[(side_title(view, seat), seat.name or "no player") for seat in view.seats],
            frames=frames,
            markdown=_MARKDOWN.renderInline,
        )
        .encode()
    )
