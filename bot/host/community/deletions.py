"""Settings and leagues that refer to a channel or a role which has been deleted."""

from collections.abc import Container

from bot.host.admin import channels
from bot.host.community.season import LoadedLeague
from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines
from bot.host.messages import outbox
from db import games, leagues, servers
from db.database import Transaction
from db.servers import Server


async def reconcile(host: Host, guild_id: int, channel_ids: Container[int], role_ids: Container[int]) -> None:
    """Given all that a server still has."""
    async with host.db.transaction() as tx:
        server = await servers.get(tx, guild_id)
        if news := _drop_settings(server, channel_ids, role_ids):
            await servers.save(tx, server)
            await _tell(host, tx, server, lines(*news, "`/umpire setup` can choose again."))
        for league in await leagues.in_guild(tx, guild_id):
            if league.channel_id not in channel_ids and (league.channel_id or server.channel_id):
                await _rehouse_league(host, tx, server, await LoadedLeague.load(host, tx, league.id))
        homeless = [
            game.id for game in await games.in_guild(tx, guild_id, -1) if game.channel_id not in channel_ids
        ]
    for game_id in homeless if server.channel_id else ():
        async with host.lock_table(game_id) as table, host.db.transaction() as tx:
            await channels.move_game(
                host, tx, table, server.channel_id or 0, "This game's channel was deleted."
            )


def _drop_settings(server: Server, channel_ids: Container[int], role_ids: Container[int]) -> list[str]:
    news = []
    if server.channel_id and server.channel_id not in channel_ids:
        server.channel_id = None
        news.append("⚠️ The channel for new games was deleted, so each is now posted wherever it is started.")
    if server.umpire_role and server.umpire_role not in role_ids:
        server.umpire_role = None
        news.append("⚠️ The umpires' role was deleted, so only those with Manage Server can umpire now.")
    if server.creator_role and server.creator_role not in role_ids:
        server.creator_role = None
        news.append("⚠️ The role that could start games was deleted, so everyone can now.")
    return news


async def _tell(host: Host, tx: Transaction, server: Server, text: str, *others: int | None) -> None:
    for user_id in filter(None, dict.fromkeys([server.contact_id, *others])):
        await outbox.to_person(host, tx, user_id, Notice(text))


async def _rehouse_league(host: Host, tx: Transaction, server: Server, loaded: LoadedLeague) -> None:
    """With no channel for games, it waits: the bot does not pick a channel that nobody chose."""
    league = loaded.league
    league.channel_id, league.stale = server.channel_id or 0, True
    await leagues.save(tx, league)
    if league.status == "finished":
        return
    if league.channel_id:
        await outbox.to_channel(
            host,
            tx,
            league.channel_id,
            Notice(f"{loaded.title} goes on here, since its channel was deleted."),
        )
        return
    text = f"⚠️ {loaded.title} has lost its channel. Its next round waits until an umpire uses `/league move`."
    entrants = (each.user_id for each in loaded.entrants if not each.withdrawn)
    await _tell(host, tx, server, text, league.umpire_id, *entrants)
