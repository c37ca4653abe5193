"""Playing many games: /games, Next game, DMs, and who may reach a game from elsewhere."""

import asyncio
import re

import discord
import pytest
import simcord

from engine.host.clocks import HOUR, MINUTE
from tests.cogs.club import buttons, components, text
from tests.loopback import spec


def another_server(club, name="more"):
    """A channel there, and Ann and Bo as its members."""
    guild = club.env.create_guild()
    return guild.create_text_channel(name), [guild.add_member(one.user) for one in (club.ann, club.bo)]


async def games_in_two_servers(club, kinds, **options):
    """Ann and Bo play, and the servers take it in turns."""
    first, members = another_server(club)
    channels = []
    for at, kind in enumerate(kinds):
        guild, people = (first.guild, members) if at % 2 else (club.guild, [club.ann, club.bo])
        channels.append(guild.create_text_channel(f"table-{at}"))
        await club.env.settle()
        await club.start(kind, people, channels[-1], **options)
        await club.wait(MINUTE)  # Past the lobby's timer, which simcord would wait for in real time.
    return channels


def dms(club, member):
    stored = club.env.backend.messages.get(member.user.dm_channel.id, {}).values()
    shown = (simcord.ResponseMessage(club.env, message) for message in stored)
    return [message for message in shown if not message.ephemeral]


def controls(message, label):
    return [part["custom_id"] for part in components(message) if part.get("label") == label]


def next_game(message):
    return next((label for label in buttons(message) if label.startswith("Next game")), None)


async def play_turn(user, card):
    while "Suggest" in buttons(card):
        await user.click(card, label="Suggest")
        await user.click(card, label="Play it")


async def test_six_games_in_two_servers_are_played_from_one_dm_with_one_command(club):
    channels = await games_in_two_servers(club, ["derby", "derby", "rally", "rally", "pebbles", "pebbles"])
    ann = club.ann.user
    card = (await ann.slash("games")).response
    assert "6 waiting for you" in text(card)
    await ann.click(card, custom_id=controls(card, "Take turn")[0])
    for left in range(5, -1, -1):
        assert any(file.filename.startswith(("derby", "rally", "pebbles")) for file in card.attachments)
        await play_turn(ann, card)
        assert next_game(card) == (f"Next game ({left} waiting)" if left else None)
        if left:
            await ann.click(card, label=next_game(card))
    assert all(club.awaited(channel) == [club.bo] for channel in channels)
    await ann.click(card, label="My games")
    assert "none waiting for you" in text(card)
    if spec.SPEC:
        assert not spec.faults((call.method, call.path, call.json) for call in club.env.http_requests)


async def test_games_tells_rivals_standing_deadline_terms_and_holidays(club):
    mine, lobby = (club.guild.create_text_channel(name) for name in ("mine", "lobby"))
    await club.start(people=[club.bo, club.ann, club.cy])
    await club.slash(club.ann, "play", lobby, game="derby")
    await club.start(channel=mine, pace="brisk")
    await club.slash(club.ann, "move", mine, choice="take")
    await club.slash(club.bo, "away", days=2, table="wait")
    card = (await club.slash(club.ann, "games")).response
    first, second, third = re.split(r"\n(?=\*\*)", text(card))[1:]
    assert card.ephemeral
    for fact in (f"**Pebbles 3** in <#{mine.id}>", "Your turn** (due <t:", "1st of 2 · 1 pebbles", "vs Bo"):
        assert fact in first
    assert re.search("8 hours.* · rated", first)
    for fact in ("Waiting for Bo, who is away until <t:", "joint 1st of 3", "vs Bo, Cy"):
        assert fact in second
    assert "In the lobby" in third
    assert "You are away until" in text(await club.slash(club.bo, "games"))
    await club.ann.click(card, label="Take turn")
    assert card.attachments
    assert "Roll" in buttons(card)


async def test_25_games_with_long_names_fit_in_pages(club):
    people = [club.member(f"{n}{'*' * 31}") for n in range(3)]
    for number in range(25):
        await club.start(people=[club.ann, *people], channel=club.guild.create_text_channel(f"t{number}"))
        await club.wait(MINUTE)
    await club.slash(club.ann, "away", days=3, table="wait")
    card = (await club.slash(club.ann, "games")).response
    found = controls(card, "Take turn")
    while "More" in buttons(card):
        assert len(text(card)) <= 4000
        await club.ann.click(card, label="More")
        found += controls(card, "Take turn")
    assert len(set(found)) == len(found) == 25
    assert "Page 4 of 4" in text(card)


