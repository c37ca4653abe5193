import csv
import sqlite3
from io import BytesIO, StringIO

import pytest
from PIL import Image

from data import games
from data.standings import ratings
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import buttons, text
from tests.cogs.table import (
    board,
    by_openskill,
    confirm,
    download,
    play,
    points,
    second_server,
    take_all,
)

pytestmark = pytest.mark.usefixtures("toys")


async def test_ratings_are_openskills_through_wins_ties_and_teams(club):
    ann, bo, cy, di = club.members[:4]
    await play(club, ann, bo)
    await play(club, bo, cy, ann)
    await play(club, di, ann, cy, bo, game="pairs")
    pebbles = [{"Ann": 1, "Bo": 2}, {"Bo": 1, "Cy": 1, "Ann": 3}]
    assert await points(club) == by_openskill(*pebbles, {"Di Cy": 1, "Ann Bo": 3})
    assert await points(club, all_time=True) == await points(club)
    shown = (await club.slash(ann, "leaderboard", text=True)).response
    only = text(await ann.click(shown, label="Pebbles"))
    assert "3 players" in only
    assert all(f"{rating}?" in only for rating in by_openskill(*pebbles).values())
    assert (await board(club))["Cy"][2:] == (2, 2)


async def test_rally_partners_are_rated_together_and_one_who_resigns_alone(club):
    await club.start("rally", 4, options="teams=2v2 track=short")
    while not all(seat.answered for seat in club.game().seats):
        await club.move(club.awaited()[0])
    await confirm(club, club.ann, "resign", "Resign")
    for member in club.members[1:3]:
        await club.slash(member, "away", days=1)
    places, teams = (await club.play_out()).result.places, club.look().match.teams
    rated = await points(club, game="rally")
    one, other = (club.members[seat].name for seat in range(4) if teams[seat] != teams[0])
    assert places[0] == 4
    partner = next(seat for seat in range(1, 4) if teams[seat] == teams[0])
    name, theirs = club.members[partner].name, places[teams.index(1 - teams[0])]
    played = by_openskill({f"Ann {name}": places[partner], f"{one} {other}": theirs})
    assert rated == played | {"Ann": by_openskill({f"Ann {name}": 2, f"{one} {other}": 1})["Ann"]}


