"""Orders given on the page. Touched or typed, they go through the ordinary parser to the one draft."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.host.board import menus, words
from bot.host.board.readers import Reader
from bot.host.board.words import Words
from bot.host.core.host import Host
from bot.host.core.keywords import Request, take_apart
from bot.host.core.notices import Refused, lines
from bot.host.core.views import SeatView
from bot.host.inbound import correspondence
from bot.host.inbound.panel import GONE
from bot.host.messages import answers
from bot.host.play import cards, computer, team_orders
from bot.host.play.submit import Submission, submit
from db.inbox import Letter
from engine.protocol import Choice
from engine.text import MAX_ORDERS

Path = Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=40)]
_NOT_SAVED = {
    "locked": "The orders are locked, so I have not changed them.",
    "stale": "That was for a turn that is now over, so I have not saved it.",
}


class Act(Struct):
    step: int  # the one that was on the screen
    kind: Literal["pick", "type", "undo", "ready", "unready", "suggest"]
    path: Path = ()  # of the pick, or else of the menu that is open
    text: str = ""
    # On a second try, the orders as they were before the first. If they have changed, that one may have arrived.
    draft_stamp: str = ""


@dataclass
class Outcome:
    told: Words = field(default_factory=Words)
    options: list[Choice] = field(default_factory=list)  # answers to a question, to be typed with one touch
    taken: bool = False  # all of it was, so the page can empty its box
    path: tuple[str, ...] = ()


def _order_at(view: SeatView, path: Path) -> tuple[str, tuple[str, ...]]:
    menu = view.hosted.pointing.menu_toward(view.position, view.orders, path[0] if path else "")
    return menus.order_at(team_orders.own_choices(view, menu), path)


def _typed(text: str, game_id: int) -> Request:
    if len(text) > MAX_ORDERS:
        raise Refused(f"That is more than {MAX_ORDERS:,} characters, so I have not read it.")
    request = take_apart(text)
    if set(request.games) - {game_id}:
        raise Refused(f"This map is game #{game_id}, so I have saved none of that.")
    if correspondence.is_correspondence(text) or not request.changes_anything:
        raise Refused(
            "This box takes orders, `undo`, `clear` and `ready`. The Rules tab says what to do, with examples."
        )
    return request


async def act(host: Host, reader: Reader, asked: Act) -> Outcome:
    view, game_id = reader.seat_view(), reader.table.game.id
    if asked.step != view.step_id:
        return Outcome(Words(_NOT_SAVED["stale"]))
    if asked.draft_stamp not in ("", reader.draft_stamp):
        return Outcome(
            Words("Your orders changed while the connection was down. Check them before you go on.")
        )
    if asked.kind == "suggest":
        _, note = await computer.suggested(host, reader.user_id, game_id, asked.step)
        await cards.changed_elsewhere(host, reader.user_id, game_id)
        return Outcome(Words(note))
    request, letter, path = Request((), ((asked.kind, ""),)), None, asked.path
    if asked.kind == "pick":
        order, path = await host.workers.run(_order_at, view, asked.path)
        if not order:
            return Outcome(Words(GONE))
        request = Request((), (("orders", order),))
    elif asked.kind == "type":
        request = _typed(asked.text, game_id)
        letter = Letter(reader.user_id, None, asked.text, host.now(), game_id, asked.step)
    # Only a second try insists on the draft, so that a teammate's change does not void a touch.
    draft = reader.table.draft(view.reader) if asked.draft_stamp else None
    result = await submit(host, Submission(game_id, reader.user_id, request, asked.step, letter, draft=draft))
    if result.status != "saved":
        return Outcome(Words(_NOT_SAVED.get(result.status, GONE)))
    if not result.view.game.locked:  # otherwise the next turn's card is on its way
        await cards.changed_elsewhere(host, reader.user_id, game_id)
    refusals = [each for each in result.answers if each.refused]
    worth_telling = refusals if asked.kind == "pick" else result.answers
    told = lines(
        *answers.answered(worth_telling), *answers.asides(result.replies, result.chat), result.why_not_ready
    )
    options = [option for offer in answers.offers(result.answers, result.replies) for option in offer]
    # Sending a message again would repeat the lines of it that were saved.
    taken = result.changed or not refusals
    return Outcome(await words.filled_in(host, told), options, taken, () if result.view.is_ready else path)
