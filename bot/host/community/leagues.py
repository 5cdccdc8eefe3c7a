"""Opening a league, entering and leaving it, and starting it."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import msgspec
from msgspec import structs

from bot.host.community import season
from bot.host.community.season import TIE_BREAKS, LoadedLeague, entrant_name
from bot.host.core import admission
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, mark, paragraphs
from bot.host.core.pace import DAY, Pace
from bot.host.core.people import Person, Place
from bot.host.core.table import to_json
from bot.host.core.terms import Terms
from bot.host.messages import clock_wording, outbox
from bot.host.seating import scenarios
from bot.host.seating.umpired import Oversight
from bot.host.umpire import authority
from bot.host.umpire.authority import Umpire
from db import leagues, members, people, servers
from db.database import Transaction
from db.leagues import Entrant, League
from db.servers import Server
from engine.dice import KeyedDice
from engine.protocol import Choice, Settings
from engine.settings import one_of
from engine.text import counted, listed, quoted

MOST_ENTRANTS = {"round-robin": 16, "knockout": 32}
MOST_OPEN = 10
TURN_LIMIT = 30


@dataclass(frozen=True)
class LeaguePlan:
    name: str
    format: str
    kind: str | None
    scenarios: str  # with commas between
    settings: Settings
    pace: str | None
    umpire: Person | None = None
    oversight: Oversight = field(default_factory=Oversight)


async def _rotation(host: Host, place: Place, hosted: Hosted, plan: LeaguePlan) -> list[Settings]:
    rotation: list[Settings] = []
    for scenario in [each for each in re.split(r"[,;/]", plan.scenarios) if each.strip()] or [""]:
        asked: Settings = {**plan.settings, **({"scenario": scenario} if scenario else {})}
        asked = await scenarios.with_own_files(host, place, hosted, asked)
        settled = await asyncio.to_thread(hosted.rules.settle, asked, KeyedDice(b""))
        endless = hosted.rules.about.has_setting("turn_limit") and not hosted.rules.describe(settled).bounded
        limit = {"turn_limit": str(TURN_LIMIT)} if endless else {}
        rotation.append(
            {**settled, **limit, **({"map": asked["map"]} if "map" in asked else {})}
        )  # `random` stays so
    return rotation


async def create(host: Host, umpire: Umpire, channel_id: int, plan: LeaguePlan) -> Notice:
    server, hosted = await authority.server_of(host, umpire), host.catalog.named(plan.kind)
    rotation = await _rotation(host, umpire.place, hosted, plan)
    terms = msgspec.json.decode(server.terms, type=Terms).changed(plan.pace, "forfeit")
    if not terms.pace.seconds and plan.pace:
        raise Refused(
            "A league needs deadlines, or one absent player would hold up everyone. Give a pace like `1 day`."
        )
    terms = structs.replace(terms, pace=terms.pace if terms.pace.seconds else Pace(DAY))
    terms = plan.oversight.applied_to(structs.replace(terms, review="flagged"))
    form = one_of("format", plan.format, MOST_ENTRANTS)
    league = League(
        0,
        server.guild_id,
        channel_id,
        plan.name.strip(),
        hosted.rules.about.key,
        form,
        to_json(rotation),
        to_json(terms),
    )
    async with host.db.transaction() as tx:
        if (
            sum(each.status != "finished" for each in await leagues.in_guild(tx, server.guild_id))
            >= MOST_OPEN
        ):
            raise Refused(f"This server has {MOST_OPEN} open leagues, which is the limit.")
        await servers.save(tx, await servers.get(tx, server.guild_id))
        if plan.umpire:
            await appoint(tx, server, league, plan.umpire)
        await leagues.save(tx, league)
        await outbox.to_channel(
            host, tx, channel_id, sign_up_notice(await LoadedLeague.load(host, tx, league.id))
        )
    return Notice(f"League #{league.id} is open for sign-ups. `/league start` begins it.")


async def appoint(tx: Transaction, server: Server, league: League, umpire: Person) -> None:
    admission.to_umpire(server, umpire)
    if umpire.id in await leagues.players(tx, league.id):
        raise Refused("An entrant can't umpire their own league. Name someone else.")
    await people.note_if_stranger(tx, umpire.id)
    await members.meet(tx, league.guild_id, umpire.id, umpire.name)
    league.umpire_id = umpire.id


def sign_up_notice(loaded: LoadedLeague) -> Notice:
    descriptions = [loaded.hosted.rules.describe(each) for each in loaded.rotation]
    both_legs = ""
    if not all(each.even for each in descriptions):
        both_legs = "Where the sides differ, a match is two games with the sides swapped."
    entered = listed([entrant_name(each.id) for each in loaded.entrants if not each.withdrawn])
    text = paragraphs(
        lines(
            loaded.title,
            f"A {loaded.league.format.replace('-', ' ')} of {loaded.hosted.rules.about.title}, for up to "
            f"{MOST_ENTRANTS[loaded.league.format]} players.",
        ),
        lines("**By round:**", *(f"- {b.name} ({', '.join(b.details)})" for b in descriptions), both_legs),
        lines(
            f"**Pace:** {loaded.terms.pace}. {clock_wording.policy(loaded.terms)}",
            f"**Ties:** {TIE_BREAKS[loaded.league.format]} Seeds are drawn by lot.",
            f"**Umpire:** {mark('overseer', loaded.league.id)}{clock_wording.REVIEWS[loaded.terms.review]}"
            if loaded.league.umpire_id
            else "",
        ),
        f"**Entered:** {entered}" if entered else "",
    )
    return Notice(text, (loaded.button("Sign Up", "l-join", tone="go"), loaded.button("Withdraw", "l-leave")))


async def choices(host: Host, place: Place) -> list[Choice]:
    async with host.db.transaction() as tx:
        found = await leagues.in_guild(tx, place.guild_id or 0)
    return [
        Choice(f"#{each.id} {each.name}, {each.status.replace('-', ' ')}", str(each.id)) for each in found
    ]


async def meant(host: Host, place: Place, typed: str | None) -> int:
    """The league that was named, or the only open one, or else the last."""
    async with host.db.transaction() as tx:
        found = await leagues.in_guild(tx, place.guild_id or 0)
    if typed:
        number = re.match(r"\W*(\d{1,9})\b", typed)
        named = [each for each in found if each.name.casefold() == typed.strip().casefold()]
        found = named or [each for each in found if number and each.id == int(number[1])]
    else:
        found = [each for each in found if each.status != "finished"] or found[:1]
    if len(found) == 1:
        return found[0].id
    if found:
        raise Refused("Say which, with the `league` option.")
    raise Refused(
        f"There is no league {quoted(typed, 40) + ' ' if typed else ''}here. An umpire opens one with `/league new`."
    )


@asynccontextmanager
async def here(host: Host, place: Place, league_id: int) -> AsyncIterator[tuple[Transaction, LoadedLeague]]:
    async with host.db.transaction() as tx:
        loaded = await LoadedLeague.load(host, tx, league_id)
        if loaded.league.guild_id != place.guild_id or loaded.league.status == "cancelled":
            raise Refused(f"There is no league #{league_id} here.")
        yield tx, loaded


async def join(host: Host, person: Person, place: Place, league_id: int) -> Notice:
    async with here(host, place, league_id) as (tx, loaded):
        if any(each.user_id == person.id for each in loaded.entrants):
            raise Refused("You have signed up already.")
        if (
            loaded.league.status != "signing-up"
            or len(loaded.entrants) >= MOST_ENTRANTS[loaded.league.format]
        ):
            raise Refused("Sign-ups are closed: the league is full, or has started.")
        if person.id == loaded.league.umpire_id:
            raise Refused("You are this league's umpire, so you can't play in it.")
        if await people.barred(tx, loaded.league.guild_id, person.id):
            raise Refused("You are barred from new games on this server. An umpire can lift that.")
        await leagues.save_entrant(tx, entrant := Entrant(0, league_id, person.id, person.name))
        news = f"{loaded.title}: {entrant_name(entrant.id)} has signed up, which makes {len(loaded.entrants) + 1}."
        await outbox.to_channel(host, tx, loaded.league.channel_id, Notice(news))
    return Notice("You are in. I will DM you when your first game starts.")


async def withdraw_entrant(host: Host, asker: Umpire, league_id: int, member_id: int, sure: bool) -> Notice:
    """Players withdraw themselves. An umpire who is not in the league can withdraw anyone."""
    server = await authority.server_of(host, asker) if member_id != asker.person.id else None
    async with here(host, asker.place, league_id) as (tx, loaded):
        entrant = next(
            (each for each in loaded.entrants if each.user_id == member_id and not each.withdrawn), None
        )
        if entrant is None or loaded.league.status == "finished":
            raise Refused("Only someone who is in an open league can be withdrawn from it.")
        if server:
            check_impartial(loaded, asker)
            told = f"withdrew {authority.SUBJECT} from league #{league_id}."
            await authority.record_on_server(
                host, tx, asker, server, "withdraw", told, Person(member_id, entrant.name or "")
            )
        if loaded.league.status == "signing-up":
            await leagues.drop_entrant(tx, entrant.id)
            return Notice("That entry is withdrawn.")
        if not (sure or server):
            question = (
                "Withdraw? You lose your running and remaining games in this league, and it cannot be undone."
            )
            return Notice(question, (loaded.button("Yes, Withdraw", "l-leave", 1, "danger"),))
        entrant.withdrawn = loaded.league.stale = True
        await leagues.save_entrant(tx, entrant)
        await leagues.save(tx, loaded.league)
        news = f"{loaded.title}: {entrant_name(entrant.id)} has withdrawn. Their remaining games go to their opponents."
        await outbox.to_channel(host, tx, loaded.league.channel_id, Notice(news))
    await season.advance(host, league_id)
    return Notice("That entry is withdrawn.")


def check_impartial(loaded: LoadedLeague, umpire: Umpire) -> None:
    authority.needs_reason(umpire)
    if umpire.person.id in loaded.players:
        raise Refused("You play in that league, so that is for another umpire.")


async def start(host: Host, umpire: Umpire, league_id: int) -> Notice:
    await authority.server_of(host, umpire)
    async with here(host, umpire.place, league_id) as (tx, loaded):
        entered = [each for each in loaded.entrants if not each.withdrawn]
        if loaded.league.status != "signing-up":
            raise Refused("That league has started already.")
        if len(entered) < 2:
            raise Refused(f"It has {counted(len(entered), 'player')}, and needs at least 2.")
        dice = KeyedDice(host.new_salt())
        for entrant in (each for each in loaded.entrants if each.withdrawn):
            await leagues.drop_entrant(tx, entrant.id)
        for entrant in entered:
            entrant.seed = dice.roll(2**30, "lots")
            await leagues.save_entrant(tx, entrant)
        loaded.league.status, loaded.league.stale = "playing", True
        await leagues.save(tx, loaded.league)
    await season.advance(host, league_id)
    return Notice(f"League #{league_id} has started, with {counted(len(entered), 'player')}.")


async def cancel(host: Host, umpire: Umpire, league_id: int) -> Notice:
    server = await authority.server_of(host, umpire)
    async with here(host, umpire.place, league_id) as (tx, loaded):
        check_impartial(loaded, umpire)
        loaded.league.status, loaded.league.stale = "cancelled", True
        await leagues.save(tx, loaded.league)
        await authority.record_on_server(
            host, tx, umpire, server, "league", f"cancelled league #{league_id}."
        )
    await season.advance(host, league_id)
    return Notice(f"League #{league_id} and its running games are cancelled.")
