import json
import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from simcord.enums import ChannelType

from cogs.runtime import workers
from engine.audit import export
from engine.audit.verify import verify
from engine.registry import GAMES
from tests.cogs.club import buttons, selects, text
from tests.cogs.table import confirm, download, play, take_all

pytestmark = pytest.mark.usefixtures("toys")


def listed(shown):
    return [int(number) for number in re.findall(r"\*\*Game (\d+)", text(shown))]


def ends_on(gif, still):
    film = Image.open(BytesIO(gif))
    film.seek(film.n_frames - 1)
    difference = ImageChops.difference(film.convert("RGB"), Image.open(BytesIO(still)).convert("RGB"))
    return film.n_frames > 1 and difference.getbbox() is None


@pytest.fixture
async def animated(club):
    club.config = replace(club.config, animations=True)
    await club.restart()


async def test_history_lists_past_games_a_page_at_a_time(club):
    for _ in range(8):
        await play(club, club.ann, club.bo)
    await play(club, club.cy, club.bo)
    await club.start()
    shown = await club.slash(club.ann, "history")
    assert listed(shown) == [9, 8, 7, 6, 5, 4, 3, 2]
    assert "🥇 Cy, Bo" in text(shown)
    older = await club.ann.click(shown.response, label="Older")
    assert listed(older) == [1]
    assert list(buttons(older.response)) == ["Latest"]
    assert listed(await club.slash(club.ann, "history", member=club.cy)) == [9]
    await club.slash(club.admin, "admin end")
    anns = (await club.slash(club.cy, "history", member=club.ann)).response
    assert listed(anns) == [10, 8, 7, 6, 5, 4, 3, 2]
    assert listed(await club.cy.click(anns, label="Older")) == [1]


async def test_history_steps_through_a_game(club):
    await play(club, club.ann, club.bo, heap=5)
    shown = (await club.slash(club.cy, "history")).response
    first = await club.cy.select(shown, ["1"], custom_id=selects(shown)[0]["custom_id"])
    assert "5 left" in text(first)
    assert buttons(first.response)["Back"]["disabled"]
    opening = download(club, first)
    second = await club.cy.click(first.response, label="Next")
    assert "Ann takes 1" in text(second)
    assert download(club, second) != opening
    last = await club.cy.select(second.response, ["4"], custom_id="stepto:1:")
    assert "🥇 **Ann**" in text(last)
    assert buttons(last.response)["Next"]["disabled"]


async def test_a_game_is_hidden_from_those_who_cannot_see_its_channel(club):
    hidden = club.guild.create_text_channel("hidden")
    game = await play(club, club.ann, club.bo, channel=hidden)
    stepping = (await club.slash(club.cy, "history", game=game)).response
    await club.set_permissions(club.cy, hidden, view_channel=True)
    assert listed(await club.slash(club.cy, "history")) == []
    assert "cannot see" in text(await club.cy.click(stepping, label="Next"))
    for command, more in (("history", {}), ("export", {}), ("replay", {}), ("replay", {"share": True})):
        assert "cannot see" in text(await club.slash(club.cy, command, game=game, **more))
    assert club.posts() == []
    club.env.backend.delete_channel(hidden.id)
    assert listed(await club.slash(club.ann, "history")) == [game]
    assert listed(await club.slash(club.cy, "history")) == []


async def test_a_private_threads_game_is_for_its_members(club):
    backend = club.env.backend
    made = backend.create_thread(club.channel.id, "us", backend.bot_user.id, type=ChannelType.PRIVATE_THREAD)
    for member in (club.ann, club.bo):
        backend.add_thread_member(made.id, member.id)
    game = await play(club, club.ann, club.bo, channel=club.channel.threads[0])
    assert listed(await club.slash(club.ann, "history")) == [game]
    assert listed(await club.slash(club.cy, "history")) == []


async def test_a_running_game_has_no_replay_and_its_export_no_secret(club):
    await club.start("derby")
    assert "saved" in text(await club.slash(club.ann, "move", choice="speed 10 flat out"))
    assert "still running" in text(await club.slash(club.bo, "replay"))
    data = download(club, await club.slash(club.bo, "export"))
    assert json.loads(data)["log"] is None
    assert club.look().match.seed.encode() not in data
    assert b"flat out" not in data


async def test_a_race_is_posted_as_an_animation_that_ends_on_the_still_board(club, animated):
    await club.start("derby")
    for member in (club.ann, club.bo):
        await club.slash(member, "move", choice="speed 10 flat out")
    assert ends_on(download(club, club.posts()[-1]), download(club, await club.slash(club.ann, "board")))


@pytest.mark.parametrize("key", list(GAMES))
async def test_a_replay_ends_on_the_last_board(club, animated, key):
    await club.start(key, 1, computers=1, options={"derby": "weeks=3", "rally": "track=short"}[key])
    await confirm(club, club.ann, "resign", "Resign")
    gif = download(club, await club.press(club.bo, "Replay"))
    assert len(gif) < 2_000_000
    assert ends_on(gif, download(club, await club.slash(club.bo, "board")))


async def test_the_still_board_stands_in_for_a_failed_animation(club, animated, monkeypatch, caplog):
    async def fail(*_):
        raise MemoryError

    monkeypatch.setattr(workers.animator, "run", fail)
    await club.start("derby")
    for member in (club.ann, club.bo):
        await club.slash(member, "move", choice="speed 10 flat out")
    assert Image.open(BytesIO(download(club, club.posts()[-1]))).format == "PNG"
    await club.slash(club.admin, "admin end")
    shown = await club.slash(club.ann, "replay", share=True)
    assert Image.open(BytesIO(download(club, shown))).format == "PNG"
    assert "cannot be animated" in text(shown)
    assert "Could not animate" in caplog.text
    caplog.clear()


async def test_an_export_verifies_and_agrees_with_the_first_and_last_posts(club):
    await club.start(options="heap=12")
    first = text(club.posts()[-1])
    await club.slash(club.ann, "move", choice="take")
    await club.ann.click((await club.press(club.ann, "Take turn")).response, label="Undo")
    await club.play_out()
    game = export.load(download(club, await club.slash(club.cy, "export")))
    assert verify(game, game.log) is None
    assert game.log.moves[1].prompt == "undo"
    assert any(move.rolls for move in game.log.moves)
    assert game.seed_hash in first
    assert game.log.seed not in "".join(map(text, club.posts()[:-1]))
    assert game.log.seed in text(club.posts()[-1])
    assert game.log.fingerprint in text(club.posts()[-1])


async def test_games_that_are_abandoned_or_left_to_computers_verify_too(club):
    await club.start()
    await club.move(club.ann)
    await club.slash(club.admin, "admin end")
    await club.start(options="heap=999")
    for member in (club.bo, club.ann):
        await confirm(club, member, "resign", "Resign")
    for number, ending, places in ((1, "abandoned", []), (2, "computers", [1, 2])):
        game = export.load(download(club, await club.slash(club.cy, "export", game=number)))
        assert (game.log.result.ending, game.log.result.places) == (ending, places)
        assert verify(game, game.log) is None


async def test_an_export_keeps_the_rules_that_the_game_was_played_under(club, monkeypatch):
    first = GAMES["pebbles"]
    await club.start(options="heap=3")
    unplayable = replace(first, rules_version=2, earlier=[first], apply=None, standing=None)
    monkeypatch.setitem(GAMES, "pebbles", unplayable)
    await take_all(club)
    game = export.load(download(club, await club.slash(club.cy, "export")))
    assert game.log.rules == (1, 1)
    assert verify(game, game.log) is None
    assert game.log.fingerprint in text(club.posts()[-1])
