"""Who commands what in a team. `parts` are those of a side that its game lets teammates share out this step."""

import re
from collections.abc import Sequence

from bot.host.core.notices import Refused
from bot.host.core.seated import SeatedGame
from db.games import Seat
from engine.text import quoted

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


def commander(seated: SeatedGame, seat: Seat, part: str) -> Seat:
    """Parts are dealt round the team until the captain says otherwise. An empty seat's go to the captain."""
    team, names = seated.team(seat), seated.hosted.aids.part_names
    given = seated.terms.commands.get(f"{seat.side}:{part}")
    chosen = next((each for each in team if each.id == given), team[names.index(part) % len(team)])
    return chosen if chosen.user_id else team[0]


def commands(seated: SeatedGame, seat: Seat, parts: Sequence[str]) -> list[str]:
    return [part for part in parts if commander(seated, seat, part) == seat]


def is_needed(seated: SeatedGame, seat: Seat, parts: Sequence[str]) -> bool:
    if parts:
        return bool(commands(seated, seat, parts))
    return seat == seated.captain(seat)
