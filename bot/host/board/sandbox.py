"""Trying a turn out against guessed orders, and painting a scenario. Neither stores anything, or sees a secret."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.host.board import menus, past
from bot.host.board.acting import Path
from bot.host.board.desk import Drafted, orders_in_words
from bot.host.board.readers import Reader
from bot.host.board.words import Words
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Refused, lines
from bot.host.core.views import SeatView, StepView
from bot.host.inbound.panel import GONE
from bot.host.messages import answers
from engine.dice import KeyedDice
from engine.protocol import Draft
from engine.text import slug

_Short = Annotated[str, Meta(max_length=40)]


class Trial(Struct):
    guess: Annotated[list[Annotated[str, Meta(max_length=400)]], Meta(max_length=40)]  # as if typed, in order
    path: Path = ()
    draw: bool = False  # the board before the turn
    play: bool = False


@dataclass
class Tried:
    task: str
    guess: list[str]
    drafted: Drafted = field(default_factory=Drafted)
    told: Words = field(default_factory=Words)
    picture: bytes = b""
    action: list[str] = field(default_factory=list)


def _guessed(hosted: Hosted, theirs: Any, draft: Draft, guess: list[str]) -> tuple[Draft, list[str], str]:
    """The draft after some messages, those that changed it, and what was refused in the last."""
    kept, refused = [], []
    for text in guess:
        reading = hosted.rules.read(theirs, draft, text)
        if reading.draft != draft:
            kept.append(text)
        draft, refused = reading.draft, [each for each in reading.answers if each.refused]
    return draft, kept, lines(*answers.answered(refused))


def _try(view: SeatView, trial: Trial, dice: KeyedDice) -> Tried:
    hosted, rules, own = view.hosted, view.rules, view.reader.side
    rival = next(side for side in rules.about.sides if side.key != own)
    if not hosted.pointing.can_practise(view.position):
        raise Refused("There is nothing to try out until the first turn.")
    state = hosted.pointing.practice(view.position, KeyedDice.seeded(view.step_id))
    theirs = rules.view(state, rival.key)
    draft, guess, told = _guessed(hosted, theirs, rules.opening_draft(theirs), trial.guess)
    order, path = menus.order_at(hosted.pointing.menu(theirs, draft), trial.path)
    if order:
        draft, added, told = _guessed(hosted, theirs, draft, [order])
        guess += added
    first, review = hosted.pointing.menu(theirs, draft), rules.review(theirs, draft)
    menu = menus.shown(first, path if order else trial.path)
    if not order and menu.path != trial.path:
        told = GONE
    drafted = Drafted(orders_in_words(review), first=menus.shown(first, ()), menu=menu if menu.path else None)
    if hosted.surveyor:
        drafted.marks = [
            *hosted.surveyor.marks(view.position, view.orders),
            *hosted.surveyor.marks(theirs, draft),
        ]
    whose = f"{rival.badge} {rival.name}"
    task = f"Guess the orders of {whose}, and play them against yours. What you cannot see is made up."
    if rival.key not in rules.phase(theirs).acting:
        task = f"Play your orders with practice dice. {whose} does not move until they have been played."
        drafted.first = drafted.menu = None
    tried = Tried(task, guess, drafted, Words(told))
    if trial.play:
        seen = _played(hosted, state, {own: view.orders, rival.key: draft}, dice)
        report = rules.report(seen.position, seen.events)
        tried.told = Words(f"🎲 **With practice dice:** {report.story or report.summary}")
        tried.picture, tried.action = past.drawn(hosted, seen), past.action_in(hosted, seen)
    elif trial.draw:
        tried.picture = past.drawn(hosted, StepView(0, rules.view(state, own), None))
    return tried


def _played(hosted: Hosted, state: Any, drafts: dict[str, Draft], dice: KeyedDice) -> StepView:
    rules = hosted.rules
    for side in rules.phase(rules.view(state, None)).acting:
        if blocker := rules.review(rules.view(state, side), drafts[side]).blocker:
            raise Refused(f"{rules.about.side(side).name} cannot be ready yet. {blocker}")
    orders = {
        side: hosted.aids.for_this_step(rules.view(state, side), draft) for side, draft in drafts.items()
    }
    after = rules.resolve(state, orders, dice, dice)
    return StepView(0, rules.view(after.state, None), rules.view_events(after.state, after.events, None))


async def try_out(host: Host, reader: Reader, trial: Trial) -> Tried:
    return await host.workers.run(_try, reader.seat_view(), trial, KeyedDice(host.new_salt()))


class Strokes(Struct):
    title: _Short
    strokes: Annotated[list[tuple[_Short, _Short]], Meta(max_length=1000)]


@dataclass(frozen=True)
class Painted:
    name: str
    file: str
    faults: Words
    unfinished: tuple[str, ...]
    picture: bytes


def _paint(hosted: Hosted, view: Any, asked: Strokes) -> Painted:
    if {brush for brush, _ in asked.strokes} - {brush.text for brush in hosted.pointing.brushes}:
        raise Refused("There is no such brush. Reload the page.")
    painting = hosted.pointing.painted(view, " ".join(asked.title.split()) or "My Scenario", asked.strokes)
    picture = past.drawn(hosted, StepView(0, painting.view, None))
    name = f"{slug(asked.title) or 'my-scenario'}.toml"
    return Painted(name, painting.file, Words(painting.faults), painting.unfinished, picture)


async def paint(host: Host, reader: Reader, asked: Strokes) -> Painted:
    """It starts from the public's view, so anyone may. Only an umpire can add the file to a server."""
    return await host.workers.run(_paint, reader.table.hosted, reader.table.view(None), asked)
