"""The functions whose notices carried a league where a game's carry a step."""

from bot.host.community import leagues, standings
from bot.host.community.season import LoadedLeague
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice
from bot.host.core.packing import unpacked
from bot.host.core.people import Person, Place
from bot.host.inbound import community_buttons
from bot.host.umpire.authority import Umpire
from sealed_orders_compat.notices import as_released


async def press(host: Host, person: Person, button: Button, place: Place) -> Notice:
    return as_released(await community_buttons.press(host, person, unpacked(button), place))


def prospectus(now: LoadedLeague) -> Notice:
    return as_released(leagues.sign_up_notice(now))


async def withdraw(host: Host, asker: Umpire, league_id: int, member_id: int, sure: bool) -> Notice:
    return as_released(await leagues.withdraw_entrant(host, asker, league_id, member_id, sure))


async def show(host: Host, place: Place, league_id: int) -> Notice:
    return as_released(await standings.page(host, place, league_id))
