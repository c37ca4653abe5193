"""Tournaments through the real cogs. `LONG=1` plays the leagues of both games at their full length."""

import dataclasses
import os
from collections import Counter
from datetime import datetime
from itertools import combinations
from zoneinfo import ZoneInfo

import discord
import pytest

from cogs.commands.base import GAME_CHOICES
from cogs.commands.tournaments import Tournaments
from engine.club.tournaments import calendar
from engine.club.tournaments.scoring import standings
from engine.core.options import Preset
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.registry import GAMES
from tests import toy
from tests.cogs.club import buttons, seeded_secrets, text
from tests.cogs.cup import Cup

LONG = bool(os.environ.get("LONG"))
PRIZES = {2: [80, 0], 3: [90, 30, 0], 4: [100, 40, 20, 0], 5: [110, 45, 30, 15, 0]}


@pytest.fixture(autouse=True)
def short_pebbles(pebbles, monkeypatch):
    """Its default heap lasts about two turns each."""
    heap = dataclasses.replace(toy.PEBBLES.options[0], values={"20": "Twenty", "60": "Sixty"})
    presets = [Preset("Standard", "", {}), Preset("Long", "", {"heap": "60"})]
    monkeypatch.setitem(GAMES, "pebbles", dataclasses.replace(toy.PEBBLES, options=[heap], presets=presets))
    choices = [*GAME_CHOICES, discord.app_commands.Choice(name="Pebbles", value="pebbles")]
    monkeypatch.setattr(Tournaments.create._params["game"], "choices", choices)
    monkeypatch.setattr("cogs.runtime.tournaments.store.secrets", seeded_secrets())


def points_from_the_games(cup):
    """By user, from the games' own results and the scoring that the docs give."""
    points = Counter()
    for table in cup.state.tables:
        game = cup.club.game(cup.thread(table))
        if table.round > cup.state.terms.rounds:
            continue
        for seat, placing in zip(game.seats, game.result.placings, strict=True):
            tied = game.result.places.count(placing.place)
            shared = PRIZES[len(game.seats)][placing.place - 1 :][:tied]
            points[seat.user] += int(sum(shared) / tied + 0.5) if placing.is_counted else 0
    return points


def points_shown(cup):
    return {cup.state.entrants[line.player].user: line.points for line in standings(cup.state)}


async def check_champion(cup):
    club, points = cup.club, points_from_the_games(cup)
    assert points_shown(cup) == points
    final = club.game(cup.thread(cup.state.final))
    best = [seat.user for seat, place in zip(final.seats, final.result.places, strict=True) if place == 1]
    champion = next(m for m in cup.players if m.id == cup.state.entrants[cup.hosted.winners[0]].user)
    assert points[champion.id] == max(points[user] for user in best)
    assert champion.id in best
    assert champion.id in club.pings()[-1]
    podium = club.posts()[-1]
    assert f"{champion.name} · {points[champion.id]} points" in text(podium)
    assert podium.attachments[0].description.startswith(f"Podium. 1st: {champion.name}")
    assert f"{champion.name} · {points[champion.id]} points" in cup.card.attachments[0].description
    assert "Won 1 tournament: Cup" in text(await club.slash(champion, "profile", text=True))
    assert "Won 1 tournament" in (await club.slash(champion, "profile")).response.attachments[0].description
    saved = Counter()
    for row in await cup.spreadsheet():
        saved[row["name"]] += int(row["points"] or 0)
    assert saved == {member.name: points[member.id] for member in cup.players}


@pytest.mark.parametrize("game", ["derby", "rally"] if LONG else ["pebbles"])
async def test_a_league_of_16_reaches_a_champion_whose_points_add_up(club, game):
    cup = await Cup.start(club, 16, game=game, rounds=4 if LONG else 2)
    first = cup.state.tables[0]
    assert cup.thread(first).name.endswith(" · Cup, round 1, table 1")
    assert all(f"<#{table.channel}>" in text(cup.card) for table in cup.state.tables)
    assert f"<#{first.channel}>" in text(await cup.show(cup.members_at(first)[0]))
    await cup.play_out()
    rounds = [table.players for table in cup.state.tables[:-1]]
    assert set(Counter(pair for table in rounds for pair in combinations(sorted(table), 2)).values()) == {1}
    assert len(club.channel.threads) == len(cup.state.tables) == 4 * cup.state.terms.rounds + 1
    assert all(club.game(thread).result.why_unrated is None for thread in club.channel.threads)
    await check_champion(cup)
    assert cup.hosted.due(club.now) is None


