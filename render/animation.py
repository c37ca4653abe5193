"""Animated GIFs. Encoding one holds the GIL, so call these in a worker process."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import chain

from render.boards import PAINTERS
from render.canvas import Canvas
from render.painter import Names

EXTENSION = "gif"
MAX_FRAMES = 60
MAX_BYTES = 2_000_000

_MOTION_MS = 90
_REPLAY_MS = 900
_LAST_MS = 60_000  # Some clients loop every GIF. They should rest on the result too.


def motion(key: str, view: object, names: Names) -> bytes:
    """The last turn, played once, ending on the still board."""
    painter = PAINTERS[key]
    frames = painter.motion.frames(view, names) if painter.motion and painter.motion.happened(view) else ()
    return _gif(chain(frames, [painter.board(view, names)]), _MOTION_MS)


def replay(key: str, views: Sequence[object], names: Names) -> bytes:
    """A whole game from its public views, evenly sampled, always with the first and the last."""
    if not views:
        raise ValueError("A replay needs at least one view.")
    count = min(len(views), MAX_FRAMES)
    while True:
        picked = [views[-1 - at * (len(views) - 1) // max(count - 1, 1)] for at in reversed(range(count))]
        gif = _gif((PAINTERS[key].board(view, names) for view in picked), _REPLAY_MS)
        if len(gif) < MAX_BYTES:
            return gif
        count = int(count * 0.9 * MAX_BYTES / len(gif))


def _gif(frames: Iterable[Canvas], milliseconds: int) -> bytes:
    first, *rest = [frame.image for frame in frames]
    file = BytesIO()
    durations = [milliseconds] * len(rest) + [_LAST_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, optimize=False)
    return file.getvalue()
