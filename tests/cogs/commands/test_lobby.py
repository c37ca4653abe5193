import pytest

from data import games, lists
from engine.host.clocks import DAY, HOUR, MINUTE
from tests.cogs.club import buttons, selects, text


async def test_the_creator_is_seated_and_the_lobby_shows_options_and_a_length(club):
    lobby = (await club.slash(club.ann, "play", game="derby")).response
    assert not lobby.ephemeral
    assert set(buttons(lobby)) == {"Join", "Leave", "Invite", "Add computer", "Start", "Options", "Cancel"}
    assert "1. Ann" in text(lobby)
    assert "rules · 24 hours a turn · rated" in text(lobby)
    assert "Expect it to last about" in text(lobby)


async def test_options_are_changed_from_the_lobby(club):
    lobby = (await club.slash(club.ann, "play", game="derby")).response
    panel = (await club.press(club.ann, "Options")).response
    pickers = {picker["custom_id"].rpartition(":")[2]: picker["custom_id"] for picker in selects(panel)}
    await club.ann.select(panel, ["Original"], custom_id=pickers[""])
    assert "Original rules" in text(lobby)
    form = await club.ann.select(panel, ["?"], custom_id=pickers["weeks"])
    await club.restart()
    await club.ann.submit_modal(form, {"value": " 17 "})
    await club.ann.select(panel, ["live"], custom_id=pickers["pace"])
    assert "17" in text(lobby)
    assert "2 minutes a turn" in text(lobby)
    assert club.game().terms.values.items() >= {"weeks": "17", "fees": "flat", "pace": "live"}.items()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"options": "weeks=99"}, "from 1 to 52"),
        ({"options": "colour=red"}, "no such option"),
        ({"options": "flat"}, "key=value"),
        ({"preset": "Grand"}, "Original"),
        ({"computers": 5}, "seats 4"),
    ],
)
async def test_bad_options_open_nothing(club, given, cause):
    result = await club.slash(club.ann, "play", game="derby", **given)
    assert result.ephemeral
    assert cause in text(result)
    assert lists.in_channel(club.host.db, club.channel.id) is None


async def test_options_are_read_as_people_type_them(club):
    await club.slash(club.ann, "play", game="derby", options='Weeks = 8, FEES:"Flat"; budget=$150')
    assert (
        club.game().terms.options.items()
        >= {
            "weeks": "8",
            "fees": "flat",
            "budget": "150",
        }.items()
    )


async def test_each_wrong_press_is_explained_privately(club):
    await club.slash(club.ann, "play", game="derby")
    for member, label, cause in [
        (club.ann, "Join", "already"),
        (club.ann, "Start", "takes 2 players"),
        (club.bo, "Start", "Join"),
        (club.bo, "Options", "Join"),
        (club.bo, "Leave", "no seat"),
        (club.bo, "Cancel", "Join"),
    ]:
        result = await club.press(member, label)
        assert result.ephemeral
        assert cause in text(result)


async def test_a_person_takes_a_computers_seat_at_a_full_table(club):
    await club.slash(club.ann, "play", game="derby", computers=3)
    for member in club.members[1:4]:
        await club.press(member, "Join")
    assert (len(club.game().users), club.game().phase) == (4, "running")


async def test_cancelling_or_emptying_a_lobby_frees_the_channel(club):
    for label in ("Cancel", "Leave"):
        lobby = (await club.slash(club.ann, "play", game="derby")).response
        await club.press(club.ann, label)
        assert not buttons(lobby)
        assert club.game().phase == "over"


@pytest.mark.parametrize(("command", "label"), [("play", "Join"), ("practice", "Take turn")])
async def test_a_taken_channel_offers_a_thread_with_the_same_choices(club, command, label):
    await club.start()
    chosen = {"options": "weeks=9", "computers": 1} if command == "play" else {"level": "random"}
    offer = (await club.slash(club.cy, command, game="derby", **chosen)).response
    assert offer.ephemeral
    await club.cy.click(offer, label="Open a thread")
    (thread,) = club.channel.threads
    game = club.game(thread)
    assert club.post_with(label, thread)
    assert game.users == [club.cy.id]
    assert game.terms.values.items() >= ({"weeks": "9"} if command == "play" else chosen).items()
    assert (game.terms.practice, len(game.seats)) == ((False, 2) if command == "play" else (True, 3))


async def test_missing_permissions_are_named_before_anything_starts(club):
    await club.set_permissions(club.env.bot.user, attach_files=True, send_messages=True)
    assert "Send Messages, Attach Files" in text(await club.slash(club.ann, "play", game="derby"))
    assert lists.in_channel(club.host.db, club.channel.id) is None


async def test_limits_on_open_games(club, monkeypatch):
    monkeypatch.setattr(games, "GAMES_A_PLAYER", 1)
    monkeypatch.setattr(games, "GAMES_A_SERVER", 2)
    second, third = (club.guild.create_text_channel(name) for name in ("two", "three"))
    await club.slash(club.ann, "play", game="derby")
    assert "games at once" in text(await club.slash(club.ann, "play", second, game="derby"))
    await club.slash(club.bo, "play", second, game="derby")
    assert "games at once" in text(await club.press(club.ann, "Join", second))
    assert "the limit" in text(await club.slash(club.cy, "play", third, game="derby"))


