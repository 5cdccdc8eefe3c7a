"""What the community's buttons do."""

from bot.host.community import followers, leagues, rematches, standings
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice
from bot.host.core.people import Person, Place
from bot.host.umpire.authority import Umpire

ACTIONS = ("rematch", "follow", "l-join", "l-leave", "l-show")


async def press(host: Host, person: Person, button: Button, place: Place) -> Notice:

    match button.action:
        case "rematch":
            return await rematches.rematch(host, person, button.game)
        case "follow":
            return await followers.follow(host, person.id, place, button.game, bool(button.value))
        case "l-join":
            return await leagues.join(host, person, place, button.league)
        case "l-leave":
            return await leagues.withdraw_entrant(
                host, Umpire(person, place), button.league, person.id, bool(button.value)
            )
    return await standings.page(host, place, button.league)
