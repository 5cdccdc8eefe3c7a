"""Sides and their players, in words."""

from bot.host.core.notices import name_of
from bot.host.core.seated import SeatedGame
from bot.host.core.views import TurnView
from db.games import Seat
from engine.text import listed


def side_title(seated: SeatedGame, seat: Seat) -> str:
    """Like "Blue"."""
    return seated.rules.about.side(seat.side).name


def side_name(seated: SeatedGame, seat: Seat) -> str:
    """The side's title, after its badge."""
    side = seated.rules.about.side(seat.side)
    return f"{side.badge} {side.name}"


def side_and_player(seated: SeatedGame, seat: Seat) -> str:
    return f"{side_name(seated, seat)} ({name_of(seat.id) if seat.user_id else 'no player'})"


def side_and_team(seated: SeatedGame, seat: Seat) -> str:
    names = [name_of(each.id) for each in seated.team(seat) if each.user_id]
    return f"{side_name(seated, seat)} ({listed(names) or 'no player'})"


def lineup(seated: SeatedGame) -> str:
    """Like "Ann, Cat v Bob"."""
    teams = [
        [name_of(each.id) if each.user_id else "*open seat*" for each in seated.team(captain)]
        for captain in seated.captains
    ]
    return " v ".join(", ".join(team) for team in teams)


def waited_for(view: TurnView) -> str:
    """Those who are not ready, by side."""
    by_side: dict[str, list[str]] = {}
    for seat in view.awaited:
        by_side.setdefault(side_name(view, seat), []).append(name_of(seat.id))
    return listed([f"{side} ({', '.join(names)})" for side, names in by_side.items()])


def readiness(view: TurnView, seat: Seat) -> str:
    if seat in view.ready:
        return "ready"
    return "not ready" if seat in view.acting else "waiting"
