"""Starting a game and filling its seats."""

from bot.host import outbox, turns
from bot.host.host import Host, Person, Place
from bot.host.notices import Notice, Refused, link_to, name_of
from bot.host.table import Table, to_json
from db import games
from engine.dice import KeyedDice, pick
from engine.protocol import About, Settings
from engine.settings import one_of


async def create(
    host: Host,
    creator: Person,
    place: Place,
    kind: str | None,
    asked: Settings,
    side: str | None = None,
    opponent: Person | None = None,
) -> int:
    """Open a lobby, and give the new game's id. Bad settings raise SettingError."""
    if place.guild_id is None:
        raise Refused("Start a game in a server channel, where your opponent can see it and join.")
    if opponent and opponent.id == creator.id:
        raise Refused("You can't play against yourself. Name someone else, or leave the opponent out.")
    rules, dice = host.catalog.named(kind).rules, KeyedDice(host.new_key())
    settings, own_side = rules.settle(asked, dice), _side(rules.about, side, dice)
    async with host.db.transaction() as tx:
        game_id = await games.add(
            tx,
            rules.about.key,
            to_json(settings),
            place.guild_id,
            place.channel_id,
            host.new_key(),
            host.now(),
        )
        for each in rules.about.sides:
            seat_id = await games.add_seat(tx, game_id, each.key)
            if each.key == own_side:
                await games.hold_seat(tx, seat_id, creator.id, creator.name, joined=True)
            elif opponent:
                await games.hold_seat(tx, seat_id, opponent.id, opponent.name, joined=False)
                opponent = None
        await outbox.update_card(host, tx, await Table.load(tx, host.catalog, game_id))
    return game_id


def _side(about: About, typed: str | None, dice: KeyedDice) -> str:
    keys = [side.key for side in about.sides]
    side = one_of("side", typed, [*keys, "random"]) if typed else keys[0]
    return pick(keys, dice, "side") if side == "random" else side


async def join(host: Host, person: Person, game_id: int) -> Notice:
    async with host.table(game_id) as table:
        seat = table.seat_of(person.id)
        if table.game.status != "lobby":
            gone = {"playing": "has already started", "finished": "is over", "cancelled": "was cancelled"}
            raise Refused(
                f"Game #{game_id} {gone[table.game.status]}. You can start another with `/game new`."
            )
        if seat and seat.joined:
            raise Refused(f"You are already in game #{game_id}. It starts when someone else presses Join.")
        seat = seat or next((free for free in table.seats if free.user_id is None), None)
        if seat is None:
            kept = next(each for each in table.seats if not each.joined)
            raise Refused(
                f"That seat is kept for {name_of(kept.id)}. You can start your own game with `/game new`."
            )
        async with host.db.transaction() as tx:
            await games.hold_seat(tx, seat.id, person.id, person.name, joined=True)
            table = await Table.load(tx, host.catalog, game_id)
            if all(each.joined for each in table.seats):
                await turns.begin(host, tx, table)
            else:
                await outbox.update_card(host, tx, table)
    return Notice(
        f"You are **{table.side_name(seat)}** in game #{game_id}. I am sending your briefing by DM, "
        f"and the game gets its own thread in {link_to(game_id)}"
    )
