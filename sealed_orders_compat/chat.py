"""The Discord front's parts, with their old names for arguments, and the task pools that `TaskPool` replaced."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from discord import Embed, Interaction, app_commands

from bot.chat import custom_ids, layout, pages
from bot.chat.courier import Courier
from bot.chat.dms import DmReader
from bot.chat.interactions import Responder
from bot.chat.slash import community, completions, game, umpire
from bot.chat.timekeeper import DeadlineWatcher
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, BoardRef, Button, Notice
from bot.host.core.packing import packed
from bot.host.core.tasks import AT_ONCE, TaskPool, run_all
from bot.host.play import driver
from sealed_orders_compat.illustrator import Illustrator
from sealed_orders_compat.notices import as_current
from sealed_orders_compat.standins import StandIn

Work = Callable[[int], Awaitable[None]]


class Crew(TaskPool[int], metaclass=StandIn):
    def __init__(self, work: Work, at_once: int) -> None:
        super().__init__(work, at_once)

    def add(self, game_ids: Iterable[int]) -> None:
        super().add(game_ids)


async def side_by_side(game_ids: Iterable[int], work: Work, at_once: int = AT_ONCE) -> None:
    await run_all(game_ids, work, at_once)


class Desk(Responder, metaclass=StandIn):
    async def reply(self, interaction: Interaction, notice: Notice) -> None:
        await super().reply(interaction, as_current(notice))


class Timekeeper(DeadlineWatcher, metaclass=StandIn):
    def __init__(self, host: Host, courier: Courier, letterbox: DmReader) -> None:
        super().__init__(host, courier, letterbox)


class Completions(completions.Completions, metaclass=StandIn):
    def __init__(self, desk: Responder) -> None:
        super().__init__(desk)


def add_commands(tree: app_commands.CommandTree[Any], desk: Responder) -> None:
    game.add_commands(tree, desk)


def add_community_commands(tree: app_commands.CommandTree[Any], desk: Responder) -> None:
    community.add_community_commands(tree, desk)


def add_umpire_commands(tree: app_commands.CommandTree[Any], desk: Responder) -> None:
    umpire.add_umpire_commands(tree, desk)


def button_from(identifier: str) -> Button | None:
    button = custom_ids.button_from(identifier)
    return packed(button) if button else None


async def drawn_extras(host: Host, refs: Iterable[BoardRef]) -> list[Attachment]:
    notice = as_current(Notice("", extras=tuple(refs)))
    return await pages.drawn_extras(host, notice.extras, notice.standings)


async def pages_of(host: Host, notice: Notice) -> list[layout.Page]:
    return await pages.pages_of(host, as_current(notice))


class CourierMembers(Courier):
    async def sweep(self) -> None:
        await run_all(await driver.games_left_undone(self.host), self.play_on)

    @property
    def illustrator(self) -> Illustrator:
        kept: Illustrator = vars(self).setdefault("illustrator", Illustrator(self.host))
        return kept


class Page(layout.Page, metaclass=StandIn):
    def __init__(
        self,
        content: str,
        called: list[int] | None = None,
        embed: Embed | None = None,
        buttons: tuple[Button, ...] = (),
        picture: Attachment | None = None,
        files: tuple[Attachment, ...] = (),
    ) -> None:
        super().__init__(content, called or [], buttons, picture, files)
        if embed:
            self.heading, self.box = f"**{embed.title}**", "plain"
            self.content = f"{embed.description}\n{content}"


class PageMembers(layout.Page):
    @property
    def embed(self) -> Embed | None:
        return Embed(title=self.heading.strip("*"), description=self.content) if self.box else None
