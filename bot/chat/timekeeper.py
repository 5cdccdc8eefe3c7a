"""Acting on deadlines, but only while players can be heard and once their DMs are read."""

from bot.chat.courier import Courier
from bot.chat.crew import AT_ONCE, Crew, side_by_side
from bot.chat.dms import Letterbox
from bot.host import removal
from bot.host.host import CHORES, POSTS, Host, giving_way, log_failure
from bot.host.timing import deadlines, downtime


class Timekeeper:
    def __init__(self, host: Host, courier: Courier, letterbox: Letterbox) -> None:
        self.host, self.courier, self.letterbox = host, courier, letterbox
        self.shards_away: set[int] = set()
        self.crew, self._returning = Crew(self._tick, AT_ONCE), True

    async def beat(self) -> None:
        if not self.shards_away:
            await downtime.beat(self.host, self._returning)
            self._returning = False

    async def keep_time(self) -> None:
        if self._returning:
            await self.beat()
        with giving_way(POSTS):
            self.crew.add(await deadlines.games_overdue(self.host))
            await removal.purge(self.host)

    async def make_up_time(self) -> None:
        """After an outage every game is owed time. That is slow work, and must not hold up a deadline."""
        with giving_way(CHORES):
            await side_by_side(await deadlines.games_owed(self.host), self._tick, at_once=4)

    async def _tick(self, game_id: int) -> None:
        try:
            for user_id, at_risk in await deadlines.players_concerned(self.host, game_id):
                # A connection can be dead for a minute before anyone knows, so look again before a penalty.
                if not await self.letterbox.read_up(user_id, afresh=at_risk):
                    return
            if self.shards_away or self.courier.in_hand.stopping:
                return
            await deadlines.tick(self.host, game_id)
        except Exception as error:
            log_failure(f"keeping time for game #{game_id}", error)
        await self.courier.attend(game_id)