@pytest.mark.parametrize("game", ["derby", "rally"] if LONG else ["pebbles"])
async def test_a_live_swiss_of_13_survives_a_no_show_and_a_withdrawal(club, game):
    cup = await Cup.start(club, 13, game=game, pairing="swiss", pace="live", rounds=3 if LONG else 2)
    *others, last = cup.state.tables
    absent, leaver = cup.members_at(last)[0], cup.members_at(others[0])[0]
    for table in others:
        await cup.play(table)
    assert "keep your points" in text(await leaver.click(cup.card, label="Withdraw"))
    assert cup.state.round == 1
    await cup.play(last, asleep=[absent])
    assert cup.state.tables[len(others)].places[0] == len(last.players)
    assert cup.seated_in(2) == sorted(m.id for m in cup.players if m not in (absent, leaver))
    assert "made no move" in text(club.post_with("Rejoin"))
    assert {absent.id} in club.pings()
    await cup.play_out()
    await check_champion(cup)
    assert points_shown(cup)[absent.id] == 0


async def test_a_slow_table_holds_up_no_round_and_its_no_show_can_rejoin(club):
    cup = await Cup.start(club, 8, table=2, rounds=3, preset="long")
    slow, *others = cup.state.tables
    absent, patient = cup.members_at(slow)
    for table in others[:2]:
        await club.slash(club.admin, "admin end", game=table.game)
    for _ in range(4):
        for table in (slow, others[2]):
            for member in club.awaited(cup.thread(table)):
                if member is not absent:
                    await club.turn(member, cup.thread(table))
        await club.wait(DAY * 0.75)
    await club.slash(club.admin, "admin end", game=others[2].game)
    assert cup.state.tables[0].state == "running"
    assert cup.seated_in(2) == sorted(member.id for member in cup.players if member is not absent)
    await club.press(absent, "Rejoin")
    for table in cup.state.tables_of(2):
        await club.slash(club.admin, "admin end", game=table.game)
    assert {absent.id, patient.id} <= set(cup.seated_in(3))


async def test_a_table_that_overruns_is_warned_then_finished_by_the_date_shown(club):
    cup = await Cup.create(club, 4, rounds=1, final=False, pace="live", preset="Long")
    await club.press(club.admin, "Start")
    promised, (table,) = calendar.ends_by(cup.state, club.now), cup.state.tables
    assert f"ends by <t:{int(promised)}:f>" in text(cup.card)
    thread = cup.thread(table)
    for member in cup.members_at(table):
        await club.turn(member, thread)
    await club.slash(club.awaited(thread)[0], "away", thread, days=3, table="wait")
    await club.wait(table.ends_by - club.now - MINUTE)
    assert "running late" in text(club.posts(thread)[-1])
    assert cup.state.phase == "running"
    await club.wait(2 * MINUTE)
    assert cup.state.ended_at <= promised
    assert cup.hosted.winners


async def test_downtime_moves_the_dates_and_costs_nobody_a_table(club):
    cup = await Cup.start(club, 4, pace="live")
    before = cup.state.tables[0].ends_by
    await club.restart(down_for=5 * HOUR)
    (table,) = cup.state.running
    assert table.ends_by == pytest.approx(before + 5 * HOUR, abs=MINUTE)
    assert len(club.awaited(cup.thread(table))) == 1


async def test_a_live_start_that_downtime_swallowed_is_put_off_a_day(club):
    cup = await Cup.create(club, 4, pace="live", starts="in 1 hour")
    planned = cup.state.starts_at
    await club.restart(down_for=5 * HOUR)
    assert (cup.state.phase, cup.state.starts_at) == ("signup", planned + DAY)
    assert club.pings()[-1] == {member.id for member in cup.players}


async def test_a_table_cannot_be_voted_away_or_handed_over(club):
    cup = await Cup.start(club, 4)
    thread = cup.thread(cup.state.tables[0])
    assert "cannot be ended by a vote" in text(await club.slash(club.ann, "vote", thread, motion="end"))
    assert "cannot be handed over" in text(await club.slash(club.ann, "handover", thread, member=club.admin))


async def test_the_start_is_read_in_the_organisers_zone_and_can_be_changed(club):
    await club.slash(club.admin, "settings", time_zone="Tokyo")
    (offer,) = await club.admin.autocomplete(club.channel, "tournament create", "starts", "fri 8pm")
    cup = await Cup.create(club, 4, starts=offer["name"])
    local = datetime.fromtimestamp(cup.state.starts_at, ZoneInfo("Asia/Tokyo"))
    assert f"{local:%A %H:%M}" == "Friday 20:00"
    assert f"{offer['value']}** (Asia/Tokyo time)" in text(cup.answer)
    form = await club.admin.click(cup.answer.response, label="Change the start")
    await club.admin.submit_modal(form, {"value": "in 2 hours"})
    await club.wait(2 * HOUR - MINUTE)
    assert cup.state.phase == "signup"
    await club.wait(2 * MINUTE)
    assert cup.seated_in(1) == sorted(member.id for member in cup.players)


