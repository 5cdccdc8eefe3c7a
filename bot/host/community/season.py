"""One league, loaded, and keeping its games in step with its results."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
from msgspec import structs

from bot.host.community import pairings
from bot.host.community.pairings import DRAW, PLAYING, WIN, GameKey, Match, Points
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Action, Button, Notice, Refused, Tone, lines, mark
from bot.host.core.people import Person, Place
from bot.host.core.terms import Terms
from bot.host.messages import outbox
from bot.host.play import endings, turns
from bot.host.seating import lobby, umpired
from db import leagues, members, servers
from db.database import Transaction
from db.leagues import Entrant, Fixture, League
from engine.dice import KeyedDice
from engine.text import listed

TIE_BREAKS = {
    "round-robin": "A win is 2 points and a draw 1. Ties go by games between those level, then wins, then seed.",
    "knockout": "A level match is played once more. If it is still level, the better seed goes through.",
}
_STRUCK_OFF = "A corrected result took it out of its league."


@dataclass
class LoadedLeague:
    hosted: Hosted
    league: League
    entrants: list[Entrant]
    fixtures: list[Fixture]
    players: set[int] = field(default_factory=set)  # past and present

    @classmethod
    async def load(cls, host: Host, tx: Transaction, league_id: int) -> "LoadedLeague":
        if not (league := await leagues.get(tx, league_id)):
            raise Refused(f"There is no league #{league_id} here.")
        return cls(
            host.catalog[league.kind],
            league,
            await leagues.entrants(tx, league_id),
            await leagues.fixtures(tx, league_id),
            await leagues.players(tx, league_id),
        )

    @property
    def title(self) -> str:
        return f"🏟️ **{mark('league', self.league.id)}** (league #{self.league.id})"

    @property
    def terms(self) -> Terms:
        return msgspec.json.decode(self.league.terms, type=Terms)

    @cached_property
    def rotation(self) -> list[dict[str, str]]:
        return msgspec.json.decode(self.league.rotation, type=list[dict[str, str]])

    def settings(self, number: int) -> dict[str, str]:
        return self.rotation[(number - 1) % len(self.rotation)]

    def _points(self, fixture: Fixture) -> Points:
        if fixture.status != "finished":
            return (0, 0) if fixture.status == "cancelled" else PLAYING
        first = self.hosted.rules.about.sides[0].key
        return (DRAW, DRAW) if not fixture.winner else (WIN, 0) if fixture.winner == first else (0, WIN)

    @cached_property
    def season(self) -> pairings.Season:
        return pairings.Season(
            [entrant.id for entrant in self.entrants],
            {entrant.id for entrant in self.entrants if entrant.withdrawn or not entrant.user_id},
            {key_of(fixture): self._points(fixture) for fixture in self.fixtures},
            self._legs,
            {entrant.id: entrant.adjustment for entrant in self.entrants},
        )

    def _legs(self, number: int) -> int:
        """A round robin's rounds must all be worth the same, or a bye would cost some players more than others."""
        rounds = [self.settings(number)] if self.league.format == "knockout" else self.rotation
        return 1 if all(self.hosted.rules.describe(settings).even for settings in rounds) else 2

    @cached_property
    def rounds(self) -> list[list[Match]]:
        return (pairings.knockout if self.league.format == "knockout" else pairings.round_robin)(self.season)

    @property
    def current(self) -> list[Match]:
        """The first round that is not finished, or none."""
        return next((matches for matches in self.rounds if not all(match.decided for match in matches)), [])

    @property
    def champion(self) -> int | None:
        if self.league.format == "knockout":
            return self.rounds[-1][0].winner
        return next((row.entrant for row in self.table if not row.withdrawn), None)

    @property
    def table(self) -> list[pairings.Standing]:
        """Someone who erased their data after the end keeps their place."""
        gone = {entrant.id for entrant in self.entrants if entrant.withdrawn}
        return pairings.standings(replace(self.season, withdrawn=gone), self.rounds)

    def button(self, label: str, action: Action, value: int = 0, tone: Tone = "plain") -> Button:
        return Button(label, action, 0, value=value, tone=tone, league=self.league.id)

    def with_picture(self, text: str) -> Notice:
        return Notice(
            lines(self.title, text),
            (self.button("Standings", "l-show"),),
            standings=self.league.id,
        )


def key_of(fixture: Fixture) -> GameKey:
    return fixture.round, fixture.leg, fixture.first, fixture.second


def entrant_name(entrant_id: int | None) -> str:
    return mark("entrant", entrant_id or 0)


async def advance_all(host: Host) -> None:
    async with host.db.transaction() as tx:
        stale = await leagues.stale(tx)
    for league_id in stale:
        await advance(host, league_id)


async def advance(host: Host, league_id: int) -> None:
    """Safe to call at any time: it compares the games that the results call for with those that there are."""
    await _stop_strays(host, league_id)
    async with host.db.transaction() as tx:
        loaded = await LoadedLeague.load(host, tx, league_id)
        league = loaded.league
        if _strays(loaded) or (await servers.get(tx, league.guild_id)).removed_at:
            return  # it is still stale, so it is looked at again
        if league.status in ("playing", "finished"):
            if league.channel_id:
                await _announce_changed_results(host, tx, loaded)
            homeless = not league.channel_id and (loaded.current or league.status == "playing")
            if homeless or (loaded.current and league.paused_until > host.now()):
                return  # it is still stale, so the next round starts when it is moved or its pause ends
            await (_start_games if loaded.current else _crown)(host, tx, loaded)
        league.stale = False
        await leagues.save(tx, league)