async def _choose(club, member, key, value):
    panel = (await club.press(member, "Options")).response
    await member.select(panel, [value], custom_id=f"option:{club.game().id}:{key}")


async def test_a_full_lobby_does_not_start_under_terms_that_somebody_has_not_accepted(club):
    lobby = (await club.slash(club.ann, "play", game="pebbles", options="rated=no")).response
    await club.press(club.bo, "Join")
    await _choose(club, club.bo, "rated", "yes")
    await _choose(club, club.bo, "pace", "live")
    assert "must press **Accept**" in text(await club.press(club.bo, "Start"))
    for member in club.members[2:4]:
        await club.press(member, "Join")
    await club.wait(5 * MINUTE)
    assert club.game().phase == "lobby"
    assert "Ann (yet to **Accept**" in text(lobby)
    await club.press(club.ann, "Accept")
    assert club.game().phase == "running"
    assert "2 minutes a turn · rated" in text(club.post_with("Take turn"))


async def test_join_beside_old_terms_takes_no_seat(club):
    await club.slash(club.ann, "play", game="pebbles")
    listed = (await club.slash(club.bo, "tables")).response
    await _choose(club, club.ann, "pace", "live")
    assert "terms have changed" in text(await club.bo.click(listed, label="Join"))
    assert club.game().users == [club.ann.id]


@pytest.mark.parametrize(("pace", "life"), [("live", 30 * MINUTE), ("day", 2 * DAY), ("relaxed", 4 * DAY)])
async def test_a_lobby_calls_its_players_once_and_closes_when_its_pace_says(club, pace, life):
    lobby = (await club.slash(club.ann, "play", game="pebbles", pace=pace)).response
    await club.press(club.bo, "Join")
    await club.wait(life * 0.74)
    assert club.pings() == []
    await club.wait(life * 0.25)
    assert club.pings() == [{club.ann.id, club.bo.id}]
    assert "closes" in text(club.post_with("Start now"))
    await club.wait(life * 0.02)
    assert club.game().result.ending == "expired"
    assert "has closed" in text(lobby)
    assert not any(buttons(post) for post in club.posts())


async def test_a_lobby_does_not_close_on_a_sleeper_who_has_not_been_called(club):
    await club.slash(club.ann, "play", game="pebbles", pace="brisk")
    hour = club.env.now().hour
    await club.slash(club.ann, "settings", quiet_hours=f"{(hour + 17) % 24}-{(hour + 28) % 24}")
    await club.wait(26 * HOUR)
    assert (club.game().phase, club.pings()) == ("lobby", [])
    await club.wait(2 * HOUR + MINUTE)
    assert club.pings() == [{club.ann.id}]
    await club.press(club.ann, "Play computers")
    assert club.game().phase == "running"


async def test_play_offers_the_seats_of_the_lobby_that_is_here(club):
    lobby = (await club.slash(club.ann, "play", game="pebbles")).response
    offer = (await club.slash(club.bo, "play", game="derby")).response
    assert list(buttons(offer)) == ["Join", "Open a thread"]
    await club.bo.click(offer, label="Join")
    assert "You have a seat" in text(offer)
    assert "2. Bo" in text(lobby)


@pytest.mark.parametrize("first", ["away", "join"])
async def test_a_holiday_holds_for_a_lobby(club, first):
    await club.slash(club.ann, "play", game="pebbles")
    for step in (first, *{"away", "join"} - {first}):
        await (club.slash(club.bo, "away", days=3) if step == "away" else club.press(club.bo, "Join"))
    assert "Bo (away until" in text(club.post_with("Join"))
    await club.press(club.ann, "Start")
    await club.turn(club.ann)
    assert club.awaited() == [club.ann]
    assert club.bo.id not in set().union(*club.pings())


async def test_a_thread_takes_its_players_names_as_text_and_is_archived_a_day_after_the_end(club):
    await club.start()
    rude = club.member("x", nick="@everyone **\u202e<#1>")
    club.members.append(rude)
    offer = (await club.slash(club.cy, "play", game="pebbles", options="heap=4")).response
    await club.cy.click(offer, label="Open a thread")
    (thread,) = club.channel.threads
    assert thread.name == "Pebbles 2 · Cy"
    await club.press(rude, "Join", thread)
    await club.press(club.cy, "Start", thread)
    assert thread.name == "Pebbles 2 · Cy, @everyone **<#1>"
    await club.play_out(thread)
    await club.wait(23 * HOUR)
    assert not is_archived(club, thread)
    await club.wait(2 * HOUR)
    assert is_archived(club, thread)


async def test_a_rematch_keeps_its_thread_open_and_renames_it_at_a_bounded_rate(club):
    await club.slash(club.admin, "admin hub", channel=club.channel)
    await club.slash(club.ann, "play", game="pebbles", options="heap=4", pace="relaxed")
    (thread,) = club.channel.threads
    await club.press(club.bo, "Join", thread)
    await club.press(club.bo, "Start", thread)
    await club.play_out(thread)
    for member in (club.bo, club.ann):
        await club.press(member, "Rematch", thread)
    assert (club.game(thread).phase, thread.name) == ("running", "Pebbles 1 · Ann, Bo")
    await club.wait(25 * HOUR)
    assert thread.name == "Pebbles 2 · Bo, Ann"
    assert not is_archived(club, thread)


def is_archived(club, thread):
    return club.env.backend.get_thread(thread.id).thread_metadata.archived
