"""Sending posts by functions, as it was done before `Delivery`."""

from bot.host.core.host import Host
from bot.host.core.notices import BoardRef, Notice
from bot.host.messages import delivery
from bot.host.messages.delivery import Delivery
from bot.host.play import downtime
from db.posts import Post
from render.protocol import Picture
from sealed_orders_compat.notices import as_released
from sealed_orders_compat.pictures import make


def notice_of(post: Post) -> Notice:
    return as_released(delivery.notice_of(post))


async def next_post(host: Host, game_id: int) -> Post | None:
    outgoing = await delivery.next_for(host, game_id)
    return outgoing.post if outgoing else None


async def last_message(host: Host, post: Post) -> int:
    return await Delivery(host, post).last_message()


async def about_to_send(host: Host, post: Post) -> None:
    await Delivery(host, post).about_to_send()


async def page_sent(host: Host, post: Post, last: bool) -> None:
    await Delivery(host, post).page_sent(last)


async def try_later(host: Host, post: Post, at_least: float = 0) -> None:
    await Delivery(host, post).try_later(at_least)


async def put_off(host: Host, post: Post, seconds: float) -> None:
    await Delivery(host, post).put_off(seconds)


async def drop(host: Host, post: Post) -> None:
    await Delivery(host, post).drop()


async def dms_closed(host: Host, post: Post) -> None:
    await Delivery(host, post).dms_closed()


async def delivered_late(host: Host, post: Post) -> None:
    await downtime.delivered_late(host, Delivery(host, post))


async def draw(host: Host, board: BoardRef) -> Picture:
    picture = await make(host, board)
    assert picture
    return picture
