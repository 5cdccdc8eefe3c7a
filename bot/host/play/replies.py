"""Answering a player about their orders. The rules are asked in a worker, with the game unlocked."""

from dataclasses import replace

from msgspec import structs

from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import BoardRef, Notice, lines
from bot.host.core.views import SeatView
from bot.host.core.workers import Workers
from bot.host.messages import answers, briefings
from bot.host.play.submit import Submitted


async def to_submission(host: Host, result: Submitted, note: str = "") -> Notice:
    view = await _reviewed(host, result.view)
    note = lines(*answers.asides(result.replies, result.chat), note, result.why_not_ready)
    if result.status != "saved" or view.game.locked:
        return briefings.confirmation(view, result.answers, note, result.receipt)
    expected = await forecast(view, host.rules_workers)
    answer = briefings.confirmation(view, result.answers, note, result.receipt, expected)
    answer = structs.replace(
        answer, buttons=(*answers.option_buttons(view, result.questions), *answer.buttons)
    )
    drafts_ahead = view.hosted.aids.for_this_step(view.position, view.orders) != view.orders
    if not (result.changed and view.hosted.studio and (view.to_move or drafts_ahead)):
        return answer
    return structs.replace(
        answer, board=BoardRef(view.step_id, view.reader.side, kind="preview", draft=view.orders)
    )


async def as_saved(host: Host, view: SeatView, note: str = "") -> Notice:
    """The orders as they stand, with their forecast."""
    view = await _reviewed(host, view)
    return briefings.confirmation(view, note=note, forecast=await forecast(view, host.rules_workers))


async def briefing(host: Host, view: SeatView) -> Notice:
    """For a player who asks where things stand."""
    view = await _reviewed(host, view)
    known = await host.rules_workers.run(view.rules.briefing, view.position)
    return briefings.prompt(replace(view, known_briefing=known), by_dm=False)


async def _reviewed(host: Host, view: SeatView) -> SeatView:
    if view.known_review:
        return view
    return replace(
        view, known_review=await host.rules_workers.run(view.rules.review, view.position, view.orders)
    )


async def forecast(view: SeatView, workers: Workers) -> str:
    """Left out when it would keep the answer waiting."""
    if workers.behind or not (view.orders and view.to_move):
        return ""
    try:
        return await workers.run(view.hosted.aids.forecast, view.position, view.orders)
    except Exception as error:  # the orders are saved, and the player must hear so
        log_failure("forecasting orders", error)
        return ""
