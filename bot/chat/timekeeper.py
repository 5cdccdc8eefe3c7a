"""Acting on deadlines, but only while players can be heard and once their DMs are read."""

from bot.chat.courier import Courier
from bot.chat.dms import DmReader
from bot.chat.pacer import Pacer
from bot.host.admin import removal
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.priority import behind_answers, in_background
from bot.host.core.tasks import TaskPool, run_all
from bot.host.play import downtime
from bot.host.timing import deadlines

_A_MOMENT = 2  # seconds


class DeadlineWatcher:
    def __init__(self, host: Host, courier: Courier, dm_reader: DmReader, pacer: Pacer | None = None) -> None:
        self.host, self.courier, self.dm_reader = host, courier, dm_reader
        self.pacer = pacer or Pacer()
        self.shards_away: set[int] = set()
        self.pool = TaskPool(self._tick)
        self._returning = True

    @property
    def servers_down(self) -> set[int]:
        """Those in an outage of Discord's. Their games' clocks stop."""
        return {guild.id for guild in self.courier.client.guilds if guild.unavailable}

    @property
    def out_of_touch(self) -> bool:
        return bool(self.shards_away) or self.pacer.held_for > _A_MOMENT

    async def beat(self) -> None:
        if not self.out_of_touch:
            await downtime.beat(self.host, self._returning, self.servers_down)
            self._returning = False

    async def keep_time(self) -> None:
        if self._returning:
            await self.beat()
        with behind_answers():
            self.pool.add(await deadlines.games_overdue(self.host))
            await removal.purge(self.host)

    async def make_up_time(self) -> None:
        """After an outage every game is owed time. That is slow work, and must not hold up a deadline."""
        with in_background():
            await run_all(await deadlines.games_owed(self.host), self._tick, at_once=4)

    async def _tick(self, game_id: int) -> None:
        try:
            if await self._in_an_outage(game_id):
                return
            for user_id, at_risk in await deadlines.players_concerned(self.host, game_id):
                # A connection can be dead for a minute before anyone knows, so look again before a penalty.
                if not await self.dm_reader.read_missed(user_id, afresh=at_risk):
                    return
            if self.out_of_touch or self.courier.active_jobs.stopping:
                return
            await deadlines.tick(self.host, game_id)
        except Exception as error:
            log_failure(f"keeping time for game #{game_id}", error)
        await self.courier.play_on(game_id)

    async def _in_an_outage(self, game_id: int) -> bool:
        guild = self.courier.client.get_guild((await self.host.read_table(game_id)).game.guild_id)
        return bool(guild and guild.unavailable)
