"""A rated game gives one true result, as its players read it. The rulings are tested in tests/engine/host."""

import re

import pytest

from engine.host import lobby
from render import boards
from tests.cogs.club import text
from tests.cogs.table import board, confirm, play, take_all


async def resign(club, member):
    await confirm(club, member, "resign", "Resign")


@pytest.mark.parametrize("key", ["derby", "rally"])
async def test_no_word_or_picture_crowns_a_leader_who_resigned(club, key, monkeypatch):
    await club.start(key, options="weeks=4" if key == "derby" else "track=short")
    for member in (club.ann, club.bo):
        await club.turn(member)
    async with club.editing() as edit:
        if key == "derby":
            edit.match.state.trainers[0].cash += 9000
        else:
            edit.match.state.race.racers[0].vp += 900
    await resign(club, club.ann)
    assert "Ann has resigned" in text(club.post_with("Take turn"))
    drawn, podium_png = [], boards.podium_png
    monkeypatch.setattr(boards, "podium_png", lambda *facts: drawn.append(facts) or podium_png(*facts))
    await resign(club, club.bo)
    assert club.look().match.standing().places == [1, 2]
    last = club.posts()[-1]
    said = "\n".join([text(last), *(picture.description for picture in last.attachments)])
    assert "Bo wins!" in said
    assert not re.search(r"Ann\W* (wins(?! the race)|is the champion)", said)
    assert "Place 2: Ann, resigned" in said
    assert drawn[0][2] == [2, 1]
    assert "🥇 Bo" in text(await club.slash(club.cy, "history"))
    assert (await board(club))["Bo"] == (1, 1069, 1, 1)


async def test_the_winner_need_not_play_on_against_a_computer(club):
    await club.start(computers=1)
    while not all(seat.answered for seat in club.game().seats if seat.person):
        await club.turn(club.awaited()[0])
    await resign(club, club.ann)
    assert "costs you nothing" in text(await club.slash(club.bo, "resign"))
    await resign(club, club.bo)
    assert await board(club) == {"Bo": (1, 1069, 1, 1), "Ann": (2, 963, 0, 1)}


async def test_nobody_plays_under_terms_that_they_have_not_accepted(club):
    await club.slash(club.ann, "play", game="pebbles", options="rated=no")
    await club.press(club.bo, "Join")
    async with club.editing() as edit:
        lobby.propose_terms(edit, club.bo.id, edit.game.terms.with_options({"rated": "yes", "pace": "live"}))
    await club.press(club.bo, "Start")
    await club.wait(6 * 60)
    assert club.game().phase == "lobby"
    await club.press(club.ann, "Accept")
    if club.game().lobby:
        await club.press(club.bo, "Start")
    assert "2 minutes a turn · rated" in text(club.posts()[-1])
    assert "2 minutes a turn · rated" in text(await club.slash(club.ann, "games"))


async def test_starting_and_resigning_earns_nothing_and_the_last_post_says_why(club):
    for _ in range(3):
        await club.start(options="heap=2")
        await resign(club, club.bo)
        await take_all(club)
        assert "two opponents who have each made a move" in text(club.posts()[-1])
    assert await board(club) == {}


async def test_a_player_who_won_four_of_five_is_champion_over_one_lucky_game(club):
    for _ in range(4):
        await play(club, club.ann, club.bo)
    await play(club, club.bo, club.ann)
    await play(club, *club.members[2:], heap=9)
    ladder = await board(club)
    assert ladder["Ann"][0] == 1
    assert ladder["Cy"][1] > ladder["Ann"][1]
    await confirm(club, club.admin, "admin season", "Close season 1")
    champions = text(await club.slash(club.bo, "champions"))
    assert ("Ann" in champions, "Cy" in champions) == (True, False)


async def test_the_log_and_the_history_credit_the_past_to_whoever_played_it(club):
    await club.start(options="heap=7")
    await club.slash(club.ann, "move", choice="take")
    await club.slash(club.ann, "handover", member=club.cy)
    await club.press(club.cy, "Take the seat")
    await take_all(club)
    log = text(await club.slash(club.bo, "log"))
    assert (log.count("Ann takes"), log.count("Cy takes")) == (1, 3)
    assert "the result is Ann's" in text(club.posts()[-1])
