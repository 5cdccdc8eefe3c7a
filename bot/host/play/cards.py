"""Making a player's card: asking the rules for its parts, and posting it."""

from dataclasses import replace

from msgspec import structs

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import Notice
from bot.host.core.table import Table
from bot.host.core.views import SeatView
from bot.host.messages import briefings, outbox, turn_card
from bot.host.messages.turn_card import Occasion, Parts
from bot.host.play import team_orders
from db import games, steps
from db.database import Transaction
from db.games import Seat
from engine.aids import Menu


def first_menu(view: SeatView) -> Menu:
    return team_orders.own_choices(view, view.hosted.aids.menu(view.position, view.orders))


def without_ways_on(menu: Menu) -> Menu:
    """Those are functions, which could not be sent from a worker."""
    groups = {title: [replace(pick, then="") for pick in picks] for title, picks in menu.groups.items()}
    return replace(menu, groups=groups, unlisted=())


def parts_of(view: SeatView, with_outlook: bool = True) -> Parts:
    aids, hint = view.hosted.aids, ""
    if view.to_move and not (view.orders or view.terms.tutorial):
        hint = view.briefing.text if view.briefing.hint is None else view.briefing.hint
    teaching = view.terms.tutorial and view.acts and not view.is_ready
    return Parts(
        view.review,
        without_ways_on(first_menu(view)),
        hint,
        "" if view.events is None else aids.news(view.before, view.events, view.position),
        _outlook(view) if with_outlook and view.orders and view.to_move else "",
        briefings.lesson_for(view) if teaching else None,
    )


def _outlook(view: SeatView) -> str:
    aids = view.hosted.aids
    try:
        return (aids.forecast if view.reader.full_text else aids.outlook)(view.position, view.orders)
    except Exception as error:  # the orders are saved, and the player must hear so
        log_failure("forecasting orders", error)
        return ""


async def with_last_step(host: Host, view: SeatView) -> SeatView:
    async with host.db.snapshot() as tx:
        step = await steps.get(tx, view.step_id)
        previous = await steps.get(tx, step.previous_id or 0) if step and step.events else None
    return (
        replace(view, before=visible.step(view.hosted, previous, view.reader.side).position)
        if previous
        else view
    )


async def card(host: Host, view: SeatView, occasion: Occasion | None = None) -> Notice:
    """The card as things stand. Its forecast is left out when that would keep it waiting."""
    view = await with_last_step(host, view)
    if view.game.locked:  # nothing can be ordered, and the result should not wait
        parts = Parts(view.review, Menu("", {}))
    else:
        parts = await host.workers.run(parts_of, view, not host.workers.behind)
    return turn_card.card(view, parts, replace(occasion or Occasion(), web_board=bool(host.public_url)))


async def post(
    host: Host,
    tx: Transaction,
    table: Table,
    seat: Seat,
    note: str = "",
    parts: Parts | None = None,
    silent: bool = False,
    in_place: bool = False,
) -> None:
    if not seat.user_id or seat.computer:
        return
    view = visible.to_seat(table, seat)
    several = len(await games.running_for(tx, seat.user_id)) > 1
    occasion = Occasion(note=note, opening=True, several=several, web_board=bool(host.public_url))
    notice = turn_card.card(view, parts or parts_of(view), occasion)
    assert notice.card
    tag = structs.replace(notice.card, in_place=in_place, fleeting=False)
    await outbox.to_seat(host, tx, seat, structs.replace(notice, silent=silent, card=tag))


async def up_to_date(host: Host, seat: Seat, posted: Notice) -> Notice:
    """A posted card, made again if the orders have changed while it waited."""
    tag, table = posted.card, await host.read_table(seat.game_id)
    if not tag or table.game.status != "playing" or tag.step != table.step.id:
        return posted
    view = visible.to_seat(table, seat)
    if tag.showing == turn_card.showing(view):
        return posted
    return structs.replace(await card(host, view, Occasion(note=tag.note)), silent=posted.silent)


async def changed_elsewhere(host: Host, user_id: int, game_id: int) -> None:
    """The card in a player's DMs must not go on showing orders that they have changed in the server."""
    table = await host.read_table(game_id)
    if seat := table.seat_of(user_id):
        async with host.db.transaction() as tx:
            await outbox.refresh_turn_card(host, tx, table, seat)
