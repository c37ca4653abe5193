import pytest

from data import games
from tests.cogs.club import buttons, selects, text


async def test_the_creator_is_seated_and_the_lobby_shows_options_and_a_length(club):
    lobby = (await club.slash(club.ann, "play", game="derby")).response
    assert not lobby.ephemeral
    assert set(buttons(lobby)) == {"Join", "Leave", "Add computer", "Start", "Options", "Cancel"}
    assert "1. Ann" in text(lobby)
    assert "Standard rules" in text(lobby)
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
    sitting = club.game()
    assert (sitting.options["weeks"], sitting.options["fees"], sitting.house["pace"]) == (
        "17",
        "flat",
        "live",
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"options": "weeks=99"}, "from 1 to 52"),
        ({"options": "colour=red"}, "no such option"),
        ({"options": "flat"}, "key=value"),
        ({"preset": "Grand"}, "Standard"),
        ({"computers": 5}, "full"),
    ],
)
async def test_bad_options_open_nothing(club, given, cause):
    result = await club.slash(club.ann, "play", game="derby", **given)
    assert result.ephemeral
    assert cause in text(result)
    assert await games.in_channel(club.host.db, club.channel.id) is None


async def test_options_are_read_as_people_type_them(club):
    await club.slash(club.ann, "play", game="derby", options='Weeks = 8, FEES:"Flat"; budget=$150')
    assert (
        club.game().options.items()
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
    assert "full" in text(await club.press(club.members[4], "Join"))
    assert len(club.game().users) == 4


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
    sitting = club.game(thread)
    assert club.post_with(label, thread)
    assert sitting.users == [club.cy.id]
    assert (sitting.options["weeks"], sitting.house["level"]) == (
        ("9", "normal") if command == "play" else ("52", "random")
    )


async def test_missing_permissions_are_named_before_anything_starts(club):
    await club.set_permissions(club.env.bot.user, attach_files=True, send_messages=True)
    assert "Send Messages, Attach Files" in text(await club.slash(club.ann, "play", game="derby"))
    assert await games.in_channel(club.host.db, club.channel.id) is None


async def test_rematch_opens_a_lobby_with_the_same_options_and_seats_whoever_presses(club):
    await club.start(options="heap=4", computers=1)
    await club.play_out()
    await club.press(club.bo, "Rematch")
    await club.press(club.ann, "Rematch")
    sitting = club.game()
    assert (sitting.phase, sitting.options) == ("lobby", {"heap": "4"})
    assert [seat.user for seat in sitting.seats] == [club.bo.id, None, club.ann.id]
    assert "Ann" in text(club.post_with("Join"))


async def test_limits_on_open_games(club, monkeypatch):
    monkeypatch.setattr(games, "GAMES_A_PLAYER", 1)
    monkeypatch.setattr(games, "GAMES_A_SERVER", 2)
    second, third = (club.guild.create_text_channel(name) for name in ("two", "three"))
    await club.slash(club.ann, "play", game="derby")
    assert "games at once" in text(await club.slash(club.ann, "play", second, game="derby"))
    await club.slash(club.bo, "play", second, game="derby")
    assert "games at once" in text(await club.press(club.ann, "Join", second))
    assert "the limit" in text(await club.slash(club.cy, "play", third, game="derby"))
