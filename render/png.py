"""PNG files. Pillow's encoder takes longer than drawing a board; ISA-L makes as small a file far sooner."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_QUICK, _THOROUGH = 2, (7, 9)  # Levels of compression.
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image, palette: bytes, limit: int | None = None) -> bytes:
    """The image is in palette indices. A file that reaches `limit` is compressed again, slowly and well."""
    width, height = image.size
    # Each row begins with a zero, for "not filtered". Rows one byte too long supply all but the first.
    rows = b"".join((b"\0", memoryview(image.tobytes("raw", "P", width + 1))[:-1]))
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS, _INDEXED)),
        _chunk(b"PLTE", palette),
        _chunk(b"IDAT", isal_zlib.compress(rows, _QUICK)),
        _chunk(b"IEND", b""),
    )
    png = b"".join((_SIGNATURE, *chunks))
    for level in _THOROUGH:
        if limit and len(png) >= limit:
            file = BytesIO()
            image.save(file, "PNG", compress_level=level)
            png = file.getvalue()
    return png


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
