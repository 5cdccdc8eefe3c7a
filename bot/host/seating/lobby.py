"""Starting a game and filling its seats."""

import asyncio

import msgspec
from msgspec import structs

from bot.host.core import admission, finding
from bot.host.core.blocks import Text
from bot.host.core.host import Host
from bot.host.core.names import side_name
from bot.host.core.notices import Button, Notice, Refused, game_button, link_to, name_of
from bot.host.core.people import Person, Place, computer_player
from bot.host.core.storage import load_table, save_table
from bot.host.core.table import Table, to_json
from bot.host.core.terms import Terms
from bot.host.messages import guide, outbox
from bot.host.play import endings, turns
from bot.host.seating import scenarios
from db import games, people, servers
from db.database import Transaction
from engine.dice import KeyedDice, pick
from engine.players import Level
from engine.protocol import About, AnyRules, Settings
from engine.settings import one_of


async def create(
    host: Host,
    creator: Person,
    place: Place,
    kind: str | None,
    asked: Settings,
    side: str | None = None,
    opponent: Person | None = None,
    *,
    pace: str | None = None,
    missed: str | None = None,
    umpire: Person | None = None,
    computer: Level | None = None,
    suggest: bool | None = None,
    team_sizes: tuple[int, int] = (1, 1),
    talk_to_enemy: bool = False,
) -> int:
    """Open a lobby, or start at once against the computer, and give the game's id. Bad settings raise SettingError."""
    if computer and opponent:
        raise Refused("Name an opponent or a computer player, not both.")
    if computer and team_sizes[1] > 1:
        raise Refused("The computer plays alone. Give teams like `3v1`.")
    if place.guild_id is None:
        raise Refused("Start a game in a server channel, where your opponent can see it and join.")
    if opponent and opponent.id == creator.id:
        raise Refused("You can't play against yourself. Name someone else, or leave the opponent out.")
    rules, dice = host.catalog.named(kind).rules, KeyedDice(host.new_key())
    asked = await scenarios.with_own_files(host, place, host.catalog.named(kind), asked)
    settings, own_side = await asyncio.to_thread(rules.settle, asked, dice), _side(rules.about, side, dice)
    async with host.db.transaction() as tx:
        server = await servers.get(tx, place.guild_id)
        terms = msgspec.json.decode(server.terms, type=Terms).changed(pace, missed)
        await admission.to_create(tx, server, creator, opponent)
        if umpire and umpire.id in (creator.id, opponent and opponent.id):
            raise Refused("A player can't umpire their own game. Name someone else, or leave the umpire out.")
        if umpire:
            admission.to_umpire(server, umpire)
        await servers.save(tx, server)
        terms = structs.replace(
            terms,
            umpired=bool(umpire),
            talk_to_enemy=talk_to_enemy,
            suggest=bool(computer) if suggest is None else suggest,
        )
        rival = computer_player(computer) if computer else opponent
        seating = _seating(rules.about, own_side, creator, rival, team_sizes)
        table = await add_game(host, tx, rules, settings, place, terms, seating)
        if umpire:
            await people.note_if_stranger(tx, umpire.id)
            await people.add_insider(tx, table.game.id, people.Insider(umpire.id, people.UMPIRE, umpire.name))
        await outbox.update_card(host, tx, table)
        if all(seat.joined for seat in table.seats):
            await turns.begin(host, tx, table)
    return table.game.id


Seating = list[tuple[str, Person | None, bool]]  # each seat's side, its holder, and whether they have joined


def _seating(
    about: About, side: str, creator: Person, rival: Person | None, sizes: tuple[int, int] = (1, 1)
) -> Seating:
    """The creator and the rival captain their sides."""
    seating: Seating = []
    for each in about.sides:
        own = each.key == side
        seating.append((each.key, creator, True) if own else (each.key, rival, bool(rival and rival.id < 0)))
        seating += [(each.key, None, False)] * (sizes[not own] - 1)
    return seating


async def add_game(
    host: Host,
    tx: Transaction,
    rules: AnyRules,
    settings: Settings,
    place: Place,
    terms: Terms,
    seating: Seating,
) -> Table:
    game_id = await games.add(
        tx,
        rules.about.key,
        to_json(settings),
        place.guild_id or games.NO_SERVER,
        place.channel_id,
        host.new_key(),
        host.now(),
    )
    for side, holder, joined in seating:
        seat_id = await games.add_seat(tx, game_id, side)
        if holder:
            await games.hold_seat(tx, seat_id, holder.id, holder.name, joined)
    table = await load_table(tx, host.catalog, game_id)
    table.terms, table.clock.since = terms, host.now()
    await save_table(tx, table)
    return table


