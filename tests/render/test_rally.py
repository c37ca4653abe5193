"""Rally's board and hand. What every painter must do is in test_boards.py."""

from itertools import pairwise
from math import dist
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from engine.games.rally.cards import ABILITIES, CARDS, KIT, PARTS, WEAPONS
from engine.games.rally.track import Kind, Section, Track
from engine.games.rally.view import Bet, Build, Clash, Leg, Orders, Racer, View
from render.boards import board_png
from render.canvas import Canvas
from render.rally import colours
from render.rally.board import board
from render.rally.hand import hand
from render.rally.icons import icon_of
from render.rally.layout import infield_of, ring_bottom, slots_of
from render.rally.pieces import ball, crown, token
from render.rally.roster import _chip
from render.rally.scenery import track_card
from render.theme import SEATS

KINDS = get_args(Kind)
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
ROW = 99
RANKS = ("Scrapper", "Enforcer", "Juggernaut", "Scrapper")
every_track = pytest.mark.parametrize("size", [12, 16, 20])


def race(size=16, seats=4, drones=0, **changes):
    """Every section is 4 long. Racer n stands in section n + 2, and the ball lies in the last."""
    sections = tuple(Section(KINDS[index % len(KINDS)], 4, index % 8) for index in range(size))
    ranks = [""] * seats + list(RANKS[:drones])
    racers = [
        Racer(-1 if rank else number, rank, 4 * number + 5, points=(2, 3, 1), full=(2, 3, 1))
        for number, rank in enumerate(ranks)
    ]
    track = Track(sections, 3, 5, 9)
    view = View(
        track=track, seats=seats, racers=racers, phase="race", round=2, round_limit=20, ball=4 * size - 2
    )
    return replace(view, **changes)


def with_racer(view, number, **changes):
    racers = [replace(racer, **changes) if at == number else racer for at, racer in enumerate(view.racers)]
    return replace(view, racers=racers)


def picture(view, names=NAMES):
    return board(view, names).image


def card(view, index):
    return picture(view).crop(slots_of(view.track.size)[index].box)


def roster(view, names=NAMES):
    image = picture(view, names)
    return image.crop((0, ring_bottom(view.track.size), *image.size))


def infield(view):
    return picture(view).crop(infield_of(view.track.size))


def amount(image, colour):
    return image.histogram()[colours.PALETTE.index(colour)]


def shows(image, sprite, share=0.5):
    """Whether the middle of a piece, which holds its number, is in the image with nothing on top."""
    width, height = sprite.image.size
    alone = Canvas.blank(colours.PALETTE, width, height, colours.VOID)
    alone.stamp(sprite, width / 2, height / 2)
    cut = round(width * (1 - share) / 2)
    middle = alone.image.crop((cut, cut, width - cut, height - cut))
    pixels, wanted = image.tobytes(), middle.tobytes()
    rows = [wanted[at : at + middle.width] for at in range(0, len(wanted), middle.width)]
    at = -1
    while (at := pixels.find(rows[0], at + 1)) >= 0:
        if all(pixels.startswith(row, at + down * image.width) for down, row in enumerate(rows)):
            return True
    return False


def shows_token(image, view, racer, smallest=33):
    return any(
        shows(image, token(view, racer, size), 0.4)
        for size in (66, 60, 54, 48, 43, 38, 33)
        if size >= smallest
    )


@every_track
def test_any_two_cards_join_into_one_road_round_the_ring(size):
    slots = slots_of(size)
    assert len(slots) == size
    for before, after in pairwise([*slots, slots[0]]):
        ends = [before.on_road(kind, 1) for kind in KINDS] + [after.on_road(kind, 0) for kind in KINDS]
        assert max(dist(end, ends[0]) for end in ends) < 0.01


@pytest.mark.parametrize("corner", [False, True])
def test_every_kind_of_card_has_its_own_look(corner):
    assert len({track_card(kind, 164, 144, corner, 0).image.tobytes() for kind in KINDS}) == len(KINDS)


@pytest.mark.parametrize(
    "change", [{"distance": 5}, {"difficulty": 0}, {"difficulty": 5}, {"recharge": True}]
)
def test_a_card_shows_its_numbers_and_icons(change):
    view = race()
    sections = list(view.track.sections)
    sections[9] = replace(sections[9], **change)
    changed = replace(view, track=replace(view.track, sections=tuple(sections)))
    assert card(changed, 9) != card(view, 9)
    assert card(changed, 8) == card(view, 8)


@every_track
def test_a_racer_is_on_their_card_on_any_lap_and_behind_the_line(size):
    for at, index in ((4 * 9 + 3, 9), (4 * (2 * size + 7), 7), (-6, size - 2)):
        view = with_racer(race(size), 0, at=at)
        assert [place for place in range(size) if shows_token(card(view, place), view, 0)] == [index]


