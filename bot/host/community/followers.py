"""Following a game: its public results, by DM."""

from bot.host.core import finding
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, game_button
from bot.host.core.people import Place
from db import community

MOST_FOLLOWERS = 100


async def follow(host: Host, user_id: int, place: Place, game_id: int, on: bool) -> Notice:
    table = await (finding.visible(host, user_id, place, game_id) if on else host.read_table(game_id))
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
            f"I will DM you each public result of game #{game_id}.",
            (game_button(table.game, "Unfollow", "follow"),),
        )
    return Notice(f"You no longer follow game #{game_id}.")