async def create_private(
    host: Host,
    person: Person,
    kind: str | None,
    asked: Settings,
    side: str | None,
    level: Level | Person,
    tutorial: bool = False,
) -> int:
    """A game with no server, against the computer or someone at the same screen. It replaces the player's last."""
    rules, dice = host.catalog.named(kind).rules, KeyedDice(host.new_key())
    settings, own_side = rules.settle(asked, dice), _side(rules.about, side, dice)
    for game in await finding.running_for(host, person.id):
        if game.guild_id == games.NO_SERVER:
            async with host.lock_table(game.id) as old, host.db.transaction() as tx:
                await endings.close(tx, old, "cancelled", None, "A new one was started.")
                if seat := old.seat_of(person.id):
                    await endings.send_last_card(host, tx, old, seat, in_place=True)
    async with host.db.transaction() as tx:
        terms = Terms(suggest=True, tutorial=tutorial)
        rival = level if isinstance(level, Person) else computer_player(level)
        seating: Seating = [
            (each.key, person if each.key == own_side else rival, True) for each in rules.about.sides
        ]
        table = await add_game(host, tx, rules, settings, Place(), terms, seating)
        await turns.begin(host, tx, table)
    return table.game.id


async def start_tutorial(host: Host, person: Person, kind: str | None, side: str | None = None) -> int:
    """With a side and no game, it is the game that has a tutorial for that side."""
    if side and not kind:
        sides = {key: hosted for hosted in host.catalog for key in hosted.players.tutorials}
        kind = sides[one_of("side", side, sides)].rules.about.key
    hosted = host.catalog.named(kind)
    if not (tutorials := hosted.players.tutorials):
        raise Refused(f"{hosted.rules.about.title} has no tutorial. `/rules` explains it.")
    tutorial = tutorials[one_of("side", side, tutorials) if side else next(iter(tutorials))]
    return await create_private(
        host, person, kind, tutorial.settings, tutorial.side, tutorial.opponent, tutorial=True
    )


def tutorial_begun(host: Host, game_id: int) -> Notice:
    return Notice.of(
        Text("Your tutorial is starting in my DMs. If they are closed, press **Show Lesson**."),
        buttons=(
            Button("Show Lesson", "status", game_id, tone="main", row=0),
            *guide.tutorial_buttons(host.catalog),
        ),
    )


async def opened(host: Host, game_id: int) -> Notice:
    """The answer to whoever has just created a game."""
    table = await host.read_table(game_id)
    if table.open_step:
        text = f"Game #{game_id} has begun in {link_to(game_id)}. I will DM you when it is your move."
        return Notice(text, (game_button(table.game, "My Turn", "status", tone="main"),))
    text = f"Game #{game_id} is open in {link_to(game_id)}. I will DM you when your opponent joins."
    return Notice(text, (game_button(table.game, "Cancel", "cancel"),))


def _side(about: About, typed: str | None, dice: KeyedDice) -> str:
    keys = [side.key for side in about.sides]
    side = one_of("side", typed, [*keys, "random"]) if typed else keys[0]
    return pick(keys, dice, "side") if side == "random" else side


async def join(host: Host, person: Person, game_id: int, place: Place | None = None, side: int = 0) -> Notice:
    """`side` counts from 1, and 0 is any."""
    async with host.lock_table(game_id) as table:
        seat = table.seat_of(person.id)
        if table.game.status != "lobby":
            gone = {"playing": "has already started", "finished": "is over", "cancelled": "was cancelled"}
            raise Refused(
                f"Game #{game_id} {gone[table.game.status]}. You can start another with `/game new`."
            )
        if seat and seat.joined:
            raise Refused(f"You are already in game #{game_id}. It starts when someone else presses Join.")
        sides = [each.key for n, each in enumerate(table.rules.about.sides, 1) if side in (0, n)]
        seat = seat or next(
            (free for free in table.seats if free.user_id is None and free.side in sides), None
        )
        if seat is None and any(free.user_id is None for free in table.seats):
            raise Refused("That side is full. The other still has room.")
        if seat is None:
            kept = next(each for each in table.seats if not each.joined)
            raise Refused(
                f"That seat is kept for {name_of(kept.id)}. You can start your own game with `/game new`."
            )
        async with host.db.transaction() as tx:
            await admission.to_seat(tx, table, person, place, seat)
            await games.hold_seat(tx, seat.id, person.id, person.name, joined=True)
            table = await load_table(tx, host.catalog, game_id)
            if all(each.joined for each in table.seats):
                await turns.begin(host, tx, table)
            else:
                await outbox.update_card(host, tx, table)
    if not all(each.joined for each in table.seats):
        return Notice(
            f"You are on **{side_name(table, seat)}** in game #{game_id}. I will DM you when every seat is filled."
        )
    return Notice(
        f"You are **{side_name(table, seat)}** in game #{game_id}. I am sending you a DM, "
        f"and the game gets its own thread in {link_to(game_id)}"
    )