async def test_next_game_goes_to_the_earliest_deadline_and_costs_no_request(club):
    slow, fast = (club.guild.create_text_channel(name) for name in ("slow", "fast"))
    await club.start()
    await club.start(channel=slow, pace="relaxed")
    await club.start(channel=fast, pace="brisk")
    before = len(club.env.http_requests)
    card = (await club.press(club.ann, "Take turn")).response
    assert not card.attachments
    await play_turn(club.ann, card)
    assert "GET" not in {call.method for call in club.env.http_requests[before:]}
    await club.ann.click(card, label="Next game (2 waiting)")
    assert f"<#{fast.id}>" in text(card)


async def test_a_finished_turn_elsewhere_tells_what_happened_and_offers_the_next(club):
    await club.start("derby")
    await club.turn(club.bo)
    card = (await club.ann.user.slash("games")).response
    await club.ann.user.click(card, label="Take turn")
    await play_turn(club.ann.user, card)
    assert "Bo" in text(card)
    assert card.attachments
    assert "new board" not in text(card)
    assert "Take turn" in buttons(card)


@pytest.mark.parametrize("loss", ["server", "channel"])
async def test_someone_who_lost_access_sees_and_moves_nothing_and_gets_no_dm(club, loss):
    ann = club.ann.user
    await ann.slash("settings", dms=True)
    await club.start()
    (call,) = dms(club, club.ann)
    panel = (await ann.click(call, label="Take turn")).response
    await club.turn(club.ann)
    if loss == "server":
        club.guild.remove_member(club.ann)
    else:
        await club.set_permissions(club.ann, view_channel=True)
    await club.turn(club.bo)
    before = club.game()
    answers = [
        await ann.click(call, label="Take turn"),
        await ann.click(panel, label="Roll"),
        await ann.slash("move", choice="take"),
        *[await ann.slash(name) for name in ("board", "log", "orders", "resign")],
        await ann.slash("export", game=1),
    ]
    assert all("no longer see" in text(answer) for answer in answers)
    assert not await ann.autocomplete("move", "choice", "")
    for answer in (await ann.slash("games"), await ann.slash("away", days=3, table="wait")):
        assert "in no games" in text(answer)
    assert (club.game().moves, club.game().seats[0].presence) == (before.moves, "here")
    assert len(dms(club, club.ann)) == 1


async def test_next_game_passes_over_a_game_that_can_no_longer_be_seen(club):
    first, lost, last = await games_in_two_servers(club, ["pebbles"] * 3)
    lost.guild.remove_member(club.ann.user)
    card = (await club.press(club.ann, "Take turn", first)).response
    await play_turn(club.ann, card)
    await club.ann.click(card, label=next_game(card))
    assert f"<#{last.id}>" in text(card)


async def test_another_servers_game_is_shown_privately_and_cannot_be_shared(club):
    await club.start(options="heap=4")
    abroad, (ann, _) = another_server(club)
    await club.env.settle()
    card = (await ann.slash(abroad, "games")).response
    await ann.click(card, label="Take turn")
    await play_turn(ann, card)
    await club.play_out()
    assert "no such game" in text(await ann.slash(abroad, "replay", game=1, share=True))
    assert not club.posts(abroad)
    assert (await club.ann.user.slash("export", game=1)).response.attachments
    assert "no such game" in text(await club.cy.user.slash("export", game=1))


async def test_if_discord_cannot_say_who_is_a_member_nothing_moves_and_the_dm_waits(club):
    await club.ann.user.slash("settings", dms=True)
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await club.start()
    assert "did not answer about 1 more game" in text(await club.ann.user.slash("games"))
    assert "nothing was changed" in text(await club.ann.user.slash("move", choice="take"))
    assert not dms(club, club.ann)
    club.env.backend.faults.clear()
    await club.wait(2 * MINUTE)
    assert len(dms(club, club.ann)) == 1


