"""Answering a player about their orders. The rules are asked in a worker, with the game unlocked."""

from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines
from bot.host.core.views import SeatView
from bot.host.messages import answers, briefings
from bot.host.messages.turn_card import Occasion
from bot.host.play import cards, turns
from bot.host.play.submit import Submitted


async def to_submission(host: Host, result: Submitted, note: str = "") -> Notice:
    occasion = Occasion(
        result.answers,
        answers.asides(result.replies, result.chat),
        result.questions,
        lines(note, result.why_not_ready),
        changed=result.status == "saved",
    )
    return await cards.card(host, result.view, occasion)


async def overtaken(host: Host, answer: Notice) -> bool:
    """Whether an answer need not be shown, since its step is over and the next card is on its way."""
    if not (answer.card and answer.card.fleeting and answer.card.changed):
        return False
    await turns.advance(host, answer.card.game)
    return (await host.read_table(answer.card.game)).game.step_id != answer.card.step


async def after_a_wait(host: Host, user_id: int, card: Notice) -> Notice | None:
    """The card as things now stand, or None if its step is over and so another has come."""
    assert card.card
    table = await host.read_table(card.card.game)
    seat = table.seat_of(user_id)
    if not seat or table.over or table.step.id != card.card.step:
        return None
    return await cards.up_to_date(host, seat, card)


def _briefing(view: SeatView) -> Notice:
    forecast = view.hosted.aids.forecast(view.position, view.orders) if view.orders and view.to_move else ""
    return briefings.briefing(view, forecast)


async def briefing(host: Host, view: SeatView) -> Notice:
    return await host.workers.run(_briefing, await cards.with_last_step(host, view))
