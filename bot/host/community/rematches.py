"""Playing a finished game again."""

from dataclasses import replace

from msgspec import structs

from bot.host.core import admission
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, link_to
from bot.host.core.people import Person, Place
from bot.host.messages import outbox
from bot.host.play import turns
from bot.host.seating import lobby
from db import community, servers


async def rematch(host: Host, person: Person, game_id: int) -> Notice:
    """The same game with the sides swapped. Whoever asks after the first joins it."""
    async with host.lock_table(game_id) as old:
        if not (old.over and old.open_step and old.seat_of(person.id)) or old.private:
            raise Refused("A rematch is for the players of a server's game that has ended.")
        async with host.db.transaction() as tx:
            if not (next_id := await community.rematch_of(tx, game_id)):
                server = await servers.get(tx, old.game.guild_id)
                players = {
                    seat.id: Person(seat.user_id, seat.name or "") for seat in old.seats if seat.user_id
                }
                for other in players.values():
                    await admission.to_create(
                        tx,
                        replace(server, creator_role=None),
                        person,
                        other if other.id != person.id else None,
                    )
                seating: lobby.Seating = []
                for side, captain in zip(old.rules.about.sides, reversed(old.captains), strict=True):
                    team = [players.get(seat.id) for seat in old.team(captain)]
                    seating += [
                        (side.key, each, bool(each and (each.id == person.id or each.id < 0)))
                        for each in team
                    ]
                terms = structs.replace(old.terms, commands={}, umpired=False)
                place = Place(server.guild_id, server.channel_id or old.game.channel_id)
                table = await lobby.add_game(host, tx, old.rules, old.settings, place, terms, seating)
                await community.set_rematch(tx, game_id, table.game.id)
                await outbox.update_card(host, tx, table)
                if all(seat.joined for seat in table.seats):
                    await turns.begin(host, tx, table)
                return Notice(
                    f"The rematch is game #{table.game.id}, in {link_to(table.game.id)}, with the sides swapped."
                    + (
                        ""
                        if all(seat.joined for seat in table.seats)
                        else " It starts when the other side joins."
                    )
                )
    return await lobby.join(host, person, next_id)