async def test_calls_at_the_end_of_quiet_hours_come_as_one_dm_with_boards(club):
    hour = club.env.now().hour
    await club.ann.user.slash("settings", dms=True, quiet_hours=f"{hour}-{(hour + 3) % 24}")
    channels = await games_in_two_servers(club, ["pebbles"] * 10)
    assert not dms(club, club.ann)
    await club.wait(3 * HOUR + 2 * MINUTE)
    (call,) = dms(club, club.ann)
    assert len(call.attachments) == len(controls(call, "Take turn")) == 8
    assert "2 more games" in text(call)
    assert "Your turn (due <t:" in text(call)
    panel = (await club.ann.user.click(call, custom_id=controls(call, "Take turn")[1])).response
    assert panel.ephemeral
    assert f"<#{channels[1].id}>" in text(panel)
    if spec.SPEC:
        assert not spec.faults((call.method, call.path, call.json) for call in club.env.http_requests)


async def test_closed_dms_turn_the_setting_off_and_say_why(club):
    await club.slash(club.ann, "settings", dms=True)
    club.env.inject_error("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=403, code=50007)
    await club.start()
    assert club.pings()[-1] == {club.ann.id}
    assert "turn:** off. Discord refused a DM" in text(await club.slash(club.ann, "settings"))
    assert "Discord refused a DM" in text(await club.slash(club.ann, "games"))
    assert "refused" not in text(await club.slash(club.ann, "settings", dms=True))
    await club.turn(club.ann)
    await club.turn(club.bo)
    assert len(dms(club, club.ann)) == 1


@pytest.mark.parametrize(("code", "boards"), [(40003, 1), (40005, 0)])
async def test_a_dm_that_is_too_fast_or_too_big_still_arrives(club, code, boards):
    await club.slash(club.ann, "settings", dms=True)
    club.env.inject_error("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=400, code=code)
    await club.start()
    await club.wait(2 * MINUTE)
    assert [len(call.attachments) for call in dms(club, club.ann)] == [boards]
    assert "turn:** on" in text(await club.slash(club.ann, "settings"))


async def test_one_slow_dm_holds_up_neither_boards_nor_other_dms(club, monkeypatch):
    send, order = discord.DMChannel.send, []

    async def after_the_others(channel, **message):
        if channel.recipient.id == club.ann.id:
            for _ in range(500):
                if len(order) < 5:
                    await asyncio.sleep(0.01)
        order.append(channel.recipient.id)
        return await send(channel, **message)

    monkeypatch.setattr(discord.DMChannel, "send", after_the_others)
    monkeypatch.setattr("cogs.runtime.dms._PATIENCE", 0.05)
    for member in club.members:
        await club.slash(member, "settings", dms=True)
    await club.start("rally", 6)
    assert len(order) == 6
    assert order[-1] == club.ann.id


async def test_in_a_dm_commands_mean_my_only_game(club):
    ann = club.ann.user
    assert "no game of its own" in text(await ann.slash("board"))
    await club.start()
    assert "Pebbles 1" in text(await ann.slash("move", choice="take"))
    assert "Ann takes 1" in text(await ann.slash("log"))
    assert (await ann.slash("board")).response.attachments
    assert "Pebbles 1" in text(await ann.slash("resign"))
    await club.start(channel=club.guild.create_text_channel("second"))
    assert "`/games` opens any" in text(await ann.slash("move", choice="take"))


async def test_a_process_that_hears_no_dms_sends_them_without_buttons(club, monkeypatch):
    await club.slash(club.ann, "settings", dms=True)
    monkeypatch.setattr(club.env.bot, "shard_ids", [1])
    await club.start()
    (call,) = dms(club, club.ann)
    assert call.attachments
    assert f"<#{club.channel.id}>" in text(call)
    assert not buttons(call)


async def test_a_practice_game_in_a_dm_takes_every_command(club):
    ann = club.ann.user
    await club.start()
    await ann.slash("settings", dms=True)
    await ann.slash("practice", game="derby")
    assert len(dms(club, club.ann)) == 1
    offers = await ann.autocomplete("move", "choice", "")
    assert "plan for week 1" in text(await ann.slash("move", choice=offers[0]["value"]))
    for name in ("board", "log"):
        assert "Derby 2" in text(await ann.slash(name))
    assert "no standing orders" in text(await ann.slash("orders"))
    await ann.click((await ann.slash("resign")).response, label="Resign")
    for name in ("replay", "export"):
        assert "game 2" in text(await ann.slash(name))
    assert "Game 2" in text(await ann.slash("history"))