def test_a_racer_moves_along_the_inner_loop_within_one_section():
    assert len({infield(with_racer(race(), 0, at=at)).tobytes() for at in range(36, 40)}) == 4


@every_track
@pytest.mark.parametrize(("drones", "carrier", "smallest"), [(0, 2, 43), (4, 2, 33), (4, None, 33)])
def test_the_whole_field_stays_distinct_in_one_section(size, drones, carrier, smallest):
    for index in (0, size // 4 - 1, size // 4):
        view = race(size, 6, drones, ball=4 * index, carrier=carrier)
        view = replace(view, racers=[replace(racer, at=view.ball) for racer in view.racers])
        view = with_racer(view, 4, vp=9)
        crowded, loop = card(view, index), infield(view)
        for racer in range(6 + drones):
            assert shows_token(crowded, view, racer, smallest), (index, racer)
            assert shows(loop, token(view, racer, 32), 0.4), (index, racer)


def test_the_ball_is_shown_with_its_carrier_on_the_track_in_the_infield_and_in_the_roster():
    loose = race()
    carried = replace(loose, carrier=1, ball=loose.racers[1].at)
    assert shows(card(loose, 15), ball(66)) and not shows(card(carried, 15), ball(66))
    assert amount(card(carried, 2), colours.BALL) > amount(card(loose, 2), colours.BALL) + 1000
    assert amount(infield(carried), SEATS[1]) > amount(infield(loose), SEATS[1]) + 1000
    assert shows(roster(carried), ball(38)) and not shows(roster(loose), ball(38))


def test_the_leader_is_crowned_on_the_track_and_in_the_roster():
    view = with_racer(race(), 2, vp=7)
    assert [index for index in range(16) if shows(card(view, index), crown(44), 0.3)] == [3]
    rows = [roster(view).crop((0, ROW * row, 864, ROW * row + 70)) for row in range(4)]
    assert [shows(row, crown(40), 0.3) for row in rows] == [False, False, True, False]


def test_teammates_are_listed_together():
    view = race(teams="2v2")
    view = replace(view, racers=[replace(racer, team=racer.team % 2) for racer in view.racers])
    rows = roster(with_racer(view, 1, vp=3))
    for row, seat in enumerate((0, 2, 1, 3)):
        assert amount(rows.crop((0, ROW * row, 84, ROW * row + 70)), SEATS[seat]) > 300


def test_a_destroyed_racer_leaves_the_track():
    view = with_racer(race(), 0, destroyed=True)
    assert shows_token(card(race(), 1), view, 0) and shows(infield(race()), token(view, 0, 32))
    assert not shows_token(card(view, 1), view, 0) and not shows(infield(view), token(view, 0, 32))


@pytest.mark.parametrize(("start", "end"), [(41, 51), (51, 41)])
def test_a_trail_covers_the_cards_that_were_crossed(start, end):
    plain = race()
    view = replace(plain, trail=(Leg(0, start, end, "move"),))
    assert [index for index in range(16) if card(view, index) != card(plain, index)] == [10, 11, 12]


def test_a_trail_points_the_way_that_was_taken():
    assert card(race(trail=(Leg(0, 41, 51, "move"),)), 11) != card(race(trail=(Leg(0, 51, 41, "knock"),)), 11)


def test_every_public_fact_changes_the_picture():
    view = with_racer(race(drones=1, gear=True), 0, kit=("axe", "surge"))
    racer_changes = [
        {"vp": 1},
        {"laps": 1},
        {"points": (2, 2, 1)},
        {"full": (2, 4, 1)},
        {"kit": ("lance", "surge")},
        {"spent": ("surge",)},
        {"parts": (PARTS[0].key,)},
    ]
    race_changes = [
        {"round": 3},
        {"round_limit": 4},
        {"resigned": [1]},
        {"ball_laps": 1},
        {"turn": 1},
        {"decks": (0, 0, 1)},
        {"clashes": (Clash(5, 0, 1, 12, 9),)},
        {"clashes": (Clash(5, 0, 1, 12, 8),)},
        {"clashes": (Clash(9, 0, 1, 12, 8),)},
        {"trail": (Leg(None, 56, 62, "throw"),)},
        *({"phase": phase} for phase in ("build", "draft", "bets", "over")),
        {"phase": "draft", "row": ("axe",)},
        {"phase": "draft", "row": ("lance",)},
    ]
    views = [
        view,
        with_racer(view, 4, rank="Enforcer"),
        with_racer(view, 4, points=(1, 3, 1)),
        *(with_racer(view, 0, **change) for change in racer_changes),
        *(replace(view, **change) for change in race_changes),
    ]
    assert len({picture(each).tobytes() for each in views}) == len(views)


def test_a_seats_secrets_never_reach_the_board():
    secrets = {"hand": ("burst",), "bet": Bet(0, 1), "build": Build((6, 0, 0)), "orders": Orders(spend="all")}
    for phase in ("build", "bets", "race"):
        assert picture(race(phase=phase, seat=0, **secrets)) == picture(race(phase=phase))


def test_a_long_name_stays_clear_of_the_traits():
    plain = race(carrier=0)
    assert (
        ImageChops.subtract_modulo(roster(plain, ["W" * 32, *NAMES[1:]]), roster(plain)).getbbox()[2] <= 446
    )


def test_the_fullest_load_of_kit_and_parts_is_named_clear_of_the_score(written):
    plain = race(gear=True)
    kit, parts = (sorted(cards, key=lambda card: len(card.name))[-4:] for cards in (KIT, PARTS))
    loaded = with_racer(plain, 0, kit=tuple(c.key for c in kit), parts=tuple(c.key for c in parts))
    _chip.cache_clear()
    assert ImageChops.subtract_modulo(roster(loaded), roster(plain)).getbbox()[2] < 744
    assert {card.name for card in kit + parts} <= set(written)


def test_only_the_hosts_winner_is_crowned_and_a_resigned_seat_is_marked(written):
    view = with_racer(race(phase="over", resigned=[2], host_places=[2, 1, 4, 3]), 2, vp=30)
    rows = [roster(view).crop((0, ROW * row, 864, ROW * row + 70)) for row in range(4)]
    assert [shows(row, crown(40), 0.3) for row in rows] == [False, True, False, False]
    assert "Bo wins" in written
    assert written["Cy"][1] < written["RESIGNED"][1] < written["Di"][1]


def test_an_abandoned_race_has_no_winner(written):
    view = with_racer(race(phase="over", carrier=2, host_places=[]), 2, vp=30)
    assert not shows(picture(view), crown(40), 0.3)
    assert not [line for line in written if "wins" in line or "1st" in line]


def test_no_two_abilities_or_weapons_share_an_icon():
    for cards in (ABILITIES, WEAPONS):
        assert len({icon_of(card) for card in cards}) == len(cards)


def test_only_a_seat_that_holds_cards_has_a_hand():
    assert hand(race(), NAMES) is None
    assert hand(race(seat=0), NAMES) is None
    assert hand(with_racer(race(seat=0), 1, kit=("axe",)), NAMES) is None


def test_every_card_has_a_face_of_its_own_that_holds_its_text():
    faces = [hand(race(seat=0, hand=(key,)), NAMES).image for key in CARDS]
    assert len({face.tobytes() for face in faces}) == len(CARDS)
    for key, face in zip(CARDS, faces, strict=True):
        left, _, right, bottom = face.convert("L").point(lambda grey: 255 * (grey == 255)).getbbox()
        assert 380 < left < right < 700 and bottom < face.height - 24, key


def test_a_hand_shows_copies_kit_and_what_is_spent_but_not_the_order_of_the_draw():
    def drawn(*cards, **changes):
        return hand(with_racer(race(seat=0, hand=cards), 0, **changes), NAMES).image

    assert drawn("jab", "burst") == drawn("burst", "jab")
    assert drawn("jab", "jab") != drawn("jab")
    assert drawn("jab") != drawn("jab", kit=("surge",)) != drawn("jab", kit=("surge",), spent=("surge",))


def test_a_drafting_seat_is_shown_the_row():
    assert (
        hand(race(seat=0, phase="draft", row=("axe",)), NAMES).image
        == hand(race(seat=0, hand=("axe",)), NAMES).image
    )


def test_the_fullest_board_is_under_120_kb():
    trail = tuple(Leg(racer, 13 * racer, 13 * racer + 13, "move") for racer in range(6))
    clashes = tuple(Clash(8 * racer + 5, racer, 9 - racer, 23 + racer, 38 - racer) for racer in range(7))
    view = race(20, 6, 4, trail=trail, clashes=clashes, carrier=3, turn=1, gear=True)
    for seat in range(6):
        view = with_racer(
            view,
            seat,
            kit=tuple(card.key for card in KIT[seat::7]),
            parts=tuple(part.key for part in PARTS[seat % 4 :: 4]),
            vp=11 * seat + 10,
        )
    names = [f"{name} Wolfgang Quixby-Jmpz"[::-1] for name in NAMES]
    assert len(board_png("rally", view, names)) < 120_000
