"""What gives way when the bot falls behind."""

import asyncio
import os
import threading

from cogs.runtime import pictures
from cogs.runtime.pacer import Pacer
from cogs.runtime.workers import Worker


async def test_presses_go_without_pictures_rather_than_queue_but_posts_wait():
    gate = threading.Event()

    def paint():
        return gate.wait(30) and b"picture"

    presses, posts = (
        [asyncio.create_task(draw("a.png", "", paint)) for _ in range(10)]
        for draw in (pictures.for_presses.draw, pictures.for_posts.draw)
    )
    assert await presses[-1] is None
    gate.set()
    assert await presses[0]
    assert all(await asyncio.gather(*posts))
    assert await pictures.for_presses.draw("a.png", "", paint)


async def test_a_worker_rests_only_when_idle_and_starts_again_when_needed():
    worker = Worker(queue_limit=2, patience=60)
    job = asyncio.create_task(worker.run(os.getpid))
    await asyncio.sleep(0)
    worker.rest()
    assert await job == await worker.run(os.getpid)
    worker.rest()
    assert await job != await worker.run(os.getpid)
    worker.rest()


async def test_a_burst_of_requests_is_a_rush_however_high_the_limit():
    pacer = Pacer(10**6)
    await pacer.wait()
    assert not pacer.in_a_rush
    await asyncio.gather(*(pacer.wait() for _ in range(20)))
    assert pacer.in_a_rush
