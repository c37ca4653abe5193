"""The podium, the leaderboard, the profile and the simulation's chart."""

from io import BytesIO

import pytest
from PIL import Image

from render.boards import podium_png
from render.chart import rates_png
from render.palette import rgb
from render.standings import Card, GameRating, Rival, Row, leaderboard_png, profile_png
from render.theme import GOLD

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]


def page(first, count=10):
    return [Row(rank, f"Player {rank}", 1500 - rank, 20, 5) for rank in range(first, first + count)]


@pytest.mark.parametrize(
    "places", [[2, 1], [1, 1], [3, 1, 2], [1, 3, 1, 3], [2, 2, 2, 1], [6, 4, 4, 3, 2, 1]]
)
def test_a_better_place_stands_higher_and_a_shared_one_level(places, written):
    names = NAMES[: len(places)]
    podium_png("Final", names, places, ["9 VP"] * len(places))
    depths = [written[name][1] for name in names]
    assert [1 + sum(other < depth for other in depths) for depth in depths] == places
    assert len({written[name][0] for name in names}) == len(names)


@pytest.mark.parametrize("seats", [2, 6])
def test_a_note_stands_whole_under_its_own_score(seats, written):
    notes = ["laps 18 · ball 12 · fights 9", *[""] * (seats - 2), "Out in week 4"]
    podium_png("Final", NAMES[:seats], range(1, seats + 1), [f"{9 - at} VP" for at in range(seats)], notes)
    for score, note in (("9 VP", notes[0]), (f"{10 - seats} VP", notes[-1])):
        x, y = written[score]
        below = [line for line, at in written.items() if at[0] == x and at[1] > y]
        assert " ".join(below) == note.replace(" · ", " ")


@pytest.mark.parametrize(
    ("rows", "rank", "apart"), [(page(1), 57, True), (page(21, 3), 4, True), (page(1, 9), 10, False)]
)
def test_an_asker_from_another_page_stands_below_a_gap(rows, rank, apart, written):
    leaderboard_png("Leaderboard", "All time", [*rows, Row(rank, "Me", 1200.4, 3, 1, is_asker=True)])
    assert ("• • •" in written) == apart
    assert written["Me"][1] == written["1200"][1] > written[rows[-1].name][1]


def test_a_provisional_rating_is_marked_and_explained(written):
    leaderboard_png("Leaderboard", "", page(1))
    assert "?" not in written
    leaderboard_png("Leaderboard", "", [Row(1, "New", 900, 1, 1, provisional=True)])
    assert written["?"][1] == written["New"][1]
    assert any("provisional" in line for line in written)


def test_empty_standings_say_so(written):
    leaderboard_png("Leaderboard", "", [])
    profile_png(Card("New"))
    assert {"No rated games yet", "Not ranked yet"} <= set(written)
    assert "Head to head" not in written


def test_a_profile_shows_the_latest_ratings_and_the_first_five_rivals(written):
    rivals = [Rival(name, 3, 2, 1) for name in NAMES]
    games = [GameRating("Derby", 1310, 1)]
    profile_png(Card("Me", 1099, False, 2, range(1000, 1100), 100, 31, rivals, "2 h", "Speed-led", games))
    assert {"1040", "1099", "2nd on this server", "31 of 100", "2 h", "Speed-led", "1 game"} <= set(written)
    assert [name in written for name in NAMES] == [True] * 5 + [False]


@pytest.mark.parametrize("history", [[], [1000], [1000, 1000], [-5000, 5000] * 30])
def test_any_history_can_be_drawn(history, written):
    profile_png(Card("Me", 1000, history=history, rivals=[Rival("Ada", 0, 0)]))
    assert ("Rating over time" in written) == (len(history) > 1)


def test_a_rate_is_marked_at_its_place_on_the_axis(written):
    png = rates_png("Wins", {"By level": [("hard", 0.75, 0.5, 1), ("easy", 0, 0, 0.1)], "Nothing": []})
    picture = Image.open(BytesIO(png)).convert("RGB")
    for label, tick in (("hard", "75%"), ("easy", "0%")):
        assert picture.getpixel((written[tick][0], written[label][1])) == rgb(GOLD)
    assert "Nothing" not in written
