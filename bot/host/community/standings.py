"""A league's standings: in words, as a picture, and as a spreadsheet."""

import asyncio
import csv
import io

from bot.host.community import leagues, pairings
from bot.host.community.season import TIE_BREAKS, Competition, entrant_name
from bot.host.host import Host, Place
from bot.host.notices import Attachment, Notice, lines
from render import leagues as drawing
from render.protocol import Picture

_COLUMNS = ("Place", "Player", "Points", "Won", "Drawn", "Lost", "Withdrawn")


def _table(now: Competition) -> list[pairings.Standing]:
    rows = now.table
    if now.league.format == "knockout":  # by how far each got
        reached = {who: match.round for matches in now.rounds for match in matches for who in match.pair}
        rows.sort(key=lambda row: (row.entrant != now.champion, -reached.get(row.entrant, 0)))
    return rows


def _names(now: Competition) -> dict[int | None, str]:
    return {each.id: each.name or "(erased)" for each in now.entrants}


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{name}" if name.lstrip()[:1] in "=+-@＝＋－＠" or not name.isprintable() else name


def _spreadsheet(now: Competition) -> bytes:
    out, names = io.StringIO(), _names(now)
    rows = (
        (
            place,
            _as_text(names[row.entrant]),
            row.points,
            row.won,
            row.drawn,
            row.lost,
            "yes" if row.withdrawn else "no",
        )
        for place, row in enumerate(_table(now), 1)
    )
    csv.writer(out).writerows([_COLUMNS, *rows])
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


async def show(host: Host, place: Place, league_id: int) -> Notice:
    async with leagues.here(host, place, league_id) as (_, now):
        if now.league.status == "signing-up":
            return leagues.prospectus(now)
    rows = [
        f"{number}. {entrant_name(row.entrant)}: "
        + (
            "withdrawn"
            if row.withdrawn
            else f"**{row.points}** (won {row.won}, drawn {row.drawn}, lost {row.lost})"
        )
        for number, row in enumerate(_table(now), 1)
    ]
    state = (
        f"Round {now.current[0].round} of {len(now.rounds)}."
        if now.current
        else (f"🏆 Champion: {entrant_name(now.champion)}" if now.champion else "")
    )
    notice = now.with_picture(lines(state, *rows, f"-# {TIE_BREAKS[now.league.format]}"))
    return Notice(
        notice.text,
        extras=notice.extras,
        files=(Attachment(f"league-{league_id}.csv", "The standings", _spreadsheet(now)),),
    )


async def picture(host: Host, league_id: int) -> Picture:
    async with host.db.transaction() as tx:
        now = await Competition.load(host, tx, league_id)
    names = _names(now)
    stage = f"Round {now.current[0].round} of {len(now.rounds)}" if now.current else "Final"
    if now.league.format != "knockout":
        rows = [
            drawing.Row(names[r.entrant], (r.won, r.drawn, r.lost, r.points), r.withdrawn)
            for r in _table(now)
        ]
        return await asyncio.to_thread(drawing.standings, now.league.name, stage, rows, not now.current)
    rounds = [[_tie(match, names) for match in matches] for matches in now.rounds]
    return await asyncio.to_thread(drawing.bracket, now.league.name, stage, rounds)


def _tie(match: pairings.Match, names: dict[int | None, str]) -> list[drawing.Slot]:
    slots = [
        drawing.Slot(
            names.get(who, "bye" if match.decided else ""),
            str(points) if match.scores else "",
            bool(who) and who == match.winner,
        )
        for who, points in zip(match.pair, match.totals, strict=True)
    ]
    return slots[:: 1 if match.round % 2 else -1]  # as the bracket has them, whoever took the first side
