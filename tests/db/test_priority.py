import asyncio

from db.priority import CHORES, POSTS, PriorityLock, giving_way


async def queue(lock, served, patiences):
    async def take(patience):
        with giving_way(patience):
            async with lock:
                served.append(patience)

    tasks = [asyncio.create_task(take(patience)) for patience in patiences]
    await asyncio.sleep(0)
    return tasks


async def test_players_go_before_posts_and_posts_before_chores():
    lock, served = PriorityLock(), []
    async with lock:
        tasks = await queue(lock, served, [CHORES, POSTS, 0, POSTS, 0])
    await asyncio.gather(*tasks)
    assert served == [0, 0, POSTS, POSTS, CHORES]


async def test_work_that_has_waited_long_enough_is_not_overtaken():
    lock, served = PriorityLock(), []
    async with lock:
        tasks = await queue(lock, served, [0.001])
        await asyncio.sleep(0.01)
        tasks += await queue(lock, served, [0])
    await asyncio.gather(*tasks)
    assert served == [0.001, 0]


async def test_a_waiter_cancelled_before_or_as_its_turn_comes_does_not_keep_the_lock():
    lock, served = PriorityLock(), []
    async with lock:
        early, late, last = await queue(lock, served, [1, 2, 3])
        early.cancel()
    late.cancel()
    await asyncio.wait_for(last, 5)
    assert served == [3]
