"""A computer player's orders depend on its seat's view and its own seed, and on nothing else."""

import pytest
from msgspec import structs

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person, Place
from bot.host.core.table import to_json
from bot.host.core.workers import Workers
from bot.host.inbound import mail
from bot.host.play import computer, turns
from bot.host.seating import lobby
from engine.fortress.state import Standing
from tests.harness import counting_keys


async def choices(path, game, level, keys, rig, thinkers=None, seed=b"seed"):
    """The computer's draft for its first turn, once `rig` has changed what it should not see."""
    host = await Host.open(path, CATALOG, new_key=counting_keys(keys), new_salt=lambda: seed * 8)
    host.workers = thinkers or host.workers
    try:
        await lobby.create(
            host,
            Person(1, "Ann"),
            Place(1, 1),
            game,
            {},
            {"foxtrot": "blue", "fortress": "rebel"}[game],
            computer=level,
        )
        for text in ["balanced ready"] if game == "foxtrot" else ["scattered ready", "take Seattle", "ready"]:
            await computer.play(host, 1)
            await turns.advance(host, 1)
            await mail.receive(host, mail.TypedMessage(1, None, text, host.now()))
        await turns.advance(host, 1)
        await rig(host)
        assert await computer.play(host, 1)
        table = await host.read_table(1)
        return table.lines(next(seat for seat in table.seats if seat.computer))
    finally:
        await host.close()


async def as_dealt(host):
    pass


async def with_other_secrets(host):
    table = await host.read_table(1)
    if table.game.kind == "foxtrot":
        await mail.receive(host, mail.TypedMessage(1, None, "all 1602 strategic evade", host.now()))
        return
    state, size = table.state, len(table.state.secrets["rebel"].hand)
    cards = sorted([*state.deck, *state.secrets["rebel"].hand], reverse=True)
    state.secrets["rebel"] = structs.replace(
        state.secrets["rebel"], hand=tuple(cards[1 : size + 1]), standing=Standing(("bomber",))
    )
    state.deck = [cards[0], *cards[size + 1 :]]
    async with host.db.transaction() as tx:
        await tx.run("UPDATE steps SET state = ? WHERE id = ?", to_json(state), table.step.id)
    await mail.receive(host, mail.TypedMessage(1, None, "retreat toward Boise", host.now()))


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
@pytest.mark.parametrize("level", ["random", "recruit", "veteran"])
async def test_the_other_sides_secrets_and_the_keys_change_nothing(tmp_path, game, level):
    one = await choices(tmp_path / "one", game, level, 1, as_dealt)
    assert one and one == await choices(tmp_path / "other", game, level, 2, with_other_secrets)


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_it_thinks_the_same_in_another_process_and_differently_with_another_seed(tmp_path, game):
    here, pool = await choices(tmp_path / "here", game, "veteran", 1, as_dealt), Workers(workers=1)
    assert (
        here == await choices(tmp_path / "there", game, "veteran", 1, as_dealt, pool) and pool.pool._warmed_at
    )
    assert here != await choices(tmp_path / "again", game, "veteran", 1, as_dealt, seed=b"other")
