"""Animated GIFs. Encoding one holds the GIL, so call these in a worker process."""

from collections.abc import Sequence
from io import BytesIO
from itertools import islice

from PIL import GifImagePlugin, Image, ImageChops

from render.boards import PAINTERS
from render.canvas import Canvas
from render.painter import Names
from render.palette import SIZE

EXTENSION = "gif"
MAX_FRAMES = 60
MAX_BYTES = 2_000_000

_FRAME_BYTES = 250_000  # More than any whole board takes.
_MOTION_MS = 80
_REPLAY_MS = (500, 1600)  # A frame's least and most, in a replay that aims to last _REPLAY_TOTAL_MS.
_REPLAY_TOTAL_MS = 30_000
_LAST_MS = 60_000  # Some clients loop every GIF. They should rest on the result too.
_UNCHANGED = SIZE
_IS_ZERO = [255] + [0] * 255
_KEEP = 1  # GIF's disposal method that leaves a frame under the next.


def motion(key: str, view: object, names: Names) -> bytes:
    """The last turn, played once, ending on the still board."""
    painter, film = PAINTERS[key], _Film()
    if painter.motion and painter.motion.happened(view):
        for frame in islice(painter.motion.frames(view, names), MAX_FRAMES - 1):
            if film.has_room():
                film.add(frame, _MOTION_MS)
    return film.end_on(painter.board(view, names))


def replay(key: str, views: Sequence[tuple[object, Names]]) -> bytes:
    """A whole game from its public views and each one's names, evenly sampled from the first to the last."""
    if not views:
        raise ValueError("A replay needs at least one view.")
    board, film = PAINTERS[key].board, _Film()
    count = min(len(views), MAX_FRAMES) - 1
    shortest, longest = _REPLAY_MS
    milliseconds = min(max(_REPLAY_TOTAL_MS // len(views), shortest), longest)
    for at in range(count):
        if film.has_room(at / count):
            film.add(board(*views[at * (len(views) - 1) // count]), milliseconds)
    return film.end_on(board(*views[-1]))


class _Film:
    """Encodes each frame as it comes, and only where it changed. Pillow's `save` would hold them all."""

    def __init__(self) -> None:
        self._file = BytesIO()
        self._shown: Image.Image | None = None

    def has_room(self, progress: float = 1) -> bool:
        """Whether another frame fits this far through, leaving room for the last."""
        return self._file.tell() <= _FRAME_BYTES + (MAX_BYTES - 3 * _FRAME_BYTES) * progress

    def add(self, frame: Canvas, milliseconds: int) -> None:
        if self._shown is None:
            box, patch = (0, 0, *frame.image.size), frame.image.copy()
            patch.putpalette(frame.palette.data.ljust(3 * 256, b"\0"))
            header, _ = GifImagePlugin.getheader(patch, info={"duration": milliseconds, "optimize": False})
            self._file.writelines(header)
        else:
            changes = ImageChops.subtract_modulo(frame.image, self._shown)
            box = changes.getbbox() or (0, 0, 1, 1)
            patch = frame.image.crop(box)
            patch.paste(_UNCHANGED, mask=changes.crop(box).point(_IS_ZERO, "1"))
        clear = {} if self._shown is None else {"transparency": _UNCHANGED}
        self._file.writelines(
            GifImagePlugin.getdata(patch, box[:2], duration=milliseconds, disposal=_KEEP, **clear)
        )
        self._shown = frame.image

    def end_on(self, frame: Canvas) -> bytes:
        self.add(frame, _LAST_MS)
        return self._file.getvalue() + b";"  # GIF's trailer.
