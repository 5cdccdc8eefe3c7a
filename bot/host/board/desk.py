"""The game as it stands for one reader, with their orders and what they can do next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.host.board import menus, words
from bot.host.board.menus import ShownMenu
from bot.host.board.readers import Reader
from bot.host.board.words import Words
from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.names import lineup, side_name, waited_for
from bot.host.core.notices import lines
from bot.host.core.views import GameView, SeatView, TurnView
from bot.host.messages import announcements, briefings, clock_wording, turn_card
from db import steps
from engine.protocol import Draft, Review
from render.surveying import Mark


@dataclass
class Drafted:
    """A side's orders, for the page to show."""

    orders: Words = field(default_factory=Words)
    warnings: Words = field(default_factory=Words)
    forecast: Words = field(default_factory=Words)
    marks: Sequence[Mark] = ()
    placing: Draft = ()  # when this changes, so does the picture
    first: ShownMenu | None = None
    menu: ShownMenu | None = None  # if another than the first is open
    example: str = ""
    can: list[str] = field(default_factory=list)


@dataclass
class Desk:
    game: int
    title: Words
    goal: Words
    label: str
    score: Words
    seat: str
    spectating: bool
    stamp: str
    draft_stamp: str
    steps: list[int]  # the id of each so far
    showing: int  # the step whose board it opens on
    status: Words
    awaited: bool
    drafted: Drafted
    brushes: dict[str, str]


def orders_in_words(review: Review) -> Words:
    return Words(lines(*(review.brief or review.lines)))


def _drafted(view: SeatView, path: Sequence[str]) -> tuple[Drafted, Review]:
    hosted, review = view.hosted, view.review
    warnings = (f"⚠️ {each}" for each in review.brief_warnings or review.warnings)
    drafted = Drafted(orders_in_words(review), Words(lines(*warnings)))
    if view.orders and view.to_move:
        drafted.forecast = Words(hosted.pointing.prospects(view.position, view.orders))
    if hosted.surveyor:
        drafted.marks = hosted.surveyor.marks(view.position, view.orders)
        drafted.placing = hosted.surveyor.placing(view.position, view.orders)
    if view.game.locked:
        return drafted, review
    first = menus.first_menu(view)
    drafted.first, drafted.menu = menus.shown(first, ()), menus.shown(first, path) if path else None
    drafted.example = view.briefing.example.partition("\n")[0]
    allowed = {
        "type": True,
        "undo": bool(view.orders),
        "ready": view.acts and not view.is_ready and not review.blocker,
        "unready": view.is_ready,
        "suggest": view.terms.suggest and view.acts and not view.is_ready,
        "practise": hosted.pointing.can_practise(view.position),
    }
    drafted.can = [action for action, open_now in allowed.items() if open_now]
    return drafted, review


def _onlookers_status(view: GameView) -> str:
    if not isinstance(view, TurnView):
        return lines(announcements.result(view), f"-# {lineup(view)}")
    waiting = f"⏳ Waiting for {waited_for(view)}." if view.awaited else "🔒 The orders are locked."
    return lines(waiting, f"-# {lineup(view)}")


async def desk(host: Host, reader: Reader, path: Sequence[str] = ()) -> Desk:
    table, view = reader.table, visible.to_anyone(reader.table)
    drafted, status, awaited = Drafted(), _onlookers_status(view), False
    if reader.playing:
        own = reader.seat_view()
        drafted, review = await host.workers.run(_drafted, own, tuple(path))
        status = lines(turn_card.state_of_orders(own, review, opening=False), briefings.roster(own))
        awaited = own.reader in own.awaited
    async with host.db.snapshot() as tx:
        line = await steps.ids_in_line(tx, table.step.id)
        late = None if reader.seat else await visible.late_step(tx, table)
    return Desk(
        table.game.id,
        Words(view.description.name),
        Words(f"**{view.description.name}.** {view.description.goal}"),
        "Game over" if table.over else table.phase.label,
        Words(table.phase.score or table.phase.standing),
        side_name(view, reader.seat) if reader.seat else "Spectator",
        reader.seat is None,
        reader.stamp,
        reader.draft_stamp,
        line,
        (late or table.step).id,
        await words.filled_in(host, lines(status, clock_wording.waiting(view))),
        awaited,
        drafted,
        {brush.text: brush.label for brush in table.hosted.pointing.brushes},
    )


def _opened(view: SeatView, path: Sequence[str]) -> ShownMenu:
    return menus.shown(menus.first_menu(view), path)


async def menu(host: Host, reader: Reader, path: Sequence[str]) -> ShownMenu:
    return await host.workers.run(_opened, reader.seat_view(), tuple(path))


async def guide(host: Host, reader: Reader) -> dict[str, Words]:
    """Pages to read, by title: the reader's briefing, and then the rules."""
    about = reader.table.rules.about
    description = reader.table.description
    text = lines(description.goal, f"-# {' · '.join(description.details)}")
    if reader.playing:
        text = lines(text, (await host.workers.run(briefings.briefing, reader.seat_view())).text)
    pages = {"This game": await words.filled_in(host, text)}
    pages |= {topic.replace("-", " ").capitalize(): Words(page) for topic, page in about.topics.items()}
    for chapter in about.rulebook:
        pages[f"Rules: {chapter.title}"] = Words(
            "\n\n".join(f"**{n}** {rule}" for n, rule in chapter.entries.items())
        )
    return pages | {"Credits": Words(about.credit)}
