"""Who commands what in a team. A side has one set of orders, and each commander may change only their own part."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.host.notices import Refused, lines, name_of
from db.games import Seat
from engine.aids import Menu
from engine.protocol import Answer, Draft
from engine.text import listed, quoted

if TYPE_CHECKING:
    from bot.host.table import Table

MOST = 5


def sizes(typed: str | None) -> tuple[int, int]:
    """The players on the creator's side, and on the other."""
    found = re.fullmatch(
        rf"\W*([1-{MOST}])\s*(?:(?:vs?|x|on|against|[-:/])\W*([1-{MOST}])|a side|each)?\W*",
        (typed or "1").lower(),
    )
    if not found:
        raise Refused(
            f"I can't read the teams {quoted(typed or '', 30)}. Give 1 to {MOST} a side, like `3v3` or `2v1`."
        )
    return int(found[1]), int(found[2] or found[1])


def commander(table: "Table", seat: Seat, part: str) -> Seat:
    """Parts are dealt round the team until the captain says otherwise. An empty seat's go to the captain."""
    team, names = table.team(seat), table.hosted.aids.part_names
    given = table.terms.commands.get(f"{seat.side}:{part}")
    chosen = next((each for each in team if each.id == given), team[names.index(part) % len(team)])
    return chosen if chosen.user_id else team[0]


def commands(table: "Table", seat: Seat) -> list[str]:
    return [
        part
        for part in table.hosted.aids.parts(table.view(seat.side))
        if commander(table, seat, part) == seat
    ]


def is_needed(table: "Table", seat: Seat) -> bool:
    if table.hosted.aids.parts(table.view(seat.side)):
        return bool(commands(table, seat))
    return seat == table.captain(seat)


def _may_order(table: "Table", seat: Seat, part: str) -> bool:
    """A captain may order anything, but a computer in that seat leaves people's commands alone."""
    if not part or len(table.team(seat)) == 1:
        return True
    overrules = seat == table.captain(seat) and not (
        seat.computer and table.hosted.aids.parts(table.view(seat.side))
    )
    return overrules or part in commands(table, seat)


def note_change(table: "Table", seat: Seat) -> None:
    """After one member changes the orders, no other can undo past that, and a captain must commit them afresh."""
    shared = not table.hosted.aids.parts(table.view(seat.side))
    for other in (other for other in table.team(seat) if other != seat):
        draft = table.draft(other)
        table.drafts[other.id] = replace(draft, earlier="[]", warned=False, ready=draft.ready and not shared)


def confined(
    table: "Table", seat: Seat, draft: Draft, answers: Sequence[Answer]
) -> tuple[Draft, list[Answer]]:
    """A changed draft with what the seat may not change put back, and the answers that still hold."""
    part_of, before = table.hosted.aids.part_of, table.lines(seat)
    own = [line for line in draft if _may_order(table, seat, part_of(line))]
    kept = [line for line in before if not _may_order(table, seat, part_of(line))]
    if len(own) == len(draft) and not kept:
        return draft, list(answers)
    allowed = [answer for answer in answers if _may_order(table, seat, answer.part)]
    if not (mine := commands(table, seat)):
        return before, [Answer(answer.typed, refused=_NO_COMMAND) for answer in answers[:1]]
    # `all` means all of one's own, but an order for nothing of one's own is a mistake.
    strays = {
        a.typed: a for a in answers if a not in allowed and all(a.typed != other.typed for other in allowed)
    }
    for typed, answer in strays.items():
        whose = name_of(commander(table, seat, answer.part).id)
        allowed.append(
            Answer(typed, refused=f"{answer.part} is commanded by {whose}. You command {listed(mine)}.")
        )
    return (before if sorted([*kept, *own]) == sorted(before) else (*kept, *own)), allowed


_NO_COMMAND = "You command nothing just now. Your captain organises the side, and gives out its parts."


def own_choices(table: "Table", seat: Seat, menu: Menu) -> Menu:
    if table.hosted.aids.part_names and seat != table.captain(seat) and not commands(table, seat):
        return Menu(_NO_COMMAND, {})
    return Menu(
        menu.prompt,
        {
            title: [p for p in picks if _may_order(table, seat, p.part)]
            for title, picks in menu.groups.items()
        },
    )


def roster(table: "Table", seat: Seat) -> str:
    """Who does what on this seat's side, or nothing for a side of one."""
    team = table.team(seat)
    if len(team) == 1:
        return ""
    roles = []
    for each in (each for each in team if each.user_id):
        notes = [
            *(["captain"] if each == team[0] else []),
            *commands(table, each),
            *(["ready"] if table.draft(each).ready else []),
        ]
        roles.append(
            ("**you**" if each == seat else name_of(each.id)) + (f" ({', '.join(notes)})" if notes else "")
        )
    if not table.hosted.aids.part_names:
        how = "You share one hand and one set of orders. The captain presses Ready."
    elif seat == team[0]:
        how = "`/team assign` gives out commands. You can order any of them, and `/team cover` for someone absent."
    else:
        how = "You order your own command, and see your teammates' orders."
    return lines(f"👥 **Your team:** {listed(roles)}", f"-# {how}")
