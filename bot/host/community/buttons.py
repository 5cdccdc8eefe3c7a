"""What the community's buttons do."""

from bot.host.community import gatherings, leagues, standings
from bot.host.host import Host, Person, Place
from bot.host.notices import Button, Notice
from bot.host.umpire.authority import Umpire

ACTIONS = ("rematch", "follow", "l-join", "l-leave", "l-show")


async def press(host: Host, person: Person, button: Button, place: Place) -> Notice:
    """A league's button carries the league where a game's carries the step."""
    match button.action:
        case "rematch":
            return await gatherings.rematch(host, person, button.game)
        case "follow":
            return await gatherings.follow(host, person.id, place, button.game, bool(button.value))
        case "l-join":
            return await leagues.join(host, person, place, button.step)
        case "l-leave":
            return await leagues.withdraw(
                host, Umpire(person, place), button.step, person.id, bool(button.value)
            )
    return await standings.show(host, place, button.step)
