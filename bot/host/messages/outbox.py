"""Queueing posts inside the transaction that they announce. `delivery` hands them to a front."""

from msgspec import structs

from bot.host.core import visible
from bot.host.core.blocks import Note
from bot.host.core.host import Host
from bot.host.core.notices import CardTag, Notice, game_button, mark
from bot.host.core.table import Table, to_json
from bot.host.messages import announcements
from db import community, people, posts, servers
from db.database import Transaction
from db.games import Seat

NO_GAME = 0  # stands for the game of a post that has none


async def to_thread(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    if not table.private:
        await posts.add(tx, table.game.id, "thread", None, to_json(notice), host.now())
    if notice.board or (table.over and not notice.extras):
        details = [button for button in notice.buttons if button.action in ("orders", "dice", "film")]
        copy = Notice.of(
            *notice.content,
            Note(f"Game #{table.game.id}, which you follow"),
            buttons=(*details, game_button(table.game, "Unfollow", "follow")),
            board=notice.board,
        )
        for user_id in await community.followers(tx, table.game.id):
            quiet = (await people.preferences(tx, user_id)).quiet
            await to_user(host, tx, table, user_id, structs.replace(copy, silent=bool(quiet)))


async def to_seat(host: Host, tx: Transaction, seat: Seat, notice: Notice) -> None:
    if seat.quiet and not notice.urgent:
        notice = structs.replace(notice, silent=True)
    if seat.user_id and seat.joined and not seat.computer:
        await posts.add(tx, seat.game_id, "seat", seat.id, to_json(notice), host.now())


async def refresh_turn_card(host: Host, tx: Transaction, table: Table, seat: Seat) -> None:
    """For a player whose orders have been changed somewhere else. The card is made when it is sent."""
    tag = CardTag(table.game.id, table.step.id, Notice(""), in_place=True)
    await to_seat(host, tx, seat, Notice(f"Your orders in game #{table.game.id} have changed.", card=tag))


async def to_user(host: Host, tx: Transaction, table: Table, user_id: int | None, notice: Notice) -> None:
    """A DM to someone who holds no seat."""
    if user_id and user_id > 0:
        await posts.add(tx, table.game.id, "user", None, to_json(notice), host.now(), user_id)


async def to_umpire(host: Host, tx: Transaction, table: Table, notice: Notice) -> None:
    """To the game's umpire, or else whoever set the server up. They may be playing, so it holds no secret."""
    umpire = await people.umpire_of(tx, table.game.id)
    if umpire and await people.is_stranger(tx, umpire.user_id):
        call = Notice(f"{mark('call', table.game.id)} {notice.text}", notice.buttons)
        await to_thread(host, tx, table, call)
        return
    user_id = umpire.user_id if umpire else (await servers.get(tx, table.game.guild_id)).contact_id
    await to_user(host, tx, table, user_id, notice)


async def to_channel(host: Host, tx: Transaction, channel_id: int, notice: Notice) -> None:
    if channel_id:
        await posts.add(tx, NO_GAME, "channel", None, to_json(notice), host.now(), channel_id)


async def to_person(host: Host, tx: Transaction, user_id: int, notice: Notice) -> None:
    """A DM that is about no one game."""
    await posts.add(tx, NO_GAME, "user", None, to_json(notice), host.now(), user_id)


async def update_card(host: Host, tx: Transaction, table: Table) -> None:
    if not table.private:
        view = visible.game(table) if table.game.halted else visible.to_anyone(table)
        await posts.add(tx, table.game.id, "card", None, to_json(announcements.card(view)), host.now())


async def post_whole_game_film(host: Host, tx: Transaction, table: Table) -> None:
    if table.game.status == "finished" and (notice := announcements.whole_game_film(visible.turn(table))):
        await to_thread(host, tx, table, notice)
