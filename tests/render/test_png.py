from io import BytesIO
from random import Random

import pytest
from PIL import Image

from render.canvas import Canvas
from render.theme import NIGHT, PALETTE


@pytest.mark.parametrize("size", [(1, 1), (37, 5), (600, 400)])
def test_a_file_holds_every_pixel(size):
    canvas = Canvas.blank(PALETTE, *size, NIGHT)
    canvas.image.frombytes(bytes(Random(1).choices(range(len(PALETTE.entries)), k=size[0] * size[1])))
    Image.open(BytesIO(canvas.png())).verify()
    assert Image.open(BytesIO(canvas.png())).convert("RGB") == canvas.image.convert("RGB")