def _strays(loaded: LoadedLeague) -> list[tuple[Fixture, str | None, str]]:
    """The games that must be stopped or struck off, with the winner and the cause."""
    league, sides = loaded.league, [side.key for side in loaded.hosted.rules.about.sides]
    if league.status in ("signing-up", "cancelled"):
        return [
            (each, None, "Its league was cancelled.") for each in loaded.fixtures if each.status == "playing"
        ]
    matches = [match for matches in loaded.rounds for match in matches]
    wanted = {key for match in matches for key in match.games}
    live = [key for key in wanted if loaded.season.results.get(key, PLAYING) == PLAYING]
    found: list[tuple[Fixture, str | None, str]] = []
    for each in loaded.fixtures:
        pair = {each.first, each.second}
        # While an earlier match is open, a later game stands if both its players may yet reach it.
        out = {
            who for m in matches if m.decided and m.round < each.round for who in m.pair if who != m.winner
        }
        in_doubt = not pair & out and any(
            key[0] < each.round or (key[0] == each.round and set(key[2:]) == pair) for key in live
        )
        if key_of(each) not in wanted and not in_doubt:
            found.append((each, None, _STRUCK_OFF))
        elif each.status == "playing" and {each.first, each.second} & set(loaded.season.withdrawn):
            staying = [
                side
                for side, who in zip(sides, (each.first, each.second), strict=True)
                if who not in loaded.season.withdrawn
            ]
            found.append((each, next(iter(staying), None), "A player withdrew from its league."))
    return found


async def _stop_strays(host: Host, league_id: int) -> None:
    async with host.db.transaction() as tx:
        strays = _strays(await LoadedLeague.load(host, tx, league_id))
    for fixture, winner, why in strays:
        async with host.lock_table(fixture.game_id) as table, host.db.transaction() as tx:
            if not table.over:
                await endings.end(host, tx, table, "finished" if winner else "cancelled", winner, why)
            if why == _STRUCK_OFF:
                await leagues.drop_fixture(tx, fixture.game_id)


def outcome_of(loaded: LoadedLeague, fixture: Fixture) -> str:
    """Like "Game #5, Ann v Bob: a win for Bob"."""
    first_won = fixture.winner == loaded.hosted.rules.about.sides[0].key
    verdict = {"playing": "being played again", "cancelled": "cancelled, with no points"}.get(
        fixture.status, "a draw"
    )
    if fixture.winner:
        verdict = f"a win for {entrant_name(fixture.first if first_won else fixture.second)}"
    return (
        f"Game #{fixture.game_id}, {entrant_name(fixture.first)} v {entrant_name(fixture.second)}: {verdict}"
    )


async def _announce_changed_results(host: Host, tx: Transaction, loaded: LoadedLeague) -> None:
    news = []
    for fixture in loaded.fixtures:
        if fixture.result != fixture.known:
            await leagues.note_result(tx, fixture, corrected=bool(fixture.known))
            if fixture.known or fixture.status == "cancelled":
                news.append(f"{'✏️ Corrected. ' if fixture.known else '🚫 '}{outcome_of(loaded, fixture)}.")
    if news:
        await outbox.to_channel(host, tx, loaded.league.channel_id, loaded.with_picture(lines(*news)))


async def _start_games(host: Host, tx: Transaction, loaded: LoadedLeague) -> None:
    league, rules, number = loaded.league, loaded.hosted.rules, loaded.current[0].round
    reopened, league.status, league.champion = league.status == "finished", "playing", None
    due = [key for match in loaded.current for key in match.games if key not in loaded.season.results]
    players, told = {each.id: Person(each.user_id or 0, each.name or "") for each in loaded.entrants}, []
    umpire_name = await members.shown_name(tx, league.guild_id, league.umpire_id or 0)
    umpire = Person(league.umpire_id, umpire_name) if league.umpire_id and umpire_name else None
    terms = structs.replace(loaded.terms, umpired=bool(umpire))
    for key in due:
        settings = rules.settle(loaded.settings(number), KeyedDice(host.new_key()))
        seating: lobby.Seating = [
            (side.key, players[who], True) for side, who in zip(rules.about.sides, key[2:], strict=True)
        ]
        table = await lobby.add_game(
            host, tx, rules, settings, Place(league.guild_id, league.channel_id), terms, seating
        )
        await leagues.add_fixture(tx, league.id, Fixture(*key, table.game.id))
        if umpire:
            await umpired.appoint(tx, table, umpire)
        await outbox.update_card(host, tx, table)
        await turns.begin(host, tx, table)
        told.append(f"Game #{table.game.id}: {entrant_name(key[2])} v {entrant_name(key[3])}")
    if due or reopened:
        byes = [
            entrant_name(match.pair[0] or match.pair[1])
            for match in loaded.current
            if match.decided and match.pair.count(None) == 1
        ]
        fresh = not any(fixture.round == number for fixture in loaded.fixtures)
        heading = (
            f"**Round {number} of {len(loaded.rounds)}: {rules.describe(loaded.settings(number)).name}**"
        )
        why = (
            "A game has been reopened."
            if not due
            else ""
            if fresh
            else "A level match or a corrected result calls for more games."
        )
        await outbox.to_channel(
            host,
            tx,
            league.channel_id,
            loaded.with_picture(lines(heading, why, *told, f"Bye: {listed(byes)}" if byes and fresh else "")),
        )


async def _crown(host: Host, tx: Transaction, loaded: LoadedLeague) -> None:
    league = loaded.league
    if (league.status, league.champion) != ("finished", loaded.champion):
        verdict = (
            f"🏆 **{entrant_name(loaded.champion)} is the champion.**"
            if loaded.champion
            else "It ends with no champion."
        )
        news = lines("A result has been corrected." if league.status == "finished" else "", verdict)
        league.status, league.champion = "finished", loaded.champion
        await outbox.to_channel(host, tx, league.channel_id, loaded.with_picture(news))
