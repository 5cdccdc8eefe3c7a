"""A side has one set of orders, and each of its commanders may change only their own part."""

from collections.abc import Sequence

from bot.host.core import teams
from bot.host.core.notices import name_of
from bot.host.core.views import SeatView
from engine.aids import Menu
from engine.protocol import Answer, Draft
from engine.text import listed

_NO_COMMAND = "You command nothing just now. Your captain organises the side, and gives out its parts."


def _may_order(view: SeatView, part: str) -> bool:
    """A captain may order anything, but a computer in that seat leaves people's commands alone."""
    seat = view.reader
    if not part or len(view.team(seat)) == 1:
        return True
    overrules = seat == view.captain(seat) and not (seat.computer and view.parts)
    return overrules or part in view.commanded_by(seat)


def confined(view: SeatView, draft: Draft, answers: Sequence[Answer]) -> tuple[Draft, list[Answer]]:
    """A changed draft with what the reader may not change put back, and the answers that still hold."""
    part_of, before = view.hosted.aids.part_of, view.orders
    own = [line for line in draft if _may_order(view, part_of(line))]
    kept = [line for line in before if not _may_order(view, part_of(line))]
    if len(own) == len(draft) and not kept:
        return draft, list(answers)
    allowed = [answer for answer in answers if _may_order(view, answer.part)]
    if not (mine := view.commanded_by(view.reader)):
        return before, [Answer(answer.typed, refused=_NO_COMMAND) for answer in answers[:1]]
    # `all` means all of one's own, but an order for nothing of one's own is a mistake.
    obeyed = {answer.typed for answer in allowed}
    strays = {answer.typed: answer for answer in answers if answer.typed not in obeyed}
    for typed, answer in strays.items():
        whose = name_of(teams.commander(view, view.reader, answer.part).id)
        allowed.append(
            Answer(typed, refused=f"{answer.part} is commanded by {whose}. You command {listed(mine)}.")
        )
    return (before if sorted([*kept, *own]) == sorted(before) else (*kept, *own)), allowed


def own_choices(view: SeatView, menu: Menu) -> Menu:
    seat = view.reader
    if view.hosted.aids.part_names and seat != view.captain(seat) and not view.commanded_by(seat):
        return Menu(_NO_COMMAND, {})
    groups = {
        title: [pick for pick in picks if _may_order(view, pick.part)] for title, picks in menu.groups.items()
    }
    return Menu(menu.prompt, groups)