async def test_with_too_few_it_says_so_and_closes(club):
    cup = await Cup.create(club, 3, starts="in 1 hour", repeat=True)
    assert "It takes 4" in text(await club.press(club.admin, "Start"))
    await club.wait(HOUR + MINUTE)
    assert "takes 4 players" in text(club.posts()[-1])
    assert "does not repeat" in text(club.posts()[-1])
    assert not buttons(cup.card)


async def test_a_repeat_opens_the_next_sign_up_which_starts_by_itself(club):
    cup = await Cup.start(club, 4, rounds=1, final=False, repeat=True)
    await cup.play_out()
    await club.wait(MINUTE)
    assert "Cup \\#2" in text(club.post_with("Sign up"))
    for member in cup.players:
        await club.press(member, "Sign up")
    await club.wait(7 * DAY)
    cup.number = 2
    assert len(cup.state.running) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"starts": "someday"}, "cannot read"),
        ({"table": 6}, "seats 2 to 4"),
        ({"game": "rally", "preset": "doubles"}, "teams"),
        ({"name": " CUP "}, "open already"),
    ],
)
async def test_bad_terms_are_refused_and_post_nothing(club, options, cause):
    await Cup.create(club, 0)
    asked = {"name": "Other", "game": "pebbles"} | options
    assert cause in text(await club.slash(club.admin, "tournament create", **asked))
    assert len(club.posts()) == 1


async def test_organising_needs_manage_server_or_events_and_seeing_needs_the_channel(club):
    cup = await Cup.create(club, 4)
    for answer in (
        await club.slash(club.ann, "tournament create", name="Mine", game="derby"),
        await club.slash(club.ann, "tournament cancel"),
        await club.slash(club.ann, "tournament csv"),
        await club.slash(club.ann, "tournament remove", member=club.bo),
        await club.press(club.ann, "Start"),
    ):
        assert "Manage Events" in text(answer)
    role = club.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
    await club.press(club.member("Eve", roles=[role]), "Start")
    assert cup.state.phase == "running"
    lounge = club.guild.create_text_channel("lounge")
    await club.set_permissions(club.bo, view_channel=True)
    assert "Your table" in text(await club.slash(club.ann, "tournament show", lounge, name='"cup"'))
    assert "no such tournament" in text(await club.slash(club.bo, "tournament show", lounge, name="Cup"))


async def test_a_name_stays_text_everywhere(club):
    name = "=1+1 @everyone **[x](https://a.b)** 🏆"
    cup = await Cup.start(club, 4, name=name, rounds=1, final=False)
    (offer,) = await club.ann.autocomplete(club.channel, "tournament show", "name", "")
    await cup.play_out()
    thread = cup.thread(cup.state.tables[0])
    posts = [post for post in club.posts() if post.type is discord.MessageType.default]
    shown = [*posts, club.posts(thread)[0], cup.answer, await cup.show(club.ann, name=offer["name"])]
    shown += [await club.slash(member, "profile", text=True) for member in cup.players]
    titled = [text(each) for each in shown if "=1+1" in text(each)]
    assert len(titled) >= 7
    assert not [said for said in titled if "@everyone" in said or "[x](" in said or "https://" in said]
    assert name in thread.name
    assert {row["tournament"] for row in await cup.spreadsheet()} == {f"'{name}"}


async def test_a_void_mends_the_standings_and_moves_the_trophy_but_no_table(club):
    cup = await Cup.start(club, 4, table=2, rounds=2, final=False)
    await cup.play_round()
    voided, second = cup.state.tables[0], cup.state.running
    await cup.confirm("admin void", "Void it", game=voided.game)
    assert [points_shown(cup)[user] for user in cup.users_at(voided)] == [0, 0]
    assert cup.state.running == second
    await cup.play_out()
    for table in cup.state.tables[1:]:
        await cup.confirm("admin void", "Void it", game=table.game)
    assert "no champion" in text(club.posts()[-1])
    assert not [m for m in cup.players if "🏆" in text(await club.slash(m, "profile", text=True))]


async def test_a_game_that_an_admin_ends_is_a_draw(club):
    cup = await Cup.start(club, 4)
    await club.slash(club.admin, "admin end", game=cup.state.tables[0].game)
    assert set(points_shown(cup).values()) == {40}
    assert len(cup.seated_in(2)) == 4


async def test_a_damaged_game_cannot_hold_a_tournament(club):
    cup = await Cup.start(club, 4, table=2)
    broken, sound = cup.state.tables
    await club.host.db.write("UPDATE games SET record = 'x', due = NULL WHERE id = ?", broken.game)
    await cup.play(sound)
    await club.slash(club.admin, "admin end", game=broken.game)
    await club.wait(HOUR + MINUTE)
    assert [table.state for table in cup.state.tables] == ["drawn", "finished", "running", "running"]


