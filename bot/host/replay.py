"""A game as one web page that needs nothing else. It holds what is public, and no more."""

import base64
import json
import re
from importlib.resources import files

from jinja2 import Environment
from markupsafe import Markup, escape

from bot.host import announcements, pictures
from bot.host.host import Host
from bot.host.notices import Attachment, Notice
from bot.host.table import Table
from db import steps
from db.steps import Step
from render import reel

_MOST_BOARDS = 100
_BYTES_FOR_BOARDS = 6_000_000  # before base 64; Discord takes 10 MiB
_MARKDOWN = (
    (r"\*\*(.+?)\*\*", r"<b>\1</b>"),
    (r"\*(.+?)\*", r"<i>\1</i>"),
    (r"(?m)^-# (.*)", r"<small>\1</small>"),
    (r"(?m)^## .*\n", ""),
)


def _as_html(text: str) -> Markup:
    html = str(escape(text))
    for pattern, tags in _MARKDOWN:
        html = re.sub(pattern, tags, html)
    return Markup(html)


def _written(table: Table, line: list[Step], keys: dict[int, bytes]) -> bytes:
    drawn, frames = {step.id for step in pictures.evenly(line, _MOST_BOARDS)}, []
    public = table.over or table.hosted.umpiring.open_book
    for before, step in zip([None, *line], line, strict=False):
        frame: dict[str, object] = {
            "title": "The start" if step.cause == "start" else f"After an umpire's {step.cause}"
        }
        if step.id in drawn:
            board, width = pictures.board_at(table, step), 1500
            while len(image := reel.still(board, width)) > _BYTES_FOR_BOARDS / len(drawn):
                width = width * 4 // 5
            frame |= {"image": base64.b64encode(image).decode(), "alt": board.alt}
        if before and step.events:
            frame |= {
                "title": table.phase_at(before).label,
                "report": _as_html(announcements.told(table, before, step)),
                "orders": json.loads(step.orders or "{}") if public else {},
                "key": keys[step.dice_from or before.id].hex(),
            }
        frames.append(frame)
    template = Environment(autoescape=True).from_string(
        (files("bot.host") / "replay.html").read_text(encoding="utf-8")
    )
    return template.render(
        game=table.game,
        title=f"{table.rules.about.title}: {table.billing.name}",
        credit=table.rules.about.credit,
        players=[(table.title_of(seat), seat.name or "no player") for seat in table.seats],
        frames=frames,
    ).encode()


async def page(host: Host, game_id: int) -> Notice:
    table = await host.look_at(game_id)
    async with host.db.transaction() as tx:
        line = await steps.line(tx, table.step.id)
        keys = {step.id: step.dice_key for step in await steps.of_game(tx, game_id)}
    html = await host.illustrators.run(_written, table, line, keys)
    return Notice(
        f"**Game #{game_id}, turn by turn.** Download it and open it in a browser. It works offline.",
        files=(Attachment(f"game-{game_id}.html", f"A replay of game {game_id}", html),),
    )
