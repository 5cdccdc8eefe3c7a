"""Presses, messages and questions, with the arguments that they used to take."""

from collections.abc import Sequence

from bot.host.core import finding, visible
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice
from bot.host.core.packing import unpacked
from bot.host.core.people import Person, Place
from bot.host.core.table import Table
from bot.host.inbound import buttons, lookups, mail, panel
from db.inbox import Letter
from sealed_orders_compat.notices import as_released

OWN = "panel"


async def press(host: Host, person: Person, button: Button, place: Place | None = None) -> Notice:
    return as_released(await buttons.press(host, person, unpacked(button), place))


async def tap(host: Host, user_id: int, button: Button, chosen: str = "") -> Notice:
    return as_released(await panel.tap(host, user_id, unpacked(button), chosen))


async def keep_open(host: Host, user_id: int, game_id: int, answer: Notice) -> Notice:
    return as_released(
        answer if answer.card else await panel.tap(host, user_id, Button("", "panel", game_id))
    )


async def receive(host: Host, letter: Letter, problem: str = "") -> tuple[Notice | None, int | None]:
    message = mail.TypedMessage(
        letter.user_id, letter.message_id, letter.text, letter.sent_at, letter.game_id, letter.step_id
    )
    return await mail.receive(host, message, problem)


async def odds(games: Sequence[Hosted], fight: str) -> Notice:
    return await lookups.odds(games, fight)


def caption(table: Table, user_id: int) -> str:
    return finding.caption(visible.to_anyone(table), user_id)