async def test_the_removed_and_the_forgotten_are_not_seated_again(club):
    cup = await Cup.start(club, 6, table=3)
    await cup.confirm("tournament remove", "Remove them", member=club.bo)
    assert "removed you" in text(await club.press(club.bo, "Rejoin"))
    await club.ann.click((await club.slash(club.ann, "forget-me")).response, label="Forget me")
    await cup.play_round()
    assert cup.seated_in(2) == sorted(member.id for member in cup.players[2:])
    ((record,),) = await club.host.db.read("SELECT record FROM tournaments")
    assert b"Ann" not in record and str(club.ann.id).encode() not in record
    assert "Former player" in cup.card.attachments[0].description


async def test_when_everybody_withdraws_it_ends_and_says_why(club):
    cup = await Cup.start(club, 4)
    for member in cup.players:
        await member.click(cup.card, label="Withdraw")
    await cup.play_round()
    assert "too few players were left" in text(club.posts()[-1])


async def test_cancelling_crowns_nobody_and_lets_games_finish_rated(club):
    cup = await Cup.start(club, 4, repeat=True)
    await cup.confirm("tournament cancel", "Cancel it")
    await cup.play_round()
    await club.wait(2 * MINUTE)
    assert (len(cup.state.tables), cup.hosted.winners) == (1, [])
    assert club.game(club.channel.threads[0]).result.why_unrated is None
    assert "cancelled" in text(club.posts()[-1])


async def test_a_holiday_and_the_limit_on_games_do_not_stop_a_table(club, monkeypatch):
    cup = await Cup.create(club, 4)
    monkeypatch.setattr("data.games.GAMES_A_PLAYER", 0)
    await club.slash(club.ann, "away", days=20)
    await club.press(club.admin, "Start")
    game = club.game(club.channel.threads[0])
    assert game.seats[game.seat_of(club.ann.id)].presence == "away"
    assert len(cup.seated_in(1)) == 4


async def test_the_end_wakes_nobody(club):
    cup = await Cup.create(club, 4)
    hour = club.env.now().hour
    await club.slash(club.ann, "settings", time_zone="UTC", quiet_hours=f"{hour}-{(hour + 3) % 24}")
    await cup.confirm("tournament cancel", "Cancel it")
    assert club.pings()[-1] == {member.id for member in cup.players[1:]}


async def test_a_large_field_is_shown_in_pages_with_the_askers_own_line(club):
    cup = await Cup.start(club, 20, rounds=7)
    last = next(member for member in cup.players if member.id == cup.state.entrants[-1].user)
    first_page = await cup.show(last, text=True)
    assert text(first_page).count(" points") == 17
    assert f"**{last.name}**" in text(first_page)
    assert "**Next:** round 2" in text(first_page)
    assert text(await last.click(first_page.response, label="Next")).count(" points") == 4


async def test_a_deleted_card_comes_back(club):
    cup = await Cup.start(club, 4)
    lost = cup.hosted.card
    club.env.backend.delete_message(club.channel.id, lost)
    await cup.play_round()
    assert cup.hosted.card != lost
    assert "round 2 of 4" in text(cup.card)


async def test_a_channel_that_refuses_posts_loses_no_news(club):
    cup = await Cup.create(club, 4)
    await club.set_permissions(club.env.bot.user, send_messages=True)
    await cup.confirm("tournament cancel", "Cancel it")
    assert len(club.posts()) == 1
    await club.set_permissions(club.env.bot.user)
    await club.wait(15 * MINUTE)
    assert "cancelled" in text(club.posts()[1])


async def test_a_tournament_whose_channel_is_deleted_is_cancelled(club):
    cup = await Cup.create(club, 4, starts="in 1 hour", repeat=True)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(2 * HOUR)
    assert (cup.state.ending, cup.hosted.outbox) == ("cancelled", [])


async def test_a_damaged_tournament_fails_alone_and_can_be_cancelled(club):
    await Cup.create(club, 0)
    await club.host.db.write("UPDATE tournaments SET record = 'x'")
    await club.restart()
    assert "damaged" in text(await club.press(club.ann, "Sign up"))
    assert "erased" in text(await club.slash(club.admin, "tournament cancel"))
    assert "open for sign-up" in text((await Cup.create(club, 0)).answer)


async def test_a_table_that_never_got_its_thread_blames_nobody(club):
    cup = await Cup.create(club, 4, pace="live", rounds=2)
    await club.set_permissions(club.env.bot.user, create_public_threads=True)
    await club.press(club.admin, "Start")
    assert "still to be opened" in text(cup.card)
    await club.wait(cup.state.terms.longest_length + MINUTE)
    assert cup.state.tables[0].state == "void"
    assert len(cup.seated_in(2)) == 4
