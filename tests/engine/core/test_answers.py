import pytest

from engine.core.answers import completions, find_menu, find_move, spell
from engine.core.prompts import Choice, Menu


def gaits(speed):
    def confirm(gait):
        return lambda: Menu("Sure?", [Choice("", "Confirm", move=(speed, gait))])

    return lambda: Menu("", [Choice(gait, gait, then=confirm(gait)) for gait in ("run", "flat out")])


MENU = Menu("", [Choice(f"speed {n}", str(n), then=gaits(n)) for n in (1, 10, 100)])


@pytest.mark.parametrize(
    "typed",
    ["speed 10 flat out", "SPEED10,FLAT-OUT", ' "Speed 10,  flatout"\r\n', "ｓｐｅｅｄ １０ flat out"],
)
def test_case_commas_and_spacing_are_forgiven(typed):
    assert find_move(MENU, typed)[-1].move == (10, "flat out")


@pytest.mark.parametrize(
    "typed",
    ["", "speed 10", "speed 2 run", "speed 10 run run", "speed 1 0 run", "speed 1.0 run", "speed -10 run"],
)
def test_anything_else_is_no_move(typed):
    assert find_move(MENU, typed) is None


def test_a_button_stops_before_the_confirmation():
    assert find_menu(MENU, "speed10run")[1].text == "Sure?"


def test_completions_are_whole_answers_with_the_suggested_one_first():
    def offers(typed, limit=25):
        return [spell(path) for path in completions(MENU, typed, "speed 100 flat out", limit)]

    assert offers("", 3) == ["speed 100 flat out", "speed 1 flat out", "speed 10 flat out"]
    assert len(offers("")) == 6
    assert offers("speed 10 r") == offers("speed 10 run") == ["speed 10 run"]
    assert offers("gallop") == []
