"""Ratings, from a server's finished games in order. After a rollback or a changed result they are worked out afresh."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import msgspec
from msgspec import structs
from openskill.models import PlackettLuce

from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, paragraphs
from bot.host.core.people import Person, Place
from bot.host.core.priority import in_background
from bot.host.core.storage import save_table
from bot.host.core.table import to_json
from bot.host.umpire.authority import Umpire, announce, lock_as_umpire, record
from db import community, members
from db.community import Showing
from engine.text import counted, quoted

_MODEL = PlackettLuce()
_MOST_SHOWN = 20
_GAMES_AT_ONCE = 500  # so that the database is never held for long
_HOW = "-# Everyone starts at 1000. A rating is a cautious estimate, so it tends to rise as you play more."


@dataclass
class PlayerRecord:
    name: str = ""
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    won: int = 0
    lost: int = 0
    drawn: int = 0
    unrated: int = 0

    @property
    def rating(self) -> int:
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    def __str__(self) -> str:
        return f"**{self.rating}** · won {self.won}, lost {self.lost}, drawn {self.drawn}"


def tally(
    showings: Iterable[Showing], so_far: dict[int, PlayerRecord] | None = None
) -> dict[int, PlayerRecord]:
    records = dict(so_far or {})
    for _, group in groupby(showings, key=lambda each: each.game_id):
        game = list(group)
        teams: dict[str, list[PlayerRecord]] = {}
        for each in game:
            # Someone whose data is erased counts as a newcomer, so that their opponents keep the game.
            player = records.setdefault(each.user_id, PlayerRecord()) if each.user_id else PlayerRecord()
            player.name, player.unrated = each.name or "", player.unrated + (not each.rated)
            teams.setdefault(each.side, []).append(player)
        if game[0].rated:
            _rate(teams, game[0].winner)
    return records


def _rate(teams: dict[str, list[PlayerRecord]], winner: str | None) -> None:
    before = [[_MODEL.rating(player.mu, player.sigma) for player in team] for team in teams.values()]
    after = _MODEL.rate(before, ranks=[float(side != winner) for side in teams])
    for (side, team), ratings in zip(teams.items(), after, strict=True):
        for player, rating in zip(team, ratings, strict=True):
            player.mu, player.sigma = rating.mu, rating.sigma
            player.won += side == winner
            player.drawn += winner is None
            player.lost += winner not in (side, None)


async def _records(host: Host, place: Place, hosted: Hosted) -> dict[int, PlayerRecord]:
    """The stored sheet, brought up to date with the games that have ended since."""
    if place.guild_id is None:
        raise Refused("Ratings belong to a server. Ask there.")
    ladder = place.guild_id, hosted.rules.about.key
    async with host.rating_locks[ladder]:
        async with host.db.transaction() as tx:
            sheet = await community.rating_sheet(tx, *ladder)
        records, changed = msgspec.json.decode(sheet.records or "{}", type=dict[int, PlayerRecord]), False
        while showings := await _showings_after(host, ladder, sheet):
            records, changed = await asyncio.to_thread(tally, showings, records), True
            sheet.ended_at, sheet.game_id = showings[-1].ended_at, showings[-1].game_id
        if changed or not sheet.records:
            sheet.records = to_json(records)
            async with host.db.transaction() as tx:
                await community.save_rating_sheet(tx, *ladder, sheet)
    return records


async def refresh(host: Host) -> None:
    """Work out a sheet that has been emptied, so that nobody has to wait for that."""
    with in_background():
        async with host.db.transaction() as tx:
            empty = await community.an_empty_sheet(tx)
        if empty:
            await _records(host, Place(empty[0]), host.catalog[empty[1]])


async def _showings_after(host: Host, ladder: tuple[int, str], sheet: community.RatingSheet) -> list[Showing]:
    async with host.db.transaction() as tx:
        return await community.showings(tx, *ladder, (sheet.ended_at, sheet.game_id), _GAMES_AT_ONCE)


async def _missed(host: Host, place: Place, hosted: Hosted, user_id: int) -> int:
    async with host.db.transaction() as tx:
        return await community.misses_of(tx, place.guild_id or 0, hosted.rules.about.key, user_id)


def _ranked(records: dict[int, PlayerRecord]) -> list[int]:
    return sorted(
        (user for user, each in records.items() if each.played), key=lambda user: -records[user].rating
    )


async def leaderboard(host: Host, place: Place, games: Iterable[Hosted]) -> Notice:
    parts = []
    for hosted in games:
        records, rows = await _records(host, place, hosted), []
        for rank, user in enumerate(_ranked(records)[:_MOST_SHOWN], 1):
            missed = await _missed(host, place, hosted, user)
            async with host.db.snapshot() as tx:
                name = await members.shown_name(tx, place.guild_id or 0, user) or records[user].name
            note = f" · {counted(missed, 'turn')} missed" if missed else ""
            rows.append(f"{rank}. {quoted(name, 70)} {records[user]}{note}")
        parts.append(
            lines(f"## {hosted.rules.about.title}", *(rows or ["No rated game has finished here yet."]))
        )
    return Notice(paragraphs(*parts, _HOW))


async def profile(host: Host, place: Place, member: Person) -> Notice:
    parts = []
    for hosted in host.catalog:
        records, missed = await _records(host, place, hosted), await _missed(host, place, hosted, member.id)
        own, ranked = records.get(member.id, PlayerRecord()), _ranked(records)
        standing = (
            f"{own} · {ranked.index(member.id) + 1} of {len(ranked)}" if own.played else "No rated games."
        )
        others = f"-# {counted(own.unrated, 'unrated game')} · {counted(missed, 'turn')} missed"
        parts.append(lines(f"**{hosted.rules.about.title}**", standing, others))
    return Notice(paragraphs(f"## {quoted(member.name, 40)} on this server", *parts))


async def rule(host: Host, umpire: Umpire, game_id: int, rated: bool) -> Notice:
    async with lock_as_umpire(host, umpire, game_id, running=False) as table, host.db.transaction() as tx:
        word = "rated" if rated else "unrated"
        if await community.rated(tx, game_id) == rated:
            raise Refused(f"Game #{game_id} is {word} already.")
        await community.rule_rated(tx, game_id, rated)
        told = f"made game #{game_id} {word}."
        if rated and table.terms.suggest and not table.over:
            table.terms, told = structs.replace(table.terms, suggest=False), f"{told} Suggest is now off."
            await save_table(tx, table)
        await announce(host, tx, table, await record(host, tx, umpire, table, "rate", told))
    return Notice(f"Game #{game_id} is now {word}.")
