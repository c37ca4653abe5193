import pytest

from render.canvas import Canvas
from render.text import fit


@pytest.fixture
def written(monkeypatch):
    """Each line of text as it is drawn, and where: {"Ada": (x, y)}. The drawing still happens."""
    lines, draw = {}, Canvas.text

    def record(canvas, x, y, text, font, ink, align="left", width=None, on=None):
        assert 0 <= x <= canvas.image.width
        assert 0 < y < canvas.image.height
        lines[text if width is None else fit(text, font, width)[0]] = (x, y)
        return draw(canvas, x, y, text, font, ink, align, width, on)

    monkeypatch.setattr(Canvas, "text", record)
    return lines
