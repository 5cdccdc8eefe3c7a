"""Drawing, as it was when it took a whole table and gave a `Picture` of any format."""

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import BoardRef
from bot.host.core.table import Table
from bot.host.messages import drawing, pictures
from db.steps import Step
from render.protocol import Picture


async def make(host: Host, ref: BoardRef) -> Picture | None:
    drawn = await pictures.draw(host, ref)
    return Picture(drawn.data, drawn.about, drawn.name) if drawn else None


def board_at(table: Table, step: Step, side: str | None = None, place: str = "") -> Picture:
    return drawing.board(visible.game(table), visible.step(table.hosted, step, side), place)


def of_result(table: Table, step_id: int) -> tuple[BoardRef, ...]:
    return (BoardRef(step_id, kind="film"), BoardRef(step_id, kind="close-up")) if table.hosted.studio else ()
