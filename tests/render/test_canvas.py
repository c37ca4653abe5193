from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from engine.core.phrases import ordinal
from render import text, theme
from render.canvas import Canvas
from render.marks import seat_mark
from render.text import Font, fit, width_of, wrap
from render.theme import NIGHT, PALETTE, WHITE


def blank(width=600, height=100):
    return Canvas.blank(PALETTE, width, height, NIGHT)


def test_text_looks_as_pillow_would_draw_it_in_full_colour():
    canvas, font = blank(), Font(60)
    canvas.text(20, 50, "g", font, WHITE)
    expected = Image.new("RGB", canvas.image.size, NIGHT)
    ImageDraw.Draw(expected).text((20, 50 + font.cap_height / 2), "g", WHITE, text._face(font), anchor="ls")
    error = ImageChops.difference(Image.open(BytesIO(canvas.png())).convert("RGB"), expected).convert("L")
    assert error.getextrema()[1] < 32
    assert len(canvas.image.getcolors()) > 5


@pytest.mark.parametrize("align", ["left", "centre", "right"])
@pytest.mark.parametrize("name", ["Ada", "Wolfgang Amadeus", "W" * 32, "i" * 100, "ǅ Ж ‰ " * 9])
def test_fitted_text_stays_in_its_place(name, align):
    canvas = blank()
    canvas.text({"left": 150, "centre": 300, "right": 450}[align], 50, name, Font(40), WHITE, align, 300)
    left, _, right, _ = ImageChops.difference(canvas.image, blank().image).getbbox()
    assert left >= 148
    assert right <= 452


def test_a_long_name_shrinks_before_it_is_cut():
    name, font = "Wolfgang Amadeus", Font(40)
    whole = width_of(name, font)
    assert fit(name, font, whole) == (name, font)
    assert fit(name, font, whole * 0.8) == (name, Font(30))
    assert fit(name, font, whole * 0.5)[0].endswith("…")


def test_words_wrap_at_spaces():
    assert wrap("one two three", Font(30), width_of("one two", Font(30))) == ["one two", "three"]


def test_ordinals():
    places = (1, 2, 3, 4, 11, 12, 21, 113)
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 21st 113th"


def test_empty_text_draws_nothing():
    canvas = blank()
    canvas.text(20, 50, "", Font(40), WHITE)
    assert canvas.image == blank().image


def test_a_colour_outside_the_palette_is_named():
    with pytest.raises(ValueError, match="#123456"):
        blank().rect((0, 0, 9, 9), "#123456")


def test_on_even_ground_a_stamp_is_the_same_as_a_true_blend():
    stamped, blended = blank(), blank()
    stamped.stamp(seat_mark(2, 80), 50, 50)
    blended.blend(seat_mark(2, 80), 50, 50)
    assert stamped.image == blended.image != blank().image


def test_seat_marks_differ_in_outline_and_in_greyscale_at_phone_size():
    marks = [seat_mark(seat, 18).image for seat in range(len(theme.SEATS))]
    for one, other in combinations(marks, 2):
        assert ImageStat.Stat(ImageChops.difference(one.getchannel("A"), other.getchannel("A"))).mean[0] > 8
        assert ImageStat.Stat(ImageChops.difference(one.convert("L"), other.convert("L"))).mean[0] > 20
