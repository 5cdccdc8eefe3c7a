"""A league's standings: in words, as a picture, and as a spreadsheet."""

import asyncio
import csv
import io
from collections import Counter

from bot.host.community import leagues, pairings
from bot.host.community.season import TIE_BREAKS, LoadedLeague, entrant_name, outcome_of
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, Notice, lines, when
from bot.host.core.people import Place
from render import leagues as drawing
from render.canvas import drawable_name
from render.protocol import Picture

_COLUMNS = ("Place", "Player", "Points", "Won", "Drawn", "Lost", "Withdrawn")
_LETTERS_THAT_FIT = 12


def _table(loaded: LoadedLeague) -> list[pairings.Standing]:
    rows = loaded.table
    if loaded.league.format == "knockout":  # by how far each got
        reached = {who: match.round for matches in loaded.rounds for match in matches for who in match.pair}
        rows.sort(key=lambda row: (row.entrant != loaded.champion, -reached.get(row.entrant, 0)))
    return rows


def _names(loaded: LoadedLeague) -> dict[int | None, str]:
    return {each.id: each.name or "(erased)" for each in loaded.entrants}


def _labels(loaded: LoadedLeague) -> dict[int | None, str]:
    """What to draw for each entrant. A name that the font lacks, or that would look like another, gives way."""
    by_entry = sorted(loaded.entrants, key=lambda each: each.id)
    drawn = {each.id: drawable_name(each.name or "(erased)", "") for each in by_entry}
    starts = Counter(name[:_LETTERS_THAT_FIT].casefold() for name in drawn.values())
    labels: dict[int | None, str] = {}
    for number, each in enumerate(by_entry, 1):
        is_clear = drawn[each.id] and starts[drawn[each.id][:_LETTERS_THAT_FIT].casefold()] == 1
        handle = drawable_name(each.handle or "", "")
        labels[each.id] = drawn[each.id] if is_clear else f"@{handle}" if handle else f"Player {number}"
    return labels


def _remarks(row: pairings.Standing) -> str:
    remarks = [f"{row.cancelled} cancelled"] if row.cancelled else []
    remarks += [f"{row.adjustment:+} by an umpire"] if row.adjustment else []
    return "".join(f", {remark}" for remark in remarks)


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{name}" if name.lstrip()[:1] in "=+-@＝＋－＠" or not name.isprintable() else name


def _spreadsheet(loaded: LoadedLeague) -> bytes:
    out, names, table = io.StringIO(), _names(loaded), _table(loaded)
    rows: list[tuple[object, ...]] = [(*_COLUMNS, "Cancelled", "Adjustment")]
    for place, row in enumerate(table, 1):
        figures = row.points, row.won, row.drawn, row.lost, "yes" if row.withdrawn else "no"
        rows.append((place, _as_text(names[row.entrant]), *figures, row.cancelled, row.adjustment))
    plain = not any(row.cancelled or row.adjustment for row in table)
    csv.writer(out).writerows(row[: len(_COLUMNS)] if plain else row for row in rows)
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
            else f"**{row.points}** (won {row.won}, drawn {row.drawn}, lost {row.lost}{_remarks(row)})"
        )
        for number, row in enumerate(_table(loaded), 1)
    ]
    state = ""
    if loaded.current:
        state = f"Round {loaded.current[0].round} of {len(loaded.rounds)}."
    elif loaded.champion:
        state = f"🏆 Champion: {entrant_name(loaded.champion)}"
    if loaded.current and loaded.league.paused_until > host.now():
        state += f" ⏸️ Paused until {when(loaded.league.paused_until)}."
    changed = [
        f"-# {'✏️ Corrected. ' if each.corrected else '🚫 '}{outcome_of(loaded, each)}."
        for each in loaded.fixtures
        if each.corrected or each.status == "cancelled"
    ]
    notice = loaded.with_picture(lines(state, *rows, *changed, f"-# {TIE_BREAKS[loaded.league.format]}"))
    return Notice(
        notice.text,
        standings=league_id,
        files=(Attachment(f"league-{league_id}.csv", "The standings", _spreadsheet(loaded)),),
    )


async def picture(host: Host, league_id: int) -> Picture:
    async with host.db.transaction() as tx:
        loaded = await LoadedLeague.load(host, tx, league_id)
    names, labels = _names(loaded), _labels(loaded)
    stage = f"Round {loaded.current[0].round} of {len(loaded.rounds)}" if loaded.current else "Final"
    if loaded.league.format != "knockout":
        rows = [
            drawing.Row(
                names[r.entrant], (r.won, r.drawn, r.lost, r.points), r.withdrawn, labels[r.entrant], _sign(r)
            )
            for r in _table(loaded)
        ]
        return await asyncio.to_thread(drawing.standings, loaded.league.name, stage, rows, not loaded.current)
    rounds = [[_tie(match, names, labels) for match in matches] for matches in loaded.rounds]
    return await asyncio.to_thread(drawing.bracket, loaded.league.name, stage, rounds)


def _sign(row: pairings.Standing) -> str:
    signs = [f"{row.adjustment:+}"] if row.adjustment else []
    signs += [f"{row.cancelled} void"] if row.cancelled else []
    return f" ({', '.join(signs)})" if signs else ""


def _tie(
    match: pairings.Match, names: dict[int | None, str], labels: dict[int | None, str]
) -> list[drawing.Slot]:
    slots = [
        drawing.Slot(
            names.get(who, "bye" if match.decided else ""),
            str(points) if match.scores else "",
            bool(who) and who == match.winner,
            labels.get(who, ""),
        )
        for who, points in zip(match.pair, match.totals, strict=True)
    ]
    return slots[:: 1 if match.round % 2 else -1]  # as the bracket has them, whoever took the first side
