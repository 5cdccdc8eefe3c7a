"""Around a game: finding one to join, following one, and playing again."""

from dataclasses import replace

from msgspec import structs

from bot.host import admission, announcements, finding, lobby, outbox, turns
from bot.host.host import Host, Person, Place
from bot.host.notices import Button, Notice, Refused, lines, link_to
from db import community, games, servers

MOST_FOLLOWERS = 100


async def open_games(host: Host, place: Place) -> Notice:
    if place.guild_id is None:
        raise Refused("Ask in a server, and I list its open games.")
    async with host.db.transaction() as tx:
        found = await games.in_guild(tx, place.guild_id, -1)
    entries: list[tuple[str, Button]] = []
    for table in [await host.look_at(game.id) for game in found]:
        game_id = table.game.id
        about = (
            f"**#{game_id}** {table.billing.name} · {table.lineup} · {table.terms.pace} · {link_to(game_id)}"
        )
        for button in announcements.open_seats(table):
            entries.append(
                (
                    f"{about} · **needs a substitute** at {table.phase.label}",
                    structs.replace(button, label=f"#{table.game.id}: {button.label}"),
                )
            )
        if table.game.status == "lobby" and any(not seat.user_id for seat in table.seats):
            entries.append((about, table.button(f"Join #{table.game.id}", "join", tone="go")))
    shown = entries[: finding.MOST_CHOICES]
    if not shown:
        return Notice("No game here needs a player. Start one with `/game new`.")
    return Notice(
        lines("**Games that need a player**", *(text for text, _ in shown)),
        tuple(button for _, button in shown),
    )


async def follow(host: Host, user_id: int, place: Place, game_id: int, on: bool) -> Notice:
    table = await (finding.visible(host, user_id, place, game_id) if on else host.look_at(game_id))
    async with host.db.transaction() as tx:
        if on and (table.over or table.seat_of(user_id)):
            raise Refused("You can follow a game that is still open, and that you are not playing in.")
        if on and len(await community.followers(tx, game_id)) >= MOST_FOLLOWERS:
            raise Refused(
                f"Game #{game_id} has {MOST_FOLLOWERS} followers, which is the limit. Its thread shows the same."
            )
        await community.set_following(tx, game_id, user_id, on)
    if on:
        return Notice(
            f"I will DM you each public result of game #{game_id}.", (table.button("Unfollow", "follow"),)
        )
    return Notice(f"You no longer follow game #{game_id}.")


async def rematch(host: Host, person: Person, game_id: int) -> Notice:
    """The same game with the sides swapped. Whoever asks after the first joins it."""
    async with host.table(game_id) as old:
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
                table = await lobby.lay_table(host, tx, old.rules, old.settings, place, terms, seating)
                await community.set_rematch(tx, game_id, table.game.id)
                await outbox.update_card(host, tx, table)
                if all(seat.joined for seat in table.seats):
                    await turns.begin(host, tx, table)
                return Notice(
                    f"The rematch is game #{table.game.id}, in {link_to(table.game.id)}, with the sides swapped."
                )
    return await lobby.join(host, person, next_id)
