import pytest

from render.names import drawable


@pytest.mark.parametrize(
    "name", ["Ada", "Ünal Çelik", "Дима", "Νίκος", "Nguyễn", "x_X-99 (away)", "{0} **b**"]
)
def test_a_name_that_the_font_has_is_kept(name):
    assert drawable(name, "username") == name


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("𝓐𝓭𝓪", "Ada"),
        ("Ａｄａ", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("A\u200bd\u202ea\x00\ufe0f", "Ada"),
        ("  Ada \n\t Byron ", "Ada Byron"),
        ("Z\u0338\u0322a\u0335l", "Zal"),
        ("Ada\ud800", "Ada"),
    ],
)
def test_a_name_is_tidied(typed, drawn):
    assert drawable(typed, "username") == drawn


@pytest.mark.parametrize(
    "name", ["太郎", "مريم", "🐴", "Ada 🐴", "\ue000", "", " ", "\u200b", "\u3164", "\u2800"]
)
def test_a_name_that_would_be_boxes_or_nothing_gives_way_to_the_next(name):
    assert drawable(name, "username", "Seat 2") == "username"
    assert drawable(name, name, "Seat 2") == "Seat 2"
    assert drawable(name) == "?"
