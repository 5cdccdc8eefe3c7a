"""A database of many running games, made without playing each."""

import time
from dataclasses import dataclass
from itertools import islice

from msgspec import structs

from bot.games import CATALOG
from bot.host.core.clock import LATE
from bot.host.core.people import Person, Place, computer_player
from bot.host.core.storage import load_table, save_table
from bot.host.core.table import to_json
from bot.host.core.terms import Terms
from bot.host.seating import lobby
from db import games, inbox, servers, steps
from engine.dice import KeyedDice
from engine.foxtrot.maps import generate
from tools.benchmark import FOXTROT, Turn, first_contact, fortress_turns, played
from tools.payloads import dm_channel

TERMS = Terms().changed("1 day", None)


@dataclass
class Seated:
    id: int
    guild_id: int
    thread_id: int
    step_id: int
    orders: dict  # what each person who must act means to send


def guild_of(number):
    """Its id and its channel's. The id's upper bits choose its shard."""
    return (number + 1) << 22, ((number + 1) << 22) + 1


def openings(maps):
    """Foxtrot games on turn 1, each on a map of its own."""
    deployed = next(islice(played(FOXTROT, {"map": "1"}, 0), 1)).state
    return [Turn(FOXTROT, structs.replace(deployed, terrain=generate(100 + seed))) for seed in range(maps)]


def positions(maps):
    """In every ten: four Foxtrot openings, three Foxtrot battles and three Fortress turns."""
    new, battles, fortress = openings(maps), [first_contact(seed) for seed in range(9)], fortress_turns()
    kinds = [new] * 4 + [battles] * 3 + [fortress] * 3
    return [
        kind[number % len(kind)]
        for number, kind in enumerate(kind for _ in range(maps // 4 + 1) for kind in kinds)
    ]


async def seat(host, tx, number, turn: Turn, guilds, deadline=None, computer=False):
    """With a `deadline`, the orders are saved but nobody is ready, and the grace period ends then."""
    rules, (guild_id, channel_id) = turn.hosted.rules, guild_of(number % guilds)
    sides, acting = [side.key for side in rules.about.sides], rules.phase(rules.view(turn.state, None)).acting
    people = [Person(2 * number + 10 + index, f"Player {2 * number + index}") for index in (0, 1)]
    if computer:
        people[sides.index(acting[0]) - 1] = computer_player("veteran")
    await servers.save(tx, servers.Server(guild_id))
    seating = [(side, person, True) for side, person in zip(sides, people, strict=True)]
    table = await lobby.add_game(
        host, tx, rules, rules.settle({}, KeyedDice(b"")), Place(guild_id, channel_id), TERMS, seating
    )
    game, now, thread_id = table.game, time.time(), 10**12 + number
    step = steps.Step(
        0,
        game.id,
        0,
        0,
        None,
        1,
        0,
        None,
        None,
        to_json(turn.state),
        host.new_key(),
        now,
        "start",
        game.shuffle_key,
    )
    game.step_id, game.status = await steps.add(tx, step), "playing"
    await games.save_progress(tx, game)
    await games.set_thread(tx, game.id, thread_id)
    for each in table.seats:
        if deadline or each.computer:
            draft = steps.DraftRow(
                each.id, to_json(turn.drafts[each.side]), ready=each.computer and each.side in acting
            )
            await steps.save_draft(tx, game.step_id, draft)
        if not each.computer:
            await inbox.meet(tx, inbox.Correspondent(each.user_id, dm_channel(each.user_id), 1))
    table = await load_table(tx, CATALOG, game.id)
    table.clock.restart(TERMS.pace, now + number)
    if deadline:
        table.clock.due, table.clock.told = (
            deadline - TERMS.pace.grace,
            {each.id: LATE for each in table.seats},
        )
    await save_table(tx, table)
    orders = {each.user_id: turn.drafts[each.side] for each in table.awaited}
    return Seated(game.id, guild_id, thread_id, game.step_id, orders)
