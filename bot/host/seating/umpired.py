"""Games that have an umpire: set up by one for others, or given one later."""

import asyncio
from dataclasses import dataclass

import msgspec
from msgspec import structs

from bot.host.core import admission, rights, visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, link_to
from bot.host.core.people import Person, Place
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.core.terms import Review, Terms
from bot.host.messages import clock_wording, outbox
from bot.host.play.dispatches import LONGEST_DELAY
from bot.host.seating import lobby, scenarios
from bot.host.umpire import authority
from bot.host.umpire.authority import SUBJECT, Umpire
from db import leagues, members, people, servers
from db.database import Transaction
from engine.dice import KeyedDice
from engine.protocol import Settings
from engine.settings import one_of

REVIEWS: tuple[Review, ...] = ("always", "flagged", "never")


@dataclass(frozen=True)
class Oversight:
    """How a game is umpired. Whatever is None stays as it is."""

    review: str | None = None
    talk_to_enemy: bool | None = None
    dispatch_delay: int | None = None

    def applied_to(self, terms: Terms) -> Terms:
        if not 0 <= (self.dispatch_delay or 0) <= LONGEST_DELAY:
            raise Refused(
                f"Dispatches can be delayed by up to {LONGEST_DELAY} turns, like `dispatch_delay: 1`."
            )
        chosen = {name: value for name, value in vars(self).items() if value is not None}
        if self.review:
            chosen["review"] = one_of("kind of review", self.review, REVIEWS)
        return structs.replace(terms, **chosen)


@dataclass(frozen=True)
class GamePlan:
    kind: str | None
    settings: Settings
    players: tuple[Person | None, Person | None]  # for the game's sides, in order
    pace: str | None = None
    missed: str | None = None
    team_sizes: tuple[int, int] = (1, 1)
    oversight: Oversight = Oversight()


async def create(host: Host, umpire: Umpire, home: Place, plan: GamePlan) -> int:
    """A lobby whose seats are kept for the players until they accept."""
    server, hosted = await authority.server_of(host, umpire), host.catalog.named(plan.kind)
    named = [player for player in plan.players if player]
    if len({umpire.person.id, *(player.id for player in named)}) != len(named) + 1:
        raise Refused("Name two different players, and not yourself: you will be the game's umpire.")
    asked = await scenarios.with_own_files(host, home, hosted, plan.settings)
    settings = await asyncio.to_thread(hosted.rules.settle, asked, KeyedDice(host.new_key()))
    terms = msgspec.json.decode(server.terms, type=Terms).changed(plan.pace, plan.missed)
    terms = plan.oversight.applied_to(structs.replace(terms, umpired=True))
    seating: lobby.Seating = []
    for side, player, size in zip(hosted.rules.about.sides, plan.players, plan.team_sizes, strict=True):
        seating += [(side.key, player, False), *[(side.key, None, False)] * (size - 1)]
    async with host.db.transaction() as tx:
        for player in plan.players:
            await admission.to_create(tx, server, umpire.person, player)
        await servers.save(tx, await servers.get(tx, server.guild_id))
        table = await lobby.add_game(host, tx, hosted.rules, settings, home, terms, seating)
        await authority.record_without_reason(host, tx, umpire, table, "create", "set the game up.")
        await appoint(tx, table, umpire.person)
        await outbox.update_card(host, tx, table)
    return table.game.id


async def created(host: Host, game_id: int) -> Notice:
    return Notice(
        f"Game #{game_id} is open in {link_to(game_id)}, and you are its umpire. It starts when its players press Join."
    )


async def appoint(tx: Transaction, table: Table, umpire: Person) -> None:
    await people.drop_umpire(tx, table.game.id)
    await people.note_if_stranger(tx, umpire.id)
    await members.meet(tx, table.game.guild_id, umpire.id, umpire.name)
    await people.add_insider(tx, table.game.id, people.Insider(umpire.id, people.UMPIRE, umpire.name))


async def attach(
    host: Host, asker: Umpire, game_id: int, member: Person | None, oversight: Oversight, detach: bool = False
) -> Notice:
    """Name a game's umpire, by default the asker. With options alone, an umpire that it has already stays."""
    server = await authority.server_of(host, asker)
    async with authority.lock_as_umpire(host, asker, game_id, running=False) as table:
        if table.over:
            rights.must_be_playing(table)
        only_options = member is None and table.terms.umpired and oversight != Oversight()
        member = member or asker.person
        is_player = await authority.plays_in(host, table, member.id)
        async with host.db.transaction() as tx:
            if is_player or await leagues.plays_in_league_of(tx, game_id, member.id):
                raise Refused(
                    "A player can't umpire their own game, or one in their league. Name someone else."
                )
            admission.to_umpire(server, member)
            table.terms = oversight.applied_to(structs.replace(table.terms, umpired=not detach))
            if detach:
                told, subject = "left the game with no umpire.", None
                await people.drop_umpire(tx, game_id)
            elif only_options:
                told, subject = "changed how the game is umpired.", None
            else:
                told, subject = f"made {SUBJECT} the game's umpire.", member
                await appoint(tx, table, member)
            news = await authority.record(host, tx, asker, table, "attach", told, subject=subject)
            if not table.needs_review:
                table.clock.review_until = 0
            await save_table(tx, table)
            terms = clock_wording.terms_of(visible.game(table))
            await authority.announce(host, tx, table, news, terms)
            await outbox.update_card(host, tx, table)
    return Notice(lines(f"**Game #{game_id}**", news, terms))