async def test_the_last_post_shows_each_change(club):
    await play(club, club.ann, club.bo)
    await play(club, club.bo, club.ann)
    before, after = by_openskill({"Ann": 1, "Bo": 2}), by_openskill({"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2})
    last = text(club.posts()[-1])
    for name, score in (("Bo", 2), ("Ann", 1)):
        assert (
            f"**{name}** · {score} pebbles\n-# Rating {after[name]} ({after[name] - before[name]:+})" in last
        )
    assert (await club.press(club.cy, "Leaderboard")).response.ephemeral


async def test_a_draw_shares_a_rank_and_is_nobodys_win(club):
    await play(club, club.ann, club.bo, heap=4)
    rating = by_openskill({"Ann": 1, "Bo": 1})["Ann"]
    assert await board(club) == {"Ann": (1, rating, 0, 1), "Bo": (1, rating, 0, 1)}


async def test_computers_friendlies_and_abandoned_games_cannot_be_farmed(club):
    await play(club, club.ann, club.bo, more="rated=no")
    await club.start("pebbles", 1, options="heap=3", computers=1)
    await take_all(club)
    await club.start()
    await club.slash(club.admin, "admin end")
    await club.slash(club.ann, "practice", game="derby")
    await confirm(club, club.ann, "resign", "Resign")
    assert await club.host.db.read("SELECT state FROM results") == [("unrated",)] * 3
    assert await board(club) == {}
    assert "No records yet" in text(await club.slash(club.ann, "records"))
    assert "Rating" not in "".join(map(text, club.posts()))


async def test_a_computer_at_the_table_changes_nothing_between_people(club):
    await club.start(options="heap=12", computers=2)
    await take_all(club)
    game = club.game()
    places = {seat.person.name: game.result.places[n] for n, seat in enumerate(game.seats) if seat.person}
    assert await points(club) == by_openskill(places)


async def test_whoever_resigns_loses_even_with_the_most_pebbles(club):
    await club.start(options="heap=3")
    await club.slash(club.ann, "move", choice="take")
    await club.slash(club.ann, "move", choice="take")
    await confirm(club, club.ann, "resign", "Resign")
    await take_all(club)
    assert await points(club) == by_openskill({"Bo": 1, "Ann": 2})
    assert "1 pebbles** · Bo" in text(await club.slash(club.ann, "records"))


async def start_with_a_move_by_each(club):
    """Bo is to move, and cannot catch Ann."""
    await club.start(options="heap=7")
    for member in (club.ann, club.ann, club.bo, club.bo, club.ann, club.ann):
        await club.slash(member, "move", choice="take")


async def test_a_handover_dodges_no_loss_and_costs_the_newcomer_nothing(club):
    await start_with_a_move_by_each(club)
    await club.slash(club.bo, "handover", member=club.cy)
    await club.press(club.cy, "Take the seat")
    await take_all(club)
    assert await points(club) == by_openskill({"Ann": 1, "Bo": 2})
    assert "the result is Bo's, who began here" in text(club.posts()[-1])


async def test_a_player_replaced_by_a_computer_keeps_the_loss(club):
    await start_with_a_move_by_each(club)
    await club.slash(club.admin, "admin replace", seat=2)
    await take_all(club)
    assert await points(club) == by_openskill({"Ann": 1, "Bo": 2})


async def test_a_rating_is_provisional_for_five_games(club):
    for played in range(1, 6):
        await play(club, club.ann, club.bo)
        assert ("provisional" in text(await club.slash(club.ann, "leaderboard", text=True))) == (played < 5)


async def test_the_askers_row_is_on_every_page(club):
    club.members += [club.member(f"Guest {number}") for number in range(6)]
    for winner, loser in zip(club.members[::2], club.members[1::2], strict=True):
        await play(club, winner, loser)
    asker = club.members[-1]
    first = await board(club, asker)
    assert len(first) == 11
    assert [row[0] for row in first.values()] == [1] * 6 + [7] * 5
    shown = await club.slash(club.ann, "leaderboard")
    assert Image.open(BytesIO(download(club, shown))).format == "PNG"
    second = (await club.ann.click(shown.response, label="Next")).response
    assert "1st Ann (you)" in second.attachments[0].description
    twin = text(await club.ann.click(second, label="Text"))
    assert twin.count("7th **") == 2
    assert "**Ann** (you)" in twin
    assert "Page 2 of 2" in twin
    mine = (await club.slash(asker, "leaderboard", text=True)).response
    assert "Page 2 of 2" in text(await asker.click(mine, label="Around me"))


async def test_only_a_shared_leaderboard_is_public(club):
    assert (await club.slash(club.ann, "leaderboard")).response.ephemeral
    shared = (await club.slash(club.ann, "leaderboard", share=True)).response
    assert not shared.ephemeral
    assert (await club.bo.click(shared, label="Text")).response.ephemeral
    assert "has not begun" in text(await club.slash(club.ann, "leaderboard", season=2))


async def test_a_profile_has_the_record_rivals_and_habits(club):
    await club.start(options="heap=3")
    await club.wait(2 * HOUR + 610)
    await take_all(club)
    await play(club, club.bo, club.ann)
    await play(club, club.cy, club.bo)
    history = [{"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2}]
    shown = text(await club.slash(club.cy, "profile", member=club.ann, text=True))
    assert f"1000 → {by_openskill(history[0])['Ann']} → {by_openskill(*history)['Ann']}" in shown
    assert "won 1 of 2" in shown
    assert "Against Bo: won 1, lost 1" in shown
    assert "Usual reply: 1 h 5 min" in shown  # She replied at once in the second game.
    drawn = await club.slash(club.bo, "profile")
    assert Image.open(BytesIO(download(club, drawn))).format == "PNG"
    assert "Favourite build: Patient" in drawn.response.attachments[0].description
    assert "No rated games yet" in text(await club.slash(club.admin, "profile", text=True))


async def test_a_void_recomputes_ratings_records_and_rivalries(club):
    ann, bo, cy = club.members[:3]
    await play(club, ann, bo)
    cheated = await play(club, cy, ann, heap=6)
    await play(club, bo, ann)
    assert "**4 pebbles** · Cy" in text(await club.slash(ann, "records"))
    asked = await club.slash(club.admin, "admin void", game=cheated)
    assert "Cy" in await board(club)
    assert "recomputed" in text(await club.admin.click(asked.response, label="Void it"))
    assert await points(club) == by_openskill({"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2})
    assert "**2 pebbles** · Ann" in text(await club.slash(ann, "records"))
    assert "Cy" not in text(await club.slash(ann, "profile", text=True))
    assert f"voided game {cheated}" in text(club.posts()[-1])
    assert "· void" in text(await club.slash(ann, "history"))
    assert "already void" in text(await club.slash(club.admin, "admin void", game=cheated))


async def test_only_a_rated_result_can_be_voided_and_only_by_an_admin(club):
    await club.start(options="heap=3")
    assert "no rated result" in text(await club.slash(club.admin, "admin void"))
    await take_all(club)
    asked = await club.slash(club.admin, "admin void")
    club.env.backend.guilds[club.guild.id].members[club.admin.id].role_ids.clear()
    assert "Manage Server" in text(await club.admin.click(asked.response, label="Void it"))
    assert len(await board(club)) == 2


async def test_a_recount_cut_short_goes_on_after_a_restart(club, monkeypatch):
    for _ in range(3):
        await play(club, club.ann, club.bo)
    recount = ratings.recount

    async def then_stop(db, guild):
        club.host.tasks.closing = True
        return await recount(db, guild)

    with monkeypatch.context() as patch:
        patch.setattr(ratings, "_BATCH", 1)
        patch.setattr(ratings, "recount", then_stop)
        await confirm(club, club.admin, "admin void", "Void it", game=1)
    club.host.tasks.closing = False
    assert "being recomputed" in text(await club.slash(club.ann, "leaderboard"))
    await club.restart()
    assert await points(club) == by_openskill(*[{"Ann": 1, "Bo": 2}] * 2)
    assert "being recomputed" not in text(await club.slash(club.ann, "leaderboard"))


async def test_a_crash_while_a_game_ends_rates_it_once(club, monkeypatch, caplog):
    await club.start(options="heap=3")
    await club.slash(club.ann, "move", choice="take")
    await club.slash(club.ann, "move", choice="take")
    record = games.results.record

    async def then_fail(*arguments):
        await record(*arguments)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(games.results, "record", then_fail)
        assert "could not save" in text(await club.slash(club.bo, "move", choice="take"))
    caplog.clear()
    await club.restart()
    assert await board(club) == {}
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await club.slash(club.bo, "move", choice="take")
    assert "Rating" not in text(club.posts()[-1])
    await club.restart()
    await club.wait(HOUR)
    assert [post for post in club.posts() if "Rating" in text(post)] == club.posts()[-1:]
    assert await points(club) == by_openskill({"Ann": 1, "Bo": 2})


async def test_closing_a_season_crowns_champions_and_starts_afresh(club):
    assert "nobody to crown" in text(await confirm(club, club.admin, "admin season", "Close season 1"))
    await play(club, club.ann, club.bo)
    asked, again = [await club.slash(club.admin, "admin season") for _ in range(2)]
    await club.admin.click(asked.response, label="Close season 1")
    assert "All games: **Ann**" in text(club.posts()[-1])
    await play(club, club.bo, club.ann)
    assert "this season" in text(club.posts()[-1])
    assert "not open" in text(await club.admin.click(again.response, label="Close season 1"))
    first, second = {"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2}
    assert await points(club) == by_openskill(second)
    assert await points(club, season=1) == by_openskill(first)
    assert await points(club, all_time=True) == by_openskill(first, second)
    assert "Pebbles: **Ann**" in text(await club.slash(club.cy, "champions"))


async def test_a_season_with_a_length_ends_by_itself_and_is_announced_once(club):
    await club.slash(club.admin, "admin season", days=1)
    await club.restart(down_for=3.5 * DAY)
    assert "Season 1 ends" in text(await club.slash(club.ann, "champions"))
    await play(club, club.ann, club.bo, heap=4)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(16 * HOUR)
    await club.restart()
    (crowned,) = [text(post) for post in club.posts() if "🏆" in text(post)]
    assert "**Ann** and **Bo**" in crowned
    assert "Season 2 ends" in text(await club.slash(club.ann, "champions"))


async def test_older_champions_are_a_page_away(club):
    for number in range(1, 7):
        await play(club, club.ann, club.bo)
        await confirm(club, club.admin, "admin season", f"Close season {number}")
    shown = (await club.slash(club.ann, "champions")).response
    assert "Season 1" not in text(shown)
    earlier = (await club.ann.click(shown, label="Earlier")).response
    assert "Season 1" in text(earlier)
    assert not buttons(earlier)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("@everyone", "'@everyone"), ("a;-2", "a;'-2"), ('Zoë, "Z"', 'Zoë, "Z"')],
)
async def test_names_stay_text_in_the_spreadsheet_and_the_leaderboard(club, name, cell):
    club.members.append(club.member("odd", nick=name))
    await play(club, club.members[-1], club.bo)
    data = download(club, await club.slash(club.admin, "admin csv"))
    rating = str(by_openskill({"odd": 1, "Bo": 2})["odd"])
    header, first, _ = csv.reader(StringIO(data.decode("utf-8-sig")))
    assert dict(zip(header, first, strict=True)) == {
        **{"rank": "1", "name": cell, "username": "odd", "rating": rating},
        **{"games": "1", "wins": "1", "provisional": "yes"},
    }
    assert "@everyone" not in text(await club.slash(club.bo, "leaderboard", text=True))


async def test_one_server_never_sees_anothers_data(club):
    game = await play(club, club.ann, club.bo)
    await confirm(club, club.admin, "admin season", "Close season 1")
    _, there, (ann, _, owner) = second_server(club)
    assert await board(club, ann, there, all_time=True) == {}
    assert "No rated games" in text(await club.slash(ann, "profile", there, text=True))
    assert "No records" in text(await club.slash(ann, "records", there))
    assert "No season has closed" in text(await club.slash(ann, "champions", there))
    assert "None yet" in text(await club.slash(ann, "history", there))
    assert "None yet" in text(await club.slash(ann, "history", there, member=ann))
    assert b"Ann" not in download(club, await club.slash(owner, "admin csv", there, all_time=True))
    for command in ("history", "replay", "export", "admin void"):
        assert "no such game" in text(await club.slash(owner, command, there, game=game))
