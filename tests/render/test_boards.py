"""What every painter must do."""

import importlib
import pkgutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import shake_128
from io import BytesIO

import pytest
from PIL import Image

import render
from benchmarks.views import full_table, public_views
from engine.registry import GAMES
from render import theme
from render.animation import MAX_BYTES, MAX_FRAMES, motion, replay
from render.boards import PAINTERS, board_png, has_motion
from render.canvas import Canvas
from render.painter import Motion, Painter
from render.palette import rgb
from render.sprites import Pen

NAMES = ["Ada", "W" * 32, "Дима", ".", "Wolfgang Amadeus Mozart the 3rd", "{0} %s"]
every_game = pytest.mark.parametrize("key", PAINTERS)


@cache
def game(key, players):
    return public_views(key, players, "boards", level="random", most=30), NAMES[:players]


def pixels(picture, frame=0):
    image = Image.open(BytesIO(picture))
    image.seek(frame % getattr(image, "n_frames", 1))
    colours = image.convert("RGB")
    colours.info = {}  # Images with different notes are never equal.
    return colours


def caches():
    modules = [found.name for found in pkgutil.walk_packages(render.__path__, "render.")]
    members = [member for name in modules for member in vars(importlib.import_module(name)).values()]
    return [member for member in members if hasattr(member, "cache_info")]


def test_every_game_has_a_painter():
    assert set(PAINTERS) == set(GAMES)


def test_every_cache_is_bounded():
    assert len(caches()) > 10
    assert [function for function in caches() if function.cache_info().maxsize is None] == []


@pytest.mark.parametrize("key", [*PAINTERS, "theme"])
def test_named_colours_survive_sprites_and_encoding(key):
    if key == "theme":
        palette = theme.PALETTE
    else:
        views, names = game(key, 2)
        palette = PAINTERS[key].board(views[0], names).palette
    canvas = Canvas.blank(palette, len(palette.colours), 2, palette.colours[0])
    pen = Pen(len(palette.colours), 1)
    for x, colour in enumerate(palette.colours):
        canvas.rect((x, 1, x + 1, 2), colour)
        pen.rect((x, 0, x + 1, 1), colour)
    canvas.blend(pen.sprite(), len(palette.colours) / 2, 0.5)
    picture = pixels(canvas.png())
    for x, colour in enumerate(palette.colours):
        assert picture.getpixel((x, 0)) == picture.getpixel((x, 1)) == rgb(colour), colour


@every_game
def test_boards_are_small_and_keep_one_size_through_a_game(key):
    for players in range(2, full_table(key) + 1):
        views, names = game(key, players)
        boards = [board_png(key, view, names) for view in views[::3] + views[-1:]]
        assert max(map(len, boards)) < 120_000
        assert len({Image.open(BytesIO(board)).size for board in boards}) == 1
        assert boards[0] != boards[-1]


@every_game
def test_every_name_is_on_the_board(key):
    views, names = game(key, full_table(key))
    for seat in range(len(names)):
        renamed = [*names[:seat], "Other", *names[seat + 1 :]]
        assert board_png(key, views[-1], renamed) != board_png(key, views[-1], names)


@every_game
def test_threads_that_fill_the_caches_together_draw_what_one_would(key):
    views, names = game(key, full_table(key))
    alone = [board_png(key, view, names) for view in views[:6]]
    for function in caches():
        function.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda view: board_png(key, view, names), views[:6])) == alone


@every_game
def test_a_replay_runs_once_from_the_first_board_to_the_last(key):
    views, names = game(key, 3)
    gif = replay(key, [(view, names) for view in views])
    assert pixels(gif) == pixels(board_png(key, views[0], names))
    assert pixels(gif, -1) == pixels(board_png(key, views[-1], names))
    assert "loop" not in Image.open(BytesIO(gif)).info


@every_game
def test_a_replay_of_a_very_long_game_keeps_to_its_limits(key):
    views, names = game(key, full_table(key))
    gif = replay(key, [(view, names) for view in views] * 101)
    assert len(gif) < MAX_BYTES
    assert 15 < Image.open(BytesIO(gif)).n_frames <= MAX_FRAMES
    assert pixels(gif, -1) == pixels(board_png(key, views[-1], names))


@every_game
def test_a_turn_plays_once_and_ends_on_its_board(key):
    views, names = game(key, 2)
    for view in (views[0], views[-1]):
        gif = motion(key, view, names)
        image = Image.open(BytesIO(gif))
        assert "loop" not in image.info
        assert (image.n_frames > 1) == has_motion(key, view)
        assert pixels(gif, -1) == pixels(board_png(key, view, names))


def test_frames_that_will_not_compress_are_dropped_to_keep_the_size(monkeypatch):
    def noise(view, names):
        canvas = Canvas.blank(theme.PALETTE, 400, 400, theme.NIGHT)
        canvas.image.frombytes(bytes(byte % 200 for byte in shake_128(str(view).encode()).digest(160_000)))
        return canvas

    def frames(view, names):
        return (noise(frame, names) for frame in range(100))

    monkeypatch.setitem(PAINTERS, "noise", Painter(noise, motion=Motion(lambda view: True, frames)))
    for gif in (motion("noise", 99, []), replay("noise", [(view, []) for view in range(100)])):
        assert MAX_BYTES / 2 < len(gif) < MAX_BYTES
        assert pixels(gif, -1) == pixels(board_png("noise", 99, []))


def test_a_replay_of_one_board_is_that_board_and_of_none_is_refused():
    views, names = game("derby", 2)
    assert pixels(replay("derby", [(views[0], names)])) == pixels(board_png("derby", views[0], names))
    with pytest.raises(ValueError, match="at least one"):
        replay("derby", [])
