"""Any step of a game as one reader saw it: its picture, its film and its account."""

from dataclasses import dataclass
from functools import partial

from bot.host.board.readers import Reader, step_of
from bot.host.board.words import Words
from bot.host.core import visible
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import BoardRef
from bot.host.core.priority import in_background
from bot.host.core.views import StepView
from bot.host.messages import pictures
from db.steps import Step
from engine.pointing import Overlay
from engine.protocol import Draft
from render import surveying
from render.surveying import Survey


@dataclass(frozen=True)
class Account:
    title: str
    score: Words
    story: Words
    details: Words
    board: Words  # all that the picture shows
    overlays: list[Overlay]
    action: list[str]


def action_in(hosted: Hosted, seen: StepView) -> list[str]:
    return hosted.surveyor.action(seen.position, seen.events) if hosted.surveyor else []


def _account(hosted: Hosted, step: Step, before: Step | None, side: str | None, brief: bool) -> Account:
    rules, seen = hosted.rules, visible.step(hosted, step, side)
    title, story, details = "The start", "", ""
    if before and seen.events is not None:
        title = rules.phase(visible.step(hosted, before).position).label
        report = rules.report(seen.position, seen.events)
        story, details = (report.summary, "") if brief else (report.story or report.summary, report.text)
    elif before:
        title = "The umpire's change"
    phase = rules.phase(seen.position)
    return Account(
        title,
        Words(phase.score or phase.standing),
        Words(story),
        Words(details),
        Words(hosted.aids.text_board(seen.position)),
        hosted.pointing.overlays(seen.position),
        action_in(hosted, seen),
    )


async def account(host: Host, reader: Reader, step_id: int) -> Account:
    step = await step_of(host, reader, step_id)
    before = await step_of(host, reader, step.previous_id) if step.previous_id else None
    side = reader.side_at(step)
    return await host.workers.run(
        _account, reader.table.hosted, step, before, side, visible.only_a_summary(reader.table, side)
    )


def drawn(hosted: Hosted, seen: StepView, placing: Draft = ()) -> bytes:
    if hosted.surveyor:
        return surveying.packed(hosted.surveyor.field(seen.position, seen.events, placing))
    return hosted.painter.board(seen.position, seen.events, {}).png


def _field(hosted: Hosted, step: Step, side: str | None, placing: Draft, with_events: bool) -> bytes:
    seen = visible.step(hosted, step, side)
    return drawn(hosted, seen if with_events else StepView(seen.id, seen.position, None), placing)


async def picture(host: Host, reader: Reader, step_id: int, for_orders: bool) -> bytes:
    """For giving orders on, it has the pieces that they place and none of the last turn's arrows."""
    step, hosted = await step_of(host, reader, step_id), reader.table.hosted
    side, placing = reader.side_at(step), Draft()
    if for_orders and reader.playing and hosted.surveyor and step.id == reader.table.step.id:
        view = reader.seat_view()
        placing = hosted.surveyor.placing(view.position, view.orders)
    draw = partial(host.workers.run, _field, hosted, step, side, placing, not for_orders)
    return await host.page_pictures.get(("field", step.id, side, placing, for_orders), draw)


async def film(host: Host, reader: Reader, step_id: int) -> bytes:
    """Empty if nothing moved."""
    step = await step_of(host, reader, step_id)
    side = reader.side_at(step)
    if visible.only_a_summary(reader.table, side):
        return b""

    async def draw() -> bytes:
        with in_background():  # the page shows the board meanwhile, so answers to orders can go first
            reel = await pictures.draw(host, BoardRef(step.id, side, kind="film"))
        return reel.data if reel else b""

    return await host.page_pictures.get(("film", step.id, side), draw)


async def survey(host: Host, reader: Reader) -> Survey | None:
    surveyor = reader.table.hosted.surveyor
    return await host.workers.run(surveyor.survey, reader.table.view(None)) if surveyor else None
