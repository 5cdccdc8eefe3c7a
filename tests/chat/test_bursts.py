"""When many people are typing, a player's quick messages share one card."""

import asyncio

import pytest

from bot.chat import bursts
from tests.harness import is_card, words


class Lull(asyncio.Event):
    """The bot is busy, and each card that waits does so until this is set."""

    def __init__(self):
        super().__init__()
        self.waiting = set()

    async def wait_if_busy(self):
        self.waiting.add(asyncio.current_task())
        return await self.wait()


@pytest.fixture
def lull(monkeypatch):
    lull = Lull()
    monkeypatch.setattr(bursts.Bursts, "wait_if_busy", lull.wait_if_busy)
    return lull


async def typing(world, lull, *texts):
    """Deliver each DM once the last has been answered, or its card has begun to wait."""
    reader, feeds = world.env.bot.dm_reader, world.env.backend.subscribers
    channel, tasks = world.env.bot.get_partial_messageable(world.ann.user.dm_channel.id), []
    for text in texts:
        listeners, feeds[:] = list(feeds), []
        sent = await world.ann.user.send_dm(text)
        feeds[:] = listeners
        tasks.append(asyncio.create_task(reader.take(await channel.fetch_message(sent.id))))
        while tasks[-1] not in lull.waiting and not tasks[-1].done():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return tasks


async def test_a_burst_is_saved_at_once_and_answered_once(world, thread, lull):
    before = len(world.ann.dms)
    tasks = await typing(world, lull, "A 1005", "B hill", "C 1016")
    assert len((await world.table()).orders["blue"]) == 3 and len(world.ann.dms) == before
    lull.set()
    await asyncio.gather(*tasks)
    (card,) = world.ann.dms[before:]
    assert is_card(card) and "1005" in words(card) and "1016" in words(card)


@pytest.mark.parametrize(("last", "told"), [("B 1202", "crater"), ("ready", "You are ready")])
async def test_a_question_or_a_ready_does_not_wait(world, thread, lull, last, told):
    before = len(world.ann.dms)
    first, second = await typing(world, lull, "A 1005", last)
    await second
    assert told in words(world.ann.dms[-1]) and "1005" in words(world.ann.dms[-1])
    lull.set()
    await first
    assert len(world.ann.dms) == before + 1


async def test_a_card_that_waited_shows_what_was_tapped_meanwhile(world, thread, lull):
    (task,) = await typing(world, lull, "A 1005")
    await world.ann.press(world.ann.card, "Ready")
    lull.set()
    await task
    assert "You are ready" in words(world.ann.dms[-1])


async def test_it_takes_many_typists_and_not_many_messages_to_make_the_bot_busy(monkeypatch):
    monkeypatch.setattr(bursts, "LULL", 0)
    one, many = bursts.Bursts(), bursts.Bursts()
    for number in range(bursts.BUSY_TYPISTS):
        one.typed((1, 1), number)
        many.typed((number, 1), number)
    assert await many.wait_if_busy() and not await one.wait_if_busy()
