"""What gives way when the bot falls behind."""

import asyncio
import os
import threading

from cogs.hosting.workers import Worker

from cogs.runtime.pacer import Pacer
from cogs.ui import pictures


async def test_presses_go_without_pictures_rather_than_queue_but_posts_wait():
    gate = threading.Event()

    def paint():
        return gate.wait(30) and b"picture"

    presses, posts = (
        [asyncio.create_task(draw("a.png", "", paint)) for _ in range(10)]
        for draw in (pictures.draw, pictures.draw_for_post)
    )
    assert await presses[-1] is None
    gate.set()
    assert await presses[0]
    assert all(await asyncio.gather(*posts))
    assert await pictures.draw("a.png", "", paint)


async def test_a_process_takes_over_the_boards_when_their_thread_falls_behind():
    gate, draw = threading.Event(), pictures._PostEasel().draw
    stuck = [asyncio.create_task(draw("a.png", "", lambda: gate.wait(30) and b"late")) for _ in range(16)]
    await asyncio.sleep(0)
    overflow = await draw("a.png", "", bytes, b"from the process")
    assert not any(post.done() for post in stuck)
    gate.set()
    assert overflow.fp.read() == b"from the process"
    assert all(await asyncio.gather(*stuck))


async def test_a_worker_rests_only_when_idle_and_starts_again_when_needed():
    worker = Worker(queue_limit=2)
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
