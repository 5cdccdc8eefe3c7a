"""Who may start a game or take a seat."""

from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, mark
from bot.host.core.people import Person, Place
from bot.host.core.rights import no_such_game
from bot.host.core.table import Table
from db import games, people
from db.database import Transaction
from db.games import Seat
from db.servers import Server

MOST_GAMES_EACH = 50
MOST_GAMES_IN_SERVER = 500


def is_umpire(server: Server, person: Person) -> bool:
    return person.manager or server.umpire_role in person.roles


def to_umpire(server: Server, member: Person) -> None:
    if not is_umpire(server, member):
        raise Refused("That member is not an umpire here. `/umpire setup` picks the role that umpires have.")


async def _to_play(tx: Transaction, guild_id: int, person: Person, asking: bool = True) -> None:
    who = "You are" if asking else "That member is"
    if await people.barred(tx, guild_id, person.id):
        raise Refused(f"{who} barred from new games on this server. An umpire can lift that.")
    if await games.count_joined(tx, person.id) >= MOST_GAMES_EACH:
        raise Refused(f"{who} in {MOST_GAMES_EACH} open games, which is the limit. One must end first.")


async def to_create(tx: Transaction, server: Server, creator: Person, opponent: Person | None) -> None:
    role = server.creator_role
    if role and role not in creator.roles and not is_umpire(server, creator):
        raise Refused(f"On this server only {mark('role', role)} can start games. You can still join one.")
    await _to_play(tx, server.guild_id, creator)
    if await games.count_open(tx, server.guild_id) >= MOST_GAMES_IN_SERVER:
        raise Refused(
            f"This server has {MOST_GAMES_IN_SERVER} open games, which is the limit. One must end first."
        )
    if opponent and await people.blocks(tx, creator.id, opponent.id):
        raise Refused("You have blocked that member. `/game unblock` undoes that.")
    if opponent and (
        await people.blocks(tx, opponent.id, creator.id)
        or await people.barred(tx, server.guild_id, opponent.id)
    ):
        raise Refused("That member can't be challenged. Name someone else, or leave the opponent out.")


async def to_seat(
    tx: Transaction, table: Table, person: Person, place: Place | None, seat: Seat, asking: bool = True
) -> None:
    """Nobody takes a seat who has seen another side's secrets. `asking` is False if an umpire names them."""
    game, who = table.game, "You" if asking else "That member"
    own = table.seat_of(person.id)
    if place and place.guild_id != game.guild_id and not own:
        raise no_such_game(game.id)
    if own and own.joined:
        if own.id == seat.id:
            return
        raise Refused(f"{who} can't hold two seats in game #{game.id}.")
    for insider in await people.insiders(tx, game.id):
        if (
            asking
            and not table.clock.caretaken.get(seat.id)
            and (insider.user_id, insider.role) == (person.id, seat.side)
        ):
            raise Refused(
                f"You were replaced in game #{game.id}, so only an umpire can give you the seat again."
            )
        if insider.user_id == person.id and insider.role != seat.side:
            why = (
                "its umpire"
                if insider.role == people.UMPIRE
                else "someone who has seen another side's secrets"
            )
            raise Refused(f"{who} can't take that seat: game #{game.id} is closed to {why}.")
    await _to_play(tx, game.guild_id, person, asking)
    for other in table.seats:
        if other.id != seat.id and other.user_id and await people.blocks(tx, other.user_id, person.id):
            raise Refused(f"{who} can't take a seat in game #{game.id}. Other games are in `/game list`.")


async def block(host: Host, user_id: int, other_id: int, on: bool) -> Notice:
    if user_id == other_id:
        raise Refused("Name someone other than yourself.")
    async with host.db.transaction() as tx:
        await people.set_blocked(tx, user_id, other_id, on)
    if on:
        return Notice(
            "Blocked: they can't challenge you or join your games. I won't tell them. `/game unblock` undoes it."
        )
    return Notice("They can challenge you and join your games.")
