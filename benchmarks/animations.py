"""What an animation costs, beside Pillow's own GIF save of the same frames.

Each is made in a new process, as the first job of a worker would be: no cache is warm, and the memory is the
peak of that whole process, Python included.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from typing import Any

from PIL import Image, ImageSequence

from benchmarks.views import full_table, public_views, report, unseen_names
from render.animation import MAX_BYTES, MAX_FRAMES, motion, replay
from render.boards import PAINTERS, has_motion

RUNS = 3


def main() -> bool:
    """Returns whether every target was met."""
    met = []
    for key in PAINTERS:
        players = full_table(key)
        replays, motions = [], []
        for run in range(RUNS):
            views, names = _long_game(key, players, run), unseen_names(players, str(run))
            replays.append(partial(replay, key, [(view, names) for view in views]))
            motions += [partial(motion, key, view, names) for view in views if has_motion(key, view)][:1]
        met.append(_measure(f"{key} replay", replays))
        if motions:
            met.append(_measure(f"{key} turn", motions))
    return all(met)


def _long_game(key: str, players: int, run: int) -> list[Any]:
    """Games laid end to end until there are more views than frames, which is harder than any one game."""
    views: list[Any] = []
    for game in count():
        views += public_views(key, players, f"{run} {game}")
        if len(views) > MAX_FRAMES:
            break
    return views


def _measure(title: str, jobs: list[Any]) -> bool:
    runs, plain, frames = [], [], []
    for job in jobs:
        with ProcessPoolExecutor(1, get_context("spawn")) as worker:
            seconds, peak, gif = worker.submit(_make, job).result()
        runs.append((seconds, peak, len(gif)))
        pictures = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]
        frames.append(len(pictures))
        start = process_time()
        pictures[0].save(BytesIO(), "GIF", save_all=True, append_images=pictures[1:])
        plain.append(process_time() - start)
    seconds, peak, size = map(max, zip(*runs, strict=True))
    print(f"{title}, {min(frames)} to {max(frames)} frames, worst of {len(jobs)}")
    print(f"  Pillow's default GIF save alone: {max(plain):.2f} s")
    met = [report("CPU", seconds, 1, " s"), report("file", size / 1e6, MAX_BYTES / 1e6, " MB")]
    if peak:
        met.append(report("peak memory", peak / 1e6, 100, " MB"))
    else:
        print("  peak memory: measured on Linux only")
    return all(met)


def _make(job: Callable[[], bytes]) -> tuple[float, int, bytes]:
    start = process_time()
    gif = job()
    return process_time() - start, _peak_bytes(), gif


def _peak_bytes() -> int:
    if sys.platform != "linux":
        return 0
    # getrusage would count the parent's peak too.
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


if __name__ == "__main__":
    raise SystemExit(not main())
