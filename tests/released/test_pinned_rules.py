"""A later Paddock, with other rules or other options, meets the games of an earlier one."""

import json
from dataclasses import replace

import pytest

from engine.audit import export
from engine.audit.verify import Difference, verify
from engine.core.options import Option
from engine.registry import GAMES
from tests import toy
from tests.cogs.club import text


def doubled(heap, seat, move, context):
    before = heap.taken[seat]
    toy.apply(heap, seat, move, context)
    heap.taken[seat] += heap.taken[seat] - before


def in_gems(heap):
    standing = toy.standing(heap)
    return type(standing)(
        1, "", standing.places, ["1 gem"] * len(heap.taken), standing.points, standing.ending
    )


COLOUR = Option("colour", "Colour", {"grey": "Grey", "pink": "Pink"})
SECOND = replace(
    toy.PEBBLES,
    rules_version=toy.PEBBLES.rules_version + 1,
    earlier=[toy.PEBBLES],
    apply=doubled,
    standing=in_gems,
    options=[*toy.PEBBLES.options, COLOUR],
)


async def exported(club):
    answer = await club.slash(club.ann, "export")
    return club.env.backend.cdn.get((answer.response or answer.followups[0]).attachments[0].url)


def check(data):
    game = export.load(data)
    verify(game, game.log)
    return game.log


async def test_a_retuning_does_not_reach_a_running_game(club):
    await club.start(options="heap=12")
    await club.turn(club.awaited()[0])
    GAMES["pebbles"] = SECOND
    assert sum(placing.points for placing in (await club.play_out()).result.placings) == 12
    check(await exported(club))
    await club.start(options="heap=12")
    assert sum(placing.points for placing in (await club.play_out()).result.placings) == 24


async def test_a_retuning_changes_no_export_and_edited_scores_still_fail(club):
    await club.start(options="heap=6")
    await club.play_out()
    before = await exported(club)
    GAMES["pebbles"] = SECOND
    assert await exported(club) == before
    assert "pebbles" in check(before).result.scores[0]
    edited = json.loads(before)
    edited["log"]["result"]["scores"][0] = "49 pebbles"
    with pytest.raises(Difference, match="The moves give the scores"):
        check(json.dumps(edited).encode())


async def test_even_a_careless_retuning_changes_no_result(club):
    await club.start(options="heap=6")
    await club.play_out()
    before = await exported(club)
    GAMES["pebbles"] = replace(toy.PEBBLES, standing=in_gems)  # With no new version.
    assert await exported(club) == before


async def test_a_game_saved_under_newer_rules_is_refused_and_not_relabelled(club):
    GAMES["pebbles"] = SECOND
    await club.start(options="heap=6")
    before, (mover,) = club.look(), club.awaited()
    GAMES["pebbles"] = toy.PEBBLES
    for answer in (await club.slash(mover, "move", choice="take"), await club.press(mover, "Take turn")):
        assert f"does not have version {SECOND.rules_version} of Pebbles's rules" in text(answer)
    assert (club.look().snapshot, club.game().terms) == (before.snapshot, before.game.terms)
    GAMES["pebbles"] = SECOND
    assert sum(placing.points for placing in (await club.play_out()).result.placings) == 12


@pytest.mark.parametrize("later", [SECOND, replace(toy.PEBBLES, options=SECOND.options)], ids=["new", "same"])
async def test_a_new_option_does_not_break_an_open_lobby(club, later):
    await club.slash(club.ann, "play", game="pebbles", options="heap=6")
    GAMES["pebbles"] = later
    await club.press(club.bo, "Join")
    assert "Heap" in str((await club.press(club.ann, "Options")).response.components)
    await club.press(club.ann, "Start")
    assert sum(placing.points for placing in (await club.play_out()).result.placings) == 6
    check(await exported(club))


async def test_a_failing_review_does_not_stop_a_game_finishing(club, caplog):
    GAMES["pebbles"] = replace(toy.PEBBLES, review=lambda heap: 1 / 0)
    await club.start(options="heap=8")
    assert (await club.play_out()).result.why_unrated is None
    assert "Rating" in text(club.posts()[-1])
    assert "its review failed" in caplog.text
    caplog.clear()
