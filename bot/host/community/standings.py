"""A league's standings: in words, as a picture, and as a spreadsheet."""

import asyncio
import csv
import io

from bot.host.community import leagues, pairings
from bot.host.community.season import TIE_BREAKS, LoadedLeague, entrant_name
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, Notice, lines
from bot.host.core.people import Place
from render import leagues as drawing
from render.protocol import Picture

_COLUMNS = ("Place", "Player", "Points", "Won", "Drawn", "Lost", "Withdrawn")


def _table(loaded: LoadedLeague) -> list[pairings.Standing]:
    rows = loaded.table
    if loaded.league.format == "knockout":  # by how far each got
        reached = {who: match.round for matches in loaded.rounds for match in matches for who in match.pair}
        rows.sort(key=lambda row: (row.entrant != loaded.champion, -reached.get(row.entrant, 0)))
    return rows


def _names(loaded: LoadedLeague) -> dict[int | None, str]:
    return {each.id: each.name or "(erased)" for each in loaded.entrants}


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{name}" if name.lstrip()[:1] in "=+-@＝＋－＠" or not name.isprintable() else name


def _spreadsheet(loaded: LoadedLeague) -> bytes:
    out, names = io.StringIO(), _names(loaded)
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
        for place, row in enumerate(_table(loaded), 1)
    )
    csv.writer(out).writerows([_COLUMNS, *rows])
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


async def page(host: Host, place: Place, league_id: int) -> Notice:
    async with leagues.here(host, place, league_id) as (_, loaded):
        if loaded.league.status == "signing-up":
            return leagues.sign_up_notice(loaded)
    rows = [
        f"{number}. {entrant_name(row.entrant)}: "
        + (
            "withdrawn"
            if row.withdrawn
            else f"**{row.points}** (won {row.won}, drawn {row.drawn}, lost {row.lost})"
        )
        for number, row in enumerate(_table(loaded), 1)
    ]
    state = ""
    if loaded.current:
        state = f"Round {loaded.current[0].round} of {len(loaded.rounds)}."
    elif loaded.champion:
        state = f"🏆 Champion: {entrant_name(loaded.champion)}"
    notice = loaded.with_picture(lines(state, *rows, f"-# {TIE_BREAKS[loaded.league.format]}"))
    return Notice(
        notice.text,
        standings=league_id,
        files=(Attachment(f"league-{league_id}.csv", "The standings", _spreadsheet(loaded)),),
    )


async def picture(host: Host, league_id: int) -> Picture:
    async with host.db.transaction() as tx:
        loaded = await LoadedLeague.load(host, tx, league_id)
    names = _names(loaded)
    stage = f"Round {loaded.current[0].round} of {len(loaded.rounds)}" if loaded.current else "Final"
    if loaded.league.format != "knockout":
        rows = [
            drawing.Row(names[r.entrant], (r.won, r.drawn, r.lost, r.points), r.withdrawn)
            for r in _table(loaded)
        ]
        return await asyncio.to_thread(drawing.standings, loaded.league.name, stage, rows, not loaded.current)
    rounds = [[_tie(match, names) for match in matches] for matches in loaded.rounds]
    return await asyncio.to_thread(drawing.bracket, loaded.league.name, stage, rounds)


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
