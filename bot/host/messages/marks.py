"""Filling in the marks of stored text, in a front's own style."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.host.core.host import Host
from bot.host.core.notices import MARK
from db import acts, dispatches, games, leagues, members, people
from db.database import Transaction
from db.games import Game, Seat
from engine.text import quoted

_ERASED = "(erased)"


def _utc(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"


@dataclass(frozen=True)
class Style:
    """How a front writes a player's name, a call for their attention, a link to a game, and so on."""

    name: Callable[[Seat], str]
    ping: Callable[[Seat], str]
    link: Callable[[Game], str]
    text: Callable[[str], str] = str  # the name of someone with no seat
    time: Callable[[int], str] = _utc
    role: Callable[[int], str] = "role {}".format
    channel: Callable[[int], str] = "channel {}".format
    from_now: Callable[[int], str] = _utc  # a time, as in "in 2 days"


PLAIN = Style(lambda seat: seat.name or "", lambda seat: seat.name or "", lambda game: "the game's thread")


async def filled_in(host: Host, text: str, style: Style) -> tuple[str, list[int]]:
    """The text with its marks filled in, and the users that it calls."""
    words, called = {}, []
    async with host.db.snapshot() as tx:
        for kind, number in dict.fromkeys(MARK.findall(text)):
            if kind == "call" and (umpire := await people.umpire_of(tx, int(number))):
                words[kind, number] = style.ping(Seat(0, int(number), "", umpire.user_id, umpire.name, False))
                called.append(umpire.user_id)
            elif kind not in ("name", "ping"):
                words[kind, number] = await _word(tx, style, kind, int(number))
            elif (seat := await games.seat(tx, int(number))) and seat.user_id:
                if kind == "ping" and not seat.computer:
                    words[kind, number] = style.ping(seat)
                    called.append(seat.user_id)
                else:
                    words[kind, number] = style.name(seat)
    return MARK.sub(lambda mark: words.get((mark[1], mark[2]), "no player"), text), called


async def _word(tx: Transaction, style: Style, kind: str, number: int) -> str:
    match kind:
        case "time":
            return style.time(number)
        case "from":
            return style.from_now(number)
        case "role":
            return style.role(number)
        case "channel":
            return style.channel(number)
        case "link":
            game = await games.get(tx, number)
            return (
                _ERASED if not game else "private" if game.guild_id == games.NO_SERVER else style.link(game)
            )
        case "entrant":
            entrant = await leagues.entrant(tx, number)
            return style.text(entrant.name) if entrant and entrant.name else _ERASED
        case "league":
            league = await leagues.get(tx, number)
            return style.text(league.name) if league else _ERASED
        case "overseer":  # a league's umpire
            league = await leagues.get(tx, number)
            name = await members.shown_name(tx, league.guild_id, league.umpire_id or 0) if league else None
            return style.text(name) if name else _ERASED
        case "dispatch" | "author":
            if not (dispatch := await dispatches.get(tx, number)):
                return _ERASED
            if kind == "author":
                return style.text(dispatch.name)
            return "\n".join(f"> {style.text(line)}" for line in dispatch.text.splitlines() if line.strip())
        case "umpire" | "call":
            umpire = await people.umpire_of(tx, number)
            return style.text(umpire.name or "") if umpire else "any umpire"
    act = await acts.get(tx, number)
    typed = act and {"actor": act.name, "subject": act.subject_name, "reason": act.reason}.get(kind)
    return _ERASED if not typed else quoted(typed, 300) if kind == "reason" else style.text(typed)
