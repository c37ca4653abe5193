import discord

from tests.cogs.club import text


async def test_admin_needs_manage_server_even_where_the_server_overrides_that(club):
    await club.start()
    assert "admin end" not in club.ann.available_commands(club.channel)
    command = club.env.backend.find_command("admin", club.guild.id)
    club.guild.set_command_permissions(int(command["id"]), {club.ann: True})
    assert "Manage Server" in text(await club.slash(club.ann, "admin end"))
    assert club.game().phase == "running"


async def test_an_admin_ends_a_game_from_elsewhere_but_not_from_another_server(club):
    await club.start()
    abroad = club.env.create_guild()
    role = abroad.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    stranger, there = abroad.add_member(club.cy.user, roles=[role]), abroad.create_text_channel("there")
    assert "no such game" in text(await stranger.slash(there, "admin end", game=1))
    assert "Open games: 0" in text(await stranger.slash(there, "admin list"))
    await club.slash(club.admin, "admin end", club.guild.create_text_channel("office"), game=1)
    assert "An admin ended the game" in text(club.posts()[-1])


async def test_a_game_cannot_move_onto_another(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start(channel=other)
    assert "already has a game" in text(await club.slash(club.admin, "admin move", channel=other))
    assert club.game().id == 1


async def test_a_move_is_announced_in_both_channels(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.slash(club.admin, "admin move", channel=other)
    assert f"<#{other.id}>" in text(club.posts()[-1])
    assert "An admin moved" in text(club.posts(other)[0])
    assert club.pings(other)[-1] == {club.ann.id}


async def test_an_admin_replaces_a_player_with_a_member_or_a_computer(club):
    await club.start()
    assert "2 seats" in text(await club.slash(club.admin, "admin replace", seat=3))
    await club.slash(club.admin, "admin replace", seat=2, member=club.cy)
    assert "An admin gave seat 2 to Cy" in text(club.posts()[-1])
    await club.slash(club.admin, "admin replace", seat=1)
    assert club.awaited() == [club.cy]


async def test_defaults_and_allowed_channels_shape_new_lobbies(club):
    other = club.guild.create_text_channel("other")
    await club.slash(club.admin, "admin defaults", pace="relaxed", rated="no")
    await club.slash(club.admin, "admin channels", action="allow")
    assert f"<#{club.channel.id}>" in text(await club.slash(club.ann, "play", other, game="derby"))
    assert "3 days a turn · unrated" in text(await club.slash(club.ann, "play", game="derby"))
    await club.slash(club.admin, "admin channels", action="anywhere")
    assert not (await club.slash(club.ann, "play", other, game="derby")).ephemeral


async def test_the_permission_check_names_what_is_missing(club):
    assert "❌" not in text(await club.slash(club.admin, "admin check"))
    await club.set_permissions(club.env.bot.user, attach_files=True)
    assert "Attach Files" in text(await club.slash(club.admin, "admin check"))
